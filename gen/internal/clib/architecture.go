package clib

import (
	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// architecture is all that differs between the libraries for two kinds of CPU.
type architecture struct {
	// folder is the name that gcc has for it, and that of its folder in clib/.
	folder string
	// Levels is in the order of enum level in that folder's machine.h.
	Levels           []isa.Level
	assemblyTemplate string
	exportsOf        func(*build.Project) *exports
	// addShared adds the routines and data that belong to no one kernel.
	addShared func(*library) error
	// addTarget adds the routine that serves an entry and returns its name, or "" if none does.
	addTarget func(*library, entry, isa.Level, isa.Mode) (string, error)
}

var architectures = []architecture{
	{
		folder:           "x86_64",
		Levels:           []isa.Level{isa.EM64T, isa.SSE4, isa.AVX, isa.AVXFMA4, isa.AVX2, isa.AVX512KNL, isa.AVX512},
		assemblyTemplate: "kernels.s.tmpl",
		exportsOf:        exportsOf,
		addShared:        (*library).addSharedForX86,
		addTarget:        (*library).target,
	},
	{
		folder:           "aarch64",
		Levels:           []isa.Level{isa.NEON},
		assemblyTemplate: "aarch64.s.tmpl",
		exportsOf:        advSIMDExportsOf,
		addShared:        (*library).addSharedForAArch64,
		addTarget:        (*library).addNEONTarget,
	},
}

// addStoreChosen adds the routines for masked stores, which the kernels' loops refer to.
func (l *library) addStoreChosen(routine func(ir.Width) string) {
	for _, w := range []ir.Width{32, 64} {
		l.define(mach.StoreChosen(w), routine(w))
	}
	l.define(mach.ChosenLanes, data(mach.ChosenLanes, mach.ChosenLaneWords()))
}

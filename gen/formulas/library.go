package formulas

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// library resolves the calls of package math and of the mode packages through the tables.
type library struct {
	algorithms *types.Package
	// scalar holds the functions that the mode packages have for one element, by their names in Go.
	scalar map[string]*tables.Function
	// onlyInMath holds those that have a kernel, and no such form but package math's.
	onlyInMath map[string]*tables.Function
}

func newLibrary(source *front.Source, functions []*tables.Function) *library {
	l := &library{source.Package(front.Algorithms).Types, map[string]*tables.Function{}, map[string]*tables.Function{}}
	for _, f := range functions {
		if f.Forms.Has(tables.Scalar) {
			l.scalar[f.GoName] = f
		} else if f.GoName == "Abs" || f.GoName == "FMA" {
			l.onlyInMath[f.GoName] = f
		}
	}
	return l
}

func isMath(function *types.Func) bool {
	return function.Pkg() != nil && function.Pkg().Path() == "math"
}

// modeOf returns the mode of a function in a mode package.
func modeOf(function *types.Func) (mode isa.Mode, ok bool) {
	i := slices.Index(front.ModePackages, function.Pkg().Path())
	return isa.Mode(i), i >= 0 && function.Signature().Recv() == nil
}

// inMode reports whether a function of package math is read as its namesake in the formula's mode.
func (l *library) inMode(function *types.Func) bool {
	return isMath(function) && l.scalar[function.Name()] != nil
}

func (l *library) lookup(function *types.Func) *tables.Function {
	if _, hasMode := modeOf(function); hasMode || l.inMode(function) {
		return l.scalar[function.Name()]
	}
	if isMath(function) {
		return l.onlyInMath[function.Name()]
	}
	return nil
}

// libraryCall is a call of a table's function on one type.
type libraryCall struct {
	function *tables.Function
	elem     isa.Elem
	mode     isa.Mode
}

// choice is what decides the bits of a call.
type choice struct {
	algorithm string
	fused     bool
}

func (c libraryCall) at(level isa.Level) choice {
	cell := c.function.Rows[c.elem][level][level.Widest()].Cells[c.mode]
	return choice{cell.Algorithm, cell.Level.Fused()}
}

// resolver is the front.Library of one formula at one level.
type resolver struct {
	*library
	mode  isa.Mode
	level isa.Level
	calls map[libraryCall]bool
}

var elems = map[types.BasicKind]isa.Elem{types.Float32: isa.Float32, types.Float64: isa.Float64, types.Complex64: isa.Complex64, types.Complex128: isa.Complex128}

// Name implements front.Library.
func (r *resolver) Name(function *types.Func) string {
	if f := r.lookup(function); f != nil {
		return f.Name
	}
	return ""
}

// Algorithm implements front.Library.
func (r *resolver) Algorithm(function *types.Func, kind types.BasicKind) (algorithm *types.Func, fused bool) {
	call := libraryCall{r.lookup(function), elems[kind], r.mode}
	if mode, hasMode := modeOf(function); hasMode {
		call.mode = mode
	}
	r.calls[call] = true
	chosen := call.at(r.level)
	if algorithm, _ = r.algorithms.Scope().Lookup(chosen.algorithm).(*types.Func); algorithm == nil {
		panic(fmt.Sprintf("the module's version of the library has no %s; run mthgen as go tool mthgen, so that the versions agree", chosen.algorithm))
	}
	return algorithm, chosen.fused
}

// servesAlso reports whether the calls so far have the same bits at another level.
func (r *resolver) servesAlso(level isa.Level) bool {
	for call := range r.calls {
		if call.at(level) != call.at(r.level) {
			return false
		}
	}
	return true
}

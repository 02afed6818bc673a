package clib

import (
	"fmt"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/neon"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// neonRanges returns the arguments that the main path of a column's kernel may take on AArch64.
func neonRanges(e entry, column isa.Mode) []floatRange {
	ranges := quietRanges(e.op.Name, e.op.Elem)
	// AArch64 flushes a result that is subnormal before it is rounded, and this kernel
	// comes to the least normal number from below.
	if e.op.Name == "expm1" && e.op.Elem == isa.Float32 && column == isa.Precise && !e.likeArrays {
		ranges[0].least = 0x1p-125
	}
	return ranges
}

func (a *neonAdapter) rangeSymbol(argument int) string { return fmt.Sprint(a.name, "_range", argument) }

// neonWords returns two vectors: the bits of the range's least float, and how many floats it holds.
func (r floatRange) neonWords(elem isa.Elem) []uint64 {
	bits := math.Float64bits
	if elem == isa.Float32 {
		bits = func(x float64) uint64 { return uint64(math.Float32bits(float32(x))) }
	}
	vector := func(lane uint64) []uint64 {
		return mach.Words(ir.Width(elem.Bits()), slices.Repeat([]uint64{lane}, 128/elem.Bits()))
	}
	return slices.Concat(vector(bits(r.least)), vector(bits(r.limit)-bits(r.least)))
}

// jumpUnlessQuiet tests the kept arguments with instructions that raise no exception.
func (a *neonAdapter) jumpUnlessQuiet(to string) {
	const outside, work, least, count = 24, 25, 26, 27
	if a.ranges == nil {
		a.emit("b %s", to)
		return
	}
	lanes := arrangements[ir.Width(a.op.Elem.Bits())]
	for i, r := range a.ranges {
		tested := neon.KeptArguments[i]
		a.address("x1", a.rangeSymbol(i))
		if r.ofLarger {
			a.emit("fabs v%d.%s, v%d.%[2]s", least, lanes, neon.KeptArguments[1])
		}
		if !r.positive {
			a.emit("fabs v%d.%s, v%d.%[2]s", work, lanes, tested)
			tested = work
		}
		if r.ofLarger {
			// There is no maximum of 64 bits, but only the upper 32 matter.
			a.emit("umax v%[1]d.4s, v%[1]d.4s, v%[2]d.4s", work, least)
		}
		a.emit("ldp q%d, q%d, [x1]", least, count)
		if r.least > 0 {
			a.emit("sub v%d.%s, v%d.%[2]s, v%[4]d.%[2]s", work, lanes, tested, least)
			tested = work
		}
		if i == 0 {
			a.emit("cmhs v%d.%s, v%d.%[2]s, v%[4]d.%[2]s", outside, lanes, tested, count)
			continue
		}
		a.emit("cmhs v%d.%s, v%d.%[2]s, v%[4]d.%[2]s", work, lanes, tested, count)
		a.emit("orr v%[1]d.16b, v%[1]d.16b, v%[2]d.16b", outside, work)
	}
	a.emit("umaxp v%[1]d.4s, v%[1]d.4s, v%[1]d.4s", outside)
	a.emit("fmov x1, d%d", outside)
	a.emit("cbnz x1, %s", to)
}

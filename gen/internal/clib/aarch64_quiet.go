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

// neonRanges returns the arguments that the main path of a column's kernel may take on AArch64,
// or nil if every call must be guarded. The tests in clib/clibtest/aarch64_test.go find a range that is too wide.
func neonRanges(e entry, column isa.Mode) []floatRange {
	ranges := quietRanges(e.op.Name, e.op.Elem)
	if ranges == nil {
		ranges = steadyRanges(e.op.Name, e.op.Elem)
	}
	// AArch64 flushes a result that is subnormal before it is rounded, and this kernel
	// comes to the least normal number from below.
	if e.op.Name == "expm1" && e.op.Elem == isa.Float32 && column == isa.Precise && !e.likeArrays {
		ranges[0].least, ranges[0].orZero = 0x1p-125, true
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
	const outside, secondOutside = 24, 25
	if a.ranges == nil {
		a.emit("b %s", to)
		return
	}
	a.findLanesOutside(0, outside)
	if len(a.ranges) == 2 {
		a.findLanesOutside(1, secondOutside)
		a.operate("orr", "16b", outside, outside, secondOutside)
	}
	a.operate("umaxp", "4s", outside, outside, outside)
	a.emit("fmov x1, d%d", outside)
	a.emit("cbnz x1, %s", to)
}

// findLanesOutside sets a register to the mask of an argument's lanes that are outside its range.
func (a *neonAdapter) findLanesOutside(argument, mask int) {
	const least, count, other, nonzero = 26, 27, 28, 29
	r, lanes, tested := a.ranges[argument], arrangements[ir.Width(a.op.Elem.Bits())], neon.KeptArguments[argument]
	a.address("x1", a.rangeSymbol(argument))
	a.emit("ldp q%d, q%d, [x1]", least, count)
	if !r.positive {
		a.operate("fabs", lanes, mask, tested)
		tested = mask
	}
	if r.ofLarger {
		a.operate("fabs", lanes, other, neon.KeptArguments[1])
		a.operate("umax", "4s", mask, tested, other) // there is none of 64 bits, but only the upper 32 matter
	}
	// Nothing is lifted here, so a zero that would need it stays outside.
	admitsZero := r.orZero && !r.liftedAtZero
	if admitsZero {
		a.operate("cmtst", lanes, nonzero, tested, tested)
	}
	if r.least > 0 {
		a.operate("sub", lanes, mask, tested, least)
		tested = mask
	}
	a.operate("cmhs", lanes, mask, tested, count)
	if admitsZero {
		a.operate("and", "16b", mask, mask, nonzero)
	}
}

package clib

import "github.com/mthintrin/mthintrin/gen/internal/mach"

// A complex64 travels as a float64 does. A complex128 is interleaved in a call, but
// has a register for each part in the body. Unpacking the two halves of a piece
// against each other goes either way; it reorders the lanes, which the body cannot tell.
//
// One part of an ordinary result can be tiny, so no main path is safe from a caller
// that flushes subnormals. A call under any but the default MXCSR is left to C.

// spareRegister holds no operand of any body.
const spareRegister = 15

// halfBytes returns the size of half a piece. A lone element serves as both halves.
func halfBytes(lanes int) int { return 16 * max(lanes/2, 1) }

// unpack leaves the low ("l") or high ("h") float64s of two registers in the first.
func (a *adapter) unpack(which string, first, second, bytes int) {
	if a.kernel.avx() {
		a.emit("vunpck%spd %s, %s, %[3]s", which, register(second, bytes), register(first, bytes))
	} else {
		a.emit("unpck%spd %s, %s", which, register(second, bytes), register(first, bytes))
	}
}

// saveParts copies a scalar complex128, which comes in two registers.
func (a *adapter) saveParts(i int) {
	a.unpack("l", a.nextRegister, a.nextRegister+1, 16)
	a.save(argumentAt(i), 16, 16)
	a.nextRegister++
}

// loadParts fills two registers of the body with the parts of a piece in the frame.
func (a *adapter) loadParts(offset, lanes, to int) {
	half, bytes := halfBytes(lanes), a.kernel.Layout.VectorBytes
	a.loadRepeated(frame(offset+16*lanes-half), half, bytes, spareRegister)
	for part, which := range []string{"l", "h"} {
		a.loadRepeated(frame(offset), half, bytes, to+part)
		a.unpack(which, to+part, spareRegister, bytes)
	}
}

// storeParts is the inverse of loadParts, for the body's result.
func (a *adapter) storeParts(offset, lanes int) {
	const re, im = mach.FirstOperand, mach.FirstOperand + 1
	half := halfBytes(lanes)
	for i, which := range []string{"l", "h"}[:min(lanes, 2)] {
		a.emit("%smovaps %s, %s", vex(a.kernel.avx()), register(re, half), register(spareRegister, half))
		a.unpack(which, spareRegister, im, half)
		a.move(a.kernel.avx(), half, register(spareRegister, half), frame(offset+i*half))
	}
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
)

// The IEEE 754 remainder of a = |x| by b = |y| is a - q*b, where q is the integer nearest
// to a/b, with ties to even. As in mod.go, op.Residual gives it exactly. If its size is at
// most b/2, q was right: at a tie, either the division is exact or it rounds to an even
// integer itself. Otherwise a is reduced modulo 2b, which keeps the parity of q.

// Remainder32 is the exact remainder of x/y that is nearest to zero.
func Remainder32(x, y float32) float32 { return remainder(x, y, modStep32, modTiny32) }

// Remainder64 is the exact remainder of x/y that is nearest to zero.
func Remainder64(x, y float64) float64 { return remainder(x, y, modStep64, modTiny64) }

func remainder[T op.Float](x, y, step, tiny T) T {
	a, b := op.Abs(x), op.Abs(y)
	r := op.Residual(op.RoundToEven(a/b), b, a)
	settled := op.Max(tiny, op.Abs(r+r)) <= b // false for NaN, and for a tiny divisor
	if !op.Unlikely(!settled) {
		return op.FlipSign(r, x)
	}
	r = a
	if !(a < b+b) {
		if !op.Exotic(a < op.Inf[T]() && b > 0) {
			return op.NaN[T]()
		}
		r = modLong(a, b+b, step)
	}
	return op.FlipSign(remainderNearest(r, b), x)
}

// remainderNearest is the remainder of an r from 0 to 2b. Both differences are exact,
// and a sum that overflows still compares as it should.
func remainderNearest[T op.Float](r, b T) T {
	if r+r <= b {
		return r
	}
	r -= b
	if r+r >= b {
		return r - b
	}
	return r
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// The remainder of a = |x| by b = |y| is a - q*b, where q is the integer part of a/b. For
// any integer q but 0, a - q*b is a multiple of the last bit of b. So where its size is
// below b it is a float, and op.Residual gives it exactly. If the rounded quotient made
// q one too large, it is negative, and adding b mends that. Long quotients go to modLong.

// modStep is how many bits of the quotient one round of modLong takes. It is four fewer
// than the precision, so that the estimate errs by less than 1/4 before rounding.
const modStep32, modStep64 = 20, 49

// Above modTiny, the last bit of a divisor is normal. So is then every step of
// the main path, which a C program may run with subnormals flushed to zero.
const modTiny32, modTiny64 = 0x1p-103, 0x1p-970

// Mod32 is the exact remainder of x/y, with the sign of x.
func Mod32(x, y float32) float32 { return mod(x, y, modStep32, modTiny32) }

// Mod64 is the exact remainder of x/y, with the sign of x.
func Mod64(x, y float64) float64 { return mod(x, y, modStep64, modTiny64) }

func mod[T op.Float](x, y, step, tiny T) T {
	a, b := op.Abs(x), op.Abs(y)
	// An integer factor keeps Residual exact on subnormals. If it overflows, or
	// the quotient has too many bits, r fails the test.
	r := op.Residual(op.Trunc(a/b), b, a)
	settled := op.Max(tiny, op.Abs(r)) < b // false for NaN, and for a tiny divisor
	if !op.Unlikely(!settled) {
		return op.FlipSign(modPositive(r, b), x)
	}
	if a < b {
		return x
	}
	if !op.Exotic(a < op.Inf[T]() && b > 0) {
		return op.NaN[T]()
	}
	return op.FlipSign(modLong(a, b, step), x)
}

// modPositive moves r, which is not -0, from (-b, b) to [0, b).
func modPositive[T op.Float](r, b T) T {
	if signBit(r) {
		return r + b
	}
	return r
}

// modLong divides the mantissas by long division, for finite a >= b > 0. After
// each round |r| is below 3/4 of the divisor.
func modLong[T op.Float](a, b, step T) T {
	r, top := modUnpack(a)
	divisor, bottom := modUnpack(b)
	reciprocal := 1 / divisor
	if r >= divisor {
		r -= divisor
	}
	for gap := top - bottom; gap > 0; gap -= step {
		r = T(r * pow2(op.Min(gap, step)))
		quotient := op.MulAdd(r, reciprocal, shifter[T]()) - shifter[T]() // rounded to an integer
		r = op.Residual(quotient, divisor, r)
	}
	return scaleWide(modPositive(r, divisor), bottom)
}

// modUnpack writes a positive x, which may be subnormal, as mantissa * 2^exponent
// with a mantissa in [1, 2).
func modUnpack[T op.Float](x T) (mantissa, exponent T) {
	if x < 1 {
		x, exponent = T(x*0x1p64), -64
	}
	// The exponent field, put into the low bits of a shifter, becomes a float.
	if op.Single(x) {
		bits := math.Float32bits(float32(x))
		field := math.Float32frombits(bits>>fractionBits32 | math.Float32bits(shifter32))
		return T(math.Float32frombits(bits&fractionMask32 | math.Float32bits(1))), exponent + T(field-(shifter32+bias32))
	}
	bits := math.Float64bits(float64(x))
	field := math.Float64frombits(bits>>fractionBits64 | math.Float64bits(shifter64))
	return T(math.Float64frombits(bits&fractionMask64 | math.Float64bits(1))), exponent + T(field-(shifter64+bias64))
}

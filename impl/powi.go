package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// x^n is |x|^n, with the sign of x if n is odd. The cores of pow.go compute |x|^n, with
// n converted to a float, and have the same bounds as for any other exponent. Powi takes
// a 32-bit n, and powk a 64-bit one. Only powk has stored measurements.

// PowiFast32 is the faithful x^n.
func PowiFast32(x float32, n int32) float32 {
	size, _ := powFast32(op.Abs(float64(x)), float64(n))
	return powiSigned(size, x, n)
}

// PowiFast64 is the faithful x^n.
func PowiFast64(x float64, n int32) float64 {
	size, _ := powFast64(op.Abs(x), powExponent{hi: float64(n)})
	return powiSigned(size, x, n)
}

// PowiPrecise32 is the correctly rounded x^n.
func PowiPrecise32(x float32, n int32) float32 {
	size, _ := powPrecise32(op.Abs(float64(x)), float64(n))
	return powiSigned(size, x, n)
}

// PowiPrecise64 is the correctly rounded x^n.
func PowiPrecise64(x float64, n int32) float64 {
	size, _ := powPrecise64(op.Abs(x), powExponent{hi: float64(n)})
	return powiSigned(size, x, n)
}

// PowkFast32 is PowiFast32 for a 64-bit n.
// Worst known input: 0x1.145b08p+03, -1, which errs by 0.5295 ULP.
func PowkFast32(x float32, n int64) float32 {
	size, _ := powFast32(op.Abs(float64(x)), powkExponent32(n))
	return powiSigned(size, x, n)
}

// PowkFast64 is PowiFast64 for a 64-bit n.
// Worst known input: -0x1.965feb53d6e3cp+340, -3, which errs by 0.7336 ULP.
func PowkFast64(x float64, n int64) float64 {
	size, _ := powFast64(op.Abs(x), powkExponent(n))
	return powiSigned(size, x, n)
}

// PowkPrecise32 is PowiPrecise32 for a 64-bit n.
// Worst known input: -0x1.ffep-64, 2, which errs by 0.5000 ULP.
func PowkPrecise32(x float32, n int64) float32 {
	size, _ := powPrecise32(op.Abs(float64(x)), powkExponent32(n))
	return powiSigned(size, x, n)
}

// PowkPrecise64 is PowiPrecise64 for a 64-bit n.
// Worst known input: -0x1.ffffffcp+511, 2, which errs by 0.5000 ULP.
func PowkPrecise64(x float64, n int64) float64 {
	size, _ := powPrecise64(op.Abs(x), powkExponent(n))
	return powiSigned(size, x, n)
}

// powkExponent returns n exactly, as a pair. The subset has no conversion from int64,
// so each half of n becomes a float by standing in the low bits of a power of two:
// upper is 2^84 + 2^63 plus the upper half of n, and lower is 2^52 plus the lower half.
// The 2^63 comes from flipping the sign bit, which makes the upper half unsigned.
func powkExponent(n int64) powExponent {
	upper := math.Float64frombits(uint64(n)>>32 ^ (math.Float64bits(0x1p84) | 1<<31))
	lower := math.Float64frombits(uint64(n)&(1<<32-1) | math.Float64bits(0x1p52))
	hi, lo := op.FastTwoSum(upper-(0x1p84+0x1p63+0x1p52), lower)
	return powExponent{hi: hi, lo: lo, split: true}
}

// powkExponent32 returns the int32 nearest to n. Beyond that range, the powers of a
// positive float32 are all 0, 1 or infinite.
func powkExponent32(n int64) float64 {
	short := int32(n)
	if int64(short) != n {
		sign := int32(uint64(n)>>32) >> 31 // -1 if n is negative, and else 0
		short = sign ^ math.MaxInt32
	}
	return float64(short)
}

// powiSigned returns x^n, given its size |x|^n. The shift moves the last bit of n to
// the place of the sign, so that the sign of x is kept only for an odd n.
func powiSigned[T op.Float, N int32 | int64](size, x T, n N) T {
	if op.Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(size)) | math.Float32bits(float32(x))&(uint32(n)<<31)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(size)) | math.Float64bits(float64(x))&(uint64(n)<<63)))
}

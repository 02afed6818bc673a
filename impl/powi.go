package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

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
func PowkFast32(x float32, n int64) float32 {
	size, _ := powFast32(op.Abs(float64(x)), powkExponent32(n))
	return powiSigned(size, x, n)
}

// PowkFast64 is PowiFast64 for a 64-bit n.
func PowkFast64(x float64, n int64) float64 {
	size, _ := powFast64(op.Abs(x), powkExponent(n))
	return powiSigned(size, x, n)
}

// PowkPrecise32 is PowiPrecise32 for a 64-bit n.
func PowkPrecise32(x float32, n int64) float32 {
	size, _ := powPrecise32(op.Abs(float64(x)), powkExponent32(n))
	return powiSigned(size, x, n)
}

// PowkPrecise64 is PowiPrecise64 for a 64-bit n.
func PowkPrecise64(x float64, n int64) float64 {
	size, _ := powPrecise64(op.Abs(x), powkExponent(n))
	return powiSigned(size, x, n)
}

// powkExponent returns n exactly. Each half of n becomes a float by standing in
// the low bits of a power of two.
func powkExponent(n int64) powExponent {
	upper := math.Float64frombits(uint64(n)>>32 ^ (math.Float64bits(0x1p84) | 1<<31))
	lower := math.Float64frombits(uint64(n)&(1<<32-1) | math.Float64bits(0x1p52))
	hi, lo := op.FastTwoSum(upper-(0x1p84+0x1p63+0x1p52), lower)
	return powExponent{hi: hi, lo: lo, split: true}
}

// powkExponent32 saturates n to 32 bits, as an integer. From there on the powers
// of a positive float32 are all 0, 1 or infinite.
func powkExponent32(n int64) float64 {
	short := int32(n)
	if int64(short) != n {
		short = int32(uint64(n)>>32)>>31 ^ math.MaxInt32
	}
	return float64(short)
}

// powiSigned returns x^n, given |x|^n.
func powiSigned[T op.Float, N int32 | int64](size, x T, n N) T {
	if op.Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(size)) | math.Float32bits(float32(x))&(uint32(n)<<31)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(size)) | math.Float64bits(float64(x))&(uint64(n)<<63)))
}

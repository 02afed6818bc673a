package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// A float32 has 2*11 + 2 bits, and no operation on float16 values leaves its
// normal range. So rounding a sum, product, quotient or root to float32 first
// does not change the float16 nearest to it. That is not true of FMA.

const (
	halfSize     = 0x7fff // all bits but the sign
	halfInfinity = 0x7c00
	halfQuiet    = 0x0200
)

// HalfAdd is x + y.
func HalfAdd(x, y uint16) uint16 { return halfRound(op.HalfToFloat(x) + op.HalfToFloat(y)) }

// HalfSub is x - y.
func HalfSub(x, y uint16) uint16 { return halfRound(op.HalfToFloat(x) - op.HalfToFloat(y)) }

// HalfMul is x * y.
func HalfMul(x, y uint16) uint16 { return halfRound(halfProduct(x, y)) }

// halfProduct is exact.
func halfProduct(x, y uint16) float32 { return float32(op.HalfToFloat(x) * op.HalfToFloat(y)) }

// HalfDiv is x / y.
func HalfDiv(x, y uint16) uint16 { return halfRound(op.HalfToFloat(x) / op.HalfToFloat(y)) }

// HalfRcp is 1 / x.
func HalfRcp(x uint16) uint16 { return halfRound(1 / op.HalfToFloat(x)) }

// HalfSqrt is the square root of x.
func HalfSqrt(x uint16) uint16 { return halfRound(op.Sqrt(op.HalfToFloat(x))) }

// HalfFMA is x*y + z, rounded once. The float32 sum is rounded to odd, as in
// fmaSumToOdd, so that it is a tie only if the true sum is.
func HalfFMA(x, y, z uint16) uint16 {
	sum, err := op.TwoSum(halfProduct(x, y), op.HalfToFloat(z))
	if op.Abs(err) > 0 {
		bits := math.Float32bits(sum)
		towardZero := bits - (bits^math.Float32bits(err))>>31
		sum = math.Float32frombits(towardZero | 1)
	}
	return halfRound(sum)
}

// HalfMulAdd is x*y + z, with the product rounded to a float16 too.
func HalfMulAdd(x, y, z uint16) uint16 { return HalfAdd(op.FloatToHalf(halfProduct(x, y)), z) }

// HalfMin is IEEE 754-2008's minNum, with -0 below +0. As integers, floats are
// in order unless both are negative.
func HalfMin(x, y uint16) uint16 {
	least := op.MinShort(int16(x), int16(y))
	if int16(x&y) < 0 {
		least = op.MaxShort(int16(x), int16(y))
	}
	return halfChoose(x, y, uint16(least))
}

// HalfMax is IEEE 754-2008's maxNum, as in HalfMin.
func HalfMax(x, y uint16) uint16 {
	greatest := op.MaxShort(int16(x), int16(y))
	if int16(x&y) < 0 {
		greatest = op.MinShort(int16(x), int16(y))
	}
	return halfChoose(x, y, uint16(greatest))
}

// halfChoose returns chosen unless x or y is NaN. It has no Unlikely test, which
// would keep it out of 16-bit lanes.
func halfChoose(x, y, chosen uint16) uint16 {
	xSize, ySize := int16(x&halfSize), int16(y&halfSize)
	switch {
	case halfSignals(xSize):
		return x | halfQuiet
	case halfSignals(ySize):
		return y | halfQuiet
	case xSize > halfInfinity:
		return y
	case ySize > halfInfinity:
		return x
	}
	return chosen
}

func halfSignals(size int16) bool { return size^halfQuiet > halfInfinity|halfQuiet }

// HalfLdexp is x * 2^n, rounded once.
func HalfLdexp(x uint16, n int16) uint16 {
	// This many binades take any float16 out of range, and keep it a normal float32.
	const farthest = 64
	return halfRound(float32(op.HalfToFloat(x) * pow2(clamp(float32(int32(n)), farthest))))
}

// HalfFrexp is x as fraction * 2^exponent, with |fraction| from 1/2 to 1. It
// returns x and 0 for zeros, infinities and NaN.
func HalfFrexp(x uint16) (fraction uint16, exponent int16) {
	const field, oneHalf = 0xff << 23, 126 << 23
	y := op.HalfToFloat(x)
	if !(op.Abs(y) > 0 && op.Abs(y) < op.Inf[float32]()) {
		return x, 0
	}
	bits := math.Float32bits(y)
	return op.FloatToHalf(math.Float32frombits(bits&^field | oneHalf)), int16(int32(bits&field-oneHalf) >> 23)
}

// HalfFract is x - floor(x), which is exact in float32, but at most the float16 below 1.
func HalfFract(x uint16) uint16 {
	y := op.HalfToFloat(x)
	return halfRound(op.Min(1-0x1p-11, y-op.Floor(y)))
}

// HalfFloor is x rounded down.
func HalfFloor(x uint16) uint16 { return op.FloatToHalf(op.Floor(op.HalfToFloat(x))) }

// HalfCeil is x rounded up.
func HalfCeil(x uint16) uint16 { return op.FloatToHalf(op.Ceil(op.HalfToFloat(x))) }

// HalfTrunc is x rounded toward zero.
func HalfTrunc(x uint16) uint16 { return op.FloatToHalf(op.Trunc(op.HalfToFloat(x))) }

// HalfRoundToEven is x rounded to the nearest integer, ties to even.
func HalfRoundToEven(x uint16) uint16 { return op.FloatToHalf(op.RoundToEven(op.HalfToFloat(x))) }

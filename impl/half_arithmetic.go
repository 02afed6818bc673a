package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// These operations are computed in float32, and then rounded to float16. Two roundings
// of a sum, product, quotient or root give the same result as one, if the first keeps
// at least 2p + 2 bits and the second p. A float16 has 11 bits and a float32 has 24, and
// no such operation on float16 values leaves the normal range of float32. So the results
// are correctly rounded. That rule does not cover FMA, which needs a step more.

const (
	halfSize     = 0x7fff // all bits but the sign
	halfInfinity = 0x7c00 // every greater size is a NaN
	halfQuiet    = 0x0200 // set in a quiet NaN, and clear in a signalling one
)

// HalfAdd is x + y.
func HalfAdd(x, y uint16) uint16 { return halfRound(op.HalfToFloat(x) + op.HalfToFloat(y)) }

// HalfSub is x - y.
func HalfSub(x, y uint16) uint16 { return halfRound(op.HalfToFloat(x) - op.HalfToFloat(y)) }

// HalfMul is x * y.
func HalfMul(x, y uint16) uint16 { return halfRound(halfProduct(x, y)) }

// halfProduct is x * y. It is exact, as it has at most 22 bits.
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
		signsDiffer := (bits ^ math.Float32bits(err)) >> 31 // then sum was rounded away from zero
		towardZero := bits - signsDiffer
		sum = math.Float32frombits(towardZero | 1)
	}
	return halfRound(sum)
}

// HalfMulAdd is x*y + z, with the product rounded to a float16 too.
func HalfMulAdd(x, y, z uint16) uint16 { return HalfAdd(op.FloatToHalf(halfProduct(x, y)), z) }

// HalfMin is IEEE 754-2008's minNum, with -0 below +0. Read as signed integers, the
// bits of two floats are in the order of their values, unless both are negative.
// Then they are in the opposite order.
func HalfMin(x, y uint16) uint16 {
	least := op.MinShort(int16(x), int16(y))
	if halfBothNegative(x, y) {
		least = op.MaxShort(int16(x), int16(y))
	}
	return halfChoose(x, y, uint16(least))
}

// HalfMax is IEEE 754-2008's maxNum, as in HalfMin.
func HalfMax(x, y uint16) uint16 {
	greatest := op.MaxShort(int16(x), int16(y))
	if halfBothNegative(x, y) {
		greatest = op.MinShort(int16(x), int16(y))
	}
	return halfChoose(x, y, uint16(greatest))
}

func halfBothNegative(x, y uint16) bool { return int16(x&y) < 0 }

// halfChoose returns chosen unless x or y is NaN. A signalling NaN comes back quieted,
// and a quiet one gives the other operand. There is no Unlikely test, since that would
// keep the algorithm out of 16-bit lanes.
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

// halfSignals reports whether size is that of a signalling NaN. Flipping the quiet bit
// moves exactly those above infinity with that bit set, so one comparison finds them.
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
	const exponentField, oneHalfBits = 0xff << fractionBits32, (bias32 - 1) << fractionBits32
	y := op.HalfToFloat(x) // normal, even if x is subnormal
	finiteNonzero := op.Abs(y) > 0 && op.Abs(y) < op.Inf[float32]()
	if !finiteNonzero {
		return x, 0
	}
	// The fraction is y with the exponent of 1/2, and the exponent is what that took away.
	bits := math.Float32bits(y)
	fraction = op.FloatToHalf(math.Float32frombits(bits&^exponentField | oneHalfBits))
	exponent = int16(int32(bits&exponentField-oneHalfBits) >> fractionBits32)
	return fraction, exponent
}

// HalfFract is x - floor(x), which is exact in float32, but at most the float16 below 1.
func HalfFract(x uint16) uint16 {
	const belowOne = 1 - 0x1p-11
	y := op.HalfToFloat(x)
	return halfRound(op.Min(belowOne, y-op.Floor(y)))
}

// HalfFloor is x rounded down.
func HalfFloor(x uint16) uint16 { return op.FloatToHalf(op.Floor(op.HalfToFloat(x))) }

// HalfCeil is x rounded up.
func HalfCeil(x uint16) uint16 { return op.FloatToHalf(op.Ceil(op.HalfToFloat(x))) }

// HalfTrunc is x rounded toward zero.
func HalfTrunc(x uint16) uint16 { return op.FloatToHalf(op.Trunc(op.HalfToFloat(x))) }

// HalfRoundToEven is x rounded to the nearest integer, ties to even.
func HalfRoundToEven(x uint16) uint16 { return op.FloatToHalf(op.RoundToEven(op.HalfToFloat(x))) }

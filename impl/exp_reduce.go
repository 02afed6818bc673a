package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the steps that every exponential takes before and after its
// polynomial. The reduction takes x apart as k ln(2) + r, with an integer k and
// |r| <= ln(2)/2. The reconstruction multiplies exp(r) by 2^k.

// expNearest returns an integer k next to x * factor, and k plus the shifter.
func expNearest[T op.Float](x, factor T) (k, shifted T) {
	shifted = op.MulAdd(x, factor, shifter[T]())
	return shifted - shifter[T](), shifted
}

// expLn2 returns ln(2) as hi + lo. hi is so short that its product with k is exact.
func expLn2[T op.Float]() (hi, lo T) {
	if op.Single(hi) {
		return constants.ExpLn2Hi32, constants.ExpLn2Lo32
	}
	return constants.ExpLn2Hi64, constants.ExpLn2Lo64
}

// expReduce returns r, rounded once, and k plus the shifter.
func expReduce[T op.Float](x T) (r, shifted T) {
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(x, constants.Log2E)
	return op.MulAdd(k, -ln2Lo, op.MulAdd(k, -ln2Hi, x)), shifted
}

// expReduceParts returns r as an exact rHi and a small rLo, and k plus the shifter.
func expReduceParts[T op.Float](x T) (rHi, rLo, shifted T) {
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(x, constants.Log2E)
	return op.MulAdd(k, -ln2Hi, x), T(k * -ln2Lo), shifted
}

// expReduceCut returns r as short + rest, and k plus the shifter. short is a
// multiple of unit, which is a power of two. The sum is exact where k is zero.
func expReduceCut[T op.Float](x, unit T) (short, rest, shifted T) {
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(x, constants.Log2E)
	rHi := op.MulAdd(k, -ln2Hi, x)
	cutter := T(shifter[T]() * unit)
	short = (rHi + cutter) - cutter
	return short, op.MulAdd(k, -ln2Lo, rHi-short), shifted
}

// expRange holds the two thresholds of an exponential's argument x.
type expRange[T op.Float] struct {
	normal T // up to this |x|, the result is a normal float
	limit  T // from this |x| on, the result is zero or infinite
}

// powerOfTwo is the factor 2^k that a reduction took out of an exponential.
type powerOfTwo[T op.Float] struct{ shiftedK T }

// twoTo returns 2^k, given k plus the shifter.
func twoTo[T op.Float](shiftedK T) powerOfTwo[T] { return powerOfTwo[T]{shiftedK} }

// times returns 2^k * y, which is an exponential of x. Where x is out of range,
// k and y mean nothing, and the result is zero or infinity.
func (p powerOfTwo[T]) times(y, x T, thresholds expRange[T]) T {
	resultIsNormal := op.Abs(x) < thresholds.normal // false for NaN
	if !op.Unlikely(!resultIsNormal) {
		return addExponent(y, p.shiftedK)
	}
	if op.Abs(x) > thresholds.limit {
		return expBeyond(x)
	}
	return scaleWide(y, p.shiftedK-shifter[T]())
}

// timesAVX512 returns 2^k * y without a branch, since op.Scale reaches subnormals
// and infinity by itself. The caller must have clamped x to its limit.
func (p powerOfTwo[T]) timesAVX512(y T) T { return op.Scale(y, p.shiftedK-shifter[T]()) }

// expHuge returns y * 2^k, or infinity for an x above limit.
func expHuge[T op.Float](x, y, k, limit T) T {
	if x > limit {
		return op.Inf[T]()
	}
	return scaleWide(y, k)
}

// expSubtractExponent is addExponent for y * 2^-k.
func expSubtractExponent[T op.Float](y, shifted T) T {
	if op.Single(y) {
		return T(math.Float32frombits(math.Float32bits(float32(y)) - math.Float32bits(float32(shifted))<<fractionBits32))
	}
	return T(math.Float64frombits(math.Float64bits(float64(y)) - math.Float64bits(float64(shifted))<<fractionBits64))
}

// expBeyond returns an exponential of an x that is out of range.
func expBeyond[T op.Float](x T) T {
	if x > 0 {
		return op.Inf[T]()
	}
	return 0
}

// clamp returns the number from -limit to limit that is nearest to x. NaN stays NaN.
func clamp[T op.Float](x, limit T) T { return op.Max(-limit, op.Min(limit, x)) }

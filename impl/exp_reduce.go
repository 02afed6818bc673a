package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The steps before and after the polynomial of every exponential: taking x apart
// as k ln(2) + r, and scaling by 2^k.

// expNearest returns an integer k next to x * factor, and k plus the shifter.
func expNearest[T op.Float](x, factor T) (k, shifted T) {
	shifted = op.MulAdd(x, factor, shifter[T]())
	return shifted - shifter[T](), shifted
}

// expLn2 returns ln(2) in two parts, of which hi has an exact product with k.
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

// expReduceParts returns r as an exact rHi and a small rLo.
func expReduceParts[T op.Float](x T) (rHi, rLo, shifted T) {
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(x, constants.Log2E)
	return op.MulAdd(k, -ln2Hi, x), T(k * -ln2Lo), shifted
}

// expReduceCut returns r as short + rest, where short is a multiple of unit, a
// power of two. The sum is exact where k is zero.
func expReduceCut[T op.Float](x, unit T) (short, rest, shifted T) {
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(x, constants.Log2E)
	rHi, cutter := op.MulAdd(k, -ln2Hi, x), T(shifter[T]()*unit)
	short = (rHi + cutter) - cutter
	return short, op.MulAdd(k, -ln2Lo, rHi-short), shifted
}

// expScale returns y * 2^k, or the limit of an exponential of x.
func expScale[T op.Float](x, y, shifted, normal, limit T) T {
	if !op.Unlikely(!(op.Abs(x) <= normal)) {
		return addExponent(y, shifted)
	}
	if op.Abs(x) > limit {
		return expBeyond(x)
	}
	return scaleWide(y, shifted-shifter[T]())
}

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
		return T(math.Float32frombits(math.Float32bits(float32(y)) - math.Float32bits(float32(shifted))<<23))
	}
	return T(math.Float64frombits(math.Float64bits(float64(y)) - math.Float64bits(float64(shifted))<<52))
}

// expBeyond returns an exponential of an x that is out of range.
func expBeyond[T op.Float](x T) T {
	if x > 0 {
		return op.Inf[T]()
	}
	return 0
}

// clamp limits |x| and keeps NaN.
func clamp[T op.Float](x, limit T) T { return op.Max(-limit, op.Min(limit, x)) }

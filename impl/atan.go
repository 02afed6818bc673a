package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// atan(x) is the angle of the point (1, |x|), with the sign of x. The angle of a point
// (b, a) in the first quadrant is kπ/4 + atan(t), where one division gives a t from
// -1/2 to 1/2:
//
//	a/b below 1/2 (shallow)   k = 0   t = a / b
//	a/b above 2 (steep)       k = 2   t = -b / a
//	between them              k = 1   t = (a - b) / (a + b), and a - b is exact
//
// An odd polynomial gives atan(t). The fast algorithms hold t and π/4 as pairs. The
// precise float64 one follows atan_precise.go.

// From atanLimit on the result is the rounded π/2. Stopping there keeps t^2
// normal and exact products finite.
const atanLimit32, atanLimit64 = 0x1p40, 0x1p70

// AtanFast32 is the faithful arctangent.
// Worst known input: 0x1.f2308ep-02, which errs by 0.7753 ULP.
func AtanFast32(x float32) float32 { return atanFast(x, atanLimit32, constants.AtanFast32Poly[:]) }

// AtanFast64 is the faithful arctangent.
// Worst known input: 0x1.fd0eeaa34c7eap-02, which errs by 0.7034 ULP.
func AtanFast64(x float64) float64 { return atanFast(x, atanLimit64, constants.AtanFast64Poly[:]) }

// AtanRelaxed32 is the arctangent within 3.5 ULP.
// In float32, three more terms cost less than the middle interval does: t goes up to 1.
// Worst known input: 0x1.031812p+00, which errs by 2.5698 ULP.
func AtanRelaxed32(x float32) float32 {
	a := op.Abs(x)
	base := atanChoose[float32](a > 1, -2*constants.AtanQuarterPi, 0)
	return op.CopySign(atanSum(base, op.Min(a, 1/a), constants.AtanRelaxed32Poly[:]), x)
}

// AtanRelaxed64 is the arctangent within 3.5 ULP.
// Worst known input: 0x1.0fb1c219666d5p-01, which errs by 2.2296 ULP.
func AtanRelaxed64(x float64) float64 {
	return op.FlipSign(atanPlain(op.Abs(x), constants.AtanRelaxed64Poly[:]), x)
}

func atanFast[T op.Float](x, limit T, poly []T) T {
	head, tail := atanParts(x, limit, poly)
	return op.FlipSign(head+tail, x)
}

// atanParts returns atan |x| as head + tail.
func atanParts[T op.Float](x, limit T, poly []T) (head, tail T) {
	numerator, fromA, fromB, k := atanReduce(op.Min(limit, op.Abs(x)), 1, 1)
	// Subtracting 1 from a sum of 1.5 to 3 is exact, whichever term is larger.
	denominator, denominatorLo := op.FastTwoSum(fromB, fromA)
	t, tLo, _ := atanDivide(numerator, denominator, denominatorLo)
	return atanCompensated(k, t, tLo, poly)
}

// atanPlain returns atan(a), for an a that is not negative, and corrects no rounding.
func atanPlain(a float64, poly []float64) float64 {
	numerator, fromA, fromB, base := atanReduce(a, 1, constants.AtanQuarterPi)
	return atanSum(base, numerator/(fromA+fromB), poly)
}

// atanReduce returns t as numerator / (fromA + fromB), and k times unit.
func atanReduce[T op.Float](a, b, unit T) (numerator, fromA, fromB, units T) {
	shallow, steep := a < b*0.5, a > b+b
	numerator = atanChoose(steep, 0, a) - atanChoose(shallow, 0, b)
	units = atanChoose(steep, unit+unit, atanChoose(shallow, 0, unit))
	return numerator, atanChoose(shallow, 0, a), atanChoose(steep, 0, b), units
}

// atanUnfold takes an angle θ below the diagonal back to its own octant. The angle is
// mirrored in the diagonal if steep is set, and then in the vertical axis if left is
// set. The outcome is |θ + kπ/4|, and atanUnfold returns k times unit.
func atanUnfold[T op.Float](steep, left bool, unit T) T {
	half := unit + unit
	return atanChoose(left, atanChoose(steep, half, -half-half), atanChoose(steep, -half, 0))
}

// atanChoose is a conditional expression.
func atanChoose[T op.Float](c bool, ifSo, otherwise T) T {
	if c {
		return ifSo
	}
	return otherwise
}

// atanDivide returns numerator / (hi + lo) as t + tLo, and 1/hi.
func atanDivide[T op.Float](numerator, hi, lo T) (t, tLo, reciprocal T) {
	reciprocal = 1 / hi
	t = T(numerator * reciprocal)
	return t, T(op.MulAdd(-t, lo, op.Residual(t, hi, numerator)) * reciprocal), reciprocal
}

// atanQuarterPiParts returns π/4 as hi + lo. Up to four times hi is exact.
func atanQuarterPiParts[T op.Float]() (hi, lo T) {
	if op.Single(hi) {
		return constants.AtanQuarterPiHi32, constants.AtanQuarterPiLo32
	}
	return constants.AtanQuarterPiHi64, constants.AtanQuarterPiLo64
}

// atanSum returns base + atan(t). The worst place is where the two cancel most.
// In float64, with a/b just above 1/2, the quotient costs 0.85 ULP, the rounded
// base 0.55, the polynomial 0.5, its evaluation 0.4, and the last product and sum
// 0.5 each. In float32, with t near 1, they cost 0.25, 0.73, 0.25, 1.1 and 0.5 each.
func atanSum[T op.Float](base, t T, poly []T) T {
	z := T(t * t)
	return op.MulAdd(t, op.MulAdd(z, op.Horner(z, poly), 1), base)
}

// atanCompensated returns kπ/4 + atan(t + tLo) as head + tail. Its worst place is t just
// below 1/2 for k = 0. There the polynomial costs up to 0.09 ULP,
// its evaluation 0.23 (0.27 without FMA) and the slope for tLo 0.08.
func atanCompensated[T op.Float](k, t, tLo T, poly []T) (head, tail T) {
	quarterHi, quarterLo := atanQuarterPiParts[T]()
	sum := op.MulAdd(k, quarterHi, t)
	lost := op.MulAdd(k, quarterHi, -sum) + t
	return sum, lost + atanTail(t, tLo, op.MulAdd(k, quarterLo, tLo), poly)
}

// atanTail returns rest + atan(t + tLo) - (t + tLo), with 1 - t^2 as the slope.
func atanTail[T op.Float](t, tLo, rest T, poly []T) T {
	z := T(t * t)
	if op.Fused() {
		return op.FMA(z, op.FMA(t, op.Horner(z, poly), -tLo), rest)
	}
	// Here tLo would cost t P a second rounding, so it joins the small terms.
	return op.MulAdd(T(t*z), op.Horner(z, poly), op.MulAdd(-z, tLo, rest))
}

// AtanStage32Accuracy is the bits that AtanStage32 and Atan2Stage32 get right:
// their polynomial errs by 2^-40.5 (supnorm) of atan(t), which is never larger
// than the result, and all roundings by 2^-50.
const AtanStage32Accuracy = 40

// AtanStage32 is the first stage of AtanPrecise32, for |x|.
func AtanStage32(x float32) float64 {
	return atanPlain(op.Abs(float64(x)), constants.AtanStage32Poly[:])
}

// AtanPrecise32 is the correctly rounded arctangent. For a subnormal x the stage
// gives |x| itself, which roundNormal32 keeps.
// Worst known input: 0x1.1ad646p-04, which errs by 0.5000 ULP.
func AtanPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(AtanStage32(x), AtanStage32Accuracy)
	if doubtful {
		return Atan2LastStage(float64(x), 1).Float32()
	}
	return op.FlipSign(rounded, x)
}

// AtanStage64 is the first stage of AtanPrecise64: atan |x| is |hi + lo|, give
// or take bound.
func AtanStage64(x float64) (hi, lo, bound float64) {
	return Atan2Stage64(op.Min(atanLimit64, op.Abs(x)), 1, false)
}

// AtanPrecise64 is the correctly rounded arctangent.
// Worst known input: -0x1.b99e014eb265dp+02, which errs by 0.5000 ULP.
func AtanPrecise64(x float64) float64 {
	rounded, doubtful := round64(AtanStage64(x))
	if doubtful {
		return Atan2LastStage(x, 1).Float64()
	}
	return op.CopySign(rounded, x)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Up to |x| = 1/2, asin(x) = x + x z P(z) with z = x^2. Beyond 1/2, which the code calls
// outer, acos |x| = 2 asin(√z) = s + s z P(z), where z = (1 - |x|)/2 is exact and s = √(4z).
// So z is at most 1/4 either way, and asin(x) + acos(x) = π/2 gives the other function.
// Outside the domain, the root makes the result NaN.
//
// The precise float64 algorithms instead find the angle of a point of the unit circle,
// by the method of atan_precise.go.

// AsinFast32 is the faithful arcsine.
// Worst known input: 0x1.0e58acp-01, which errs by 0.7133 ULP.
func AsinFast32(x float32) float32 { return asinFast(x, constants.Asin32Poly[:]) }

// AsinFast64 is the faithful arcsine.
// Worst known input: -0x1.1f863b98321d4p-01, which errs by 0.7196 ULP.
func AsinFast64(x float64) float64 { return asinFast(x, constants.Asin64Poly[:]) }

// AcosFast32 is the faithful arccosine.
// Worst known input: 0x1.14b52p-01, which errs by 0.7042 ULP.
func AcosFast32(x float32) float32 { return acosFast(x, constants.Asin32Poly[:]) }

// AcosFast64 is the faithful arccosine.
// Worst known input: 0x1.1dd454cce652cp-01, which errs by 0.6919 ULP.
func AcosFast64(x float64) float64 { return acosFast(x, constants.Asin64Poly[:]) }

// AsinRelaxed32 is the arcsine within 3.5 ULP.
// Worst known input: 0x1.00376ap-01, which errs by 2.7987 ULP.
func AsinRelaxed32(x float32) float32 {
	return op.FlipSign(asinPlain(op.Abs(x), constants.Asin32Poly[:]), x)
}

// AsinRelaxed64 is the arcsine within 3.5 ULP.
// Worst known input: 0x1.aea1a45dcde38p-01, which errs by 2.4236 ULP.
func AsinRelaxed64(x float64) float64 {
	return op.FlipSign(asinPlain(op.Abs(x), constants.Asin64Poly[:]), x)
}

// AcosRelaxed32 is the arccosine within 3.5 ULP. Its short polynomial leaves
// little room, and least without FMA.
// Worst known input: 0x1.182252p-01, which errs by 3.4492 ULP.
func AcosRelaxed32(x float32) float32 { return acosPlain(x, constants.AcosRelaxed32Poly[:]) }

// AcosRelaxed64 is the arccosine within 3.5 ULP.
// Worst known input: 0x1.f0f43d2208d4p-01, which errs by 2.0181 ULP.
func AcosRelaxed64(x float64) float64 { return acosPlain(x, constants.Asin64Poly[:]) }

// asinReduce takes |x|, and returns z and whether |x| is beyond 1/2.
func asinReduce[T op.Float](a T) (z T, outer bool) {
	return op.Min(T(a*a), op.MulAdd(a, -0.5, 0.5)), a > 0.5
}

// asinHalfReciprocal returns 1/(2s) within 5.1%, and a finite number for zero.
// Subtracting the bits of s from a constant negates its exponent, and replaces the
// reciprocal of its mantissa by a straight line.
func asinHalfReciprocal[T op.Float](s T) T {
	if op.Single(s) {
		return T(math.Float32frombits(constants.AsinReciprocalBits32 - math.Float32bits(float32(s))))
	}
	return T(math.Float64frombits(constants.AsinReciprocalBits64 - math.Float64bits(float64(s))))
}

func asinFast[T op.Float](x T, poly []T) T {
	head, tail := asinParts(x, poly)
	return op.FlipSign(head+tail, x)
}

// asinParts returns asin |x| as head + tail. It errs most just beyond 1/2, where the
// polynomial costs up to 0.15 ULP, its evaluation 0.15, and the correction of the root 0.05.
func asinParts[T op.Float](x T, poly []T) (head, tail T) {
	quarterHi, quarterLo := atanQuarterPiParts[T]()
	head = op.Abs(x)
	z, outer := asinReduce(head)
	v, rest := head, T(0)
	if outer {
		// head is π/2 - s, rounded, and v is the -s that it really holds. So one
		// Newton step from v corrects the roundings of both the root and the difference.
		square := T(4 * z)
		s := op.Sqrt(square)
		head = T(2*quarterHi) - s
		v = head - T(2*quarterHi)
		rest = op.MulAdd(-op.Residual(v, v, square), asinHalfReciprocal(s), T(2*quarterLo))
	}
	return head, op.MulAdd(T(v*z), op.Horner(z, poly), rest)
}

// acosReduce writes acos(x) as units - (v + v z P(z)). units is 0, unit or twice unit,
// where unit stands for π/2.
func acosReduce[T op.Float](x, unit T) (units, v, z T, outer bool) {
	z, outer = asinReduce(op.Abs(x))
	if outer {
		return atanChoose(signBit(x), unit+unit, 0), op.FlipSign(op.Sqrt(T(4*z)), -x), z, true
	}
	return unit, x, z, false
}

func acosFast[T op.Float](x T, poly []T) T {
	head, tail := acosParts(x, poly)
	return head + tail
}

// acosParts returns acos(x) as head + tail, with the errors of asinParts.
func acosParts[T op.Float](x T, poly []T) (head, tail T) {
	quarterHi, quarterLo := atanQuarterPiParts[T]()
	k, v, z, outer := acosReduce(x, 2)
	head = op.MulAdd(k, quarterHi, -v)
	rest := op.MulAdd(k, quarterLo, op.MulAdd(k, quarterHi, -head)-v)
	rest = op.MulAdd(-atanChoose(outer, op.Residual(v, v, T(4*z)), 0), asinHalfReciprocal(v), rest)
	return head, op.MulAdd(-T(v*z), op.Horner(z, poly), rest)
}

// asinPlain returns asin(a), for a = |x|, and corrects no rounding. It errs most just
// beyond 1/2, where the root costs 0.53 ULP, the rounded π/2 up to 0.73, the polynomial
// 0.15, its evaluation 1.1 and the last sum 0.5.
func asinPlain[T op.Float](a T, poly []T) T {
	z, outer := asinReduce(a)
	base, v := atanChoose[T](outer, 2*constants.AtanQuarterPi, 0), atanChoose(outer, T(-2*op.Sqrt(z)), a)
	if op.Fused() {
		return op.FMA(v, op.FMA(z, op.Horner(z, poly), 1), base)
	}
	// Rounding v (1 + z P) as well would cost another ULP.
	return op.MulAdd(T(v*z), op.Horner(z, poly), base+v)
}

// acosPlain returns acos(x), and corrects no rounding.
func acosPlain[T op.Float](x T, poly []T) T {
	base, v, z, _ := acosReduce(x, 2*constants.AtanQuarterPi)
	return op.MulAdd(-v, op.MulAdd(z, op.Horner(z, poly), 1), base)
}

// AsinStage32Accuracy is the bits that AsinStage32 and AcosStage32 get right:
// their polynomial errs by 2^-39.9 (supnorm) of a term that is at most twice the
// result, and all roundings by 2^-50.
const AsinStage32Accuracy = 38

// AsinStage32 is the first stage of AsinPrecise32, for |x|.
func AsinStage32(x float32) float64 {
	return asinPlain(op.Abs(float64(x)), constants.AsinStage32Poly[:])
}

// AcosStage32 is the first stage of AcosPrecise32.
func AcosStage32(x float32) float64 { return acosPlain(float64(x), constants.AsinStage32Poly[:]) }

// AsinPrecise32 is the correctly rounded arcsine. For a subnormal x the stage
// gives |x| itself, which roundNormal32 keeps.
// Worst known input: 0x1.107434p-01, which errs by 0.5000 ULP.
func AsinPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(AsinStage32(x), AsinStage32Accuracy)
	if doubtful {
		return AsinLastStage(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// AcosPrecise32 is the correctly rounded arccosine.
// Worst known input: 0x1.04c444p-12, which errs by 0.5000 ULP.
func AcosPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(AcosStage32(x), AsinStage32Accuracy)
	if doubtful {
		return AcosLastStage(float64(x)).Float32()
	}
	return rounded
}

// asinRotate takes |x|, and rotates the point of the unit circle that has it as
// its larger or its smaller coordinate. The other one, √(1 - x^2), is good to 2^-79.
func asinRotate(a float64) (r atanRotation, larger bool) {
	product, productLo := op.TwoProd(a, a)
	square, squareLo := op.FastTwoSum(1, -product)
	squareLo -= productLo
	root := op.Sqrt(square + squareLo)
	// The floor only keeps 0/0 away.
	rootLo := (op.Residual(root, root, square) + squareLo) / op.Max(root+root, 0x1p-30)
	return atanRotatePair(a, root, rootLo)
}

// atanRotatePair rotates the point with the coordinates a and b + bLo, and reports
// whether a is the larger.
func atanRotatePair(a, b, bLo float64) (r atanRotation, larger bool) {
	larger = a > b
	r = atanRotate(op.Min(a, b), op.Max(b, a))
	// bLo moves the numerator by 1 or -c times itself, and the denominator by c or 1.
	slope := atanChoose(larger, op.MulAdd(-r.t, r.c, 1), -r.c-r.t)
	r.tLo = op.MulAdd(float64(bLo*slope), r.reciprocal, r.tLo)
	return r, larger
}

// AsinStage64 is the first stage of AsinPrecise64: asin |x| is |hi + lo|, give
// or take bound.
func AsinStage64(x float64) (hi, lo, bound float64) {
	r, larger := asinRotate(op.Abs(x))
	return r.angle(larger, false)
}

// AcosStage64 is the first stage of AcosPrecise64: acos(x) is |hi + lo|, give or
// take bound.
func AcosStage64(x float64) (hi, lo, bound float64) {
	r, larger := asinRotate(op.Abs(x))
	return r.angle(!larger, signBit(x))
}

// AsinPrecise64 is the correctly rounded arcsine.
// Worst known input: -0x1.1eaf079a14cb2p-01, which errs by 0.5000 ULP.
func AsinPrecise64(x float64) float64 {
	rounded, doubtful := round64(AsinStage64(x))
	if doubtful {
		return AsinLastStage(x).Float64()
	}
	return op.CopySign(rounded, x)
}

// AcosPrecise64 is the correctly rounded arccosine.
// Worst known input: -0x1.7301ba472cf0ep-25, which errs by 0.5000 ULP.
func AcosPrecise64(x float64) float64 {
	rounded, doubtful := round64(AcosStage64(x))
	if doubtful {
		return AcosLastStage(x).Float64()
	}
	return op.Abs(rounded)
}

// asinCosine returns √(1 - x^2).
func asinCosine(x wide.Float) wide.Float { return wide.One().Sub(x.Mul(x)).Sqrt() }

// AsinLastStage is the arcsine, to 2^-243.
//
//mth:lanewise
func AsinLastStage(x float64) wide.Float {
	return atanWideAngle(wide.From(x), asinCosine(wide.From(x)))
}

// AcosLastStage is the arccosine, to 2^-243.
//
//mth:lanewise
func AcosLastStage(x float64) wide.Float {
	return atanWideAngle(asinCosine(wide.From(x)), wide.From(x))
}

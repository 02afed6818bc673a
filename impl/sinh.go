package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Take |x| apart as k ln(2) + r, with |r| <= ln(2)/2. Then sinh |x| and cosh |x| are
//
//	up exp(r) + down exp(-r) = (up + down) cosh(r) + (up - down) sinh(r),
//
// where up is 2^k / 2, and down is 2^-k / 2 for cosh and its negative for sinh. An
// even polynomial gives cosh(r), and an odd one sinh(r). The sum cancels most for
// sinh at k = 1 and r = -ln(2)/2, so that is where the errors below are counted.
// The precise float64 algorithms build on the first stages of expm1 and exp instead.

// Up to sinhNormal both up and down are normal.
const sinhNormal32, sinhNormal64 = 86, 707

var (
	sinhRange32 = expRange[float32]{normal: sinhNormal32, limit: expLimit32}
	sinhRange64 = expRange[float64]{normal: sinhNormal64, limit: expLimit64}
)

// These are the signs of down.
const sinhSign, coshSign = -1, 1

// SinhFast32 is the faithful hyperbolic sine.
// Worst known input: -0x1.675464p-02, which errs by 0.7972 ULP.
func SinhFast32(x float32) float32 {
	return op.FlipSign(sinhCoshFast(op.Abs(x), sinhSign, constants.SinhEven32Poly[:], constants.SinhLongOdd32Poly[:], sinhRange32), x)
}

// SinhFast64 is the faithful hyperbolic sine.
// Worst known input: 0x1.2c82bc973fdb2p-23, which errs by 0.7460 ULP.
func SinhFast64(x float64) float64 {
	return op.FlipSign(sinhCoshFast(op.Abs(x), sinhSign, constants.SinhLongEven64Poly[:], constants.SinhOdd64Poly[:], sinhRange64), x)
}

// SinhRelaxed32 is the hyperbolic sine within 3.5 ULP.
// Worst known input: 0x1.88cbc4p-02, which errs by 2.0237 ULP.
func SinhRelaxed32(x float32) float32 {
	return op.FlipSign(sinhCoshRelaxed(op.Abs(x), sinhSign, constants.SinhEven32Poly[:], constants.SinhOdd32Poly[:], sinhRange32), x)
}

// SinhRelaxed64 is the hyperbolic sine within 3.5 ULP.
// Worst known input: 0x1.a4af973b4072p-02, which errs by 2.0335 ULP.
func SinhRelaxed64(x float64) float64 {
	return op.FlipSign(sinhCoshRelaxed(op.Abs(x), sinhSign, constants.SinhEven64Poly[:], constants.SinhOdd64Poly[:], sinhRange64), x)
}

// CoshFast32 is the faithful hyperbolic cosine.
// Worst known input: 0x1.501132p+02, which errs by 0.7771 ULP.
func CoshFast32(x float32) float32 {
	return sinhCoshFast(op.Abs(x), coshSign, constants.SinhEven32Poly[:], constants.SinhOdd32Poly[:], sinhRange32)
}

// CoshFast64 is the faithful hyperbolic cosine.
// Worst known input: 0x1.0d29d49534e28p+00, which errs by 0.6635 ULP.
func CoshFast64(x float64) float64 {
	return sinhCoshFast(op.Abs(x), coshSign, constants.SinhEven64Poly[:], constants.SinhOdd64Poly[:], sinhRange64)
}

// CoshRelaxed32 is the hyperbolic cosine within 3.5 ULP.
// Worst known input: 0x1.005814p+03, which errs by 2.1411 ULP.
func CoshRelaxed32(x float32) float32 {
	return sinhCoshRelaxed(op.Abs(x), coshSign, constants.SinhEven32Poly[:], constants.SinhOdd32Poly[:], sinhRange32)
}

// CoshRelaxed64 is the hyperbolic cosine within 3.5 ULP.
// Worst known input: 0x1.2878ccafd9c39p+04, which errs by 1.4831 ULP.
func CoshRelaxed64(x float64) float64 {
	return sinhCoshRelaxed(op.Abs(x), coshSign, constants.SinhEven64Poly[:], constants.SinhOdd64Poly[:], sinhRange64)
}

// sinhWeights returns up and down, given k plus the shifter.
func sinhWeights[T op.Float](shifted, sign T) (up, down T) {
	return addExponent(0.5, shifted), expSubtractExponent(T(0.5*sign), shifted)
}

// sinhCoshFast takes an x that is not negative. The terms in 1 and r are summed
// exactly. The last sum costs 0.5 ULP, and the roundings of the rest under 0.45.
func sinhCoshFast[T op.Float](x, sign T, evenPoly, oddPoly []T, thresholds expRange[T]) T {
	// short is r cut off at 2^-22, so 1 + short and 1 - short are exact. Then exp(±r)
	// is (1 ± short) + even ± odd.
	short, rest, shifted := expReduceCut(x, 0x1p-22)
	r := short + rest
	square := T(r * r)
	even := T(square * op.Horner(square, evenPoly))
	odd := op.MulAdd(op.Horner(square, oddPoly), T(square*r), rest)
	if op.Unlikely(!(x <= thresholds.normal)) {
		// x is NaN, or only up exp(r) = 2^(k-1) exp(r) counts.
		return expHuge(x, (1+short)+(even+odd), shifted-(shifter[T]()+1), thresholds.limit)
	}
	up, down := sinhWeights(shifted, sign)
	hi, lo := op.FastTwoSum(op.MulAdd(up, short, up), op.MulAdd(-down, short, down))
	return hi + op.MulAdd(up+down, even, op.MulAdd(up-down, odd, lo))
}

// sinhCoshRelaxed is sinhCoshFast without the exact sum. Here even is cosh(r) - 1,
// and odd is sinh(r).
func sinhCoshRelaxed[T op.Float](x, sign T, evenPoly, oddPoly []T, thresholds expRange[T]) T {
	r, shifted := expReduce(x)
	square := T(r * r)
	even := T(square * op.Horner(square, evenPoly))
	odd := op.MulAdd(op.Horner(square, oddPoly), T(square*r), r)
	if op.Unlikely(!(x <= thresholds.normal)) {
		// x is NaN, or only up exp(r) = 2^(k-1) exp(r) counts.
		return expHuge(x, 1+(even+odd), shifted-(shifter[T]()+1), thresholds.limit)
	}
	up, down := sinhWeights(shifted, sign)
	return op.MulAdd(up+down, even, op.MulAdd(up-down, odd, up+down))
}

// SinhStage32Accuracy is the bits that SinhStage32 and CoshStage32 get right.
// The polynomials err by 2^-45.9 and 2^-49.5 (supnorm), which the sum raises to
// 2^-44.6; x/ln(2) costs 2^-45, and the evaluation 2^-49.
const SinhStage32Accuracy = 43

// SinhStage32 is the first stage of SinhPrecise32, for x from 0 to expLimit32.
func SinhStage32(x float32) float64 { return sinhCoshStage32(x, sinhSign) }

// CoshStage32 is the first stage of CoshPrecise32, for x from 0 to expLimit32.
func CoshStage32(x float32) float64 { return sinhCoshStage32(x, coshSign) }

// sinhCoshStage32 takes x/ln(2) apart as k + r. even and odd are the cosh and the
// sinh of r ln(2).
func sinhCoshStage32(x float32, sign float64) float64 {
	r, shifted := exp2Reduce(float64(float64(x) * constants.Log2E))
	square := float64(r * r)
	even := op.MulAdd(op.Horner(square, constants.SinhStage32EvenPoly[:]), square, 1)
	odd := float64(r * op.Horner(square, constants.SinhStage32OddPoly[:]))
	up, down := sinhWeights(shifted, sign)
	return op.MulAdd(up+down, even, float64((up-down)*odd))
}

// SinhPrecise32 is the correctly rounded hyperbolic sine.
// Worst known input: -0x1.250bfep-11, which errs by 0.5000 ULP.
func SinhPrecise32(x float32) float32 {
	// A subnormal result is x itself, and far from any tie.
	rounded, doubtful := roundNormal32(SinhStage32(op.Min(expLimit32, op.Abs(x))), SinhStage32Accuracy)
	if doubtful {
		return SinhWide(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// CoshPrecise32 is the correctly rounded hyperbolic cosine.
// Worst known input: 0x1.deeeap-11, which errs by 0.5000 ULP.
func CoshPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(CoshStage32(op.Min(expLimit32, op.Abs(x))), SinhStage32Accuracy)
	if doubtful {
		return CoshWide(float64(x)).Float32()
	}
	return rounded
}

// SinhStage64Error bounds the relative errors of SinhStage64 and CoshStage64.
// Neither magnifies that of the exponential it starts from, 2^-68.9 and 2^-68.2,
// and their own sums and quotient add less than 2^-98.
const SinhStage64Error = 0x1p-68

// SinhStage64 is the first stage of SinhPrecise64: sinh(x) is (hi + lo) * 2^k,
// for x from 0 to expLimit64.
func SinhStage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := sinhStage64(x)
	return hi, lo, expStageExponent(shifted) - 1
}

// sinhStage64 returns 2 sinh(x) / 2^k. It computes 2 sinh(x) as e + e/(e + 1) with
// e = expm1(x), in which nothing cancels.
func sinhStage64(x float64) (hi, lo, shifted float64) {
	e, eLo, shifted := expm1Stage64(x)
	one := expm1StageOne(shifted)
	e, eLo = op.FastTwoSum(e, eLo)
	q, qLo := sinhFraction64(e, eLo, one)
	hi, lo = op.FastTwoSum(e, float64(one*q))
	return hi, op.MulAdd(one, qLo, lo+eLo), shifted
}

// sinhFraction64 returns E / (E + c), where E = e + eLo is not negative and c is positive.
func sinhFraction64(e, eLo, c float64) (hi, lo float64) {
	sum, sumLo := op.FastTwoSum(op.Max(e, c), op.Min(e, c))
	return doubleDiv(e, eLo, sum, sumLo+eLo)
}

// CoshStage64 is SinhStage64 for CoshPrecise64.
func CoshStage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := coshStage64(x)
	return hi, lo, expStageExponent(shifted) - 1
}

// coshStage64 returns 2 cosh(x) / 2^k. It computes 2 cosh(x) as e + 1/e with e = exp(x).
func coshStage64(x float64) (hi, lo, shifted float64) {
	e, eLo, shifted := expStage64(x)
	e, eLo = op.FastTwoSum(e, eLo)
	q := 1 / e
	qLo := float64(q * op.MulAdd(-q, eLo, op.Residual(q, e, 1)))
	one := expm1StageOne(shifted)
	weight := float64(one * one) // e was divided by 2^k, so its reciprocal needs 2^-2k
	hi, lo = op.FastTwoSum(e, float64(weight*q))
	return hi, op.MulAdd(weight, qLo, lo+eLo), shifted
}

// sinhFinish64 rounds half of a stage's result at x, which is not negative.
func sinhFinish64(x, hi, lo, shifted float64) (rounded float64, doubtful bool) {
	rounded, doubtful = expm1Round64(hi, lo, SinhStage64Error)
	if op.Unlikely(!(x <= constants.SinhLargest64)) {
		return float64(x * math.MaxFloat64), false // infinity, or NaN if x is NaN
	}
	return expStageScale(float64(0.5*rounded), shifted), doubtful
}

// SinhPrecise64 is the correctly rounded hyperbolic sine.
// Worst known input: 0x1.4b62382568cfp+02, which errs by 0.5000 ULP.
func SinhPrecise64(x float64) float64 {
	hi, lo, shifted := sinhStage64(op.Abs(x))
	rounded, doubtful := sinhFinish64(op.Abs(x), hi, lo, shifted)
	if doubtful {
		return SinhWide(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

// CoshPrecise64 is the correctly rounded hyperbolic cosine.
// Worst known input: -0x1p-26, which errs by 0.5000 ULP.
func CoshPrecise64(x float64) float64 {
	hi, lo, shifted := coshStage64(op.Abs(x))
	rounded, doubtful := sinhFinish64(op.Abs(x), hi, lo, shifted)
	if doubtful {
		return CoshWide(x).Float64()
	}
	return rounded
}

// SinhWide is the last stage of the precise hyperbolic sine.
//
//mth:lanewise
func SinhWide(x float64) wide.Float {
	e := wide.Expm1(wide.From(x).Abs())
	y := e.Add(e.Div(e.Add(wide.One()))).Scale(-1)
	y.Negative = x < 0
	return y
}

// CoshWide is the last stage of the precise hyperbolic cosine.
//
//mth:lanewise
func CoshWide(x float64) wide.Float {
	e := wide.Exp(wide.From(x))
	return e.Add(wide.One().Div(e)).Scale(-1)
}

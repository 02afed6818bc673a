package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// tanh(x) = e / (e + 2), where e = expm1(2x). The function is odd, so the algorithms
// work on |x| and restore the sign. e comes from the reduction and the polynomials of
// expm1.go. The fast and the precise float64 algorithms hold e and e + 2 as pairs,
// so that the division adds little more than the last rounding.

// From tanhLimit on the result rounds to 1.
const tanhLimit = 20

// tanhSize returns |x|, up to tanhLimit, and keeps NaN.
func tanhSize[T op.Float](x T) T { return op.Min(tanhLimit, op.Abs(x)) }

// TanhFast32 is the faithful hyperbolic tangent.
// Worst known input: 0x1.64befp-03, which errs by 0.7618 ULP.
func TanhFast32(x float32) float32 { return tanhFast(x, constants.Expm1Fast32Poly[:]) }

// TanhFast64 is the faithful hyperbolic tangent.
// Worst known input: -0x1.6a4e7fd3569eep-03, which errs by 0.7837 ULP.
func TanhFast64(x float64) float64 { return tanhFast(x, constants.Expm1Fast64Poly[:]) }

// TanhRelaxed32 is the hyperbolic tangent within 3.5 ULP.
// Worst known input: -0x1.fbd2dap-05, which errs by 2.6051 ULP.
func TanhRelaxed32(x float32) float32 { return tanhRelaxed(x, constants.Expm1Relaxed32Poly[:]) }

// TanhRelaxed64 is the hyperbolic tangent within 3.5 ULP.
// Worst known input: 0x1.c4352c7f3ac6p-03, which errs by 2.4356 ULP.
func TanhRelaxed64(x float64) float64 { return tanhRelaxed(x, constants.Expm1Relaxed64Poly[:]) }

// tanhFast takes e = expm1(-2|x|). That lies from -1 to 0, so the larger term of each
// sum is known, as op.FastTwoSum needs. The last sum costs 0.5 ULP. The roundings of
// r and tail cost less than 0.42, and most at k = -1 and r = ln(2)/2.
func tanhFast[T op.Float](x T, poly []T) T {
	// exp(r) is 1 + rHi + tail.
	rHi, rLo, shifted := expReduceParts(T(-2 * tanhSize(x)))
	r := rHi + rLo
	tail := op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 0.5), T(r*r), rLo)

	// e + eLo is (2^k - 1) + 2^k (rHi + tail).
	twoToK := addExponent(1, shifted)
	base, baseLo := op.FastTwoSum(-1, twoToK)
	e := op.MulAdd(twoToK, rHi+tail, base)
	eLo := op.MulAdd(twoToK, tail, op.MulAdd(twoToK, rHi, base-e)) + baseLo

	sum, sumLo := op.FastTwoSum(2, e)
	hi, lo := doubleDiv(e, eLo, sum, sumLo+eLo)
	return op.CopySign(hi+lo, x)
}

func tanhRelaxed[T op.Float](x T, poly []T) T {
	size := tanhSize(x)
	e := expm1Scale(expm1Reduced(size+size, poly))
	return op.FlipSign(e/(e+2), x)
}

// TanhStage32 is the first stage of TanhPrecise32, for x from 0 to tanhLimit.
// The quotient does not magnify the error of e, so it has Expm1Stage32Accuracy.
func TanhStage32(x float32) float64 {
	e := expm1Stage32(float64(float64(x) * (2 * constants.Log2E)))
	return e / (e + 2)
}

// TanhPrecise32 is the correctly rounded hyperbolic tangent.
// Worst known input: 0x1.86fbc4p-10, which errs by 0.5000 ULP.
func TanhPrecise32(x float32) float32 {
	// A subnormal result is x itself, and far from any tie.
	rounded, doubtful := roundNormal32(TanhStage32(tanhSize(x)), Expm1Stage32Accuracy)
	if doubtful {
		return TanhWide(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// TanhStage64 is the first stage of TanhPrecise64, for x from 0 to tanhLimit.
// The quotient adds 2^-100 to the error of e, which stays below Expm1Stage64Error.
func TanhStage64(x float64) (hi, lo float64) {
	e, eLo, shifted := expm1Stage64(x + x)
	e, eLo = op.FastTwoSum(e, eLo)
	one := expm1StageOne(shifted)
	return sinhFraction64(e, eLo, one+one)
}

// TanhPrecise64 is the correctly rounded hyperbolic tangent.
// Worst known input: -0x1.30fc1931f09cap+04, which errs by 0.5000 ULP.
func TanhPrecise64(x float64) float64 {
	hi, lo := TanhStage64(tanhSize(x))
	rounded, doubtful := expm1Round64(hi, lo, Expm1Stage64Error)
	if doubtful {
		return TanhWide(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

// TanhWide is the last stage of the precise hyperbolic tangent.
//
//mth:lanewise
func TanhWide(x float64) wide.Float {
	e := wide.Expm1(wide.From(x).Scale(1))
	return e.Div(e.Add(wide.One().Scale(1)))
}

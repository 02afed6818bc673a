package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// tanh(x + iy) = (sinh(x) cosh(x) + i sin(y) cos(y)) / (sinh²(x) + cos²(y)), in
// which nothing cancels, not even at a pole. With e = expm1(2x) that is
//
//	(e (e + 2) + 4i (e + 1) sin(y) cos(y)) / (e² + 4 (e + 1) cos²(y)).
//
// tan is tanh with the parts of argument and result swapped.

// From complexTanhLimit on the real part rounds to 1, and the other underflows.
const complexTanhLimit64, complexTanhLimit128 = 60, 380

// ComplexTanhFast64 is the hyperbolic tangent within 0.7 ULP in each part: 0.5 for
// the last rounding, 0.14 for a squared sine and 0.02 for e.
// Worst known input: -0x1.caa2ep-04+0x1.9c637ap+08i, which errs by 0.6211 ULP.
func ComplexTanhFast64(z complex64) complex64 {
	x, y := complexWiden(z)
	r, shifted := exp2Reduce(float64(op.Min(complexTanhLimit64, op.Abs(x)) * (2 * constants.Log2E)))
	e := expm1Scale(float64(r*op.Horner(r, constants.ComplexExpm1Poly[:])), shifted)
	angle, quadrant := trigReduceStage32(y, 0, 1)
	sin, cos := complexSincosShort(angle)
	product := trigFlip(float64(sin*cos), quadrant, 0)
	if trigOdd(quadrant) {
		cos = sin
	}
	weight := op.MulAdd(e, 4, 4)
	reciprocal := 1 / op.MulAdd(e, e, float64(weight*cos*cos))
	return complexNarrow(complexTanhSpecial(x, y, op.FlipSign(float64(e*(e+2)*reciprocal), x), float64(weight*product*reciprocal)))
}

// ComplexTanFast64 is the tangent within 0.7 ULP in each part.
// Worst known input: 0x1.6779f8p+57-0x1.16886cp-113i, which errs by 0.6082 ULP.
func ComplexTanFast64(z complex64) complex64 {
	swapped := ComplexTanhFast64(complex(imag(z), real(z)))
	return complex(imag(swapped), real(swapped))
}

// ComplexTanhPrecise64 is ComplexTanhFast64 with the same bits at every level.
// Worst known input: -0x1.caa2ep-04+0x1.9c637ap+08i, which errs by 0.6211 ULP.
//
//mth:unfused
func ComplexTanhPrecise64(z complex64) complex64 { return ComplexTanhFast64(z) }

// ComplexTanPrecise64 is ComplexTanFast64 with the same bits at every level.
// Worst known input: 0x1.6779f8p+57-0x1.16886cp-113i, which errs by 0.6082 ULP.
//
//mth:unfused
func ComplexTanPrecise64(z complex64) complex64 { return ComplexTanFast64(z) }

// ComplexTanhFast128 is the hyperbolic tangent within 4 ULP in each part. It takes
// the first formula in hi + lo. Of its four functions cos(r) errs by 0.2 units and the
// others by 0.7, a square counts twice, and the last rounding is 0.5 ULP: 3.3 in all.
// Worst known input: 0x1.e94116daa4954p+01-0x1.5f195774fe4e2p+02i, which errs by 1.1175 ULP.
func ComplexTanhFast128(z complex128) complex128 {
	x, y := real(z), imag(z)
	h := complexHyperbolicOf(op.Min(complexTanhLimit128, op.Abs(x)))
	// Capping k keeps the squares finite. The imaginary part makes up for it at the end.
	capped := op.Min(h.shifted, shifter64+200)
	shrink := math.Float64frombits(math.Float64bits(1.0/complexBoost) - (math.Float64bits(h.shifted)-math.Float64bits(capped))<<53)
	h.shifted = capped
	sinh, sinhLo, cosh, coshLo := h.values()
	sinh, sinhLo = op.FastTwoSum(sinh, sinhLo)
	cosh, coshLo = op.FastTwoSum(cosh, coshLo)
	re, reLo := doubleMul(sinh, sinhLo, float64(cosh*complexBoost), float64(coshLo*complexBoost))

	r, excess, quadrant := trigQuadrants(op.Abs(y))
	sin, sinLo, cos, cosLo := complexSincosPairs(r, excess)
	boost := trigFlip(complexBoost, quadrant, 0)
	im, imLo := doubleMul(sin, sinLo, float64(cos*boost), float64(cosLo*boost))
	if trigOdd(quadrant) {
		cos, cosLo = sin, sinLo
	}

	first, firstLo := op.TwoProd(sinh, sinh)
	second, secondLo := op.TwoProd(cos, cos)
	divisor, divisorLo := op.FastTwoSum(op.Max(first, second), op.Min(second, first))
	divisorLo += op.MulAdd(op.MulAdd(sinh, sinhLo, float64(cos*cosLo)), 2, firstLo+secondLo)
	re, reLo = doubleDiv(re, reLo, divisor, divisorLo)
	im, imLo = doubleDiv(im, imLo, divisor, divisorLo)
	return complex(complexTanhSpecial(x, y, op.FlipSign(float64((re+reLo)*(1.0/complexBoost)), x), op.FlipSign(float64((im+imLo)*shrink), y)))
}

// complexSincosPairs returns the sine and cosine of hi - excess as pairs, for |hi| up to
// π/4. It has the polynomials of sincosReduced. That rounds its results, and so can
// drop two corrections which the low parts here need: the error of hi², and the
// cosine's weight on the excess.
func complexSincosPairs(hi, excess float64) (sin, sinLo, cos, cosLo float64) {
	square := float64(hi * hi)
	cube := float64(square * hi)
	rough := op.MulAdd(square, -0.5, 1)
	cosRest := op.MulAdd(cube, op.Horner(square, constants.TrigCosFast64Poly[:]), excess)
	cos, cosLo = op.FastTwoSum(rough, op.MulAdd(hi, cosRest, float64(0.5*op.Residual(hi, hi, op.MulAdd(rough, -2, 2)))))
	sin, sinLo = op.FastTwoSum(hi, -op.MulAdd(cube, op.Horner(square, constants.TrigSinFast64Poly[:]), float64(excess*rough)))
	return sin, sinLo, cos, cosLo
}

// ComplexTanFast128 is the tangent within 4 ULP in each part.
// Worst known input: 0x1.2f611c408b78ep-60+0x1.8fe4784717336p-25i, which errs by 1.0822 ULP.
func ComplexTanFast128(z complex128) complex128 {
	return complexSwap(ComplexTanhFast128(complexSwap(z)))
}

// ComplexTanhPrecise128 is the hyperbolic tangent within 1 ULP in each part. It takes
// the second formula in hi + lo, to 2^-61. So it is within 0.51 ULP, or 0.76 where a
// subnormal is rounded twice.
// Worst known input: -0x1.62ab1f249b68p-1025+0x1p+01i, which errs by 0.7446 ULP.
//
//mth:unfused
func ComplexTanhPrecise128(z complex128) complex128 {
	x, y := real(z), imag(z)
	size := op.Min(complexTanhLimit128, op.Abs(x))
	e, eLo, shifted := expm1Stage64(size + size)
	e, eLo = op.FastTwoSum(e, eLo)
	one := expm1StageOne(shifted)
	grown, grownLo := op.TwoSum(e, one)
	sinStage, cosStage, _ := SincosStage64(op.Abs(y))
	sin, sinLo := op.FastTwoSum(float64(sinStage.Hi*complexBoost), float64(sinStage.Lo*complexBoost))
	cos, cosLo := op.FastTwoSum(cosStage.Hi, cosStage.Lo)

	square, squareLo := doubleMul(e, eLo, e, eLo)
	weight, weightLo := doubleMul(grown, grownLo+eLo, cos, cosLo)
	wave, waveLo := doubleMul(weight, weightLo, cos, cosLo)
	divisor, divisorLo := op.TwoSum(square, float64(4*one*wave))
	divisorLo += op.MulAdd(float64(4*one), waveLo, squareLo)

	twice := float64(2 * complexBoost * one)
	re, reLo := op.TwoSum(float64(square*complexBoost), float64(twice*e))
	re, reLo = doubleDiv(re, reLo+op.MulAdd(twice, eLo, float64(squareLo*complexBoost)), divisor, divisorLo)
	im, imLo := doubleMul(weight, weightLo, sin, sinLo)
	im, imLo = doubleDiv(im, imLo, divisor, divisorLo)
	im = complexTanhShrink(op.CopySign(im+imLo, im), shifted)
	return complex(complexTanhSpecial(x, y, op.FlipSign(float64((re+reLo)*(1.0/complexBoost)), x), op.FlipSign(im, y)))
}

// ComplexTanPrecise128 is the tangent within 1 ULP in each part.
// Worst known input: 0x1p+01-0x1.626bcbfd2be9p+08i, which errs by 0.7446 ULP.
//
//mth:unfused
func ComplexTanPrecise128(z complex128) complex128 {
	return complexSwap(ComplexTanhPrecise128(complexSwap(z)))
}

// complexTanhShrink returns 4 * im * 2^-k without complexBoost, for the k of a
// stage. The first product is exact, unless the result is zero.
func complexTanhShrink(im, shifted float64) float64 {
	return float64(im * math.Float64frombits(math.Float64bits(0x1p602)-expStagePower(shifted)) * (0x1p-600 / complexBoost))
}

// complexTanhSpecial mends the results that came out as NaN, but have a value in Annex G.
func complexTanhSpecial(x, y, re, im float64) (float64, float64) {
	if !op.Unlikely(re != re) {
		return re, im
	}
	switch {
	case op.Abs(x) == op.Inf[float64]():
		return op.CopySign(1, x), op.CopySign(0, y)
	case x == 0:
		return x, im
	case y == 0:
		return re, y
	}
	return re, im
}

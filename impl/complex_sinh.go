package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Each part of these four functions is one product of real functions, so nothing cancels:
//
//	cosh(x + iy) = cosh(x) cos(y) + i sinh(x) sin(y)
//	sinh(x + iy) = sinh(x) cos(y) + i cosh(x) sin(y)
//
// cos(z) is cosh(iz), and sin is sinh with the parts of argument and result swapped.
// One reduction, x = k ln(2) + r, serves both sinh(x) and cosh(x).

// complexParity selects cosh or sinh.
type complexParity bool

const complexCosh, complexSinh complexParity = false, true

// ComplexCoshFast64 is the hyperbolic cosine within 1 ULP in each part.
// Worst known input: -0x1.c84b08p-22+0x1.841e46p+51i, which errs by 0.7155 ULP.
func ComplexCoshFast64(z complex64) complex64 { return complexCosh.widened(real(z), imag(z)) }

// ComplexSinhFast64 is the hyperbolic sine within 1 ULP in each part.
// Worst known input: -0x1.c80894p-44-0x1.c2358cp+61i, which errs by 0.7190 ULP.
func ComplexSinhFast64(z complex64) complex64 { return complexSinh.widened(real(z), imag(z)) }

// ComplexCosFast64 is the cosine within 1 ULP in each part.
// Worst known input: 0x1.b5c328p+126-0x1.ffefbep-24i, which errs by 0.7146 ULP.
func ComplexCosFast64(z complex64) complex64 { return complexCosh.widened(-imag(z), real(z)) }

// ComplexSinFast64 is the sine within 1 ULP in each part.
// Worst known input: 0x1.8bc926p+88-0x1.ccc114p-10i, which errs by 0.7272 ULP.
func ComplexSinFast64(z complex64) complex64 {
	swapped := complexSinh.widened(imag(z), real(z))
	return complex(imag(swapped), real(swapped))
}

// ComplexCoshPrecise64 is ComplexCoshFast64 with the same bits at every level.
// Worst known input: -0x1.c84b08p-22+0x1.841e46p+51i, which errs by 0.7155 ULP.
//
//mth:unfused
func ComplexCoshPrecise64(z complex64) complex64 { return ComplexCoshFast64(z) }

// ComplexSinhPrecise64 is ComplexSinhFast64 with the same bits at every level.
// Worst known input: -0x1.c80894p-44-0x1.c2358cp+61i, which errs by 0.7190 ULP.
//
//mth:unfused
func ComplexSinhPrecise64(z complex64) complex64 { return ComplexSinhFast64(z) }

// ComplexCosPrecise64 is ComplexCosFast64 with the same bits at every level.
// Worst known input: 0x1.b5c328p+126-0x1.ffefbep-24i, which errs by 0.7146 ULP.
//
//mth:unfused
func ComplexCosPrecise64(z complex64) complex64 { return ComplexCosFast64(z) }

// ComplexSinPrecise64 is ComplexSinFast64 with the same bits at every level.
// Worst known input: 0x1.8bc926p+88-0x1.ccc114p-10i, which errs by 0.7272 ULP.
//
//mth:unfused
func ComplexSinPrecise64(z complex64) complex64 { return ComplexSinFast64(z) }

// ComplexCoshFast128 is the hyperbolic cosine within 4 ULP in each part.
// Worst known input: -0x1.d6a2646c49aap-02+0x1.e848120f2ab1cp+02i, which errs by 2.1600 ULP.
func ComplexCoshFast128(z complex128) complex128 { return complexCosh.fast(real(z), imag(z)) }

// ComplexSinhFast128 is the hyperbolic sine within 4 ULP in each part.
// Worst known input: -0x1.e8c46608b999p-10-0x1.59b28b7219368p+06i, which errs by 2.1285 ULP.
func ComplexSinhFast128(z complex128) complex128 { return complexSinh.fast(real(z), imag(z)) }

// ComplexCosFast128 is the cosine within 4 ULP in each part.
// Worst known input: 0x1.375b3021ead13p-07-0x1.8af37992fb1bp-09i, which errs by 2.1899 ULP.
func ComplexCosFast128(z complex128) complex128 { return complexCosh.fast(-imag(z), real(z)) }

// ComplexSinFast128 is the sine within 4 ULP in each part.
// Worst known input: -0x1.a67be95ff6f24p+06-0x1.6582d02e57005p-03i, which errs by 1.9235 ULP.
func ComplexSinFast128(z complex128) complex128 {
	return complexSwap(complexSinh.fast(imag(z), real(z)))
}

// ComplexCoshPrecise128 is the hyperbolic cosine within 1 ULP in each part.
// Worst known input: 0x1p-1022+0x1.fffffffffffffp-01i, which errs by 0.7379 ULP.
//
//mth:unfused
func ComplexCoshPrecise128(z complex128) complex128 { return complexCosh.precise(real(z), imag(z)) }

// ComplexSinhPrecise128 is the hyperbolic sine within 1 ULP in each part.
// Worst known input: -0x1.33956fecf8e48p-1021+0x1p+01i, which errs by 0.7437 ULP.
//
//mth:unfused
func ComplexSinhPrecise128(z complex128) complex128 { return complexSinh.precise(real(z), imag(z)) }

// ComplexCosPrecise128 is the cosine within 1 ULP in each part.
// Worst known input: 0x1.fffffffffffffp-01+0x1p-1022i, which errs by 0.7379 ULP.
//
//mth:unfused
func ComplexCosPrecise128(z complex128) complex128 { return complexCosh.precise(-imag(z), real(z)) }

// ComplexSinPrecise128 is the sine within 1 ULP in each part.
// Worst known input: 0x1.4p+03+0x1.ffffffffffffep-1023i, which errs by 0.7246 ULP.
//
//mth:unfused
func ComplexSinPrecise128(z complex128) complex128 {
	return complexSwap(complexSinh.precise(imag(z), real(z)))
}

// widened returns cosh or sinh of re + i im, computed in float64.
// It errs by 0.5 ULP in the last rounding, 0.07 in the sine or cosine, and
// 0.25 in sinh(x), where its sum cancels most.
func (p complexParity) widened(re, im float32) complex64 {
	x, y := float64(re), float64(im)
	r, shifted := exp2Reduce(float64(clamp(x, complexExpLimit64) * constants.Log2E))
	square := float64(r * r)
	even := op.MulAdd(op.Horner(square, constants.ComplexCoshPoly[:]), square, 1)
	odd := float64(r * op.Horner(square, constants.ComplexSinhPoly[:]))
	up, down := sinhWeights(shifted, coshSign)
	// Subtracting this difference keeps the sign of a zero x, which adding up - down would not.
	sum, drop := up+down, down-up
	sinh, cosh := op.MulAdd(-drop, even, float64(sum*odd)), op.MulAdd(-drop, odd, float64(sum*even))
	sin, cos := complexSincosWidened(trigReduceStage32(y, 0, 1))
	if p == complexSinh {
		sinh, cosh = cosh, sinh
	}
	return complexNarrow(p.special(x, y, float64(cosh*cos), float64(sinh*sin)))
}

// complexHyperbolic is an x = k ln(2) + r, taken apart as in sinhCoshFast: cosh(r)
// is 1 + even, sinh(r) is short + odd, and shifted holds k.
type complexHyperbolic struct{ short, even, odd, shifted float64 }

func complexHyperbolicOf(x float64) complexHyperbolic {
	short, rest, shifted := expReduceCut(x, 0x1p-22)
	r := short + rest
	square := float64(r * r)
	even := float64(square * op.Horner(square, constants.SinhEven64Poly[:]))
	return complexHyperbolic{short, even, op.MulAdd(op.Horner(square, constants.SinhOdd64Poly[:]), float64(square*r), rest), shifted}
}

// values returns sinh(x) and cosh(x) to 0.7 units, each as a short hi and a lo that may be as large.
func (h complexHyperbolic) values() (sinhHi, sinhLo, coshHi, coshLo float64) {
	up, down := sinhWeights(h.shifted, coshSign)
	sum, difference := up+down, up-down
	rising, falling := op.MulAdd(up, h.short, up), op.MulAdd(-down, h.short, down)
	sinhHi = rising - falling
	sinhLo = op.MulAdd(difference, h.even, op.MulAdd(sum, h.odd, (rising-sinhHi)-falling))
	return sinhHi, sinhLo, rising, op.MulAdd(sum, h.even, op.MulAdd(difference, h.odd, falling))
}

// fast returns cosh or sinh of x + iy.
// It errs by up to 1.7 units in sinh(x) or cosh(x), 1.3 in the sine or cosine,
// and 0.5 ULP in their product.
func (p complexParity) fast(x, y float64) complex128 {
	size := op.Abs(x)
	h := complexHyperbolicOf(size)
	sin, cos := sincosFast(y)
	if p == complexSinh {
		cos = op.FlipSign(cos, x)
	} else {
		sin = op.FlipSign(sin, x)
	}
	if op.Unlikely(!(size <= sinhNormal64)) {
		m, k := (1+h.short)+(h.even+h.odd), h.shifted-(shifter64+1)
		return complex(p.special(x, y, complexExpFar(size, m, k, cos), complexExpFar(size, m, k, sin)))
	}
	sinhHi, sinhLo, coshHi, coshLo := h.values()
	sinh, cosh := sinhHi+sinhLo, coshHi+coshLo
	if p == complexSinh {
		sinh, cosh = cosh, sinh
	}
	return complex(p.special(x, y, float64(cosh*cos), float64(sinh*sin)))
}

// precise returns cosh or sinh of x + iy. With e = expm1(|x|) and q = e/(e + 1), both
// as pairs, 2 sinh|x| is e + q, and 2 cosh(x) is e + 2 - q.
func (p complexParity) precise(x, y float64) complex128 {
	e, eLo, shifted := expm1Stage64(op.Min(complexExpLimit128, op.Abs(x)))
	one, k := expm1StageOne(shifted), expStageExponent(shifted)-1
	e, eLo = op.FastTwoSum(e, eLo)
	q, qLo := sinhFraction64(e, eLo, one)
	q, qLo = float64(one*q), float64(one*qLo)
	hi, lo := op.FastTwoSum(e, q)
	sinh := complexCut(hi, lo+(eLo+qLo))
	rest, restLo := op.FastTwoSum(one+one, -q)
	hi, lo = op.TwoSum(e, rest)
	cosh := complexCut(hi, (lo+restLo)+(eLo-qLo))

	sin, cos := complexTrigFactors(SincosStage64(op.Abs(y)))
	if p == complexSinh {
		return complex(p.special(x, y, op.FlipSign(complexRoundPart(sinh, cos, k), x), op.FlipSign(complexRoundPart(cosh, sin, k), y)))
	}
	return complex(p.special(x, y, complexRoundPart(cosh, cos, k), op.FlipSign(complexRoundPart(sinh, sin, k), op.FlipSign(x, y))))
}

// special mends the results that came out as NaN, but have a value in Annex G.
func (p complexParity) special(x, y, re, im float64) (float64, float64) {
	if !op.Unlikely(re != re) {
		return re, im
	}
	switch {
	case op.Abs(x) == op.Inf[float64]():
		return op.Abs(x), im
	case y == 0:
		return re, y
	case x == 0 && p == complexSinh:
		return x, im
	case x == 0:
		return re, 0
	}
	return re, im
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// exp(x + iy) = e^x cos(y) + i e^x sin(y). Each part is one product, so nothing
// cancels, and its error is that of the two factors and one rounding.
//
// e^x may overflow where its product with a small sine does not. So the complex128
// algorithms hold it as m * 2^k, and apply a large k only to the product. The
// complex64 one works in float64, whose range is wide enough.

// ComplexExpFast64 is e^z within 0.61 ULP in each part: 0.5 for the last rounding,
// 0.04 for e^x and 0.07 for the sine or cosine.
// Worst known input: -0x1.921fb6p-01+0x1.fffffep+26i, which errs by 0.5891 ULP.
func ComplexExpFast64(z complex64) complex64 {
	x, y := complexWiden(z)
	size := complexExpWidened(x)
	sin, cos := complexSincosWidened(trigReduceStage32(y, 0, 1))
	return complexNarrow(complexExpSpecial(x, y, float64(size*cos), float64(size*sin)))
}

// ComplexExpPrecise64 is ComplexExpFast64 with the same bits at every level.
// Worst known input: -0x1.921fb6p-01+0x1.fffffep+26i, which errs by 0.5891 ULP.
//
//mth:unfused
func ComplexExpPrecise64(z complex64) complex64 { return ComplexExpFast64(z) }

// ComplexExpFast128 is e^z within 4 ULP in each part. Each factor errs by less
// than 1.5 units, and their product is rounded.
// Worst known input: -0x1.7cddb53395cb8p+02+0x1.fbbd1700b40dcp+01i, which errs by 2.0466 ULP.
func ComplexExpFast128(z complex128) complex128 {
	x, y := real(z), imag(z)
	m, shifted := expFast(x, constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	sin, cos := sincosFast(y)
	re, im := complexExpParts(x, m, shifted, sin, cos)
	return complex(complexExpSpecial(x, y, re, im))
}

// complexExpParts returns e^x (cos + i sin), where e^x is m * 2^k and shifted holds k.
func complexExpParts(x, m, shifted, sin, cos float64) (re, im float64) {
	if op.Unlikely(!(op.Abs(x) <= expNormal64)) {
		k := shifted - shifter64
		return complexExpFar(x, m, k, cos), complexExpFar(x, m, k, sin)
	}
	size := addExponent(m, shifted)
	return float64(size * cos), float64(size * sin)
}

// ComplexExpPrecise128 is e^z within 1 ULP in each part.
// Worst known input: -0x1.62417443c3a5cp+09-0x1.8p+01i, which errs by 0.7453 ULP.
//
//mth:unfused
func ComplexExpPrecise128(z complex128) complex128 {
	x, y := real(z), imag(z)
	hi, lo, k := ExpStage64(complexExpClamp(x))
	size := complexCut(hi, lo)
	sin, cos := complexTrigFactors(SincosStage64(op.Abs(y)))
	return complex(complexExpSpecial(x, y, complexRoundPart(size, cos, k), op.FlipSign(complexRoundPart(size, sin, k), y)))
}

// complexExpSpecial mends the results that came out as NaN, but have a value in Annex G.
func complexExpSpecial(x, y, re, im float64) (float64, float64) {
	if !op.Unlikely(re != re) {
		return re, im
	}
	switch {
	case y == 0:
		return re, y
	case x == -op.Inf[float64]():
		return 0, 0
	case x == op.Inf[float64]():
		return x, im
	}
	return re, im
}

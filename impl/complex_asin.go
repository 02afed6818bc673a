package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// In the first quadrant let asin(x + iy) = α + iβ, and p - iq = √(1 - z²), its cosine:
//
//	x = sin α cosh β    y = cos α sinh β
//	p = cos α cosh β    q = sin α sinh β
//
// So α is the angle of (p, x), and e^2β = 1 + 2(y(y + p) + q(q + x)), where nothing
// cancels. acos(z) is π/2 - α - iβ, and its real part the angle of (x, p).

// complexAsinRoot returns the larger and the smaller part of √(d + 2iv), and
// |d + 2iv|. v is not negative.
func complexAsinRoot(d, v float64) (large, small, size float64) {
	const aboveZero = 0x1p-1000 // keeps 0/0 away at z = 1
	size = op.Sqrt(op.MulAdd(d, d, float64((v+v)*(v+v))))
	large = op.Sqrt(float64((size + op.Abs(d)) * 0.5))
	return large, v / op.Max(large, aboveZero), size
}

// complexAsinPlain returns p, e^2β - 1 and |1 - z²|.
func complexAsinPlain(x, y float64) (p, t, size float64) {
	d := op.MulAdd(y, y, complexOneLessSquare(x))
	p, q, size := complexAsinRoot(d, float64(x*y))
	if signBit(d) {
		p, q = q, p
	}
	half := op.MulAdd(y, y+p, float64(q*(q+x)))
	return p, half + half, size
}

// complexAsinCosine returns p and q as pairs, by one Newton step on the plain root.
func complexAsinCosine(x, y float64) (p, pLo, q, qLo float64) {
	xx, xxLo := op.TwoProd(x, x)
	yy, yyLo := op.TwoProd(y, y)
	rest, restLo := op.TwoSum(1, -xx)
	d, dLo := op.TwoSum(rest, yy)
	dLo += restLo + (yyLo - xxLo)
	v, vLo := op.TwoProd(x, y)
	rounded := d + dLo
	large, small, size := complexAsinRoot(rounded, v)

	// What large² - small² lacks of |d|, and large small of v.
	ll, llLo := op.TwoProd(large, large)
	ss, ssLo := op.TwoProd(small, small)
	difference, differenceLo := op.FastTwoSum(ll, -ss)
	dLack := (op.FlipSign(d, rounded) - difference) + (op.FlipSign(dLo, rounded) - (differenceLo + (llLo - ssLo)))
	vLack := op.Residual(large, small, v) + vLo

	reciprocal := 1 / size
	e, f := float64(dLack*0.5*reciprocal), float64(vLack*reciprocal)
	largeLo, smallLo := op.MulAdd(large, e, float64(small*f)), op.MulAdd(large, f, -float64(small*e))
	if signBit(rounded) {
		return small, smallLo, large, largeLo
	}
	return large, largeLo, small, smallLo
}

// complexAsinPairs returns p and e^2β - 1 as pairs.
func complexAsinPairs(x, y float64) (p, pLo, t, tLo float64) {
	p, pLo, q, qLo := complexAsinCosine(x, y)
	// p is at least y, and x at least q, but for their roundings.
	yp, ypLo := op.FastTwoSum(p, y)
	qx, qxLo := op.FastTwoSum(x, q)
	first, firstLo := op.TwoProd(y, yp)
	second, secondLo := doubleMul(q, qLo, qx, qxLo+qLo)
	t, tLo = op.TwoSum(first, second)
	tLo += op.MulAdd(y, ypLo+pLo, firstLo) + secondLo
	return p, pLo, t + t, tLo + tLo
}

// complexAsinLimit takes magnitudes, and replaces the result for an infinite or NaN
// part. Where the angle is a number, it must be right already.
func complexAsinLimit(x, y, angle, beta float64) (float64, float64) {
	if x != x || y != y {
		angle, beta = atanChoose(x == 0, angle, x+y), x+y
	}
	return angle, atanChoose(hypotInfinite(x, y), op.Inf[float64](), beta)
}

// complexAsin128 returns α, or the real part of acos(z) if cosine is set, and β.
func complexAsin128(z complex128, cosine bool, held complexOperands) (angle, beta float64) {
	x, y := op.Abs(real(z)), op.Abs(imag(z))
	left := cosine && signBit(real(z))
	tamed := complexTame(x, y)
	var p, pLo, t, tLo float64
	if held == complexPlain {
		p, t, _ = complexAsinPlain(tamed.x, tamed.y)
	} else {
		p, pLo, t, tLo = complexAsinPairs(tamed.x, tamed.y)
	}
	angle = complexAngle(tamed.x, p, pLo, cosine, left, held)
	beta = float64(complexLog1p(tamed.excess+tamed.excess, t, tLo, held) * 0.5)
	if !tamed.unusual {
		return angle, beta
	}
	// A tiny y is a factor of β left of the branch point, and of the arccosine's
	// angle right of it. At the point, its root is a factor of both.
	yShort := atanChoose(x == 1, float64(tamed.yShort*0.5), tamed.yShort)
	angleShort := tamed.xShort
	if cosine {
		angleShort = atanChoose(real(z) >= 1, yShort, 0)
	}
	return complexAsinLimit(x, y, complexShrink(angle, angleShort), complexShrink(beta, atanChoose(x <= 1, yShort, 0)))
}

// complexAsin64 is complexAsin128 for float32 parts, to 2^-27.
func complexAsin64(re, im float64, cosine bool) (angle, beta float64) {
	x, y := op.Abs(re), op.Abs(im)
	p, t, size := complexAsinPlain(x, y)
	beta = complexHalfLog1p64(t)
	a, b := x, p
	unusual := op.Unlikely(!(size < op.Inf[float64]()))
	if unusual {
		a, b = op.Min(x, complexFar64), op.Min(y, complexFar64) // for NaN too
	}
	if cosine {
		a, b = b, a
	}
	angle = op.Abs(atan2Plain(a, b, cosine && signBit(re), constants.ComplexAngle64Poly[:]))
	if unusual {
		return complexAsinLimit(x, y, angle, beta)
	}
	return angle, beta
}

// ComplexAsinPrecise64 is the arcsine within 0.6 ULP in each part.
// Worst known input: 0x1.f5c3d2p-04+0x1.3878a6p-05i, which errs by 0.5841 ULP.
//
//mth:unfused
func ComplexAsinPrecise64(z complex64) complex64 {
	x, y := complexWiden(z)
	angle, beta := complexAsin64(x, y, false)
	return complex(float32(op.FlipSign(angle, x)), float32(op.FlipSign(beta, y)))
}

// ComplexAcosPrecise64 is the arccosine within 0.6 ULP in each part.
// Worst known input: 0x1.0c0fb2p+09-0x1.052916p+07i, which errs by 0.5793 ULP.
//
//mth:unfused
func ComplexAcosPrecise64(z complex64) complex64 {
	y := float64(imag(z))
	angle, beta := complexAsin64(float64(real(z)), y, true)
	return complex(float32(angle), float32(op.FlipSign(beta, -y)))
}

// complexAsinSigned returns asin(z). Each part is odd in the same part of z.
func complexAsinSigned(z complex128, held complexOperands) complex128 {
	angle, beta := complexAsin128(z, false, held)
	return complex(op.FlipSign(angle, real(z)), op.FlipSign(beta, imag(z)))
}

// complexAcosSigned returns acos(z), whose imaginary part has the opposite sign to that of z.
func complexAcosSigned(z complex128, held complexOperands) complex128 {
	angle, beta := complexAsin128(z, true, held)
	return complex(angle, op.FlipSign(beta, -imag(z)))
}

// ComplexAsinRelaxed128 is the arcsine within 8 ULP of its larger part.
// Worst known input: -0x1.cad7320819a5ep-08+0x1.e4ec6e196c96ep-05i, which errs by 2.8560 ULP of the larger part.
func ComplexAsinRelaxed128(z complex128) complex128 { return complexAsinSigned(z, complexPlain) }

// ComplexAcosRelaxed128 is the arccosine within 8 ULP of its larger part.
// Worst known input: 0x1.ffff55fd3ac2bp-01+0x1.a13de069d98d2p-09i, which errs by 2.2106 ULP of the larger part.
func ComplexAcosRelaxed128(z complex128) complex128 { return complexAcosSigned(z, complexPlain) }

// ComplexAsinFast128 is the arcsine within 4 ULP in each part.
// Worst known input: -0x1.1d547e17ac908p-01+0x1.30294615eb8dp-01i, which errs by 2.3020 ULP.
func ComplexAsinFast128(z complex128) complex128 { return complexAsinSigned(z, complexRounded) }

// ComplexAcosFast128 is the arccosine within 4 ULP in each part.
// Worst known input: 0x1.600f4b8533b6p+00-0x1.1b257fdaa1a84p-01i, which errs by 1.9861 ULP.
func ComplexAcosFast128(z complex128) complex128 { return complexAcosSigned(z, complexRounded) }

// ComplexAsinPrecise128 is the arcsine within 0.501 ULP in each part, or 0.75 in a subnormal one.
// Worst known input: -0x1.1e3775b97f4a8p-1021+0x1p+01i, which errs by 0.7194 ULP.
//
//mth:unfused
func ComplexAsinPrecise128(z complex128) complex128 { return complexAsinSigned(z, complexPaired) }

// ComplexAcosPrecise128 is the arccosine within 0.501 ULP in each part, or 0.75 in a subnormal one.
// Worst known input: 0x1.3f7c408cc2ed8p+1022+0x1.75dc4777f61a4p-01i, which errs by 0.6762 ULP.
//
//mth:unfused
func ComplexAcosPrecise128(z complex128) complex128 { return complexAcosSigned(z, complexPaired) }

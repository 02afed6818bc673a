package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With g = x² + (1 - y)², the squared distance from the pole at i,
//
//	atan(x + iy) = atan2(2x, 1 - |z|²)/2 + i ln(1 + 4y/g)/4.
//
// 1 - |z|², which is also 2(1 - y) - g, cancels only where 2x is far larger.
// Each part is odd in the same part of z, and even in the other.

// complexAtanLimit takes magnitudes, and replaces the result at the pole and for
// an infinite or NaN part.
func complexAtanLimit(x, y, re, im float64) (float64, float64) {
	switch {
	case x == 0 && y == 1:
		return 0, op.Inf[float64]()
	case hypotInfinite(x, y):
		return atanChoose(x != x, x, 2*constants.AtanQuarterPi), 0
	case x != x || y != y:
		return x + y, atanChoose(y == 0, 0, x+y)
	}
	return re, im
}

// complexAtanPlain returns g, (1 - |z|²)/2 and 4y/g.
func complexAtanPlain(x, y float64) (gap, inside, t float64) {
	below := 1 - y
	gap = op.MulAdd(below, below, float64(x*x))
	return gap, float64(op.MulAdd(-x, x, complexOneLessSquare(y)) * 0.5), float64(4*y) / gap
}

// ComplexAtanPrecise64 is the arctangent within 0.6 ULP in each part.
// Worst known input: 0x1.461516p-05-0x1.9f503cp-01i, which errs by 0.5774 ULP.
//
//mth:unfused
func ComplexAtanPrecise64(z complex64) complex64 {
	zRe, zIm := complexWiden(z)
	x, y := op.Abs(zRe), op.Abs(zIm)
	gap, inside, t := complexAtanPlain(x, y)
	re := float64(atan2Plain(x, op.Abs(inside), signBit(inside), constants.ComplexAngle64Poly[:]) * 0.5)
	im := float64(complexHalfLog1p64(t) * 0.5)
	if op.Unlikely(!(gap+t < op.Inf[float64]())) {
		re, im = complexAtanLimit(x, y, re, im)
	}
	return complex(float32(op.CopySign(re, zRe)), float32(op.FlipSign(im, zIm)))
}

// complexAtanPairs returns (1 - |z|²)/2 and 4y/g as pairs.
func complexAtanPairs(x, y float64) (inside, insideLo, t, tLo float64) {
	below, belowLo := op.TwoSum(1, -y)
	vertical, verticalLo := op.TwoProd(below, below)
	horizontal, horizontalLo := op.TwoProd(x, x)
	gap, gapLo := op.TwoSum(vertical, horizontal)
	gapLo += op.MulAdd(below+below, belowLo, verticalLo+horizontalLo)
	inside, insideLo = op.TwoSum(below, float64(gap*-0.5))
	inside, insideLo = op.FastTwoSum(inside, insideLo+op.MulAdd(gapLo, -0.5, belowLo))
	t, tLo = doubleDiv(float64(4*y), 0, gap, gapLo)
	return inside, insideLo, t, tLo
}

// complexAtan128 returns atan(z) for any z.
func complexAtan128(z complex128, held complexOperands) complex128 {
	x, y := op.Abs(real(z)), op.Abs(imag(z))
	tamed := complexTame(x, y)
	var inside, insideLo, t, tLo float64
	if held == complexPlain {
		_, inside, t = complexAtanPlain(tamed.x, tamed.y)
	} else {
		inside, insideLo, t, tLo = complexAtanPairs(tamed.x, tamed.y)
	}
	// Beside the pole, g is x².
	doublings := 0.0
	if tamed.unusual && y == 1 {
		doublings = float64(-2 * tamed.xShort)
	}
	re := float64(complexAngle(tamed.x, op.Abs(inside), op.FlipSign(insideLo, inside), false, signBit(inside), held) * 0.5)
	im := float64(complexLog1p(doublings, t, tLo, held) * 0.25)
	if tamed.unusual {
		re, im = complexShrink(re, atanChoose(y < 1, tamed.xShort, 0)), complexShrink(im, tamed.yShort-tamed.excess)
		re, im = complexAtanLimit(x, y, re, im)
	}
	return complex(op.FlipSign(re, real(z)), op.FlipSign(im, imag(z)))
}

// ComplexAtanRelaxed128 is the arctangent within 8 ULP of its larger part.
// Worst known input: 0x1.9deabb641277ep-07+0x1.a0de8e3030fb4p-04i, which errs by 2.5779 ULP of the larger part.
func ComplexAtanRelaxed128(z complex128) complex128 { return complexAtan128(z, complexPlain) }

// ComplexAtanFast128 is the arctangent within 4 ULP in each part.
// Worst known input: 0x1.ed4f0633a6a08p-01-0x1.60ef0f64774p-03i, which errs by 1.9330 ULP.
func ComplexAtanFast128(z complex128) complex128 { return complexAtan128(z, complexRounded) }

// ComplexAtanPrecise128 is the arctangent within 0.501 ULP in each part, or 0.75 in a subnormal one.
// Worst known input: 0x1.2a97f65858d56p+1021-0x1.87c6befd2abaep+1021i, which errs by 0.7466 ULP.
//
//mth:unfused
func ComplexAtanPrecise128(z complex128) complex128 { return complexAtan128(z, complexPaired) }

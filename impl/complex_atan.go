package impl

import "github.com/mthintrin/mthintrin/impl/op"

// With g = x² + (1 - y)², the squared distance from the pole at i,
//
//	atan(x + iy) = atan2(2x, 2(1 - y) - g)/2 + i ln(1 + 4y/g)/4.
//
// The second operand of atan2 is 1 - |z|². It cancels only where the first is far
// larger. Each part is odd in the same part of z, and even in the other.

// complexAtanLimit takes magnitudes, and replaces the result at the pole and for
// an infinite or NaN part.
func complexAtanLimit(x, y, re, im float64) (float64, float64) {
	switch {
	case x == 0 && y == 1:
		return 0, op.Inf[float64]()
	case hypotInfinite(x, y):
		return atanChoose(x != x, x, 2*atanQuarterPi), 0
	case x != x || y != y:
		return x + y, atanChoose(y == 0, 0, x+y)
	}
	return re, im
}

// ComplexAtanFast64 is the arctangent within 0.501 ULP in each part.
func ComplexAtanFast64(z complex64) complex64 {
	zRe, zIm := float64(real(z)), float64(imag(z))
	x, y := op.Abs(zRe), op.Abs(zIm)
	below := 1 - y
	gap := op.MulAdd(below, below, float64(x*x))
	inside, t := op.MulAdd(gap, -0.5, below), float64(4*y)/gap
	re := float64(atan2Plain(x, op.Abs(inside), atanSignBit(inside), atanStage32Poly[:]) * 0.5)
	im := float64(log1pStage32(t, false, 0) * 0.25)
	if op.Unlikely(!(gap+t < op.Inf[float64]())) {
		re, im = complexAtanLimit(x, y, re, im)
	}
	return complex(float32(op.CopySign(re, zRe)), float32(op.FlipSign(im, zIm)))
}

// ComplexAtanPrecise64 is ComplexAtanFast64 with the same bits at every level.
//
//mth:unfused
func ComplexAtanPrecise64(z complex64) complex64 { return ComplexAtanFast64(z) }

// complexAtanGap returns g and (1 - |z|²)/2 as pairs.
func complexAtanGap(x, y float64) (gap, gapLo, inside, insideLo float64) {
	below, belowLo := op.TwoSum(1, -y)
	vertical, verticalLo := op.TwoProd(below, below)
	horizontal, horizontalLo := op.TwoProd(x, x)
	gap, gapLo = op.TwoSum(vertical, horizontal)
	gapLo += op.MulAdd(below+below, belowLo, verticalLo+horizontalLo)
	inside, insideLo = op.TwoSum(below, float64(gap*-0.5))
	inside, insideLo = op.FastTwoSum(inside, insideLo+op.MulAdd(gapLo, -0.5, belowLo))
	return gap, gapLo, inside, insideLo
}

func complexAtan128(z complex128, precise bool) complex128 {
	x, y := op.Abs(real(z)), op.Abs(imag(z))
	tamed := complexTame(x, y)
	gap, gapLo, inside, insideLo := complexAtanGap(tamed.x, tamed.y)
	t, tLo := doubleDiv(float64(4*tamed.y), 0, gap, gapLo)
	// Beside the pole, g is x².
	doublings := 0.0
	if tamed.unusual && y == 1 {
		doublings = float64(-2 * tamed.xShort)
	}
	re := float64(complexAngle(tamed.x, op.Abs(inside), op.FlipSign(insideLo, inside), false, atanSignBit(inside), precise) * 0.5)
	im := float64(complexLog1p(doublings, t, tLo, precise) * 0.25)
	if tamed.unusual {
		re, im = complexShrink(re, atanChoose(y < 1, tamed.xShort, 0)), complexShrink(im, tamed.yShort-tamed.excess)
		re, im = complexAtanLimit(x, y, re, im)
	}
	return complex(op.FlipSign(re, real(z)), op.FlipSign(im, imag(z)))
}

// ComplexAtanFast128 is the arctangent within 4 ULP in each part.
func ComplexAtanFast128(z complex128) complex128 { return complexAtan128(z, false) }

// ComplexAtanPrecise128 is the arctangent within 0.501 ULP in each part, or 0.75 in a subnormal one.
//
//mth:unfused
func ComplexAtanPrecise128(z complex128) complex128 { return complexAtan128(z, true) }

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the steps that the complex exponential, its relatives and the powers
// share. Each part of their results is a size, which grows as e^x, times a sine or a
// cosine. A step named "widened" serves complex64: it works in float64, with
// polynomials that are only a few bits better than a float32.
//
// Their error budgets count in units of 2^-53 of the result, or 2^-24 for
// complex64. A unit is between half an ULP and an ULP.

const (
	// From complexExpLimit on, e^x/2 times the least float overflows.
	complexExpLimit64, complexExpLimit128 = 200, 1460
	// Below complexExpFloor128 every part underflows.
	complexExpFloor128 = -800
	// A factor that may be subnormal is raised by complexBoost, 2^complexBoostBits,
	// so that its products keep all their bits.
	complexBoostBits = 200
	complexBoost     = 1 << complexBoostBits
)

func complexWiden(z complex64) (x, y float64) { return float64(real(z)), float64(imag(z)) }

func complexNarrow(re, im float64) complex64 { return complex(float32(re), float32(im)) }

// complexSwap returns i times the conjugate of z, which turns sinh into sin and tanh into tan.
func complexSwap(z complex128) complex128 { return complex(imag(z), real(z)) }

// complexSincosShort returns sin(r) to 2^-27.9 and cos(r) to 2^-33.8, for |r| up to π/4.
func complexSincosShort(r float64) (sin, cos float64) {
	square := float64(r * r)
	return float64(r * op.MulAdd(op.Horner(square, constants.ComplexSinPoly[:]), square, 1)), op.MulAdd(op.Horner(square, constants.ComplexCosPoly[:]), square, 1)
}

// complexSincosWidened is complexSincosShort for nπ/2 + r, where shifted holds n.
func complexSincosWidened(r, shifted float64) (sin, cos float64) {
	sin, cos = complexSincosShort(r)
	if trigOdd(shifted) {
		sin, cos = cos, sin
	}
	sin, cos = trigFlip(sin, shifted, 1), trigFlip(cos, shifted, 1)
	return sin, trigFlip(cos, shifted, 0)
}

// complexExpWidened returns e^x to 2^-28.9, or a stand-in beyond the range of
// complex64. A NaN must end in twelve zero bits, as a widened one does.
func complexExpWidened(x float64) float64 {
	return addExponent(exp2Horner(float64(clamp(x, complexExpLimit64)*constants.Log2E), constants.ComplexExp2Poly[:]))
}

// complexExpClamp keeps NaN, and changes no part of e^(x + iy).
func complexExpClamp(x float64) float64 {
	return op.Max(complexExpFloor128, op.Min(complexExpLimit128, x))
}

// complexExpFar returns e^x * trig, given e^x as m * 2^k, for an x that is too far
// from zero for e^x to be normal. Beyond the limits m may be anything.
func complexExpFar(x, m, k, trig float64) float64 {
	if op.Abs(x) > complexExpLimit128 {
		m = 1
	}
	const least, greatest = -1200, 2110 // past the limits, and within the reach of scaleWide
	k = op.Max(least, op.Min(greatest, k))
	return scaleWide(float64(m*float64(trig*complexBoost)), k-complexBoostBits)
}

// complexFactor is head + tail. The head has 26 bits, so a product of two is exact.
type complexFactor struct{ head, tail float64 }

// complexCut makes a factor of hi + lo.
func complexCut(hi, lo float64) complexFactor {
	head := upperHalf(hi)
	return complexFactor{head, (hi - head) + lo}
}

// times returns the product, which errs by 2^-51 of its lo.
func (a complexFactor) times(b complexFactor) (hi, lo float64) {
	return float64(a.head * b.head), op.MulAdd(a.tail, b.head+b.tail, float64(a.head*b.tail))
}

// complexTrigFactors returns the sine and cosine of SincosStage64, with their signs and complexBoost.
func complexTrigFactors(sin, cos TrigEstimate, shifted float64) (sinFactor, cosFactor complexFactor) {
	boost := trigFlip(complexBoost, shifted, 8)
	return complexCut(float64(sin.Hi*boost), float64(sin.Lo*boost)), complexCut(float64(cos.Hi*boost), float64(cos.Lo*boost))
}

// complexRoundPart returns size * trig * 2^k, where trig is from complexTrigFactors
// and size is not negative. The factors err by less than 2^-62, so this is within
// 0.51 ULP, or 0.76 where a subnormal is rounded twice.
func complexRoundPart(size, trig complexFactor, k float64) float64 {
	hi, lo := size.times(trig)
	return scaleWide(op.CopySign(hi+lo, trig.head), k-complexBoostBits)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// erfcx(x) = exp(x^2) erfc(x). For a = |x| it falls from 1 like 1/(a√π), and so it is s G(s)
// for s = 1/(a + c), where G is smooth all the way to s = 0. In float32, c is 4, and G one
// polynomial, which is evaluated in float64. In float64, c is 9/4, s is a pair, and G has a
// polynomial for each multiple of 1/1024.
//
// erfcx(-a) = 2 exp(a^2) - erfcx(a). The difference is at least half of its first term.

const (
	// Beyond erfcxLimit below zero the result has overflowed.
	erfcxLimit32, erfcxLimit64 = 10, 27
	// From erfcxHuge on the result is 1/(x√π). Far beyond it, the low part of s would underflow.
	erfcxHuge = 0x1p500
)

// erfcx32 returns erfcx(x), with the error of the polynomial for G, and 2^-39 more for a
// negative x.
func erfcx32(x float32, poly []float64) float64 {
	exact := float64(x)
	a := op.Abs(exact)
	s := 1 / (a + 4)
	y := float64(s * op.EvenOdd(s, float64(s*s), poly))
	if op.Unlikely(exact < 0) {
		a = op.Min(erfcxLimit32, a)
		return exp2Stage32(op.MulAdd(float64(a*a), constants.Log2E, 1)) - y
	}
	return y
}

// ErfcxFast32 is the faithful scaled complementary error function. Its polynomial costs
// up to 0.08 ULP.
// Worst known input: 0x1.211536p+21, which errs by 0.5730 ULP.
func ErfcxFast32(x float32) float32 { return float32(erfcx32(x, constants.ErfcxFast32Poly[:])) }

// ErfcxStage32Accuracy is the bits that ErfcxStage32 gets right. Its polynomial errs by
// 2^-40, the exponential by 2^-39 of the difference, and all roundings by 2^-44.
const ErfcxStage32Accuracy = 38

// ErfcxStage32 is the first stage of ErfcxPrecise32, from -erfcxLimit32 on.
func ErfcxStage32(x float32) float64 { return erfcx32(x, constants.ErfcxStage32Poly[:]) }

// ErfcxPrecise32 is the correctly rounded scaled complementary error function.
// Worst known input: 0x1.9d9f16p+21, which errs by 0.5000 ULP.
func ErfcxPrecise32(x float32) float32 {
	rounded, doubtful := round32(ErfcxStage32(x), 1.0/(1<<ErfcxStage32Accuracy))
	if doubtful {
		return ErfcxWide(float64(x)).Float32()
	}
	return rounded
}

// erfcxPair returns erfcx(a), for an a from 0 to erfcxHuge. |lo| is below 2^-18 of hi.
func erfcxPair(a float64) (hi, lo float64) {
	const rowCutter, cutter = shifter64 / 1024, shifter64 * 0x1p-28
	sum, sumLo := op.TwoSum(a, 2.25)
	s, sLo := doubleDiv(1, 0, sum, sumLo)
	shifted := s + rowCutter
	short := (s + cutter) - cutter
	g, gLo := pairPolynomial(constants.Erfcx64Table[math.Float64bits(shifted)&511][:], short-(shifted-rowCutter), (s-short)+sLo)
	return doubleMul(s, sLo, g, gLo)
}

// ErfcxStage64Error bounds the relative error of ErfcxStage64. The table errs by 2^-65.7,
// and the roundings and the omitted product of low parts by 2^-68 together. A negative x
// adds 2^-67 for the exponential.
const ErfcxStage64Error = 0x1.4p-65

// ErfcxStage64 is the first stage of ErfcxPrecise64: erfcx(x) is (hi + lo) * 2^k, for a
// finite x from -erfcxLimit64 on. k is zero unless x is unusual, and then hi is near 1.
func ErfcxStage64(x float64) (hi, lo, k float64, unusual bool) {
	a := op.Abs(x)
	if !op.Unlikely(x < 0 || x >= erfcxHuge) {
		hi, lo = erfcxPair(a)
		return hi, lo, 0, false
	}
	if x > 0 {
		// The factor keeps x away from the end of logSplit's range.
		m, k, _ := logSplit(float64(x * 0x1p-64))
		hi, lo = doubleDiv(constants.ErfcxFactorHi, constants.ErfcxFactorLo, m, 0)
		return hi, lo, -64 - k, true
	}
	mirror, mirrorLo := erfcxPair(a)
	bounded := op.Min(erfcxLimit64, a)
	power, powerLo, shifted := expOfPair64(op.TwoProd(bounded, bounded))
	k = expStageExponent(shifted) + 1
	const negligibleK = 100
	if k > negligibleK {
		return power, powerLo, k, true
	}
	scale := pow2(-k)
	hi, lo = op.FastTwoSum(power, -float64(mirror*scale))
	return hi, lo + op.MulAdd(-mirrorLo, scale, powerLo), k, true
}

// ErfcxFast64 is the faithful scaled complementary error function. It rounds the first
// stage of ErfcxPrecise64, and a subnormal result a second time, which makes 0.75 ULP.
// Worst known input: 0x1.15993b9765257p+1022, which errs by 0.7497 ULP.
func ErfcxFast64(x float64) float64 {
	hi, lo, k, unusual := ErfcxStage64(x)
	if !unusual {
		return hi + lo
	}
	if x == op.Inf[float64]() {
		return 0
	}
	return scaleWide(hi+lo, k)
}

// ErfcxPrecise64 is the correctly rounded scaled complementary error function.
// Worst known input: -0x1.c5bf891b4ef6ap-54, which errs by 0.5000 ULP.
func ErfcxPrecise64(x float64) float64 {
	hi, lo, k, unusual := ErfcxStage64(x)
	bound := float64(hi * ErfcxStage64Error)
	rounded, doubtful := round64(hi, lo, bound)
	if unusual {
		if x == op.Inf[float64]() {
			return 0
		}
		rounded, doubtful = roundScaled64(hi, lo, bound, k)
	}
	if doubtful && x > -erfcxLimit64 {
		return ErfcxWide(x).Float64()
	}
	return rounded
}

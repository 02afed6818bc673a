package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With a, t, G and S as in gamma_core.go, ln|Γ(x)| is
//
//	-G(a) - S(|t|) - ln|t|                     below 0,
//	G(a) - ln(a)                               from 0 to 1,
//	the table's ln Γ(a)                        from 1 to lgammaStirling,
//	(a - 1/2) ln(a) - a + ln(2π)/2 + P(1/a²)/a from there on (Stirling's series).
//
// The zeros 1 and 2 are points of the table, so the relative error stays small around
// them. Below -2 there are two zeros between any two integers. Next to those the terms
// cancel, and only the absolute error is small. So each first stage returns a bound with
// its result. The fast algorithms are those stages, and call the last stage where the
// bound is too large for a faithful result: for a result below about 2^-15 in float64,
// and 2^-18 in float32.

const (
	// From lgammaStirling on, three terms of Stirling's series are enough.
	lgammaStirling = 192
	// From lgammaHuge64 on, the result is computed over lgammaScale64, so that no step overflows.
	lgammaHuge64, lgammaScale64 = 0x1p900, 0x1p200
)

// lgammaShift returns 1 where Lgamma needs G(a) = ln Γ(a + 1), and 0 where it needs ln Γ(a).
func lgammaShift(x float64) float64 {
	if x < 1 {
		return 1
	}
	return 0
}

// stirlingSeries returns P(1/a²)/a, for a from lgammaStirling on.
func stirlingSeries(a float64) float64 {
	const negligible = 0x1p100 // a larger a would only make the square underflow, which is slow
	r := 1 / op.Min(negligible, a)
	return float64(r * op.Horner(float64(r*r), constants.StirlingPoly[:]))
}

// LgammaStage32 is the first stage of LgammaPrecise32. Its relative error is below bound.
//
// The logarithm errs by 2^-44, and for a positive x it is at most 1.74 times the result.
// For a negative x it may be far more. But its polynomial errs by only 2^-46.4 absolute,
// and the roundings of terms that cancel, which are below 16, by 2^-46 together.
func LgammaStage32(x float32) (y, bound float64) {
	const relativeError, absoluteError = 0x1p-43, 0x1p-44
	exact := float64(x)
	a, shift, logA := op.Abs(exact), lgammaShift(exact), LogStage32(op.Abs(x))
	y = logGammaRow(a, shift).value()
	if a >= lgammaStirling {
		y = op.MulAdd(a+(shift-0.5), logA-1, stirlingSeries(a)+(shift+(constants.StirlingOffsetHi-0.5)))
	}
	if op.Unlikely(exact < 0) {
		t := op.Abs(sinpiFold(x))
		y = -y - logSincRow(float64(t)).value() - LogStage32(t)
		if a == op.Inf[float64]() {
			y = a
		}
		return y, relativeError + absoluteError/op.Abs(y)
	}
	if exact < 1 {
		y -= logA
	}
	return y, relativeError
}

// LgammaFast32 is the faithful ln|Γ(x)|.
// Worst known input: -0x1.925f24p+01, which errs by 0.5000 ULP.
func LgammaFast32(x float32) float32 {
	y, bound := LgammaStage32(x)
	const quarterULP = 0x1p-26
	if bound > quarterULP {
		return LgammaWide(float64(x)).Float32()
	}
	return float32(y)
}

// LgammaPrecise32 is the correctly rounded ln|Γ(x)|.
// Worst known input: 0x1.f9413ep+76, which errs by 0.5000 ULP.
func LgammaPrecise32(x float32) float32 {
	rounded, doubtful := round32(LgammaStage32(x))
	if doubtful {
		return LgammaWide(float64(x)).Float32()
	}
	return rounded
}

// LgammaEstimate is (Hi + Lo) * Scale, with an error below Bound * Scale.
type LgammaEstimate struct{ Hi, Lo, Bound, Scale float64 }

// LgammaStage64 is the first stage of LgammaPrecise64. Where x is a pole or is not
// finite, Hi is the result, and Lo and Bound are zero.
//
// The bound has three parts. One is gammaPairError. One is relative: the table errs by
// 2^-66.5, or else the logarithm by 2^-67 of up to 1.74 times the result. The third is
// for a negative x, whose terms may cancel if a is below 32. There G's table errs by
// 2^-73, S by 2^-71.8, the logarithm by 2^-74, and the sums of low parts by 2^-72.
func LgammaStage64(x float64) LgammaEstimate {
	const relativeError, absoluteError = 0x1p-65, 0x1p-70
	a, shift := op.Abs(x), lgammaShift(x)
	unusual := op.Unlikely(logOutside(x, minNormal64, lgammaHuge64))
	factor, scale := a, 1.0
	if unusual && a >= lgammaHuge64 {
		// Stirling's other terms are negligible in either scale.
		factor, scale = float64(a*(1/lgammaScale64)), lgammaScale64
	}
	logHi, logLo, _ := LogStage64(a)
	hi, lo := logGammaRow(a, shift).pair()
	bound := float64(op.Abs(lo) * gammaPairError)
	if a >= lgammaStirling {
		// This is a (ln(a) - 1) + (shift - 1/2) ln(a) + ln(2π)/2 + the series.
		small, smallLo := op.FastTwoSum(float64((shift-0.5)*logHi), constants.StirlingOffsetHi)
		smallLo += op.MulAdd(shift-0.5, logLo, constants.StirlingOffsetLo) + stirlingSeries(a)
		hi, lo = gammaHornerStep(factor, logHi-1, logLo, small, smallLo)
		bound = 0
	}
	if unusual && op.Exotic(x < 0) {
		t := op.Abs(sinpiFold(x))
		hi, lo = gammaReflect(hi, lo, t)
		logHi, logLo, _ = LogStage64(t)
		bound = op.MulAdd(bound, 1.5, absoluteError) // three more sums round G's low part
		if !(t > 0) {
			return LgammaEstimate{Hi: op.Inf[float64](), Scale: 1}
		}
	}
	if x < 1 {
		hi, lo = gammaSubtract(hi, lo, logHi, logLo)
	}
	if unusual && logOutside(a, 0x1p-1074, op.Inf[float64]()) {
		return LgammaEstimate{Hi: a + op.Inf[float64](), Scale: 1}
	}
	return LgammaEstimate{hi, lo, op.MulAdd(op.Abs(hi), relativeError, bound), scale}
}

// LgammaFast64 is the faithful ln|Γ(x)|.
// Worst known input: -0x1.c5fe0a26e88e4p+03, which errs by 0.5000 ULP.
func LgammaFast64(x float64) float64 {
	e := LgammaStage64(x)
	y := e.Hi + e.Lo
	const quarterULP = 0x1p-55
	if op.Unlikely(x < 0) && e.Bound > op.Abs(y)*quarterULP {
		return LgammaWide(x).Float64()
	}
	return float64(y * e.Scale)
}

// LgammaPrecise64 is the correctly rounded ln|Γ(x)|.
// Worst known input: -0x1.c5fe0a26e88e4p+03, which errs by 0.5000 ULP.
func LgammaPrecise64(x float64) float64 {
	e := LgammaStage64(x)
	rounded, doubtful := round64(e.Hi, e.Lo, e.Bound)
	if doubtful {
		return LgammaWide(x).Float64()
	}
	return float64(rounded * e.Scale)
}

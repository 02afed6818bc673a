package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Γ(x) is an exponential over a divisor, as gamma_core.go derives. The exponential turns
// the absolute error of its argument, which reaches 810, into a relative one. So even a
// faithful result needs nearly all the work of a first stage, and the fast algorithms
// are those stages without the rounding test.

const (
	// From |x| = gammaLimit on, the result is infinite, zero or NaN.
	gammaLimit32, gammaLimit64 = 64, 190
	// For x from gammaLeast64 to gammaMost64 the result is finite.
	gammaLeast64, gammaMost64 = 0x1p-1022, 171
)

// GammaStage32Accuracy is the bits that GammaStage32 gets right. The exponential errs
// by 2^-40. Where the result is in range its argument is below 128, and errs by 2^-43.
const GammaStage32Accuracy = 39

// GammaStage32 is the first stage of GammaPrecise32.
func GammaStage32(x float32) float64 {
	exact := float64(x)
	logarithm := logGammaRow(op.Min(gammaLimit32, op.Abs(exact)), 1).value()
	divisor := op.Min(gammaLimit32, exact)
	if op.Unlikely(exact < 0) {
		t := sinpiFold(exact)
		logarithm, divisor = -logarithm-logSincRow(op.Abs(t)).value(), -t
		if t == 0 {
			divisor = op.NaN[float64]()
		}
	}
	return exp2Stage32(float64(logarithm*constants.Log2E)) / divisor
}

// GammaFast32 is the faithful gamma function.
// Worst known input: -0x1.ce96a6p+01, which errs by 0.5000 ULP.
func GammaFast32(x float32) float32 { return float32(GammaStage32(x)) }

// GammaPrecise32 is the correctly rounded gamma function.
// Worst known input: 0x1.bd0d52p-48, which errs by 0.5000 ULP.
func GammaPrecise32(x float32) float32 {
	rounded, doubtful := round32(GammaStage32(x), 1.0/(1<<GammaStage32Accuracy))
	if doubtful {
		return GammaWide(float64(x)).Float32()
	}
	return rounded
}

// GammaStage64Error bounds the relative error of GammaStage64. G errs by 2^-70 in its
// table and by 2^-66.3 in roundings, the reflection by 2^-68.3, the exponential by 2^-68
// and the quotient by 2^-68.4. The rounding test adds 2^-70. That makes 2^-65.3.
const GammaStage64Error = 0x1p-65

// GammaEstimate is (Hi + Lo) * 2^K, with the sign of Sign. Hi is from 0.7 to 2.9.
type GammaEstimate struct {
	Hi, Lo, K, Sign float64
	// Unusual is false only for a positive x with a finite result.
	Unusual bool
}

// GammaStage64 is the first stage of GammaPrecise64. At a pole, and for an x that
// is -Inf or NaN, Sign is zero or NaN, and the estimate means nothing.
func GammaStage64(x float64) GammaEstimate {
	a := op.Min(gammaLimit64, op.Abs(x))
	hi, lo := logGammaRow(a, 1).pair()
	divisor := op.Min(gammaLimit64, x)
	unusual := op.Unlikely(logOutside(x, gammaLeast64, gammaMost64))
	if unusual && op.Exotic(x < 0) {
		divisor = -sinpiFold(x)
		hi, lo = gammaReflect(hi, lo, op.Abs(divisor))
	}
	hi, lo, shifted := expOfPair64(op.FastTwoSum(hi, lo))
	// The divisor is m 2^k, and may be subnormal.
	m, k, _ := logSplit(float64(op.Abs(divisor) * (1 << logBoost)))
	reciprocal := 1 / m
	quotient := float64(hi * reciprocal)
	rest := float64((op.Residual(quotient, m, hi) + lo) * reciprocal)
	return GammaEstimate{quotient, rest, expStageExponent(shifted) - (k - logBoost), divisor, unusual}
}

// finish returns Γ(x) for an unusual x, given the estimate's rounded size.
func (e GammaEstimate) finish(x, size float64) float64 {
	if x == 0 {
		size = op.Inf[float64]()
	} else if !(op.Abs(e.Sign) > 0) {
		size = op.NaN[float64]()
	}
	return op.FlipSign(size, e.Sign)
}

// GammaFast64 is the faithful gamma function. A subnormal result is rounded twice,
// and so errs by up to 0.75 ULP.
// Worst known input: -0x1.5614529803dcep+07, which errs by 0.7467 ULP.
func GammaFast64(x float64) float64 {
	e := GammaStage64(x)
	if e.Unusual {
		return e.finish(x, scaleWide(e.Hi+e.Lo, e.K))
	}
	return addExponent(e.Hi+e.Lo, e.K+shifter64)
}

// GammaPrecise64 is the correctly rounded gamma function.
// Worst known input: 0x1.c82b6706df65dp+00, which errs by 0.5000 ULP.
func GammaPrecise64(x float64) float64 {
	e := GammaStage64(x)
	bound := float64(e.Hi * GammaStage64Error)
	rounded, doubtful := round64(e.Hi, e.Lo, bound)
	rounded = addExponent(rounded, e.K+shifter64)
	if e.Unusual {
		const vanishes = -1100 // the least K that roundScaled64 takes
		rounded, doubtful = roundScaled64(e.Hi, e.Lo, bound, op.Max(vanishes, e.K))
		rounded = e.finish(x, rounded)
		doubtful = doubtful && op.Abs(e.Sign) > 0 && op.Abs(x) < gammaLimit64
	}
	if doubtful {
		return GammaWide(x).Float64()
	}
	return rounded
}

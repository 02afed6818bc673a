package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds the last stages of Gamma and Lgamma. Γ(a) = Γ(a + n) / (a (a + 1) ...
// (a + n - 1)) moves the argument up to 64 or more, where Stirling's series has enough
// bits. A negative x is reflected: Γ(x) = π / (a sin(πx) Γ(a)), with a = |x|.
//
// Nobody knows the float64 inputs that are hardest to round, so these stages give at
// least 192 bits. Only a logarithm below 2^-44 has fewer, and a test tries every such input.

// GammaWide is Γ(x) to 2^-230, for |x| up to gammaLimit64, except at the poles.
//
//mth:lanewise
func GammaWide(x float64) wide.Float {
	logarithm, divisor := gammaPartsWide(x)
	return wide.Exp(logarithm).Div(divisor)
}

// LgammaWide is ln|Γ(x)| for a finite x, except at the poles. Its error is below
// 2^-236 of the result or of 1, whichever is larger.
//
//mth:lanewise
func LgammaWide(x float64) wide.Float {
	logarithm, divisor := gammaPartsWide(x)
	return logarithm.Sub(wide.Log(divisor.Abs()))
}

// gammaPartsWide returns Γ(x) as exp(logarithm) / divisor.
func gammaPartsWide(x float64) (logarithm, divisor wide.Float) {
	const log2Of64 = 6
	a := wide.From(math.Abs(x))
	z, product := a, wide.One()
	for z.Exponent < log2Of64 {
		product = product.Mul(z)
		z = z.Add(wide.One())
	}
	if x > 0 {
		return stirlingWide(z), product
	}
	return stirlingWide(z).Neg(), a.Mul(SinpiLastStage(x, 0)).Div(product.Mul(wide.Pi))
}

// stirlingWide returns ln Γ(z), for z from 64 on.
func stirlingWide(z wide.Float) wide.Float {
	r := wide.One().Div(z)
	series := r.Mul(wide.Series(r.Mul(r).Scale(10).Neg(), constants.StirlingWide[:], 1))
	return z.Sub(wide.One().Scale(-1)).Mul(wide.Log(z)).Sub(z).Add(constants.StirlingOffsetWide.Add(series))
}

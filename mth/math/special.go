package math

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/builtin"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// Erf returns the error function of x.
func Erf(x float64) float64 { return canonical(precise.Erf(x)) }

// Erfc returns 1 - Erf(x), accurately even where that is tiny.
func Erfc(x float64) float64 { return canonical(precise.Erfc(x)) }

// Erfinv returns the y with Erf(y) = x. It is ±Inf at ±1, and NaN beyond.
func Erfinv(x float64) float64 { return canonical(precise.Erfinv(x)) }

// Erfcinv returns the y with Erfc(y) = x. It is +Inf at 0, -Inf at 2, and NaN beyond them.
func Erfcinv(x float64) float64 { return canonical(precise.Erfcinv(x)) }

// Gamma returns Γ(x). It is ±Inf at ±0, and NaN at the negative integers and at -Inf.
func Gamma(x float64) float64 { return canonical(precise.Gamma(x)) }

// Lgamma returns ln|Γ(x)|, and the sign of Γ(x) as -1 or 1. At zero and the negative integers
// it returns +Inf and 1. As in Go, and unlike in C, it returns -Inf and 1 at -Inf.
func Lgamma(x float64) (lgamma float64, sign int) {
	if math.IsInf(x, -1) {
		return x, 1
	}
	return canonical(precise.Lgamma(x)), builtin.GammaSign(x)
}

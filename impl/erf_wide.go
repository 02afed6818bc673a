package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds the last stages of erf and erfc. F(x) = erfc(x) exp(x^2) solves
// F' = 2xF - 2/√π. That equation gives each term of its Taylor series from the two
// before, so one value from constants.ErfcScaledWide is enough to start.

// ErfWide is erf to at least 150 bits, for |x| up to erfcLimit64.
//
//mth:lanewise
func ErfWide(x float64) wide.Float {
	var y wide.Float
	a := math.Abs(x)
	if a < 1.0/64 {
		// -erf(x) exp(x^2) solves the same equation, from zero.
		y = erfcContinue(wide.Float{}, 0, a)
	} else {
		y = wide.One().Sub(ErfcWide(a))
	}
	y.Negative = x < 0
	return y
}

// ErfcWide is erfc to at least 150 bits, for |x| up to erfcLimit64.
//
//mth:lanewise
func ErfcWide(x float64) wide.Float {
	a := math.Abs(x)
	i, r := erfcRow(a, erfcWideSplit)
	y := erfcContinue(wide.Normalize(constants.ErfcScaledWide[i], 0, false), r, a)
	if x < 0 {
		return wide.One().Scale(1).Sub(y)
	}
	return y
}

// erfcContinue returns F(a) exp(-a^2), given F(r). The terms fall by 2^-6.5 or
// faster on average, so the 25 that it takes at most leave less than 2^-160.
func erfcContinue(start wide.Float, r, a float64) wide.Float {
	const negligible = 165 // a term this many bits below the sum ends the series
	x, d := wide.From(a), wide.From(a-r)
	rd, dd := wide.From(r).Mul(d), d.Mul(d)
	before, term := start, rd.Mul(start).Scale(1).Sub(constants.ErfcSlopeWide.Mul(d))
	sum := before.Add(term)
	for n := range constants.ErfcRatiosWide {
		next := rd.Mul(term).Add(dd.Mul(before))
		before, term = term, next.Mul(wide.Normalize(constants.ErfcRatiosWide[n], 0, false))
		sum = sum.Add(term)
		if !term.IsZero() && term.Exponent < sum.Exponent-negligible {
			break
		}
	}
	return sum.Mul(wide.Exp(x.Mul(x).Neg()))
}

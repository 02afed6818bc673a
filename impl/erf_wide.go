package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds the last stages of Erf, Erfc, Erfcx and NormCDF.
// F(x) = erfc(x) exp(x^2) solves F' = 2xF - 2/√π. That equation gives each term of its
// Taylor series from the two before, so one value from constants.ErfcScaledWide is enough to start.

// A term this many bits below its sum ends a series. The hardest cases of erf and erfc
// are known, and 150 bits decide them. Those of the other functions are not known,
// so these work to 192 bits.
const erfKnownBits, erfUnknownBits = 165, 210

// Below erfWideSmall, 1 - erfc(x) would cancel.
const erfWideSmall = 1.0 / 64

// ErfWide is erf to at least 150 bits, for |x| up to erfcLimit64.
//
//mth:lanewise
func ErfWide(x float64) wide.Float {
	var y wide.Float
	a := math.Abs(x)
	if a < erfWideSmall {
		size := wide.From(a)
		y = erfScaledWide(size, erfKnownBits).Mul(wide.Exp(size.Mul(size).Neg()))
	} else {
		y = wide.One().Sub(ErfcWide(a))
	}
	y.Negative = x < 0
	return y
}

// ErfcWide is erfc to at least 150 bits, for |x| up to erfcLimit64.
//
//mth:lanewise
func ErfcWide(x float64) wide.Float { return erfcWide(wide.From(x), erfKnownBits) }

// NormCDFWide is the normal distribution to at least 192 bits, for |x| up to normCDFLimit64.
//
//mth:lanewise
func NormCDFWide(x float64) wide.Float {
	return erfcWide(wide.From(-x).Mul(constants.NormCDFFactorWide), erfUnknownBits).Scale(-1)
}

func erfcWide(x wide.Float, negligible int32) wide.Float {
	y := erfcScaledWide(x.Abs(), negligible).Mul(wide.Exp(x.Mul(x).Neg()))
	if x.Negative {
		return wide.One().Scale(1).Sub(y)
	}
	return y
}

// ErfcxWide is erfcx to at least 192 bits, for a finite x from -erfcLimit64 on.
//
//mth:lanewise
func ErfcxWide(x float64) wide.Float {
	a := wide.From(math.Abs(x))
	if x > erfcLimit64 {
		return erfcxAsymptoticWide(a)
	}
	y := erfcScaledWide(a, erfUnknownBits)
	if x < 0 {
		return wide.Exp(a.Mul(a)).Scale(1).Sub(y)
	}
	return y
}

// erfcxAsymptoticWide returns F(a) = (1 - 1/(2a^2) + 3/(2a^2)^2 - ...) / (a√π). The signs
// alternate, and the error is below the first term left out.
func erfcxAsymptoticWide(a wide.Float) wide.Float {
	inverse := wide.One().Div(a)
	ratio := inverse.Mul(inverse).Scale(-1).Neg()
	sum, term := wide.One(), wide.One()
	for odd := int64(1); term.Exponent > -erfUnknownBits; odd += 2 {
		term = term.Mul(ratio).Mul(wide.FromInt(odd))
		sum = sum.Add(term)
	}
	return sum.Mul(inverse).Mul(constants.ErfcSlopeWide).Scale(-1)
}

// erfScaledWide returns erf(a) exp(a^2), for an a up to erfWideSmall. Its negative
// solves the same equation as F, from zero.
func erfScaledWide(a wide.Float, negligible int32) wide.Float {
	return erfcContinue(wide.Float{}, wide.Float{}, a, negligible).Neg()
}

// erfcScaledWide returns F(a), for an a from 0 to erfcLimit64.
func erfcScaledWide(a wide.Float, negligible int32) wide.Float {
	i, r := erfcRow(a.Float64(), erfcWideSplit)
	return erfcContinue(wide.Normalize(constants.ErfcScaledWide[i], 0, false), wide.From(r), a, negligible)
}

// erfcContinue returns F(a), given F(r). The terms fall by 2^-6.5 or faster on
// average, so the 37 that it takes at most leave less than 2^-240.
func erfcContinue(start, r, a wide.Float, negligible int32) wide.Float {
	d := a.Sub(r)
	rd, dd := r.Mul(d), d.Mul(d)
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
	return sum
}

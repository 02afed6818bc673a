package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds the last stages of Erfinv, Erfcinv and NormInv. Each corrects the fast
// result with one evaluation of erf or erfc. Nobody knows the float64 inputs that are
// hardest to round, so these stages give at least 192 bits.

// ErfinvWide is erfinv to at least 192 bits, for |x| below 1.
//
//mth:lanewise
func ErfinvWide(x float64) wide.Float {
	return erfinvRefine(ErfinvFast64(x), wide.From(math.Abs(x)), wide.One().Sub(wide.From(math.Abs(x))))
}

// ErfcinvWide is erfcinv to at least 192 bits, for y between 0 and 2.
//
//mth:lanewise
func ErfcinvWide(y float64) wide.Float {
	t := wide.From(quantileFold(y))
	return erfinvRefine(ErfcinvFast64(y), wide.One().Sub(t), t)
}

// NormInvWide is the normal quantile to at least 192 bits, for p between 0 and 1.
//
//mth:lanewise
func NormInvWide(p float64) wide.Float {
	return ErfcinvWide(p + p).Mul(constants.NormCDFFactorWide).Scale(1).Neg()
}

// erfinvRefine returns the number beside guess whose size has the erf a and the erfc t.
// With Newton's step u from z = |guess|, w = zu and v = u^2, that size is
// z + u (1 + w + (4w^2 + v)/3 + w (2w^2 + 7v/6) + ...). A guess within an ULP makes
// |w| less than 2^-42 and leaves out less than 2^-218.
func erfinvRefine(guess float64, a, t wide.Float) wide.Float {
	z := wide.From(math.Abs(guess))
	growth := wide.Exp(z.Mul(z))
	var lack wide.Float
	if math.Abs(guess) < erfWideSmall {
		lack = a.Mul(growth).Sub(erfScaledWide(z, erfUnknownBits))
	} else {
		lack = erfcScaledWide(z, erfUnknownBits).Sub(t.Mul(growth))
	}
	u := lack.Mul(constants.QuantileSlopeWide)
	w := z.Mul(u)
	third := wide.Normalize(constants.ErfcRatiosWide[1], -1, false)
	ww, vThird := w.Mul(w), u.Mul(u).Mul(third)
	second := ww.Mul(third).Scale(2).Add(vThird)
	bend := w.Add(second).Add(w.Mul(ww.Scale(1).Add(vThird.Mul(wide.From(3.5)))))
	size := z.Add(u.Add(u.Mul(bend)))
	size.Negative = guess < 0
	return size
}

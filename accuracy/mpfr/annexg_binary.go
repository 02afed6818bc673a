package mpfr

import (
	"math"
	"math/cmplx"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func bothFinite(z complex128) bool { return isFinite(real(z)) && isFinite(imag(z)) }

// quotient follows G.5.1, where a number with an infinite part is an infinity
// even if its other part is NaN.
func quotient(elem isa.Elem, z, w complex128) (truth ulp.ComplexTruth, fixed bool) {
	switch {
	case bothFinite(z) && bothFinite(w) && w != 0:
		return truth, false
	case cmplx.IsInf(z) && bothFinite(w), bothFinite(z) && z != 0 && w == 0:
		return ulp.Exactly(elem, ulp.AnyInfinity, math.Inf(1), math.NaN()), true
	case bothFinite(z) && cmplx.IsInf(w):
		return ulp.Exactly(elem, ulp.Jointly, 0, 0), true
	case w == 0 && math.IsNaN(real(z)) != math.IsNaN(imag(z)): // the standard's sample code divides the other part
		return ulp.Exactly(elem, ulp.Unspecified, math.NaN(), math.NaN()), true
	}
	return ulp.Exactly(elem, ulp.Jointly, math.NaN(), math.NaN()), true
}

// product follows Annex G: an infinity times another, or times a finite number that is not zero, is an infinity.
func product(elem isa.Elem, z, w complex128) (truth ulp.ComplexTruth, fixed bool) {
	keepsInfinity := func(factor complex128) bool { return cmplx.IsInf(factor) || bothFinite(factor) && factor != 0 }
	switch {
	case bothFinite(z) && bothFinite(w):
		return truth, false
	case cmplx.IsInf(z) && keepsInfinity(w), cmplx.IsInf(w) && keepsInfinity(z):
		return ulp.Exactly(elem, ulp.AnyInfinity, math.Inf(1), math.NaN()), true
	case (cmplx.IsInf(z) || cmplx.IsInf(w)) && z != 0 && w != 0: // the standard's sample code takes the NaN part for zero
		return ulp.Exactly(elem, ulp.Unspecified, math.NaN(), math.NaN()), true
	}
	return ulp.Exactly(elem, ulp.Jointly, math.NaN(), math.NaN()), true
}

// power adds the library's rules for zeros to what exp(w log z) settles, which
// is all that Annex G asks of cpow.
func power(elem isa.Elem, z, w complex128) (truth ulp.ComplexTruth, fixed bool) {
	vanishes := z == 0 && real(w) > 0 || cmplx.IsInf(z) && !math.IsNaN(real(z)) && !math.IsNaN(imag(z)) && bothFinite(w) && real(w) < 0
	explodes := z == 0 && real(w) < 0 || cmplx.IsInf(z) && !math.IsNaN(real(z)) && !math.IsNaN(imag(z)) && real(w) > 0
	switch {
	case w == 0:
		return ulp.Exactly(elem, ulp.Jointly, 1, 0), true
	case w == 1:
		return ulp.Exactly(elem, ulp.Jointly, real(z), imag(z)), true
	case vanishes:
		return ulp.Exactly(elem, ulp.Jointly, 0, 0), true
	case explodes && bothFinite(w):
		return ulp.Exactly(elem, ulp.AnyInfinity, math.Inf(1), math.NaN()), true
	case bothFinite(z) && bothFinite(w) && z != 0:
		return truth, false
	case cmplx.IsInf(z) || cmplx.IsInf(w) || bothFinite(z) && bothFinite(w):
		return ulp.Exactly(elem, ulp.Unspecified, math.NaN(), math.NaN()), true
	}
	return ulp.Exactly(elem, ulp.Jointly, math.NaN(), math.NaN()), true
}

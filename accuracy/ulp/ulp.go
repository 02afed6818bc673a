// Package ulp measures a result against the true value, in units in the last
// place. It is plain Go; package mpfr supplies true values.
package ulp

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Input is the arguments of a function of any signature. float32 arguments are
// widened, a complex one is two floats, and N is the exponent of an integer power.
type Input struct {
	X [4]float64
	N int64
}

// Format describes a floating-point type.
type Format struct {
	Precision      int // bits, the leading one included
	MinExp, MaxExp int // of the smallest and the largest normal power of two
}

// FormatOf returns the format of an element type.
func FormatOf(elem isa.Elem) Format {
	if elem == isa.Float32 {
		return Format{24, -126, 127}
	}
	return Format{53, -1022, 1023}
}

// Round returns the float of the element type nearest to x.
func Round(elem isa.Elem, x float64) float64 {
	if elem == isa.Float32 {
		return float64(float32(x))
	}
	return x
}

// Next returns the float of the element type that follows x in the direction of toward.
func Next(elem isa.Elem, x, toward float64) float64 {
	if elem == isa.Float32 {
		return float64(math.Nextafter32(float32(x), float32(toward)))
	}
	return math.Nextafter(x, toward)
}

// Same reports whether x and y have the same bits, or are both NaN.
func Same(x, y float64) bool {
	return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
}

// Truth is a real number as seen from a floating-point type.
type Truth struct {
	Elem isa.Elem
	// Nearest is the correctly rounded value.
	Nearest float64
	// Residual is the number less Nearest, in ULPs of the number's binade. It is
	// zero only if the number is Nearest, or too large for any finite result.
	// An infinite Nearest counts as the power of two after the largest float.
	Residual float64
}

// Error returns how many ULPs got is from the true value. It is +Inf for a
// fault: a missing or unexpected NaN or infinity, or a zero of the wrong sign.
func (t Truth) Error(got float64) float64 {
	fault := math.Inf(1)
	switch {
	case Same(got, t.Nearest):
		return math.Abs(t.Residual)
	case t.Residual != 0 && Same(got, t.other()):
		return min(1-math.Abs(t.Residual), math.Nextafter(1, 0))
	case math.IsNaN(got) || math.IsNaN(t.Nearest) || math.IsInf(got, 0) || math.IsInf(t.Nearest, 0):
		return fault
	case got == 0 && math.Signbit(got) != math.Signbit(t.Nearest):
		return fault
	}
	// Not one of the two floats around the value, so at least 1 ULP of their gap,
	// unless got is in the binade below, where floats are denser.
	steps := math.Ldexp(got, -t.ulpExponent()) - math.Ldexp(t.Nearest, -t.ulpExponent())
	return min(max(math.Abs(steps-t.Residual), 1), math.MaxFloat64)
}

// other returns the float on the far side of an inexact value from Nearest.
func (t Truth) other() float64 {
	return Next(t.Elem, t.Nearest, math.Copysign(math.Inf(1), t.Residual))
}

func (t Truth) ulpExponent() int {
	format, size := FormatOf(t.Elem), math.Abs(t.Nearest)
	if t.Residual != 0 {
		size = min(size, math.Abs(t.other()))
	}
	return max(math.Ilogb(size), format.MinExp) - format.Precision + 1
}

// Within reports whether got keeps a bound. A bound of 0.5 demands the
// correctly rounded value, and one of 1 a faithful one.
func (t Truth) Within(got, maxULP float64) bool {
	switch maxULP {
	case 0.5:
		return Same(got, t.Nearest)
	case 1:
		return t.Error(got) < 1
	}
	return t.Error(got) <= maxULP
}

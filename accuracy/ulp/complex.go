package ulp

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Unit says whose ULP measures the error of each part of a complex result.
type Unit uint8

// The units.
const (
	OwnPart Unit = iota
	LargerPart
)

// Rule says what a complex result is held to.
type Rule uint8

// The rules.
const (
	// ByPart holds each part to its value, and a part that is exactly zero to its sign too.
	ByPart Rule = iota
	// Jointly measures in ULPs of the larger part whatever the unit, and leaves
	// the signs of zeros open, as for powers and quotients.
	Jointly
	// AnyInfinity asks only that some part be infinite.
	AnyInfinity
	// Unspecified asks nothing.
	Unspecified
)

// Part is the true value of one part of a complex number.
type Part struct {
	Truth
	// Scale is positive if the value overflows. Truth is then the value over 2^Scale.
	Scale int
	// AnySign marks a zero or an infinity whose sign C leaves open.
	AnySign bool
}

// ComplexTruth is a complex number as seen from a floating-point type. A real
// result has an imaginary part of +0.
type ComplexTruth struct {
	Rule   Rule
	Re, Im Part
}

// Exactly returns the truth of a complex number whose parts are floats of the element type.
func Exactly(elem isa.Elem, rule Rule, re, im float64) ComplexTruth {
	return ComplexTruth{rule, Part{Truth: Truth{Elem: elem, Nearest: re}}, Part{Truth: Truth{Elem: elem, Nearest: im}}}
}

// SameComplex reports whether both parts are the Same.
func SameComplex(z, w complex128) bool { return Same(real(z), real(w)) && Same(imag(z), imag(w)) }

// Nearest returns the value with each part correctly rounded.
func (t ComplexTruth) Nearest() complex128 { return complex(t.Re.rounded(), t.Im.rounded()) }

// Error returns the larger of the Errors.
func (t ComplexTruth) Error(got complex128, unit Unit) float64 {
	errors := t.Errors(got, unit)
	return max(errors[0], errors[1])
}

// Errors returns the errors of got's real and imaginary parts, in ULPs. One is
// +Inf for a fault: a missing or unexpected NaN or infinity, or a wrong zero.
func (t ComplexTruth) Errors(got complex128, unit Unit) [2]float64 {
	fault := math.Inf(1)
	switch {
	case t.Rule == Unspecified, t.Rule == AnyInfinity && (math.IsInf(real(got), 0) || math.IsInf(imag(got), 0)):
		return [2]float64{}
	case t.Rule == AnyInfinity:
		return [2]float64{fault, 0}
	}
	larger := max(t.Re.unitExponent(), t.Im.unitExponent())
	measure := func(p Part, got float64) float64 {
		if p.AnySign {
			got = math.Copysign(got, p.Nearest)
		}
		switch {
		case t.Re.isZero() && t.Im.isZero() && got != 0:
			return fault
		case t.Rule == Jointly:
			return p.distance(got, larger)
		case p.isZero() && !Same(got, p.Nearest):
			return fault
		case unit == LargerPart:
			return p.distance(got, larger)
		case got == 0 && math.Signbit(got) != math.Signbit(p.Nearest):
			return fault
		}
		return p.distance(got, p.unitExponent())
	}
	return [2]float64{measure(t.Re, real(got)), measure(t.Im, imag(got))}
}

func (p Part) isZero() bool { return p.Nearest == 0 && p.Residual == 0 }

func (p Part) isFinite() bool { return !math.IsNaN(p.Nearest) && !math.IsInf(p.Nearest, 0) }

func (p Part) rounded() float64 { return Round(p.Elem, math.Ldexp(p.Nearest, p.Scale)) }

// unitExponent is that of the part's ULP. An infinity or NaN lends the other part no room.
func (p Part) unitExponent() int {
	if !p.isFinite() {
		return Truth{Elem: p.Elem}.ulpExponent()
	}
	return p.ulpExponent() + p.Scale
}

// distance returns how far got is from the part, in units of 2^exponent.
func (p Part) distance(got float64, exponent int) float64 {
	fault := math.Inf(1)
	switch {
	case Same(got, p.rounded()) && (p.Scale > 0 || !p.isFinite()):
		return 0
	case math.IsNaN(got) || !p.isFinite():
		return fault
	}
	scaled := math.Ldexp(got, -exponent)
	if math.IsInf(got, 0) { // stands for the power of two after the largest float
		scaled = math.Ldexp(math.Copysign(2, got), FormatOf(p.Elem).MaxExp-exponent)
	}
	distance := math.Abs(scaled - math.Ldexp(p.Nearest, p.Scale-exponent) - math.Ldexp(p.Residual, p.unitExponent()-exponent))
	const beyondRounding = 1 << 10
	if distance > beyondRounding && (math.IsInf(got, 0) || p.Scale > 0) {
		return fault
	}
	return min(distance, math.MaxFloat64)
}

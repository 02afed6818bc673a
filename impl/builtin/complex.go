package builtin

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// Multiply128 returns z * w, with each product rounded on its own.
func Multiply128(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	return complex(float64(a*c)-float64(b*d), float64(a*d)+float64(b*c))
}

// Multiply64 returns z * w, which Go computes in complex128.
func Multiply64(z, w complex64) complex64 {
	return complex64(Multiply128(complex128(z), complex128(w)))
}

// Divide128 returns z / w as Go does, with each operation rounded on its own. That is Smith's method, which
// divides both by the larger part of w, and then the recovery of infinities and zeros from C's Annex G.
func Divide128(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	realIsLarger, larger, smaller := op.Abs(c) >= op.Abs(d), d, c
	if realIsLarger {
		larger, smaller = c, d
	}
	ratio := smaller / larger
	re, im := float64(a*ratio)+b, float64(b*ratio)-a
	if realIsLarger {
		re, im = a+float64(b*ratio), b-float64(a*ratio)
	}
	scale := larger + float64(ratio*smaller)
	if re, im = re/scale, im/scale; op.Unlikely(re != re && im != im) {
		return quotientForNaN(z, w, complex(re, im))
	}
	return complex(re, im)
}

// quotientForNaN returns the infinity or the zero that z / w is, or else nan.
func quotientForNaN(z, w, nan complex128) complex128 {
	inf := op.Inf[float64]()
	switch {
	case w == 0:
		signed := withSignOf(inf, real(w))
		return complex(float64(signed*real(z)), float64(signed*imag(z)))
	case isInfinite(z) && isFinite(w):
		return scaledByConjugate(inf, direction(z), w)
	case isInfinite(w) && isFinite(z):
		return scaledByConjugate(0, z, direction(w))
	}
	return nan
}

func isInfinite(z complex128) bool {
	return op.Abs(real(z)) > math.MaxFloat64 || op.Abs(imag(z)) > math.MaxFloat64
}

func isFinite(z complex128) bool {
	return op.Abs(real(z)) <= math.MaxFloat64 && op.Abs(imag(z)) <= math.MaxFloat64
}

func withSignOf(size, sign float64) float64 {
	return math.Float64frombits(math.Float64bits(size) | math.Float64bits(sign)&(1<<63))
}

// direction replaces an infinite part by 1 and any other by 0, each with its sign.
func direction(z complex128) complex128 {
	unit := func(x float64) float64 {
		if op.Abs(x) > math.MaxFloat64 {
			return withSignOf(1, x)
		}
		return withSignOf(0, x)
	}
	return complex(unit(real(z)), unit(imag(z)))
}

func scaledByConjugate(scale float64, z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	return complex(float64(scale*(float64(a*c)+float64(b*d))), float64(scale*(float64(b*c)-float64(a*d))))
}

// Divide64 returns z / w, which Go computes in complex128.
func Divide64(z, w complex64) complex64 { return complex64(Divide128(complex128(z), complex128(w))) }

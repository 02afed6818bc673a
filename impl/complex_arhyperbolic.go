package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
)

// The inverse hyperbolic functions are the inverse circular ones with their parts exchanged.
// Let swap(x + iy) = y + ix, which is i times the conjugate. Then
//
//	asinh(z) = swap(asin(swap(z)))
//	atanh(z) = swap(atan(swap(z)))
//	acosh(z) = ±i acos(z), with the sign that leaves no negative real part.
//
// No step rounds, so the errors are those of complex_asin.go and complex_atan.go. The
// signs of the zeros follow too, and with them the sides of the branch cuts.

func complexSwap64(z complex64) complex64 { return complex(imag(z), real(z)) }

func complexSwap128(z complex128) complex128 { return complex(imag(z), real(z)) }

// complexAcoshOf128 returns acosh(z), given acos(z).
func complexAcoshOf128(z, acos complex128) complex128 {
	return complex(op.Abs(imag(acos)), op.FlipSign(real(acos), imag(z)))
}

// ComplexAsinhPrecise64 is the inverse hyperbolic sine within 0.6 ULP in each part.
//
//mth:unfused
func ComplexAsinhPrecise64(z complex64) complex64 {
	return complexSwap64(ComplexAsinPrecise64(complexSwap64(z)))
}

// ComplexAsinhRelaxed128 is the inverse hyperbolic sine within 8 ULP of its larger part.
func ComplexAsinhRelaxed128(z complex128) complex128 {
	return complexSwap128(ComplexAsinRelaxed128(complexSwap128(z)))
}

// ComplexAsinhFast128 is the inverse hyperbolic sine within 4 ULP in each part.
func ComplexAsinhFast128(z complex128) complex128 {
	return complexSwap128(ComplexAsinFast128(complexSwap128(z)))
}

// ComplexAsinhPrecise128 is the inverse hyperbolic sine within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
//
//mth:unfused
func ComplexAsinhPrecise128(z complex128) complex128 {
	return complexSwap128(ComplexAsinPrecise128(complexSwap128(z)))
}

// ComplexAcoshPrecise64 is the inverse hyperbolic cosine within 0.6 ULP in each part.
//
//mth:unfused
func ComplexAcoshPrecise64(z complex64) complex64 {
	acos := ComplexAcosPrecise64(z)
	return complex(op.Abs(imag(acos)), op.FlipSign(real(acos), imag(z)))
}

// ComplexAcoshRelaxed128 is the inverse hyperbolic cosine within 8 ULP of its larger part.
func ComplexAcoshRelaxed128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosRelaxed128(z))
}

// ComplexAcoshFast128 is the inverse hyperbolic cosine within 4 ULP in each part.
func ComplexAcoshFast128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosFast128(z))
}

// ComplexAcoshPrecise128 is the inverse hyperbolic cosine within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
//
//mth:unfused
func ComplexAcoshPrecise128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosPrecise128(z))
}

// ComplexAtanhPrecise64 is the inverse hyperbolic tangent within 0.6 ULP in each part.
//
//mth:unfused
func ComplexAtanhPrecise64(z complex64) complex64 {
	return complexSwap64(ComplexAtanPrecise64(complexSwap64(z)))
}

// ComplexAtanhRelaxed128 is the inverse hyperbolic tangent within 8 ULP of its larger part.
func ComplexAtanhRelaxed128(z complex128) complex128 {
	return complexSwap128(ComplexAtanRelaxed128(complexSwap128(z)))
}

// ComplexAtanhFast128 is the inverse hyperbolic tangent within 4 ULP in each part.
func ComplexAtanhFast128(z complex128) complex128 {
	return complexSwap128(ComplexAtanFast128(complexSwap128(z)))
}

// ComplexAtanhPrecise128 is the inverse hyperbolic tangent within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
//
//mth:unfused
func ComplexAtanhPrecise128(z complex128) complex128 {
	return complexSwap128(ComplexAtanPrecise128(complexSwap128(z)))
}

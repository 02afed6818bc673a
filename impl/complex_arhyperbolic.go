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
// Worst known input: 0x1.a1a5e4p+03+0x1.919eaep+01i, which errs by 0.5834 ULP.
//
//mth:unfused
func ComplexAsinhPrecise64(z complex64) complex64 {
	return complexSwap64(ComplexAsinPrecise64(complexSwap64(z)))
}

// ComplexAsinhRelaxed128 is the inverse hyperbolic sine within 8 ULP of its larger part.
// Worst known input: -0x1.d5f48beaebcc6p-07-0x1.6ee6218bc5d0fp-07i, which errs by 2.7474 ULP of the larger part.
func ComplexAsinhRelaxed128(z complex128) complex128 {
	return complexSwap128(ComplexAsinRelaxed128(complexSwap128(z)))
}

// ComplexAsinhFast128 is the inverse hyperbolic sine within 4 ULP in each part.
// Worst known input: 0x1.ec03eaa37253ep+00-0x1.158c682bdf65p-01i, which errs by 2.2859 ULP.
func ComplexAsinhFast128(z complex128) complex128 {
	return complexSwap128(ComplexAsinFast128(complexSwap128(z)))
}

// ComplexAsinhPrecise128 is the inverse hyperbolic sine within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
// Worst known input: -0x1.5287fa9d2f8eap-1023+0x1.8p-01i, which errs by 0.7201 ULP.
//
//mth:unfused
func ComplexAsinhPrecise128(z complex128) complex128 {
	return complexSwap128(ComplexAsinPrecise128(complexSwap128(z)))
}

// ComplexAcoshPrecise64 is the inverse hyperbolic cosine within 0.6 ULP in each part.
// Worst known input: 0x1.0c0fb2p+09-0x1.052916p+07i, which errs by 0.5793 ULP.
//
//mth:unfused
func ComplexAcoshPrecise64(z complex64) complex64 {
	acos := ComplexAcosPrecise64(z)
	return complex(op.Abs(imag(acos)), op.FlipSign(real(acos), imag(z)))
}

// ComplexAcoshRelaxed128 is the inverse hyperbolic cosine within 8 ULP of its larger part.
// Worst known input: 0x1.ffff55fd3ac2bp-01+0x1.a13de069d98d2p-09i, which errs by 2.2106 ULP of the larger part.
func ComplexAcoshRelaxed128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosRelaxed128(z))
}

// ComplexAcoshFast128 is the inverse hyperbolic cosine within 4 ULP in each part.
// Worst known input: 0x1.600f4b8533b6p+00-0x1.1b257fdaa1a84p-01i, which errs by 1.9861 ULP.
func ComplexAcoshFast128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosFast128(z))
}

// ComplexAcoshPrecise128 is the inverse hyperbolic cosine within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
// Worst known input: 0x1.8p-01-0x1.5287fa9d2f8eap-1023i, which errs by 0.7201 ULP.
//
//mth:unfused
func ComplexAcoshPrecise128(z complex128) complex128 {
	return complexAcoshOf128(z, ComplexAcosPrecise128(z))
}

// ComplexAtanhPrecise64 is the inverse hyperbolic tangent within 0.6 ULP in each part.
// Worst known input: -0x1.dd74dp-06-0x1.c898fep-05i, which errs by 0.5762 ULP.
//
//mth:unfused
func ComplexAtanhPrecise64(z complex64) complex64 {
	return complexSwap64(ComplexAtanPrecise64(complexSwap64(z)))
}

// ComplexAtanhRelaxed128 is the inverse hyperbolic tangent within 8 ULP of its larger part.
// Worst known input: -0x1.b6b3337b46d72p-04-0x1.60feb7f402552p-04i, which errs by 2.3012 ULP of the larger part.
func ComplexAtanhRelaxed128(z complex128) complex128 {
	return complexSwap128(ComplexAtanRelaxed128(complexSwap128(z)))
}

// ComplexAtanhFast128 is the inverse hyperbolic tangent within 4 ULP in each part.
// Worst known input: -0x1.643fc1e6f1c5ap+03+0x1.50f94047de824p-06i, which errs by 1.9717 ULP.
func ComplexAtanhFast128(z complex128) complex128 {
	return complexSwap128(ComplexAtanFast128(complexSwap128(z)))
}

// ComplexAtanhPrecise128 is the inverse hyperbolic tangent within 0.501 ULP in each part,
// or 0.75 in a subnormal one.
// Worst known input: -0x1.8p+01-0x1.bb67ae8684caap+511i, which errs by 0.7496 ULP.
//
//mth:unfused
func ComplexAtanhPrecise128(z complex128) complex128 {
	return complexSwap128(ComplexAtanPrecise128(complexSwap128(z)))
}

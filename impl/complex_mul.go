package impl

import "github.com/mthintrin/mthintrin/impl/op"

// With z = a + ib and w = c + id,
//
//	zw = (ac - bd) + i (ad + bc).
//
// Both products of a part are rounded, so a number times its conjugate has no imaginary
// part. Their sizes add up to at most |z||w|, which is at most √2 times the larger part
// of the result. So in float64 the formula errs by at most 1 + √2 ULP of that part.
//
// If a product overflows, z and w are first scaled by powers of two, as for a quotient.

// complexMulPart returns ac + bd. If exact is set, it also adds in the errors of the products and of their sum.
func complexMulPart(a, c, b, d float64, exact bool) float64 {
	if !exact {
		return float64(a*c) + float64(b*d)
	}
	first, firstErr := op.TwoProd(a, c)
	second, secondErr := op.TwoProd(b, d)
	sum, sumErr := op.TwoSum(first, second)
	// Subtracting +0 keeps the sign of a zero.
	return sum - (0 - (sumErr + (firstErr + secondErr)))
}

func complexMulParts(a, b, c, d float64, exact bool) (re, im float64) {
	return complexMulPart(a, c, -b, d, exact), complexMulPart(a, d, b, c, exact)
}

// complexMulLimit replaces the product where C's Annex G asks for an infinity.
func complexMulLimit(a, b, c, d, re, im float64) (float64, float64) {
	zInfinite, wInfinite := hypotInfinite(a, b), hypotInfinite(c, d)
	if !zInfinite && !wInfinite {
		return re, im
	}
	// Doubled, a direction cannot make a subnormal part of the other factor vanish.
	if zInfinite {
		a, b = float64(2*complexDivDirection(a)), float64(2*complexDivDirection(b))
	}
	if wInfinite {
		c, d = float64(2*complexDivDirection(c)), float64(2*complexDivDirection(d))
	}
	re, im = complexMulParts(a, b, c, d, false)
	return float64(re * op.Inf[float64]()), float64(im * op.Inf[float64]())
}

// complexMulScaled returns zw for operands of any size.
func complexMulScaled(a, b, c, d float64, exact bool) complex128 {
	zIn, zOut := complexDivScale(float64(a*a) + float64(b*b))
	wIn, wOut := complexDivScale(float64(c*c) + float64(d*d))
	re, im := complexMulParts(float64(a*zIn*zIn), float64(b*zIn*zIn), float64(c*wIn*wIn), float64(d*wIn*wIn), exact)
	out := float64(zOut * wOut)
	return complex(complexMulLimit(a, b, c, d, float64(re*out*out), float64(im*out*out)))
}

// ComplexMulFast128 is the product within 2.5 ULP of its larger part. Where nothing
// overflows it has the bits of Go's own z * w, on a machine that does not fuse.
// Worst known input: -0x1.a483d365ec0cep+02+0x1.9317e409829fcp+01i, 0x1.0221d4e3b2bcp-02+0x1.3eb8126f8b934p+01i, which errs by 1.4439 ULP of the larger part.
//
//mth:unfused
func ComplexMulFast128(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	re, im := complexMulParts(a, b, c, d, false)
	if op.Unlikely(!(op.Abs(re) < op.Inf[float64]() && op.Abs(im) < op.Inf[float64]())) {
		return complexMulScaled(a, b, c, d, false)
	}
	return complex(re, im)
}

// ComplexMulPrecise128 is the product within 0.501 ULP of its larger part, or 0.75 if that is subnormal, and so rounded twice.
// Worst known input: -0x1.1d811c1c29a0fp+00-0x1.fb6d2565b8fd8p+00i, 0x1.88p-1066-0x1.1504619546c28p-1024i, which errs by 0.6381 ULP of the larger part.
//
//mth:unfused
func ComplexMulPrecise128(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	re, im := complexMulParts(a, b, c, d, true)
	// Below this the errors of the products underflow.
	const least = 0x1p-900
	if size := op.Abs(re) + op.Abs(im); op.Unlikely(!(least < size && size < op.Inf[float64]())) {
		return complexMulScaled(a, b, c, d, true)
	}
	return complex(re, im)
}

// ComplexMulPrecise64 is the product within 0.501 ULP in each part, as all products of parts are exact in float64.
// Worst known input: 0x0p+00+0x1p-149i, 0x0p+00+0x1.4p+01i, which errs by 0.5000 ULP of the larger part.
//
//mth:unfused
func ComplexMulPrecise64(z, w complex64) complex64 {
	a, b := complexWiden(z)
	c, d := complexWiden(w)
	re, im := complexMulParts(a, b, c, d, false)
	if op.Unlikely(!(op.Abs(re) < op.Inf[float64]())) {
		re, im = complexMulLimit(a, b, c, d, re, im)
	}
	return complexNarrow(re, im)
}

package impl

import "github.com/mthintrin/mthintrin/impl/op"

// With z = a + ib and w = c + id,
//
//	z/w = z conj(w) / |w|² = ((ac + bd) + i (bc - ad)) / (c² + d²).
//
// A very large or small z or w is first scaled by a power of two, to keep these in range.
//
// In float64 that formula can err by more than 4 ULP of the larger part. So its
// result q is corrected by (z - qw)/w, which leaves only the error of the
// remainder z - qw and the last rounding.
//
// Where z is w, or w times ±2^k, the formula is made to give that factor exactly.
// The remainder is then zero.

// complexDivCorrection says how the remainder is computed.
type complexDivCorrection int

const (
	complexDivUncorrected complexDivCorrection = iota
	complexDivRoundedRemainder
	complexDivExactRemainder
)

// complexDivNumerator returns z conj(w). Both products of its imaginary part are
// rounded, so that equal ones cancel.
func complexDivNumerator(a, b, c, d float64) (re, im float64) {
	return op.MulAdd(a, c, float64(b*d)), float64(b*c) - float64(a*d)
}

// complexDivPlain returns the formula's quotient, and 1/|w|².
func complexDivPlain(a, b, c, d float64) (re, im, reciprocal float64) {
	reTop, imTop := complexDivNumerator(a, b, c, d)
	norm := op.MulAdd(c, c, float64(d*d))
	reciprocal = 1 / norm
	// A number times its reciprocal may fall short of 1, so the real part is divided.
	// The two divisions overlap, which a correction of the product would not.
	return reTop / norm, float64(imTop * reciprocal), reciprocal
}

// complexDivExcess returns pc + qd - a, which is a part of qw - z. Each rounding
// costs the quotient at most one ULP of its larger part. There is one with FMA
// and three without, unless the remainder is exact.
func complexDivExcess(p, c, q, d, a float64, how complexDivCorrection) float64 {
	if how == complexDivRoundedRemainder {
		return op.MulAdd(q, d, op.MulAdd(p, c, -a))
	}
	first, firstErr := op.TwoProd(p, c)
	second, secondErr := op.TwoProd(q, d)
	sum, sumErr := op.TwoSum(first, second)
	return (sum - a) + (sumErr + (firstErr + secondErr))
}

// complexDivCorrected needs |z| and |w| within a factor of about hypotLimit64 of 1.
func complexDivCorrected(a, b, c, d float64, how complexDivCorrection) (re, im float64) {
	re, im, reciprocal := complexDivPlain(a, b, c, d)
	if how == complexDivUncorrected {
		return re, im
	}
	e, f := complexDivExcess(re, c, -im, d, a, how), complexDivExcess(re, d, im, c, b, how)
	// Starting from +0 keeps these sums from being -0, so a zero part keeps its sign.
	reOver, imOver := op.MulAdd(e, c, op.MulAdd(f, d, 0)), op.MulAdd(f, c, op.MulAdd(-e, d, 0))
	return op.MulAdd(reOver, -reciprocal, re), op.MulAdd(imOver, -reciprocal, im)
}

// complexDivDirection returns what counts of a part of an infinite number. It is
// short of 1, so that the sum of two products with it is finite.
func complexDivDirection(part float64) float64 {
	return op.CopySign(atanChoose(op.Abs(part) == op.Inf[float64](), 0.5, 0), part)
}

// complexDivLimit replaces the quotient where C's Annex G asks for an infinity or a zero.
func complexDivLimit(a, b, c, d, re, im float64) (float64, float64) {
	inf := op.Inf[float64]()
	if c == 0 && d == 0 {
		return float64(op.CopySign(inf, c) * a), float64(op.CopySign(inf, c) * b)
	}
	zInfinite, wInfinite := hypotInfinite(a, b), hypotInfinite(c, d)
	if zInfinite == wInfinite {
		return re, im
	}
	if zInfinite {
		// Doubled, a direction cannot make a subnormal part of w vanish.
		a, b = float64(2*complexDivDirection(a)), float64(2*complexDivDirection(b))
	} else {
		c, d = complexDivDirection(c), complexDivDirection(d)
	}
	re, im = complexDivNumerator(a, b, c, d)
	size := atanChoose(zInfinite, inf, 0)
	return float64(re * size), float64(im * size)
}

// complexDivScale returns the root of a factor that makes a number with this
// squared modulus ordinary, and its reciprocal.
func complexDivScale(norm float64) (in, out float64) {
	if withinFactor(norm, hypotLimit64*hypotLimit64) {
		return 1, 1
	}
	return towardOne(norm, complexSqrtScale)
}

// complexDiv128 returns z/w for operands of any size.
func complexDiv128(z, w complex128, how complexDivCorrection) complex128 {
	const limit = hypotLimit64 * hypotLimit64
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	zNorm, wNorm := op.MulAdd(a, a, float64(b*b)), op.MulAdd(c, c, float64(d*d))
	if !op.Unlikely(!(zNorm+wNorm < limit) || op.Min(zNorm, wNorm) < 1/limit) {
		return complex(complexDivCorrected(a, b, c, d, how))
	}
	zIn, zOut := complexDivScale(zNorm)
	wIn, _ := complexDivScale(wNorm)
	re, im := complexDivCorrected(float64(a*zIn*zIn), float64(b*zIn*zIn), float64(c*wIn*wIn), float64(d*wIn*wIn), how)
	out := float64(zOut * wIn)
	return complex(complexDivLimit(a, b, c, d, float64(re*out*out), float64(im*out*out)))
}

// ComplexDivRelaxed128 is the quotient within 6 ULP of its larger part. In units of 2^-53
// the numerator errs by 1 + √2, |w|² by 2 and the division by 1.
// Worst known input: 0x1.f0d9cb186d618p+02+0x1.6013e5a72903p-01i, -0x1.70afb12ec56p-03+0x1.1010e21abfc5p+01i, which errs by 3.1366 ULP of the larger part.
func ComplexDivRelaxed128(z, w complex128) complex128 {
	return complexDiv128(z, w, complexDivUncorrected)
}

// ComplexDivFast128 is the quotient within 3.5 ULP of its larger part, and 1.5 with FMA.
// Worst known input: 0x1.19ba8789c6986p+03+0x1.5e90185cf704p+00i, -0x1.237658a548df8p+00-0x1.2d9c23a80c77dp+03i, which errs by 1.3124 ULP of the larger part.
func ComplexDivFast128(z, w complex128) complex128 {
	return complexDiv128(z, w, complexDivRoundedRemainder)
}

// ComplexDivPrecise128 is the quotient within 0.501 ULP of its larger part, or 0.75
// if that is subnormal, and so rounded twice.
// Worst known input: 0x1.8p-01+0x1.8p-01i, -0x1.8000000000001p+1021+0x1.8p-01i, which errs by 0.6667 ULP of the larger part.
//
//mth:unfused
func ComplexDivPrecise128(z, w complex128) complex128 {
	return complexDiv128(z, w, complexDivExactRemainder)
}

// ComplexDivPrecise64 is the quotient within 0.501 ULP in each part, as all products
// of parts are exact in float64.
// Worst known input: 0x0p+00+0x1p-149i, 0x1p+00+0x1p+00i, which errs by 0.5000 ULP of the larger part.
//
//mth:unfused
func ComplexDivPrecise64(z, w complex64) complex64 {
	a, b := complexWiden(z)
	c, d := complexWiden(w)
	re, im := complexDivNumerator(a, b, c, d)
	reciprocal := 1 / op.MulAdd(c, c, float64(d*d))
	re, im = float64(re*reciprocal), float64(im*reciprocal)
	if op.Unlikely(!(op.Abs(re) < op.Inf[float64]())) {
		re, im = complexDivLimit(a, b, c, d, re, im)
	}
	return complexNarrow(re, im)
}

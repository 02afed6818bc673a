package impl

import "github.com/mthintrin/mthintrin/impl/op"

// The larger part of √(x + iy) is t = √((|z| + |x|)/2), and the smaller one is
// |y|/(2t). Nothing cancels. The larger part is the real one unless x is negative.
//
// Only t is computed from a scaled z. It is always a normal number, so the
// quotient underflows only if the result does.

// complexSqrtScale is the root of hypotScale64.
const complexSqrtScale = 0x1p350

// complexSqrtTwice returns 2t, given x² + y².
func complexSqrtTwice(x, norm float64) float64 {
	sum := op.Sqrt(norm) + op.Abs(x)
	return op.Sqrt(sum + sum)
}

// complexSqrtLimit replaces the parts of the root if z is zero or infinite.
func complexSqrtLimit(x, y, large, small float64) (float64, float64) {
	a, b, inf := op.Abs(x), op.Abs(y), op.Inf[float64]()
	switch {
	case b == inf || a+b == 0:
		return b, b
	case a == inf:
		return inf, float64(b * 0)
	}
	return large, small
}

// complexSqrtArrange returns the real and the imaginary part.
func complexSqrtArrange(x, y, large, small float64) (re, im float64) {
	left := signBit(x)
	return atanChoose(left, small, large), op.FlipSign(atanChoose(left, large, small), y)
}

// ComplexSqrtPrecise64 is the square root within 0.501 ULP in each part.
// Worst known input: 0x1.fffffep+23+0x1.fffffep-01i, which errs by 0.5000 ULP.
//
//mth:unfused
func ComplexSqrtPrecise64(z complex64) complex64 {
	x, y := complexWiden(z)
	twice := complexSqrtTwice(x, op.MulAdd(x, x, float64(y*y)))
	large, small := float64(twice*0.5), op.Abs(y)/twice
	if op.Unlikely(!withinFactor(twice, complexSqrtScale)) {
		large, small = complexSqrtLimit(x, y, large, small)
	}
	return complexNarrow(complexSqrtArrange(x, y, large, small))
}

// ComplexSqrtFast128 is the square root within 3 ULP in each part. In units of
// 2^-53, |z| errs by 2, the sum by 3 and t by 2.5; the quotient adds half an ULP.
// Worst known input: -0x1.90b368a891f75p-04-0x1.2a9a22fdb470ep-01i, which errs by 1.9145 ULP.
func ComplexSqrtFast128(z complex128) complex128 {
	x, y := real(z), imag(z)
	norm := op.MulAdd(x, x, float64(y*y))
	twice := complexSqrtTwice(x, norm)
	unusual := op.Unlikely(!withinFactor(norm, hypotLimit64*hypotLimit64))
	if unusual {
		in, out := towardOne(norm, complexSqrtScale)
		a, b := float64(x*in*in), float64(y*in*in)
		twice = float64(complexSqrtTwice(a, op.MulAdd(a, a, float64(b*b))) * out)
	}
	large, small := float64(twice*0.5), op.Abs(y)/twice
	if unusual {
		large, small = complexSqrtLimit(x, y, large, small)
	}
	return complex(complexSqrtArrange(x, y, large, small))
}

// ComplexSqrtPrecise128 is the square root within 0.501 ULP in each part, or 0.75 in
// a subnormal part, which is rounded twice.
// Worst known input: -0x1.8p+01-0x1.bb63ae8584caap-1021i, which errs by 0.6602 ULP.
//
//mth:unfused
func ComplexSqrtPrecise128(z complex128) complex128 {
	x, y := real(z), imag(z)
	a, b := hypotSorted(x, y)
	// y has a scale of its own, which keeps the remainder of the quotient exact.
	in, out, yIn, yOut := 1.0, 1.0, 1.0, 1.0
	unusual := op.Unlikely(!(withinFactor(a, hypotLimit64) && op.Abs(y) >= 1/hypotLimit64))
	if unusual {
		yIn, yOut = towardOne(op.Abs(y), complexSqrtScale)
		if !withinFactor(a, hypotLimit64) {
			in, out = towardOne(a, complexSqrtScale)
		}
	}
	size, sizeLo := HypotStage64(float64(a*in*in), float64(b*in*in))
	sum, sumLo := op.FastTwoSum(size, float64(op.Abs(x)*in*in))
	twice, twiceLo := doubleSqrt(sum+sum, float64((sumLo+sizeLo)*2))
	twice, twiceLo = float64(twice*out), float64(twiceLo*out)
	quotient, quotientLo := doubleDiv(float64(op.Abs(y)*yIn), 0, twice, twiceLo)
	large, small := float64((twice+twiceLo)*0.5), float64((quotient+quotientLo)*yOut)
	if unusual {
		large, small = complexSqrtLimit(x, y, large, small)
	}
	return complex(complexSqrtArrange(x, y, large, small))
}

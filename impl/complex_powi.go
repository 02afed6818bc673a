package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// z^n by squaring and multiplying, from the top bit of |n| down, and a reciprocal
// for a negative n. So a power is exact wherever its products are, and a z on an
// axis or a diagonal gives true zeros.
//
// Each step's error is multiplied by the rest of the exponent. In hi + lo that
// makes |n| 2^-102 in all. An |n| above 2^40 with |n log z| under 1000 needs a z next
// to 1, where the first steps err only by 2^-102 of their distance from 1.

const (
	// Up to complexPowiShort, plain float64 steps err by 2^-27.8 in all.
	complexPowiShort = 1 << 24
	// A power with an exponent of ±complexPowiFar is infinite or zero.
	complexPowiFar = 2000
)

// ComplexPowiFast64 is z^n within 0.7 ULP of the larger part.
func ComplexPowiFast64(z complex64, n int32) complex64 {
	return complexPowi64(z, complexPowiCount(int64(n), 32))
}

// ComplexPowkFast64 is ComplexPowiFast64 for a 64-bit n.
func ComplexPowkFast64(z complex64, n int64) complex64 {
	return complexPowi64(z, complexPowiCount(n, 64))
}

// ComplexPowiPrecise64 is ComplexPowiFast64 with the same bits at every level.
//
//mth:unfused
func ComplexPowiPrecise64(z complex64, n int32) complex64 { return ComplexPowiFast64(z, n) }

// ComplexPowkPrecise64 is ComplexPowkFast64 with the same bits at every level.
//
//mth:unfused
func ComplexPowkPrecise64(z complex64, n int64) complex64 { return ComplexPowkFast64(z, n) }

// ComplexPowiFast128 is z^n within 0.51 ULP of the larger part, or 0.76 where a
// subnormal is rounded twice.
func ComplexPowiFast128(z complex128, n int32) complex128 {
	return complex(complexPowi(real(z), imag(z), complexPowiCount(int64(n), 32)))
}

// ComplexPowkFast128 is ComplexPowiFast128 for a 64-bit n.
func ComplexPowkFast128(z complex128, n int64) complex128 {
	return complex(complexPowi(real(z), imag(z), complexPowiCount(n, 64)))
}

// ComplexPowiPrecise128 is ComplexPowiFast128 with the same bits at every level.
//
//mth:unfused
func ComplexPowiPrecise128(z complex128, n int32) complex128 { return ComplexPowiFast128(z, n) }

// ComplexPowkPrecise128 is ComplexPowkFast128 with the same bits at every level.
//
//mth:unfused
func ComplexPowkPrecise128(z complex128, n int64) complex128 { return ComplexPowkFast128(z, n) }

// complexPowiExponent is n, its size, and the bit below the top one of that size.
type complexPowiExponent struct {
	n           int64
	size, first uint64
}

// complexPowiCount takes apart an n that has the given width.
func complexPowiCount(n int64, width int) complexPowiExponent {
	size := uint64(n)
	if n < 0 {
		size = -size
	}
	smeared := size >> 1
	for shift := 1; shift < width; shift *= 2 {
		smeared |= smeared >> shift
	}
	return complexPowiExponent{n, size, smeared ^ smeared>>1}
}

// complexPowi64 takes plain steps, and leaves to complexPowi what is too long for
// them or out of their range.
func complexPowi64(z complex64, e complexPowiExponent) complex64 {
	x, y := complexWiden(z)
	re, im := x, y
	for bit := e.first; bit != 0; bit >>= 1 {
		re, im = float64((re-im)*(re+im)), float64((re+re)*im)
		if e.size&bit != 0 {
			re, im = op.MulAdd(re, x, float64(-im*y)), op.MulAdd(re, y, float64(im*x))
		}
	}
	norm := op.MulAdd(re, re, float64(im*im))
	if op.Unlikely(!(norm > 0x1p-1000 && norm < 0x1p1000) || e.size&^(complexPowiShort-1) != 0) {
		return complexNarrow(complexPowi(x, y, e))
	}
	if e.n < 0 {
		reciprocal := 1 / norm
		re, im = float64(re*reciprocal), float64((0-im)*reciprocal)
	}
	if e.n == 0 {
		return 1
	}
	return complexNarrow(re, im)
}

// complexPower is (re + i im) * 2^k, with both parts as hi + lo.
type complexPower struct{ re, reLo, im, imLo, k float64 }

func complexPowi(x, y float64, e complexPowiExponent) (re, im float64) {
	base := complexPowiBase(x, y)
	p := base
	for bit := e.first; bit != 0; bit >>= 1 {
		factor := complexPower{re: 1}
		if e.size&bit != 0 {
			factor = base
		}
		p = p.squared().times(factor).normalized()
	}
	if e.n < 0 {
		p = p.reciprocal()
	}
	k := clamp(p.k, complexPowiFar)
	switch {
	case e.n == 0:
		return 1, 0
	case x != x || y != y:
		return x + y, x + y
	case e.n == 1: // scaling may have cost the smaller part its bits
		return x, y
	}
	return scaleWide(p.re+p.reLo, k), scaleWide(p.im+p.imLo, k)
}

// complexPowiBase returns z with its larger part from 2^-51 to 4. Zero and
// infinity become numbers far out of range.
func complexPowiBase(x, y float64) complexPower {
	size := op.Max(op.Abs(x), op.Abs(y))
	scale, k := complexPowiScale(op.Min(math.MaxFloat64, op.Max(0x1p-1022, size)))
	re, im := float64(clamp(x, math.MaxFloat64)*scale), float64(clamp(y, math.MaxFloat64)*scale)
	if size == 0 {
		re, k = 1, -complexPowiFar
	}
	if size > math.MaxFloat64 {
		k = complexPowiFar
	}
	return complexPower{re: re, im: im, k: k}
}

// complexPowiScale returns the 2^-k that takes a normal size into [2, 4), and k.
func complexPowiScale(size float64) (scale, k float64) {
	const exponentField = 0x7ff << 52
	bits := math.Float64bits(size)
	return math.Float64frombits(^bits & exponentField), math.Float64frombits(bits>>52|math.Float64bits(0x1p52)) - (0x1p52 + 1024)
}

// squared fuses nothing that would tell the parts apart, so equal ones cancel exactly.
func (p complexPower) squared() complexPower {
	first, firstLo := op.TwoProd(p.re, p.re)
	second, secondLo := op.TwoProd(p.im, p.im)
	twiceRe, twiceIm := p.re+p.re, p.im+p.im
	re, reLo := op.TwoSum(first, -second)
	reLo += op.MulAdd(twiceRe, p.reLo, firstLo) - op.MulAdd(twiceIm, p.imLo, secondLo)
	im, imLo := doubleMul(p.re, p.reLo, p.im, p.imLo)
	return complexPower{re, reLo, im + im, imLo + imLo, p.k + p.k}
}

// times takes a factor without low parts.
func (p complexPower) times(f complexPower) complexPower {
	re, reLo := p.dot(f.re, -f.im)
	im, imLo := p.dot(f.im, f.re)
	return complexPower{re, reLo, im, imLo, p.k + f.k}
}

// dot returns a*re + b*im.
func (p complexPower) dot(a, b float64) (hi, lo float64) {
	first, firstLo := op.TwoProd(a, p.re)
	second, secondLo := op.TwoProd(b, p.im)
	hi, lo = op.TwoSum(first, second)
	return op.FastTwoSum(hi, lo+(op.MulAdd(a, p.reLo, firstLo)+op.MulAdd(b, p.imLo, secondLo)))
}

func (p complexPower) normalized() complexPower {
	scale, k := complexPowiScale(op.Max(op.Abs(p.re), op.Abs(p.im)))
	return complexPower{float64(p.re * scale), float64(p.reLo * scale), float64(p.im * scale), float64(p.imLo * scale), p.k + k}
}

func (p complexPower) reciprocal() complexPower {
	norm, normLo := p.dot(p.re, p.im)
	normLo += op.MulAdd(p.re, p.reLo, float64(p.im*p.imLo))
	re, reLo := doubleDiv(p.re, p.reLo, norm, normLo)
	im, imLo := doubleDiv(-p.im, -p.imLo, norm, normLo)
	return complexPower{re, reLo, im, imLo, -p.k}
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// z^(2m) = (z^m)², and z^(2m+1) = (z^m)² z. These steps follow the bits of |n| from the
// top down, and a negative n ends with a reciprocal. So a power is exact wherever
// its products are, and a z on an axis or a diagonal gives true zeros.
//
// Each step's error is multiplied by the rest of the exponent. In hi + lo that
// makes |n| 2^-102 in all.

const (
	// From this |n| on, hi + lo is too short, and complexPowiWide takes over.
	complexPowiHuge = 1 << 40
	// Below complexPowiShort, plain float64 steps err by 2^-29.8 in all, and steps
	// that let lo grow by 2^-59.
	complexPowiShort = 1 << 22
	// While a power's squared modulus is within this factor of 1, no lo underflows.
	complexPowiRange = 0x1p900
	// A power with an exponent of ±complexPowiFar is infinite or zero.
	complexPowiFar = 2000
)

// ComplexPowiFast64 is z^n within 0.53 ULP of the larger part.
// Worst known input: -0x1p+00-0x1.fffffep-01i, -142, which errs by 0.5000 ULP of the larger part.
func ComplexPowiFast64(z complex64, n int32) complex64 {
	return complexPowi64(z, complexPowiCount(int64(n), 32))
}

// ComplexPowkFast64 is ComplexPowiFast64 for a 64-bit n.
// Worst known input: -0x1p+00-0x1.fffffep-01i, -142, which errs by 0.5000 ULP of the larger part.
func ComplexPowkFast64(z complex64, n int64) complex64 {
	e := complexPowiCount(n, 64)
	if e.isHuge() {
		return complex64(complexPowkWide(complex128(z), n))
	}
	return complexPowi64(z, e)
}

// ComplexPowiPrecise64 is ComplexPowiFast64 with the same bits at every level.
// Worst known input: -0x1p+00-0x1.fffffep-01i, -142, which errs by 0.5000 ULP of the larger part.
//
//mth:unfused
func ComplexPowiPrecise64(z complex64, n int32) complex64 { return ComplexPowiFast64(z, n) }

// ComplexPowkPrecise64 is ComplexPowkFast64 with the same bits at every level.
// Worst known input: -0x1p+00-0x1.fffffep-01i, -142, which errs by 0.5000 ULP of the larger part.
//
//mth:unfused
func ComplexPowkPrecise64(z complex64, n int64) complex64 { return ComplexPowkFast64(z, n) }

// ComplexPowiFast128 is z^n within 0.53 ULP of the larger part, or 0.77 where a
// subnormal is rounded twice.
// Worst known input: -0x1.52a80b587e837p-01+0x1.8p-01i, -2147483647, which errs by 0.7447 ULP of the larger part.
func ComplexPowiFast128(z complex128, n int32) complex128 {
	return complexPowi128(z, complexPowiCount(int64(n), 32))
}

// ComplexPowkFast128 is ComplexPowiFast128 for a 64-bit n.
// Worst known input: -0x1.965feb53d6e3cp+340+0x1.8p-01i, -3, which errs by 0.7336 ULP of the larger part.
func ComplexPowkFast128(z complex128, n int64) complex128 {
	e := complexPowiCount(n, 64)
	if e.isHuge() {
		return complexPowkWide(z, n)
	}
	return complexPowi128(z, e)
}

// ComplexPowiPrecise128 has the bound of ComplexPowiFast128, and the same bits at every level.
// Worst known input: -0x1.52a80b587e837p-01+0x1.8p-01i, -2147483647, which errs by 0.7447 ULP of the larger part.
//
//mth:unfused
func ComplexPowiPrecise128(z complex128, n int32) complex128 {
	return complex(complexPowiScaled(real(z), imag(z), complexPowiCount(int64(n), 32)))
}

// ComplexPowkPrecise128 is ComplexPowiPrecise128 for a 64-bit n.
// Worst known input: -0x1.965feb53d6e3cp+340+0x1.8p-01i, -3, which errs by 0.7336 ULP of the larger part.
//
//mth:unfused
func ComplexPowkPrecise128(z complex128, n int64) complex128 {
	e := complexPowiCount(n, 64)
	if e.isHuge() {
		return complexPowkWide(z, n)
	}
	return complex(complexPowiScaled(real(z), imag(z), e))
}

//mth:lanewise
func complexPowkWide(z complex128, n int64) complex128 {
	return complex(complexPowiWide(real(z), imag(z), wide.FromInt(n)))
}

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

func (e complexPowiExponent) isHuge() bool { return op.Unlikely(e.size&^(complexPowiHuge-1) != 0) }

// needsScaling reports whether a power with this squared modulus, taken without
// scaling, is out of range or has had too many steps.
func (e complexPowiExponent) needsScaling(norm float64) bool {
	return op.Unlikely(!(norm > 1/complexPowiRange && norm < complexPowiRange) || e.size&^(complexPowiShort-1) != 0)
}

// factor returns z if the exponent has this bit, and otherwise 1.
func (e complexPowiExponent) factor(z complexPower, bit uint64) complexPower {
	if e.size&bit == 0 {
		return complexPower{re: 1}
	}
	return z
}

// complexPowi64 takes its steps in plain float64, which has 29 bits to spare.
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
	if e.needsScaling(norm) {
		return complexNarrow(complexPowiScaled(x, y, e))
	}
	if e.n < 0 {
		reciprocal := 1 / norm
		re, im = float64(re*reciprocal), float64(-im*reciprocal)
	}
	if e.n == 0 {
		return 1
	}
	return complexNarrow(complexPowSignZeros(x, y, e.n, re, im))
}

// complexPowi128 takes its steps in pairs, and scales only if the power needs it.
func complexPowi128(z complex128, e complexPowiExponent) complex128 {
	base := complexPower{re: real(z), im: imag(z)}
	p := base
	for bit := e.first; bit != 0; bit >>= 1 {
		p = p.squared().times(e.factor(base, bit))
	}
	if norm, _ := p.norm(); e.needsScaling(norm) {
		return complex(complexPowiScaled(real(z), imag(z), e))
	}
	if e.n < 0 {
		p = p.reciprocal()
	}
	if e.n == 0 {
		return 1
	}
	return complex(complexPowSignZeros(real(z), imag(z), e.n, p.re+p.reLo, p.im+p.imLo))
}

// complexPowSignZeros gives a zero part of re + i im its sign, where that is x + iy
// to a real power with the sign of n.
//
// A zero part of the base stands for a tiny number, which turns the base off its axis.
// The power turns the same way, or the other way if n is negative, and that decides
// the sign. A diagonal counts as turned off the imaginary axis.
func complexPowSignZeros(x, y float64, n int64, re, im float64) (float64, float64) {
	// Each of these words holds its answer in the sign bit.
	const sign = 1 << 63
	nearRealAxis := math.Float64bits(op.Abs(y) - op.Abs(x))
	counterclockwise := math.Float64bits(x) ^ math.Float64bits(y) ^ nearRealAxis ^ uint64(n)
	reZero := math.Float64frombits(sign & (counterclockwise ^ math.Float64bits(im)))
	imZero := math.Float64frombits(sign &^ (counterclockwise ^ math.Float64bits(re)))
	// 0 - part is +0 for either zero, and subtracting that changes nothing.
	return reZero - (0 - re), imZero - (0 - im)
}

// complexPowiScaled takes any z, and an |n| below complexPowiHuge. It keeps the power's exponent apart, and each lo small.
func complexPowiScaled(x, y float64, e complexPowiExponent) (re, im float64) {
	base, baseK := complexPowiBase(x, y)
	p, k := base, baseK
	for bit := e.first; bit != 0; bit >>= 1 {
		next, gained := p.squared().times(e.factor(base, bit)).normalized()
		if e.size&bit != 0 {
			gained += baseK
		}
		p, k = next, op.MulAdd(k, 2, gained)
	}
	if e.n < 0 {
		p, k = p.reciprocal(), -k
	}
	k = clamp(k, complexPowiFar)
	switch {
	case e.n == 0:
		return 1, 0
	case e.n == 1: // scaling may have cost the smaller part its bits
		return x, y
	case x != x || y != y:
		return x + y, x + y
	}
	re, im = complexPowSignZeros(base.re, base.im, e.n, p.re+p.reLo, p.im+p.imLo)
	return scaleWide(re, k), scaleWide(im, k)
}

// complexPowiBase returns z as base * 2^k, with the larger part from 2^-51 to 4.
// Zero and infinity become numbers far out of range.
func complexPowiBase(x, y float64) (base complexPower, k float64) {
	size := op.Max(op.Abs(x), op.Abs(y))
	scale, k := complexPowiScale(op.Min(math.MaxFloat64, op.Max(0x1p-1022, size)))
	re, im := float64(x*scale), float64(y*scale)
	if size == 0 {
		re, k = op.CopySign(1, x), -complexPowiFar
	}
	if size > math.MaxFloat64 {
		re, im, k = complexPowiStandIn(x), complexPowiStandIn(y), complexPowiFar
	}
	return complexPower{re: re, im: im}, k
}

// complexPowiStandIn replaces a part of an infinite base. A finite part becomes
// too small for any exponent to turn the power far from its axis.
func complexPowiStandIn(part float64) float64 {
	if part == 0 {
		return part
	}
	return op.CopySign(atanChoose(op.Abs(part) > math.MaxFloat64, 1, 0x1p-100), part)
}

// complexPowiScale returns the 2^-k that takes a normal size into [2, 4), and k.
func complexPowiScale(size float64) (scale, k float64) {
	const exponentField = 0x7ff << 52
	bits := math.Float64bits(size)
	return math.Float64frombits(^bits & exponentField), powTopField(bits, 1024)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// z^w = exp(w log z) = e^size (cos(angle) + i sin(angle)). The errors of size and
// angle count absolutely, so for |w log z| up to 1000 the logarithm needs ten more
// bits than the result. Beyond that, complexPowWide takes over. A real integer w
// goes to the algorithm of ComplexPowk, and gives its bits.

const (
	// Below this |w log z| the vector code keeps its bound.
	complexPowReach = 1000
	// Below complexPowRoughReach, size and angle err by far less than complexPowRoughError.
	// That is enough to tell the signs of a result that overflows.
	complexPowRoughReach, complexPowRoughError = 0x1p19, 0x1p-16
)

// ComplexPowFast64 is z^w within 1 ULP of the larger part: the budget of
// ComplexExpFast64, and 0.04 for the logarithm.
// Worst known input: 0x1.37cd28p+00+0x1.da65acp+00i, 0x1.f75c5ap+00-0x1.84c25ap+00i, which errs by 0.5801 ULP of the larger part.
func ComplexPowFast64(z, w complex64) complex64 {
	if e, isShort := complexPowShortInteger(complex128(w)); isShort {
		return complexPowi64(z, e)
	}
	a, b := complexWiden(w)
	p := complexPowExponent{z: complex128(z), w: complex128(w)}
	p.length, p.phase = complexLogWidened(complexWiden(z))
	p.size, p.angle = op.MulAdd(a, p.length, float64(-b*p.phase)), op.MulAdd(a, p.phase, float64(b*p.length))
	step, _, _ := trigPi(0.5)
	n, shifted := expNearest(p.angle, 2*constants.TrigInversePi)
	r := op.MulAdd(n, -step, p.angle)
	sin, cos := complexSincosWidened(r, shifted)
	modulus := complexExpWidened(p.size)
	return complexNarrow(p.finish(float64(modulus*cos), float64(modulus*sin), r))
}

// ComplexPowPrecise64 is ComplexPowFast64 with the same bits at every level.
// Worst known input: 0x1.37cd28p+00+0x1.da65acp+00i, 0x1.f75c5ap+00-0x1.84c25ap+00i, which errs by 0.5801 ULP of the larger part.
//
//mth:unfused
func ComplexPowPrecise64(z, w complex64) complex64 { return ComplexPowFast64(z, w) }

// ComplexPowFast128 is z^w within 4 ULP of the larger part. The modulus errs by 1.4
// units, the sine or cosine by 1.2 and the rounding of its argument by 0.5, the
// logarithm by 0.35 and the product by 0.5 ULP.
// Worst known input: -0x1.23bc4c9bfc312p-09-0x1.db7e797dd383ap-03i, -0x1.385df06116e08p-06+0x1.8999a2bbe826ep+06i, which errs by 2.1901 ULP of the larger part.
func ComplexPowFast128(z, w complex128) complex128 {
	if e, isShort := complexPowShortInteger(w); isShort {
		return complexPowi128(z, e)
	}
	p := complexPowExponentOf(z, w)
	rHi, rLo, shifted := expReduceParts(p.size)
	rLo += p.sizeLo
	r := rHi + rLo
	m := 1 + (rHi + op.MulAdd(op.Horner(r, constants.ExpFast64Poly[:]), float64(r*r), rLo))
	angle, steps := p.reduced(0.5)
	sin, cos := sincosReduced(angle, 0, steps)
	re, im := complexExpParts(p.size, m, shifted, sin, cos)
	return complex(p.finish(re, im, angle))
}

// ComplexPowPrecise128 is z^w within 1 ULP of the larger part. The logarithm adds
// 0.35 ULP to the error of complexRoundPart, or half of that to a subnormal.
// Worst known input: 0x1.8p-01+0x1.8p-01i, 0x1.8p-01+0x1.c2fa71bdb37e3p+09i, which errs by 0.6717 ULP of the larger part.
//
//mth:unfused
func ComplexPowPrecise128(z, w complex128) complex128 {
	if e, isShort := complexPowShortInteger(w); isShort {
		return complex(complexPowiScaled(real(z), imag(z), e))
	}
	p := complexPowExponentOf(z, w)
	size := complexExpClamp(p.size)
	n, shifted := expNearest(size, 128*constants.Log2E)
	rLo := op.MulAdd(n, -constants.ExpLn2Lo64/128, p.sizeLo)
	modulus := complexCut(expReduced64(shifted, op.MulAdd(n, -constants.ExpLn2Hi64/128, size), rLo))
	angle, steps := p.reduced(1.0 / 256)
	sin, cos := complexTrigFactors(sincosStage64(angle, 0, steps))
	k := expStageExponent(shifted)
	return complex(p.finish(complexRoundPart(modulus, cos, k), complexRoundPart(modulus, sin, k), angle))
}

// complexPowIsInteger reports whether w is real, and an integer or infinite.
func complexPowIsInteger(w complex128) bool {
	return op.Unlikely(imag(w) == 0 && real(w) == op.RoundToEven(real(w)))
}

// complexPowShortInteger takes w apart if it is a real integer below complexPowiHuge in size.
func complexPowShortInteger(w complex128) (e complexPowiExponent, isShort bool) {
	if complexPowIsInteger(w) && op.Abs(real(w)) < complexPowiHuge {
		n := int64(math.Float64bits(real(w)+shifter64) - math.Float64bits(shifter64))
		return complexPowiCount(n, 64), true
	}
	return complexPowiExponent{}, false
}

// complexPowExponent is w log z, beside what it was made from.
type complexPowExponent struct {
	size, sizeLo, angle, angleLo float64
	z, w                         complex128
	length, phase                float64
}

// complexPowExponentOf multiplies w = a + ib by log z = length + i phase, in pairs:
// size is a length - b phase, and angle is a phase + b length.
func complexPowExponentOf(z, w complex128) complexPowExponent {
	length, lengthLo, phase, phaseLo := complexLogPair(real(z), imag(z))
	p := complexPowExponent{z: z, w: w, length: length, phase: phase}
	a, b := real(w), imag(w)
	length, lengthLo = op.FastTwoSum(length, lengthLo)
	phase, phaseLo = op.FastTwoSum(phase, phaseLo)
	p.size, p.sizeLo = complexPowDot(a, length, lengthLo, -b, phase, phaseLo)
	p.angle, p.angleLo = complexPowDot(a, phase, phaseLo, b, length, lengthLo)
	return p
}

// complexPowDot returns a*u + b*v as hi + lo. It is NaN if a product overflows.
func complexPowDot(a, u, uLo, b, v, vLo float64) (hi, lo float64) {
	first, firstLo := complexPowProduct(a, u, uLo)
	second, secondLo := complexPowProduct(b, v, vLo)
	hi, lo = op.TwoSum(first, second)
	return op.FastTwoSum(hi, lo+(firstLo+secondLo))
}

// complexPowProduct returns a * (u + uLo), to 2^-75, for an a of any size.
func complexPowProduct(a, u, uLo float64) (hi, lo float64) {
	if op.Fused() {
		hi, lo = op.TwoProd(a, u)
		return hi, op.FMA(a, uLo, lo)
	}
	factor, head := complexCut(u, uLo), upperHalf(a)
	return float64(head * factor.head), op.MulAdd(a, factor.tail, float64((a-head)*factor.head))
}

// reduced is trigReduce for the angle, to one float with a small absolute error.
func (p complexPowExponent) reduced(scale float64) (r, shifted float64) {
	first, second, _ := trigPi(scale)
	n, shifted := expNearest(p.angle, float64(constants.TrigInversePi/scale))
	return trigResidual(n, first, p.angle) + op.MulAdd(n, -second, p.angleLo), shifted
}

// finish returns z^w, given the parts that the vector code made of it and its reduced angle r.
func (p complexPowExponent) finish(re, im, r float64) (float64, float64) {
	x, y, a, b := real(p.z), imag(p.z), real(p.w), imag(p.w)
	if p.angle == 0 { // the sums that made the angle have lost the sign of its zero
		im = float64(a * p.phase * 0)
	}
	inf := op.Inf[float64]()
	if complexPowIsInteger(p.w) && op.Abs(a) < inf {
		return complexPowiWide(x, y, wide.From(a))
	}
	norm := op.MulAdd(p.size, p.size, float64(p.angle*p.angle))
	if !op.Unlikely(!(norm < complexPowReach*complexPowReach)) {
		return re, im
	}
	if finite := op.Abs(p.length) < inf && op.Abs(a) < inf && op.Abs(b) < inf; !finite {
		return p.limit()
	}
	vanishes := p.size < -complexPowReach
	bothOverflow := p.size > complexPowReach && op.Abs(r) > complexPowRoughError
	if norm < complexPowRoughReach*complexPowRoughReach && (vanishes || bothOverflow) {
		return re, im
	}
	return complexPowWide(x, y, wide.From(a), wide.From(b))
}

// limit returns z^w where log z or w is not finite. A result that has no
// direction lies on the positive real axis.
func (p complexPowExponent) limit() (re, im float64) {
	a, b := real(p.w), imag(p.w)
	// The logarithm is below 2^10 or infinite, so these products cannot overflow.
	size := float64(a*float64(p.length*0x1p-11)) - float64(b*float64(p.phase*0x1p-11))
	cos, sin := 1.0, 0.0
	if b == 0 {
		cos, sin = complexPowDirection(a, p.phase)
	}
	switch {
	case size == 0:
		return 1, 0
	case real(p.z) == 0 && imag(p.z) == 0 && a > 0, size < 0:
		return op.CopySign(0, cos), op.CopySign(0, sin)
	case size > 0:
		return complexPowTimesInfinity(cos), complexPowTimesInfinity(sin)
	}
	return size, size
}

// complexPowDirection returns numbers with the signs and the zeros of cos(a phase) and
// sin(a phase), where phase stands for a multiple of π/4. An infinite a counts as a multiple of 8.
func complexPowDirection(a, phase float64) (cos, sin float64) {
	size := op.Min(op.Abs(a), 0x1p60)
	modulo8 := size - float64(8*op.Floor(float64(size*0.125)))
	eighths := op.RoundToEven(float64(op.Abs(phase) * (4 / math.Pi)))
	turns := float64(modulo8 * eighths * 0.125)
	turns -= op.RoundToEven(turns)
	sin = float64(turns * (0.5 - op.Abs(turns)))
	return 0.25 - op.Abs(turns), op.FlipSign(op.FlipSign(sin, a), phase)
}

// complexPowTimesInfinity keeps a zero, and makes any other number infinite.
func complexPowTimesInfinity(x float64) float64 {
	return atanChoose(x == 0, x, op.CopySign(op.Inf[float64](), x))
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// z^w = exp(w log z) = e^size (cos(angle) + i sin(angle)). The errors of size and
// angle count absolutely, so for |w log z| up to 1000 the logarithm needs ten more
// bits than the result. Beyond that the accuracy falls off in proportion. An angle
// too large to reduce leaves the direction arbitrary, and the modulus right.

// complexPowReach is just above π/4: a reduced angle is clamped to it.
const complexPowReach = 0.7856

// ComplexPowFast64 is z^w within 1 ULP of the larger part: the budget of
// ComplexExpFast64, and 0.04 for the logarithm.
func ComplexPowFast64(z, w complex64) complex64 {
	a, b := complexWiden(w)
	length, phase := complexLogWidened(complexWiden(z))
	size := op.MulAdd(a, length, float64(-b*phase))
	if op.Unlikely(!(op.Abs(size) < op.Inf[float64]())) {
		return complexNarrow(complexPowLimit(complex128(z), a, b, length, phase))
	}
	angle := op.MulAdd(a, phase, float64(b*length))
	step, _, _ := trigPi(0.5)
	n, shifted := expNearest(angle, 2*constants.TrigInversePi)
	sin, cos := complexSincosWidened(complexPowConfine(op.MulAdd(n, -step, angle), complexPowReach), shifted)
	modulus := complexExpWidened(size)
	return complexNarrow(float64(modulus*cos), float64(modulus*sin))
}

// ComplexPowPrecise64 is ComplexPowFast64 with the same bits at every level.
//
//mth:unfused
func ComplexPowPrecise64(z, w complex64) complex64 { return ComplexPowFast64(z, w) }

// ComplexPowFast128 is z^w within 4 ULP of the larger part. The modulus errs by 1.4
// units, the sine or cosine by 1.2 and the rounding of its argument by 0.5, the
// logarithm by 0.35 and the product by 0.5 ULP.
func ComplexPowFast128(z, w complex128) complex128 {
	p := complexPowExponentOf(z, w)
	rHi, rLo, shifted := expReduceParts(p.size)
	rLo += p.sizeLo
	r := rHi + rLo
	m := 1 + (rHi + op.MulAdd(op.Horner(r, constants.ExpFast64Poly[:]), float64(r*r), rLo))
	sin, cos := sincosReduced(p.reduced(0.5))
	return p.finish(complexExpParts(p.size, m, shifted, sin, cos))
}

// ComplexPowPrecise128 is z^w within 1 ULP of the larger part. The logarithm adds
// 0.35 ULP to the error of complexRoundPart, or half of that to a subnormal.
//
//mth:unfused
func ComplexPowPrecise128(z, w complex128) complex128 {
	p := complexPowExponentOf(z, w)
	size := complexExpClamp(p.size)
	n, shifted := expNearest(size, 128*constants.Log2E)
	// Only a size that was clamped has a low part beyond this.
	rLo := op.MulAdd(n, -constants.ExpLn2Lo64/128, clamp(p.sizeLo, 0x1p-40))
	modulus := complexCut(expReduced64(shifted, op.MulAdd(n, -constants.ExpLn2Hi64/128, size), rLo))
	sin, cos := complexTrigFactors(sincosStage64(p.reduced(1.0 / 256)))
	k := expStageExponent(shifted)
	return p.finish(complexRoundPart(modulus, cos, k), complexRoundPart(modulus, sin, k))
}

// complexPowExponent is w log z, beside what it was made from.
type complexPowExponent struct {
	size, sizeLo, angle, angleLo float64
	z, w                         complex128
	length, phase                float64
}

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
	factor, head := complexCut(u, uLo), complexHead(a)
	return float64(head * factor.head), op.MulAdd(a, factor.tail, float64((a-head)*factor.head))
}

// reduced is trigReduce for the angle, to one float with a small absolute error.
func (p complexPowExponent) reduced(scale float64) (r, excess, shifted float64) {
	first, second, _ := trigPi(scale)
	n, shifted := expNearest(p.angle, float64(constants.TrigInversePi/scale))
	r = trigResidual(n, first, p.angle) + op.MulAdd(n, -second, p.angleLo)
	return complexPowConfine(r, float64(2*complexPowReach*scale)), 0, shifted
}

func (p complexPowExponent) finish(re, im float64) complex128 {
	if op.Unlikely(!(op.Abs(p.size) < op.Inf[float64]())) {
		return complex(complexPowLimit(p.z, real(p.w), imag(p.w), p.length, p.phase))
	}
	return complex(re, im)
}

// complexPowConfine limits |r|, and turns NaN into the limit.
func complexPowConfine(r, limit float64) float64 { return op.Max(op.Min(r, limit), -limit) }

// complexPowLimit returns z^(a + ib) where the real part of w log z did not come
// out finite. length and phase are the parts of log z. An infinity is +Inf + 0i.
func complexPowLimit(z complex128, a, b, length, phase float64) (re, im float64) {
	// The logarithm is below 2^10 or infinite, so these products cannot overflow.
	size := float64(a*float64(length*0x1p-11)) - float64(b*float64(phase*0x1p-11))
	switch {
	case a == 0 && b == 0, size == 0:
		return 1, 0
	case real(z) == 0 && imag(z) == 0 && a > 0, size < 0:
		return 0, 0
	case size > 0:
		return op.Inf[float64](), 0
	}
	return size, size
}

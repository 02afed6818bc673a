package impl

import "github.com/mthintrin/mthintrin/impl/op"

// complexPower is a complex number with both parts as hi + lo.
type complexPower struct{ re, reLo, im, imLo float64 }

// squared fuses nothing that would tell the parts apart, so equal ones cancel exactly.
func (p complexPower) squared() complexPower {
	first, firstLo := op.TwoProd(p.re, p.re)
	second, secondLo := op.TwoProd(p.im, p.im)
	twiceRe, twiceIm := p.re+p.re, p.im+p.im
	re, reLo := op.TwoSum(first, -second)
	reLo += op.MulAdd(twiceRe, p.reLo, firstLo) - op.MulAdd(twiceIm, p.imLo, secondLo)
	im, imLo := op.TwoProd(twiceRe, p.im)
	return complexPower{re, reLo, im, op.MulAdd(twiceRe, p.imLo, op.MulAdd(twiceIm, p.reLo, imLo))}
}

// times takes a factor without low parts.
func (p complexPower) times(f complexPower) complexPower {
	re, reLo := p.dot(f.re, -f.im)
	im, imLo := p.dot(f.im, f.re)
	return complexPower{re, reLo, im, imLo}
}

// dot returns a*re + b*im.
func (p complexPower) dot(a, b float64) (hi, lo float64) {
	first, firstLo := op.TwoProd(a, p.re)
	second, secondLo := op.TwoProd(b, p.im)
	hi, lo = op.TwoSum(first, second)
	return hi, lo + (op.MulAdd(a, p.reLo, firstLo) + op.MulAdd(b, p.imLo, secondLo))
}

// normalized returns p over 2^k, with its larger part from 2 to 4 and each lo below an ULP.
func (p complexPower) normalized() (_ complexPower, k float64) {
	p.re, p.reLo = op.FastTwoSum(p.re, p.reLo)
	p.im, p.imLo = op.FastTwoSum(p.im, p.imLo)
	scale, k := complexPowiScale(op.Max(op.Abs(p.re), op.Abs(p.im)))
	return complexPower{float64(p.re * scale), float64(p.reLo * scale), float64(p.im * scale), float64(p.imLo * scale)}, k
}

// norm returns re² + im².
func (p complexPower) norm() (hi, lo float64) {
	hi, lo = p.dot(p.re, p.im)
	return hi, op.MulAdd(p.re, p.reLo, op.MulAdd(p.im, p.imLo, lo))
}

func (p complexPower) reciprocal() complexPower {
	norm, normLo := p.norm()
	re, reLo := doubleDiv(p.re, p.reLo, norm, normLo)
	im, imLo := doubleDiv(-p.im, -p.imLo, norm, normLo)
	return complexPower{re, reLo, im, imLo}
}

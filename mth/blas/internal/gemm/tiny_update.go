package gemm

// fourSums returns the products of two rows of a with two columns of b, each of k
// terms. Inlined, it would keep its variables on the stack.
//
//go:noinline
func fourSums[F Float](a0, a1 unchecked[F], aStep int, b0, b1 unchecked[F], bStep, k int) (s00, s01, s10, s11 F) {
	for i, j := 0, 0; k > 0; k, i, j = k-1, i+aStep, j+bStep {
		x0, x1, y0, y1 := *a0.at(i), *a1.at(i), *b0.at(j), *b1.at(j)
		s00, s01, s10, s11 = s00+x0*y0, s01+x0*y1, s10+x1*y0, s11+x1*y1
	}
	return
}

// realUpdate computes a symmetric C, two rows by two columns at a time. The last
// row of an odd number stands for the missing one.
func (p *Product[F]) realUpdate(withMirror bool) {
	a, b, c := uncheck(p.A.Data), uncheck(p.B.Data), uncheck(p.C.Data)
	aDown, aAcross := p.A.steps()
	bDown, bAcross := p.B.steps()
	down, across := p.C.Stride, 1 // of the lower triangle
	if p.C.Form.has(Upper) {
		down, across = across, down
	}
	alpha, beta := p.Alpha.Re, p.Beta.Re
	for i := 0; i < p.M; i += 2 {
		next := min(i+1, p.M-1)
		for j := 0; j <= i; j += 2 {
			beside := min(j+1, next)
			s00, s01, s10, s11 := fourSums(a.from(i*aDown), a.from(next*aDown), aAcross, b.from(j*bAcross), b.from(beside*bAcross), bDown, p.K)
			if withMirror {
				t00, t01, t10, t11 := fourSums(b.from(i*bAcross), b.from(next*bAcross), bDown, a.from(j*aDown), a.from(beside*aDown), aAcross, p.K)
				s00, s01, s10, s11 = s00+t00, s01+t01, s10+t10, s11+t11
			}
			top, bottom := c.from(i*down+j*across), c.from(next*down+j*across)
			right := (beside - j) * across
			c00, c01, c10, c11 := top.at(0), top.at(right), bottom.at(0), bottom.at(right)
			if i == j { // c01 is in the other triangle, so c10 is written twice instead
				c01, s01 = c10, s10
			}
			s00, s01, s10, s11 = alpha*s00, alpha*s01, alpha*s10, alpha*s11
			if beta != 0 {
				s00, s01, s10, s11 = s00+beta**c00, s01+beta**c01, s10+beta**c10, s11+beta**c11
			}
			*c00, *c01, *c10, *c11 = s00, s01, s10, s11
		}
	}
}

// complexUpdate computes a symmetric or Hermitian C, with real Alpha and Beta.
func (p *Product[F]) complexUpdate() {
	a, b, c := uncheck(p.A.Data), uncheck(p.B.Data), uncheck(p.C.Data)
	aDown, aAcross := p.A.steps()
	bDown, bAcross := p.B.steps()
	aSign, bSign := signOf[F](p.A.Form, Conjugated), signOf[F](p.B.Form, Conjugated)
	alpha, beta, bothSigns := p.Alpha.Re, p.Beta.Re, aSign*bSign
	for i := range p.M {
		lo, hi := p.C.Form.span(i, 0, p.N)
		left, row := a.from(i*aDown), c.from(i*p.C.Stride)
		for j := lo; j < hi; j++ {
			var reRe, reIm, imRe, imIm F
			for k, l, at := p.K, 0, j*bAcross; k > 0; k, l, at = k-1, l+aAcross, at+bDown {
				x0, x1, y0, y1 := *left.at(l), *left.at(l + 1), *b.at(at), *b.at(at + 1)
				reRe, reIm, imRe, imIm = reRe+x0*y0, reIm+x0*y1, imRe+x1*y0, imIm+x1*y1
			}
			re, im, old := alpha*(reRe-bothSigns*imIm), alpha*(bSign*reIm+aSign*imRe), row.pair(2*j)
			if beta != 0 {
				re, im = re+beta*old.Re, im+beta*old.Im
			}
			*old = Scalar[F]{re, im}
		}
		if p.C.Form.has(Hermitian) {
			row.pair(2 * i).Im = 0
		}
	}
}

package gemm_test

import (
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/blas"
)

// result returns what the problem makes of c, by the definitions.
func (p *problem) result() matrix {
	c := p.c
	c.data = slices.Clone(c.data)
	if p.routine == "trsm" && p.alpha != 0 {
		p.substitute(c)
		return c
	}
	term := p.term()
	c.each(func(i, j int, old complex128) (sum complex128) {
		if p.rankUpdate() && !p.inTriangle(i, j) || !p.triangular() && p.beta == 1 && (p.alpha == 0 || p.k == 0) {
			return old
		}
		for l := 0; l < p.k && p.alpha != 0; l++ {
			sum += term(i, j, l)
		}
		if p.beta != 0 && !p.triangular() {
			sum += p.beta * old
		}
		if i == j && p.rankUpdate() && p.hermitian() {
			return complex(real(sum), 0)
		}
		return sum
	})
	return c
}

func (p *problem) mirror() blas.Transpose {
	if p.hermitian() {
		return blas.ConjTrans
	}
	return blas.Trans
}

// term returns the terms of the sum for element (i, j).
func (p *problem) term() func(i, j, l int) complex128 {
	a, b := p.a.op(p.tA), p.b.op(p.tB)
	mirrored := func(x complex128) complex128 {
		if p.hermitian() {
			return cmplx.Conj(x)
		}
		return x
	}
	switch p.routine {
	case "syrk", "herk":
		return func(i, j, l int) complex128 { return p.alpha * a(i, l) * mirrored(a(j, l)) }
	case "syr2k", "her2k":
		b = p.b.op(p.tA)
		return func(i, j, l int) complex128 {
			return p.alpha*a(i, l)*mirrored(b(j, l)) + mirrored(p.alpha)*b(i, l)*mirrored(a(j, l))
		}
	case "symm", "hemm":
		a, b = func(i, j int) complex128 {
			switch {
			case i == j && p.hermitian():
				return complex(real(p.a.at(i, i)), 0)
			case p.inTriangle(i, j):
				return p.a.at(i, j)
			}
			return mirrored(p.a.at(j, i))
		}, p.b.at
		if p.side == blas.Right {
			a, b = b, a
		}
	case "trmm", "trsm":
		return func(i, j, l int) complex128 { return p.alpha * p.triangleTerm(p.c, i, j, l) }
	}
	return func(i, j, l int) complex128 { return p.alpha * a(i, l) * b(l, j) }
}

// triangleAt returns an element of the triangular op(A), if it has one there.
func (p *problem) triangleAt(i, j int) (complex128, bool) {
	switch {
	case i == j && p.diag == blas.Unit:
		return 1, true
	case p.tA == blas.NoTrans:
		return p.a.at(i, j), p.inTriangle(i, j)
	case p.tA == blas.Trans:
		return p.a.at(j, i), p.inTriangle(j, i)
	}
	return cmplx.Conj(p.a.at(j, i)), p.inTriangle(j, i)
}

// triangleTerm is a term of op(A)*X or X*op(A).
func (p *problem) triangleTerm(x matrix, i, j, l int) complex128 {
	if p.side == blas.Left {
		if a, ok := p.triangleAt(i, l); ok {
			return a * x.at(l, j)
		}
	} else if a, ok := p.triangleAt(l, j); ok {
		return x.at(i, l) * a
	}
	return 0
}

func (p *problem) substitute(x matrix) {
	upper := (p.uplo == blas.Upper) == (p.tA == blas.NoTrans)
	for step := range len(x.data) {
		at := step
		if upper == (p.side == blas.Left) {
			at = len(x.data) - 1 - step
		}
		i, j := at/x.stride, at%x.stride
		if j >= x.cols {
			continue
		}
		own, rest := j, p.alpha*x.data[at]
		if p.side == blas.Left {
			own = i
		}
		for l := range p.k {
			if l != own {
				rest -= p.triangleTerm(x, i, j, l)
			}
		}
		pivot, _ := p.triangleAt(own, own)
		x.data[at] = rest / pivot
	}
}

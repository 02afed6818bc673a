package gemm_test

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas"
)

// problem is a call of a level-3 routine, whatever its type.
type problem struct {
	routine     string
	side        blas.Side
	uplo        blas.Uplo
	tA, tB      blas.Transpose
	diag        blas.Diag
	m, n, k     int
	alpha, beta complex128
	a, b, c     matrix // TRMM and TRSM have their B in c
	offsets     []int  // if set, where a, b and c start in one array
}

func (p problem) String() string {
	return fmt.Sprintf("%s side %c uplo %c trans %c%c diag %c m %d n %d k %d alpha %v beta %v strides %d %d %d",
		p.routine, p.side, p.uplo, p.tA, p.tB, p.diag, p.m, p.n, p.k, p.alpha, p.beta, p.a.stride, p.b.stride, p.c.stride)
}

func (p *problem) hermitian() bool  { return strings.HasPrefix(p.routine, "he") }
func (p *problem) triangular() bool { return strings.HasPrefix(p.routine, "tr") }
func (p *problem) rankUpdate() bool { return strings.HasSuffix(p.routine, "k") }

func (p *problem) inTriangle(i, j int) bool { return i == j || i < j == (p.uplo == blas.Upper) }

type matrix struct {
	data               []complex128
	rows, cols, stride int
}

func (x matrix) at(i, j int) complex128 { return x.data[i*x.stride+j] }

// each replaces every element.
func (x matrix) each(f func(i, j int, old complex128) complex128) {
	for i := range x.rows {
		for j := range x.cols {
			x.data[i*x.stride+j] = f(i, j, x.at(i, j))
		}
	}
}

func (x matrix) op(t blas.Transpose) func(i, j int) complex128 {
	switch t {
	case blas.Trans:
		return func(i, j int) complex128 { return x.at(j, i) }
	case blas.ConjTrans:
		return func(i, j int) complex128 { return cmplx.Conj(x.at(j, i)) }
	}
	return x.at
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// untouched fills what a routine must not write. What it must not read is NaN.
const untouched = 777

// generator makes problems.
type generator struct {
	*rand.Rand
	complex bool
	largest int
	number  func() float64
}

func (g generator) element() complex128 {
	if g.complex {
		return complex(g.number(), g.number())
	}
	return complex(g.number(), 0)
}

func (g generator) size() int {
	return oneOf(g.Rand, g.IntN(6), 1+g.IntN(12), 1+g.IntN(g.largest), g.largest-g.IntN(g.largest/2))
}

// matrix returns an X whose op(X) has that size, with gap between its rows.
func (g generator) matrix(t blas.Transpose, rows, cols int, gap complex128) matrix {
	if t != blas.NoTrans {
		rows, cols = cols, rows
	}
	x := matrix{rows: rows, cols: cols, stride: max(1, cols+oneOf(g.Rand, 0, 0, 1, 5))}
	x.data = slices.Repeat([]complex128{gap}, max(0, (rows-1)*x.stride+cols))
	x.each(func(int, int, complex128) complex128 { return g.element() })
	return x
}

func (g generator) problem(routine string) *problem {
	p := &problem{
		routine: routine, m: g.size(), n: g.size(), k: g.size(),
		side: oneOf(g.Rand, blas.Left, blas.Right), uplo: oneOf(g.Rand, blas.Upper, blas.Lower), diag: oneOf(g.Rand, blas.Unit, blas.NonUnit),
		tA: oneOf(g.Rand, blas.NoTrans, blas.NoTrans, blas.Trans, blas.ConjTrans), tB: oneOf(g.Rand, blas.NoTrans, blas.NoTrans, blas.Trans, blas.ConjTrans),
		alpha: oneOf(g.Rand, 1, -2, g.element(), g.element()), beta: oneOf(g.Rand, 0, 1, -2, g.element()),
	}
	nan := cmplx.NaN()
	switch {
	case routine == "gemm":
		p.a, p.b = g.matrix(p.tA, p.m, p.k, nan), g.matrix(p.tB, p.k, p.n, nan)
	case p.rankUpdate():
		g.rankUpdate(p)
	default:
		g.square(p)
	}
	p.c = g.matrix(blas.NoTrans, p.m, p.n, untouched)
	if routine == "trsm" { // choose the solution, so that it is neither huge nor inexact
		product := *p
		product.routine, product.alpha = "trmm", 1
		p.c = product.result()
	}
	p.c.each(func(i, j int, x complex128) complex128 {
		switch {
		case p.rankUpdate() && !p.inTriangle(i, j):
			return untouched
		case p.triangular() && p.alpha == 0, !p.triangular() && p.beta == 0:
			return nan
		}
		return x
	})
	if p.alpha == 0 {
		for _, x := range []matrix{p.a, p.b} {
			x.each(func(int, int, complex128) complex128 { return nan })
		}
	}
	return p
}

func (g generator) rankUpdate(p *problem) {
	p.m = p.n
	if g.complex && p.tA != blas.NoTrans {
		p.tA = p.mirror()
	}
	if p.hermitian() {
		p.beta = complex(real(p.beta), 0)
	}
	if p.routine == "herk" {
		p.alpha = complex(real(p.alpha), 0)
	}
	p.a, p.b = g.matrix(p.tA, p.n, p.k, cmplx.NaN()), g.matrix(p.tA, p.n, p.k, cmplx.NaN())
}

// square makes the operands of a routine whose A is symmetric, Hermitian or triangular.
func (g generator) square(p *problem) {
	if p.k = p.n; p.side == blas.Left {
		p.k = p.m
	}
	p.a, p.b = g.matrix(blas.NoTrans, p.k, p.k, cmplx.NaN()), g.matrix(blas.NoTrans, p.m, p.n, cmplx.NaN())
	p.a.each(func(i, j int, x complex128) complex128 {
		switch {
		case !p.inTriangle(i, j), i == j && p.triangular() && p.diag == blas.Unit:
			return cmplx.NaN()
		case i == j && p.hermitian():
			return complex(real(x), imag(cmplx.NaN()))
		case i == j && p.triangular() && g.complex: // with exact reciprocals
			return oneOf(g.Rand, 2, -1i, 1+1i, -2+2i)
		case i == j && p.triangular():
			return oneOf[complex128](g.Rand, 1, -2, 4)
		}
		return x
	})
}

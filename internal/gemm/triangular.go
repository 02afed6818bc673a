package gemm

import "github.com/mthintrin/mthintrin/internal/tile"

// Triangular replaces the M×N B with Alpha*A*B, for a triangular A. If Alpha is
// zero, neither matrix is read.
type Triangular[F Float] struct {
	M, N  int
	Alpha Scalar[F]
	A, B  Matrix[F]
	Right bool // A stands on the right of B
	Solve bool // take the inverse of A, by substitution
}

// Run does the operation.
//
// From here on A is on the left of an X, which is B or, if Right, its transpose.
// A's diagonal is cut into blocks. Each acts on its own rows of X, and what lies
// above or under it acts through a Product.
func (t *Triangular[F]) Run() {
	if t.Alpha.is(0) {
		zero := Product[F]{M: t.M, N: t.N, C: t.B}
		zero.Run()
		return
	}
	d := diagonal[F]{a: t.A, x: t.B, order: t.M, vectors: t.N, alpha: t.Alpha, solve: t.Solve}
	if t.Right {
		d.order, d.vectors = t.N, t.M
		d.a.Form ^= Transposed
		d.x.Form ^= Transposed
	}
	d.upper = d.a.Form.has(Upper) != d.a.Form.has(Transposed)
	if d.runSmall() {
		return
	}
	limit := tuned.depth / d.a.Form.parts()
	if d.vectors <= tuned.thinRows && t.Right {
		limit = tuned.thinOrder
	}
	order, step := d.order, evenStep(d.order, limit, tile.Bound[F]().Rows())
	for done := 0; done < order; done += step {
		first, size := d.next(done, step, order)
		d.order = size
		d.a.Data, d.x.Data = t.A.from(first, first).Data, t.rowsOfX(first).Data
		if d.solve {
			d.run()
			t.spread(&d, first, order, Scalar[F]{Re: -1}, d.alpha)
			d.alpha = Scalar[F]{Re: 1} // the other rows have it now
		} else {
			t.spread(&d, first, order, d.alpha, Scalar[F]{Re: 1})
			d.run()
		}
	}
}

// rowsOfX returns B from where a row of X starts.
func (t *Triangular[F]) rowsOfX(first int) Matrix[F] {
	if t.Right {
		return t.B.from(0, first)
	}
	return t.B.from(first, 0)
}

// spread sets the rows of X that depend on those of a diagonal block to beta
// times themselves, plus alpha times that block's share.
func (t *Triangular[F]) spread(d *diagonal[F], first, order int, alpha, beta Scalar[F]) {
	lo, hi := first+d.order, order
	if d.upper {
		lo, hi = 0, first
	}
	if lo == hi {
		return
	}
	p := Product[F]{K: d.order, Alpha: alpha, Beta: beta, C: t.rowsOfX(lo)}
	if t.Right {
		p.M, p.N, p.A, p.B = t.M, hi-lo, t.rowsOfX(first), t.A.from(first, lo)
	} else {
		p.M, p.N, p.A, p.B = hi-lo, t.N, t.A.from(lo, first), t.rowsOfX(first)
	}
	p.Run()
}

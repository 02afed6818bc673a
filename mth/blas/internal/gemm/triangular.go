package gemm

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// Triangular replaces the M×N B with Alpha*A*B, for a triangular A. If Alpha is
// zero, neither matrix is read.
type Triangular[F Float] struct {
	M, N  int
	Alpha Scalar[F]
	A, B  Matrix[F]
	Right bool // A stands on the right of B
	Solve bool // take the inverse of A, by substitution
}

// Run does the operation, and may change Alpha.
func (t *Triangular[F]) Run() {
	if abi.RaceEnabled {
		t.tellRaceDetector()
	}
	if t.Alpha.is(0) {
		zero := Product[F]{M: t.M, N: t.N, C: t.B}
		zero.Run()
		return
	}
	switch {
	case !t.Alpha.Rescales():
	case !t.Alpha.scalesSafely(t.B.sizes(t.M, t.N)):
		t.Alpha = Absorb(&t.B, t.M, t.N, t.Alpha)
	case t.Solve: // runBlocks multiplies B by Alpha first, at no cost
		t.runBlocks()
		return
	default:
		scaleWhole(&t.B, t.M, t.N, t.Alpha)
		t.Alpha = Scalar[F]{Re: 1}
	}
	onlySign := t.Alpha.is(1) || t.Alpha.is(-1)
	realProduct := !t.Solve && !t.B.Form.has(Complex)
	if onlySign || realProduct && !t.Alpha.Extreme() {
		t.runBlocks()
		return
	}
	// runBlocks would multiply B by Alpha first, which could push B out of range.
	alpha := t.Alpha
	t.Alpha = Scalar[F]{Re: 1}
	t.runBlocks()
	scaleWhole(&t.B, t.M, t.N, alpha)
}

// runBlocks puts A on the left of an X, which is B or, if Right, its transpose.
// A's diagonal is cut into blocks. Each acts on its own rows of X, and what lies
// above or under it acts through a Product.
func (t *Triangular[F]) runBlocks() {
	d := diagonal[F]{a: t.A, x: t.B, order: t.M, vectors: t.N, alpha: t.Alpha, solve: t.Solve}
	if t.Right {
		d.order, d.vectors = t.N, t.M
		d.a.Form ^= Transposed
		d.x.Form ^= Transposed
	}
	d.upper = d.a.Form.has(Upper) != d.a.Form.has(Transposed)
	if d.vectors == 1 && d.runOnOneVector() {
		return
	}
	if d.isSmall() {
		d.runSmall()
		return
	}
	parts, order := d.a.Form.parts(), d.order
	limit, thin := tuned.depth/parts, t.Right && d.vectors <= tuned.thinRows
	if thin {
		limit = tuned.thinOrder / parts
	}
	step := evenStep(order, limit, tile.Bound[F]().Rows())
	one, minusOne := Scalar[F]{Re: 1}, Scalar[F]{Re: -1}
	for done := 0; done < order; done += step {
		first, size := d.next(done, step, order)
		d.order, d.a.Data, d.x.Data = size, t.A.from(first, first).Data, t.rowsOfX(first).Data
		own := band{first, size}
		needed, needing := band{0, first}, band{first + size, order - first - size}
		if d.upper {
			needed, needing = needing, needed
		}
		// A block hands its share to the rows that need it. But few vectors would
		// then make short dot products, so there each block collects what it needs.
		collects := thin && t.A.Form.has(Transposed)
		switch {
		case d.solve && collects:
			t.add(own, needed, minusOne, t.Alpha)
			d.run()
		case d.solve:
			d.run()
			t.add(needing, own, minusOne, d.alpha)
		case collects:
			d.run()
			t.add(own, needed, t.Alpha, one)
		default:
			t.add(needing, own, t.Alpha, one)
			d.run()
		}
		if d.solve {
			d.alpha = one // later blocks get it from add
		}
	}
}

// band is a range of the rows of X.
type band struct{ first, count int }

// rowsOfX returns B from where a row of X starts.
func (t *Triangular[F]) rowsOfX(first int) Matrix[F] {
	if t.Right {
		return t.B.from(0, first)
	}
	return t.B.from(first, 0)
}

// add sets some rows of X to beta times themselves, plus alpha times what A makes
// of some others. Without others, it does nothing.
func (t *Triangular[F]) add(to, from band, alpha, beta Scalar[F]) {
	if to.count == 0 || from.count == 0 {
		return
	}
	p := Product[F]{K: from.count, Alpha: alpha, Beta: beta, C: t.rowsOfX(to.first)}
	if t.Right {
		p.M, p.N, p.A, p.B = t.M, to.count, t.rowsOfX(from.first), t.A.from(from.first, to.first)
	} else {
		p.M, p.N, p.A, p.B = to.count, t.N, t.A.from(to.first, from.first), t.rowsOfX(from.first)
	}
	p.Run()
}

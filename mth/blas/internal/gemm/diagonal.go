package gemm

import (
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// diagonal is X = alpha*A*X, or the same with A's inverse, for a triangular A no
// larger than a block. X has order rows, and a column for each vector.
//
// No kernel sees a zero in place of A's other triangle: it would spread an
// infinity of X as NaN.
type diagonal[F Float] struct {
	a, x           Matrix[F]
	order, vectors int
	alpha          Scalar[F]
	solve          bool
	upper          bool // after any transposition
}

// next returns the rows that follow when done of order rows are finished, at
// most step of them. A solution needs the rows that it depends on finished, and
// a product needs them untouched.
func (d *diagonal[F]) next(done, step, order int) (first, rows int) {
	rows = min(step, order-done)
	if fromBottom := d.solve == d.upper; fromBottom {
		return order - done - rows, rows
	}
	return done, rows
}

// others returns the rows from lo to hi that some rows depend on, besides each other.
func (d *diagonal[F]) others(first, rows, lo, hi int) (from, count int) {
	if d.upper {
		return first + rows, hi - first - rows
	}
	return lo, first - lo
}

func (d *diagonal[F]) run() {
	switch {
	case d.isSmall():
		d.runSmall()
	case d.needsDivision():
		d.divideElements()
	default:
		d.runShared()
	}
}

// runShared shares the vectors among as many goroutines as they are worth.
func (d *diagonal[F]) runShared() {
	parts, width := d.a.Form.parts(), tile.Bound[F]().Cols()
	side := float64(d.order * parts)
	threads := min(Threads(side*side/2*float64(d.vectors)), ceilDiv(d.vectors, width))
	if threads == 1 {
		d.runVectors(0, d.vectors)
		return
	}
	shared, each := *d, roundUp(ceilDiv(d.vectors, threads), width)
	spread.Run(ceilDiv(d.vectors, each), threads, func(task int) {
		shared.runVectors(task*each, min(task*each+each, shared.vectors))
	})
}

// runVectors packs the columns of X from lo to hi a block at a time, works on
// them there, and puts them back.
func (d *diagonal[F]) runVectors(lo, hi int) {
	if d.substitutes() && !d.x.Form.has(Transposed) {
		d.substitute(d.x.stored(0, lo), hi-lo)
		return
	}
	w, parts := borrow[F](), d.a.Form.parts()
	k, a := d.order*parts, d.a.left()
	if d.a.Form.has(Transposed) && (parts == 2 || d.order > tuned.thinOrder) {
		a = rowMajor(w.unfoldWhole(&w.packedA, &d.a, d.order))
	}
	width := evenStep(hi-lo, min(tuned.bytesOfB/(k*sizeOf[F]()), tuned.width)/parts, w.Cols()/parts)
	for j := lo; j < hi; j += width {
		cols := min(width, hi-j)
		home := tile.Matrix[F]{Data: d.x.from(0, j).Data, Row: d.x.Stride}
		packed := w.packedB.panels(k, cols*parts, w.Cols())
		x := evenRows(packed, parts)
		if d.x.Form.has(Transposed) {
			w.transpose(d.order, cols, parts, x, home)
		} else {
			w.Copy(d.order, cols*parts, x, home)
		}
		if parts == 1 {
			d.realStrips(w.Kernels, a, x, cols)
		} else {
			d.complexStrips(w.Kernels, a, packed, 2*cols)
		}
		if d.x.Form.has(Transposed) {
			w.transpose(cols, d.order, parts, home, x)
		} else {
			w.Copy(d.order, cols*parts, home, x)
		}
	}
	w.release()
}

// shifted returns a without its first rows and columns.
func shifted[F Float](a tile.Left[F], rows, cols int) tile.Left[F] {
	a.Data = a.Data[min(rows*a.Row+cols*a.Col, len(a.Data)):]
	return a
}

// realStrips works on n columns of X in place, a tile's height at a time.
func (d *diagonal[F]) realStrips(t tile.Kernels[F], a tile.Left[F], x tile.Matrix[F], n int) {
	part, alpha := tile.Triangle{Upper: d.upper, Unit: d.a.Form.has(Unit)}, d.alpha.Re
	for done := 0; done < d.order; done += t.Rows() {
		i, rows := d.next(done, t.Rows(), d.order)
		from, k := d.others(i, rows, 0, d.order)
		strip, factor := below(x, i), F(-1)
		if !d.solve {
			t.Apply(rows, n, shifted(a, i, i), part, strip)
			factor = alpha
		}
		if k > 0 {
			t.Multiply(rows, n, k, factor, shifted(a, i, from), below(x, from), alpha, strip)
		} else if alpha != 1 {
			t.Multiply(rows, n, 0, 0, a, x, alpha, strip)
		}
		if d.solve {
			t.Solve(rows, n, shifted(a, i, i), part, strip)
		}
	}
}

// complexStrips works on n columns of reals in the even rows of packed. A row is
// expanded before others use it.
func (d *diagonal[F]) complexStrips(t tile.Kernels[F], a tile.Left[F], packed tile.Matrix[F], n int) {
	x, unit := evenRows(packed, 2), d.a.Form.has(Unit)
	expand := func(i, rows int, factor Scalar[F]) {
		even, odd := pairings(factor, d.a.Form, 0)
		t.Expand(rows, n, below(packed, 2*i), below(x, i), even, odd)
	}
	combine := func(i, rows, from, count int, alpha, beta F) {
		if count > 0 {
			t.Multiply(rows, n, 2*count, alpha, shifted(a, i, 2*from), below(packed, 2*from), beta, below(x, i))
		}
	}
	if !d.solve || !d.alpha.is(1) {
		expand(0, d.order, d.alpha)
	}
	for done := 0; done < d.order; done += t.Rows() {
		first, rows := d.next(done, t.Rows(), d.order)
		outerFrom, outer := d.others(first, rows, 0, d.order)
		if d.solve {
			combine(first, rows, outerFrom, outer, -1, 1)
		}
		for r := range rows {
			i, _ := d.next(r, 1, rows)
			i += first
			from, count := d.others(i, 1, first, first+rows)
			switch {
			case d.solve:
				combine(i, 1, from, count, -1, 1)
				expand(i, 1, d.pivot(i).reciprocal())
			case unit:
				combine(i, 1, from, count, 1, 1)
			default:
				combine(i, 1, min(from, i), count+1, 1, 0)
			}
		}
		if !d.solve {
			combine(first, rows, outerFrom, outer, 1, 1)
		}
	}
}

// pivot returns a diagonal element of a complex A.
func (d *diagonal[F]) pivot(i int) Scalar[F] {
	if d.a.Form.has(Unit) {
		return Scalar[F]{Re: 1}
	}
	at := i * (d.a.Stride + 2)
	return Scalar[F]{d.a.Data[at], signOf[F](d.a.Form, Conjugated) * d.a.Data[at+1]}
}

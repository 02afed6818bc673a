package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// Setting up blocks costs more than a small operation's arithmetic. These paths
// take the operands whole, and copy only those that a kernel cannot read in place.

// small reports whether a matrix of that many reals stays in the first-level cache.
func small[F Float](rows, cols int) bool {
	return int64(rows)*int64(cols)*int64(sizeOf[F]()) <= int64(tuned.smallBytes)
}

// runSmall computes the product if it is small, and adds its mirror if asked to.
func (p *Product[F]) runSmall(withMirror bool) bool {
	m, parts := p.M, p.C.Form.parts()
	n, k := p.N*parts, p.K*parts
	if !small[F](max(m, n), k) || !small[F](m, n) || p.C.Form.has(triangle) && m > tuned.smallOrder {
		return false
	}
	switch {
	case p.C.Form == 0 && p.A.Form&^Transposed|p.B.Form == 0:
		tile.Bound[F]().Multiply(m, n, k, p.Alpha.Re, p.A.left(), p.B.plain(), p.Beta.Re, p.C.plain())
	case p.C.Form == 0 && max(m, n, k) <= stackOrder:
		p.runOnStack()
	case !p.C.Form.has(triangle) || m*n*k > tuned.tinyUpdate:
		p.runInBuffers(withMirror)
	case parts == 1:
		p.realUpdate(withMirror)
	case withMirror || p.Alpha.Im != 0 || p.Beta.Im != 0:
		p.runInBuffers(withMirror)
	default:
		p.complexUpdate()
	}
	return true
}

// runOnStack computes a real product of which one operand is symmetric, or B transposed.
func (p *Product[F]) runOnStack() {
	var room [stackOrder * stackOrder]F
	a, b, copied := p.A.left(), p.B.plain(), tile.Matrix[F]{Data: room[:], Row: stackOrder}
	switch {
	case p.A.Form.has(triangle):
		unfoldSquare(copied, p.A.plain(), p.K, p.A.Form)
		a = rowMajor(copied)
	case p.B.Form.has(triangle):
		unfoldSquare(copied, b, p.K, p.B.Form)
		b = copied
	default:
		transposeElements(p.K, p.N, 1, copied, b)
		b = copied
	}
	tile.Bound[F]().Multiply(p.M, p.N, p.K, p.Alpha.Re, a, b, p.Beta.Re, p.C.plain())
}

func (p *Product[F]) runInBuffers(withMirror bool) {
	m, parts := p.M, p.C.Form.parts()
	n, k := p.N*parts, p.K*parts
	w, dots := borrow[F](), p.suitsDots()
	a := p.A.left()
	if p.A.Form.has(triangle) {
		a = rowMajor(w.unfoldWhole(&w.packedA, &p.A, m))
	} else if p.A.Form.has(Transposed) && (parts == 2 || dots) {
		rows := w.packedA.plain(m, k)
		w.transpose(m, p.K, parts, rows, p.A.plain())
		a = rowMajor(rows)
	}
	b, alpha := w.smallB(p, dots)
	c, beta := p.C.plain(), p.Beta.Re
	if p.Beta.Im != 0 {
		scale(&p.C, block{0, 0, m, p.N}, p.Beta)
		beta = 1
	}
	dst, dstBeta := c, beta
	if p.C.Form.has(triangle) {
		dst, dstBeta = w.sums.plain(m, n), 0
	}
	if rows := (tile.Matrix[F]{Data: a.Data, Row: a.Row}); dots && p.C.Form.has(triangle) && !withMirror {
		for i := range m {
			lo, hi := p.C.Form.span(i, 0, m)
			w.Dots(1, (hi-lo)*parts, k, alpha, below(rows, i), below(b, lo*parts), 0, tile.Matrix[F]{Data: dst.Data[i*n+lo*parts:], Row: n})
		}
	} else if dots {
		w.Dots(m, n, k, alpha, rows, b, dstBeta, dst)
	} else {
		w.Multiply(m, n, k, alpha, a, b, dstBeta, dst)
	}
	if withMirror {
		addMirror(dst.Data, m, p.C.Form)
	}
	if p.C.Form.has(triangle) {
		mergeTriangle(&p.C, dst.Data, m, beta)
	}
	w.release()
}

func (w *workspace[F]) unfoldWhole(room *buffer[F], m *Matrix[F], order int) tile.Matrix[F] {
	dst := room.plain(order, order*m.Form.parts())
	w.unfold(dst, m, block{0, 0, order, order})
	return dst
}

// smallB returns all of B as the kernel needs it, and the factor that is left of alpha.
func (w *workspace[F]) smallB(p *Product[F], dots bool) (tile.Matrix[F], F) {
	src, form, parts := p.B.plain(), p.B.Form, p.B.Form.parts()
	if form.has(triangle) {
		src = w.unfoldWhole(&w.staged, &p.B, p.K)
	}
	switch {
	case parts == 1 && (dots || !form.has(Transposed)):
		return src, p.Alpha.Re
	case dots:
		return w.expandForDots(p.K, p.N, src, p.Alpha, p.A.Form, form), 1
	}
	dst := w.packedB.plain(p.K*parts, p.N*parts)
	if parts == 2 && p.K*p.N <= tuned.tinyBlock && p.Alpha.Im == 0 {
		expandElements(dst.Data, &Matrix[F]{src.Data, src.Row, form}, p.K, p.N, signOf[F](p.A.Form, Conjugated))
		return dst, p.Alpha.Re
	}
	if form.has(Transposed) {
		w.transpose(p.K, p.N, parts, evenRows(dst, parts), src)
		src = evenRows(dst, parts)
	}
	if parts == 1 {
		return dst, p.Alpha.Re
	}
	even, odd := pairings(p.Alpha, p.A.Form, form)
	w.Expand(p.K, 2*p.N, dst, src, even, odd)
	return dst, 1
}

// addMirror adds a square's transpose, or its conjugate transpose, to one triangle of it.
func addMirror[F Float](square []F, order int, form Form) {
	s, parts, sign := uncheck(square), form.parts(), signOf[F](form, Hermitian)
	stride := order * parts
	for i := range order {
		lo, hi := form.span(i, 0, order)
		for to, from, end := i*stride+lo*parts, lo*stride+i*parts, i*stride+hi*parts; to < end; to, from = to+parts, from+stride {
			if *s.at(to) += *s.at(from); parts == 2 {
				*s.at(to + 1) += sign * *s.at(from + 1)
			}
		}
	}
}

// mergeTriangle sets the stored part of c to square + beta*c.
func mergeTriangle[F Float](c *Matrix[F], square []F, order int, beta F) {
	form, parts := c.Form, c.Form.parts()
	for i := range order {
		row, sums := uncheck(c.Data).from(i*c.Stride), uncheck(square).from(i*order*parts)
		j, end := 0, (i+1)*parts
		if form.has(Upper) {
			j, end = i*parts, order*parts
		}
		if beta == 0 {
			for ; j < end; j++ {
				*row.at(j) = *sums.at(j)
			}
		}
		for ; j < end; j++ {
			*row.at(j) = *sums.at(j) + beta**row.at(j)
		}
		if form.has(Hermitian) {
			row.pair(2 * i).Im = 0
		}
	}
}

// runSmall does the operation if it is small.
func (d *diagonal[F]) runSmall() bool {
	parts, work := d.a.Form.parts(), d.order*d.order*d.vectors
	switch {
	case !small[F](d.order*parts, max(d.order, d.vectors)*parts):
		return false
	case parts == 1 && work <= tuned.tinySolve/8:
		d.realElements()
	case d.substitutes() && !d.x.Form.has(Transposed):
		d.substitute(d.x.plain(), d.vectors)
	case parts == 1 && work <= tuned.tinySolve:
		d.realElements()
	case parts == 2 && work <= tuned.tinySolve/2:
		d.complexElements()
	case d.substitutes():
		d.substituteCopy()
	case d.x.Form == 0:
		d.realStrips(tile.Bound[F](), d.a.left(), d.x.plain(), d.vectors)
	case parts == 1:
		w := borrow[F]()
		x := w.packedB.plain(d.order, d.vectors)
		w.transpose(d.order, d.vectors, 1, x, d.x.plain())
		d.realStrips(w.Kernels, d.a.left(), x, d.vectors)
		w.transpose(d.vectors, d.order, 1, d.x.plain(), x)
		w.release()
	default:
		d.runVectors(0, d.vectors)
	}
	return true
}

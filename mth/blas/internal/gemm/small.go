package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// Setting up blocks costs more than a small operation's arithmetic. These paths
// take the operands whole, and copy only those that a kernel cannot read in place.

// small reports whether a matrix of that many reals stays in the first-level cache.
func small[F Float](rows, cols int) bool {
	return int64(rows)*int64(cols)*int64(sizeOf[F]()) <= int64(tuned.smallBytes)
}

// isSmall reports whether each of the three matrices is small.
func (p *Product[F]) isSmall() bool {
	parts := p.C.Form.parts()
	m, n, k := p.M, p.N*parts, p.K*parts
	if p.C.Form.has(triangle) && m > tuned.smallOrder {
		return false // the unused triangle would cost too much
	}
	return small[F](max(m, n), k) && small[F](m, n)
}

// runSmall computes a small product, and adds its mirror if asked to.
func (p *Product[F]) runSmall(withMirror bool) {
	parts := p.C.Form.parts()
	m, n, k := p.M, p.N*parts, p.K*parts
	isReal, rankUpdate := parts == 1, p.C.Form.has(triangle)
	if isReal && !rankUpdate {
		// The kernel reads A with any strides, but B only by whole rows.
		readableInPlace := !p.A.Form.has(triangle) && !p.B.Form.has(triangle|Transposed)
		switch {
		case readableInPlace:
			p.multiplyWhole(&p.A, &p.B)
		case max(m, n, k) <= stackOrder:
			p.runOnStack()
		default:
			p.runInBuffers(withMirror)
		}
		return
	}
	tinyUpdate := rankUpdate && m*n*k <= tuned.tinyUpdate
	realFactors := p.Alpha.Im == 0 && p.Beta.Im == 0
	switch {
	case tinyUpdate && isReal:
		p.realUpdate(withMirror)
	case tinyUpdate && realFactors && !withMirror:
		p.complexUpdate()
	default:
		p.runInBuffers(withMirror)
	}
}

// multiplyWhole computes a small real product from factors that the kernel can read in place.
// It sets fields one by one, since copying a struct just written would wait for the stores.
func (p *Product[F]) multiplyWhole(a, b *Matrix[F]) {
	var left tile.Left[F]
	var right, c tile.Matrix[F]
	left.Data, right.Data, right.Row, c.Data, c.Row = a.Data, b.Data, b.Stride, p.C.Data, p.C.Stride
	left.Row, left.Col = a.steps()
	tile.Bound[F]().MultiplySmall(p.M, p.N, p.K, p.Alpha.Re, &left, &right, p.Beta.Re, &c)
}

// runOnStack computes a real product of which one operand is symmetric, or B transposed.
func (p *Product[F]) runOnStack() {
	var room [stackOrder * stackOrder]F
	var copied Matrix[F]
	copied.Data, copied.Stride = room[:], stackOrder
	a, b := &p.A, &copied
	switch {
	case p.A.Form.has(triangle):
		unfoldSquare(copied.plain(), p.A.plain(), p.K, p.A.Form)
		a, b = &copied, &p.B
	case p.B.Form.has(triangle):
		unfoldSquare(copied.plain(), p.B.plain(), p.K, p.B.Form)
	default:
		transposeElements(p.K, p.N, 1, copied.plain(), p.B.plain())
	}
	p.multiplyWhole(a, b)
}

// runInBuffers computes any small product, with its copies in a workspace.
func (p *Product[F]) runInBuffers(withMirror bool) {
	parts := p.C.Form.parts()
	m, n, k := p.M, p.N*parts, p.K*parts
	w, dots := borrow[F](), p.suitsDots()

	a := p.A.left()
	needsRowsOfA := parts == 2 || dots
	switch {
	case p.A.Form.has(triangle):
		a = rowMajor(w.unfoldWhole(&w.packedA, &p.A, m))
	case p.A.Form.has(Transposed) && needsRowsOfA:
		rows := w.packedA.plain(m, k)
		w.transpose(m, p.K, parts, rows, p.A.plain())
		a = rowMajor(rows)
	}
	alpha, ofB := p.Alpha.Re, Scalar[F]{Re: 1}
	if p.Alpha.Im != 0 { // a real one is not worth the call
		alpha, ofB = p.Alpha.split()
	}
	b := p.B.plain()
	rowsSuitKernel := parts == 1 && (dots || !p.B.Form.has(Transposed))
	if !rowsSuitKernel || p.B.Form.has(triangle) {
		b = w.packB(p, plan{dots: dots, unpackedB: rowsSuitKernel, wholeB: true}, block{0, 0, p.K, p.N}, ofB)
	}

	beta := p.Beta.Re
	if p.Beta.Im != 0 {
		scale(&p.C, block{0, 0, m, p.N}, p.Beta)
		beta = 1
	}
	// A rank update is computed as a square, of which C then gets one triangle.
	rankUpdate := p.C.Form.has(triangle)
	dst, dstBeta := p.C.plain(), beta
	if rankUpdate {
		dst, dstBeta = w.sums.plain(m, n), 0
	}
	rowsOfA := tile.Matrix[F]{Data: a.Data, Row: a.Row}
	switch {
	case dots && rankUpdate && !withMirror: // dot products can leave out the other triangle
		for i := range m {
			lo, hi := p.C.Form.span(i, 0, m)
			sums := tile.Matrix[F]{Data: dst.Data[i*n+lo*parts:], Row: n}
			w.Dots(1, (hi-lo)*parts, k, alpha, below(rowsOfA, i), below(b, lo*parts), 0, sums)
		}
	case dots:
		w.Dots(m, n, k, alpha, rowsOfA, b, dstBeta, dst)
	default:
		w.MultiplySmall(m, n, k, alpha, &a, &b, dstBeta, &dst)
	}
	if withMirror {
		addMirror(dst.Data, m, p.C.Form)
	}
	if rankUpdate {
		mergeTriangle(&p.C, dst.Data, m, beta)
	}
	w.release()
}

// addMirror adds a square's transpose, or its conjugate transpose, to one triangle of it.
func addMirror[F Float](square []F, order int, form Form) {
	s, parts, sign := uncheck(square), form.parts(), signOf[F](form, Hermitian)
	stride := order * parts
	for i := range order {
		lo, hi := form.span(i, 0, order)
		from, end := lo*stride+i*parts, i*stride+hi*parts
		for to := i*stride + lo*parts; to < end; to += parts {
			*s.at(to) += *s.at(from)
			if parts == 2 {
				*s.at(to + 1) += sign * *s.at(from + 1)
			}
			from += stride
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
		} else {
			for ; j < end; j++ {
				*row.at(j) = *sums.at(j) + beta*(*row.at(j))
			}
		}
		if form.has(Hermitian) {
			row.pair(2 * i).Im = 0
		}
	}
}

// isSmall reports whether both A and X are small.
func (d *diagonal[F]) isSmall() bool {
	parts := d.a.Form.parts()
	return small[F](d.order*parts, max(d.order, d.vectors)*parts)
}

// runSmall does a small operation. The kernels need X row by row, so plain loops
// keep their lead for longer where X is transposed.
func (d *diagonal[F]) runSmall() {
	isReal, transposed := !d.a.Form.has(Complex), d.x.Form.has(Transposed)
	work := d.order * d.order * d.vectors
	switch {
	case d.needsDivision():
		d.divideElements()
	case isReal && work <= tuned.tinySolve/8:
		d.realElements()
	case d.substitutes() && !transposed:
		d.substitute(d.x.plain(), d.vectors)
	case isReal && work <= tuned.tinySolve:
		d.realElements()
	case !isReal && work <= tuned.tinySolve/2:
		d.complexElements()
	case d.substitutes():
		d.substituteCopy()
	case isReal && !transposed:
		d.realStrips(tile.Bound[F](), d.a.left(), d.x.plain(), d.vectors)
	case isReal:
		d.realStripsOfCopy()
	default:
		d.runVectors(0, d.vectors)
	}
}

// realStripsOfCopy is realStrips for a transposed X.
func (d *diagonal[F]) realStripsOfCopy() {
	w := borrow[F]()
	x := w.packedB.plain(d.order, d.vectors)
	w.transpose(d.order, d.vectors, 1, x, d.x.plain())
	d.realStrips(w.Kernels, d.a.left(), x, d.vectors)
	w.transpose(d.vectors, d.order, 1, d.x.plain(), x)
	w.release()
}

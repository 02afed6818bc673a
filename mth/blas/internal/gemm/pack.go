package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// transpose sets the rows×cols elements of dst to the transpose of src. One of
// the two may be in panels.
func (w *workspace[F]) transpose(rows, cols, parts int, dst, src tile.Matrix[F]) {
	width := w.Cols() >> (parts - 1) // the elements in a row of a panel
	inPanels := dst.Panel != 0 || src.Panel != 0
	switch {
	case rows*cols <= tuned.tinyBlock && !inPanels:
		transposeElements(rows, cols, parts, dst, src)
	case parts == 1:
		w.Transpose(rows, cols, dst, src)
	case src.Panel != 0:
		for i, at := 0, 0; i < rows; i, at = i+width, at+src.Panel {
			w.transpose(min(width, rows-i), cols, parts, below(dst, i), tile.Matrix[F]{Data: src.Data[at:], Row: src.Row})
		}
	case dst.Panel != 0:
		for j, at := 0, 0; j < cols; j, at = j+width, at+dst.Panel {
			w.transpose(rows, min(width, cols-j), parts, tile.Matrix[F]{Data: dst.Data[at:], Row: dst.Row}, below(src, j))
		}
	case sizeOf[F]() == 4: // a complex64 moves as a float64
		tile.Bound[float64]().Transpose(rows, cols, asFloat64(dst), asFloat64(src))
	default: // each column of src is a panel two numbers wide, which becomes a row
		w.CopyPanels(cols, 2*rows, 2, tile.Matrix[F]{Data: dst.Data, Row: 2, Panel: dst.Row}, src)
	}
}

// fetch returns a block of an operand as it is stored: in place if it can, and
// else in room.
func (w *workspace[F]) fetch(room *buffer[F], m *Matrix[F], source Source[F], b block) tile.Matrix[F] {
	if m.Form.has(Transposed) {
		b = b.transposed()
	}
	if source == nil && !m.Form.has(triangle) {
		return m.stored(b.row, b.col)
	}
	dst := room.plain(b.rows, b.cols*m.Form.parts())
	if source != nil {
		source.Fill(dst.Data, dst.Row, b.row, b.col, b.rows, b.cols)
	} else {
		w.unfold(dst, m, b)
	}
	return dst
}

// packA returns a block of A for a product with that many columns of reals.
// Any conjugation is left to packB.
func (w *worker[F]) packA(b block, reuse int) tile.Left[F] {
	a, parts := &w.A, w.A.Form.parts()
	k := b.cols * parts
	small := b.rows*k*sizeOf[F]() <= tuned.smallBytes
	if !a.Form.has(Transposed) {
		src := w.fetch(&w.packedA, a, w.SourceA, b)
		if small || src.Row == k || reuse < tuned.reuseOfA {
			return rowMajor(src)
		}
		dst := w.packedA.plain(b.rows, k)
		w.Copy(b.rows, k, dst, src)
		return rowMajor(dst)
	}
	src := w.fetch(&w.staged, a, w.SourceA, b)
	switch {
	case parts == 2 || w.dots:
		dst := w.packedA.plain(b.rows, k)
		w.transpose(b.rows, b.cols, parts, dst, src)
		return rowMajor(dst)
	case small && w.SourceA == nil:
		return tile.Left[F]{Data: src.Data, Row: 1, Col: src.Row}
	}
	height := w.Rows()
	data := w.packedA.plain(roundUp(b.rows, height), k).Data
	w.CopyPanels(k, b.rows, height, tile.Matrix[F]{Data: data, Row: height, Panel: k * height}, src)
	return tile.Left[F]{Data: data, Row: 1, Col: height, Panel: k * height}
}

// packB returns a block of p's B as the kernel reads it, which for the dot kernel
// is transposed. A complex one takes in a factor and both operands' conjugations.
func (w *workspace[F]) packB(p *Product[F], how plan, b block, factor Scalar[F]) tile.Matrix[F] {
	form, parts := p.B.Form, p.B.Form.parts()
	src := p.B.plain()
	if !how.wholeB || form.has(triangle) {
		src = w.fetch(&w.staged, &p.B, p.SourceB, b)
	}
	if how.unpackedB {
		return src
	}
	if how.dots {
		return w.expandForDots(b.rows, b.cols, src, factor, p.A.Form, form)
	}
	var dst tile.Matrix[F]
	if how.wholeB {
		dst = w.packedB.plain(b.rows*parts, b.cols*parts)
	} else {
		dst = w.packedB.panels(b.rows*parts, b.cols*parts, w.Cols())
	}
	tiny := how.wholeB && b.rows*b.cols <= tuned.tinyBlock
	switch {
	case tiny && parts == 2 && factor.is(1):
		expandElements(dst.Data, &Matrix[F]{src.Data, src.Row, form}, b.rows, b.cols, signOf[F](p.A.Form, Conjugated))
		return dst
	case form.has(Transposed):
		w.transpose(b.rows, b.cols, parts, evenRows(dst, parts), src)
		src = evenRows(dst, parts)
	case parts == 1:
		w.Copy(b.rows, b.cols, dst, src)
	}
	if parts == 2 {
		even, odd := pairings(factor, p.A.Form, form)
		w.Expand(b.rows, 2*b.cols, dst, src, even, odd)
	}
	return dst
}

// expandForDots packs the transpose of a complex k×n B. A row of A meets one row
// of the result for the real part of a sum, and the next for the imaginary part.
func (w *workspace[F]) expandForDots(k, n int, src tile.Matrix[F], alpha Scalar[F], a, b Form) tile.Matrix[F] {
	even, odd := pairings(alpha, a, b)
	dst := w.packedB.plain(2*n, 2*k)
	w.Expand(n, 2*k, dst, src, tile.Pairing[F]{even[0], odd[0]}, tile.Pairing[F]{even[1], odd[1]})
	return dst
}

// pairings returns what the real and the imaginary part of an element of A must
// meet, as maps of an element of B, for the product to be alpha*A*B.
func pairings[F Float](alpha Scalar[F], a, b Form) (even, odd tile.Pairing[F]) {
	turned := Scalar[F]{-alpha.Im, alpha.Re}
	if a.has(Conjugated) {
		turned = Scalar[F]{alpha.Im, -alpha.Re}
	}
	return tile.Times(alpha.Re, alpha.Im, b.has(Conjugated)), tile.Times(turned.Re, turned.Im, b.has(Conjugated))
}

package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// unfold writes a block of a matrix of which one triangle is stored to the plain
// dst. A Transposed matrix is taken as triangular: dst gets only its triangle.
// It cuts the block into rectangles off the diagonal, and small squares on it.
func (w *workspace[F]) unfold(dst tile.Matrix[F], m *Matrix[F], b block) {
	parts := m.Form.parts()
	above, under := b.row+b.rows <= b.col, b.col+b.cols <= b.row
	switch {
	case above && m.Form.has(Upper) || under && m.Form.has(Lower):
		if !m.Form.has(Transposed) {
			w.Copy(b.rows, b.cols*parts, dst, m.stored(b.row, b.col))
		}
	case above || under:
		w.transpose(b.rows, b.cols, parts, dst, m.stored(b.col, b.row))
		if m.Form.has(Hermitian) {
			conjugate(dst, b.rows, b.cols)
		}
	case b.row == b.col && b.rows == b.cols && b.rows <= tuned.unfoldOrder:
		unfoldSquare(dst, m.stored(b.row, b.col), b.rows, m.Form)
	case b.row < b.col:
		w.unfoldRows(dst, m, b, b.col-b.row)
	case b.col < b.row:
		w.unfoldColumns(dst, m, b, b.row-b.col)
	case b.rows > b.cols:
		w.unfoldRows(dst, m, b, b.cols)
	case b.cols > b.rows:
		w.unfoldColumns(dst, m, b, b.rows)
	default:
		w.unfoldRows(dst, m, b, roundUp(b.rows/2, tuned.unfoldOrder/2))
	}
}

// unfoldRows unfolds a block's first rows, and then the others.
func (w *workspace[F]) unfoldRows(dst tile.Matrix[F], m *Matrix[F], b block, rows int) {
	top, bottom := b.cut(rows)
	w.unfold(dst, m, top)
	w.unfold(below(dst, rows), m, bottom)
}

func (w *workspace[F]) unfoldColumns(dst tile.Matrix[F], m *Matrix[F], b block, cols int) {
	left, right := b.cutColumns(cols)
	w.unfold(dst, m, left)
	dst.Data = dst.Data[cols*m.Form.parts():]
	w.unfold(dst, m, right)
}

func conjugate[F Float](m tile.Matrix[F], rows, cols int) {
	for i := range rows {
		row := m.Data[i*m.Row:][:2*cols]
		for j := 1; j < len(row); j += 2 {
			row[j] = -row[j]
		}
	}
}

// unfoldWhole unfolds all of a square matrix into room.
func (w *workspace[F]) unfoldWhole(room *buffer[F], m *Matrix[F], order int) tile.Matrix[F] {
	dst := room.plain(order, order*m.Form.parts())
	w.unfold(dst, m, block{0, 0, order, order})
	return dst
}

package gemm

import "github.com/mthintrin/mthintrin/internal/tile"

// unfoldSide is the side of the blocks on a diagonal that go element by element.
const unfoldSide = 8

// unfold writes a block of a matrix of which one triangle is stored to the plain
// dst. A Transposed matrix is taken as triangular: dst gets only its triangle.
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
	case max(b.rows, b.cols) <= unfoldSide:
		unfoldElements(dst, m, b)
	case b.rows >= b.cols:
		top, bottom := b.cut(roundUp(b.rows/2, unfoldSide))
		w.unfold(dst, m, top)
		w.unfold(below(dst, top.rows), m, bottom)
	default:
		left, right := b.cutColumns(roundUp(b.cols/2, unfoldSide))
		w.unfold(dst, m, left)
		dst.Data = dst.Data[left.cols*parts:]
		w.unfold(dst, m, right)
	}
}

// unfoldElements is unfold without kernels. It writes both triangles.
func unfoldElements[F Float](dst tile.Matrix[F], m *Matrix[F], b block) {
	form, parts, data := m.Form, m.Form.parts(), m.Data
	for i := b.row; i < b.row+b.rows; i++ {
		row := dst.Data[(i-b.row)*dst.Row:][:b.cols*parts]
		lo, hi := form.span(i, b.col, b.col+b.cols)
		for to, j := 0, b.col; to < len(row); to, j = to+parts, j+1 {
			from, mirrored := i*m.Stride+j*parts, j < lo || j >= hi
			if mirrored {
				from = j*m.Stride + i*parts
			} else if i == j && form.has(Unit) {
				continue
			}
			row[to] = data[from]
			switch {
			case parts == 1:
			case form.has(Hermitian) && mirrored:
				row[to+1] = -data[from+1]
			case form.has(Hermitian) && i == j:
				row[to+1] = 0
			default:
				row[to+1] = data[from+1]
			}
		}
	}
}

func conjugate[F Float](m tile.Matrix[F], rows, cols int) {
	for i := range rows {
		row := m.Data[i*m.Row:][:2*cols]
		for j := 1; j < len(row); j += 2 {
			row[j] = -row[j]
		}
	}
}

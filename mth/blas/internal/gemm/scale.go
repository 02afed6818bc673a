package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// scale multiplies the stored part of a block of a complex matrix by a factor.
func scale[F Float](m *Matrix[F], b block, factor Scalar[F]) {
	for i := b.row; i < b.row+b.rows; i++ {
		lo, hi := m.Form.span(i, b.col, b.col+b.cols)
		row := pairsOf(m.Data[i*m.Stride:])[lo:hi]
		for j, x := range row {
			row[j] = factor.times(x)
		}
	}
}

// scaleWhole multiplies a real or complex matrix without a triangle by a factor
// that is not zero.
func scaleWhole[F Float](m *Matrix[F], rows, cols int, factor Scalar[F]) {
	tiny := rows*cols <= tuned.tinyBlock
	switch {
	case factor.Im == 0 && tiny:
		for i := range rows {
			row := m.Data[i*m.Stride:][:cols*m.Form.parts()]
			for j := range row {
				row[j] *= factor.Re
			}
		}
	case factor.Im == 0:
		// A product of no terms leaves beta times C.
		tile.Bound[F]().Multiply(rows, cols*m.Form.parts(), 0, 0, tile.Left[F]{}, tile.Matrix[F]{}, factor.Re, m.plain())
	case tiny:
		scale(m, block{0, 0, rows, cols}, factor)
	default:
		w := borrow[F]()
		times := tile.Times(factor.Re, factor.Im, false)
		width := min(cols, tuned.width)
		height := max(1, tuned.width/width)
		for i := 0; i < rows; i += height {
			for j := 0; j < cols; j += width {
				count, reals := min(height, rows-i), 2*min(width, cols-j)
				doubled := w.staged.plain(2*count, reals)
				w.Expand(count, reals, doubled, m.stored(i, j), times, times)
				w.Copy(count, reals, m.stored(i, j), evenRows(doubled, 2))
			}
		}
		w.release()
	}
}

package gemm

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// operand is the A or the B of a product, with the size that it is stored in.
type operand[F Float] struct {
	Matrix[F]
	source     Source[F]
	rows, cols int
}

func (p *Product[F]) operands() (a, b operand[F]) {
	return newOperand(p.A, p.SourceA, p.M, p.K), newOperand(p.B, p.SourceB, p.K, p.N)
}

func newOperand[F Float](m Matrix[F], source Source[F], rows, cols int) operand[F] {
	if m.Form.has(Transposed) {
		rows, cols = cols, rows
	}
	return operand[F]{m, source, rows, cols}
}

// clone returns a copy in memory.
func (o *operand[F]) clone() Matrix[F] {
	if o.source == nil {
		return o.Clone(o.rows, o.cols)
	}
	data := make([]F, o.rows*o.cols)
	o.source.Fill(data, o.cols, 0, 0, o.rows, o.cols)
	return Matrix[F]{data, o.cols, o.Form}
}

// eachPiece calls f with all the numbers in use, a slice at a time.
func (o *operand[F]) eachPiece(f func([]F)) {
	switch {
	case o.source != nil:
		const longestPiece = 4096
		w := borrow[F]()
		defer w.release()
		for row := range o.rows {
			for col := 0; col < o.cols; col += longestPiece {
				piece := w.staged.plain(1, min(longestPiece, o.cols-col)).Data
				o.source.Fill(piece, len(piece), row, col, 1, len(piece))
				f(piece)
			}
		}
	case o.Stride == o.cols*o.Form.parts() && !o.Form.has(triangle):
		f(o.Data[:o.rows*o.Stride])
	default:
		for row := range o.rows {
			f(o.storedRow(row, o.cols))
		}
	}
}

// norm returns the root of the sum of the squares of what is stored, or an
// infinity if those overflow.
func (o *operand[F]) norm() float64 {
	var squares float64
	o.eachPiece(func(piece []F) { squares += float64(sums.Dot(isa.Fast, piece, piece, "blas")) })
	return math.Sqrt(squares)
}

// leastSize returns the least absolute value that is not zero.
func (o *operand[F]) leastSize() float64 {
	sizes := noSizes
	o.eachPiece(func(piece []F) { sizes = withSizesOf(sizes, piece) })
	return sizes.least
}

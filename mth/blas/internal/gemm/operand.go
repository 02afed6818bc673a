package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/matvec"

// operand is the A or the B of a product, with the size that it is stored in.
type operand[F Float] struct {
	Matrix[F]
	source     Source[F]
	rows, cols int
}

func (p *Product[F]) operands() (a, b operand[F]) {
	return newOperand(p.A, p.SourceA, p.M, p.K), newOperand(p.B, p.SourceB, p.K, p.N)
}

// sizes returns those of A and of B.
func (p *Product[F]) sizes() (ofA, ofB sizeRange) {
	if p.SourceA != nil || p.SourceB != nil {
		a, b := p.operands()
		return a.sizes(), b.sizes()
	}
	ofA = p.A.sizes(p.A.Form.stored(p.M, p.K))
	if p.C.Form.has(triangle) && &p.A.Data[0] == &p.B.Data[0] && p.A.Stride == p.B.Stride {
		return ofA, ofA // a rank update with one operand
	}
	return ofA, p.B.sizes(p.B.Form.stored(p.K, p.N))
}

func newOperand[F Float](m Matrix[F], source Source[F], rows, cols int) operand[F] {
	rows, cols = m.Form.stored(rows, cols)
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

// sizes spans those of the numbers in use.
func (o *operand[F]) sizes() sizeRange {
	if o.source == nil {
		return o.Matrix.sizes(o.rows, o.cols)
	}
	const longestPiece = 4096
	w, sizes := borrow[F](), noSizes
	for row := range o.rows {
		for col := 0; col < o.cols; col += longestPiece {
			piece := Matrix[F]{Data: w.staged.plain(1, min(longestPiece, o.cols-col)).Data}
			o.source.Fill(piece.Data, len(piece.Data), row, col, 1, len(piece.Data))
			ofPiece := piece.sizes(1, len(piece.Data))
			sizes = sizeRange{min(sizes.least, ofPiece.least), max(sizes.most, ofPiece.most)}
		}
	}
	w.release()
	return sizes
}

// sizes spans those of the numbers in so many stored rows and columns. Unlike withSizesOf,
// it may count an infinity.
func (m *Matrix[F]) sizes(rows, cols int) sizeRange {
	region := matvec.Whole
	switch {
	case m.Form.has(Upper):
		region = matvec.Upper
	case m.Form.has(Lower):
		region = matvec.Lower
	}
	if least, most, ok := matvec.Sizes(region, rows, cols, m.Form.parts(), m.Data, m.Stride); ok {
		return sizeRange{least, most}
	}
	sizes := noSizes
	for i := range rows {
		sizes = withSizesOf(sizes, m.storedRow(i, cols))
	}
	return sizes
}

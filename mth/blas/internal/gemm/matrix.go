// Package gemm is the driver of all matrix products. It cuts them into blocks
// that fit the caches, packs those for the kernels of package tile, and shares
// the work among goroutines. It trusts its callers' sizes and flags.
//
// It computes in real numbers only. A complex m×k A is a real m×2k one, and each
// row b of a complex B is packed as the two rows b and i*b (the 1m method).
//
// How an element of a result is summed depends on the whole product's shape, and
// never on the block or goroutine that it falls to.
package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// Float is the type of a real element, or of a complex one's parts.
type Float = tile.Float

// Form says how a matrix follows from what is stored.
type Form uint8

const (
	// Complex elements are pairs of a real and an imaginary part. All matrices
	// of an operation agree in this flag.
	Complex Form = 1 << iota
	// Transposed makes the stored rows the columns.
	Transposed
	// Conjugated negates the imaginary parts.
	Conjugated
	// Upper leaves all that is stored below the diagonal untouched. A matrix of
	// a [Product] is then symmetric, and that of a [Triangular] triangular.
	Upper
	// Lower is Upper for the other triangle.
	Lower
	// Hermitian makes a matrix Hermitian that would be symmetric.
	Hermitian
	// Unit takes a triangular matrix's diagonal for ones.
	Unit

	triangle = Upper | Lower
)

func (f Form) has(flags Form) bool { return f&flags != 0 }

// parts returns the numbers in an element.
func (f Form) parts() int { return 1 + int(f&Complex) }

// stored returns the size in which a rows×cols matrix is stored.
func (f Form) stored(rows, cols int) (int, int) {
	if f.has(Transposed) {
		return cols, rows
	}
	return rows, cols
}

// signOf returns -1 if the form has the flag, and else 1.
func signOf[F Float](f, flag Form) F {
	if f.has(flag) {
		return -1
	}
	return 1
}

// span returns which of the columns from lo to hi are stored in a row.
func (f Form) span(row, lo, hi int) (int, int) {
	switch {
	case f.has(Upper):
		return min(max(lo, row), hi), hi
	case f.has(Lower):
		return lo, max(min(hi, row+1), lo)
	}
	return lo, hi
}

// Matrix is a row-major matrix. Stride counts numbers, not complex elements.
type Matrix[F Float] struct {
	Data   []F
	Stride int
	Form   Form
}

// stored returns what is stored from a row and a column on.
func (m *Matrix[F]) stored(row, col int) tile.Matrix[F] {
	return tile.Matrix[F]{Data: m.Data[row*m.Stride+col*m.Form.parts():], Row: m.Stride}
}

// storedRow returns the numbers in use in a stored row of so many elements.
func (m *Matrix[F]) storedRow(row, cols int) []F {
	lo, hi := m.Form.span(row, 0, cols)
	switch {
	case m.Form.has(Unit) && m.Form.has(Upper):
		lo++
	case m.Form.has(Unit):
		hi--
	}
	return m.Data[row*m.Stride:][lo*m.Form.parts() : hi*m.Form.parts()]
}

// Clone returns a copy of a matrix that has so many stored rows and columns. It
// reads only the elements in use.
func (m *Matrix[F]) Clone(rows, cols int) Matrix[F] {
	stride := cols * m.Form.parts()
	clone := Matrix[F]{make([]F, rows*stride), stride, m.Form}
	for i := range rows {
		copy(clone.storedRow(i, cols), m.storedRow(i, cols))
	}
	return clone
}

// at returns an element that is stored, after any transposition and conjugation.
func (m *Matrix[F]) at(row, col int) Scalar[F] {
	parts := m.from(row, col).Data
	if m.Form.has(Complex) {
		return Scalar[F]{parts[0], signOf[F](m.Form, Conjugated) * parts[1]}
	}
	return Scalar[F]{Re: parts[0]}
}

// set is the reverse of at, for a matrix that is not Conjugated.
func (m *Matrix[F]) set(row, col int, x Scalar[F]) {
	parts := m.from(row, col).Data
	parts[0] = x.Re
	if m.Form.has(Complex) {
		parts[1] = x.Im
	}
}

// steps returns the distances to the next row and the next column of the matrix.
func (m *Matrix[F]) steps() (row, col int) {
	if m.Form.has(Transposed) {
		return m.Form.parts(), m.Stride
	}
	return m.Stride, m.Form.parts()
}

// left returns a real matrix, or an untransposed complex one, as a left operand.
func (m *Matrix[F]) left() tile.Left[F] {
	if m.Form.has(Transposed) {
		return tile.Left[F]{Data: m.Data, Row: 1, Col: m.Stride}
	}
	return tile.Left[F]{Data: m.Data, Row: m.Stride, Col: 1}
}

// plain returns all that is stored.
func (m *Matrix[F]) plain() tile.Matrix[F] { return tile.Matrix[F]{Data: m.Data, Row: m.Stride} }

// from returns the matrix without its first rows and columns, which must leave
// nothing but stored elements in use.
func (m *Matrix[F]) from(row, col int) Matrix[F] {
	down, across := m.steps()
	return Matrix[F]{m.Data[row*down+col*across:], m.Stride, m.Form &^ (triangle | Unit)}
}

// block is a rectangle of a matrix, in elements.
type block struct{ row, col, rows, cols int }

func (b block) transposed() block { return block{b.col, b.row, b.cols, b.rows} }

// cut returns the block's first rows and the others.
func (b block) cut(rows int) (block, block) {
	return block{b.row, b.col, rows, b.cols}, block{b.row + rows, b.col, b.rows - rows, b.cols}
}

// cutColumns returns the block's first columns and the others.
func (b block) cutColumns(cols int) (block, block) {
	left, right := b.transposed().cut(cols)
	return left.transposed(), right.transposed()
}

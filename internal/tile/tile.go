// Package tile gives typed access to the matrix micro-kernels that are bound
// to the active level, or to their portable twins at level generic.
//
// All kernels keep one contract:
//
//   - Any size from zero up works, at any alignment. Only the elements that
//     the sizes name are touched, so panels need no padding.
//   - An element's result depends on its own operands, on k and on the level,
//     and not on m, n, the strides or its place in a tile.
//   - With beta zero, C is not read. An alpha of zero is nothing special.
//   - Strides count elements and are not negative. A slice that is too short
//     panics before anything is written. What is written overlaps nothing
//     that is read, unless a method allows it.
//   - Nothing allocates or escapes. Long calls let the garbage collector in,
//     provided that the caller keeps k to some thousands.
package tile

import "github.com/mthintrin/mthintrin/internal/abi"

// Float is the type of an element. Complex matrices are real ones of twice
// the columns: see [Kernels.Expand].
type Float interface{ float32 | float64 }

// Kernels is the set of kernels for one type.
type Kernels[T Float] struct{ code *abi.TileKernels }

var portable = abi.TileKernels{Rows: portableRows, Cols: portableCols}

// Bound returns the kernels of the active level. It costs a table look-up.
func Bound[T Float]() Kernels[T] { return Kernels[T]{&portable} }

// Rows returns the height of a register tile, and of a panel of [Left].
func (t Kernels[T]) Rows() int { return t.code.Rows }

// Cols returns the width of a register tile, and of a panel of [Matrix]. It
// is a power of two, and at least 4.
func (t Kernels[T]) Cols() int { return t.code.Cols }

// Multiply sets C = alpha*A*B + beta*C, for an m×k A and a k×n B. Each sum
// runs from its first term to its last.
//
// It finishes a strip of Rows rows before the next, so A's strip should fit
// the first-level cache and all of B the second.
func (t Kernels[T]) Multiply(m, n, k int, alpha T, a Left[T], b Matrix[T], beta T, c Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	a.check(m, k, t.Rows())
	b.check(k, n, t.Cols())
	c.check(m, n, t.Cols())
	multiply(m, n, k, alpha, a, b, beta, c)
}

// Dots sets C = alpha*A*Bᵀ + beta*C, for an m×k A and an n×k B, none of them
// in panels. Its vectors run along k, so it sums in another order than
// Multiply. It is for a small m or n, where transposing B would not pay.
func (t Kernels[T]) Dots(m, n, k int, alpha T, a, b Matrix[T], beta T, c Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	a.checkPlain(m, k)
	b.checkPlain(n, k)
	c.checkPlain(m, n)
	dots(m, n, k, alpha, a, b, beta, c)
}

// Triangle says which part of a square matrix counts.
type Triangle struct {
	Upper bool
	// Unit takes the diagonal for ones, without reading it.
	Unit bool
}

// Solve replaces the m×n X with A⁻¹X, for a triangular A of order m, at most
// Rows. It multiplies by the reciprocals of the diagonal.
func (t Kernels[T]) Solve(m, n int, a Left[T], part Triangle, x Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	if m > t.Rows() {
		panic("tile: the triangle is higher than a tile")
	}
	a.check(m, m, t.Rows())
	x.check(m, n, t.Cols())
	solve(m, n, a, part, x)
}

// Copy copies an m×n matrix. It packs if dst is in panels, and unpacks if src is.
func (t Kernels[T]) Copy(m, n int, dst, src Matrix[T]) { t.CopyPanels(m, n, t.Cols(), dst, src) }

// CopyPanels is Copy for panels of any width up to Cols. A width of Rows
// packs a transposed A, and one of 2 transposes complex numbers.
func (t Kernels[T]) CopyPanels(m, n, width int, dst, src Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	if width < 1 || width > t.Cols() {
		panic("tile: the panels are empty or wider than a tile")
	}
	dst.check(m, n, width)
	src.check(m, n, width)
	copyPanels(m, n, width, dst, src)
}

// Transpose sets the m×n dst to the transpose of the n×m src, which is not in
// panels. It keeps every bit, so a float64 may stand for a complex64.
func (t Kernels[T]) Transpose(m, n int, dst, src Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	dst.check(m, n, t.Cols())
	src.checkPlain(n, m)
	transpose(m, n, t.Cols(), dst, src)
}

// Pairing is a linear map of a complex number (x, y) to the two numbers
// (p[0][0]*x + p[0][1]*y, p[1][0]*x + p[1][1]*y).
type Pairing[T Float] [2][2]T

// Times returns the pairing that multiplies by re + i*im, after conjugating
// if asked to.
func Times[T Float](re, im T, conjugate bool) Pairing[T] {
	if conjugate {
		return Pairing[T]{{re, im}, {im, -re}}
	}
	return Pairing[T]{{re, -im}, {im, re}}
}

// Expand reads m rows of n/2 complex numbers, and writes 2m rows: row 2i is
// row i of src under even, and row 2i+1 is the same row under odd.
//
// With even = Times(α) and odd = Times(iα), multiplying an interleaved complex
// A by dst as reals gives α*A*src, and with odd = Times(-iα) it conjugates A.
// src may be exactly the even rows of dst.
func (t Kernels[T]) Expand(m, n int, dst, src Matrix[T], even, odd Pairing[T]) {
	if m == 0 || n == 0 {
		return
	}
	if n%2 != 0 {
		panic("tile: half a complex number")
	}
	dst.check(2*m, n, t.Cols())
	src.check(m, n, t.Cols())
	expand(m, n, dst, src, even, odd)
}

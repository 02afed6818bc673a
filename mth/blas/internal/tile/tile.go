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
//     panics before anything is written, except in MultiplySmall. What is written overlaps nothing
//     that is read, unless a method allows it.
//   - Nothing allocates or escapes. Long calls let the garbage collector in,
//     provided that the caller keeps k to some thousands.
package tile

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/asm/blasasm"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Float is the type of an element. Complex matrices are real ones of twice
// the columns: see [Kernels.Expand].
type Float interface{ float32 | float64 }

// Kernels is the set of kernels for one type.
type Kernels[T Float] struct{ code *abi.TileKernels }

var portable = abi.TileKernels{Rows: portableRows, Cols: portableCols}

// Bound returns the kernels of the active level. It costs a table look-up.
func Bound[T Float]() Kernels[T] {
	if unsafe.Sizeof(T(0)) == 4 {
		return Kernels[T]{bound(&blasasm.GemmF32)}
	}
	return Kernels[T]{bound(&blasasm.GemmF64)}
}

func bound(op *abi.Tiles) *abi.TileKernels {
	if code := call.BoundTiles(op); code.Multiply != nil {
		return code
	}
	return &portable
}

// Rows returns the height of a register tile, and of a panel of [Left]. It is even.
func (t Kernels[T]) Rows() int { return t.code.Rows }

// Cols returns the width of a register tile, and of a panel of [Matrix]. It
// is a power of two, and at least 4.
func (t Kernels[T]) Cols() int { return t.code.Cols }

// Multiply sets C = alpha*A*B + beta*C, for an m×k A and a k×n B. Each sum
// runs from its first term to its last.
//
// It finishes a strip of Rows rows before the next, so A's strip should fit
// the first-level cache and all of B the second. If there is one strip,
// C may be some of the rows of B.
func (t Kernels[T]) Multiply(m, n, k int, alpha T, a Left[T], b Matrix[T], beta T, c Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	a.check(m, k, t.Rows())
	b.check(k, n, t.Cols())
	c.check(m, n, t.Cols())
	if t.code == &portable {
		multiply(m, n, k, alpha, a, b, beta, c)
	} else {
		runMultiply(t.code, m, n, k, bitsOf(alpha), &a, &b, bitsOrZero(beta), &c, &c)
	}
}

// MultiplyBiased is Multiply with a beta of 1, for a C without panels whose rows
// all count as holding bias. It does not read C.
func (t Kernels[T]) MultiplyBiased(m, n, k int, alpha T, a Left[T], b Matrix[T], bias []T, c Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	a.check(m, k, t.Rows())
	b.check(k, n, t.Cols())
	c.checkPlain(m, n)
	bias = bias[:n:len(bias)] // panics if it is short
	if t.code != &portable {
		runMultiply(t.code, m, n, k, bitsOf(alpha), &a, &b, bitsOf(T(1)), &Matrix[T]{Data: bias}, &c)
		return
	}
	for i := range m {
		copy(c.Data[i*c.Row:], bias)
	}
	multiply(m, n, k, alpha, a, b, 1, c)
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
	if t.code == &portable || k == 0 {
		dots(m, n, k, alpha, a, b, beta, c)
	} else {
		runDots(t.code, m, n, k, bitsOf(alpha), &a, &b, bitsOrZero(beta), &c)
	}
}

// Copy copies an m×n matrix. It packs if dst is in panels, and unpacks if src is.
func (t Kernels[T]) Copy(m, n int, dst, src Matrix[T]) { t.CopyPanels(m, n, t.Cols(), dst, src) }

// CopyPanels is Copy for panels of any width. A width of Rows
// packs a transposed A, and one of 2 transposes complex numbers.
func (t Kernels[T]) CopyPanels(m, n, width int, dst, src Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	if width < 1 {
		panic("tile: the panels are empty")
	}
	dst.check(m, n, width)
	src.check(m, n, width)
	if t.code == &portable {
		copyPanels(m, n, width, dst, src)
	} else {
		runCopy(t.code, m, n, width, &dst, &src)
	}
}

// Transpose sets the m×n dst to the transpose of the n×m src. It keeps every
// bit, so a float64 may stand for a complex64.
func (t Kernels[T]) Transpose(m, n int, dst, src Matrix[T]) {
	runTranspose(t.code, m, n, &dst, &src)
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
	if t.code == &portable {
		expand(m, n, dst, src, even, odd)
	} else {
		runExpand(t.code, m, n, &dst, &src, &even, &odd)
	}
}

// Package blas multiplies matrices with the library's vector kernels, without cgo.
//
// [Implementation] stands in for gonum's BLAS, so one line speeds up a program
// that uses gonum's mat or lapack packages:
//
//	blas64.Use(blas.Implementation{})
//
// Matrices are row-major. Large products run on up to GOMAXPROCS goroutines, and
// their results do not depend on how many. Everything is safe for concurrent use.
package blas

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Implementation is a BLAS for float32, float64, complex64 and complex128.
// Level 3 and the common routines of levels 1 and 2 run on this package's kernels. The
// others run on gonum's, and go another way for the operands that those would get wrong.
//
// In the routines, op(X) is X, Xᵀ or Xᴴ, as a flag says; for real types Xᴴ is Xᵀ.
// Bad flags, sizes and strides, and short slices, panic as in gonum, before anything
// is written. If beta is zero, the output is not read, and if alpha is zero, neither
// are the factors. If the output shares elements with an input, the result is as if
// the input had been read first.
type Implementation struct {
	gonum.Implementation
}

var (
	_ blas.Float32    = Implementation{}
	_ blas.Float64    = Implementation{}
	_ blas.Complex64  = Implementation{}
	_ blas.Complex128 = Implementation{}
)

package blas

import (
	"math/bits"

	"gonum.org/v1/gonum/blas"
)

// The panics have gonum's values, which programs may compare.
const (
	badSide      = "blas: illegal side"
	badUplo      = "blas: illegal triangle"
	badTranspose = "blas: illegal transpose"
	badDiag      = "blas: illegal diagonal"

	mLT0 = "blas: m < 0"
	nLT0 = "blas: n < 0"
	kLT0 = "blas: k < 0"

	badLdA = "blas: bad leading dimension of A"
	badLdB = "blas: bad leading dimension of B"
	badLdC = "blas: bad leading dimension of C"

	shortA = "blas: insufficient length of a"
	shortB = "blas: insufficient length of b"
	shortC = "blas: insufficient length of c"
)

func check(ok bool, message string) {
	if !ok {
		panic(message)
	}
}

func checkSide(side blas.Side) { check(side == blas.Left || side == blas.Right, badSide) }

func checkUplo(uplo blas.Uplo) { check(isUplo(uplo), badUplo) }

func checkTranspose(t blas.Transpose) { check(isTranspose(t), badTranspose) }

func isUplo(uplo blas.Uplo) bool { return uplo == blas.Upper || uplo == blas.Lower }

func isTranspose(t blas.Transpose) bool {
	return t == blas.NoTrans || t == blas.Trans || t == blas.ConjTrans
}

func isDiag(diag blas.Diag) bool { return diag == blas.Unit || diag == blas.NonUnit }

// holds reports whether a slice of that length holds a rows×cols matrix with
// stride ld. The kernels trust it, so it must not overflow.
func holds(length, rows, cols, ld int) bool {
	hi, lastRow := bits.Mul(uint(rows-1), uint(ld))
	return rows == 0 || hi == 0 && length >= cols && lastRow <= uint(length-cols)
}

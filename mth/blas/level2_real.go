package blas

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Dgemv computes y = alpha*op(A)*x + beta*y, for an m×n A.
func (Implementation) Dgemv(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if quickerInGonum(m, n, alpha, incX, incY) && !mayOverlap(a, y) && !mayOverlap(x, y) {
		gonums.Dgemv(tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	} else if !gemvOnKernels[float64](tA, m, n, alpha, a, lda, x, incX, beta, y, incY) {
		gemv[float64](gonum.Implementation.Dgemv, tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Dgbmv computes y = alpha*op(A)*x + beta*y, for an m×n band matrix A.
func (Implementation) Dgbmv(tA blas.Transpose, m, n, kL, kU int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	gbmv[float64](gonum.Implementation.Dgbmv, tA, m, n, kL, kU, alpha, a, lda, x, incX, beta, y, incY)
}

// Dsymv computes y = alpha*A*x + beta*y, for a symmetric A.
func (Implementation) Dsymv(uplo blas.Uplo, n int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	if !symvOnKernels(uplo, n, alpha, a, lda, x, incX, beta, y, incY) {
		symv[float64](gonum.Implementation.Dsymv, uplo, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Dsbmv computes y = alpha*A*x + beta*y, for a symmetric band matrix A.
func (Implementation) Dsbmv(uplo blas.Uplo, n, k int, alpha float64, a []float64, lda int, x []float64, incX int, beta float64, y []float64, incY int) {
	sbmv[float64](gonum.Implementation.Dsbmv, uplo, n, k, alpha, a, lda, x, incX, beta, y, incY)
}

// Dspmv computes y = alpha*A*x + beta*y, for a packed symmetric A.
func (Implementation) Dspmv(uplo blas.Uplo, n int, alpha float64, ap []float64, x []float64, incX int, beta float64, y []float64, incY int) {
	spmv[float64](gonum.Implementation.Dspmv, uplo, n, alpha, ap, x, incX, beta, y, incY)
}

// Dtrmv replaces x by op(A)*x, for a triangular A.
func (Implementation) Dtrmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []float64, lda int, x []float64, incX int) {
	if !trmvOnKernels(multiply, uplo, tA, diag, n, a, lda, x, incX) {
		trmv[float64](gonum.Implementation.Dtrmv, multiply, uplo, tA, diag, n, a, lda, x, incX)
	}
}

// Dtbmv replaces x by op(A)*x, for a triangular band matrix A.
func (Implementation) Dtbmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []float64, lda int, x []float64, incX int) {
	tbmv[float64](gonum.Implementation.Dtbmv, multiply, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Dtpmv replaces x by op(A)*x, for a packed triangular A.
func (Implementation) Dtpmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []float64, x []float64, incX int) {
	tpmv[float64](gonum.Implementation.Dtpmv, multiply, uplo, tA, diag, n, ap, x, incX)
}

// Dtrsv replaces x by op(A)⁻¹*x, for a triangular A.
func (Implementation) Dtrsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []float64, lda int, x []float64, incX int) {
	if !trmvOnKernels(solve, uplo, tA, diag, n, a, lda, x, incX) {
		trmv[float64](gonum.Implementation.Dtrsv, solve, uplo, tA, diag, n, a, lda, x, incX)
	}
}

// Dtbsv replaces x by op(A)⁻¹*x, for a triangular band matrix A.
func (Implementation) Dtbsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []float64, lda int, x []float64, incX int) {
	tbmv[float64](gonum.Implementation.Dtbsv, solve, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Dtpsv replaces x by op(A)⁻¹*x, for a packed triangular A.
func (Implementation) Dtpsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []float64, x []float64, incX int) {
	tpmv[float64](gonum.Implementation.Dtpsv, solve, uplo, tA, diag, n, ap, x, incX)
}

// Dger adds alpha*x*yᵀ to the m×n A.
func (Implementation) Dger(m, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if quickerInGonum(m, n, alpha, incX, incY) && !mayOverlap(x, a) && !mayOverlap(y, a) {
		gonums.Dger(m, n, alpha, x, incX, y, incY, a, lda)
	} else if !outerOnKernels(blas.All, rankK, m, n, alpha, x, incX, y, incY, a, lda) {
		ger[float64](gonum.Implementation.Dger, symmetric, m, n, alpha, x, incX, y, incY, a, lda)
	}
}

// Dsyr adds alpha*x*xᵀ to a symmetric A.
func (Implementation) Dsyr(uplo blas.Uplo, n int, alpha float64, x []float64, incX int, a []float64, lda int) {
	if !isUplo(uplo) || !outerOnKernels(uplo, rankK, n, n, alpha, x, incX, x, incX, a, lda) {
		syr[float64](gonum.Implementation.Dsyr, uplo, n, alpha, x, incX, a, lda)
	}
}

// Dspr adds alpha*x*xᵀ to a packed symmetric A.
func (Implementation) Dspr(uplo blas.Uplo, n int, alpha float64, x []float64, incX int, ap []float64) {
	spr[float64](gonum.Implementation.Dspr, uplo, n, alpha, x, incX, ap)
}

// Dsyr2 adds alpha*x*yᵀ + alpha*y*xᵀ to a symmetric A.
func (Implementation) Dsyr2(uplo blas.Uplo, n int, alpha float64, x []float64, incX int, y []float64, incY int, a []float64, lda int) {
	if !isUplo(uplo) || !outerOnKernels(uplo, rank2K, n, n, alpha, x, incX, y, incY, a, lda) {
		syr2[float64](gonum.Implementation.Dsyr2, uplo, n, alpha, x, incX, y, incY, a, lda)
	}
}

// Dspr2 adds alpha*x*yᵀ + alpha*y*xᵀ to a packed symmetric A.
func (Implementation) Dspr2(uplo blas.Uplo, n int, alpha float64, x []float64, incX int, y []float64, incY int, ap []float64) {
	spr2[float64](gonum.Implementation.Dspr2, uplo, n, alpha, x, incX, y, incY, ap)
}

// Sgemv is [Implementation.Dgemv] for float32.
func (Implementation) Sgemv(tA blas.Transpose, m, n int, alpha float32, a []float32, lda int, x []float32, incX int, beta float32, y []float32, incY int) {
	if !gemvOnKernels[float32](tA, m, n, alpha, a, lda, x, incX, beta, y, incY) {
		gemv[float32](gonum.Implementation.Sgemv, tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Sgbmv is [Implementation.Dgbmv] for float32.
func (Implementation) Sgbmv(tA blas.Transpose, m, n, kL, kU int, alpha float32, a []float32, lda int, x []float32, incX int, beta float32, y []float32, incY int) {
	gbmv[float32](gonum.Implementation.Sgbmv, tA, m, n, kL, kU, alpha, a, lda, x, incX, beta, y, incY)
}

// Ssymv is [Implementation.Dsymv] for float32.
func (Implementation) Ssymv(uplo blas.Uplo, n int, alpha float32, a []float32, lda int, x []float32, incX int, beta float32, y []float32, incY int) {
	if !symvOnKernels(uplo, n, alpha, a, lda, x, incX, beta, y, incY) {
		symv[float32](gonum.Implementation.Ssymv, uplo, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Ssbmv is [Implementation.Dsbmv] for float32.
func (Implementation) Ssbmv(uplo blas.Uplo, n, k int, alpha float32, a []float32, lda int, x []float32, incX int, beta float32, y []float32, incY int) {
	sbmv[float32](gonum.Implementation.Ssbmv, uplo, n, k, alpha, a, lda, x, incX, beta, y, incY)
}

// Sspmv is [Implementation.Dspmv] for float32.
func (Implementation) Sspmv(uplo blas.Uplo, n int, alpha float32, ap []float32, x []float32, incX int, beta float32, y []float32, incY int) {
	spmv[float32](gonum.Implementation.Sspmv, uplo, n, alpha, ap, x, incX, beta, y, incY)
}

// Strmv is [Implementation.Dtrmv] for float32.
func (Implementation) Strmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []float32, lda int, x []float32, incX int) {
	if !trmvOnKernels(multiply, uplo, tA, diag, n, a, lda, x, incX) {
		trmv[float32](gonum.Implementation.Strmv, multiply, uplo, tA, diag, n, a, lda, x, incX)
	}
}

// Stbmv is [Implementation.Dtbmv] for float32.
func (Implementation) Stbmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []float32, lda int, x []float32, incX int) {
	tbmv[float32](gonum.Implementation.Stbmv, multiply, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Stpmv is [Implementation.Dtpmv] for float32.
func (Implementation) Stpmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []float32, x []float32, incX int) {
	tpmv[float32](gonum.Implementation.Stpmv, multiply, uplo, tA, diag, n, ap, x, incX)
}

// Strsv is [Implementation.Dtrsv] for float32.
func (Implementation) Strsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []float32, lda int, x []float32, incX int) {
	if !trmvOnKernels(solve, uplo, tA, diag, n, a, lda, x, incX) {
		trmv[float32](gonum.Implementation.Strsv, solve, uplo, tA, diag, n, a, lda, x, incX)
	}
}

// Stbsv is [Implementation.Dtbsv] for float32.
func (Implementation) Stbsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []float32, lda int, x []float32, incX int) {
	tbmv[float32](gonum.Implementation.Stbsv, solve, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Stpsv is [Implementation.Dtpsv] for float32.
func (Implementation) Stpsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []float32, x []float32, incX int) {
	tpmv[float32](gonum.Implementation.Stpsv, solve, uplo, tA, diag, n, ap, x, incX)
}

// Sger is [Implementation.Dger] for float32.
func (Implementation) Sger(m, n int, alpha float32, x []float32, incX int, y []float32, incY int, a []float32, lda int) {
	if quickerInGonum(m, n, alpha, incX, incY) && !mayOverlap(x, a) && !mayOverlap(y, a) {
		gonums.Sger(m, n, alpha, x, incX, y, incY, a, lda)
	} else if !outerOnKernels(blas.All, rankK, m, n, alpha, x, incX, y, incY, a, lda) {
		ger[float32](gonum.Implementation.Sger, symmetric, m, n, alpha, x, incX, y, incY, a, lda)
	}
}

// Ssyr is [Implementation.Dsyr] for float32.
func (Implementation) Ssyr(uplo blas.Uplo, n int, alpha float32, x []float32, incX int, a []float32, lda int) {
	if !isUplo(uplo) || !outerOnKernels(uplo, rankK, n, n, alpha, x, incX, x, incX, a, lda) {
		syr[float32](gonum.Implementation.Ssyr, uplo, n, alpha, x, incX, a, lda)
	}
}

// Sspr is [Implementation.Dspr] for float32.
func (Implementation) Sspr(uplo blas.Uplo, n int, alpha float32, x []float32, incX int, ap []float32) {
	spr[float32](gonum.Implementation.Sspr, uplo, n, alpha, x, incX, ap)
}

// Ssyr2 is [Implementation.Dsyr2] for float32.
func (Implementation) Ssyr2(uplo blas.Uplo, n int, alpha float32, x []float32, incX int, y []float32, incY int, a []float32, lda int) {
	if !isUplo(uplo) || !outerOnKernels(uplo, rank2K, n, n, alpha, x, incX, y, incY, a, lda) {
		syr2[float32](gonum.Implementation.Ssyr2, uplo, n, alpha, x, incX, y, incY, a, lda)
	}
}

// Sspr2 is [Implementation.Dspr2] for float32.
func (Implementation) Sspr2(uplo blas.Uplo, n int, alpha float32, x []float32, incX int, y []float32, incY int, ap []float32) {
	spr2[float32](gonum.Implementation.Sspr2, uplo, n, alpha, x, incX, y, incY, ap)
}

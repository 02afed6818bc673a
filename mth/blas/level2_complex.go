package blas

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// Zgemv computes y = alpha*op(A)*x + beta*y, for an m×n A.
func (Implementation) Zgemv(tA blas.Transpose, m, n int, alpha complex128, a []complex128, lda int, x []complex128, incX int, beta complex128, y []complex128, incY int) {
	if !gemvOnKernels[float64](tA, m, n, alpha, a, lda, x, incX, beta, y, incY) {
		gemv[float64](gonum.Implementation.Zgemv, tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Zgbmv computes y = alpha*op(A)*x + beta*y, for an m×n band matrix A.
func (Implementation) Zgbmv(tA blas.Transpose, m, n, kL, kU int, alpha complex128, a []complex128, lda int, x []complex128, incX int, beta complex128, y []complex128, incY int) {
	gbmv[float64](gonum.Implementation.Zgbmv, tA, m, n, kL, kU, alpha, a, lda, x, incX, beta, y, incY)
}

// Zhemv computes y = alpha*A*x + beta*y, for a Hermitian A.
func (Implementation) Zhemv(uplo blas.Uplo, n int, alpha complex128, a []complex128, lda int, x []complex128, incX int, beta complex128, y []complex128, incY int) {
	symv[float64](gonum.Implementation.Zhemv, uplo, n, alpha, a, lda, x, incX, beta, y, incY)
}

// Zhbmv computes y = alpha*A*x + beta*y, for a Hermitian band matrix A.
func (Implementation) Zhbmv(uplo blas.Uplo, n, k int, alpha complex128, a []complex128, lda int, x []complex128, incX int, beta complex128, y []complex128, incY int) {
	sbmv[float64](gonum.Implementation.Zhbmv, uplo, n, k, alpha, a, lda, x, incX, beta, y, incY)
}

// Zhpmv computes y = alpha*A*x + beta*y, for a packed Hermitian A.
func (Implementation) Zhpmv(uplo blas.Uplo, n int, alpha complex128, ap []complex128, x []complex128, incX int, beta complex128, y []complex128, incY int) {
	spmv[float64](gonum.Implementation.Zhpmv, uplo, n, alpha, ap, x, incX, beta, y, incY)
}

// Ztrmv replaces x by op(A)*x, for a triangular A.
func (Implementation) Ztrmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []complex128, lda int, x []complex128, incX int) {
	trmv[float64](gonum.Implementation.Ztrmv, multiply, uplo, tA, diag, n, a, lda, x, incX)
}

// Ztbmv replaces x by op(A)*x, for a triangular band matrix A.
func (Implementation) Ztbmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []complex128, lda int, x []complex128, incX int) {
	tbmv[float64](gonum.Implementation.Ztbmv, multiply, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Ztpmv replaces x by op(A)*x, for a packed triangular A.
func (Implementation) Ztpmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []complex128, x []complex128, incX int) {
	tpmv[float64](gonum.Implementation.Ztpmv, multiply, uplo, tA, diag, n, ap, x, incX)
}

// Ztrsv replaces x by op(A)⁻¹*x, for a triangular A.
func (Implementation) Ztrsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []complex128, lda int, x []complex128, incX int) {
	trmv[float64](gonum.Implementation.Ztrsv, solve, uplo, tA, diag, n, a, lda, x, incX)
}

// Ztbsv replaces x by op(A)⁻¹*x, for a triangular band matrix A.
func (Implementation) Ztbsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []complex128, lda int, x []complex128, incX int) {
	tbmv[float64](gonum.Implementation.Ztbsv, solve, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Ztpsv replaces x by op(A)⁻¹*x, for a packed triangular A.
func (Implementation) Ztpsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []complex128, x []complex128, incX int) {
	tpmv[float64](gonum.Implementation.Ztpsv, solve, uplo, tA, diag, n, ap, x, incX)
}

// Zgeru adds alpha*x*yᵀ to the m×n A.
func (Implementation) Zgeru(m, n int, alpha complex128, x []complex128, incX int, y []complex128, incY int, a []complex128, lda int) {
	ger[float64](gonum.Implementation.Zgeru, symmetric, m, n, alpha, x, incX, y, incY, a, lda)
}

// Zgerc adds alpha*x*yᴴ to the m×n A.
func (Implementation) Zgerc(m, n int, alpha complex128, x []complex128, incX int, y []complex128, incY int, a []complex128, lda int) {
	ger[float64](gonum.Implementation.Zgerc, hermitian, m, n, alpha, x, incX, y, incY, a, lda)
}

// Zher adds alpha*x*xᴴ to a Hermitian A.
func (Implementation) Zher(uplo blas.Uplo, n int, alpha float64, x []complex128, incX int, a []complex128, lda int) {
	syr[float64](gonum.Implementation.Zher, uplo, n, alpha, x, incX, a, lda)
}

// Zhpr adds alpha*x*xᴴ to a packed Hermitian A.
func (Implementation) Zhpr(uplo blas.Uplo, n int, alpha float64, x []complex128, incX int, ap []complex128) {
	spr[float64](gonum.Implementation.Zhpr, uplo, n, alpha, x, incX, ap)
}

// Zher2 adds alpha*x*yᴴ + conj(alpha)*y*xᴴ to a Hermitian A.
func (Implementation) Zher2(uplo blas.Uplo, n int, alpha complex128, x []complex128, incX int, y []complex128, incY int, a []complex128, lda int) {
	syr2[float64](gonum.Implementation.Zher2, uplo, n, alpha, x, incX, y, incY, a, lda)
}

// Zhpr2 adds alpha*x*yᴴ + conj(alpha)*y*xᴴ to a packed Hermitian A.
func (Implementation) Zhpr2(uplo blas.Uplo, n int, alpha complex128, x []complex128, incX int, y []complex128, incY int, ap []complex128) {
	spr2[float64](gonum.Implementation.Zhpr2, uplo, n, alpha, x, incX, y, incY, ap)
}

// Cgemv is [Implementation.Zgemv] for complex64.
func (Implementation) Cgemv(tA blas.Transpose, m, n int, alpha complex64, a []complex64, lda int, x []complex64, incX int, beta complex64, y []complex64, incY int) {
	if !gemvOnKernels[float32](tA, m, n, alpha, a, lda, x, incX, beta, y, incY) {
		gemv[float32](gonum.Implementation.Cgemv, tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// Cgbmv is [Implementation.Zgbmv] for complex64.
func (Implementation) Cgbmv(tA blas.Transpose, m, n, kL, kU int, alpha complex64, a []complex64, lda int, x []complex64, incX int, beta complex64, y []complex64, incY int) {
	gbmv[float32](gonum.Implementation.Cgbmv, tA, m, n, kL, kU, alpha, a, lda, x, incX, beta, y, incY)
}

// Chemv is [Implementation.Zhemv] for complex64.
func (Implementation) Chemv(uplo blas.Uplo, n int, alpha complex64, a []complex64, lda int, x []complex64, incX int, beta complex64, y []complex64, incY int) {
	symv[float32](gonum.Implementation.Chemv, uplo, n, alpha, a, lda, x, incX, beta, y, incY)
}

// Chbmv is [Implementation.Zhbmv] for complex64.
func (Implementation) Chbmv(uplo blas.Uplo, n, k int, alpha complex64, a []complex64, lda int, x []complex64, incX int, beta complex64, y []complex64, incY int) {
	sbmv[float32](gonum.Implementation.Chbmv, uplo, n, k, alpha, a, lda, x, incX, beta, y, incY)
}

// Chpmv is [Implementation.Zhpmv] for complex64.
func (Implementation) Chpmv(uplo blas.Uplo, n int, alpha complex64, ap []complex64, x []complex64, incX int, beta complex64, y []complex64, incY int) {
	spmv[float32](gonum.Implementation.Chpmv, uplo, n, alpha, ap, x, incX, beta, y, incY)
}

// Ctrmv is [Implementation.Ztrmv] for complex64.
func (Implementation) Ctrmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []complex64, lda int, x []complex64, incX int) {
	trmv[float32](gonum.Implementation.Ctrmv, multiply, uplo, tA, diag, n, a, lda, x, incX)
}

// Ctbmv is [Implementation.Ztbmv] for complex64.
func (Implementation) Ctbmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []complex64, lda int, x []complex64, incX int) {
	tbmv[float32](gonum.Implementation.Ctbmv, multiply, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Ctpmv is [Implementation.Ztpmv] for complex64.
func (Implementation) Ctpmv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []complex64, x []complex64, incX int) {
	tpmv[float32](gonum.Implementation.Ctpmv, multiply, uplo, tA, diag, n, ap, x, incX)
}

// Ctrsv is [Implementation.Ztrsv] for complex64.
func (Implementation) Ctrsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []complex64, lda int, x []complex64, incX int) {
	trmv[float32](gonum.Implementation.Ctrsv, solve, uplo, tA, diag, n, a, lda, x, incX)
}

// Ctbsv is [Implementation.Ztbsv] for complex64.
func (Implementation) Ctbsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []complex64, lda int, x []complex64, incX int) {
	tbmv[float32](gonum.Implementation.Ctbsv, solve, uplo, tA, diag, n, k, a, lda, x, incX)
}

// Ctpsv is [Implementation.Ztpsv] for complex64.
func (Implementation) Ctpsv(uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []complex64, x []complex64, incX int) {
	tpmv[float32](gonum.Implementation.Ctpsv, solve, uplo, tA, diag, n, ap, x, incX)
}

// Cgeru is [Implementation.Zgeru] for complex64.
func (Implementation) Cgeru(m, n int, alpha complex64, x []complex64, incX int, y []complex64, incY int, a []complex64, lda int) {
	ger[float32](gonum.Implementation.Cgeru, symmetric, m, n, alpha, x, incX, y, incY, a, lda)
}

// Cgerc is [Implementation.Zgerc] for complex64.
func (Implementation) Cgerc(m, n int, alpha complex64, x []complex64, incX int, y []complex64, incY int, a []complex64, lda int) {
	ger[float32](gonum.Implementation.Cgerc, hermitian, m, n, alpha, x, incX, y, incY, a, lda)
}

// Cher is [Implementation.Zher] for complex64.
func (Implementation) Cher(uplo blas.Uplo, n int, alpha float32, x []complex64, incX int, a []complex64, lda int) {
	syr[float32](gonum.Implementation.Cher, uplo, n, alpha, x, incX, a, lda)
}

// Chpr is [Implementation.Zhpr] for complex64.
func (Implementation) Chpr(uplo blas.Uplo, n int, alpha float32, x []complex64, incX int, ap []complex64) {
	spr[float32](gonum.Implementation.Chpr, uplo, n, alpha, x, incX, ap)
}

// Cher2 is [Implementation.Zher2] for complex64.
func (Implementation) Cher2(uplo blas.Uplo, n int, alpha complex64, x []complex64, incX int, y []complex64, incY int, a []complex64, lda int) {
	syr2[float32](gonum.Implementation.Cher2, uplo, n, alpha, x, incX, y, incY, a, lda)
}

// Chpr2 is [Implementation.Zhpr2] for complex64.
func (Implementation) Chpr2(uplo blas.Uplo, n int, alpha complex64, x []complex64, incX int, y []complex64, incY int, ap []complex64) {
	spr2[float32](gonum.Implementation.Chpr2, uplo, n, alpha, x, incX, y, incY, ap)
}

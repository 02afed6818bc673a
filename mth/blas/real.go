package blas

import "gonum.org/v1/gonum/blas"

// Dgemm computes C = alpha*op(A)*op(B) + beta*C, where op(A) is m×k and op(B) is k×n.
func (Implementation) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	generalProduct[float64](tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Dsymm computes the m×n matrix C = alpha*A*B + beta*C, or with B*A if side is Right.
// A is symmetric, and only its triangle uplo is read.
func (Implementation) Dsymm(side blas.Side, uplo blas.Uplo, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	symmetricProduct[float64](symmetric, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Dsyrk computes the triangle uplo of C = alpha*op(A)*op(A)ᵀ + beta*C, where op(A) is n×k.
func (Implementation) Dsyrk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, beta float64, c []float64, ldc int) {
	rankUpdate[float64](symmetric, rankK, uplo, t, n, k, alpha, a, lda, a, lda, beta, c, ldc)
}

// Dsyr2k computes the triangle uplo of C = alpha*op(A)*op(B)ᵀ + alpha*op(B)*op(A)ᵀ + beta*C,
// where op(A) and op(B) are n×k.
func (Implementation) Dsyr2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	rankUpdate[float64](symmetric, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Dtrmm replaces the m×n matrix B by alpha*op(A)*B, or by alpha*B*op(A) if side is Right.
// A is triangular. If diag is Unit, its diagonal is taken as ones and not read.
func (Implementation) Dtrmm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	triangular[float64](multiply, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Dtrsm replaces the m×n matrix B by the X of op(A)*X = alpha*B, or of X*op(A) = alpha*B if side
// is Right. A is as in [Implementation.Dtrmm]. A singular A gives infinities or NaN.
func (Implementation) Dtrsm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	triangular[float64](solve, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Sgemm is [Implementation.Dgemm] for float32.
func (Implementation) Sgemm(tA, tB blas.Transpose, m, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	generalProduct[float32](tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Ssymm is [Implementation.Dsymm] for float32.
func (Implementation) Ssymm(side blas.Side, uplo blas.Uplo, m, n int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	symmetricProduct[float32](symmetric, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Ssyrk is [Implementation.Dsyrk] for float32.
func (Implementation) Ssyrk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float32, a []float32, lda int, beta float32, c []float32, ldc int) {
	rankUpdate[float32](symmetric, rankK, uplo, t, n, k, alpha, a, lda, a, lda, beta, c, ldc)
}

// Ssyr2k is [Implementation.Dsyr2k] for float32.
func (Implementation) Ssyr2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float32, a []float32, lda int, b []float32, ldb int, beta float32, c []float32, ldc int) {
	rankUpdate[float32](symmetric, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Strmm is [Implementation.Dtrmm] for float32.
func (Implementation) Strmm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha float32, a []float32, lda int, b []float32, ldb int) {
	triangular[float32](multiply, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Strsm is [Implementation.Dtrsm] for float32.
func (Implementation) Strsm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha float32, a []float32, lda int, b []float32, ldb int) {
	triangular[float32](solve, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

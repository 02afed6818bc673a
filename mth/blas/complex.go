package blas

import "gonum.org/v1/gonum/blas"

// Zgemm computes C = alpha*op(A)*op(B) + beta*C, where op(A) is m×k and op(B) is k×n.
func (Implementation) Zgemm(tA, tB blas.Transpose, m, n, k int, alpha complex128, a []complex128, lda int, b []complex128, ldb int, beta complex128, c []complex128, ldc int) {
	generalProduct[float64](tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Zsymm computes the m×n matrix C = alpha*A*B + beta*C, or with B*A if side is Right.
// A is symmetric, and only its triangle uplo is read.
func (Implementation) Zsymm(side blas.Side, uplo blas.Uplo, m, n int, alpha complex128, a []complex128, lda int, b []complex128, ldb int, beta complex128, c []complex128, ldc int) {
	symmetricProduct[float64](symmetric, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Zhemm computes the m×n matrix C = alpha*A*B + beta*C, or with B*A if side is Right.
// A is Hermitian, and only its triangle uplo is read. Its diagonal is taken as real.
func (Implementation) Zhemm(side blas.Side, uplo blas.Uplo, m, n int, alpha complex128, a []complex128, lda int, b []complex128, ldb int, beta complex128, c []complex128, ldc int) {
	symmetricProduct[float64](hermitian, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Zsyrk computes the triangle uplo of C = alpha*op(A)*op(A)ᵀ + beta*C, where op(A) is n×k.
// t must not be ConjTrans.
func (Implementation) Zsyrk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex128, a []complex128, lda int, beta complex128, c []complex128, ldc int) {
	rankUpdate[float64](symmetric, rankK, uplo, t, n, k, alpha, a, lda, a, lda, beta, c, ldc)
}

// Zsyr2k computes the triangle uplo of C = alpha*op(A)*op(B)ᵀ + alpha*op(B)*op(A)ᵀ + beta*C,
// where op(A) and op(B) are n×k. t must not be ConjTrans.
func (Implementation) Zsyr2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex128, a []complex128, lda int, b []complex128, ldb int, beta complex128, c []complex128, ldc int) {
	rankUpdate[float64](symmetric, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Zherk computes the triangle uplo of C = alpha*op(A)*op(A)ᴴ + beta*C, where op(A) is n×k.
// t must not be Trans. The diagonal of C is taken as real.
func (Implementation) Zherk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float64, a []complex128, lda int, beta float64, c []complex128, ldc int) {
	rankUpdate[float64](hermitian, rankK, uplo, t, n, k, complex(alpha, 0), a, lda, a, lda, complex(beta, 0), c, ldc)
}

// Zher2k computes the triangle uplo of C = alpha*op(A)*op(B)ᴴ + conj(alpha)*op(B)*op(A)ᴴ + beta*C,
// where op(A) and op(B) are n×k. t must not be Trans. The diagonal of C is taken as real.
func (Implementation) Zher2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex128, a []complex128, lda int, b []complex128, ldb int, beta float64, c []complex128, ldc int) {
	rankUpdate[float64](hermitian, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, complex(beta, 0), c, ldc)
}

// Ztrmm replaces the m×n matrix B by alpha*op(A)*B, or by alpha*B*op(A) if side is Right.
// A is triangular. If diag is Unit, its diagonal is taken as ones and not read.
func (Implementation) Ztrmm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha complex128, a []complex128, lda int, b []complex128, ldb int) {
	triangular[float64](multiply, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Ztrsm replaces the m×n matrix B by the X of op(A)*X = alpha*B, or of X*op(A) = alpha*B if side
// is Right. A is as in [Implementation.Ztrmm]. A singular A gives infinities or NaN.
func (Implementation) Ztrsm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha complex128, a []complex128, lda int, b []complex128, ldb int) {
	triangular[float64](solve, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Cgemm is [Implementation.Zgemm] for complex64.
func (Implementation) Cgemm(tA, tB blas.Transpose, m, n, k int, alpha complex64, a []complex64, lda int, b []complex64, ldb int, beta complex64, c []complex64, ldc int) {
	generalProduct[float32](tA, tB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Csymm is [Implementation.Zsymm] for complex64.
func (Implementation) Csymm(side blas.Side, uplo blas.Uplo, m, n int, alpha complex64, a []complex64, lda int, b []complex64, ldb int, beta complex64, c []complex64, ldc int) {
	symmetricProduct[float32](symmetric, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Chemm is [Implementation.Zhemm] for complex64.
func (Implementation) Chemm(side blas.Side, uplo blas.Uplo, m, n int, alpha complex64, a []complex64, lda int, b []complex64, ldb int, beta complex64, c []complex64, ldc int) {
	symmetricProduct[float32](hermitian, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Csyrk is [Implementation.Zsyrk] for complex64.
func (Implementation) Csyrk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex64, a []complex64, lda int, beta complex64, c []complex64, ldc int) {
	rankUpdate[float32](symmetric, rankK, uplo, t, n, k, alpha, a, lda, a, lda, beta, c, ldc)
}

// Csyr2k is [Implementation.Zsyr2k] for complex64.
func (Implementation) Csyr2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex64, a []complex64, lda int, b []complex64, ldb int, beta complex64, c []complex64, ldc int) {
	rankUpdate[float32](symmetric, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
}

// Cherk is [Implementation.Zherk] for complex64.
func (Implementation) Cherk(uplo blas.Uplo, t blas.Transpose, n, k int, alpha float32, a []complex64, lda int, beta float32, c []complex64, ldc int) {
	rankUpdate[float32](hermitian, rankK, uplo, t, n, k, complex(alpha, 0), a, lda, a, lda, complex(beta, 0), c, ldc)
}

// Cher2k is [Implementation.Zher2k] for complex64.
func (Implementation) Cher2k(uplo blas.Uplo, t blas.Transpose, n, k int, alpha complex64, a []complex64, lda int, b []complex64, ldb int, beta float32, c []complex64, ldc int) {
	rankUpdate[float32](hermitian, rank2K, uplo, t, n, k, alpha, a, lda, b, ldb, complex(beta, 0), c, ldc)
}

// Ctrmm is [Implementation.Ztrmm] for complex64.
func (Implementation) Ctrmm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha complex64, a []complex64, lda int, b []complex64, ldb int) {
	triangular[float32](multiply, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

// Ctrsm is [Implementation.Ztrsm] for complex64.
func (Implementation) Ctrsm(side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha complex64, a []complex64, lda int, b []complex64, ldb int) {
	triangular[float32](solve, side, uplo, tA, diag, m, n, alpha, a, lda, b, ldb)
}

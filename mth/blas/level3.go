package blas

import (
	"gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// Each function here makes gonum's checks in gonum's order, and then describes
// its routine to the driver.

// What tells apart the routines that share a function.
const (
	symmetric, hermitian gemm.Form = 0, gemm.Hermitian

	rankK, rank2K   = false, true
	multiply, solve = false, true
)

// storedSize returns the size of X, given that of op(X).
func storedSize(t blas.Transpose, rows, cols int) (int, int) {
	if t == blas.NoTrans {
		return rows, cols
	}
	return cols, rows
}

// orderOn returns the order of a square matrix on that side of an m×n one.
func orderOn(side blas.Side, m, n int) int {
	if side == blas.Left {
		return m
	}
	return n
}

// operandForm returns the form of op(X), where kind is Complex or none.
func operandForm(kind gemm.Form, t blas.Transpose) gemm.Form {
	switch {
	case t == blas.NoTrans:
		return kind
	case t == blas.ConjTrans && kind == gemm.Complex:
		return kind | gemm.Transposed | gemm.Conjugated
	}
	return kind | gemm.Transposed
}

func triangleForm(uplo blas.Uplo) gemm.Form {
	if uplo == blas.Upper {
		return gemm.Upper
	}
	return gemm.Lower
}

// generalProduct is GEMM.
func generalProduct[F gemm.Float, T element](tA, tB blas.Transpose, m, n, k int, alpha T, a []T, lda int, b []T, ldb int, beta T, c []T, ldc int) {
	checkTranspose(tA)
	checkTranspose(tB)
	check(m >= 0, mLT0)
	check(n >= 0, nLT0)
	check(k >= 0, kLT0)
	rowsA, colsA := storedSize(tA, m, k)
	rowsB, colsB := storedSize(tB, k, n)
	check(lda >= max(1, colsA), badLdA)
	check(ldb >= max(1, colsB), badLdB)
	check(ldc >= max(1, n), badLdC)
	if m == 0 || n == 0 {
		return
	}
	check(holds(len(a), rowsA, colsA, lda), shortA)
	check(holds(len(b), rowsB, colsB, ldb), shortB)
	check(holds(len(c), m, n, ldc), shortC)

	kind := kindOf[F, T]()
	var p gemm.Product[F]
	p.M, p.N, p.K, p.Alpha, p.Beta = m, n, k, scalar[F](alpha), scalar[F](beta)
	view(&p.A, a, lda, operandForm(kind, tA))
	view(&p.B, b, ldb, operandForm(kind, tB))
	view(&p.C, c, ldc, kind)
	if alpha != 0 && (mayOverlap(a, c) || mayOverlap(b, c)) {
		separate(&p.A, rowsA, colsA, &p.C, m, n)
		separate(&p.B, rowsB, colsB, &p.C, m, n)
	}
	p.Run()
}

// symmetricProduct is SYMM and HEMM.
func symmetricProduct[F gemm.Float, T element](symmetry gemm.Form, side blas.Side, uplo blas.Uplo, m, n int, alpha T, a []T, lda int, b []T, ldb int, beta T, c []T, ldc int) {
	checkSide(side)
	checkUplo(uplo)
	check(m >= 0, mLT0)
	check(n >= 0, nLT0)
	order := orderOn(side, m, n)
	check(lda >= max(1, order), badLdA)
	check(ldb >= max(1, n), badLdB)
	check(ldc >= max(1, n), badLdC)
	if m == 0 || n == 0 {
		return
	}
	check(holds(len(a), order, order, lda), shortA)
	check(holds(len(b), m, n, ldb), shortB)
	check(holds(len(c), m, n, ldc), shortC)

	kind := kindOf[F, T]()
	var p gemm.Product[F]
	p.M, p.N, p.K, p.Alpha, p.Beta = m, n, order, scalar[F](alpha), scalar[F](beta)
	square, other := &p.A, &p.B
	if side == blas.Right {
		square, other = other, square
	}
	view(square, a, lda, kind|symmetry|triangleForm(uplo))
	view(other, b, ldb, kind)
	view(&p.C, c, ldc, kind)
	if alpha != 0 && (mayOverlap(a, c) || mayOverlap(b, c)) {
		separate(square, order, order, &p.C, m, n)
		separate(other, m, n, &p.C, m, n)
	}
	p.Run()
}

// rankUpdate is SYR2K and HER2K, or SYRK and HERK, which pass A for B too.
func rankUpdate[F gemm.Float, T element](symmetry gemm.Form, twoTerms bool, uplo blas.Uplo, t blas.Transpose, n, k int, alpha T, a []T, lda int, b []T, ldb int, beta T, c []T, ldc int) {
	kind, mirror := kindOf[F, T](), blas.Trans
	if symmetry == hermitian {
		mirror = blas.ConjTrans
	}
	if kind == gemm.Complex {
		check(t == blas.NoTrans || t == mirror, badTranspose)
	}
	checkUplo(uplo)
	checkTranspose(t)
	check(n >= 0, nLT0)
	check(k >= 0, kLT0)
	rows, cols := storedSize(t, n, k)
	check(lda >= max(1, cols), badLdA)
	check(ldb >= max(1, cols), badLdB)
	check(ldc >= max(1, n), badLdC)
	if n == 0 {
		return
	}
	check(holds(len(a), rows, cols, lda), shortA)
	check(holds(len(b), rows, cols, ldb), shortB)
	check(holds(len(c), n, n, ldc), shortC)

	left, right := kind, operandForm(kind, mirror)
	if t != blas.NoTrans {
		left, right = right, left
	}
	var p gemm.Product[F]
	p.M, p.N, p.K, p.Alpha, p.Beta = n, n, k, scalar[F](alpha), scalar[F](beta)
	view(&p.A, a, lda, left)
	view(&p.B, b, ldb, right)
	view(&p.C, c, ldc, kind|symmetry|triangleForm(uplo))
	if alpha != 0 && (mayOverlap(a, c) || mayOverlap(b, c)) {
		separate(&p.A, rows, cols, &p.C, n, n)
		if twoTerms {
			separate(&p.B, rows, cols, &p.C, n, n)
		} else {
			p.B.Data, p.B.Stride = p.A.Data, p.A.Stride
		}
	}
	if twoTerms {
		p.RunWithMirror()
	} else {
		p.Run()
	}
}

// triangular is TRMM and TRSM.
func triangular[F gemm.Float, T element](solves bool, side blas.Side, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, m, n int, alpha T, a []T, lda int, b []T, ldb int) {
	checkSide(side)
	checkUplo(uplo)
	checkTranspose(tA)
	check(isDiag(diag), badDiag)
	check(m >= 0, mLT0)
	check(n >= 0, nLT0)
	order := orderOn(side, m, n)
	check(lda >= max(1, order), badLdA)
	check(ldb >= max(1, n), badLdB)
	if m == 0 || n == 0 {
		return
	}
	check(holds(len(a), order, order, lda), shortA)
	check(holds(len(b), m, n, ldb), shortB)

	kind := kindOf[F, T]()
	form := operandForm(kind, tA) | triangleForm(uplo)
	if diag == blas.Unit {
		form |= gemm.Unit
	}
	var t gemm.Triangular[F]
	t.M, t.N, t.Alpha, t.Right, t.Solve = m, n, scalar[F](alpha), side == blas.Right, solves
	view(&t.A, a, lda, form)
	view(&t.B, b, ldb, kind)
	if alpha != 0 && mayOverlap(a, b) {
		separate(&t.A, order, order, &t.B, m, n)
	}
	t.Run()
}

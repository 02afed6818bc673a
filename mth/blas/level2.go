package blas

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// Each function here serves the routines of level 2 that have one list of
// parameters. It describes their operands, and hands on gonum's routine, run.

// gonums is the receiver for run, which is a method expression: a method value would
// be allocated wherever its routine is inlined.
var gonums gonum.Implementation

func gemv[F gemm.Float, T element](run func(_ gonum.Implementation, tA blas.Transpose, m, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int), tA blas.Transpose, m, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int) {
	lenY, lenX := storedSize(tA, m, n)
	matrix := fullMatrix(a, m, n, lda)
	matrixTimesVector[F](alpha, matrix, vector[T]{x, lenX, incX}, beta, vector[T]{y, lenY, incY}, func(alpha T, a []T, x vector[T], beta T, y vector[T]) {
		if x.n > longestRow && x.valid() && y.valid() && matrix.valid() {
			gemvByHalves(run, tA, alpha, a, lda, x, beta, y)
			return
		}
		run(gonums, tA, m, n, alpha, a, lda, x.data, x.inc, beta, y.data, y.inc)
	})
}

func gbmv[F gemm.Float, T element](run func(_ gonum.Implementation, tA blas.Transpose, m, n, kL, kU int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int), tA blas.Transpose, m, n, kL, kU int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int) {
	lenY, lenX := storedSize(tA, m, n)
	matrixTimesVector[F](alpha, bandMatrix(a, m, n, kL, kU, lda), vector[T]{x, lenX, incX}, beta, vector[T]{y, lenY, incY}, func(alpha T, a []T, x vector[T], beta T, y vector[T]) {
		run(gonums, tA, m, n, kL, kU, alpha, a, lda, x.data, x.inc, beta, y.data, y.inc)
	})
}

func symv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int), uplo blas.Uplo, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int) {
	matrixTimesVector[F](alpha, fullMatrix(a, n, n, lda).triangle(uplo), vector[T]{x, n, incX}, beta, vector[T]{y, n, incY}, func(alpha T, a []T, x vector[T], beta T, y vector[T]) {
		run(gonums, uplo, n, alpha, a, lda, x.data, x.inc, beta, y.data, y.inc)
	})
}

func sbmv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, n, k int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int), uplo blas.Uplo, n, k int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int) {
	matrixTimesVector[F](alpha, bandMatrix(a, n, n, k, k, lda).triangle(uplo), vector[T]{x, n, incX}, beta, vector[T]{y, n, incY}, func(alpha T, a []T, x vector[T], beta T, y vector[T]) {
		run(gonums, uplo, n, k, alpha, a, lda, x.data, x.inc, beta, y.data, y.inc)
	})
}

func spmv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha T, ap []T, x []T, incX int, beta T, y []T, incY int), uplo blas.Uplo, n int, alpha T, ap []T, x []T, incX int, beta T, y []T, incY int) {
	matrixTimesVector[F](alpha, packedMatrix(ap, n).triangle(uplo), vector[T]{x, n, incX}, beta, vector[T]{y, n, incY}, func(alpha T, ap []T, x vector[T], beta T, y vector[T]) {
		run(gonums, uplo, n, alpha, ap, x.data, x.inc, beta, y.data, y.inc)
	})
}

func trmv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []T, lda int, x []T, incX int), solves bool, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []T, lda int, x []T, incX int) {
	triangleOnVector[F](solves, tA, diag, fullMatrix(a, n, n, lda).triangle(uplo), vector[T]{x, n, incX}, func(a []T, x vector[T]) {
		run(gonums, uplo, tA, diag, n, a, lda, x.data, x.inc)
	})
}

func tbmv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []T, lda int, x []T, incX int), solves bool, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n, k int, a []T, lda int, x []T, incX int) {
	triangleOnVector[F](solves, tA, diag, bandMatrix(a, n, n, k, k, lda).triangle(uplo), vector[T]{x, n, incX}, func(a []T, x vector[T]) {
		run(gonums, uplo, tA, diag, n, k, a, lda, x.data, x.inc)
	})
}

func tpmv[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []T, x []T, incX int), solves bool, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, ap []T, x []T, incX int) {
	triangleOnVector[F](solves, tA, diag, packedMatrix(ap, n).triangle(uplo), vector[T]{x, n, incX}, func(ap []T, x vector[T]) {
		run(gonums, uplo, tA, diag, n, ap, x.data, x.inc)
	})
}

func ger[F gemm.Float, T element](run func(_ gonum.Implementation, m, n int, alpha T, x []T, incX int, y []T, incY int, a []T, lda int), symmetry gemm.Form, m, n int, alpha T, x []T, incX int, y []T, incY int, a []T, lda int) {
	u := outerProduct[F, T]{alpha: alpha, x: vector[T]{x, m, incX}, y: vector[T]{y, n, incY}, conjugates: symmetry == hermitian}
	u.addTo(fullMatrix(a, m, n, lda), func(x, y vector[T]) {
		run(gonums, m, n, alpha, x.data, x.inc, y.data, y.inc, a, lda)
	})
}

func syr[F gemm.Float, T, S element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha S, x []T, incX int, a []T, lda int), uplo blas.Uplo, n int, alpha S, x []T, incX int, a []T, lda int) {
	v := vector[T]{x, n, incX}
	u := outerProduct[F, T]{alpha: elementOf[T](scalar[F](alpha)), x: v, y: v, conjugates: true}
	u.addTo(fullMatrix(a, n, n, lda).triangle(uplo), func(x, _ vector[T]) {
		run(gonums, uplo, n, alpha, x.data, x.inc, a, lda)
	})
}

func syr2[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha T, x []T, incX int, y []T, incY int, a []T, lda int), uplo blas.Uplo, n int, alpha T, x []T, incX int, y []T, incY int, a []T, lda int) {
	u := outerProduct[F, T]{alpha: alpha, x: vector[T]{x, n, incX}, y: vector[T]{y, n, incY}, conjugates: true, withMirror: true}
	u.addTo(fullMatrix(a, n, n, lda).triangle(uplo), func(x, y vector[T]) {
		run(gonums, uplo, n, alpha, x.data, x.inc, y.data, y.inc, a, lda)
	})
}

func spr[F gemm.Float, T, S element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha S, x []T, incX int, ap []T), uplo blas.Uplo, n int, alpha S, x []T, incX int, ap []T) {
	v := vector[T]{x, n, incX}
	u := outerProduct[F, T]{alpha: elementOf[T](scalar[F](alpha)), x: v, y: v, conjugates: true}
	u.addTo(packedMatrix(ap, n).triangle(uplo), func(x, _ vector[T]) {
		run(gonums, uplo, n, alpha, x.data, x.inc, ap)
	})
}

func spr2[F gemm.Float, T element](run func(_ gonum.Implementation, uplo blas.Uplo, n int, alpha T, x []T, incX int, y []T, incY int, ap []T), uplo blas.Uplo, n int, alpha T, x []T, incX int, y []T, incY int, ap []T) {
	u := outerProduct[F, T]{alpha: alpha, x: vector[T]{x, n, incX}, y: vector[T]{y, n, incY}, conjugates: true, withMirror: true}
	u.addTo(packedMatrix(ap, n).triangle(uplo), func(x, y vector[T]) {
		run(gonums, uplo, n, alpha, x.data, x.inc, y.data, y.inc, ap)
	})
}

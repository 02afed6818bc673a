package blas

import (
	"runtime"

	"gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
	"github.com/mthintrin/mthintrin/mth/blas/internal/matvec"
)

// Level 2 on this library's kernels. Each function reports false if it has done nothing:
// for operands that are bad or empty, and for those that package matvec declines. The
// call then takes the way of level2.go.
//
// A small call should cost little more than its arithmetic. So these describe their operands as
// vectors and rectangles only if slices overlap, or the race detector needs it.

// quickerInGonum reports whether gonum's assembly for Dgemv, Dger or Sger would finish before
// a kernel, and needs no care unless slices overlap.
func quickerInGonum[F gemm.Float](m, n int, alpha F, incX, incY int) bool {
	const hasAssembly, largestOrder = runtime.GOARCH == "amd64", 12
	return hasAssembly && !abi.RaceEnabled && max(m, n) <= largestOrder && incX == 1 && incY == 1 && (alpha == 1 || alpha == -1)
}

func holdsVector(length, n, inc int) bool {
	if inc == 1 {
		return uint(n-1) < uint(length)
	}
	return n > 0 && inc != 0 && holds(length, n, 1, max(inc, -inc))
}

func holdsMatrix(length, m, n, lda int) bool { return lda >= n && holds(length, m, n, lda) }

func gemvOnKernels[F gemm.Float, T element](tA blas.Transpose, m, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int) bool {
	lenY, lenX := storedSize(tA, m, n)
	if alpha == 0 || !isTranspose(tA) || !holdsVector(len(x), lenX, incX) || !holdsVector(len(y), lenY, incY) || !holdsMatrix(len(a), m, n, lda) {
		return false
	}
	if abi.RaceEnabled || mayOverlap(a, y) || mayOverlap(x, y) {
		a, x, incX = inputsFor(fullMatrix(a, m, n, lda), vector[T]{x, lenX, incX}, vector[T]{y, lenY, incY})
	}
	if kindOf[F, T]() != gemm.Complex && incX == 1 && incY == 1 &&
		matvec.SmallProduct(tA != blas.NoTrans, m, n, *realPart[F](&alpha), realPart[F](&a[0]), lda, realPart[F](&x[0]), *realPart[F](&beta), realPart[F](&y[0])) {
		return true
	}
	var p matvec.Product[F, T]
	p.Outputs, p.Terms, p.Alpha, p.Beta, p.A, p.Stride = lenY, lenX, alpha, beta, a, lda
	p.Transposed, p.Conjugated = tA != blas.NoTrans, tA == blas.ConjTrans
	p.X, p.Y = matvec.VectorOf(x, lenX, incX), matvec.VectorOf(y, lenY, incY)
	return p.Run()
}

// inputsFor returns A and x, or copies of those that overlap y. It tells the race detector of all three.
func inputsFor[T element](a *storage[T], x, y vector[T]) (aData, xData []T, incX int) {
	a.note(reads, false)
	x.note(reads)
	y.note(writes)
	x = x.apartFrom(y.rectangle())
	return a.rectangle().apartFrom(y.rectangle()), x.data, x.inc
}

func symvOnKernels[F gemm.Float](uplo blas.Uplo, n int, alpha F, a []F, lda int, x []F, incX int, beta F, y []F, incY int) bool {
	if alpha == 0 || !isUplo(uplo) || !holdsVector(len(x), n, incX) || !holdsVector(len(y), n, incY) || !holdsMatrix(len(a), n, n, lda) {
		return false
	}
	if abi.RaceEnabled || mayOverlap(a, y) || mayOverlap(x, y) {
		a, x, incX = inputsFor(fullMatrix(a, n, n, lda).triangle(uplo), vector[F]{x, n, incX}, vector[F]{y, n, incY})
	}
	if incX == 1 && incY == 1 && matvec.SmallSymmetric(uplo == blas.Upper, n, alpha, &a[0], lda, &x[0], beta, &y[0]) {
		return true
	}
	var t matvec.Triangle[F]
	t.A, t.Order, t.Stride, t.Upper = a, n, lda, uplo == blas.Upper
	return t.SymmetricTimes(alpha, matvec.VectorOf(x, n, incX), beta, matvec.VectorOf(y, n, incY))
}

func trmvOnKernels[F gemm.Float](solves bool, uplo blas.Uplo, tA blas.Transpose, diag blas.Diag, n int, a []F, lda int, x []F, incX int) bool {
	if !isUplo(uplo) || !isTranspose(tA) || !isDiag(diag) || !holdsVector(len(x), n, incX) || !holdsMatrix(len(a), n, n, lda) {
		return false
	}
	if abi.RaceEnabled || mayOverlap(a, x) {
		matrix, output := fullMatrix(a, n, n, lda).triangle(uplo), vector[F]{x, n, incX}
		matrix.note(reads, diag == blas.Unit)
		output.note(writes)
		a = matrix.rectangle().apartFrom(output.rectangle())
	}
	if incX == 1 && matvec.SmallTriangle(solves, tA != blas.NoTrans, uplo == blas.Upper, diag == blas.Unit, n, &a[0], lda, &x[0]) {
		return true
	}
	var t matvec.Triangle[F]
	t.A, t.Order, t.Stride, t.Upper = a, n, lda, uplo == blas.Upper
	return t.Apply(solves, tA != blas.NoTrans, diag == blas.Unit, matvec.VectorOf(x, n, incX))
}

// outerOnKernels is GER if uplo is All, and else SYR or, with a mirror, SYR2.
func outerOnKernels[F gemm.Float](uplo blas.Uplo, withMirror bool, m, n int, alpha F, x []F, incX int, y []F, incY int, a []F, lda int) bool {
	if alpha == 0 || !holdsVector(len(x), m, incX) || !holdsVector(len(y), n, incY) || !holdsMatrix(len(a), m, n, lda) {
		return false
	}
	if abi.RaceEnabled || mayOverlap(x, a) || mayOverlap(y, a) {
		output := fullMatrix(a, m, n, lda)
		if uplo != blas.All {
			output.triangle(uplo)
		}
		output.note(writes, false)
		x, incX = factorFor(vector[F]{x, m, incX}, output)
		y, incY = factorFor(vector[F]{y, n, incY}, output)
	}
	region := matvec.Whole
	switch uplo {
	case blas.Upper:
		region = matvec.Upper
	case blas.Lower:
		region = matvec.Lower
	}
	if incX == 1 && incY == 1 && matvec.SmallOuter(region, withMirror, m, n, alpha, &x[0], &y[0], &a[0], lda) {
		return true
	}
	var o matvec.Outer[F]
	o.A, o.Rows, o.Cols, o.Stride, o.Region, o.WithMirror, o.Alpha = a, m, n, lda, region, withMirror, alpha
	o.X, o.Y = matvec.VectorOf(x, m, incX), matvec.VectorOf(y, n, incY)
	return o.Run()
}

// factorFor returns x, or a copy if it overlaps the output, and tells the race detector of it.
func factorFor[T element](x vector[T], output *storage[T]) (data []T, inc int) {
	x.note(reads)
	x = x.apartFrom(output.rectangle())
	return x.data, x.inc
}

package blas

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// gonum adds terms one after another, so its error grows with their number: the
// float32 sum of a million times 0.1 is 1% off. Here long sums are halved until they
// are short, and the error grows only with the logarithm.

// The most terms that gonum sums at once. Its dot products keep several partial
// sums, and a matrix is read fastest in long rows.
const longestSum, longestDot, longestRow = 128, 1024, 4096

// needsNoCare reports whether a sum of n terms can go straight to gonum.
func needsNoCare(n, longest int) bool { return n <= longest && !abi.RaceEnabled }

// dotFunc is the type of a dot product.
type dotFunc[T element] func(n int, x []T, incX int, y []T, incY int) T

func dotByHalves[T element](dot dotFunc[T], x, y vector[T]) T {
	if x.n <= longestDot || !x.valid() || !y.valid() {
		x.note(reads)
		y.note(reads)
		return dot(x.n, x.data, x.inc, y.data, y.inc)
	}
	headX, tailX := x.cut(half64(x.n))
	headY, tailY := y.cut(headX.n)
	return dotByHalves(dot, headX, headY) + dotByHalves(dot, tailX, tailY)
}

// normByHalves takes a function that joins the norms of two halves.
func normByHalves[F gemm.Float, T element](norm func(n int, x []T, incX int) F, join func(F, F) F, x vector[T]) F {
	if x.n <= longestSum || x.inc < 0 || !x.valid() {
		x.noteForward(reads)
		return norm(x.n, x.data, x.inc)
	}
	head, tail := x.cut(half64(x.n))
	return join(normByHalves(norm, join, head), normByHalves(norm, join, tail))
}

// half64 returns about half of n, as a multiple of 64 so that unrolled loops have no rest.
func half64(n int) int { return (n/2 + 63) / 64 * 64 }

func add[F gemm.Float](x, y F) F { return x + y }

// hypot keeps a NaN even beside an infinity, as gonum's real norms do.
func hypot[F gemm.Float](x, y F) F {
	if sum := x + y; math.IsNaN(float64(sum)) {
		return sum
	}
	return F(math.Hypot(float64(x), float64(y)))
}

// gemvFunc is the type of GEMV.
type gemvFunc[T element] func(_ gonum.Implementation, tA blas.Transpose, m, n int, alpha T, a []T, lda int, x []T, incX int, beta T, y []T, incY int)

// gemvByHalves is GEMV for valid operands.
func gemvByHalves[T element](run gemvFunc[T], tA blas.Transpose, alpha T, a []T, lda int, x vector[T], beta T, y vector[T]) {
	if x.n <= longestRow || alpha == 0 {
		m, n := storedSize(tA, y.n, x.n)
		run(gonums, tA, m, n, alpha, a, lda, x.data, x.inc, beta, y.data, y.inc)
		return
	}
	head, tail := x.cut(half64(x.n))
	row, col := storedSize(tA, 0, head.n)
	rest := vector[T]{make([]T, y.n), y.n, 1}
	gemvByHalves(run, tA, alpha, a, lda, head, beta, y)
	gemvByHalves(run, tA, alpha, a[row*lda+col:], lda, tail, 0, rest)
	for i, sum := range rest.data {
		*y.at(i) += sum
	}
}

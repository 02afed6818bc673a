package blas

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
	"github.com/mthintrin/mthintrin/mth/blas/internal/matvec"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// Level 1 on this library's kernels, for vectors without gaps. Each function that reports
// false has done nothing, and leaves the call to gonum's code.

// The fewest elements for which setting up a kernel pays.
const (
	shortestUpdate        = 128
	shortestComplexUpdate = 64
	shortestRotation      = 24
	shortestDot           = 160
	shortestComplexDot    = 80
	shortestSum           = 32
	shortestNorm          = 8
	shortestSearch        = 40
)

// suitsKernel reports whether a vector is valid, has no gaps, and is not too short.
func suitsKernel(shortest, n, length, inc int) bool { return n >= shortest && inc == 1 && length >= n }

// suitKernel is suitsKernel for two vectors. If both run backward, the same elements meet.
func suitKernel(shortest, n, lenX, incX, lenY, incY int) bool {
	return n >= shortest && incX == incY && (incX == 1 || incX == -1) && lenX >= n && lenY >= n
}

// scaleOnKernels leaves out a factor of zero, which clears even NaN.
func scaleOnKernels[F gemm.Float](alpha F, x []F) bool { return alpha != 0 && matvec.Scale(alpha, x) }

func dotOnKernels[F gemm.Float](x, y []F) F { return sums.Dot(isa.Fast, x, y, "blas") }

func complexDotOnKernels[F gemm.Float, T element](conjugate bool, x, y []T) (T, bool) {
	abi.RaceRead(x)
	abi.RaceRead(y)
	return matvec.ComplexDot[F](conjugate, x, y)
}

// normOnKernels needs the sum of the squares to be a normal number. Squares that
// underflow by themselves do no harm, since the sum is computed scaled up.
func normOnKernels[F gemm.Float](x []F) (F, bool) {
	squares := float64(dotOnKernels(x, x))
	least, most := gemm.SafeRange[F]()
	return F(math.Sqrt(squares)), squares >= least && squares <= most
}

func indexOnKernels[F gemm.Float](x []F) (int, bool) {
	abi.RaceRead(x)
	return matvec.IndexOfLargest(x)
}

// rotateOnKernels leaves vectors that overlap to gonum, which goes element by element.
func rotateOnKernels[F gemm.Float](c, s F, x, y []F) bool {
	abi.RaceWrite(x)
	abi.RaceWrite(y)
	return !mayOverlap(x, y) && matvec.Rotate(c, s, x, y)
}

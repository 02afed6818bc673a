//go:build !race

// A race build's pools drop buffers on purpose.

package blas_test

import (
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas"
)

func TestSmallProductsDoNotAllocate(t *testing.T) {
	var ours blas.Implementation
	const no, yes, right, lower, unit = gonumblas.NoTrans, gonumblas.Trans, gonumblas.Right, gonumblas.Lower, gonumblas.Unit
	for _, n := range []int{4, 9, 34} {
		a, c := make([]float32, n*n), make([]float32, n*n)
		z, w := make([]complex64, n*n), make([]complex64, n*n)
		if count := testing.AllocsPerRun(2, func() {
			ours.Sgemm(no, no, n, n, n, 1, a, n, a, n, 0, c, n)
			ours.Sgemm(yes, yes, n, n, n, 1, a, n, a, n, 0, c, n)
			ours.Ssymm(right, lower, n, n, 1, a, n, a, n, 0, c, n)
			ours.Ssyr2k(lower, no, n, n, 1, a, n, a, n, 0, c, n)
			ours.Strsm(right, lower, no, unit, n, n, 1, a, n, c, n)
			ours.Cherk(lower, no, n, n, 1, z, n, 0, w, n)
			ours.Ctrmm(right, lower, no, unit, n, n, 1, z, n, w, n)
		}); count != 0 {
			t.Errorf("order %d: %v allocations", n, count)
		}
	}
}

//go:build !race

// A race build's pools drop buffers on purpose.

package blas_test

import (
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas"
)

func TestDisjointBlocksAreNotCopied(t *testing.T) {
	var ours blas.Implementation
	const no, left, upper, unit = gonumblas.NoTrans, gonumblas.Left, gonumblas.Upper, gonumblas.Unit
	const n, ld = 20, 40
	all := make([]float64, ld*ld)
	z, narrow := make([]complex64, ld), make([]float32, n*ld)
	left32, right32 := blas.Matrix[float32]{Data: narrow, Stride: ld}, blas.Matrix[float32]{Data: narrow[n:], Stride: ld}
	a11, a12, a21, a22 := all, all[n:], all[n*ld:], all[n*ld+n:]
	if count := testing.AllocsPerRun(2, func() {
		ours.Dtrsm(left, upper, no, unit, n, n, 1, a11, ld, a12, ld)
		ours.Dgemm(no, no, n, n, n, -1, a21, ld, a12, ld, 1, a22, ld)
		ours.Dsyrk(upper, no, n, n, -1, a21, ld, 1, a22, ld)
		ours.Dsymm(left, upper, n, n, 2, a22, ld, a12, ld, 1, a21, ld)
		ours.Dger(n, n, -0.5, a21, ld, a12, 1, a22, ld)
		ours.Dgemv(no, n, n, 2, a21, ld, a11, 1, 1, a22, ld)
		ours.Dtrmv(upper, no, unit, n, a11, ld, a12, ld)
		ours.Daxpy(n, 2, a11, ld, a12, ld)
		blas.FusedGemm(blas.Shape{M: n, N: n, K: n}, 1, left32, left32, 1, left32, nil, right32)
		ours.Ddot(n, a11, ld, a12, ld)
		ours.Cdotc(n, z, 1, z[1:], 2)
	}); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestSmallProductsDoNotAllocate(t *testing.T) {
	var ours blas.Implementation
	const no, yes, right, lower, unit = gonumblas.NoTrans, gonumblas.Trans, gonumblas.Right, gonumblas.Lower, gonumblas.Unit
	for _, n := range []int{4, 9, 34} {
		a, c := make([]float32, n*n), make([]float32, n*n)
		z, w := make([]complex64, n*n), make([]complex64, n*n)
		if count := testing.AllocsPerRun(2, func() {
			ours.Sgemm(no, no, n, n, n, 1, a, n, a, n, 0, c, n)
			ours.Sgemm(yes, yes, n, n, n, 1, a, n, a, n, 0, c, n)
			ours.Sgemm(no, yes, n, n, n, 0.1, a, n, a, n, 0, c, n)
			ours.Sgemm(no, yes, n, n, n, 10, a, n, a, n, 0, c, n)
			ours.Sgemv(no, n, n, 0.1, a, n, a, 1, 0, c, 1)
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

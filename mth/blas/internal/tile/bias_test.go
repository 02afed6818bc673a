package tile_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// TestMultiplyBiased includes a width that takes several calls of the kernel.
func TestMultiplyBiased(t *testing.T) {
	const m, k, widest = 9, 70, 1001
	kernels, region := tile.Bound[float64](), guard.New(8*widest)
	counting := func(x []float64) []float64 {
		for i := range x {
			x[i] = float64(i%13 - 6)
		}
		return x
	}
	for _, n := range []int{1, 3, kernels.Cols() + 1, widest} {
		a := tile.Left[float64]{Data: counting(make([]float64, m*k)), Row: k, Col: 1}
		b := tile.Matrix[float64]{Data: counting(make([]float64, k*n)), Row: n}
		bias := counting(guard.Slice[float64](region, n, true))
		got, want := slices.Repeat([]float64{99}, m*n), slices.Repeat(bias, m)
		kernels.MultiplyBiased(m, n, k, 2, a, b, bias, tile.Matrix[float64]{Data: got, Row: n})
		kernels.Multiply(m, n, k, 2, a, b, 1, tile.Matrix[float64]{Data: want, Row: n})
		if !slices.Equal(got, want) {
			t.Errorf("%d columns differ from those of a C that holds the bias", n)
		}
	}
}

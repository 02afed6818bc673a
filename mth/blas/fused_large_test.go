package blas_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// TestFusedGemmOnLargeResults reaches the strips that are finished in place, and
// the bias that the kernel adds. Small integers keep every sum exact.
func TestFusedGemmOnLargeResults(t *testing.T) {
	shapes := []blas.Shape{{M: 37, N: 251, K: 3}, {M: 31, N: 1100, K: 530}, {M: 3, N: 3000, K: 40}}
	if testing.Short() {
		shapes = shapes[:1]
	}
	random := rand.New(rand.NewPCG(1, 2))
	integers := func(n int) []float32 {
		x := make([]float32, n)
		for i := range x {
			x[i] = float32(random.IntN(9) - 4)
		}
		return x
	}
	for _, s := range shapes {
		a, b, bias := integers(s.M*s.K), integers(s.K*s.N), integers(s.M*s.N)
		for _, c := range []struct {
			beta       float32
			biasStride int
			transposed bool
		}{{1, 0, false}, {1, 0, true}, {2, 0, false}, {1, s.N, false}} {
			right, down, across := blas.Matrix[float32]{Data: b, Stride: s.N}, s.N, 1
			if c.transposed {
				right, down, across = blas.Matrix[float32]{Data: b, Stride: s.K, Transposed: true}, 1, s.K
			}
			got, want := integers(s.M*s.N), make([]float32, s.M*s.N)
			for at := range want {
				i, j, sum := at/s.N, at%s.N, float32(0)
				for l := range s.K {
					sum += a[i*s.K+l] * b[l*down+j*across]
				}
				want[at] = max(0, sum/2+c.beta*bias[i*c.biasStride+j])
			}
			blas.FusedGemm(s, 0.5, blas.Matrix[float32]{Data: a, Stride: s.K}, right,
				c.beta, blas.Matrix[float32]{Data: bias, Stride: c.biasStride}, nn.ReLUTo, blas.Matrix[float32]{Data: got, Stride: s.N})
			if !slices.Equal(got, want) {
				t.Errorf("%+v with %+v differs from the plain loop", s, c)
			}
		}
	}
}

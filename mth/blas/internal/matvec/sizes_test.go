package matvec

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
)

// The other operations are tested through the routines of package blas.

func TestSizes(t *testing.T) {
	if kernels[float32]().Sizes == nil {
		t.Skip("this level has no kernels")
	}
	checkSizes[float32](t)
	checkSizes[float64](t)
}

func checkSizes[F Float](t *testing.T) {
	r, memory := rand.New(rand.NewPCG(1, 2)), guard.New(1<<21)
	for round := range testkit.Effort(600, 60) {
		region, parts, rows, cols := Region(round%3), 1+r.IntN(2), 1+r.IntN(4), 1+r.IntN(70)
		if round >= 590 { // several calls
			rows, cols = 300, 300
		} else if region != Whole {
			cols = 1 + r.IntN(testkit.Effort(70, 20))
			rows = cols
		}
		stride := cols*parts + r.IntN(2)
		a := guard.Slice[F](memory, (rows-1)*stride+cols*parts, round%2 == 0)
		wantLeast, wantMost := math.Inf(1), 0.0
		for i := range a {
			row, col := i/stride, i%stride/parts
			if col >= cols || region == Upper && col < row || region == Lower && col > row {
				a[i] = []F{1e-40, 1e38}[i%2]
				continue
			}
			a[i] = F([]float64{0, math.Copysign(0, -1), math.NaN(), math.Ldexp(r.NormFloat64(), r.IntN(100)-50)}[r.IntN(4)])
			if size := math.Abs(float64(a[i])); size > 0 {
				wantLeast, wantMost = min(wantLeast, size), max(wantMost, size)
			}
		}
		if least, most, _ := Sizes(region, rows, cols, parts, a, stride); least != wantLeast || most != wantMost {
			t.Fatalf("region %d of %d×%d, %d parts: got %v to %v, want %v to %v", region, rows, cols, parts, least, most, wantLeast, wantMost)
		}
	}
}

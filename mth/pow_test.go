package mth_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

func TestSimplePowersAreCorrectlyRoundedInEveryForm(t *testing.T) {
	testSimplePowers[float32](t)
	testSimplePowers[float64](t)
}

func testSimplePowers[T mth.Float](t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	x := []T{0, T(math.Copysign(0, -1)), T(math.Inf(1)), T(math.Inf(-1)), T(math.NaN()), math.SmallestNonzeroFloat32, math.MaxFloat32}
	for range 2000 {
		x = append(x, T(math.Ldexp(random.NormFloat64(), random.IntN(200)-100)))
	}
	for _, y := range []T{2, 0.5, -1} {
		ys, want, got := make([]T, len(x)), make([]T, len(x)), make([]T, len(x))
		for i := range ys {
			ys[i] = y
		}
		precise.PowTo(want, x, ys) // whose kernels have no short cut
		for name, form := range map[string]func(){
			"mth.PowTo":           func() { mth.PowTo(got, x, ys) },
			"relaxed.PowTo":       func() { relaxed.PowTo(got, x, ys) },
			"mth.PowScalarTo":     func() { mth.PowScalarTo(got, x, y) },
			"precise.PowScalarTo": func() { precise.PowScalarTo(got, x, y) },
			"mth.Pow": func() {
				for i := range x {
					got[i] = mth.Pow(x[i], y)
				}
			},
		} {
			clear(got)
			form()
			for i, want := range want {
				if math.Float64bits(float64(got[i])) != math.Float64bits(float64(want)) && (want == want || got[i] == got[i]) {
					t.Fatalf("%s of %v and %v is %v, want %v", name, x[i], y, got[i], want)
				}
			}
		}
	}
}

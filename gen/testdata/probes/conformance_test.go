package impl_test

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/tables"
)

func TestProbesEqualGo(t *testing.T) {
	if want := os.Getenv("MTH_TEST_LEVEL"); bind.Level().String() != want {
		t.Fatalf("running at level %s, not %s", bind.Level(), want)
	}
	check(t, catalogue.Float32())
	check(t, catalogue.Float64())
}

func check[T measure.Float](t *testing.T, set catalogue.Set[T]) {
	values := []T{T(math.NaN())}
	for _, x := range []float64{0, 5e-324, 1e-45, 0.3, 0.5, 1, 1.5, 2, 2.5, 130, 1<<22 + 0.5, 1<<23 + 1, 1<<51 + 0.5, 1<<52 + 1, 1e30, math.Inf(1)} {
		values = append(values, T(x), T(-x))
	}
	var s measure.Slices[T]
	for _, x := range values {
		for _, y := range values {
			s.Args[0], s.Args[1] = append(s.Args[0], x), append(s.Args[1], y)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		s.Args[0], s.Args[1] = append(s.Args[0], T(20*random.NormFloat64())), append(s.Args[1], T(2*random.NormFloat64()))
	}
	s.Dst[0] = make([]T, len(s.Args[0]))
	functions, err := tables.Builtin(tables.Real)
	if err != nil || len(functions) == 0 {
		t.Fatal("no probes:", err)
	}
	for _, f := range functions {
		want := reference.Of(f.Rows[set.Elem][bind.Level()][bind.Widest].Cells[0])
		for _, run := range []func(*measure.Slices[T]){set.Modes[f.Name][0].To, set.Modes[f.Name][0].Scalar} {
			clear(s.Dst[0])
			run(&s)
			for i, got := range s.Dst[0] {
				in := ulp.Input{X: [4]float64{float64(s.Args[0][i]), float64(s.Args[1][i]), 0}}
				if !ulp.Same(float64(got), want(in)[0]) {
					t.Errorf("%s on %s of %x is %x, want %x", f.Name, set.Elem, in.X[:2], got, want(in)[0])
					break
				}
			}
		}
	}
}

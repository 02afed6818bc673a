package mpfr

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestApplyServesEveryFunctionOfOneArgument(t *testing.T) {
	if err := Available(); err != nil {
		t.Skip(err)
	}
	for _, name := range NamesTaking(1) {
		f, err := New(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, x := range []float64{-2.3, 0.3, 1.7} {
			got := RealOf(x).Apply(name).Truth(isa.Float64).Nearest
			if want := f.Truth(0, isa.Float64, ulp.Input{X: [4]float64{x}}).Nearest; !ulp.Same(got, want) {
				t.Errorf("%s(%g) = %x, want %x", name, x, got, want)
			}
		}
	}
}

package mpfr

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

var elementary = []string{"acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "cosh", "exp", "log", "sin", "sinh", "sqrt", "tan", "tanh"}

func complexOracle(t *testing.T, name string) *Complex {
	f, err := NewComplex(name)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAnnexGAgreesWithMPC(t *testing.T) {
	values := []float64{math.NaN()}
	for _, x := range []float64{0, 0.5, 1, 2, 4, 5, 1e22, math.Inf(1)} {
		values = append(values, x, -x)
	}
	for _, name := range elementary {
		f := complexOracle(t, name)
		for _, x := range values {
			for _, y := range values {
				want, fixed := annexG(name, isa.Float64, ulp.Input{X: [4]float64{x, y}})
				// MPC keeps to C11 for tanh(0 + i∞) and tanh(0 + iNaN), whose real part has since become 0.
				// So it does for acosh(0 + iNaN), whose imaginary part has become ±π/2.
				changed := name == "tanh" && x == 0 || name == "tan" && y == 0 || name == "acosh" && x == 0 && math.IsNaN(y)
				if !fixed || changed {
					continue
				}
				got := f.call(name, complexOf(x, y)).truth(isa.Float64, ulp.ByPart)
				if math.Abs(want.Error(got.Nearest(), ulp.OwnPart)-got.Error(got.Nearest(), ulp.OwnPart)) > 1e-9 {
					t.Errorf("%s%v: MPC gives %v, Annex G %v", name, complex(x, y), got.Nearest(), want.Nearest())
				}
			}
		}
	}
}

func TestTamingKeepsResults(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sizes := []float64{0, 0x1.7p-300, 0x1.3p-170, 0.3, 1 - 0x1p-53, 1, 1 + 0x1p-52, math.Pi / 2, 460, 2100}
	for _, name := range elementary {
		f := complexOracle(t, name)
		for _, x := range sizes {
			for _, y := range sizes {
				x, y := math.Copysign(x, random.NormFloat64()), math.Copysign(y, random.NormFloat64())
				got, want := f.tamed(x, y).truth(isa.Float64, ulp.ByPart), f.call(name, complexOf(x, y)).truth(isa.Float64, ulp.ByPart)
				nearest := want.Nearest()
				if !ulp.SameComplex(got.Nearest(), nearest) || math.Abs(got.Error(nearest, ulp.OwnPart)-want.Error(nearest, ulp.OwnPart)) > 1e-6 {
					t.Errorf("%s%v: tamed to %+v, want %+v", name, complex(x, y), got, want)
				}
			}
		}
	}
}

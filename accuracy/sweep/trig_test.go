package sweep

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestOwnReductionAgreesWithMPFR(t *testing.T) {
	huge := []float64{0x1p24, math.MaxFloat32, 0x1.f37c8ap+95, -0x1.f37c8ap+95, 0x1.f37c8ap+96} // the last are next to zeros
	for x := float32(0x1p24); x < 0x1p127 && x > -0x1p127; x *= -1.0823 {
		huge = append(huge, float64(x))
	}
	for _, function := range []string{"sin", "cos", "sincos", "tan"} {
		oracle, declined := verify.Oracle(t, function), 0
		reference := withOwnReduction(function, func(*measure.Slices[float64]) { declined++ })
		s := measure.Slices[float64]{Dst: [2][]float64{make([]float64, len(huge)), make([]float64, len(huge))}}
		s.Args[0] = huge
		reference(&s)
		for result := range oracle.Results() {
			for i, x := range huge {
				if got, want := s.Dst[result][i], oracle.Truth(result, isa.Float64, verify.At(x)).Nearest; !keepsAssumption(got, want) {
					t.Errorf("%s(%x) = %x, want %x", function, x, got, want)
				}
			}
		}
		others := []float64{0, 0x1p24 - 1, math.Inf(-1), math.NaN()}
		for _, x := range others {
			s.Args[0] = []float64{0x1p30, x}
			reference(&s)
		}
		if declined != len(others) {
			t.Errorf("%s left %d blocks to the general reference, want %d", function, declined, len(others))
		}
	}
}

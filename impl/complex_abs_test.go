package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// The real functions' tests cover the algorithms, so these need only tell the parts apart.
func complexPolarSpec(f partFormat) verify.Spec {
	return verify.Spec{
		Regions: []verify.Region{verify.Polar(verify.Uniform(0, 4), anyAngle), verify.Over(f.tiny(), f.tiny()), verify.Over(f.huge(), f.huge())},
		Inputs:  []ulp.Input{verify.At(3, 4), verify.At(-5, 12)},
	}
}

func TestComplexAbs(t *testing.T) {
	verify.Complex(t, "abs", complexPolarSpec(parts64), complexPolarSpec(parts128))
}

func TestComplexPhase(t *testing.T) {
	verify.Complex(t, "phase", complexPolarSpec(parts64), complexPolarSpec(parts128))
}

package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// complexInverseSpec serves both axes, as the branch points of atan and asinh are
// ±i and those of the others ±1.
func complexInverseSpec(f partFormat, edges ...float64) verify.Spec {
	small, moderate := verify.LogUniform(f.epsilon*f.epsilon, 1).Signed(), verify.Uniform(-3, 3)
	spec := verify.Spec{Edges: edges, Inputs: []ulp.Input{verify.At(1, f.least), verify.At(f.least, 1), verify.At(1, 2*f.least)}}
	for _, region := range []verify.Region{
		verify.Over(moderate, moderate), verify.Over(verify.Uniform(0.4, 0.6), verify.Uniform(0, 0.3)), verify.Over(small, small),
		verify.Over(f.nearOne(), small), verify.Over(f.nearOne(), f.anySize()), verify.Over(verify.Uniform(1, 1).Signed(), f.anySize()),
		verify.Over(moderate, small), verify.Over(moderate, f.tiny()), verify.Over(moderate, f.huge()), verify.Over(f.huge(), f.huge()),
		verify.Polar(verify.LogUniform(1, 0x1p120), anyAngle), verify.Polar(f.nearOne(), anyAngle), f.unitCircle(),
	} {
		spec.Regions = append(spec.Regions, eitherWay(region))
	}
	return spec
}

var complexInverse64, complexInverse128 = complexInverseSpec(parts64), complexInverseSpec(parts128, 0x1p-200, 0x1p53, 0x1p99, 0x1p100)

func TestComplexAtan(t *testing.T) {
	verify.Complex(t, "atan", complexInverse64, complexInverse128)
}

func TestComplexAsin(t *testing.T) {
	verify.Complex(t, "asin", complexInverse64, complexInverse128)
}

func TestComplexAcos(t *testing.T) {
	verify.Complex(t, "acos", complexInverse64, complexInverse128)
}

func TestComplexAsinh(t *testing.T) {
	verify.Complex(t, "asinh", complexInverse64, complexInverse128)
}

func TestComplexAcosh(t *testing.T) {
	verify.Complex(t, "acosh", complexInverse64, complexInverse128)
}

func TestComplexAtanh(t *testing.T) {
	verify.Complex(t, "atanh", complexInverse64, complexInverse128)
}

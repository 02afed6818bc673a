package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func TestArithmetic(t *testing.T) {
	near := verify.LogUniform(0x1p-8, 0x1p8).Signed()
	for _, name := range []string{"add", "sub", "mul", "div", "min", "max", "copysign"} {
		spec := verify.Spec{Regions: []verify.Region{verify.Over(near, near)}}
		t.Run(name, func(t *testing.T) { verify.Function(t, name, spec, spec) })
	}
	for _, name := range []string{"abs", "neg", "sqrt"} {
		spec := verify.Spec{Regions: []verify.Region{verify.Over(near)}}
		t.Run(name, func(t *testing.T) { verify.Function(t, name, spec, spec) })
	}
}

func TestRoundToInteger(t *testing.T) {
	// From integral on, every float is an integer.
	spec := func(integral float64) verify.Spec {
		return verify.Spec{
			Edges:   []float64{1.5, 2.5, integral / 2, integral - 1.5, integral, 2 * integral, 0x1p31, 0x1p63},
			Regions: []verify.Region{verify.Over(verify.Uniform(-4, 4)), verify.Over(verify.LogUniform(1, 4*integral).Signed())},
		}
	}
	for _, name := range []string{"aint", "ceil", "floor", "round", "roundeven"} {
		t.Run(name, func(t *testing.T) { verify.Function(t, name, spec(0x1p23), spec(0x1p52)) })
	}
}

package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func complexSqrtSpec(f partFormat, edges ...float64) verify.Spec {
	return verify.Spec{
		Edges: edges,
		Regions: []verify.Region{
			verify.Polar(verify.Uniform(1, 4), anyAngle), verify.Over(verify.Uniform(1, 1.1).Signed(), verify.Uniform(-0.3, 0.3)),
			verify.Over(f.tiny(), f.tiny()), verify.Over(f.huge(), f.huge()), verify.Over(f.anySize(), f.huge()),
			eitherWay(verify.Over(verify.Uniform(-4, 4), f.tiny())),
		},
		Inputs: []ulp.Input{verify.At(3, 4), verify.At(-5, -12), verify.At(-4, 0), verify.At(0, 2)},
	}
}

func TestComplexSqrt(t *testing.T) {
	verify.Complex(t, "sqrt", complexSqrtSpec(parts64), complexSqrtSpec(parts128, 0x1p-400, 0x1p400))
}

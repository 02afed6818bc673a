package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/fused"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/internal/verify"
)

func expRegions(overflow, subnormal, zero float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(-1, 1)),
		verify.Over(verify.Uniform(zero, overflow)),
		verify.Over(verify.Uniform(zero, subnormal)),
		verify.Over(verify.Uniform(-0.35, -0.33)), // where the reduced argument costs most
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed()),
	}
}

var expRegions32, expRegions64 = expRegions(88.8, -87, -104), expRegions(709.8, -708, -745.2)

func TestExp(t *testing.T) {
	verify.Function(t, "exp",
		verify.Spec{Edges: []float64{0x1p-25, 0x1p-24, math.Ln2 / 2, 87, 126 * math.Ln2, 128 * math.Ln2, 149 * math.Ln2, 150 * math.Ln2, 105}, Regions: expRegions32},
		verify.Spec{Edges: []float64{0x1p-54, 0x1p-53, math.Ln2 / 2, 708, 709.5, 1022 * math.Ln2, 1024 * math.Ln2, 1074 * math.Ln2, 1075 * math.Ln2, 746}, Regions: expRegions64})
}

func TestExpStages(t *testing.T) {
	single := func(stage func(float32) float64) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			y := stage(float32(in.X[0]))
			return verify.Estimate{Hi: y, Bound: math.Ldexp(y, -impl.ExpStage32Accuracy)}
		}
	}
	verify.Stage(t, "exp", isa.Float32, expRegions32, single(impl.ExpStage32), single(fused.ExpStage32))

	double := func(stage func(float64) (hi, lo, k float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, k := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: hi * impl.ExpStage64Error}
		}
	}
	verify.Stage(t, "exp", isa.Float64, expRegions64, double(impl.ExpStage64), double(fused.ExpStage64))
}

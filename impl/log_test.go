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

// logSpec serves the three bases.
func logSpec(epsilon, smallestNormal, largest float64) verify.Spec {
	return verify.Spec{
		Edges: []float64{
			smallestNormal * math.Sqrt2, smallestNormal * 2 * (1 - 75.5/256), 0x1p-126, 1 - 75.5/256, math.Sqrt2 / 2,
			1 - 0x1p-5, 1 - 0x1p-6, 1 - 0x3p-9, 1 + 0x1p-8, 1 + 0x1p-5, 1 + 0x1p-4, math.Sqrt2, largest / math.Sqrt2,
		},
		Regions: []verify.Region{
			verify.Over(verify.Uniform(0.35, 2.9)),
			verify.Over(verify.Uniform(0.55, 0.8)), // here and below, two roundings add up
			verify.Over(verify.Uniform(1.25, 1.8)),
			verify.Over(verify.Uniform(0.87, 1.13)),
			verify.Over(verify.Uniform(0.98, 1.02)),
			verify.Over(verify.LogUniform(epsilon, 0.25).Signed().Plus(1)),
			verify.Over(verify.LogUniform(smallestNormal*epsilon, 4*smallestNormal)),
			verify.Over(verify.LogUniform(smallestNormal, largest)),
		},
	}
}

var logSpec32, logSpec64 = logSpec(0x1p-23, 0x1p-126, math.MaxFloat32), logSpec(0x1p-52, 0x1p-1022, math.MaxFloat64)

func TestLog(t *testing.T) { verify.Function(t, "log", logSpec32, logSpec64) }

func checkLogStage32(t *testing.T, name string, regions []verify.Region, plain, withFMA func(float32) float64) {
	t.Helper()
	claim := func(stage func(float32) float64) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			y := stage(float32(in.X[0]))
			return verify.Estimate{Hi: y, Bound: math.Ldexp(math.Abs(y), -impl.LogStage32Accuracy)}
		}
	}
	verify.Stage(t, name, isa.Float32, regions, claim(plain), claim(withFMA))
}

func checkLogStage64(t *testing.T, name string, regions []verify.Region, plain, withFMA func(float64) (hi, lo float64)) {
	t.Helper()
	claim := func(stage func(float64) (hi, lo float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Bound: math.Abs(hi) * impl.LogStage64Error}
		}
	}
	verify.Stage(t, name, isa.Float64, regions, claim(plain), claim(withFMA))
}

func TestLogStages(t *testing.T) {
	checkLogStage32(t, "log", logSpec32.Regions, impl.LogStage32, fused.LogStage32)
	checkLogStage64(t, "log", logSpec64.Regions, impl.LogStage64, fused.LogStage64)
}

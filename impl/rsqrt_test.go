package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestRsqrt(t *testing.T) {
	spec := func(least, limit, greatest float64) verify.Spec {
		return verify.Spec{
			Edges:  []float64{0.25, 4, 1 / limit, limit},
			Inputs: []ulp.Input{verify.At(0x1.7431c6p1)}, // the hardest float32 to round
			Regions: []verify.Region{
				verify.Over(verify.Uniform(1, 4)),
				verify.Over(verify.Uniform(1.9, 2)),                                          // where fast errs most without FMA
				verify.Over(verify.Uniform(3.6, 3.8)), verify.Over(verify.Uniform(2.5, 2.7)), // the worst guesses
				verify.Over(verify.LogUniform(least, 4/limit)), verify.Over(verify.LogUniform(limit/4, greatest)),
			},
		}
	}
	verify.Function(t, "rsqrt",
		spec(math.SmallestNonzeroFloat32, 0x1p112, math.MaxFloat32),
		spec(math.SmallestNonzeroFloat64, 0x1p990, math.MaxFloat64))
}

func rsqrtStage[T float32 | float64](stage func(T) (hi, lo T), bound float64) func(ulp.Input) verify.Estimate {
	return func(in ulp.Input) verify.Estimate {
		hi, lo := stage(T(in.X[0]))
		return verify.Estimate{Hi: float64(hi), Lo: float64(lo), Bound: float64(hi) * bound}
	}
}

func TestRsqrtStages(t *testing.T) {
	regions := func(limit float64) []verify.Region {
		return []verify.Region{verify.Over(verify.Uniform(1, 4)), verify.Over(verify.LogUniform(1/limit, limit))}
	}
	verify.Stage(t, "rsqrt", isa.Float32, regions(0x1p112),
		rsqrtStage(impl.RsqrtStage[float32], impl.RsqrtStage32Error), rsqrtStage(fused.RsqrtStage[float32], impl.RsqrtStage32Error))
	verify.Stage(t, "rsqrt", isa.Float64, regions(0x1p990),
		rsqrtStage(impl.RsqrtStage[float64], impl.RsqrtStage64Error), rsqrtStage(fused.RsqrtStage[float64], impl.RsqrtStage64Error))
}

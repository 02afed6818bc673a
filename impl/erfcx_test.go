package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func erfcxRegions(overflow, largest float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(-1, 1)), verify.Over(verify.Uniform(0, 6)), verify.Over(verify.Uniform(overflow, 0)),
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed()), verify.Over(verify.LogUniform(1, 0x1p13)),
		verify.Over(verify.LogUniform(1, largest)), verify.Over(verify.Uniform(largest/16, largest)),
	}
}

var erfcxRegions32, erfcxRegions64 = erfcxRegions(-9.5, math.MaxFloat32), erfcxRegions(-26.7, math.MaxFloat64)

func TestErfcx(t *testing.T) {
	// At the first two edges the result leaves 1, and is very close to a tie.
	for32 := verify.Spec{Edges: []float64{0x1p-26 * math.SqrtPi, 0x1p-25 * math.SqrtPi, 9.382414, 10, 0x1.20dd75p125}, Regions: erfcxRegions32}
	for64 := verify.Spec{Edges: []float64{0x1p-55 * math.SqrtPi, 0x1p-54 * math.SqrtPi, 8.3255, 26.62873571375149, 27, 27.25, 2045.75, 0x1p500, 0x1.20dd750429b6dp1021}, Regions: erfcxRegions64}
	verify.Function(t, "erfcx",
		withFound(for32, -0x1.dbdda4p+02, 0x1.807cfap+12),
		withFound(for64, 0x1.df0e2e196dd7cp+02, 0x1.94f77a264ad8cp+19, 0x1.15993b9765257p+1022))
}

func TestErfcxStages(t *testing.T) {
	t.Parallel()
	stagesKeepAccuracy(t, "erfcx", impl.ErfcxStage32Accuracy, erfcxRegions32, impl.ErfcxStage32, fused.ErfcxStage32)
	double := func(stage func(float64) (hi, lo, k float64, unusual bool)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, k, _ := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: hi*impl.ErfcxStage64Error - math.Abs(lo)*0x1p-53}
		}
	}
	verify.Stage(t, "erfcx", isa.Float64, erfcxRegions64, double(impl.ErfcxStage64), double(fused.ErfcxStage64))
	verify.LastStage(t, "erfcx", 192, append(erfcxRegions(-27, math.MaxFloat64), erfSeams(14, 1.0/4, 60)),
		func(in ulp.Input) wide.Float { return impl.ErfcxWide(in.X[0]) })
}

func TestErfcxLastStagesAreRare(t *testing.T) {
	lastStagesAreRare(t, []string{"ErfcxPrecise32", "ErfcxPrecise64"},
		[]float64{0, 1, -1, 100, -100, math.Inf(1), math.Inf(-1), math.NaN()},
		verify.Uniform(-4, 4), verify.Uniform(-30, 30), verify.LogUniform(0x1p-149, 0x1p127), verify.LogUniform(0x1p1000, math.MaxFloat64))
}

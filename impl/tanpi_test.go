package impl_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestTanpi(t *testing.T) { verify.Function(t, "tanpi", sinpiSpec32, sinpiSpec64) }

// tanpiRegions keeps away from the zeros and poles, even after rounding to float32.
var tanpiRegions = []verify.Region{
	trigNear(0.5, 4, verify.Uniform(0.001, 0.499)),
	trigNear(0.5, 4, verify.Uniform(0.23, 0.27)),
	trigNear(0.5, 4, verify.Uniform(0.0018, 0.0022).Signed()),
	trigNear(0.5, 4, verify.LogUniform(0x1p-20, 0.25).Signed()),
	verify.Over(verify.LogUniform(0x1p-120, 0.25).Signed()),
}

func TestTanpiStages(t *testing.T) {
	stagesKeepAccuracy(t, "tanpi", impl.TanStage32Accuracy, tanpiRegions, impl.TanpiStage32, fused.TanpiStage32)
	claim := func(e impl.TrigEstimate, x float64) verify.Estimate {
		if x < 0 {
			e.Hi, e.Lo = -e.Hi, -e.Lo
		}
		return trigClaim(e, 0)
	}
	regions := append(slices.Clone(tanpiRegions), trigNear(0.5, 4, verify.LogUniform(0x1p-49, 0x1p-20).Signed()))
	verify.Stage(t, "tanpi", isa.Float64, regions,
		func(in ulp.Input) verify.Estimate { return claim(impl.TanpiStage64(in.X[0]), in.X[0]) },
		func(in ulp.Input) verify.Estimate {
			return claim(impl.TrigEstimate(fused.TanpiStage64(in.X[0])), in.X[0])
		})
	checkLogLastStage(t, "tanpi", 245, regions, impl.TanpiLastStage)
}

func TestTanpiEveryday(t *testing.T) { expCheckEveryday(t, "Tanpi", 0.25, 0.5, 1.5, 2) }

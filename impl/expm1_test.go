package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func expm1Regions(overflow float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(-2, 2)),
		verify.Over(verify.Uniform(-40, 40)),
		verify.Over(verify.Uniform(40, overflow)),
		verify.Over(verify.Uniform(overflow-3, overflow)),
		verify.Over(verify.Uniform(0.33, 0.41)),              // where the difference cancels most
		verify.Over(verify.Uniform(0.0025, 0.0035).Signed()), // and where it does in the precise stage
		verify.Over(verify.LogUniform(0x1p-14, 0x1p-9).Signed()),
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed()),
	}
}

var expm1Regions32, expm1Regions64 = expm1Regions(88.8), expm1Regions(709.8)

func TestExpm1(t *testing.T) {
	verify.Function(t, "expm1",
		verify.Spec{Edges: []float64{0x1p-24, 0x1p-23, 0x1p-12, math.Ln2 / 2, 24 * math.Ln2, 25 * math.Ln2, 40, 87, 128 * math.Ln2, 105}, Regions: expm1Regions32,
			Inputs: []ulp.Input{verify.At(0x1.00354ep-12), verify.At(0x1.86dfc4p-02)}},
		verify.Spec{Edges: []float64{0x1p-53, 0x1p-52, 0x1p-12, math.Ln2 / 256, math.Ln2 / 2, 53 * math.Ln2, 54 * math.Ln2, 40, 200 * math.Ln2, 708, 1024 * math.Ln2, 746}, Regions: expm1Regions64})
}

func TestExpm1Stages(t *testing.T) {
	stagesKeepAccuracy(t, "expm1", impl.Expm1Stage32Accuracy, expm1Regions32, impl.Expm1Stage32, fused.Expm1Stage32)
	expCheckStage64(t, "expm1", expm1Regions64, impl.Expm1Stage64Error, impl.Expm1Stage64, fused.Expm1Stage64)
}

func TestExpm1Everyday(t *testing.T) { expCheckEveryday(t, "Expm1") }

package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

var tanhSizes = sinhSizes{
	verify.Uniform(0, 1),
	verify.Uniform(0, 20),
	verify.Uniform(0.16, 0.26),     // where expm1 cancels most
	verify.Uniform(0.0012, 0.0018), // and where it does in the precise stage
	verify.LogUniform(0x1p-15, 0x1p-3),
	verify.LogUniform(0x1p-60, 1),
}

func TestTanh(t *testing.T) {
	verify.Function(t, "tanh",
		verify.Spec{Edges: []float64{0x1p-13, 0x1p-12, 6.0 / 128, math.Ln2 / 4, 12.5 * math.Ln2, 13 * math.Ln2, 9.75, 20}, Regions: tanhSizes.signed(),
			Inputs: []ulp.Input{verify.At(0x1.64befp-03), verify.At(0x1.fcc94ap-05)}},
		verify.Spec{Edges: []float64{0x1p-27, 0x1p-13, math.Ln2 / 512, math.Ln2 / 4, 27 * math.Ln2, 27.5 * math.Ln2, 20}, Regions: tanhSizes.signed()})
}

func TestTanhStages(t *testing.T) {
	unscaled := func(stage func(float64) (hi, lo float64)) func(float64) (hi, lo, k float64) {
		return func(x float64) (hi, lo, k float64) {
			hi, lo = stage(x)
			return hi, lo, 0
		}
	}
	stagesKeepAccuracy(t, "tanh", impl.Expm1Stage32Accuracy, tanhSizes.positive(), impl.TanhStage32, fused.TanhStage32)
	expCheckStage64(t, "tanh", tanhSizes.positive(), impl.Expm1Stage64Error, unscaled(impl.TanhStage64), unscaled(fused.TanhStage64))
	verify.LastStage(t, "tanh", 240, tanhSizes.signed(), func(in ulp.Input) wide.Float { return impl.TanhWide(in.X[0]) })
}

func TestTanhEveryday(t *testing.T) { expCheckEveryday(t, "Tanh") }

// An error bound alone would let the relaxed result pass 1.
func TestTanhStaysInRange(t *testing.T) {
	for x := 5.0; x < 25; x += 0x1p-10 {
		single := max(impl.TanhRelaxed32(float32(x)), fused.TanhRelaxed32(float32(x)))
		double := max(impl.TanhRelaxed64(x), fused.TanhRelaxed64(x))
		if single > 1 || double > 1 {
			t.Fatalf("tanh(%x) is %x and %x", x, single, double)
		}
	}
}

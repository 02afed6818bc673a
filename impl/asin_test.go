package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

var asinRegions = atanRegionsOf([]verify.Distribution{
	verify.Uniform(0, 1),
	verify.Uniform(0.45, 0.5),
	verify.Uniform(0.5, 0.56), // where the errors peak
	verify.Uniform(0.83, 0.89),
	verify.LogUniform(0x1p-70, 1),
	func(r *rand.Rand) float64 { return 1 - verify.LogUniform(0x1p-53, 0.5)(r) },
	func(r *rand.Rand) float64 { return math.Sin(math.Atan(atanBetweenRows(r))) },
	func(r *rand.Rand) float64 { return math.Cos(math.Atan(atanBetweenRows(r))) },
})

var (
	asinSpec32 = verify.Spec{Edges: []float64{0x1p-25, 0x1p-12, math.Sqrt2 / 2, 0.875}, Regions: asinRegions,
		Inputs: []ulp.Input{verify.At(0x1.0e58acp-1), verify.At(0x1.00376ap-1), verify.At(0x1.14b52p-1), verify.At(0x1.182252p-1), verify.At(0x1.189018p-1)}}
	asinSpec64 = verify.Spec{Edges: []float64{0x1p-54, 0x1p-26, math.Sqrt2 / 2, 0.875, 1 - 0x1p-27}, Regions: asinRegions,
		Inputs: []ulp.Input{verify.At(0x1.041771f57673ep-1), verify.At(0x1.c1eef13f975c6p-1)}}
)

func TestAsin(t *testing.T) { verify.Function(t, "asin", asinSpec32, asinSpec64) }

func TestAcos(t *testing.T) { verify.Function(t, "acos", asinSpec32, asinSpec64) }

var asinStages = atanStages{
	single:   [...]func(float32) float64{impl.AsinStage32, fused.AsinStage32},
	double:   [...]func(float64) (hi, lo, bound float64){impl.AsinStage64, fused.AsinStage64},
	accuracy: impl.AsinStage32Accuracy,
	odd:      true,
}

func TestAsinStages(t *testing.T) {
	asinStages.check(t, "asin", asinRegions)
	verify.LastStage(t, "asin", 243, asinRegions, func(in ulp.Input) wide.Float { return impl.AsinLastStage(in.X[0]) })
}

var acosStages = atanStages{
	single:   [...]func(float32) float64{impl.AcosStage32, fused.AcosStage32},
	double:   [...]func(float64) (hi, lo, bound float64){impl.AcosStage64, fused.AcosStage64},
	accuracy: impl.AsinStage32Accuracy,
}

func TestAcosStages(t *testing.T) {
	acosStages.check(t, "acos", asinRegions)
	verify.LastStage(t, "acos", 243, asinRegions, func(in ulp.Input) wide.Float { return impl.AcosLastStage(in.X[0]) })
}

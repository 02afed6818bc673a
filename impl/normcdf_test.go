package impl_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

var (
	normCDFTable = []verify.Region{
		verify.Over(verify.Uniform(-3, 3)), verify.Over(verify.Uniform(-7.5, 8.4375)), verify.Over(verify.LogUniform(0x1p-60, 1).Signed()),
		erfSeams(-7.5, 1.0/64, 64), erfSeams(-7.5, 1.0/128, 128), erfSeams(-1.0/32, 1.0/128, 8),
	}
	normCDFTail64    = []verify.Region{verify.Over(verify.Uniform(-38.5, -7.5)), verify.Over(verify.Uniform(-38.5, -37.4))}
	normCDFRegions32 = append(slices.Clone(normCDFTable), verify.Over(verify.Uniform(-14.24, -7.5)), verify.Over(verify.Uniform(-14.24, -12.8)))
	normCDFRegions64 = slices.Concat(normCDFTable, normCDFTail64)
)

func TestNormCDF(t *testing.T) {
	// Where the result first leaves 1/2, it is very close to a tie.
	const root2Pi = math.Sqrt2 * math.SqrtPi
	for32 := verify.Spec{Edges: []float64{0x1p-26 * root2Pi, 0x1p-25 * root2Pi, 0x1p-7, 5.42, 7.5, 8.4375, 9, 12.95, 14.17, 14.25}, Regions: normCDFRegions32}
	for64 := verify.Spec{Edges: []float64{0x1p-55 * root2Pi, 0x1p-54 * root2Pi, 0x1p-8, 7.5, 8.2924, 8.4375, 9, 37.5194, 38.4854, 38.5}, Regions: normCDFRegions64}
	verify.Function(t, "normcdf",
		withFound(for32, -0x1.7b96c2p+02, -0x1.6f5294p+03, -0x1.90935cp+03, -0x1.9eb696p+03),
		withFound(for64, 0x1.937dd5f4dc158p+01, -0x1.4d899d34b2396p+03, -0x1.2c40a19a93b55p+05))
}

func TestNormCDFStages(t *testing.T) {
	t.Parallel()
	stagesKeepAccuracy(t, "normcdf", impl.NormCDFStage32Accuracy, normCDFRegions32, impl.NormCDFStage32, fused.NormCDFStage32)
	stagesKeepBound(t, "normcdf", 1, normCDFTable, impl.NormCDFStage64, fused.NormCDFStage64)
	tail := func(stage func(float64) (hi, lo, k float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, k := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: hi * impl.NormCDFTailStage64Error}
		}
	}
	verify.Stage(t, "normcdf", isa.Float64, normCDFTail64, tail(impl.NormCDFTailStage64), tail(fused.NormCDFTailStage64))
	verify.LastStage(t, "normcdf", 192, normCDFRegions64, func(in ulp.Input) wide.Float { return impl.NormCDFWide(in.X[0]) })
}

func TestNormCDFLastStagesAreRare(t *testing.T) {
	lastStagesAreRare(t, []string{"NormCDFPrecise32", "NormCDFPrecise64"},
		[]float64{0, 1, -1, 9, -9, 100, -100, math.Inf(1), math.Inf(-1), math.NaN()},
		verify.Uniform(-4, 4), verify.Uniform(-40, 40), verify.Uniform(-38.5, -37), verify.LogUniform(0x1p-149, 1).Signed())
}

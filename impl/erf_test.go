package impl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// erfSeams draws points close to where two of the first rows of a table meet.
func erfSeams(first, spacing float64, rows int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		return verify.At(first + spacing*(float64(r.IntN(rows))+verify.Uniform(0.48, 0.52)(r)))
	}
}

var erfRegions = []verify.Region{
	verify.Over(verify.Uniform(0, 1)),
	verify.Over(verify.Uniform(0, 6)),
	verify.Over(verify.LogUniform(0x1p-12, 0x1p-3)),
	verify.Over(verify.LogUniform(0x1p-60, 1)),
	erfSeams(0, 9.0/16, 7),
	erfSeams(0, 1.0/128, 4),
	erfSeams(0, 1.0/128, 256),
}

func erfcRegions(subnormal, zero float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(0, 1)),
		verify.Over(verify.Uniform(0, zero)),
		verify.Over(verify.Uniform(subnormal, zero)),
		verify.Over(verify.LogUniform(0x1p-60, 1)),
		erfSeams(0, 1.0/64, 128),
		erfSeams(0, 1.0/32, 64),
		erfSeams(2, 1.0/16, 8),
		erfSeams(6, 1.0/8, 8),
		erfSeams(8, 1.0/64, 80),
	}
}

var (
	erfcNegative  = []verify.Region{verify.Over(verify.Uniform(-0.5, 0)), verify.Over(verify.Uniform(-6, 0))}
	erfcRegions32 = slices.Concat(erfcRegions(9.1, 10.125), erfcNegative)
	erfcPositive  = append(erfcRegions(26.5, 27.25), erfSeams(14, 1.0/4, 8), erfSeams(14, 1.0/8, 100))
	erfcRegions64 = slices.Concat(erfcPositive, erfcNegative)
)

func TestErf(t *testing.T) {
	with := func(least, tiny float64) []verify.Region {
		return append(slices.Clone(erfRegions), verify.Over(verify.Uniform(-4, 0)),
			verify.Over(verify.LogUniform(least, tiny).Signed()), verify.Over(verify.LogUniform(tiny/32, tiny)))
	}
	verify.Function(t, "erf",
		verify.Spec{Edges: []float64{0x1p-8, 9.0 / 32, 27.0 / 32, 45.0 / 32, 3.8325, 3.9192, 4.125, 7.5}, Regions: with(0x1p-149, 0x1p-123),
			Inputs: []ulp.Input{verify.At(0x1.c55cbap-125), verify.At(0x1.c4d954p-10)}},
		verify.Spec{Edges: []float64{0x1p-900, 0x1p-8, 0x1p-6, 0.875, 5.8636, 5.9216, 7.5}, Regions: with(0x1p-1074, 0x1p-1019),
			Inputs: []ulp.Input{verify.At(0x1.c5bc9249ac85ap-1021), verify.At(0x1.0114c6fc05f45p-08), verify.At(0x1.001a2859e0f22p-08)}})
}

func TestErfc(t *testing.T) {
	verify.Function(t, "erfc",
		verify.Spec{Edges: []float64{0x1p-26, 0x1p-24, 0x1p-7, 3.8325, 9.1945, 10.0542, 10.125}, Regions: erfcRegions32,
			Inputs: []ulp.Input{verify.At(-0x1.785568p-07), verify.At(0x1.13bc92p+03)}},
		verify.Spec{Edges: []float64{0x1p-55, 0x1p-53, 0x1p-7, 0x1p-6, 5.8636, 6, 14, 25.5, 26.5433, 27.2260, 27.25, 30}, Regions: erfcRegions64,
			Inputs: []ulp.Input{verify.At(-0x1.453cd802d121p-04), verify.At(0x1.a8b8c3ccd5277p+04), verify.At(0x1.46ce43f1cf43ep+04)}})
}

func TestErfStages(t *testing.T) {
	stagesKeepAccuracy(t, "erf", impl.ErfStage32Accuracy, erfRegions, impl.ErfStage32, fused.ErfStage32)
	stagesKeepAccuracy(t, "erfc", impl.ErfcStage32Accuracy, erfcRegions32, impl.ErfcStage32, fused.ErfcStage32)

	double := func(stage func(float64) (hi, lo float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(in.X[0])
			// The bound also covers the rounding test's own error.
			return verify.Estimate{Hi: hi, Lo: lo, Bound: hi*impl.ErfStage64Error - math.Abs(lo)*0x1p-53}
		}
	}
	verify.Stage(t, "erf", isa.Float64, erfRegions, double(impl.ErfStage64), double(fused.ErfStage64))

	scaled := func(stage func(float64) (hi, lo, k float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, k := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: hi * impl.ErfcStage64Error}
		}
	}
	verify.Stage(t, "erfc", isa.Float64, erfcPositive, scaled(impl.ErfcStage64), scaled(fused.ErfcStage64))
}

func TestErfLastStages(t *testing.T) {
	regions := append(slices.Clone(erfcRegions64), verify.Over(verify.LogUniform(0x1p-1074, 1).Signed()),
		erfSeams(0, 1.0/32, 1), func(r *rand.Rand) ulp.Input { return verify.At(float64(r.IntN(872)+1) / 32) })
	verify.LastStage(t, "erf", 150, regions, func(in ulp.Input) wide.Float { return impl.ErfWide(in.X[0]) })
	verify.LastStage(t, "erfc", 150, regions, func(in ulp.Input) wide.Float { return impl.ErfcWide(in.X[0]) })
}

func TestErfLastStagesAreRare(t *testing.T) {
	lastStagesAreRare(t, []string{"ErfPrecise32", "ErfPrecise64", "ErfcPrecise32", "ErfcPrecise64"},
		[]float64{0, 1, -1, 8, -8, 100, -100, math.Inf(1), math.Inf(-1), math.NaN()},
		verify.Uniform(-4, 4), verify.Uniform(-30, 30), verify.Uniform(26, 27.3),
		verify.LogUniform(0x1p-149, 1).Signed(), verify.LogUniform(0x1p-1074, 0x1p-890).Signed())
}

package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// atanBetweenRows draws slopes next to those where the table's row changes.
func atanBetweenRows(r *rand.Rand) float64 {
	return (float64(r.IntN(64)) + 0.5) / 64 * (1 + math.Ldexp(r.Float64()-0.5, -r.IntN(54)))
}

// atanSlopes covers each branch, and both sides of 1/2, where the errors peak.
var atanSlopes = []verify.Distribution{
	verify.Uniform(0, 10),
	verify.Uniform(0.45, 0.5),
	verify.Uniform(0.5, 0.55),
	verify.Uniform(0.24, 0.26),
	verify.Uniform(0.9, 2.2),
	verify.LogUniform(0x1p-70, 0x1p70),
	atanBetweenRows,
}

func atanRegionsOf(distributions []verify.Distribution) (regions []verify.Region) {
	for _, d := range distributions {
		regions = append(regions, verify.Over(d.Signed()))
	}
	return regions
}

func TestAtan(t *testing.T) {
	regions := atanRegionsOf(atanSlopes)
	verify.Function(t, "atan",
		verify.Spec{Edges: []float64{0x1p-12, 0x1p24, 0x1p26, 0x1p40}, Regions: regions,
			Inputs: []ulp.Input{verify.At(0x1.f2308ep-2), verify.At(0x1.031812p0), verify.At(0x1.6afe3ap1)}},
		verify.Spec{Edges: []float64{0x1p-27, 1.0 / 128, 63.0 / 64, 128, 0x1p53, 0x1p55, 0x1p70}, Regions: regions})
}

// atanEstimate32 and atanEstimate64 give a stage's magnitude the sign of the result.
func atanEstimate32(y, sign float64, accuracy int) verify.Estimate {
	return verify.Estimate{Hi: math.Copysign(y, sign), Bound: math.Ldexp(math.Abs(y), -accuracy)}
}

func atanEstimate64(hi, lo, bound, sign float64) verify.Estimate {
	if math.Signbit(hi) != math.Signbit(sign) {
		hi, lo = -hi, -lo
	}
	// round64 needs this part of the bound for itself.
	return verify.Estimate{Hi: hi, Lo: lo, Bound: bound - math.Ldexp(math.Abs(lo), -53)}
}

// atanStages are the first stages of a function of one argument, plain and fused.
type atanStages struct {
	single   [2]func(float32) float64
	double   [2]func(float64) (hi, lo, bound float64)
	accuracy int
	odd      bool
}

func (s atanStages) check(t *testing.T, name string, regions []verify.Region) {
	sign := func(in ulp.Input) float64 {
		if s.odd {
			return in.X[0]
		}
		return 1
	}
	var single, double []func(ulp.Input) verify.Estimate
	for form := range 2 {
		single = append(single, func(in ulp.Input) verify.Estimate {
			return atanEstimate32(s.single[form](float32(in.X[0])), sign(in), s.accuracy)
		})
		double = append(double, func(in ulp.Input) verify.Estimate {
			hi, lo, bound := s.double[form](in.X[0])
			return atanEstimate64(hi, lo, bound, sign(in))
		})
	}
	verify.Stage(t, name, isa.Float32, regions, single...)
	verify.Stage(t, name, isa.Float64, regions, double...)
}

var arctangentStages = atanStages{
	single:   [...]func(float32) float64{impl.AtanStage32, fused.AtanStage32},
	double:   [...]func(float64) (hi, lo, bound float64){impl.AtanStage64, fused.AtanStage64},
	accuracy: impl.AtanStage32Accuracy,
	odd:      true,
}

func TestAtanStages(t *testing.T) {
	arctangentStages.check(t, "atan", atanRegionsOf(atanSlopes))
}

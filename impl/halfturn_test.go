package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestAsinpi(t *testing.T) { checkWithTiny(t, "asinpi", asinSpec32, asinSpec64) }

func TestAcospi(t *testing.T) { verify.Function(t, "acospi", asinSpec32, asinSpec64) }

// atanpiRegions adds the slopes where the result's ULP is least against that of the angle.
var atanpiRegions = atanRegionsOf(append([]verify.Distribution{verify.Uniform(0.38, 0.42)}, atanSlopes...))

func TestAtanpi(t *testing.T) {
	checkWithTiny(t, "atanpi",
		verify.Spec{Edges: []float64{0x1p-12, math.Sqrt2 - 1, 0x1p24, 0x1p26, 0x1p40}, Regions: atanpiRegions},
		verify.Spec{Edges: []float64{0x1p-27, 1.0 / 128, math.Sqrt2 - 1, 63.0 / 64, 128, 0x1p53, 0x1p55, 0x1p70}, Regions: atanpiRegions})
}

func TestAtan2pi(t *testing.T) {
	verify.Function(t, "atan2pi",
		atan2Spec(isa.Float32, 24, []float64{0x1p-126, 0x1p-50, 0x1p-14, 0x1p50}),
		atan2Spec(isa.Float64, 53, []float64{0x1p-450, 0x1p-60, 1.0 / 128, 0x1p450}))
}

// TestHalfTurnsAreExactOnAxesAndDiagonals holds relaxed to Annex F too, which its bound does not.
func TestHalfTurnsAreExactOnAxesAndDiagonals(t *testing.T) {
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	for name, cases := range map[string][]struct{ first, second, want float64 }{
		"asinpi": {{1, 0, 0.5}},
		"acospi": {{1, 0, 0}, {0, 0, 0.5}, {-1, 0, 1}},
		"atanpi": {{1, 0, 0.25}, {inf, 0, 0.5}},
		"atan2pi": {
			{0, 0, 0}, {0, minusZero, 1}, {0, -3, 1}, {3, 0, 0.5}, {3, inf, 0}, {3, -inf, 1},
			{inf, 3, 0.5}, {inf, inf, 0.25}, {inf, -inf, 0.75}, {3, 3, 0.25}, {3, -3, 0.75},
		},
	} {
		for elem := range isa.NumReals {
			for _, algorithm := range trigReferences(t, name, elem) {
				for _, c := range cases {
					if got := algorithm(verify.At(c.first, c.second))[0]; !ulp.Same(got, c.want) {
						t.Fatalf("%s %s of %v gives %x", name, elem, c, got)
					}
				}
			}
		}
	}
}

// inHalfTurns returns the stages that the precise algorithms make of those for radians.
func (s atanStages) inHalfTurns() atanStages {
	turned := s
	for form, divide := range []func(hi, lo, bound float64) (float64, float64, float64){impl.HalfTurnsStage64, fused.HalfTurnsStage64} {
		turned.single[form] = func(x float32) float64 { return s.single[form](x) * constants.TrigInversePi }
		turned.double[form] = func(x float64) (hi, lo, bound float64) { return divide(s.double[form](x)) }
	}
	return turned
}

func TestHalfTurnStages(t *testing.T) {
	asinStages.inHalfTurns().check(t, "asinpi", asinRegions)
	acosStages.inHalfTurns().check(t, "acospi", asinRegions)
	arctangentStages.inHalfTurns().check(t, "atanpi", atanpiRegions)
	checkLogLastStage(t, "asinpi", 242, asinRegions, impl.AsinpiLastStage)
	checkLogLastStage(t, "acospi", 242, asinRegions, impl.AcospiLastStage)
	verify.LastStage(t, "atan2pi", 243, atan2OrdinaryRegions(), func(in ulp.Input) wide.Float { return impl.Atan2piLastStage(in.X[0], in.X[1]) })
}

func TestHalfTurnsEveryday(t *testing.T) {
	for _, function := range []string{"Asinpi", "Acospi", "Atanpi"} {
		expCheckEveryday(t, function, 0.5)
	}
}

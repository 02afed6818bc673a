package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// expRegions covers an exponential that doubles with each step.
func expRegions(step, overflow, subnormal, zero float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(-1, 1)),
		verify.Over(verify.Uniform(zero, overflow)),
		verify.Over(verify.Uniform(zero, subnormal)),
		verify.Over(verify.Uniform(0.47*step, 0.53*step).Signed()), // where the reduced argument costs most
		verify.Over(verify.Uniform(6.47*step, 6.53*step).Signed()),
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed()),
	}
}

var expRegions32, expRegions64 = expRegions(math.Ln2, 88.8, -87, -104), expRegions(math.Ln2, 709.8, -708, -745.2)

func TestExp(t *testing.T) {
	verify.Function(t, "exp",
		verify.Spec{Edges: []float64{0x1p-25, 0x1p-24, math.Ln2 / 2, 87, 126 * math.Ln2, 128 * math.Ln2, 149 * math.Ln2, 150 * math.Ln2, 105}, Regions: expRegions32,
			Inputs: []ulp.Input{verify.At(-0x1.765026p+02), verify.At(0x1.2073bp+02)}},
		verify.Spec{Edges: []float64{0x1p-54, 0x1p-53, math.Ln2 / 2, 708, 709.5, 1022 * math.Ln2, 1024 * math.Ln2, 1074 * math.Ln2, 1075 * math.Ln2, 746}, Regions: expRegions64})
}

func TestExpStages(t *testing.T) {
	stagesKeepAccuracy(t, "exp", impl.ExpStage32Accuracy, expRegions32, impl.ExpStage32, fused.ExpStage32)
	stagesKeepAccuracy(t, "exp", impl.ExpStage32AccuracyAVX512, expRegions32, fused.ExpStage32AVX512)
	expCheckStage64(t, "exp", expRegions64, impl.ExpStage64Error, impl.ExpStage64, fused.ExpStage64)
}

// expCheckStage64 checks the relative error of the forms of a first stage.
func expCheckStage64(t *testing.T, name string, regions []verify.Region, bound float64, plain, withFMA func(float64) (hi, lo, k float64)) {
	t.Helper()
	claim := func(stage func(float64) (hi, lo, k float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, k := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: math.Abs(hi) * bound}
		}
	}
	verify.Stage(t, name, isa.Float64, regions, claim(plain), claim(withFMA))
}

// expCheckEveryday checks that a function's precise algorithms settle these
// inputs, zeros, tiny and huge arguments, infinities and NaN without the last
// stage, and all but one in a thousand of ordinary arguments.
func expCheckEveryday(t *testing.T, function string, inputs ...float64) {
	t.Helper()
	inputs = append(inputs, 0, 0x1p-1074, 0x1p-1022, 1e-200, 0x1p-149, 0x1p-126, 1e-30, 1e-20, 1, 100, 1e4, 1e30, math.MaxFloat64, math.Inf(1), math.NaN())
	for _, algorithm := range []string{function + "Precise32", function + "Precise64"} {
		for _, x := range inputs {
			if reference.Rare(algorithm, verify.At(x)) || reference.Rare(algorithm, verify.At(-x)) {
				t.Errorf("%s(±%g) needs the last stage", algorithm, x)
			}
		}
		const draws = 20000
		random, rare := rand.New(rand.NewPCG(1, 1)), 0
		for range draws {
			if reference.Rare(algorithm, verify.At(verify.LogUniform(0x1p-30, 30).Signed()(random))) {
				rare++
			}
		}
		if rare > draws/1000 {
			t.Errorf("%s needs the last stage for %d of %d arguments", algorithm, rare, draws)
		}
	}
}

func TestExpEveryday(t *testing.T) { expCheckEveryday(t, "Exp") }

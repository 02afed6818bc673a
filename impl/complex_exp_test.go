package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// nearMultiples draws numbers within reach of the first count multiples of step.
func nearMultiples(step float64, count int, reach verify.Distribution) verify.Distribution {
	return verify.Distribution(func(r *rand.Rand) float64 { return float64(step*float64(1+r.IntN(count))) + reach(r) }).Signed()
}

// complexExpSpec suits a function that grows with the real part and is periodic in the other.
func complexExpSpec(f partFormat, edges []float64, inputs ...ulp.Input) verify.Spec {
	overflow, underflow := math.Log(f.greatest), math.Log2(f.least)*math.Ln2
	angle, moderate := verify.Uniform(-7, 7), verify.Uniform(-4, 4)
	reductionEnds := nearMultiples(math.Ln2/2, 6, verify.Uniform(-0.03, 0.03))
	poles := nearMultiples(math.Pi/2, 1000, verify.LogUniform(f.epsilon/4, 0.1).Signed())
	return verify.Spec{
		Edges:  append(edges, overflow, -underflow, overflow-underflow, math.Ln2/2, math.Pi/4, 0x1p27),
		Inputs: inputs,
		Regions: []verify.Region{
			verify.Over(moderate, angle), verify.Over(verify.Uniform(-45, 45), angle),
			verify.Over(reductionEnds, nearMultiples(math.Pi/4, 8, verify.Uniform(-0.05, 0.05))),
			verify.Over(reductionEnds, nearMultiples(math.Pi/6, 12, verify.Uniform(-0.03, 0.03))), // a factor next to 1/2
			verify.Over(verify.LogUniform(f.epsilon*f.epsilon, 1).Signed(), poles), verify.Over(f.tiny(), poles),
			verify.Over(moderate, verify.LogUniform(1, 0x1p45).Signed()), verify.Over(moderate, f.anySize()),
			verify.Over(moderate, f.tiny()), verify.Over(f.tiny(), angle), verify.Over(f.tiny(), f.tiny()),
			verify.Over(verify.Uniform(overflow-4, overflow+40).Signed(), poles),
			verify.Over(verify.Uniform(overflow, 8+overflow-underflow).Signed(), f.tiny()),
			verify.Over(verify.Uniform(underflow-2, 4-overflow), angle),
			verify.Over(verify.Uniform(overflow/2-4, 4-underflow/2).Signed(), angle), // where tanh has a subnormal part
		},
	}
}

// swapParts turns the spec of a hyperbolic function into that of its circular twin.
func swapParts(spec verify.Spec) verify.Spec {
	swapped := verify.Spec{Edges: spec.Edges}
	for _, in := range spec.Inputs {
		swapped.Inputs = append(swapped.Inputs, verify.At(in.X[1], in.X[0]))
	}
	for _, region := range spec.Regions {
		swapped.Regions = append(swapped.Regions, func(r *rand.Rand) ulp.Input {
			in := region(r)
			return verify.At(in.X[1], in.X[0])
		})
	}
	return swapped
}

// nearestQuarterTurn is the float64 that is closest to a multiple of π/2.
const nearestQuarterTurn = 0x1.6ac5b262ca1ffp+849

var (
	complexExpSpec64 = complexExpSpec(parts64, []float64{60, 200},
		verify.At(100, 0), verify.At(89, 1.5), verify.At(190, 0x1p-149), verify.At(50, 1), verify.At(1000, 0))
	complexExpSpec128 = complexExpSpec(parts128, []float64{380, 707, 708, 800, 1460, 0x1p20, 0x1p40},
		verify.At(1000, 0), verify.At(710, 1.5), verify.At(1400, 1e-320), verify.At(1454, 0x1p-1074), verify.At(-1400, 1e-320),
		verify.At(750, nearestQuarterTurn), verify.At(0x1p-1074, nearestQuarterTurn), verify.At(0x1p-62, nearestQuarterTurn))
)

func TestComplexExp(t *testing.T) {
	verify.Complex(t, "exp", complexExpSpec64, complexExpSpec128)
}

func TestComplexCosh(t *testing.T) {
	verify.Complex(t, "cosh", complexExpSpec64, complexExpSpec128)
}

func TestComplexSinh(t *testing.T) {
	verify.Complex(t, "sinh", complexExpSpec64, complexExpSpec128)
}

func TestComplexTanh(t *testing.T) {
	verify.Complex(t, "tanh", complexExpSpec64, complexExpSpec128)
}

func TestComplexCos(t *testing.T) {
	verify.Complex(t, "cos", swapParts(complexExpSpec64), swapParts(complexExpSpec128))
}

func TestComplexSin(t *testing.T) {
	verify.Complex(t, "sin", swapParts(complexExpSpec64), swapParts(complexExpSpec128))
}

func TestComplexTan(t *testing.T) {
	verify.Complex(t, "tan", swapParts(complexExpSpec64), swapParts(complexExpSpec128))
}

package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// partFormat describes the parts of a complex type.
type partFormat struct {
	epsilon, least, greatest float64
	round                    func(float64) float64
}

var (
	parts64  = partFormat{0x1p-23, math.SmallestNonzeroFloat32, math.MaxFloat32, func(x float64) float64 { return float64(float32(x)) }}
	parts128 = partFormat{0x1p-52, math.SmallestNonzeroFloat64, math.MaxFloat64, func(x float64) float64 { return x }}
)

func (f partFormat) anySize() verify.Distribution {
	return verify.LogUniform(f.least, f.greatest).Signed()
}

// tiny reaches from the subnormals to well inside the normal numbers.
func (f partFormat) tiny() verify.Distribution {
	return verify.LogUniform(f.least, 64*f.least/f.epsilon/f.epsilon).Signed()
}

func (f partFormat) huge() verify.Distribution {
	return verify.LogUniform(f.greatest/16, f.greatest).Signed()
}

// nearOne draws ±1 and numbers at every distance from them.
func (f partFormat) nearOne() verify.Distribution {
	return verify.LogUniform(f.epsilon/16, 1).Signed().Plus(1).Signed()
}

// unitCircle draws the second part to fit the rounded first, so that x² + y² - 1
// cancels up to twice the precision.
func (f partFormat) unitCircle() verify.Region {
	gap := verify.LogUniform(f.epsilon/2, 0.3)
	return func(r *rand.Rand) ulp.Input {
		x := f.round(1 - gap(r))
		return verify.At(x, math.Sqrt((1-x)*(1+x)))
	}
}

// eitherWay swaps the parts of half of a region's inputs.
func eitherWay(region verify.Region) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		in := region(r)
		if r.IntN(2) == 0 {
			in.X[0], in.X[1] = in.X[1], in.X[0]
		}
		return in
	}
}

var anyAngle = verify.Uniform(-math.Pi, math.Pi)

func complexLogSpec(f partFormat, edges ...float64) verify.Spec {
	rootOfLeast := math.Sqrt(f.least)
	return verify.Spec{
		Edges: append(edges, math.Sqrt2/2, rootOfLeast),
		Regions: []verify.Region{
			verify.Polar(verify.Uniform(0.5, 2), anyAngle), verify.Polar(f.nearOne(), anyAngle), eitherWay(f.unitCircle()),
			verify.Polar(verify.Uniform(0.99, 1.01), verify.Uniform(0.46, 0.5)), // where the fast angle errs most
			eitherWay(verify.Over(f.nearOne(), verify.LogUniform(f.epsilon*f.epsilon, 1))),
			eitherWay(verify.Over(verify.Uniform(1, 1), verify.LogUniform(rootOfLeast/4, rootOfLeast/f.epsilon))),
			verify.Over(f.tiny(), f.tiny()), verify.Over(f.huge(), f.huge()), eitherWay(verify.Over(verify.Uniform(-4, 4), f.tiny())),
		},
		Inputs: []ulp.Input{verify.At(0.6, 0.8), verify.At(0.28, -0.96), verify.At(1-f.epsilon/2, math.Sqrt(f.epsilon))},
	}
}

func TestComplexLog(t *testing.T) {
	verify.Complex(t, "log", complexLogSpec(parts64), complexLogSpec(parts128, 0x1p-450, 0x1p-400, 0x1p400, 0x1p450))
}

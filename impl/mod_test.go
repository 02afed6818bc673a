package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// modSpec takes the least and the greatest float, and the first integer whose successor is none.
func modSpec(elem isa.Elem, least, greatest, integers float64) verify.Spec {
	tiny := verify.LogUniform(least, least*integers*integers).Signed()
	huge := verify.LogUniform(greatest/integers, greatest).Signed()
	// The quotient of these rounds to an integer from either side.
	nearMultiple := func(divisors verify.Distribution) verify.Region {
		return func(r *rand.Rand) ulp.Input {
			y := ulp.Round(elem, divisors(r))
			return verify.At(y*math.Floor(verify.LogUniform(1, 8*integers)(r)), y)
		}
	}
	return verify.Spec{
		Edges: []float64{0.1, 3 * least, integers / 16, integers, 3 * integers, greatest / 3},
		Regions: []verify.Region{
			verify.Over(verify.Uniform(-1000, 1000), verify.Uniform(-10, 10)),
			verify.Over(verify.LogUniform(integers/16, integers*integers), verify.Uniform(1, 2)),
			verify.Over(tiny, tiny), verify.Over(huge, huge), verify.Over(huge, tiny),
			nearMultiple(verify.Uniform(-10, 10)), nearMultiple(tiny),
		},
		Inputs: []ulp.Input{verify.At(1, 0.1), verify.At(-6, 0.1), verify.At(greatest, 3*least), verify.At(greatest, greatest/3)},
	}
}

// remainderSpec adds quotients that are at or next to the middle between two integers.
func remainderSpec(elem isa.Elem, least, greatest, integers float64) verify.Spec {
	nearHalf := func(divisors verify.Distribution) verify.Region {
		return func(r *rand.Rand) ulp.Input {
			y := ulp.Round(elem, divisors(r))
			return verify.At(y*(math.Floor(verify.LogUniform(0.25, 2*integers)(r))+0.5), y)
		}
	}
	short := func(unit float64) verify.Distribution {
		return func(r *rand.Rand) float64 { return unit * float64(1+r.IntN(64)) }
	}
	spec := modSpec(elem, least, greatest, integers)
	spec.Regions = append(spec.Regions, nearHalf(verify.Uniform(-10, 10)), nearHalf(short(1)), nearHalf(short(least)),
		verify.Over(verify.Uniform(integers, 8*integers), short(1)))
	spec.Inputs = append(spec.Inputs, verify.At(5, 2), verify.At(-7, 2), verify.At(greatest, 0.6*greatest), verify.At(3*least, 2*least))
	return spec
}

func TestRemainder(t *testing.T) {
	verify.Function(t, "remainder",
		remainderSpec(isa.Float32, math.SmallestNonzeroFloat32, math.MaxFloat32, 0x1p24),
		remainderSpec(isa.Float64, math.SmallestNonzeroFloat64, math.MaxFloat64, 0x1p53))
}

func TestMod(t *testing.T) {
	verify.Function(t, "mod",
		modSpec(isa.Float32, math.SmallestNonzeroFloat32, math.MaxFloat32, 0x1p24),
		modSpec(isa.Float64, math.SmallestNonzeroFloat64, math.MaxFloat64, 0x1p53))
}

package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func fmaSpec(elem isa.Elem, precision int, least, greatest float64) verify.Spec {
	epsilon := math.Ldexp(1, 1-precision)
	near := verify.LogUniform(0x1p-8, 0x1p8).Signed()
	small := verify.LogUniform(math.Sqrt(least)/4, math.Sqrt(least)/epsilon/epsilon).Signed()
	large := verify.LogUniform(math.Sqrt(greatest)/4, math.Sqrt(greatest)*2).Signed()
	cancelling := func(factors verify.Distribution) verify.Region {
		return func(r *rand.Rand) ulp.Input {
			x, y := ulp.Round(elem, factors(r)), ulp.Round(elem, factors(r))
			return verify.At(x, y, -x*y)
		}
	}
	// The product is often a tie, which an addend of any size must break.
	productTie := func(r *rand.Rand) ulp.Input {
		x := math.Ldexp(ulp.Round(elem, 1+r.Float64()), r.IntN(math.Ilogb(greatest)))
		return verify.At(x, 1.5, verify.LogUniform(least, epsilon).Signed()(r))
	}
	// The product misses half an ULP of the addend by less than its own last bit.
	sumTie := func(r *rand.Rand) ulp.Input {
		z := verify.LogUniform(least, greatest).Signed()(r)
		halfULP := max(math.Ilogb(z)-precision, math.Ilogb(least)-1)
		miss := float64(float64(r.IntN(200)) * epsilon)
		return verify.At(math.Ldexp(1+miss, halfULP/2), math.Ldexp(1-miss, halfULP-halfULP/2), z)
	}
	return verify.Spec{
		Edges: []float64{math.Sqrt(least), math.Sqrt(greatest)},
		Regions: []verify.Region{
			verify.Over(near, near, near), verify.Over(small, small, verify.LogUniform(least, least/epsilon/epsilon).Signed()),
			verify.Over(large, large, verify.LogUniform(greatest/16, greatest).Signed()),
			cancelling(near), cancelling(small), cancelling(large), productTie, sumTie,
		},
		Inputs: []ulp.Input{
			verify.At(greatest, 2, -greatest), verify.At(greatest, 2, math.Inf(-1)), verify.At(least, -least, 0),
			verify.At(least, 0.5, least), verify.At(least, greatest, 1), verify.At(greatest, 0, least),
		},
	}
}

func TestFMA(t *testing.T) {
	verify.Function(t, "fma",
		fmaSpec(isa.Float32, 24, math.SmallestNonzeroFloat32, math.MaxFloat32),
		fmaSpec(isa.Float64, 53, math.SmallestNonzeroFloat64, math.MaxFloat64))
}

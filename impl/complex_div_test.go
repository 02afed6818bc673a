package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// complexPairs draws the first argument from one region and the second from another.
func complexPairs(first, second verify.Region) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		z, w := first(r), second(r)
		return verify.At(z.X[0], z.X[1], w.X[0], w.X[1])
	}
}

func complexDivSpec(f partFormat, edges ...float64) verify.Spec {
	plain := verify.Polar(verify.Uniform(0.5, 2), anyAngle)
	tiny, huge := verify.Over(f.tiny(), f.tiny()), verify.Over(f.huge(), f.huge())
	spec := verify.Spec{
		Edges: edges,
		// Here the products cancel most, beside the larger part of the quotient.
		Regions: []verify.Region{complexPairs(
			verify.Polar(verify.Uniform(1, 2), verify.Uniform(0.3, 0.5)), verify.Polar(verify.Uniform(1, 1.2), verify.Uniform(-0.5, -0.3)))},
		Inputs: []ulp.Input{
			verify.At(f.greatest, f.greatest, 1, 1), verify.At(f.greatest, -f.greatest, f.greatest, f.greatest),
			verify.At(f.least, f.least, f.least, 2*f.least), verify.At(math.Inf(1), 1, f.least, f.least),
			verify.At(f.greatest, f.greatest, math.Inf(1), math.Inf(-1)),
		},
	}
	sizes := []verify.Region{plain, tiny, huge, verify.Polar(f.anySize(), anyAngle)}
	for _, dividends := range sizes {
		for _, divisors := range sizes {
			spec.Regions = append(spec.Regions, complexPairs(dividends, divisors))
		}
	}
	return spec
}

func TestComplexDiv(t *testing.T) {
	verify.Complex(t, "div", complexDivSpec(parts64), complexDivSpec(parts128, 0x1p-400, 0x1p400))
}

// The bound is in ULPs of the larger part, and so says nothing of these. A zero's
// sign picks the side of a later function's branch cut.
func TestComplexDivKeepsExactQuotientsAndSignedZeros(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	cases := []struct{ z, w, want complex128 }{
		{2 + 4i, 1 + 2i, 2},
		{-5 + 10i, 3 + 4i, 1 + 2i},
		{49, 49, 1},
		{-6, 3, -2},
		{complex(-6, minusZero), complex(3, minusZero), complex(-2, minusZero)},
		{complex(6, minusZero), 3, complex(2, minusZero)},
		{complex(minusZero, -6), 3, complex(minusZero, -2)},
	}
	for _, a := range complexAlgorithms(t, "div") {
		for _, c := range cases {
			if got := a.of(c.z, c.w); !ulp.SameComplex(got, c.want) {
				t.Errorf("%s(%v, %v) = %v, want %v", a.Name, c.z, c.w, got, c.want)
			}
		}
	}
}

func TestComplexDivOfEqualOperandsIsOne(t *testing.T) {
	for _, a := range complexAlgorithms(t, "div") {
		f, random := a.parts, rand.New(rand.NewPCG(1, 1))
		regions := []verify.Region{
			verify.Polar(verify.Uniform(0.5, 2), anyAngle), verify.Over(f.anySize(), f.anySize()), verify.Over(f.tiny(), f.tiny()),
			verify.Over(f.huge(), f.huge()), eitherWay(verify.Over(f.anySize())), eitherWay(verify.Over(verify.Uniform(1, 2), f.tiny())),
		}
		for i := range 6000 {
			in := regions[i%len(regions)](random)
			z := complex(f.round(in.X[0]), f.round(in.X[1]))
			if got := a.of(z, z); !ulp.SameComplex(got, 1) {
				t.Fatalf("%s of %x by itself = %x", a.Name, z, got)
			}
			if got := a.of(-z, z); got != -1 {
				t.Fatalf("%s of %x by its negative = %x", a.Name, -z, got)
			}
		}
	}
}

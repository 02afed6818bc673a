package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// atan2Along draws an x of either sign, and a y that has the slope to it.
func atan2Along(slope, size verify.Distribution) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		x := size.Signed()(r)
		return verify.At(x*slope.Signed()(r), x)
	}
}

func atan2OrdinaryRegions() (regions []verify.Region) {
	for _, slope := range atanSlopes {
		regions = append(regions, atan2Along(slope, verify.LogUniform(0x1p-8, 0x1p8)))
	}
	return regions
}

// atan2Ties draws quotients that are midpoints between subnormals: odd multiples
// of half the smallest one.
func atan2Ties(elem isa.Elem, precision int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		bits := 1 + r.IntN(precision)
		odd, factor := float64(r.Int64N(1<<bits)|1), float64(1+r.Int64N(1<<(precision-bits)))
		scale := r.IntN(60)
		return verify.At(math.Ldexp(odd*factor, scale+math.Ilogb(ulp.Next(elem, 0, 1))), math.Ldexp(factor, scale+1))
	}
}

// atan2NearTies draws quotients as near to a normal midpoint as any can be, at
// slopes from those where q^3/3 decides the rounding to the smallest. The product of
// midpoint and x ends in zeros but for ±1, so that y, its rounding, is 1 away.
func atan2NearTies(precision, leastExponent int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		for {
			x := r.Uint64N(1<<precision) | 1<<(precision-1) | 1
			inverse := x // modulo 2^64, by Newton's method
			for range 5 {
				inverse *= 2 - x*inverse
			}
			midpoint := inverse * uint64(2*r.IntN(2)-1) % (2 << precision)
			if midpoint>>precision == 0 {
				continue
			}
			y := math.FMA(float64(midpoint-1), float64(x), float64(x))
			exponent := -precision/2 - r.IntN(precision)
			if r.IntN(2) == 0 {
				exponent = -r.IntN(-leastExponent)
			}
			return verify.At(math.Ldexp(y, exponent-precision), float64(x))
		}
	}
}

func atan2Spec(elem isa.Elem, precision int, edges []float64, worst ...ulp.Input) verify.Spec {
	smallest, largest := ulp.Next(elem, 0, 1), ulp.Next(elem, math.Inf(1), 0)
	minExp := ulp.FormatOf(elem).MinExp
	normal, slopes := math.Ldexp(1, minExp), verify.LogUniform(0x1p-4, 0x1p4)
	tie := ulp.Next(elem, 2*normal, 0) // its half lies between the subnormals and the normals
	return verify.Spec{
		Edges: edges,
		Regions: append(atan2OrdinaryRegions(),
			atan2Along(slopes, verify.LogUniform(smallest, normal*0x1p60)),
			atan2Along(slopes, verify.LogUniform(largest/64, largest)),
			atan2Along(verify.LogUniform(0x1p-70, 0x1p70), verify.LogUniform(smallest, largest)),
			atan2Along(verify.LogUniform(smallest, normal*0x1p60), verify.LogUniform(1, largest)),
			atan2Ties(elem, precision),
			atan2NearTies(precision, minExp)),
		Inputs: append(worst, verify.At(3*smallest, 2), verify.At(-7*smallest, 2), verify.At(9*smallest, 6), verify.At(tie, 2), verify.At(3*smallest, -2)),
	}
}

func TestAtan2(t *testing.T) {
	verify.Function(t, "atan2",
		atan2Spec(isa.Float32, 24, []float64{0x1p-126, 0x1p-64, 0x1p-50, 0x1p-14, 0x1p49, 0x1p50, 0x1p64},
			verify.At(0x1.c182c4p-1, 0x1.cfcaa2p0), verify.At(0x1.f68fa8p-1, 0x1.f82ff4p0), verify.At(0x1.10bf18p0, 0x1.0cbb78p0)),
		atan2Spec(isa.Float64, 53, []float64{0x1p-510, 0x1p-450, 0x1p-60, 1.0 / 128, 0x1p449, 0x1p450, 0x1p510}))
}

func TestAtan2Stages(t *testing.T) {
	regions := atan2OrdinaryRegions()
	single := func(stage func(y, x float32) float64) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			return atanEstimate32(stage(float32(in.X[0]), float32(in.X[1])), in.X[0], impl.AtanStage32Accuracy)
		}
	}
	verify.Stage(t, "atan2", isa.Float32, regions, single(impl.Atan2Stage32), single(fused.Atan2Stage32))

	double := func(stage func(a, b float64, left bool) (hi, lo, bound float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, bound := stage(math.Abs(in.X[0]), math.Abs(in.X[1]), in.X[1] < 0)
			return atanEstimate64(hi, lo, bound, in.X[0])
		}
	}
	verify.Stage(t, "atan2", isa.Float64, regions, double(impl.Atan2Stage64), double(fused.Atan2Stage64))

	verify.LastStage(t, "atan2", 244, regions, func(in ulp.Input) wide.Float { return impl.Atan2LastStage(in.X[0], in.X[1]) })
}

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

// cbrtCubes draws exact cubes, down to subnormal ones, of roots with so many bits.
func cbrtCubes(bits, leastExponent, greatestExponent int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		root := math.Ldexp(float64(1+r.IntN(1<<bits-1)), leastExponent+r.IntN(greatestExponent-bits-leastExponent+1))
		return verify.At(root * root * root * float64(2*r.IntN(2)-1))
	}
}

var cbrtCubes32, cbrtCubes64 = cbrtCubes(8, -49, 42), cbrtCubes(17, -358, 341)

func cbrtRegions(least, greatest float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(1, 8).Signed()),
		verify.Over(verify.Uniform(2.8, 3.1)), // where y*y rounds worst, and h is largest
		verify.Over(verify.LogUniform(0x1p-50, 0x1p-10).Signed().Plus(8)),
		verify.Over(verify.LogUniform(least, greatest).Signed()),
	}
}

func TestCbrt(t *testing.T) {
	verify.Function(t, "cbrt",
		verify.Spec{Edges: []float64{8, 27, 0x1p-147, 0x1p-78, 0x1p126, 0x1p127},
			Regions: append(cbrtRegions(0x1p-149, 0x1p-70), cbrtCubes32)},
		verify.Spec{Edges: []float64{8, 27, 0x1p-1071, 0x1p-900, 0x1p1023},
			Regions: append(cbrtRegions(0x1p-1074, 0x1p-890), cbrtCubes64)})
}

func TestCbrtStages(t *testing.T) {
	single := func(stage func(float32) (hi, lo float32)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(float32(in.X[0]))
			return verify.Estimate{Hi: float64(hi), Lo: float64(lo), Bound: math.Abs(float64(hi)) * impl.CbrtStage32Error}
		}
	}
	verify.Stage(t, "cbrt", isa.Float32, cbrtRegions(0x1p-78, 0x1p127), single(impl.CbrtStage32), single(fused.CbrtStage32))

	double := func(stage func(float64) (hi, lo float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Bound: math.Abs(hi) * impl.CbrtStage64Error}
		}
	}
	verify.Stage(t, "cbrt", isa.Float64, cbrtRegions(0x1p-900, 0x1p1023), double(impl.CbrtStage64), double(fused.CbrtStage64))
}

func TestCbrtOfCubesStaysInVectorCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for algorithm, cubes := range map[string]verify.Region{"CbrtPrecise32": cbrtCubes32, "CbrtPrecise64": cbrtCubes64} {
		for range 20000 {
			if in := cubes(random); reference.Rare(algorithm, in) {
				t.Fatalf("%s(%x) needs the last stage", algorithm, in.X[0])
			}
		}
	}
}

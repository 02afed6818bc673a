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

// hypotTriples draws the legs of right triangles whose hypotenuse is an odd
// integer of so many bits, times a power of two up to 2^±reach. The legs are
// floats of the precision, so one bit more than that makes a tie. A multiplier
// of 3 gives the ties that round up.
func hypotTriples(precision, bits, reach int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		for {
			m, n, k := r.Int64N(1<<(bits/2+1)), r.Int64N(1<<(bits/2)), 1+2*r.Int64N(2)
			odd, even, hypotenuse := k*(m*m-n*n), 2*k*m*n, k*(m*m+n*n)
			if hypotenuse&1 == 1 && hypotenuse>>(bits-1) == 1 && odd > 0 && odd>>precision == 0 {
				scale := r.IntN(2*reach+1) - reach
				return verify.At(math.Ldexp(float64(odd), scale), math.Ldexp(float64(even), scale))
			}
		}
	}
}

func hypotSpec(precision, reach int, least, limit, greatest float64) verify.Spec {
	both := func(d verify.Distribution) verify.Region { return verify.Over(d, d) }
	epsilon := math.Ldexp(1, 1-precision)
	// The result is next to the midpoint above x.
	firstMidpoint := func(r *rand.Rand) ulp.Input {
		x := 1 + float64(float64(r.Int64N(1<<(precision-1)))*epsilon)
		return verify.At(x, math.Sqrt(x*epsilon))
	}
	nearOverflow := func(r *rand.Rand) ulp.Input {
		sin, cos := math.Sincos(r.Float64())
		return verify.At(greatest*cos, greatest*sin)
	}
	return verify.Spec{
		Edges: []float64{1 / limit, limit, greatest / math.Sqrt2},
		Regions: []verify.Region{
			both(verify.Uniform(-100, 100)), both(verify.Uniform(1, 1.1)),
			verify.Over(verify.Uniform(1.25, 1.5), verify.Uniform(0.6, 0.75)), // where fast errs most
			both(verify.LogUniform(least, 8*least/epsilon)), both(verify.Uniform(0, least/epsilon)),
			both(verify.LogUniform(0x1p-30/limit, 4/limit)), both(verify.LogUniform(limit/4, limit*4)),
			hypotTriples(precision, precision, reach), hypotTriples(precision, precision+1, reach), firstMidpoint, nearOverflow,
		},
		Inputs: []ulp.Input{verify.At(3, 4), verify.At(3*least, 4*least), verify.At(-5, 12)},
	}
}

func TestHypot(t *testing.T) {
	verify.Function(t, "hypot",
		hypotSpec(24, 100, math.SmallestNonzeroFloat32, 0x1p50, math.MaxFloat32),
		hypotSpec(53, 960, math.SmallestNonzeroFloat64, 0x1p400, math.MaxFloat64))
}

func TestHypotStage(t *testing.T) {
	form := func(stage func(a, b float64) (hi, lo float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(max(in.X[0], in.X[1]), min(in.X[0], in.X[1]))
			return verify.Estimate{Hi: hi, Lo: lo, Bound: hi * impl.HypotStage64Error}
		}
	}
	near, lowest := verify.Uniform(0, 2), verify.LogUniform(0x1p-400, 0x1p-399)
	regions := []verify.Region{verify.Over(near, near), verify.Over(lowest, verify.LogUniform(0x1p-600, 0x1p-399))}
	verify.Stage(t, "hypot", isa.Float64, regions, form(impl.HypotStage64), form(fused.HypotStage64))
}

func TestHypotExactResultsStayInVectorCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for algorithm, precision := range map[string]int{"HypotPrecise32": 24, "HypotPrecise64": 53} {
		inputs := []ulp.Input{verify.At(3, 4), verify.At(0, 0), verify.At(7, 0), verify.At(1, 0x1p-100), verify.At(math.Inf(1), math.NaN())}
		for range 1000 {
			inputs = append(inputs, hypotTriples(precision, precision, 100)(random))
		}
		for _, in := range inputs {
			if reference.Rare(algorithm, in) {
				t.Errorf("%s%x goes lane by lane", algorithm, in.X[:2])
			}
		}
		if tie := hypotTriples(precision, precision+1, 0)(random); !reference.Rare(algorithm, tie) {
			t.Errorf("%s%x is not in doubt, so the tests draw no ties", algorithm, tie.X[:2])
		}
	}
}

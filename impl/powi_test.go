package impl_test

import (
	"fmt"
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

func powiAt(x float64, n int64) ulp.Input { return ulp.Input{X: [4]float64{x}, N: n} }

// powiRegions has positive bases and exponents of up to this many bits, whose
// low bits are random where a float64 could not hold them.
func powiRegions(elem isa.Elem, bits int) (regions []verify.Region) {
	for _, region := range append(powRegions(elem), powOneOf(powShortInputs(elem, 1))) {
		regions = append(regions, func(r *rand.Rand) ulp.Input {
			for {
				if in := region(r); math.Abs(in.X[1]) < math.Ldexp(1, bits-1) {
					n := int64(in.X[1])
					if math.Abs(in.X[1]) > 0x1p53 {
						n ^= r.Int64N(1024)
					}
					return powiAt(in.X[0], n)
				}
			}
		})
	}
	return regions
}

// powiMixed draws from any of the regions, with either sign. One region keeps
// the committed vectors small.
func powiMixed(regions []verify.Region) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		in := regions[r.IntN(len(regions))](r)
		in.X[0] *= float64(2*r.IntN(2) - 1)
		return in
	}
}

func powiSpec(elem isa.Elem, bits int) verify.Spec {
	f := ulp.FormatOf(elem)
	largest, tie := ulp.Next(elem, math.Inf(1), 0), int64(f.MinExp-f.Precision)
	inputs := []ulp.Input{
		powiAt(2, tie), powiAt(-2, tie+1), powiAt(0.5, -tie), powiAt(-2, int64(f.MaxExp)), powiAt(2, int64(f.MaxExp+1)),
		powiAt(10, int64(float64(f.MinExp)*math.Log10(2))-3), // the reciprocal overflows
		powiAt(math.Sqrt(largest)*8, -2),
		powiAt(3, 15), powiAt(-3, 34), powiAt(4097, 2), powiAt(1e8+1, 2),
	}
	for _, x := range []float64{-1, ulp.Next(elem, -1, 0), ulp.Next(elem, -1, -2)} {
		for _, shift := range []int{24, 30, 31, 32, 53, 61, 62} {
			if shift < bits-1 {
				inputs = append(inputs, powiAt(x, 1<<shift+1), powiAt(x, -1<<shift))
			}
		}
	}
	return verify.Spec{Edges: []float64{math.Sqrt2, math.Sqrt(largest)}, Regions: []verify.Region{powiMixed(powiRegions(elem, bits))}, Inputs: inputs}
}

func TestPowi(t *testing.T) {
	for name, bits := range map[string]int{"powi": 32, "powi1": 32, "powk": 64, "powk1": 64} {
		t.Run(name, func(t *testing.T) {
			verify.Function(t, name, powiSpec(isa.Float32, bits), powiSpec(isa.Float64, bits))
		})
	}
}

func TestPowiEqualsPowk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for elem := range isa.NumReals {
		spec := powiSpec(elem, 32)
		inputs := spec.Inputs
		for _, x := range []float64{0, math.Copysign(0, -1), 1, -1, -2, math.Inf(1), math.Inf(-1), math.NaN()} {
			inputs = append(inputs, powiAt(x, 0), powiAt(x, -1), powiAt(x, math.MinInt32), powiAt(x, math.MaxInt32))
		}
		for range 20000 {
			inputs = append(inputs, spec.Regions[0](random))
		}
		for _, mode := range []string{"Fast", "Precise"} {
			suffix := fmt.Sprint(mode, elem.Bits())
			for _, in := range inputs {
				narrow, long := powBothWays("Powi"+suffix, in), powBothWays("Powk"+suffix, in)
				if !ulp.Same(narrow[0], long[0]) || !ulp.Same(narrow[1], long[1]) {
					t.Fatalf("Powi%s(%x, %d) = %x, but Powk%[1]s gives %[5]x", suffix, in.X[0], in.N, narrow, long)
				}
			}
		}
	}
}

func TestPowkStages(t *testing.T) {
	double := func(stage func(x float64, n int64) (hi, lo, k, bound float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate { return powEstimate(stage(in.X[0], in.N)) }
	}
	regions := powiRegions(isa.Float64, 64)
	regions = regions[:len(regions)-1] // short inputs may be zero or infinite
	verify.Stage(t, "powk", isa.Float64, regions, double(impl.PowkStage64), double(fused.PowkStage64))
	verify.LastStage(t, "powk", 235, regions, func(in ulp.Input) wide.Float {
		hi := float64(in.N)
		return impl.PowLastStage(in.X[0], hi, float64(in.N-int64(hi)))
	})
}

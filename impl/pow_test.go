package impl_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// powReaching draws x, and then the y that gives x^y a drawn base-2 logarithm.
func powReaching(elem isa.Elem, base, log2 verify.Distribution) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		for {
			if x := ulp.Round(elem, base(r)); x != 1 {
				return verify.At(x, log2(r)*math.Ln2/powLogOf(x))
			}
		}
	}
}

// powLogOf is math.Log, which on amd64 is wrong for subnormal numbers.
func powLogOf(x float64) float64 {
	if x < 0x1p-1022 {
		return math.Log(x*0x1p64) - 64*math.Ln2
	}
	return math.Log(x)
}

// powRegions has positive bases, and results from just below to just above the range.
func powRegions(elem isa.Elem) []verify.Region {
	f := ulp.FormatOf(elem)
	zero, normal, overflow := float64(f.MinExp-f.Precision), float64(f.MinExp), float64(f.MaxExp+1)
	all, large := verify.Uniform(zero-1, overflow+1), verify.Uniform(0.9*overflow, overflow).Signed()
	return []verify.Region{
		verify.Over(verify.Uniform(0.1, 10), verify.Uniform(-5, 5)),
		powReaching(elem, verify.LogUniform(math.Exp2(zero+1), ulp.Next(elem, math.Inf(1), 0)), all),
		powReaching(elem, verify.LogUniform(math.Exp2(zero+1), math.Exp2(normal+1)), all),
		powReaching(elem, verify.LogUniform(math.Ldexp(1, -f.Precision), 0.25).Signed().Plus(1), all),
		powReaching(elem, verify.Uniform(0.5, 2), verify.Uniform(zero-1, normal+1)),
		// The logarithms err most where their reduced argument is largest.
		powReaching(elem, verify.Uniform(0.69, 1.43), large),
		powReaching(elem, verify.Uniform(0.0004, 0.0011).Signed().Plus(1), large),
		powReaching(elem, verify.Uniform(0.93, 1.04), large),
	}
}

// powShortInputs returns x^y that are floats, ties or a few bits longer, with
// normal and subnormal results: x is m^root and y is n/root, scaled.
func powShortInputs(elem isa.Elem, root int) (inputs []ulp.Input) {
	f := ulp.FormatOf(elem)
	random := rand.New(rand.NewPCG(1, uint64(root)))
	for n := 1; n <= f.Precision; n++ {
		for range 60 {
			bits := f.Precision + 1 - random.IntN(2)*random.IntN(f.Precision)
			m := int64(math.Exp2((float64(bits)-random.Float64())/float64(n))) | 1
			x := new(big.Int).Exp(big.NewInt(m), big.NewInt(int64(root)), nil)
			if x.BitLen() > f.Precision {
				continue
			}
			for _, scale := range []int{0, -1, (f.MinExp - f.Precision) / n, (f.MaxExp + 1 - bits) / n} {
				inputs = append(inputs, verify.At(ulp.Round(elem, math.Ldexp(float64(x.Int64()), scale*root)), float64(n)/float64(root)))
			}
		}
	}
	// Powers of two reach half the least subnormal number.
	for k, tie := 1, f.MinExp-f.Precision; k*root <= f.MaxExp; k++ {
		if tie%k == 0 {
			y := float64(tie/k) / float64(root)
			inputs = append(inputs, verify.At(math.Ldexp(1, k*root), y), verify.At(math.Ldexp(1, -k*root), -y))
		}
	}
	return inputs
}

// powNearOverflow draws results within a few ULPs of the largest float.
func powNearOverflow(elem isa.Elem) verify.Region {
	f := ulp.FormatOf(elem)
	return func(r *rand.Rand) ulp.Input {
		y := ulp.Round(elem, verify.Uniform(1, 4)(r))
		// The quotient's rounding error moves x by hundreds of ULPs, so correct for it.
		exponent := float64(f.MaxExp+1) / y
		rest := math.FMA(-exponent, y, float64(f.MaxExp+1)) / y * math.Ln2
		return verify.At(math.Exp2(exponent)*(1+rest+math.Ldexp(r.NormFloat64(), -f.Precision)), y)
	}
}

func powOneOf(inputs []ulp.Input) verify.Region {
	return func(r *rand.Rand) ulp.Input { return inputs[r.IntN(len(inputs))] }
}

// powIntegral makes the exponent an integer, and gives the base either sign.
func powIntegral(region verify.Region) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		in := region(r)
		return verify.At(in.X[0]*float64(2*r.IntN(2)-1), math.Round(in.X[1]))
	}
}

func powSpec(elem isa.Elem) verify.Spec {
	f, regions := ulp.FormatOf(elem), powRegions(elem)
	lastOdd, largest := math.Ldexp(1, f.Precision)-1, ulp.Next(elem, math.Inf(1), 0)
	edges := []float64{math.Sqrt2, math.Sqrt2 / 2, 1.00052, 1 - 0x1p-10, 1.0332, 1.5, lastOdd / 2, lastOdd, math.Ldexp(1, f.MaxExp-20),
		float64(f.MinExp), float64(f.MaxExp + 1), float64(f.MinExp - f.Precision), 708 / math.Ln2, 746 / math.Ln2, 1000}
	return verify.Spec{
		Edges: edges,
		Regions: append(regions, powNearOverflow(elem), powIntegral(regions[3]), powIntegral(regions[4]),
			powOneOf(slices.Concat(powShortInputs(elem, 1), powShortInputs(elem, 2), powShortInputs(elem, 4)))),
		Inputs: []ulp.Input{
			verify.At(-1, lastOdd), verify.At(-1, lastOdd/2), verify.At(-1, lastOdd+1), verify.At(10, -1), verify.At(10, 22),
			verify.At(2, float64(f.MinExp-f.Precision)), verify.At(2, float64(f.MaxExp+1)), verify.At(largest, ulp.Next(elem, 1, 2)),
			verify.At(0x1.6884e2p-01, -0x1.ddda88p+07), // very near a float32 tie
			// The worst known of fast and relaxed, in float32 and then in float64.
			verify.At(0x1.860ceap-01, -0x1.3e32fcp+08), verify.At(0x1.e1e878p-01, 0x1.5dd948p+10),
			verify.At(0x1.aeba322f9d6e2p-01, 0x1.002e49d82f1bep+12), verify.At(0x1.ffa569a2e035ap-01, 0x1.d70679a4939e7p+19),
		},
	}
}

func TestPow(t *testing.T) { verify.Function(t, "pow", powSpec(isa.Float32), powSpec(isa.Float64)) }

// powAlgorithms has, by type, Pow, Powi and Powk in precise mode.
var powAlgorithms = [isa.NumReals][]string{
	{"PowPrecise32", "PowiPrecise32", "PowkPrecise32"},
	{"PowPrecise64", "PowiPrecise64", "PowkPrecise64"},
}

func TestPowRoundsTiesToEven(t *testing.T) {
	oracle := verify.Oracle(t, "pow")
	for elem := range isa.NumReals {
		for _, root := range []int{1, 2, 4} {
			var ties, subnormalTies int
			for _, in := range powShortInputs(elem, root) {
				truth := oracle.Truth(0, elem, in)
				if math.Abs(truth.Residual) == 0.5 {
					ties++
					if math.Ilogb(truth.Nearest) < ulp.FormatOf(elem).MinExp {
						subnormalTies++
					}
				}
				algorithms := powAlgorithms[elem]
				if in.N = int64(in.X[1]); root > 1 {
					algorithms = algorithms[:1]
				}
				for _, algorithm := range algorithms {
					for _, got := range powBothWays(algorithm, in) {
						if !ulp.Same(got, truth.Nearest) {
							t.Fatalf("%s(%x, %v) = %x, want %x", algorithm, in.X[0], in.X[1], got, truth.Nearest)
						}
					}
				}
			}
			if subnormalTies == 0 || ties == subnormalTies {
				t.Errorf("%s, root %d: the inputs hold %d ties, %d of them subnormal", elem, root, ties, subnormalTies)
			}
		}
	}
}

func TestPowKeepsOrdinaryDataInVectorCode(t *testing.T) {
	const count = 2000
	bases := map[string]func(i int) float64{
		"small integers": func(i int) float64 { return float64(i%40 - 20) },
		"13-bit numbers": func(i int) float64 { return float64(4096+i) / 64 },
		"27-bit numbers": func(i int) float64 { return float64(1e8 + i) },
		"18-bit numbers": func(i int) float64 { return float64(-250000 - i) },
		"squares":        func(i int) float64 { return float64(i * i) },
		"tenths":         func(i int) float64 { return float64(i) / 10 },
	}
	for elem := range isa.NumReals {
		for name, base := range bases {
			for _, y := range []float64{0, 0.5, 1, 2, 3, 4, 7, 10, 15, 23, 34, -1, -2} {
				for _, algorithm := range powAlgorithms[elem] {
					rare := 0
					for i := range count {
						if reference.Rare(algorithm, ulp.Input{X: [4]float64{ulp.Round(elem, base(i)), y}, N: int64(y)}) {
							rare++
						}
					}
					if rare > count/1000 {
						t.Errorf("%s of %s to the power %v: %d of %d reach the last stage", algorithm, name, y, rare, count)
					}
				}
			}
		}
	}
}

func TestPowStages(t *testing.T) {
	single := func(stage func(x, y float64) (power, t float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			power, _ := stage(in.X[0], in.X[1])
			return verify.Estimate{Hi: power, Bound: math.Ldexp(power, -impl.PowStage32Accuracy)}
		}
	}
	verify.Stage(t, "pow", isa.Float32, powRegions(isa.Float32), single(impl.PowStage32), single(fused.PowStage32), single(fused.PowStage32AVX512))

	double := func(stage func(x, y float64) (hi, lo, k, bound float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate { return powEstimate(stage(in.X[0], in.X[1])) }
	}
	regions := powRegions(isa.Float64)
	verify.Stage(t, "pow", isa.Float64, regions, double(impl.PowStage64), double(fused.PowStage64))

	regions = append(regions, powOneOf(powShortInputs(isa.Float32, 2)), func(r *rand.Rand) ulp.Input {
		return verify.At(0.6+r.Float64(), float64(r.IntN(2200)-1100))
	})
	verify.LastStage(t, "pow", 235, regions, func(in ulp.Input) wide.Float { return impl.PowLastStage(in.X[0], in.X[1], 0) })
}

func powEstimate(hi, lo, k, bound float64) verify.Estimate {
	return verify.Estimate{Hi: hi, Lo: lo, Exponent: int(k), Bound: hi * bound}
}

// powBothWays returns an algorithm's result without and with FMA.
func powBothWays(algorithm string, in ulp.Input) (results [2]float64) {
	for i, level := range []isa.Level{isa.Generic, isa.AVX2} {
		results[i] = reference.Of(tables.Cell{Algorithm: algorithm, Level: level})(in)[0]
	}
	return results
}

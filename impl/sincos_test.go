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

// trigNear draws a multiple of step, up to limit, plus an offset.
func trigNear(step, limit float64, offset verify.Distribution) verify.Region {
	count := verify.LogUniform(0.5, limit/step).Signed()
	return verify.Over(func(r *rand.Rand) float64 { return math.FMA(math.Trunc(count(r)), step, offset(r)) })
}

// trigRegions covers the arguments up to limit.
func trigRegions(limit float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(-10, 10)),
		verify.Over(verify.Uniform(-limit, limit)),
		verify.Over(verify.LogUniform(0x1p-60, limit).Signed()),
		trigNear(math.Pi/2, limit, verify.Uniform(0.75, 0.82)), // the ends of the fast interval
		trigNear(math.Pi/2, limit, verify.Uniform(0.5, 0.53).Signed()),
		trigNear(math.Pi/2, limit, verify.Uniform(0.0055, 0.0068).Signed()), // the table's first step, where its terms cancel
		trigNear(math.Pi/2, limit, verify.LogUniform(0x1p-60, 0.5).Signed()),
	}
}

var trigHugeRegions = []verify.Region{verify.Over(verify.LogUniform(0x1p17, math.MaxFloat32).Signed())}

// trigClosest returns, for each binade from 2 to 2^last, a float that is as near
// to a multiple of π/2 as the continued fraction of its ULP over π/2 can bring it.
func trigClosest(precision, last int) (inputs []ulp.Input) {
	halfPi, _ := verify.Big(wide.Pi.Scale(-1)).Rat(nil)
	for exponent := 1; exponent < last; exponent++ {
		unit := math.Ldexp(1, exponent+1-precision)
		ratio := new(big.Rat).Quo(new(big.Rat).SetFloat64(unit), halfPi)
		a, b := new(big.Int).Set(ratio.Denom()), new(big.Int).Mod(ratio.Num(), ratio.Denom())
		for before, best := big.NewInt(0), big.NewInt(1); ; {
			quotient, rest := new(big.Int).QuoRem(a, b, new(big.Int))
			next := quotient.Add(quotient.Mul(quotient, best), before)
			if next.BitLen() > precision {
				inputs = append(inputs, verify.At(float64(best.Int64())*unit))
				break
			}
			a, b, before, best = b, rest, best, next
		}
	}
	return inputs
}

func trigInputs(arguments ...float64) (inputs []ulp.Input) {
	for _, x := range arguments {
		inputs = append(inputs, verify.At(x))
	}
	return inputs
}

// The listed inputs are the float closest to a multiple of π/2, then the largest errors found.
var (
	trigSpec32 = verify.Spec{
		Edges:   []float64{0x1p-12, math.Pi / 4, math.Pi / 2, 3 * math.Pi / 4, math.Pi, 0x1p17, 0x1p27},
		Regions: slices.Concat(trigRegions(0x1p17), trigHugeRegions, []verify.Region{trigNear(math.Pi/2, 0x1p27, verify.Uniform(-1, 1))}),
		Inputs:  append(trigClosest(24, 128), trigInputs(0x1.f37c8ap+95, 0x1.4dbf3p+8, 0x1.9e49cep+10, 0x1.e6bec6p+6, 0x1.d15a24p+6, 0x1.31b1b2p+1, 0x1.0da4a4p+16)...),
	}
	trigSpec64 = verify.Spec{
		Edges:   []float64{0x1p-26, math.Pi / 512, math.Pi / 4, math.Pi / 2, 3 * math.Pi / 4, math.Pi, 0x1p20, 0x1p26, 0x1p27, 0x1p40, 0x1p55, 0x1p63},
		Regions: slices.Concat(trigRegions(0x1p40), trigHugeRegions, []verify.Region{verify.Over(verify.Uniform(0, 0x1p27)), verify.Over(verify.LogUniform(0x1p26, 0x1p64).Signed())}),
		Inputs:  append(trigClosest(53, 65), trigInputs(0x1.6ac5b262ca1ffp+849, 0x1.321a76b32203dp+20, 0x1.9a300dd77aa7ep-1, 0x1.f41a0c8653844p+30)...),
	}
)

func TestSin(t *testing.T)    { verify.Function(t, "sin", trigSpec32, trigSpec64) }
func TestCos(t *testing.T)    { verify.Function(t, "cos", trigSpec32, trigSpec64) }
func TestSincos(t *testing.T) { verify.Function(t, "sincos", trigSpec32, trigSpec64) }

// trigReferences returns a function's algorithms for every mode and level, in a fixed order.
func trigReferences(t *testing.T, name string, elem isa.Elem) (all []reference.Func) {
	functions, err := tables.Builtin(tables.Real)
	if err != nil {
		t.Fatal(err)
	}
	f := functions[slices.IndexFunc(functions, func(f *tables.Function) bool { return f.Name == name })]
	for mode := range isa.NumModes {
		for level := range isa.NumLevels {
			all = append(all, reference.Of(f.Rows[elem][level][level.Widest()].Cells[mode]))
		}
	}
	return all
}

func TestSincosIsSinAndCosWithinRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, spec := range []verify.Spec{trigSpec32, trigSpec64} {
		elem := isa.Elem(i)
		inputs := slices.Clone(spec.Inputs)
		for _, x := range append([]float64{0, math.Inf(1), math.NaN()}, spec.Edges...) {
			inputs = append(inputs, verify.At(x), verify.At(-x), verify.At(ulp.Next(elem, ulp.Round(elem, x), math.Inf(1))))
		}
		for j := range 10000 {
			inputs = append(inputs, spec.Regions[j%len(spec.Regions)](random))
		}
		sines, cosines := trigReferences(t, "sin", elem), trigReferences(t, "cos", elem)
		for j, sincos := range trigReferences(t, "sincos", elem) {
			for _, in := range inputs {
				both, sin, cos := sincos(in), sines[j](in)[0], cosines[j](in)[0]
				if !ulp.Same(both[0], sin) || !ulp.Same(both[1], cos) || math.Abs(sin) > 1 || math.Abs(cos) > 1 {
					t.Fatalf("%s cell %d at %x: sincos is %x, sin %x and cos %x", elem, j, in.X[0], both, sin, cos)
				}
			}
		}
	}
}

func TestTrigStaysInVectorCode(t *testing.T) {
	const samples = 100000
	for _, name := range []string{"Sin", "Cos", "Sincos", "Tan", "Sinpi", "Cospi"} {
		for _, algorithm := range []string{name + "Precise32", name + "Precise64"} {
			for _, x := range []float64{0, 0x1p-1074, 0x1p-149, 0x1p-40, 0.5, 1, math.Pi, 1e6, math.Inf(1), math.NaN()} {
				if reference.Rare(algorithm, verify.At(x)) || reference.Rare(algorithm, verify.At(-x)) {
					t.Errorf("%s(±%x) goes lane by lane", algorithm, x)
				}
			}
			random, rare := rand.New(rand.NewPCG(1, 2)), 0
			for range samples {
				if reference.Rare(algorithm, verify.At(verify.Uniform(-1000, 1000)(random))) {
					rare++
				}
			}
			t.Logf("%s doubts %d of %d", algorithm, rare, samples)
			if rare > samples/1000 {
				t.Errorf("%s doubts more than 1 lane in 1000", algorithm)
			}
		}
	}
}

func TestTrigHugeFloat32StaysInVectorCode(t *testing.T) {
	for _, name := range []string{"Sin", "Cos", "Sincos", "Tan"} {
		for _, mode := range []string{"Fast32", "Relaxed32", "Precise32"} {
			for _, x := range []float64{0x1p18, -0x1p28, 0x1p100, math.MaxFloat32} {
				if reference.Rare(name+mode, verify.At(x)) {
					t.Errorf("%s(%x) goes lane by lane", name+mode, x)
				}
			}
		}
	}
}

// The relaxed functions share one polynomial, which sine reaches unreduced up to π/2.
func TestSinRelaxedPeaksAtOne(t *testing.T) {
	for x := float32(1.56); x < 1.58; x = math.Nextafter32(x, 2) {
		if sin := fused.SinRelaxed32(x); sin > 1 {
			t.Fatalf("SinRelaxed32(%x) = %x", x, sin)
		}
	}
	for x := math.Pi/2 - 0x1p-26; x < math.Pi/2+0x1p-26; x += 1021 * 0x1p-52 {
		if sin := fused.SinRelaxed64(x); sin > 1 {
			t.Fatalf("SinRelaxed64(%x) = %x", x, sin)
		}
	}
	if cos32, cos64 := fused.CosRelaxed32(0), fused.CosRelaxed64(0); cos32 != 1 || cos64 != 1 {
		t.Errorf("the relaxed cosines of 0 are %x and %x", cos32, cos64)
	}
}

func trigForm32(stage func(float32) float64, accuracy int) func(ulp.Input) verify.Estimate {
	return func(in ulp.Input) verify.Estimate {
		y := stage(float32(in.X[0]))
		return verify.Estimate{Hi: y, Bound: math.Ldexp(math.Abs(y), -accuracy)}
	}
}

// trigStage32 checks a float32 first stage, with the floats closest to a zero or pole.
func trigStage32(t *testing.T, name string, accuracy int, plain, fused func(float32) float64) {
	nearZeros := func(r *rand.Rand) ulp.Input { return trigSpec32.Inputs[r.IntN(len(trigSpec32.Inputs))] }
	for _, regions := range [][]verify.Region{trigRegions(0x1p27), trigHugeRegions, {nearZeros}} {
		verify.Stage(t, name, isa.Float32, regions, trigForm32(plain, accuracy), trigForm32(fused, accuracy))
	}
}

// trigStage64 is trigStage32 for float64. Its fused copy ends where the vector reductions do.
func trigStage64(t *testing.T, name string, plain, fused func(ulp.Input) verify.Estimate) {
	closest := trigClosest(53, 26)
	nearZeros := func(r *rand.Rand) ulp.Input { return closest[r.IntN(len(closest))] }
	verify.Stage(t, name, isa.Float64, append(trigRegions(0x1p26-8), nearZeros), plain, fused)
	verify.Stage(t, name, isa.Float64, trigWideRegions, plain)
	large := trigClosest(53, 63)[26:]
	verify.Stage(t, name, isa.Float64, []verify.Region{
		verify.Over(verify.LogUniform(0x1p26, 0x1.fp62).Signed()), func(r *rand.Rand) ulp.Input { return large[r.IntN(len(large))] },
	}, fused)
}

var trigWideRegions = []verify.Region{
	verify.Over(verify.LogUniform(0x1p-10, math.MaxFloat64).Signed()),
	verify.Over(verify.Uniform(-10, 10)),
	func(r *rand.Rand) ulp.Input { return trigSpec64.Inputs[r.IntN(len(trigSpec64.Inputs))] },
}

// trigClaim returns what an estimate claims, negated where SincosStage64 says so.
func trigClaim(e impl.TrigEstimate, shifted float64) verify.Estimate {
	sign := 1 - float64(math.Float64bits(shifted)>>7&2)
	return verify.Estimate{Hi: sign * e.Hi, Lo: sign * e.Lo, Bound: math.Abs(e.Hi)*e.Error - math.Abs(e.Lo)*0x1p-53}
}

// trigForms64 returns the plain and the fused form of a stage's sine (0) or cosine (1).
func trigForms64(
	plain func(float64) (sin, cos impl.TrigEstimate, shifted float64),
	withFMA func(float64) (sin, cos fused.TrigEstimate, shifted float64),
	result int,
) [2]func(ulp.Input) verify.Estimate {
	return [2]func(ulp.Input) verify.Estimate{
		func(in ulp.Input) verify.Estimate {
			sin, cos, shifted := plain(in.X[0])
			return trigClaim([]impl.TrigEstimate{sin, cos}[result], shifted)
		},
		func(in ulp.Input) verify.Estimate {
			sin, cos, shifted := withFMA(in.X[0])
			return trigClaim(impl.TrigEstimate([]fused.TrigEstimate{sin, cos}[result]), shifted)
		},
	}
}

func TestSincosStages(t *testing.T) {
	trigStage32(t, "sin", impl.SinStage32Accuracy, impl.SinStage32, fused.SinStage32)
	trigStage32(t, "cos", impl.SinStage32Accuracy, impl.CosStage32, fused.CosStage32)
	for quarters, name := range []string{"sin", "cos"} {
		forms := trigForms64(impl.SincosStage64, fused.SincosStage64, quarters)
		trigStage64(t, name, forms[0], forms[1])
		verify.LastStage(t, name, 247, trigWideRegions, func(in ulp.Input) wide.Float { return impl.SinLastStage(in.X[0], uint32(quarters)) })
	}
}

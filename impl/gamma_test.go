package impl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// around draws points at all small distances from one of the centres.
func around(least float64, centres ...float64) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		return verify.At(centres[r.IntN(len(centres))] + verify.LogUniform(least, 0.1).Signed()(r))
	}
}

// nearPoles draws points at all small distances from the negative integers above -count.
func nearPoles(least float64, count int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		pole := -float64(1 + r.IntN(count-1))
		return verify.At(pole + verify.LogUniform(-pole*least, 0.5).Signed()(r))
	}
}

// gammaSeams draws points where two rows of ln Γ(|x| + shift) meet, in its first binades.
func gammaSeams(sign, shift float64, binades int) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		seam := math.Ldexp(1+(float64(r.IntN(64))+verify.Uniform(0.49, 0.51)(r))/64, r.IntN(binades))
		return verify.At(sign * (seam - shift))
	}
}

// lgammaZeros returns a float next to each zero of ln|Γ| from -18 up. The zeros
// below lie nearer to a pole than any float does.
func lgammaZeros() []float64 {
	zeros := []float64{1, 2}
	for pole := -2.0; pole > -18; pole-- {
		for _, outside := range []float64{pole, pole - 1} {
			inside := pole - 0.5
			for range 60 {
				if middle := (inside + outside) / 2; math.Abs(math.Gamma(middle)) < 1 {
					inside = middle
				} else {
					outside = middle
				}
			}
			zeros = append(zeros, inside)
		}
	}
	return zeros
}

// gammaRegions covers the x from -most to most that are no poles, for a type with this epsilon.
func gammaRegions(epsilon, most float64) []verify.Region {
	binades := math.Ilogb(most)
	return []verify.Region{
		verify.Over(verify.Uniform(0, 3)),
		verify.Over(verify.Uniform(0, most)),
		verify.Over(verify.LogUniform(epsilon/256, 1).Signed()),
		around(epsilon, 1, 2, 1.4616),
		nearPoles(epsilon, int(most)),
		nearPoles(0x1p-8, 8),
		gammaSeams(1, 0, binades), gammaSeams(1, 1, binades), gammaSeams(-1, 1, 4),
	}
}

var (
	gammaRegions32 = gammaRegions(0x1p-23, 42)
	gammaRegions64 = append(gammaRegions(0x1p-52, 185), verify.Over(verify.LogUniform(0x1p-1074, 0x1p-1000).Signed()),
		func(r *rand.Rand) ulp.Input { return verify.At(0x1p-7 - verify.LogUniform(0x1p-60, 0x1p-52)(r)) })

	lgammaRegions32 = append(gammaRegions(0x1p-23, 300), around(0x1p-20, lgammaZeros()[:8]...),
		verify.Over(verify.LogUniform(0x1p-149, 0x1p127)), nearPoles(0x1p-23, 1<<20))
	lgammaRegions64 = append(gammaRegions(0x1p-52, 300), around(0x1p-49, lgammaZeros()[:20]...),
		verify.Over(verify.LogUniform(0x1p-1074, 0x1p1014)), verify.Over(verify.LogUniform(100, 0x1p60)), nearPoles(0x1p-52, 1<<30))
)

// wholeNumbers returns the integers up to last, whose first factorials are exact.
func wholeNumbers(last int) (inputs []ulp.Input) {
	for n := range last {
		inputs = append(inputs, verify.At(float64(n+1)))
	}
	return inputs
}

func TestGamma(t *testing.T) {
	for32 := verify.Spec{Edges: []float64{0x1p-128, 0x1p-24, 0x1p-7, 35.0401, 38, 41, 42, 64, 0x1p23}, Inputs: wholeNumbers(36),
		Regions: append(slices.Clone(gammaRegions32), verify.Over(verify.Uniform(-43, -33)))}
	for64 := verify.Spec{Edges: []float64{0x1p-1024, 0x1p-1022, 0x1p-53, 0x1p-7, 171, 171.6243769563027, 178, 183, 184, 190, 0x1p52}, Inputs: wholeNumbers(30),
		Regions: append(slices.Clone(gammaRegions64), verify.Over(verify.Uniform(-185, -168)))}
	verify.Function(t, "gamma",
		withFound(for32, 0x1.cdcafcp+03, -0x1.1f8ba4p+02, 0x1.50f10cp-18, -0x1.392366p-02),
		withFound(for64, 0x1.c82b6706df65dp+00, -0x1.a36c8a9518a2cp+04, -0x1.5614529803dcep+07))
}

func TestLgamma(t *testing.T) {
	var zeros []ulp.Input
	for _, x := range lgammaZeros() {
		zeros = append(zeros, verify.At(x))
	}
	for32 := verify.Spec{Edges: []float64{0x1p-7, 2, 3, 192, 256, 0x1p23, 0x1.895f1cp121}, Regions: lgammaRegions32, Inputs: zeros}
	for64 := verify.Spec{Edges: []float64{0x1p-522, 0x1p-7, 2, 3, 192, 256, 0x1p52, 0x1p100, 0x1p900, 0x1.754d9278b51a7p1014}, Regions: lgammaRegions64, Inputs: zeros}
	verify.Function(t, "lgamma",
		withFound(for32, 0x1.e216cap+02, -0x1.cbc634p+03, -0x1.925f24p+01, -0x1.7bff54p+01),
		withFound(for64, 0x1.ae7bfdeff7444p-04, -0x1.c5fe0a26e88e4p+03))
}

func TestGammaStages(t *testing.T) {
	t.Parallel()
	stagesKeepAccuracy(t, "gamma", impl.GammaStage32Accuracy, gammaRegions32, impl.GammaStage32, fused.GammaStage32)

	double := func(e impl.GammaEstimate) verify.Estimate {
		sign := math.Copysign(1, e.Sign)
		// The bound also covers the rounding test's own error.
		return verify.Estimate{Hi: sign * e.Hi, Lo: sign * e.Lo, Exponent: int(e.K), Bound: e.Hi*impl.GammaStage64Error - math.Abs(e.Lo)*0x1p-53}
	}
	verify.Stage(t, "gamma", isa.Float64, gammaRegions64,
		func(in ulp.Input) verify.Estimate { return double(impl.GammaStage64(in.X[0])) },
		func(in ulp.Input) verify.Estimate { return double(impl.GammaEstimate(fused.GammaStage64(in.X[0]))) })
}

func TestLgammaStages(t *testing.T) {
	t.Parallel()
	single := func(stage func(float32) (y, bound float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			y, bound := stage(float32(in.X[0]))
			return verify.Estimate{Hi: y, Bound: math.Abs(y) * bound}
		}
	}
	verify.Stage(t, "lgamma", isa.Float32, lgammaRegions32, single(impl.LgammaStage32), single(fused.LgammaStage32))

	double := func(e impl.LgammaEstimate) verify.Estimate {
		return verify.Estimate{Hi: e.Hi, Lo: e.Lo, Exponent: math.Ilogb(e.Scale), Bound: e.Bound - math.Abs(e.Lo)*0x1p-53}
	}
	verify.Stage(t, "lgamma", isa.Float64, lgammaRegions64,
		func(in ulp.Input) verify.Estimate { return double(impl.LgammaStage64(in.X[0])) },
		func(in ulp.Input) verify.Estimate { return double(impl.LgammaEstimate(fused.LgammaStage64(in.X[0]))) })
}

func TestGammaLastStages(t *testing.T) {
	t.Parallel()
	verify.LastStage(t, "gamma", 230, gammaRegions64, func(in ulp.Input) wide.Float { return impl.GammaWide(in.X[0]) })
	var clearOfZeros []verify.Region
	for _, region := range lgammaRegions64 {
		clearOfZeros = append(clearOfZeros, func(r *rand.Rand) ulp.Input {
			for {
				if in := region(r); math.Abs(impl.LgammaFast64(in.X[0])) >= lgammaSmall {
					return in
				}
			}
		})
	}
	verify.LastStage(t, "lgamma", 192, clearOfZeros, func(in ulp.Input) wide.Float { return impl.LgammaWide(in.X[0]) })
}

// Below lgammaSmall a result of LgammaWide may have fewer than 192 bits.
const lgammaSmall = 0x1p-44

func TestLgammaRoundsEverySmallResult(t *testing.T) {
	t.Parallel()
	oracle, tried := verify.Oracle(t, "lgamma"), 0
	for _, zero := range lgammaZeros() {
		for _, direction := range []float64{math.Inf(-1), math.Inf(1)} {
			// The first steps are unconditional, since the zero may be a few floats off.
			for x, steps := zero, 0; steps < 4 || math.Abs(impl.LgammaFast64(x)) < lgammaSmall; x, steps = math.Nextafter(x, direction), steps+1 {
				if x == math.Floor(x) {
					continue // the first stage is exact at 1, at 2 and at a pole
				}
				want := oracle.Truth(0, isa.Float64, verify.At(x)).Nearest
				if got := impl.LgammaWide(x).Float64(); got != want {
					t.Errorf("LgammaWide(%x) = %x, want %x", x, got, want)
				}
				tried++
			}
		}
	}
	if tried < 2000 {
		t.Errorf("only %d inputs lie next to the zeros", tried)
	}
}

func TestGammaLastStagesAreRare(t *testing.T) {
	algorithms := []string{"GammaPrecise32", "GammaPrecise64", "LgammaFast32", "LgammaFast64", "LgammaPrecise32", "LgammaPrecise64"}
	lastStagesAreRare(t, algorithms,
		[]float64{0, math.Copysign(0, -1), 1, 2, 3, -1, -2, -200, 200, 1e30, -1e30, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()},
		verify.Uniform(0, 3), verify.Uniform(-5, 0), verify.Uniform(-200, 200), verify.LogUniform(0x1p-149, 0x1p127).Signed(), verify.LogUniform(0x1p-1074, 0x1p1023))
}

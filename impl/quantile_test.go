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
)

// quantileTails draws the t of quantile.go, down to least.
func quantileTails(least float64) []verify.Distribution {
	// The rows are widest just above a power of two, and the series worst at their ends.
	seams := func(r *rand.Rand) float64 {
		return math.Ldexp(1+verify.Uniform(0.95, 1.05)(r)/float64(int(64)<<r.IntN(2)), -1-r.IntN(15))
	}
	return []verify.Distribution{
		verify.Uniform(0, 1), verify.Uniform(0.95, 1), seams, verify.LogUniform(0x1p-15, 1),
		verify.LogUniform(max(least, 0x1p-26), 0x1p-15), verify.LogUniform(least, 0x1p-15),
		func(r *rand.Rand) float64 { return 1 - verify.LogUniform(0x1p-24, 0x1p-5)(r) },
	}
}

// quantileRegions draws the arguments whose t is from quantileTails.
func quantileRegions(least float64, argument func(t float64) float64) (regions []verify.Region) {
	for _, tails := range quantileTails(least) {
		regions = append(regions, func(r *rand.Rand) ulp.Input { return verify.At(argument(tails(r))) })
	}
	return regions
}

func erfinvRegions(epsilon, tiny float64) []verify.Region {
	return append(quantileRegions(epsilon, func(t float64) float64 { return 1 - t }),
		verify.Over(verify.Uniform(0, 0.04)), verify.Over(verify.LogUniform(tiny, 0.5)))
}

func erfcinvRegions(least float64) []verify.Region {
	return quantileRegions(least, func(t float64) float64 { return t })
}

// normInvRegions draws the lower half.
func normInvRegions(least float64) []verify.Region {
	return quantileRegions(2*least, func(t float64) float64 { return t / 2 })
}

func TestErfinv(t *testing.T) {
	spec := func(epsilon, tiny, smallestNormal float64) verify.Spec {
		return verify.Spec{
			Edges: []float64{tiny, 0x1p-8, 0x1p-7, 0x1p-6, 1 - 0x1p-15},
			Regions: append(erfinvRegions(epsilon, tiny), verify.Over(verify.Uniform(-1, 0)),
				verify.Over(verify.LogUniform(smallestNormal*epsilon, tiny).Signed()), verify.Over(verify.LogUniform(smallestNormal, 16*smallestNormal))),
		}
	}
	verify.Function(t, "erfinv",
		withFound(spec(0x1p-23, 0x1p-90, 0x1p-126), 0x1.c16cc6p-01, 0x1.74c3fap-08, 0x1.851ae8p-127, 0x1.20587cp-08, 0x1.209e4ap-124, 0x1.af009ep-01),
		withFound(spec(0x1p-52, 0x1p-900, 0x1p-1022), 0x1.30f3dbe10c28cp-01, 0x1.b7b3f2ef55d96p-08, 0x1.cc6c6b10f1bf2p-1021))
}

func TestErfcinv(t *testing.T) {
	spec := func(least float64) verify.Spec {
		return verify.Spec{
			Edges:   []float64{1e-17, math.Exp(-16), 0x1p-15, 1 - 0x1p-8, 1 - 0x1p-7, 2 - 0x1p-15},
			Regions: append(erfcinvRegions(least), verify.Over(verify.Uniform(1, 2)), verify.Over(verify.Uniform(2-0x1p-14, 2))),
		}
	}
	verify.Function(t, "erfcinv",
		withFound(spec(0x1p-149), 0x1.ac675cp-05, 0x1.deedc8p-127, 0x1.fee264p-01, 0x1.fdc714p-01, 0x1.43fd88p-03),
		withFound(spec(0x1p-1074), 0x1.69d22152c928p+00, 0x1.b48925bfe64bap-26, 0x1.ff72448bc16e7p-01))
}

func TestNormInv(t *testing.T) {
	spec := func(least float64) verify.Spec {
		return verify.Spec{
			Edges:   []float64{0x1p-16, 0.025, 0.25, 0.5 - 0x1p-9, 0.5 - 0x1p-8, 0.975, 1 - 0x1p-16},
			Regions: append(normInvRegions(least), verify.Over(verify.Uniform(0.5, 1)), verify.Over(verify.Uniform(1-0x1p-15, 1))),
		}
	}
	verify.Function(t, "norminv",
		withFound(spec(0x1p-149), 0x1.08e6ccp-09, 0x1.303e8cp-100, 0x1.fbf6acp-02, 0x1.fbffb8p-02, 0x1.f3ef5p-02, 0x1.f3eae4p-02),
		withFound(spec(0x1p-1074), 0x1.c967d8eaf866cp-03, 0x1.37fc5d42b7f7p-49, 0x1.fffff9ec9aa9ep-02))
}

func TestQuantileStages(t *testing.T) {
	t.Parallel()
	const accuracy = impl.QuantileStage32Accuracy
	stagesKeepAccuracy(t, "erfinv", accuracy, erfinvRegions(0x1p-23, 0x1p-149), impl.ErfinvStage32, fused.ErfinvStage32)
	stagesKeepAccuracy(t, "erfcinv", accuracy, erfcinvRegions(0x1p-149), impl.ErfcinvStage32, fused.ErfcinvStage32)
	stagesKeepAccuracy(t, "norminv", accuracy, normInvRegions(0x1p-149), impl.NormInvStage32, fused.NormInvStage32)
	stagesKeepBound(t, "erfinv", 1, erfinvRegions(0x1p-52, 0x1p-900), impl.ErfinvStage64, fused.ErfinvStage64)
	stagesKeepBound(t, "erfcinv", 1, erfcinvRegions(0x1p-1074), impl.ErfcinvStage64, fused.ErfcinvStage64)
	stagesKeepBound(t, "norminv", -1, normInvRegions(0x1p-1074), impl.NormInvStage64, fused.NormInvStage64)
}

func TestQuantileLastStages(t *testing.T) {
	t.Parallel()
	over := func(lo, hi float64) []verify.Region { return []verify.Region{verify.Over(verify.Uniform(lo, hi))} }
	verify.LastStage(t, "erfinv", 192, slices.Concat(erfinvRegions(0x1p-52, 0x1p-1074), over(-1, 0)),
		func(in ulp.Input) wide.Float { return impl.ErfinvWide(in.X[0]) })
	verify.LastStage(t, "erfcinv", 192, slices.Concat(erfcinvRegions(0x1p-1074), over(1, 2)),
		func(in ulp.Input) wide.Float { return impl.ErfcinvWide(in.X[0]) })
	verify.LastStage(t, "norminv", 192, slices.Concat(normInvRegions(0x1p-1074), over(0.5, 1)),
		func(in ulp.Input) wide.Float { return impl.NormInvWide(in.X[0]) })
}

func TestQuantileLastStagesAreRare(t *testing.T) {
	lastStagesAreRare(t, []string{"ErfinvPrecise32", "ErfinvPrecise64", "ErfcinvPrecise32", "ErfcinvPrecise64", "NormInvPrecise32", "NormInvPrecise64"},
		[]float64{0, 0.5, 1, -1, 2, 3, math.Inf(1), math.Inf(-1), math.NaN()},
		verify.Uniform(0, 1), verify.LogUniform(0x1p-149, 1), verify.LogUniform(0x1p-1074, 0x1p-890))
}

package impl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// withFound adds inputs that a search has found: the worst for the fast and relaxed
// algorithms, and some so close to a tie that they need the last stage. As test vectors,
// the latter take every kernel and the C library through that stage.
func withFound(spec verify.Spec, found ...float64) verify.Spec {
	spec.Inputs = slices.Clone(spec.Inputs)
	for _, x := range found {
		spec.Inputs = append(spec.Inputs, verify.At(x))
	}
	return spec
}

// stagesKeepAccuracy checks that each form of a float32 first stage gets so many bits right.
func stagesKeepAccuracy(t *testing.T, name string, accuracy int, regions []verify.Region, stages ...func(float32) float64) {
	t.Helper()
	var forms []func(ulp.Input) verify.Estimate
	for _, stage := range stages {
		forms = append(forms, func(in ulp.Input) verify.Estimate {
			y := stage(float32(in.X[0]))
			return verify.Estimate{Hi: y, Bound: math.Ldexp(math.Abs(y), -accuracy)}
		})
	}
	verify.Stage(t, name, isa.Float32, regions, forms...)
}

// stagesKeepBound checks each form of a float64 first stage that returns its own bound.
// Its result, times sign, is the function's.
func stagesKeepBound(t *testing.T, name string, sign float64, regions []verify.Region, stages ...func(float64) (hi, lo, bound float64)) {
	t.Helper()
	var forms []func(ulp.Input) verify.Estimate
	for _, stage := range stages {
		forms = append(forms, func(in ulp.Input) verify.Estimate {
			hi, lo, bound := stage(in.X[0])
			// The bound also covers the rounding test's own error.
			return verify.Estimate{Hi: sign * hi, Lo: sign * lo, Bound: bound - math.Abs(lo)*0x1p-53}
		})
	}
	verify.Stage(t, name, isa.Float64, regions, forms...)
}

// lastStagesAreRare checks that the algorithms stay in vector code at the special
// values, and for all but 0.2% of the inputs from each distribution.
func lastStagesAreRare(t *testing.T, algorithms []string, specials []float64, distributions ...verify.Distribution) {
	const draws = 10000
	random := rand.New(rand.NewPCG(1, 1))
	for _, algorithm := range algorithms {
		for _, x := range specials {
			if reference.Rare(algorithm, verify.At(x)) {
				t.Errorf("%s(%g) needs the last stage", algorithm, x)
			}
		}
		for i, d := range distributions {
			rare := 0
			for range draws {
				if reference.Rare(algorithm, verify.At(d(random))) {
					rare++
				}
			}
			if rare > draws/500 {
				t.Errorf("%s needs the last stage for %d of %d inputs from distribution %d", algorithm, rare, draws, i)
			}
		}
	}
}

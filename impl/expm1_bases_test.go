package impl_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// expm1SpecInBase scales the regions of expm1 to a base whose logarithm is ln.
func expm1SpecInBase(ln float64, regions []verify.Region, powersOfTwo ...float64) (spec verify.Spec) {
	for _, region := range regions {
		spec.Regions = append(spec.Regions, func(r *rand.Rand) ulp.Input { return verify.At(region(r).X[0] / ln) })
	}
	for _, k := range powersOfTwo {
		spec.Edges = append(spec.Edges, k*math.Ln2/ln)
	}
	// Integers have the exact results and the ties.
	for n := -56.0; n <= 56; n++ {
		spec.Inputs = append(spec.Inputs, verify.At(n))
	}
	return spec
}

func expm1SpecsInBase(ln float64) (for32, for64 verify.Spec) {
	return expm1SpecInBase(ln, expm1Regions32, 0.5, 24.5, 25, 60, 125, 125.4, 128, 150),
		expm1SpecInBase(ln, expm1Regions64, 1.0/256, 0.5, 53.5, 54, 60, 200, 1021, 1021.5, 1024, 1075)
}

var (
	exp2m1Spec32, exp2m1Spec64   = expm1SpecsInBase(math.Ln2)
	exp10m1Spec32, exp10m1Spec64 = expm1SpecsInBase(math.Ln10)
)

func TestExp2m1(t *testing.T)  { checkWithTiny(t, "exp2m1", exp2m1Spec32, exp2m1Spec64) }
func TestExp10m1(t *testing.T) { checkWithTiny(t, "exp10m1", exp10m1Spec32, exp10m1Spec64) }

func TestExp2m1Stages(t *testing.T) {
	stagesKeepAccuracy(t, "exp2m1", impl.Expm1Stage32Accuracy, exp2m1Spec32.Regions, impl.Exp2m1Stage32, fused.Exp2m1Stage32)
	expCheckStage64(t, "exp2m1", exp2m1Spec64.Regions, impl.Expm1Stage64Error, impl.Exp2m1Stage64, fused.Exp2m1Stage64)
	checkLogLastStage(t, "exp2m1", 245, exp2m1Spec64.Regions, impl.Exp2m1LastStage)
	expCheckEveryday(t, "Exp2m1")
}

func TestExp10m1Stages(t *testing.T) {
	stagesKeepAccuracy(t, "exp10m1", impl.Expm1Stage32Accuracy, exp10m1Spec32.Regions, impl.Exp10m1Stage32, fused.Exp10m1Stage32)
	expCheckStage64(t, "exp10m1", exp10m1Spec64.Regions, impl.Expm1Stage64Error, impl.Exp10m1Stage64, fused.Exp10m1Stage64)
	checkLogLastStage(t, "exp10m1", 237, exp10m1Spec64.Regions, impl.Exp10m1LastStage)
	expCheckEveryday(t, "Exp10m1")
}

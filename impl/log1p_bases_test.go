package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// log1pSpecWithPowers adds the inputs whose results are the integers from first to last.
func log1pSpecWithPowers(spec verify.Spec, base float64, first, last int) verify.Spec {
	for n := first; n <= last; n++ {
		spec.Inputs = append(spec.Inputs, verify.At(math.Pow(base, float64(n))-1))
	}
	return spec
}

func TestLog2p1(t *testing.T) {
	checkWithTiny(t, "log2p1", log1pSpecWithPowers(log1pSpec32, 2, -24, 24), log1pSpecWithPowers(log1pSpec64, 2, -53, 53))
}

func TestLog10p1(t *testing.T) {
	checkWithTiny(t, "log10p1", log1pSpecWithPowers(log1pSpec32, 10, 1, 7), log1pSpecWithPowers(log1pSpec64, 10, 1, 15))
}

func checkLog1pStagesInBase(t *testing.T, name string, ofE, ofERest float64, last func(float64) wide.Float) {
	checkLogStage32(t, name, log1pSpec32.Regions,
		func(x float32) float64 { return impl.Log1pStage32(x) * ofE },
		func(x float32) float64 { return fused.Log1pStage32(x) * ofE })
	checkLogStage64(t, name, log1pSpec64.Regions,
		func(x float64) (hi, lo float64, unusual bool) { return impl.Log1pInBaseStage64(x, ofE, ofERest) },
		func(x float64) (hi, lo float64, unusual bool) { return fused.Log1pInBaseStage64(x, ofE, ofERest) })
	checkLogLastStage(t, name, 245, log1pSpec64.Regions, last)
}

func TestLog2p1Stages(t *testing.T) {
	checkLog1pStagesInBase(t, "log2p1", math.Log2E, constants.Log2OfERest, impl.Log2p1LastStage)
	expCheckEveryday(t, "Log2p1", 0.5, 3)
}

func TestLog10p1Stages(t *testing.T) {
	checkLog1pStagesInBase(t, "log10p1", math.Log10E, constants.Log10OfERest, impl.Log10p1LastStage)
	expCheckEveryday(t, "Log10p1", 9, 99)
}

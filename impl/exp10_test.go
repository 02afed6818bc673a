package impl_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

const exp10Step = math.Ln2 / math.Ln10

var exp10Regions32, exp10Regions64 = expRegions(exp10Step, 38.6, -37.7, -45.2), expRegions(exp10Step, 308.3, -307.5, -323.7)

func TestExp10(t *testing.T) {
	// These hold every power that is a float, and the tie.
	var integers []ulp.Input
	for n := range 25 {
		integers = append(integers, verify.At(float64(n)))
	}
	verify.Function(t, "exp10",
		verify.Spec{
			Edges:   []float64{0x1p-25 / math.Ln10, 0x1p-24 / math.Ln10, exp10Step / 2, 37.75, 126 * exp10Step, 128 * exp10Step, 149 * exp10Step, 150 * exp10Step, 46},
			Regions: exp10Regions32, Inputs: append([]ulp.Input{verify.At(-0x1.0db954p+00), verify.At(-0x1.309e62p+05)}, integers[:12]...),
		},
		verify.Spec{
			Edges:   []float64{0x1p-54 / math.Ln10, 0x1p-53 / math.Ln10, exp10Step / 2, 23, 307.5, 1022 * exp10Step, 1024 * exp10Step, 1074 * exp10Step, 1075 * exp10Step, 324},
			Regions: exp10Regions64, Inputs: integers,
		})
}

func TestExp10Stages(t *testing.T) {
	stagesKeepAccuracy(t, "exp10", impl.ExpStage32Accuracy, exp10Regions32, impl.Exp10Stage32, fused.Exp10Stage32)
	stagesKeepAccuracy(t, "exp10", impl.ExpStage32AccuracyAVX512, exp10Regions32, fused.Exp10Stage32AVX512)
	expCheckStage64(t, "exp10", exp10Regions64, impl.ExpStage64Error, impl.Exp10Stage64, fused.Exp10Stage64)
}

func TestExp10OfIntegers(t *testing.T) {
	var integers []float64
	for n := -330; n <= 330; n++ {
		x := float64(n)
		integers = append(integers, x)
		// The only error is overflow, which comes with the right infinity.
		want32, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 32)
		want64, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		if plain, withFMA := impl.Exp10Precise32(float32(x)), fused.Exp10Precise32(float32(x)); plain != float32(want32) || withFMA != plain {
			t.Errorf("10^%d is %x, and %x with FMA; want %x", n, plain, withFMA, want32)
		}
		if plain, withFMA := impl.Exp10Precise64(x), fused.Exp10Precise64(x); plain != want64 || withFMA != plain {
			t.Errorf("10^%d is %x, and %x with FMA; want %x", n, plain, withFMA, want64)
		}
	}
	expCheckEveryday(t, "Exp10", integers...)
}

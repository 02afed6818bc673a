package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

var exp2Regions32, exp2Regions64 = expRegions(1, 128.1, -125, -150.1), expRegions(1, 1024.1, -1021, -1075.1)

func TestExp2(t *testing.T) {
	verify.Function(t, "exp2",
		verify.Spec{Edges: []float64{0x1p-25 / math.Ln2, 0x1p-24 / math.Ln2, 1.5, 125, 126, 127.5, 128, 149, 150}, Regions: exp2Regions32,
			Inputs: []ulp.Input{verify.At(-0x1.ff2c82p-02), verify.At(0x1.fe3a54p-02)}},
		verify.Spec{Edges: []float64{0x1p-54 / math.Ln2, 0x1p-53 / math.Ln2, 0x1p-8, 1.5, 1021, 1022, 1023.5, 1024, 1074, 1075}, Regions: exp2Regions64})
}

func TestExp2Stages(t *testing.T) {
	stagesKeepAccuracy(t, "exp2", impl.ExpStage32Accuracy, exp2Regions32, impl.Exp2Stage32, fused.Exp2Stage32)
	stagesKeepAccuracy(t, "exp2", impl.ExpStage32AccuracyAVX512, exp2Regions32, fused.Exp2Stage32AVX512)
	expCheckStage64(t, "exp2", exp2Regions64, impl.ExpStage64Error, impl.Exp2Stage64, fused.Exp2Stage64)
}

func TestExp2OfIntegers(t *testing.T) {
	singles := []func(float32) float32{impl.Exp2Fast32, impl.Exp2Relaxed32, impl.Exp2Precise32, fused.Exp2Fast32, fused.Exp2Fast32AVX512, fused.Exp2Precise32}
	doubles := []func(float64) float64{impl.Exp2Fast64, impl.Exp2Relaxed64, impl.Exp2Precise64, fused.Exp2Fast64, fused.Exp2Fast64AVX512, fused.Exp2Precise64}
	var integers []float64
	for n := -1100; n <= 1100; n++ {
		x, want := float64(n), math.Ldexp(1, n)
		integers = append(integers, x)
		for i := range singles {
			if single, double := singles[i](float32(x)), doubles[i](x); single != float32(want) || double != want {
				t.Errorf("algorithm %d: 2^%d is %x and %x", i, n, single, double)
			}
		}
	}
	expCheckEveryday(t, "Exp2", integers...)
}

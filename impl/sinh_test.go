package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// sinhSizes holds the magnitudes of arguments. First stages take no others.
type sinhSizes []verify.Distribution

func (sizes sinhSizes) positive() (regions []verify.Region) {
	for _, size := range sizes {
		regions = append(regions, verify.Over(size))
	}
	return regions
}

func (sizes sinhSizes) signed() (regions []verify.Region) {
	for _, size := range sizes {
		regions = append(regions, verify.Over(size.Signed()))
	}
	return regions
}

func sinhSizesUpTo(overflow float64) sinhSizes {
	return sinhSizes{
		verify.Uniform(0, 2),
		verify.Uniform(0, 40),
		verify.Uniform(40, overflow),
		verify.Uniform(overflow-4, overflow),
		verify.Uniform(0.33, 0.41),     // where the sum cancels most
		verify.Uniform(0.0025, 0.0035), // and where it does in the precise stage
		verify.LogUniform(0x1p-60, 1),
	}
}

var sinhSizes32, sinhSizes64 = sinhSizesUpTo(89.5), sinhSizesUpTo(710.5)

func sinhCheck(t *testing.T, name string) {
	verify.Function(t, name,
		verify.Spec{Edges: []float64{0x1p-23, 0x1p-12, 0x1p-11, math.Ln2 / 2, 12.5 * math.Ln2, 86, 128 * math.Ln2, 128.5 * math.Ln2, 129 * math.Ln2, 105}, Regions: sinhSizes32.signed(),
			Inputs: []ulp.Input{verify.At(0x1.675464p-02), verify.At(0x1.88cbc4p-02), verify.At(0x1.00b5cap+03), verify.At(0x1.005814p+03)}},
		verify.Spec{Edges: []float64{0x1p-26, 0x1p-23, math.Ln2 / 256, math.Ln2 / 2, 26.5 * math.Ln2, 200 * math.Ln2, 707, 1024 * math.Ln2, 1024.5 * math.Ln2, 1025 * math.Ln2, 746}, Regions: sinhSizes64.signed()})
}

func TestSinh(t *testing.T) { sinhCheck(t, "sinh") }

func TestCosh(t *testing.T) { sinhCheck(t, "cosh") }

func TestSinhStages(t *testing.T) {
	stagesKeepAccuracy(t, "sinh", impl.SinhStage32Accuracy, sinhSizes32.positive(), impl.SinhStage32, fused.SinhStage32)
	expCheckStage64(t, "sinh", sinhSizes64.positive(), impl.SinhStage64Error, impl.SinhStage64, fused.SinhStage64)
	verify.LastStage(t, "sinh", 235, sinhSizes64.signed(), func(in ulp.Input) wide.Float { return impl.SinhWide(in.X[0]) })
}

func TestCoshStages(t *testing.T) {
	stagesKeepAccuracy(t, "cosh", impl.SinhStage32Accuracy, sinhSizes32.positive(), impl.CoshStage32, fused.CoshStage32)
	expCheckStage64(t, "cosh", sinhSizes64.positive(), impl.SinhStage64Error, impl.CoshStage64, fused.CoshStage64)
	verify.LastStage(t, "cosh", 235, sinhSizes64.signed(), func(in ulp.Input) wide.Float { return impl.CoshWide(in.X[0]) })
}

func TestSinhEveryday(t *testing.T) { expCheckEveryday(t, "Sinh") }

func TestCoshEveryday(t *testing.T) { expCheckEveryday(t, "Cosh") }

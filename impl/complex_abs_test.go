package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// The real functions' tests cover the algorithms, so these need only tell the parts apart.
func complexPolarSpec(f partFormat) verify.Spec {
	return verify.Spec{
		Regions: []verify.Region{verify.Polar(verify.Uniform(0, 4), anyAngle), verify.Over(f.tiny(), f.tiny()), verify.Over(f.huge(), f.huge())},
		Inputs:  []ulp.Input{verify.At(3, 4), verify.At(-5, 12)},
	}
}

func TestComplexAbs(t *testing.T) {
	verify.Complex(t, "abs", complexPolarSpec(parts64), complexPolarSpec(parts128),
		verify.Forms(impl.ComplexAbsFast64, fused.ComplexAbsFast64),
		verify.Forms(impl.ComplexAbsFast128, fused.ComplexAbsFast128),
		verify.Forms(impl.ComplexAbsRelaxed64, fused.ComplexAbsRelaxed64),
		verify.Forms(impl.ComplexAbsRelaxed128, fused.ComplexAbsRelaxed128),
		verify.Forms(impl.ComplexAbsPrecise64, fused.ComplexAbsPrecise64),
		verify.Forms(impl.ComplexAbsPrecise128, fused.ComplexAbsPrecise128))
}

func TestComplexPhase(t *testing.T) {
	verify.Complex(t, "phase", complexPolarSpec(parts64), complexPolarSpec(parts128),
		verify.Forms(impl.ComplexPhaseFast128, fused.ComplexPhaseFast128),
		verify.Forms(impl.ComplexPhaseRelaxed64, fused.ComplexPhaseRelaxed64),
		verify.Forms(impl.ComplexPhaseRelaxed128, fused.ComplexPhaseRelaxed128),
		verify.Forms(impl.ComplexPhasePrecise64, fused.ComplexPhasePrecise64),
		verify.Forms(impl.ComplexPhasePrecise128, fused.ComplexPhasePrecise128))
}

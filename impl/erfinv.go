package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// erfinv is odd, and erfinv(|x|) = erfcinv(t) for t = 1 - |x|, which quantile.go computes.
// Below |x| = 1/2 that t is rounded. So it only picks the row, and d is |x| - (1 - r),
// which is exact. A tiny x has the result x√π/2, which the row of r = 1 gives.

// erfinvReduce64 returns the t, d and row of x.
func erfinvReduce64(x float64) (t, d float64, row constants.QuantileRow[float64]) {
	t = 1 - op.Abs(x)
	row, r := quantileRow64(t, quantileErf)
	return t, op.Abs(x) - (1 - r), row
}

// ErfinvFast32 is the faithful inverse error function.
// Worst known input: -0x1.209e4ap-124, which errs by 0.8100 ULP.
func ErfinvFast32(x float32) float32 {
	a := op.Abs(x)
	row, r := quantileRow32(1-a, quantileErf)
	return op.FlipSign(quantileFast32(1-a, a-(1-r), row, quantileErf), x)
}

// ErfinvRelaxed32 is the inverse error function within 3.5 ULP.
// Worst known input: -0x1.af009ep-01, which errs by 1.5037 ULP.
func ErfinvRelaxed32(x float32) float32 {
	a := op.Abs(x)
	row, r := quantileRow32(1-a, quantileErf)
	return op.FlipSign(quantileRelaxed32(1-a, a-(1-r), row, quantileErf), x)
}

// ErfinvFast64 is the faithful inverse error function.
// Worst known input: 0x1.cc6c6b10f1bf2p-1021, which errs by 0.7747 ULP.
func ErfinvFast64(x float64) float64 {
	t, d, row := erfinvReduce64(x)
	return op.FlipSign(quantileFast64(t, d, row, quantileErf), x)
}

// ErfinvStage32 is the first stage of ErfinvPrecise32: erfinv(|x|).
func ErfinvStage32(x float32) float64 {
	t, d, row := erfinvReduce64(float64(x))
	return quantileStage32(t, d, row, quantileErf)
}

// ErfinvPrecise32 is the correctly rounded inverse error function.
// Worst known input: -0x1.74c3fap-08, which errs by 0.5000 ULP.
func ErfinvPrecise32(x float32) float32 {
	rounded, doubtful := round32(ErfinvStage32(x), 1.0/(1<<QuantileStage32Accuracy))
	if doubtful {
		return ErfinvWide(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// ErfinvStage64 is the first stage of ErfinvPrecise64: erfinv(|x|) from erfTiny64 on, and a
// bound on its absolute error.
func ErfinvStage64(x float64) (hi, lo, bound float64) {
	t, d, row := erfinvReduce64(x)
	return quantileStage64(t, d, row, quantileErf)
}

// ErfinvPrecise64 is the correctly rounded inverse error function.
// Worst known input: 0x1.30f3dbe10c28cp-01, which errs by 0.5000 ULP.
func ErfinvPrecise64(x float64) float64 {
	rounded, doubtful := round64(ErfinvStage64(x))
	if op.Unlikely(op.Abs(x) < erfTiny64) {
		if !op.Exotic(x != 0) {
			return x
		}
		hi, lo := doubleMul(constants.QuantileSlopeHi, constants.QuantileSlopeLo, float64(op.Abs(x)/erfTiny64), 0)
		rounded, doubtful = roundScaled64(hi, lo, float64(hi*0x1p-100), erfTinyExponent64)
	}
	if doubtful {
		return ErfinvWide(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

package impl

import "github.com/mthintrin/mthintrin/impl/op"

// erfcinv(2 - y) = -erfcinv(y). So quantile.go computes its size, at t = min(y, 2 - y),
// which is exact. Its sign is that of 1 - y, which is +0 where the result is zero.

// erfcinvFast32 returns the faithful size of erfcinv(y), in the given scale.
func erfcinvFast32(y float32, scale quantileScale) float32 {
	t := quantileFold(y)
	row, r := quantileRow32(t, scale)
	return quantileFast32(t, r-t, row, scale)
}

// erfcinvRelaxed32 is erfcinvFast32 within 3.5 ULP.
func erfcinvRelaxed32(y float32, scale quantileScale) float32 {
	t := quantileFold(y)
	row, r := quantileRow32(t, scale)
	return quantileRelaxed32(t, r-t, row, scale)
}

// erfcinvFast64 returns the faithful size of erfcinv(y), in the given scale.
func erfcinvFast64(y float64, scale quantileScale) float64 {
	t := quantileFold(y)
	row, r := quantileRow64(t, scale)
	return quantileFast64(t, r-t, row, scale)
}

// erfcinvStage32 is erfcinvFast64 with only QuantileStage32Accuracy.
func erfcinvStage32(y float64, scale quantileScale) float64 {
	t := quantileFold(y)
	row, r := quantileRow64(t, scale)
	return quantileStage32(t, r-t, row, scale)
}

// erfcinvStage64 is erfcinvFast64 as a pair, with a bound on its absolute error.
func erfcinvStage64(y float64, scale quantileScale) (hi, lo, bound float64) {
	t := quantileFold(y)
	row, r := quantileRow64(t, scale)
	return quantileStage64(t, r-t, row, scale)
}

// ErfcinvFast32 is the faithful inverse of the complementary error function.
// Worst known input: 0x1.008ecep+00, which errs by 0.7978 ULP.
func ErfcinvFast32(y float32) float32 { return op.FlipSign(erfcinvFast32(y, quantileErf), 1-y) }

// ErfcinvRelaxed32 is the inverse of the complementary error function within 3.5 ULP.
// Worst known input: 0x1.43fd88p-03, which errs by 1.5037 ULP.
func ErfcinvRelaxed32(y float32) float32 { return op.FlipSign(erfcinvRelaxed32(y, quantileErf), 1-y) }

// ErfcinvFast64 is the faithful inverse of the complementary error function.
// Worst known input: 0x1.4c0bd9d77b91p-18, which errs by 0.6054 ULP.
func ErfcinvFast64(y float64) float64 { return op.FlipSign(erfcinvFast64(y, quantileErf), 1-y) }

// ErfcinvStage32 is the first stage of ErfcinvPrecise32.
func ErfcinvStage32(y float32) float64 {
	return op.FlipSign(erfcinvStage32(float64(y), quantileErf), 1-float64(y))
}

// ErfcinvPrecise32 is the correctly rounded inverse of the complementary error function.
// Worst known input: 0x1.48f92p-23, which errs by 0.5000 ULP.
func ErfcinvPrecise32(y float32) float32 {
	rounded, doubtful := roundNormal32(ErfcinvStage32(y), QuantileStage32Accuracy)
	if doubtful {
		return ErfcinvWide(float64(y)).Float32()
	}
	return rounded
}

// ErfcinvStage64 is the first stage of ErfcinvPrecise64: the size of the result, and a
// bound on its absolute error.
func ErfcinvStage64(y float64) (hi, lo, bound float64) { return erfcinvStage64(y, quantileErf) }

// ErfcinvPrecise64 is the correctly rounded inverse of the complementary error function.
// Worst known input: 0x1.69d22152c928p+00, which errs by 0.5000 ULP.
func ErfcinvPrecise64(y float64) float64 {
	rounded, doubtful := round64(ErfcinvStage64(y))
	if doubtful {
		return ErfcinvWide(y).Float64()
	}
	return op.FlipSign(rounded, 1-y)
}

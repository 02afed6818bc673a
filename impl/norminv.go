package impl

import "github.com/mthintrin/mthintrin/impl/op"

// The quantile of the standard normal distribution is -√2 erfcinv(2p), and 2p is exact.
// So it takes the steps of erfcinv.go, with tables that include the factor √2. Its sign
// is that of p - 1/2, which is +0 where the result is zero.

// NormInvFast32 is the faithful normal quantile.
// Worst known input: 0x1.0204aap-01, which errs by 0.8867 ULP.
func NormInvFast32(p float32) float32 { return op.FlipSign(erfcinvFast32(p+p, quantileNormal), p-0.5) }

// NormInvRelaxed32 is the normal quantile within 3.5 ULP.
// Worst known input: 0x1.060858p-01, which errs by 1.8344 ULP.
func NormInvRelaxed32(p float32) float32 {
	return op.FlipSign(erfcinvRelaxed32(p+p, quantileNormal), p-0.5)
}

// NormInvFast64 is the faithful normal quantile.
// Worst known input: 0x1.ffcdef78e54bcp-02, which errs by 0.7600 ULP.
func NormInvFast64(p float64) float64 { return op.FlipSign(erfcinvFast64(p+p, quantileNormal), p-0.5) }

// NormInvStage32 is the first stage of NormInvPrecise32.
func NormInvStage32(p float32) float64 {
	exact := float64(p)
	return op.FlipSign(erfcinvStage32(exact+exact, quantileNormal), exact-0.5)
}

// NormInvPrecise32 is the correctly rounded normal quantile.
// Worst known input: 0x1.7b19ccp-127, which errs by 0.5000 ULP.
func NormInvPrecise32(p float32) float32 {
	rounded, doubtful := roundNormal32(NormInvStage32(p), QuantileStage32Accuracy)
	if doubtful {
		return NormInvWide(float64(p)).Float32()
	}
	return rounded
}

// NormInvStage64 is the first stage of NormInvPrecise64: the size of the result, and a
// bound on its absolute error.
func NormInvStage64(p float64) (hi, lo, bound float64) { return erfcinvStage64(p+p, quantileNormal) }

// NormInvPrecise64 is the correctly rounded normal quantile.
// Worst known input: 0x1.37fc5d42b7f7p-49, which errs by 0.5000 ULP.
func NormInvPrecise64(p float64) float64 {
	rounded, doubtful := round64(NormInvStage64(p))
	if doubtful {
		return NormInvWide(p).Float64()
	}
	return op.FlipSign(rounded, p-0.5)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// log_b(1 + x) = k log_b(2) + ln(1 + f) log_b(e), where 1 + x = 2^k (1 + f) and 1 + f is
// from √½ to √2. x is reduced as in log1p.go, and the base is changed as in log_bases.go,
// with the errors of those two files. The results are irrational except where they are
// integers, so none is a tie.

// Log2p1Fast32 is the faithful log2(1 + x).
// Worst known input: -0x1.2f9584p-02, which errs by 0.8413 ULP.
func Log2p1Fast32(x float32) float32 { return log2p1Fast(x) }

// Log2p1Fast64 is the faithful log2(1 + x).
// Worst known input: -0x1.2f8e4ddcbad12p-02, which errs by 0.7597 ULP.
func Log2p1Fast64(x float64) float64 { return log2p1Fast(x) }

// Log2p1Relaxed32 is log2(1 + x) within 3.5 ULP.
// Worst known input: 0x1.b05ef6p-02, which errs by 1.9323 ULP.
func Log2p1Relaxed32(x float32) float32 { return log1pRelaxedInBase(x, math.Log2E, 1) }

// Log2p1Relaxed64 is log2(1 + x) within 3.5 ULP.
// Worst known input: 0x1.fffffffffffffp-02, which errs by 1.5280 ULP.
func Log2p1Relaxed64(x float64) float64 { return log1pRelaxedInBase(x, math.Log2E, 1) }

func log2p1Fast[T op.Float](x T) T {
	if isTiny(x) {
		return T(x * math.Log2E)
	}
	k, f, fLo := log1pReduce(x, log1pUnusual(x), 0)
	s, tail := log1pParts(f, fLo)
	return log2Sum(k, s, tail)
}

// Log2p1Precise32 is the correctly rounded log2(1 + x).
// Worst known input: 0x1.7a13c6p+30, which errs by 0.5000 ULP.
func Log2p1Precise32(x float32) float32 {
	rounded, doubtful := log1pRoundInBase32(x, math.Log2E)
	if doubtful {
		return Log2p1LastStage(float64(x)).Float32()
	}
	return rounded
}

// Log2p1Precise64 is the correctly rounded log2(1 + x).
// Worst known input: -0x1.7d8deac6815a5p-815, which errs by 0.5000 ULP.
func Log2p1Precise64(x float64) float64 {
	rounded, doubtful := log1pRoundInBase64(x, math.Log2E, constants.Log2OfERest)
	if doubtful {
		return Log2p1LastStage(x).Float64()
	}
	return rounded
}

// Log2p1LastStage is log2(1 + x), to 2^-245, for x above -1.
//
//mth:lanewise
func Log2p1LastStage(x float64) wide.Float { return log1pWide(x).Mul(constants.Log2OfEWide) }

// Log10p1Fast32 is the faithful log10(1 + x).
// Worst known input: -0x1.26a0fcp-112, which errs by 0.8900 ULP.
func Log10p1Fast32(x float32) float32 { return log10p1Fast(x) }

// Log10p1Fast64 is the faithful log10(1 + x).
// Worst known input: 0x1.d615149b3abb4p+00, which errs by 0.7569 ULP.
func Log10p1Fast64(x float64) float64 { return log10p1Fast(x) }

// Log10p1Relaxed32 is log10(1 + x) within 3.5 ULP.
// Worst known input: 0x1.fff026p-02, which errs by 2.5795 ULP.
func Log10p1Relaxed32(x float32) float32 {
	return log1pRelaxedInBase(x, math.Log10E, math.Ln2/math.Ln10)
}

// Log10p1Relaxed64 is log10(1 + x) within 3.5 ULP.
// Worst known input: 0x1.4f2ac7ca4274ap-02, which errs by 1.6799 ULP.
func Log10p1Relaxed64(x float64) float64 {
	return log1pRelaxedInBase(x, math.Log10E, math.Ln2/math.Ln10)
}

func log10p1Fast[T op.Float](x T) T {
	if isTiny(x) {
		return T(x * math.Log10E)
	}
	k, f, fLo := log1pReduce(x, log1pUnusual(x), 0)
	s, tail := log1pParts(f, fLo)
	return log10Sum(k, s, tail)
}

// Log10p1Precise32 is the correctly rounded log10(1 + x).
// Worst known input: 0x1.0acfc8p+67, which errs by 0.5000 ULP.
func Log10p1Precise32(x float32) float32 {
	rounded, doubtful := log1pRoundInBase32(x, math.Log10E)
	if doubtful {
		return Log10p1LastStage(float64(x)).Float32()
	}
	return rounded
}

// Log10p1Precise64 is the correctly rounded log10(1 + x).
// Worst known input: -0x1.776cde92f293dp-466, which errs by 0.5000 ULP.
func Log10p1Precise64(x float64) float64 {
	rounded, doubtful := log1pRoundInBase64(x, math.Log10E, constants.Log10OfERest)
	if doubtful {
		return Log10p1LastStage(x).Float64()
	}
	return rounded
}

// Log10p1LastStage is log10(1 + x), to 2^-245, for x above -1.
//
//mth:lanewise
func Log10p1LastStage(x float64) wide.Float { return log1pWide(x).Mul(constants.Log10OfEWide) }

// log1pRelaxedInBase is logRelaxedInBase for 1 + x.
func log1pRelaxedInBase[T op.Float](x, ofE, of2 T) T {
	k, f, _ := log1pReduce(x, log1pUnusual(x), 0)
	s, z := logQuotient(f, f+2)
	// The sum loses the sign of a zero, and of a product that underflows.
	return op.CopySign(logAddSteps(T(logPlain(f, s, z, logSeries(z))*ofE), k, of2), x)
}

// log1pRoundInBase32 rounds ln(1 + x) * ofE.
func log1pRoundInBase32(x float32, ofE float64) (rounded float32, doubtful bool) {
	rounded, doubtful = round32(float64(Log1pStage32(x)*ofE), 1.0/(1<<LogStage32Accuracy))
	return log1pKeepZero(x, rounded), doubtful
}

// Log1pInBaseStage64 is Log1pStage64 times ofE + ofERest, for an x that is not tiny.
func Log1pInBaseStage64(x, ofE, ofERest float64) (hi, lo float64, unusual bool) {
	hi, lo, unusual = Log1pStage64(x)
	hi, lo = doubleMul(hi, lo, ofE, ofERest)
	return hi, lo, unusual
}

// log1pRoundInBase64 rounds ln(1 + x) * (ofE + ofERest).
func log1pRoundInBase64(x, ofE, ofERest float64) (rounded float64, doubtful bool) {
	if isTiny(x) {
		return roundTiny64(x, ofE, ofERest)
	}
	hi, lo, unusual := Log1pInBaseStage64(x, ofE, ofERest)
	return logFinish64(1+x, hi, lo, unusual)
}

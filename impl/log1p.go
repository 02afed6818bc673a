package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// ln(1 + x) = k ln(2) + ln(1 + f), where 1 + x = 2^k (1 + f) and 1 + f is from √½ to √2.
// The rounded 1 + x only chooses k. f is computed from x itself, as 2^-k x + (2^-k - 1),
// so a small x loses no bits. The rest is as in log_core.go, and the fast algorithms
// add the rounding error of f to the remainder there.

// From logHuge on, every algorithm but the precise log1p may take 1 + x and √(x^2 ± 1)
// to be x. Below it, x^2 does not overflow and 2^-k does not underflow.
const logHuge = 0x1p60

// log1pReduce returns k, f and the rounding error of f, with 1 + t = 2^k (1 + f).
//
// The caller must set unusual where 1 + t is not in (0, logHuge). The results are then
// those for 2^doublings (1 + t), and if its logarithm is infinite or NaN, so is k.
func log1pReduce[T op.Float](t T, unusual bool, doublings T) (k, f, fLo T) {
	m, k, scale := logSplit(1 + t)
	if unusual {
		return logLimit(1+t, k+T(doublings*logStep[T]())), m - 1, 0
	}
	f = op.MulAdd(t, scale, scale-1)
	return k, f, op.MulAdd(t, scale, (scale-1)-f)
}

func log1pUnusual[T op.Float](x T) bool { return op.Unlikely(logOutside(1+x, logSmall, logHuge)) }

// log1pFastReduced returns k ln(2) + ln(1 + f + fLo), for fLo within half an ULP of f.
func log1pFastReduced[T op.Float](k, f, fLo T) T {
	s, tail := log1pParts(f, fLo)
	return logSum(k, s, tail)
}

// log1pParts returns ln(1 + f + fLo) as 2s + tail.
func log1pParts[T op.Float](f, fLo T) (s, tail T) {
	s, z := logQuotient(f, f+2)
	return s, logTail(s, z, logRemainder(f, s)+op.MulAdd(-s, fLo, fLo))
}

// log1pRelaxed is ln(1 + t) within about 1.5 ULP, for the arguments of log1pReduce.
func log1pRelaxed[T op.Float](t T, unusual bool, doublings T) T {
	k, f, _ := log1pReduce(t, unusual, doublings)
	s, z := logQuotient(f, f+2)
	return logAddSteps(logPlain(f, s, z, logSeries(z)), k, math.Ln2)
}

// log1pStage32 is ln(1 + t) to LogStage32Accuracy, for the arguments of log1pReduce.
func log1pStage32(t float64, unusual bool, doublings float64) float64 {
	k, f, _ := log1pReduce(t, unusual, doublings)
	return logReduced32(k, f, f+2)
}

// log1pKeepZero returns y, or x if that is a zero, whose sign the sums lose.
func log1pKeepZero[T op.Float](x, y T) T {
	if x == 0 {
		return x
	}
	return y
}

// Log1pFast32 is the faithful ln(1 + x).
// Worst known input: -0x1.713f22p-02, which errs by 0.8168 ULP.
func Log1pFast32(x float32) float32 { return log1pFast(x) }

// Log1pFast64 is the faithful ln(1 + x).
// Worst known input: -0x1.6fe4a480727dap-02, which errs by 0.7552 ULP.
func Log1pFast64(x float64) float64 { return log1pFast(x) }

func log1pFast[T op.Float](x T) T {
	k, f, fLo := log1pReduce(x, log1pUnusual(x), 0)
	return log1pKeepZero(x, log1pFastReduced(k, f, fLo))
}

// Log1pRelaxed32 is ln(1 + x) within 3.5 ULP.
// Worst known input: 0x1.a84a36p-02, which errs by 1.5623 ULP.
func Log1pRelaxed32(x float32) float32 { return log1pKeepZero(x, log1pRelaxed(x, log1pUnusual(x), 0)) }

// Log1pRelaxed64 is ln(1 + x) within 3.5 ULP.
// Worst known input: 0x1.d2e4be7d29299p-02, which errs by 1.6942 ULP.
func Log1pRelaxed64(x float64) float64 { return log1pKeepZero(x, log1pRelaxed(x, log1pUnusual(x), 0)) }

// Log1pStage32 is the first stage of Log1pPrecise32.
func Log1pStage32(x float32) float64 {
	return log1pStage32(float64(x), log1pUnusual(float64(x)), 0)
}

// Log1pPrecise32 is the correctly rounded ln(1 + x). Where that is subnormal,
// the stage gives x, which is not in doubt.
// Worst known input: 0x1.800006p-21, which errs by 0.5000 ULP.
func Log1pPrecise32(x float32) float32 { return log1pRound32(x, Log1pStage32(x)) }

// log1pRound32 rounds a first stage's result y at x.
func log1pRound32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return log1pWide(float64(x)).Float32()
	}
	return log1pKeepZero(x, rounded)
}

// Log1pStage64 is the first stage of Log1pPrecise64: LogStage64 for 1 + x.
func Log1pStage64(x float64) (hi, lo float64, unusual bool) {
	u, uLo := op.TwoSum(1, x)
	m, k, scale := logSplit64(u, logStageStart)
	unusual = op.Unlikely(k > logLargestK64)
	if unusual {
		scale = 0
	}
	hi, lo = logPairStage64(k, m, float64(uLo*scale))
	return hi, lo, unusual
}

// Log1pPrecise64 is the correctly rounded ln(1 + x).
// Worst known input: 0x1p-53, which errs by 0.5000 ULP.
func Log1pPrecise64(x float64) float64 {
	hi, lo, unusual := Log1pStage64(x)
	rounded, doubtful := logFinish64(1+x, hi, lo, unusual)
	if doubtful {
		return log1pWide(x).Float64()
	}
	return log1pKeepZero(x, rounded)
}

// log1pWide is the last stage of the precise ln(1 + x).
//
//mth:lanewise
func log1pWide(x float64) wide.Float { return wide.Log1p(wide.From(x)) }

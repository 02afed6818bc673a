package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// The float32 first stage evaluates the series of log_core.go in float64. The float64
// one takes x apart as 2^k m, and finds a short c near 1/m in constants.LogStageTable.
// Then ln(x) = k ln(2) - ln(c) + ln(1 + r), where r = m*c - 1 is exact and below 2^-7.4.
// The terms up to r^2/2 are summed as a pair, and only the small r^3 P(r) is rounded.

// LogStage32Accuracy is the bits that the float32 first stages of all the
// logarithms and inverse hyperbolic functions get right: the polynomial errs by
// 2^-44.9 (supnorm), and fewer than 16 roundings by 2^-53 each.
const LogStage32Accuracy = 44

// LogStage32 is the first stage of LogPrecise32.
func LogStage32(x float32) float64 {
	m, k, _ := logSplit(float64(x))
	const largestK = 128 // of a positive finite float32
	if op.Unlikely(k > largestK) {
		k = logLimit(float64(x), k)
	}
	return logReduced32(k, m-1, m+1)
}

// logReduced32 returns k ln(2) + ln(1 + f), where denominator is 2 + f.
func logReduced32(k, f, denominator float64) float64 {
	s, z := logQuotient(f, denominator)
	return op.MulAdd(s, op.MulAdd(op.Horner(z, constants.LogStage32Poly[:]), z, 2), float64(k*math.Ln2))
}

// LogPrecise32 is the correctly rounded natural logarithm.
// Worst known input: 0x1.b121a6p+76, which errs by 0.5000 ULP.
func LogPrecise32(x float32) float32 { return logRound32(x, LogStage32(x)) }

// logRound32 rounds a first stage's result y at x.
func logRound32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return logWide(float64(x)).Float32()
	}
	return rounded
}

// LogStage64Error bounds the relative error of the float64 first stages of all
// the logarithms and inverse hyperbolic functions. r^3 P(r) is below 2^-17.4 of the
// result, so each rounding of that size costs 2^-70.4. logReduced64 has five, a
// change of base three more, and the rounding test one. The polynomial adds 2^-74
// (supnorm) and all else less than 2^-72. That makes 2^-67.1.
const LogStage64Error = 0x1p-67

const (
	// A row of constants.LogStageTable serves 2^logRowShift consecutive values of m.
	logRowShift = 45
	// logStageStart is the bits of the least m, which lies 75.5 rows below 1. So 1 is in
	// the middle of its row.
	logStageStart = oneBits64 - 151<<(logRowShift-1)
)

// LogStage64 is the first stage of LogPrecise64. It holds for a positive finite
// x, and reports every other x, and some extreme ones, as unusual.
func LogStage64(x float64) (hi, lo float64, unusual bool) {
	m, k, _ := logSplit64(x, logStageStart)
	unusual = op.Unlikely(k > logLargestK64)
	if unusual && x < logSmall {
		m, k, _ = logSplit64(float64(x*(1<<logBoost)), logStageStart)
		k -= logBoost
	}
	row, r := logLookUp64(m)
	hi, lo = logReduced64(k, r, row.Hi, row.Lo)
	return hi, lo, unusual
}

// logPairStage64 returns k ln(2) + ln(m + mLo), where m is from logSplit64 and
// |mLo| below 2^-49.
func logPairStage64(k, m, mLo float64) (hi, lo float64) {
	row, r := logLookUp64(m)
	// The sum is exact even where r is the smaller term, as r is a multiple of 2^-61.
	r, rLo := op.FastTwoSum(r, float64(mLo*row.C))
	return logReduced64(k, r, row.Hi, op.MulAdd(rLo, (1-r)+float64(r*r), row.Lo))
}

// logLookUp64 returns the row for m, and m*c - 1, which is exact.
func logLookUp64(m float64) (row constants.LogSplitRow[float64], r float64) {
	row = constants.LogStageTable[(math.Float64bits(m)-logStageStart)>>logRowShift&127]
	if op.Fused() {
		return row, op.FMA(m, row.C, -1)
	}
	head := upperHalf(m)
	return row, op.MulAdd(m-head, row.C, op.MulAdd(head, row.C, -1))
}

// logReduced64 returns k ln(2) + rowHi + rowLo + ln(1 + r).
func logReduced64(k, r, rowHi, rowLo float64) (hi, lo float64) {
	quadratic, small := logQuadratic(r)
	hi, lo = op.FastTwoSum(op.MulAdd(k, constants.LogLn2Hi64, rowHi), quadratic)
	lo += small + op.MulAdd(k, constants.LogLn2Lo64, rowLo)
	return hi, op.MulAdd(op.Horner(r, constants.LogStage64Poly[:]), float64(r*r*r), lo)
}

// logQuadratic returns r - r^2/2, to 2^-76.
func logQuadratic(r float64) (hi, lo float64) {
	if op.Fused() {
		half := float64(r * -0.5)
		hi = op.FMA(half, r, r)
		return hi, op.FMA(half, r, r-hi)
	}
	head := upperHalf(r)
	hi, lo = op.FastTwoSum(r, float64(head*head*-0.5))
	return hi, op.MulAdd(float64((r-head)*(r+head)), -0.5, lo)
}

// logRound64 rounds a first stage's result.
func logRound64(hi, lo float64) (rounded float64, doubtful bool) {
	// A negative bound only swaps the two ends.
	one, other := hi+op.MulAdd(hi, LogStage64Error, lo), hi+op.MulAdd(hi, -LogStage64Error, lo)
	return one, one != other
}

// logFinish64 is logRound64 for a logarithm of any x.
func logFinish64(x, hi, lo float64, unusual bool) (rounded float64, doubtful bool) {
	if unusual && logOutside(x, math.SmallestNonzeroFloat64, op.Inf[float64]()) {
		return logLimit(x, x), false
	}
	return logRound64(hi, lo)
}

// LogPrecise64 is the correctly rounded natural logarithm.
// Worst known input: 0x1.ffffffffffffep-01, which errs by 0.5000 ULP.
func LogPrecise64(x float64) float64 {
	hi, lo, unusual := LogStage64(x)
	rounded, doubtful := logFinish64(x, hi, lo, unusual)
	if doubtful {
		return logWide(x).Float64()
	}
	return rounded
}

// logWide is the last stage of the precise natural logarithm.
//
//mth:lanewise
func logWide(x float64) wide.Float { return wide.Log(wide.From(x)) }

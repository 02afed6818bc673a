package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With AVX-512, division is slow and a small table is cheap. There x is 2^k m with m
// from 1 to 2, and ln(m) = ln(1 + r) - ln(c), where a table gives a c near 1/m, and
// r = m*c - 1. Just below x = 1, c is 1/2, and its logarithm cancels k ln(2) exactly.

// logIndex32 returns the first five bits of the fraction of a normal x, which pick its row.
func logIndex32(x float32) uint32 { return math.Float32bits(x) >> (fractionBits32 - 5) & 31 }

// logIndex64 returns the first four bits of the fraction of a normal x, which pick its row.
func logIndex64(x float64) uint64 { return math.Float64bits(x) >> (fractionBits64 - 4) & 15 }

// LogFast32AVX512 is LogFast32 without a division or a branch.
// Worst known input: 0x1.10007ap+00, which errs by 0.8277 ULP.
func LogFast32AVX512(x float32) float32 {
	return logFastByTable(x, constants.LogFast32Table[logIndex32(op.Mantissa(x))], constants.LogTable32Poly[:])
}

// LogFast64AVX512 is LogFast64 without a division or a branch.
func LogFast64AVX512(x float64) float64 {
	return logFastByTable(x, constants.LogFast64Table[logIndex64(op.Mantissa(x))], constants.LogTable64Poly[:])
}

// LogRelaxed32AVX512 is LogRelaxed32 without a division or a branch.
// Worst known input: 0x1.f81a7cp-01, which errs by 1.6558 ULP.
func LogRelaxed32AVX512(x float32) float32 {
	return logRelaxedByTable(x, constants.LogRelaxed32Table[logIndex32(op.Mantissa(x))], constants.LogTable32Poly[:])
}

// LogRelaxed64AVX512 is LogRelaxed64 without a division or a branch.
func LogRelaxed64AVX512(x float64) float64 {
	return logRelaxedByTable(x, constants.LogRelaxed64Table[logIndex64(op.Mantissa(x))], constants.LogTable64Poly[:])
}

// logFastByTable computes r exactly.
func logFastByTable[T op.Float](x T, row constants.LogSplitRow[T], poly []T) T {
	return logSumByTable(logExponent(x), op.FMA(op.Mantissa(x), row.C, -1), row.Hi, row.Lo, poly)
}

// logSumByTable returns k ln(2) + rowHi + rowLo + ln(1 + r). Its hi is exact, its last two
// sums cost 0.75 ULP as in logSum, and the rest less than 0.2.
func logSumByTable[T op.Float](k, r, rowHi, rowLo T, poly []T) T {
	hi := op.MulAdd(k, logConstant[T](constants.LogLn2Hi32, constants.LogLn2Hi64), rowHi)
	lo := op.MulAdd(k, logConstant[T](constants.LogLn2Lo32, constants.LogLn2Lo64), rowLo)
	return hi + (r + op.MulAdd(op.Horner(r, poly), T(r*r), lo))
}

func logRelaxedByTable[T op.Float](x T, row constants.LogRow[T], poly []T) T {
	return logShortSumByTable(logExponent(x), op.FMA(op.Mantissa(x), row.C, -1), row.Log, poly)
}

// logShortSumByTable returns k ln(2) + rowLog + ln(1 + r).
func logShortSumByTable[T op.Float](k, r, rowLog T, poly []T) T {
	return op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 1), r, op.MulAdd(k, math.Ln2, rowLog))
}

// LogStage32AVX512 is LogStage32 without a division or a branch. Its polynomial errs by
// 2^-44.8 (supnorm), and its table and roundings by less than 2^-50.
func LogStage32AVX512(x float32) float64 {
	if !op.Fused() {
		return LogStage32(x) // for the lanes in doubt, which scalar code computes again
	}
	wide := float64(x)
	return logRelaxedByTable(wide, constants.LogRelaxed64Table[logIndex64(wide)], constants.LogTableStage32Poly[:])
}

// LogPrecise32AVX512 is LogPrecise32 with that stage.
// Worst known input: 0x1.b121a6p+76, which errs by 0.5000 ULP.
func LogPrecise32AVX512(x float32) float32 { return logRound32(x, LogStage32AVX512(x)) }

// logExponent returns k. If the logarithm is infinite or NaN, so is k.
func logExponent[T op.Float](x T) T {
	if x < 0 {
		return op.NaN[T]()
	}
	return op.Exponent(x)
}

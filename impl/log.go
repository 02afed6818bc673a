package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// ln(x) = k ln(2) + 2 atanh(s), where x = 2^k m with m from √½ to √2, and
// s = (m - 1)/(m + 1). A polynomial in s^2 gives the atanh; log_core.go has the steps.
// logFast is faithful because it corrects the rounding of s by its remainder, and holds
// ln(2) in two parts. logShort does neither. The precise algorithms are in log_precise.go.

// LogFast32 is the faithful natural logarithm.
// Worst known input: 0x1.486302p-01, which errs by 0.9534 ULP.
func LogFast32(x float32) float32 {
	if op.Fused() {
		// ln(2) happens to be within 0.04 ULP of a float32, so one part of it is
		// enough, and logShort is faithful.
		return logShort(x, constants.LogFast32Poly[:])
	}
	return logFast(x)
}

// LogFast64 is the faithful natural logarithm.
// Worst known input: 0x1.49af4e5456959p+01, which errs by 0.7537 ULP.
func LogFast64(x float64) float64 { return logFast(x) }

// LogRelaxed32 is the natural logarithm within 3.5 ULP.
// Worst known input: 0x1.2204c2p+00, which errs by 2.8825 ULP.
func LogRelaxed32(x float32) float32 { return logShort(x, constants.LogRelaxed32Poly[:]) }

// LogRelaxed64 is the natural logarithm within 3.5 ULP.
// Worst known input: 0x1.1061f6b6c0c74p+00, which errs by 2.1669 ULP.
func LogRelaxed64(x float64) float64 { return logShort(x, constants.LogRelaxed64Poly[:]) }

func logFast[T op.Float](x T) T {
	m, k := logReduce(x)
	s, tail := logParts(m)
	return logSum(k, s, tail)
}

func logShort[T op.Float](x T, poly []T) T {
	m, k := logReduce(x)
	s, z := logQuotient(m-1, m+1)
	return logAddSteps(logPlain(m-1, s, z, op.Horner(z, poly)), k, math.Ln2)
}

// With AVX-512, division is slow and a small table is cheap. There x is 2^k m with m
// from 1 to 2, and ln(m) = ln(1 + r) - ln(c), where a table gives a c near 1/m, and
// r = m*c - 1. Just below x = 1, c is 1/2, and its logarithm cancels k ln(2) exactly.

// logIndex32 returns the first five bits of the fraction of m, which pick its row.
func logIndex32(x float32) uint32 {
	return math.Float32bits(op.Mantissa(x)) >> (fractionBits32 - 5) & 31
}

// logIndex64 returns the first four bits of the fraction of m, which pick its row.
func logIndex64(x float64) uint64 {
	return math.Float64bits(op.Mantissa(x)) >> (fractionBits64 - 4) & 15
}

// LogFast32AVX512 is LogFast32 without a division or a branch.
func LogFast32AVX512(x float32) float32 {
	return logFastByTable(x, constants.LogFast32Table[logIndex32(x)], constants.LogTable32Poly[:])
}

// LogFast64AVX512 is LogFast64 without a division or a branch.
func LogFast64AVX512(x float64) float64 {
	return logFastByTable(x, constants.LogFast64Table[logIndex64(x)], constants.LogTable64Poly[:])
}

// LogRelaxed32AVX512 is LogRelaxed32 without a division or a branch.
func LogRelaxed32AVX512(x float32) float32 {
	return logRelaxedByTable(x, constants.LogRelaxed32Table[logIndex32(x)], constants.LogTable32Poly[:])
}

// LogRelaxed64AVX512 is LogRelaxed64 without a division or a branch.
func LogRelaxed64AVX512(x float64) float64 {
	return logRelaxedByTable(x, constants.LogRelaxed64Table[logIndex64(x)], constants.LogTable64Poly[:])
}

// logFastByTable computes r and hi exactly. Its last two sums cost 0.75 ULP, as in logSum.
func logFastByTable[T op.Float](x T, row constants.LogSplitRow[T], poly []T) T {
	k, r := logExponent(x), op.FMA(op.Mantissa(x), row.C, -1)
	hi := op.MulAdd(k, logConstant[T](constants.LogLn2Hi32, constants.LogLn2Hi64), row.Hi)
	lo := op.MulAdd(k, logConstant[T](constants.LogLn2Lo32, constants.LogLn2Lo64), row.Lo)
	return hi + (r + op.MulAdd(op.Horner(r, poly), T(r*r), lo))
}

func logRelaxedByTable[T op.Float](x T, row constants.LogRow[T], poly []T) T {
	r := op.FMA(op.Mantissa(x), row.C, -1)
	return op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 1), r, op.MulAdd(logExponent(x), math.Ln2, row.Log))
}

// logExponent returns k. If the logarithm is infinite or NaN, so is k.
func logExponent[T op.Float](x T) T {
	if x < 0 {
		return op.NaN[T]()
	}
	return op.Exponent(x)
}

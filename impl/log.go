package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// LogFast32 is the faithful natural logarithm.
func LogFast32(x float32) float32 {
	if op.Fused() {
		// ln(2) happens to be within 0.04 ULP of a float32, so one part of it is
		// enough. The worst error is 0.954 ULP, at 0x1.486302p-1.
		return logShort(x, constants.LogFast32Poly[:])
	}
	return logFast(x)
}

// LogFast64 is the faithful natural logarithm.
func LogFast64(x float64) float64 { return logFast(x) }

// LogRelaxed32 is the natural logarithm within 3.5 ULP.
func LogRelaxed32(x float32) float32 { return logShort(x, constants.LogRelaxed32Poly[:]) }

// LogRelaxed64 is the natural logarithm within 3.5 ULP.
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

// With AVX-512, where division is slow and permutes are wide, x is 2^k m with m
// from 1 to 2, and ln(m) = ln(1 + r) - ln(c) for r = m*c - 1 and a c from a
// table. Just below x = 1, c is 1/2 and its logarithm cancels k ln(2) exactly.
// Exponent brings in the infinities and NaN.

func logIndex32(x float32) uint32 { return math.Float32bits(op.Mantissa(x)) >> 18 & 31 }
func logIndex64(x float64) uint64 { return math.Float64bits(op.Mantissa(x)) >> 48 & 15 }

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

// logFastByTable has exact r and hi. Its last two sums cost 0.75 ULP, as in logSum.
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

func logExponent[T op.Float](x T) T {
	if x < 0 {
		return op.NaN[T]()
	}
	return op.Exponent(x)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// LogFast32 is the faithful natural logarithm.
func LogFast32(x float32) float32 {
	if op.Fused() {
		// ln(2) happens to be within 0.04 ULP of a float32, so one part of it is
		// enough. The worst error is 0.954 ULP, at 0x1.486302p-1.
		return logShort(x, logFast32Poly[:])
	}
	return logFast(x)
}

// LogFast64 is the faithful natural logarithm.
func LogFast64(x float64) float64 { return logFast(x) }

// LogRelaxed32 is the natural logarithm within 3.5 ULP.
func LogRelaxed32(x float32) float32 { return logShort(x, logRelaxed32Poly[:]) }

// LogRelaxed64 is the natural logarithm within 3.5 ULP.
func LogRelaxed64(x float64) float64 { return logShort(x, logRelaxed64Poly[:]) }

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

type (
	logRow[T op.Float]      struct{ c, log T }
	logSplitRow[T op.Float] struct{ c, hi, lo T }
)

func logIndex32(x float32) uint32 { return math.Float32bits(op.Mantissa(x)) >> 18 & 31 }
func logIndex64(x float64) uint64 { return math.Float64bits(op.Mantissa(x)) >> 48 & 15 }

// LogFast32AVX512 is LogFast32 without a division or a branch.
func LogFast32AVX512(x float32) float32 {
	return logFastByTable(x, logFast32Table[logIndex32(x)], logTable32Poly[:])
}

// LogFast64AVX512 is LogFast64 without a division or a branch.
func LogFast64AVX512(x float64) float64 {
	return logFastByTable(x, logFast64Table[logIndex64(x)], logTable64Poly[:])
}

// LogRelaxed32AVX512 is LogRelaxed32 without a division or a branch.
func LogRelaxed32AVX512(x float32) float32 {
	return logRelaxedByTable(x, logRelaxed32Table[logIndex32(x)], logTable32Poly[:])
}

// LogRelaxed64AVX512 is LogRelaxed64 without a division or a branch.
func LogRelaxed64AVX512(x float64) float64 {
	return logRelaxedByTable(x, logRelaxed64Table[logIndex64(x)], logTable64Poly[:])
}

// logFastByTable has exact r and hi. Its last two sums cost 0.75 ULP, as in logSum.
func logFastByTable[T op.Float](x T, row logSplitRow[T], poly []T) T {
	k, r := logExponent(x), op.FMA(op.Mantissa(x), row.c, -1)
	hi := op.MulAdd(k, logConstant[T](logLn2Hi32, logLn2Hi64), row.hi)
	lo := op.MulAdd(k, logConstant[T](logLn2Lo32, logLn2Lo64), row.lo)
	return hi + (r + op.MulAdd(op.Horner(r, poly), T(r*r), lo))
}

func logRelaxedByTable[T op.Float](x T, row logRow[T], poly []T) T {
	r := op.FMA(op.Mantissa(x), row.c, -1)
	return op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 1), r, op.MulAdd(logExponent(x), math.Ln2, row.log))
}

func logExponent[T op.Float](x T) T {
	if x < 0 {
		return op.NaN[T]()
	}
	return op.Exponent(x)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The bases 2 and 10 follow log_avx512.go, with tables and polynomials of their own.
//
// In the fast algorithms r and hi are exact. The last two sums cost 0.75 ULP as in logSum, and the
// rest less than 0.2. In the relaxed ones, the last two steps of the polynomial and its first
// coefficient cost up to 1 ULP each where r is the whole result, less where a row's value joins it.

// Log2Fast32AVX512 is Log2Fast32 without a division or a branch.
// Worst known input: 0x1.f50964p-01, which errs by 0.8162 ULP.
func Log2Fast32AVX512(x float32) float32 {
	row := constants.Log2Fast32Table[logIndex32(op.Mantissa(x))]
	return log2FastByTable(x, row, constants.Log2FastTable32Poly[:])
}

// Log2Fast64AVX512 is Log2Fast64 without a division or a branch.
func Log2Fast64AVX512(x float64) float64 {
	row := constants.Log2Fast64Table[logIndex64(op.Mantissa(x))]
	return log2FastByTable(x, row, constants.Log2FastTable64Poly[:])
}

// Log2Relaxed32AVX512 is Log2Relaxed32 without a division or a branch.
// Worst known input: 0x1.015e02p+00, which errs by 1.3967 ULP.
func Log2Relaxed32AVX512(x float32) float32 {
	row := constants.Log2Relaxed32Table[logIndex32(op.Mantissa(x))]
	return logInBaseByTable(x, 1, row, constants.Log2RelaxedTable32Poly[:])
}

// Log2Relaxed64AVX512 is Log2Relaxed64 without a division or a branch.
func Log2Relaxed64AVX512(x float64) float64 {
	row := constants.Log2Relaxed64Table[logIndex64(op.Mantissa(x))]
	return logInBaseByTable(x, 1, row, constants.Log2RelaxedTable64Poly[:])
}

// Log2Stage32AVX512 is Log2Stage32 without a division or a branch.
func Log2Stage32AVX512(x float32) float64 { return float64(LogStage32AVX512(x) * math.Log2E) }

// Log2Precise32AVX512 is Log2Precise32 with that stage.
// Worst known input: 0x1.40f572p+01, which errs by 0.5000 ULP.
func Log2Precise32AVX512(x float32) float32 { return log2Round32(x, Log2Stage32AVX512(x)) }

// Log10Fast32AVX512 is Log10Fast32 without a division or a branch.
// Worst known input: 0x1.09018ap+00, which errs by 0.8209 ULP.
func Log10Fast32AVX512(x float32) float32 {
	row := constants.Log10Fast32Table[logIndex32(op.Mantissa(x))]
	return log10FastByTable(x, row, constants.Log10FastTable32Poly[:])
}

// Log10Fast64AVX512 is Log10Fast64 without a division or a branch.
func Log10Fast64AVX512(x float64) float64 {
	row := constants.Log10Fast64Table[logIndex64(op.Mantissa(x))]
	return log10FastByTable(x, row, constants.Log10FastTable64Poly[:])
}

// Log10Relaxed32AVX512 is Log10Relaxed32 without a division or a branch.
// Worst known input: 0x1.9f628ep-107, which errs by 2.6745 ULP.
func Log10Relaxed32AVX512(x float32) float32 {
	row := constants.Log10Relaxed32Table[logIndex32(op.Mantissa(x))]
	return logInBaseByTable(x, math.Ln2/math.Ln10, row, constants.Log10RelaxedTable32Poly[:])
}

// Log10Relaxed64AVX512 is Log10Relaxed64 without a division or a branch.
func Log10Relaxed64AVX512(x float64) float64 {
	row := constants.Log10Relaxed64Table[logIndex64(op.Mantissa(x))]
	return logInBaseByTable(x, math.Ln2/math.Ln10, row, constants.Log10RelaxedTable64Poly[:])
}

// Log10Stage32AVX512 is Log10Stage32 without a division or a branch.
func Log10Stage32AVX512(x float32) float64 { return float64(LogStage32AVX512(x) * math.Log10E) }

// Log10Precise32AVX512 is Log10Precise32 with that stage.
// Worst known input: 0x1.4d83bap+70, which errs by 0.5000 ULP.
func Log10Precise32AVX512(x float32) float32 { return log10Round32(x, Log10Stage32AVX512(x)) }

func log2FastByTable[T op.Float](x T, row constants.LogSplitRow[T], poly []T) T {
	r := op.FMA(op.Mantissa(x), row.C, -1)
	return (logExponent(x) + row.Hi) + op.FMA(r, math.Log2E, op.FMA(op.Horner(r, poly), r, row.Lo))
}

func log10FastByTable[T op.Float](x T, row constants.LogSplitRow[T], poly []T) T {
	k, r := logExponent(x), op.FMA(op.Mantissa(x), row.C, -1)
	hi := op.FMA(k, logConstant[T](constants.Log10Of2Hi32, constants.Log10Of2Hi64), row.Hi)
	lo := op.FMA(k, logConstant[T](constants.Log10Of2Lo32, constants.Log10Of2Lo64), row.Lo)
	return hi + op.FMA(r, math.Log10E, op.FMA(op.Horner(r, poly), r, lo))
}

// logInBaseByTable is logRelaxedByTable for the base in which 2 has the logarithm of2.
func logInBaseByTable[T op.Float](x, of2 T, row constants.LogRow[T], poly []T) T {
	return logInBaseSum(logExponent(x), op.Mantissa(x), of2, row, poly)
}

// logInBaseSum returns that logarithm of 2^k m.
func logInBaseSum[T op.Float](k, m, of2 T, row constants.LogRow[T], poly []T) T {
	r := op.FMA(m, row.C, -1)
	return op.FMA(op.Horner(r, poly), r, op.FMA(k, of2, row.Log))
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With AVX-512, ln(1 + t) takes the tables of log_avx512.go in place of a division. The rounded
// u = 1 + t = 2^k m only picks k and the row. With c = 2^-k times the row's, r is (1 + t) c - 1,
// and is computed so that a small t loses no bits.
//
// The caller must set unusual where u is not in (0, logHuge). The result is then the
// logarithm of 2^doublings u.

// log1pFastByTable returns the faithful ln(u + uLo), for uLo within a few ULPs of u. r is a pair,
// and its low part costs less than 0.02 ULP beyond the budget of logSumByTable.
func log1pFastByTable[T op.Float](u, uLo T, unusual bool, doublings T) T {
	k, row := op.Exponent(u), log1pSplitRow(u)
	c := op.Scale(row.C, -k)
	// The sum is exact even where its first term is the smaller, as that is a multiple of the last bit of the second.
	r, rLo := op.FastTwoSum(op.FMA(u, c, -1), T(uLo*c))
	if unusual {
		k, r, rLo = logExponent(u)+doublings, op.FMA(op.Mantissa(u), row.C, -1), 0
	}
	if op.Single(u) {
		return T(logSumByTable(float32(k), float32(r), float32(row.Hi), float32(row.Lo+rLo), constants.LogTable32Poly[:]))
	}
	return T(logSumByTable(float64(k), float64(r), float64(row.Hi), float64(row.Lo+rLo), constants.LogTable64Poly[:]))
}

func log1pSplitRow[T op.Float](u T) constants.LogSplitRow[T] {
	if op.Single(u) {
		row := constants.LogFast32Table[logIndex32(float32(u))]
		return constants.LogSplitRow[T]{C: T(row.C), Hi: T(row.Hi), Lo: T(row.Lo)}
	}
	row := constants.LogFast64Table[logIndex64(float64(u))]
	return constants.LogSplitRow[T]{C: T(row.C), Hi: T(row.Hi), Lo: T(row.Lo)}
}

// log1pRelaxedByTable is ln(1 + t) within about 1.5 ULP. c - 1 is exact for k up to 0, and
// otherwise costs half an ULP at most.
func log1pRelaxedByTable[T op.Float](t T, unusual bool, doublings T) T {
	if op.Single(t) {
		row := constants.LogRelaxed32Table[logIndex32(float32(1+t))]
		return T(log1pShortByTable(float32(t), unusual, float32(doublings), row, constants.LogTable32Poly[:]))
	}
	row := constants.LogRelaxed64Table[logIndex64(float64(1+t))]
	return T(log1pShortByTable(float64(t), unusual, float64(doublings), row, constants.LogTable64Poly[:]))
}

// log1pStage32ByTable is log1pStage32, with the errors of LogStage32AVX512.
func log1pStage32ByTable(t float64, unusual bool, doublings float64) float64 {
	if !op.Fused() {
		return log1pStage32(t, unusual, doublings) // for the lanes in doubt, which scalar code computes again
	}
	return log1pShortByTable(t, unusual, doublings, constants.LogRelaxed64Table[logIndex64(1+t)], constants.LogTableStage32Poly[:])
}

func log1pShortByTable[T op.Float](t T, unusual bool, doublings T, row constants.LogRow[T], poly []T) T {
	k := op.Exponent(1 + t)
	c := op.Scale(row.C, -k)
	r := op.FMA(t, c, c-1)
	if unusual {
		k, r = logExponent(1+t)+doublings, op.FMA(op.Mantissa(1+t), row.C, -1)
	}
	return logShortSumByTable(k, r, row.Log, poly)
}

// Log1pFast32AVX512 is Log1pFast32 with a logarithm by table.
// Worst known input: 0x1.00426ep-04, which errs by 0.8280 ULP.
func Log1pFast32AVX512(x float32) float32 { return log1pFastAVX512(x) }

// Log1pFast64AVX512 is Log1pFast64 with a logarithm by table.
func Log1pFast64AVX512(x float64) float64 { return log1pFastAVX512(x) }

// Log1pRelaxed32AVX512 is Log1pRelaxed32 with a logarithm by table.
// Worst known input: -0x1.fd9d58p-08, which errs by 1.6737 ULP.
func Log1pRelaxed32AVX512(x float32) float32 { return log1pRelaxedAVX512(x) }

// Log1pRelaxed64AVX512 is Log1pRelaxed64 with a logarithm by table.
func Log1pRelaxed64AVX512(x float64) float64 { return log1pRelaxedAVX512(x) }

// Log1pStage32AVX512 is Log1pStage32 with a logarithm by table.
func Log1pStage32AVX512(x float32) float64 {
	t := float64(x)
	unusual := log1pUnusual(t)
	if !unusual {
		// The C library runs this code before it tests, and -1 would make it raise the invalid flag.
		t = op.Max(-1+0x1p-53, t)
	}
	return log1pStage32ByTable(t, unusual, 0)
}

// Log1pPrecise32AVX512 is Log1pPrecise32 with that stage.
// Worst known input: 0x1.800006p-21, which errs by 0.5000 ULP.
func Log1pPrecise32AVX512(x float32) float32 { return log1pRound32(x, Log1pStage32AVX512(x)) }

func log1pFastAVX512[T op.Float](x T) T {
	// From 2/epsilon on uLo is wrong, but too small to matter.
	u, uLo := op.FastTwoSum(1, x)
	return log1pKeepZero(x, log1pFastByTable(u, uLo, log1pUnusual(x), 0))
}

func log1pRelaxedAVX512[T op.Float](x T) T {
	return log1pKeepZero(x, log1pRelaxedByTable(x, log1pUnusual(x), 0))
}

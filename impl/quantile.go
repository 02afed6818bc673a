package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds what Erfinv, Erfcinv and NormInv share. The size of each is z = erfcinv(t)
// or √2 z, for a t from 0 to 1, which is the probability of both tails together.
//
// From 2^-15 on, t = r - d, where r is t rounded to 5 bits of fraction in float32, and to 6
// in float64. A table has the value and the slope at r, and the bend is a short series in
// the value and the step, as taylor.go describes. So these t need no logarithm and no root.
//
// For a smaller t, let L = -ln(t). Then z^2 = L - g(L), where g grows only like ln(L)/2.
// It is a polynomial in each of a few rows for each binade of L, and its errors count little.

// quantileScale says which multiple of erfcinv(t) is wanted.
type quantileScale int

const (
	quantileErf    quantileScale = iota // z
	quantileNormal                      // √2 z
)

// The tables of t begin at quantileTail, and those of L at quantileLeastDepth.
const quantileTail, quantileLeastDepth = 0x1p-15, 8

// quantileFold returns the t of erfcinv(y), which is exact.
func quantileFold[T op.Float](y T) T { return op.Min(y, 2-y) }

// quantileRow32 returns the row that is nearest to t, and its r.
func quantileRow32(t float32, scale quantileScale) (row constants.QuantileRow[float32], r float32) {
	const cut = fractionBits32 - 5
	// The five bits of fraction, and four of the exponent, are the row.
	bits := math.Float32bits(t) + 1<<(cut-1)
	r = math.Float32frombits(bits &^ (1<<cut - 1))
	if scale == quantileNormal {
		return constants.QuantileNormal32Table[bits>>cut&511], r
	}
	return constants.QuantileErf32Table[bits>>cut&511], r
}

// quantileRow64 is quantileRow32 with six bits of fraction.
func quantileRow64(t float64, scale quantileScale) (row constants.QuantileRow[float64], r float64) {
	const cut = fractionBits64 - 6
	bits := math.Float64bits(t) + 1<<(cut-1)
	r = math.Float64frombits(bits &^ (1<<cut - 1))
	if scale == quantileNormal {
		return constants.QuantileNormal64Table[bits>>cut&1023], r
	}
	return constants.QuantileErf64Table[bits>>cut&1023], r
}

// quantileBend returns the bend. The series is that of √2 z, whose products of two are
// twice those of z.
func quantileBend[T op.Float](value, step T, scale quantileScale, series [][8]T, terms ...int) T {
	factor := step
	if scale == quantileErf {
		factor = step + step
	}
	return taylorBend(series, T(value*factor), T(step*factor), terms...)
}

// quantileSum returns the faithful size at r - d. In the rows next to t = 1 the step is as
// large as the result, so its main part, d itself, is added exactly. The rest is at most a
// fifth of the result. Its two roundings then cost 0.125 ULP each, and that of Excess 0.2.
// In all other rows they cost next to nothing, and the series up to 0.2 ULP.
func quantileSum[T op.Float](row constants.QuantileRow[T], d T, scale quantileScale, series [][8]T, terms ...int) T {
	step := op.MulAdd(row.Excess, d, d)
	hi, lo := op.FastTwoSum(row.Value, d)
	lo = op.MulAdd(step, quantileBend(row.Value, step, scale, series, terms...), lo+row.ValueLo)
	return hi + op.MulAdd(row.Excess, d, lo)
}

// quantilePlainSum is quantileSum without its low parts.
func quantilePlainSum[T op.Float](row constants.QuantileRow[T], d T, scale quantileScale, series [][8]T, terms ...int) T {
	step := op.MulAdd(row.Excess, d, d)
	return row.Value + op.MulAdd(step, quantileBend(row.Value, step, scale, series, terms...), step)
}

// quantileFast32 returns the faithful size at t, which is d below the r of its row.
func quantileFast32(t, d float32, row constants.QuantileRow[float32], scale quantileScale) float32 {
	return quantileOrTail(quantileSum(row, d, scale, constants.Quantile32Series[:], 3, 1), t, scale)
}

// quantileRelaxed32 is quantileFast32 within 3.5 ULP. It is worst in the second row, where
// the result may be half of Value. There the rounding of Value costs up to 1 ULP, and those
// of Excess, the step and the two sums up to 0.5 each.
func quantileRelaxed32(t, d float32, row constants.QuantileRow[float32], scale quantileScale) float32 {
	return quantileOrTail(quantilePlainSum(row, d, scale, constants.Quantile32Series[:], 3, 1), t, scale)
}

// quantileFast64 returns the faithful size at t, which is d below the r of its row.
func quantileFast64(t, d float64, row constants.QuantileRow[float64], scale quantileScale) float64 {
	return quantileOrTail(quantileSum(row, d, scale, constants.Quantile64Series[:], 7, 5, 3, 1), t, scale)
}

// QuantileStage32Accuracy is the bits that the float32 first stages of Erfinv, Erfcinv and
// NormInv get right. The terms that they leave out are below 2^-43.5, and the roundings
// cost 2^-50.
const QuantileStage32Accuracy = 43

// quantileStage32 is quantileFast64 with only QuantileStage32Accuracy.
func quantileStage32(t, d float64, row constants.QuantileRow[float64], scale quantileScale) float64 {
	return quantileOrTail(quantilePlainSum(row, d, scale, constants.Quantile64Series[:], 5, 3, 1), t, scale)
}

// quantileLimit returns the size for a t that is not positive.
func quantileLimit[T op.Float](t T) T {
	if t == 0 {
		return op.Inf[T]()
	}
	return op.NaN[T]()
}

// quantileOrTail returns size if the table reaches t, and else the faithful size. There
// the error is largest at quantileTail, where z^2 errs by up to 0.3 ULP and so z by 0.25
// before its rounding.
func quantileOrTail[T op.Float](size, t T, scale quantileScale) T {
	if !op.Unlikely(!(t >= quantileTail)) {
		return size
	}
	if !op.Exotic(t > 0) {
		return quantileLimit(t)
	}
	// This factor makes every t normal. It needs no branch, unlike logReduce.
	m, k, _ := logSplit(T(t * (1 << logBoost)))
	k = T(logBoost*logStep[T]()) - k
	s, z := logQuotient(m-1, m+1)
	large := T(k * (logConstant[T](constants.LogLn2Hi32, constants.LogLn2Hi64) / logStep[T]()))
	small := logAddSteps(-logPlain(m-1, s, z, logSeries(z)), k, logConstant[T](constants.LogLn2Lo32, constants.LogLn2Lo64))
	square, squareLo := op.FastTwoSum(large, small-quantileShortfall(large+small))
	hi, lo := quantileRoot(square, squareLo, scale)
	return hi + lo
}

// quantileRoot returns the size as a pair, given z^2 as one.
func quantileRoot[T op.Float](square, squareLo T, scale quantileScale) (hi, lo T) {
	if scale == quantileNormal {
		return doubleSqrt(square+square, squareLo+squareLo)
	}
	return doubleSqrt(square, squareLo)
}

// quantileShortfall returns g(L) within about an ULP.
func quantileShortfall[T op.Float](depth T) T {
	if !op.Single(depth) {
		hi, lo := quantileShortfall64(float64(depth), 0)
		return T(hi + lo)
	}
	const cut = fractionBits32 - 1 // two rows in a binade
	bits := math.Float32bits(float32(depth))
	middle := math.Float32frombits(bits&^(1<<cut-1) | 1<<(cut-1))
	row := &constants.QuantileTail32Table[(bits-math.Float32bits(quantileLeastDepth))>>cut&7]
	return T(op.Horner(float32(depth)-middle, row[:]))
}

// quantileShortfall64 returns g(depth + depthLo) as a pair.
func quantileShortfall64(depth, depthLo float64) (hi, lo float64) {
	const cut = fractionBits64 - 4 // sixteen rows in a binade
	const cutter = shifter64 * 0x1p-20
	bits := math.Float64bits(depth)
	middle := math.Float64frombits(bits&^(1<<cut-1) | 1<<(cut-1))
	row := &constants.QuantileTail64Table[(bits-math.Float64bits(quantileLeastDepth))>>cut&127]
	short := (depth + cutter) - cutter
	return pairPolynomial(row[:], short-middle, (depth-short)+depthLo)
}

// quantileTailError bounds the relative error of quantileStage64 in the tail. The logarithm
// costs 2^-67.7. The low part of g is below 2^-12, and its eight roundings cost 2^-66.7 of z.
// The table adds 2^-68.
const quantileTailError = 0x1p-65

// quantileStage64 returns the size at t, which is d below the r of its row, and a bound on
// its absolute error.
func quantileStage64(t, d float64, row constants.QuantileRow[float64], scale quantileScale) (hi, lo, bound float64) {
	hi, lo, step := tangentPair(constants.TangentRow[float64]{Value: row.Value, Slope: row.Excess + 1, ValueLo: row.ValueLo, SlopeLo: row.SlopeLo}, d)
	hi, lo, bound = tangentFinish(hi, lo, step, quantileBend(row.Value, step, scale, constants.Quantile64Series[:], 8, 7, 5, 3, 1))
	if !op.Unlikely(!(t >= quantileTail)) {
		return hi, lo, bound
	}
	if !op.Exotic(t > 0) {
		return quantileLimit(t), 0, 0
	}
	m, k, _ := logSplit64(float64(t*(1<<logBoost)), logStageStart)
	logRow, r := logLookUp64(m)
	log, logLo := op.FastTwoSum(logReduced64(k-logBoost, r, logRow.Hi, logRow.Lo))
	g, gLo := quantileShortfall64(-log, -logLo)
	square, squareLo := op.FastTwoSum(-log, -g)
	square, squareLo = op.FastTwoSum(square, (squareLo-logLo)-gLo)
	hi, lo = quantileRoot(square, squareLo, scale)
	return hi, lo, float64(hi * quantileTailError)
}

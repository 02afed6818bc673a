package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Φ(x) = erfc(-x/√2)/2 is the standard normal distribution. From -7.5 on, x = r + d, where
// r is the nearest multiple of 1/64 in float32 and of 1/128 in float64. A table has Φ and
// its slope there, and Φ(r + d) = Φ(r) + Φ'(r) d (1 + p), with a short series p in rd and
// d^2. The second term is at most 1/16 of the first in float32, and 1/32 in float64.
//
// The lower tail takes the algorithms of erfc. There a relative error in z = -x/√2 grows
// by the factor 2z^2, so z is a pair, and its low part is a term of the exponent.

const (
	// The tables reach from normCDFTail to normCDFSaturated, where the result has become 1.
	normCDFTail, normCDFSaturated = -7.5, 8.4375
	// Up to normCDFLimit below zero the result may be other than zero.
	normCDFLimit32, normCDFLimit64 = 14.25, 38.5
)

// normCDFReduce32 takes x apart as r + d, and returns the row of r.
func normCDFReduce32(x float32) (row constants.TangentRow[float32], r, d float32) {
	const cutter = shifter32 / 64
	x = op.Min(normCDFSaturated, x)
	shifted := x + cutter
	r = shifted - cutter
	return constants.NormCDF32Table[math.Float32bits(shifted)&1023], r, x - r
}

// normCDFReduce64 takes x apart as r + d, and returns the row of r.
func normCDFReduce64(x float64) (row constants.TangentRow[float64], r, d float64) {
	const cutter = shifter64 / 128
	x = op.Min(normCDFSaturated, x)
	shifted := x + cutter
	r = shifted - cutter
	return constants.NormCDF64Table[math.Float64bits(shifted)&2047], r, x - r
}

// normCDFSum returns Φ(r + d), with the given terms of the series.
func normCDFSum[T op.Float](row constants.TangentRow[T], r, d T, series [][8]T, terms ...int) T {
	bend := taylorBend(series, T(r*d), T(d*d), terms...)
	return row.Value + op.MulAdd(row.Slope, op.MulAdd(d, bend, d), row.ValueLo)
}

// normCDFArgument returns -x/√2 as a pair.
func normCDFArgument[T op.Float](x, factorHi, factorLo T) (z, zLo T) {
	z, zLo = op.TwoProd(x, -factorHi)
	return z, op.MulAdd(x, -factorLo, zLo)
}

// NormCDFFast32 is the faithful normal distribution. Near -7.5 the four roundings in the
// second term cost up to 0.06 ULP each, and the series 0.1. The tail has the budget of
// ErfcFast32.
// Worst known input: -0x1.9eb696p+03, which errs by 0.8128 ULP.
func NormCDFFast32(x float32) float32 {
	if op.Unlikely(x < normCDFTail) {
		if !op.Exotic(x > -normCDFLimit32) {
			return 0
		}
		z, zLo := normCDFArgument(x, constants.NormCDFFactorHi32, constants.NormCDFFactorLo32)
		i, r, d := erfcReduce32(z)
		entry := &constants.ErfcFast32Table[i]
		small := op.MulAdd(op.MulAdd(entry.C2, d, entry.C1), d, op.MulAdd(op.MulAdd(z, -2, entry.C1), zLo, entry.C0))
		return float32(erfcGrow32(entry.Head, float32(-2*r*d), small) * 0x1p-33)
	}
	row, r, d := normCDFReduce32(x)
	return normCDFSum(row, r, d, constants.NormCDF32Series[:], 4, 2)
}

// NormCDFFast64 is the faithful normal distribution. Near -7.5 the four roundings in the
// second term cost up to 0.03 ULP each, and the series 0.15. The tail has the budget of
// ErfcFast64, and one more rounding of 0.02 ULP.
// Worst known input: -0x1.2c40a19a93b55p+05, which errs by 0.7297 ULP.
func NormCDFFast64(x float64) float64 {
	if op.Unlikely(x < normCDFTail) {
		if !op.Exotic(x > -normCDFLimit64) {
			return 0
		}
		z, zLo := normCDFArgument(x, constants.NormCDFFactorHi64, constants.NormCDFFactorLo64)
		head, u, rest, excess := erfcParts64(z)
		change := float64(op.MulAdd(z, -2, -excess) * zLo)
		rest += op.MulAdd(change, u+rest, change)
		return float64(op.MulAdd(head, u+rest, head) * 0x1p-129)
	}
	row, r, d := normCDFReduce64(x)
	return normCDFSum(row, r, d, constants.NormCDF64Series[:], 7, 6, 3)
}

// NormCDFStage32Accuracy is the bits that NormCDFStage32 gets right. The terms that it
// leaves out are below 2^-40. The tail has the error of ErfcStage32, which is 2^-38.5,
// and 2^-44 more from rounding z.
const NormCDFStage32Accuracy = 38

// NormCDFStage32 is the first stage of NormCDFPrecise32, for an x above -normCDFLimit32.
func NormCDFStage32(x float32) float64 {
	exact := float64(x)
	if op.Unlikely(exact < normCDFTail) {
		if !op.Exotic(exact > -normCDFLimit32) {
			return 0
		}
		return float64(erfcStage32(float64(exact*-constants.NormCDFFactorHi64)) * 0.5)
	}
	row, r, d := normCDFReduce64(exact)
	bend := taylorBend(constants.NormCDF64Series[:], float64(r*d), float64(d*d), 5, 3, 1)
	return op.MulAdd(row.Slope, op.MulAdd(d, bend, d), row.Value)
}

// NormCDFPrecise32 is the correctly rounded normal distribution.
// Worst known input: 0x1.40d932p-24, which errs by 0.5000 ULP.
func NormCDFPrecise32(x float32) float32 {
	rounded, doubtful := round32(NormCDFStage32(x), 1.0/(1<<NormCDFStage32Accuracy))
	if doubtful {
		return NormCDFWide(float64(x)).Float32()
	}
	return rounded
}

// NormCDFStage64 is the first stage of NormCDFPrecise64 from normCDFTail on, with a
// bound on its absolute error.
func NormCDFStage64(x float64) (hi, lo, bound float64) {
	row, r, d := normCDFReduce64(x)
	hi, lo, step := tangentPair(row, d)
	return tangentFinish(hi, lo, step, taylorBend(constants.NormCDF64Series[:], float64(r*d), float64(d*d), 8, 7, 5, 2))
}

// NormCDFTailStage64Error bounds the relative error of NormCDFTailStage64. To the 2^-65.2
// of ErfcStage64 it adds a rounding of 2^-69, and as much for the slope of the exponent.
const NormCDFTailStage64Error = 0x1.2p-65

// NormCDFTailStage64 is the first stage of NormCDFPrecise64 from -normCDFLimit64 to
// normCDFTail: Φ(x) is (hi + lo) * 2^k. hi is from 0.99 to 2, and |lo| below 2^-17.
func NormCDFTailStage64(x float64) (hi, lo, k float64) {
	z, zLo := normCDFArgument(x, constants.NormCDFFactorHi64, constants.NormCDFFactorLo64)
	i, r := erfcRow(z, erfcStage64Split)
	entry := &constants.ErfcStage64Low[i]
	slope := op.MulAdd(op.MulAdd(entry.C2, z-r, -z), 2, entry.C1)
	exact, rest := erfcLog64(z)
	hi, lo, shifted := expOfSum64(exact, op.MulAdd(slope, zLo, rest))
	return hi, lo, expStageExponent(shifted) - 1
}

// NormCDFPrecise64 is the correctly rounded normal distribution.
// Worst known input: -0x1.40d931ff62706p-54, which errs by 0.5000 ULP.
func NormCDFPrecise64(x float64) float64 {
	rounded, doubtful := round64(NormCDFStage64(x))
	if op.Unlikely(x < normCDFTail) {
		if !op.Exotic(x > -normCDFLimit64) {
			return 0
		}
		hi, lo, k := NormCDFTailStage64(x)
		rounded, doubtful = roundScaled64(hi, lo, 2*NormCDFTailStage64Error, k)
	}
	if doubtful {
		return NormCDFWide(x).Float64()
	}
	return rounded
}

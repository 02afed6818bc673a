package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// erf is odd, so the algorithms work on |x| = r + d, where r is the nearest point of a
// table. In fast and relaxed float32, r is a multiple of 9/16, and its row is a polynomial
// in d. Elsewhere r is a multiple of 1/128, and erf(r + d) = erf(r) + erf'(r) d (1 + p),
// where p is a short series in rd and d^2.
//
// The fast algorithms approximate only the difference between erf and an exact base,
// which is |x| at first and then a constant. That difference is a fraction of the
// result, and so are its rounding errors.

const (
	// From erfLimit on the result is 1. The tables end just beyond.
	erfLimit32, erfLimit64 = 4.125, 7.5
	// Below erfTiny the low parts of the first stage underflow, and so may the
	// fast algorithms' difference, which a C program may flush to zero.
	erfTiny32, erfTiny64 = 0x1p-90, 0x1p-900
	erfTinyExponent64    = -900 // log2(erfTiny64)
	// The base follows |x| up to erfBaseLimit, and stays there.
	erfBaseLimit32, erfBaseLimit64 = 27.0 / 32, 7.0 / 8
)

// erfReduce32 takes a apart as 9i/16 + d.
func erfReduce32(a float32) (i uint32, d float32) {
	a = op.Min(erfLimit32, a)
	shifted := op.MulAdd(a, 16.0/9, shifter32)
	return math.Float32bits(shifted) & 7, op.MulAdd(shifted-shifter32, -9.0/16, a)
}

// ErfFast32 is the faithful error function. The worst place is near 2^-125, where
// the difference is subnormal, and its rounding costs 0.25 ULP before the last.
// Worst known input: 0x1.c49474p-125, which errs by 0.7644 ULP.
func ErfFast32(x float32) float32 {
	a := op.Abs(x)
	if op.Unlikely(a < erfTiny32) {
		return op.FlipSign(a+op.MulAdd(constants.ErfFast32Table[0][1], a, constants.ErfFast32Table[0][0]), x)
	}
	i, d := erfReduce32(a)
	return op.FlipSign(op.Min(erfBaseLimit32, a)+op.Horner(d, constants.ErfFast32Table[i][:]), x)
}

// ErfRelaxed32 is the error function within 3.5 ULP.
// Worst known input: 0x1.c5bf9p-11, which errs by 2.2996 ULP.
func ErfRelaxed32(x float32) float32 {
	i, d := erfReduce32(op.Abs(x))
	return op.FlipSign(op.Horner(d, constants.ErfRelaxed32Table[i][:]), x)
}

// erfReduce64 takes |x| apart as r + d, with r = i/128.
func erfReduce64(x float64) (i uint64, r, d float64) {
	const cutter = shifter64 / 128
	a := op.Min(erfLimit64, op.Abs(x))
	shifted := a + cutter
	r = shifted - cutter
	return math.Float64bits(shifted) & 1023, r, a - r
}

// erfBend returns the p in erf(r + d) = erf(r) + erf'(r) d (1 + p). It takes
// terms[j] terms from row j of constants.ErfSeries.
func erfBend(r, d float64, terms ...int) float64 {
	return taylorBend(constants.ErfSeries[:], float64(r*d), float64(d*d), terms...)
}

// ErfFast64 is the faithful error function. Its base, min(r, 7/8) + d, is exact.
// The worst place is just above 2^-8, where the entry's Value costs at most
// 0.125 ULP, and its Slope, the later roundings and the series 0.3 together.
// Near 2^-1021 the difference is subnormal, and costs 0.25 ULP and the slope's 0.1.
// Worst known input: 0x1.c5bc9249ac85ap-1021, which errs by 0.8459 ULP.
func ErfFast64(x float64) float64 {
	if op.Unlikely(op.Abs(x) < erfTiny64) {
		return x + float64(x*(constants.ErfSlopeHi-1+constants.ErfSlopeLo))
	}
	i, r, d := erfReduce64(x)
	entry := &constants.ErfTable[i]
	bend := float64(d * erfBend(r, d, 6, 4, 2, 1))
	base := op.Min(erfBaseLimit64, r) + d
	difference := entry.Value + op.MulAdd(entry.Slope, d+bend, bend)
	return op.FlipSign(base+difference, x)
}

// ErfRelaxed64 is the error function within 3.5 ULP. The worst place is just above 2^-8, where
// the result is half of the entry's Value. There that costs at most 1 ULP, the Slope 0.5, the
// series 0.45, the step 0.3, an unfused product 0.5 and the last sum 0.5.
// Worst known input: 0x1.001a2859e0f22p-08, which errs by 1.9626 ULP.
func ErfRelaxed64(x float64) float64 {
	i, r, d := erfReduce64(x)
	entry := &constants.ErfStage64Table[i]
	step := op.MulAdd(d, erfBend(r, d, 6, 4, 2), d)
	return op.FlipSign(op.MulAdd(entry.Slope, step, entry.Value), x)
}

// ErfStage32Accuracy is the bits that ErfStage32 gets right. The terms that it
// leaves out are led by erf'(r) d^5 (2r^4/15 - 2r^2/5), which is below 2^-42.3 of
// erf(r). The roundings cost 2^-50.
const ErfStage32Accuracy = 41

// ErfStage32 is the first stage of ErfPrecise32: erf(|x|).
func ErfStage32(x float32) float64 {
	i, r, d := erfReduce64(float64(x))
	entry := &constants.ErfTable[i]
	step := op.MulAdd(d, erfBend(r, d, 4, 2, 1), d)
	return op.MulAdd(entry.Slope+1, step, op.Min(erfBaseLimit64, r)+entry.Value)
}

// ErfPrecise32 is the correctly rounded error function.
// Worst known input: 0x1.81d5acp-13, which errs by 0.5000 ULP.
func ErfPrecise32(x float32) float32 {
	rounded, doubtful := round32(ErfStage32(x), 1.0/(1<<ErfStage32Accuracy))
	if doubtful {
		return ErfWide(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// ErfStage64Error bounds the relative error of ErfStage64, and the rounding of lo
// in its test. The worst place is just above 2^-8, where lo reaches 2^-15 of the
// result. Each of seven roundings (u, its factor, their product, p, step, the
// product with p, and lo) costs at most 2^-68.8, and the test 2^-68. The terms left
// out add 2^-71. That makes 2^-65.6.
const ErfStage64Error = 0x1p-65

// ErfStage64 is the first stage of ErfPrecise64: erf(|x|), from erfTiny64 on.
func ErfStage64(x float64) (hi, lo float64) {
	i, r, d := erfReduce64(x)
	hi, lo, step := tangentPair(constants.ErfStage64Table[i], d)
	return hi, op.MulAdd(step, erfBend(r, d, 8, 6, 4, 2), lo)
}

// ErfPrecise64 is the correctly rounded error function.
// Worst known input: -0x1.7afb48dc96627p+02, which errs by 0.5000 ULP.
func ErfPrecise64(x float64) float64 {
	hi, lo := ErfStage64(x)
	rounded, doubtful := round64(hi, lo, float64(hi*ErfStage64Error))
	if op.Unlikely(op.Abs(x) < erfTiny64) {
		hi, lo = doubleMul(constants.ErfSlopeHi, constants.ErfSlopeLo, float64(op.Abs(x)/erfTiny64), 0)
		rounded, doubtful = roundScaled64(hi, lo, float64(hi*ErfStage64Error), erfTinyExponent64)
	}
	if doubtful {
		return ErfWide(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// 2^x = 2^k * 2^r, where k is x rounded to an integer, and r = x - k lies within 1/2
// of zero. A polynomial gives 2^r, and k is added to its exponent. r is exact, so
// only the polynomial and its evaluation err. The precise algorithms share the
// first stages of exp.go.

const (
	// Up to exp2Normal the result is normal.
	exp2Normal32, exp2Normal64 = 125, 1021
	// From exp2Limit on the result is zero or infinite. At -exp2Limit it is a
	// tie, which goes to zero.
	exp2Limit32, exp2Limit64 = 150, 1075
)

var (
	exp2Range32 = expRange[float32]{normal: exp2Normal32, limit: exp2Limit32}
	exp2Range64 = expRange[float64]{normal: exp2Normal64, limit: exp2Limit64}
)

// Exp2Fast32 is the faithful 2^x.
// Worst known input: -0x1.f9fc6ap+06, which errs by 0.8784 ULP.
func Exp2Fast32(x float32) float32 {
	twoToR, shiftedK := exp2Fast(x, constants.Exp2Fast32Poly[:])
	return twoTo(shiftedK).times(twoToR, x, exp2Range32)
}

// Exp2Fast64 is the faithful 2^x.
// Worst known input: -0x1.0fa3bce888b2cp+03, which errs by 0.7857 ULP.
func Exp2Fast64(x float64) float64 {
	twoToR, shiftedK := exp2Fast(x, constants.Exp2Fast64Poly[:])
	return twoTo(shiftedK).times(twoToR, x, exp2Range64)
}

// Exp2Relaxed32 is 2^x within 3.5 ULP.
// Worst known input: -0x1.bb3eccp-02, which errs by 2.1592 ULP.
func Exp2Relaxed32(x float32) float32 {
	twoToR, shiftedK := exp2Horner(x, constants.Exp2Relaxed32Poly[:])
	return twoTo(shiftedK).times(twoToR, x, exp2Range32)
}

// Exp2Relaxed64 is 2^x within 3.5 ULP.
// Worst known input: 0x1.5d66fb61d4e1ep+03, which errs by 2.4022 ULP.
func Exp2Relaxed64(x float64) float64 {
	twoToR, shiftedK := exp2Horner(x, constants.Exp2Relaxed64Poly[:])
	return twoTo(shiftedK).times(twoToR, x, exp2Range64)
}

// Exp2Fast32AVX512 is Exp2Fast32 without a branch.
// Worst known input: -0x1.f9fc6ap+06, which errs by 0.8784 ULP.
func Exp2Fast32AVX512(x float32) float32 {
	twoToR, shiftedK := exp2Fast(clamp(x, exp2Limit32), constants.Exp2Fast32Poly[:])
	return twoTo(shiftedK).timesAVX512(twoToR)
}

// Exp2Fast64AVX512 is Exp2Fast64 without a branch.
func Exp2Fast64AVX512(x float64) float64 {
	twoToR, shiftedK := exp2Fast(clamp(x, exp2Limit64), constants.Exp2Fast64Poly[:])
	return twoTo(shiftedK).timesAVX512(twoToR)
}

// Exp2Relaxed32AVX512 is Exp2Relaxed32 without a branch.
// Worst known input: 0x1.88901p-01, which errs by 1.9680 ULP.
func Exp2Relaxed32AVX512(x float32) float32 {
	twoToR, shiftedK := exp2Horner(clamp(x, exp2Limit32), constants.Exp2Relaxed32Poly[:])
	return twoTo(shiftedK).timesAVX512(twoToR)
}

// Exp2Relaxed64AVX512 is Exp2Relaxed64 without a branch.
func Exp2Relaxed64AVX512(x float64) float64 {
	twoToR, shiftedK := exp2Horner(clamp(x, exp2Limit64), constants.Exp2Relaxed64Poly[:])
	return twoTo(shiftedK).timesAVX512(twoToR)
}

// exp2Reduce returns r, and k plus the shifter.
func exp2Reduce[T op.Float](x T) (r, shifted T) {
	shifted = x + shifter[T]()
	return x - (shifted - shifter[T]()), shifted
}

// exp2Horner returns 2^r = 1 + r P(r), and k plus the shifter.
func exp2Horner[T op.Float](x T, poly []T) (twoToR, shifted T) {
	r, shifted := exp2Reduce(x)
	return op.MulAdd(op.Horner(r, poly), r, 1), shifted
}

// exp2Fast returns 2^r, and k plus the shifter. The error is largest at r = -1/2,
// where the last two sums cost 0.5 and 0.25 ULP. Everything else costs less than
// 0.1 ULP with FMA, and 0.22 without.
func exp2Fast[T op.Float](x T, poly []T) (twoToR, shifted T) {
	if op.Fused() {
		return exp2Horner(x, poly)
	}
	// Rounding r P(r) would cost another 0.25 ULP. So we split off r/2, which is
	// exact, and round only the smaller rest.
	r, shifted := exp2Reduce(x)
	rest := op.MulAdd(op.Horner(r, poly[1:]), r, poly[0]-0.5)
	return 1 + op.MulAdd(r, 0.5, T(r*rest)), shifted
}

// Exp2Stage32 is the first stage of Exp2Precise32, with ExpStage32Accuracy.
func Exp2Stage32(x float32) float64 { return exp2Stage32(float64(x)) }

// Exp2Precise32 is the correctly rounded 2^x.
// Worst known input: -0x1.2cp+07, which errs by 0.5000 ULP.
func Exp2Precise32(x float32) float32 { return exp2Round32(x, Exp2Stage32(x), ExpStage32Accuracy) }

// exp2Round32 rounds a first stage's result y at x.
func exp2Round32(x float32, y float64, accuracy uint64) float32 {
	rounded, doubtful := expFinish32(x, y, accuracy, exp2Range32)
	if doubtful {
		return exp2Wide(float64(x)).Float32()
	}
	return rounded
}

// Exp2Stage64 is the first stage of Exp2Precise64. Its results and its error
// are those of ExpStage64.
func Exp2Stage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := exp2Stage64(x)
	return hi, lo, expStageExponent(shifted)
}

// exp2Stage64 takes x apart as n/128 + r, and goes on as expStage64 does with r ln(2).
func exp2Stage64(x float64) (hi, lo, shifted float64) {
	shifted, uHi, uLo := exp2Reduce64(x)
	hi, lo = expReduced64(shifted, uHi, uLo)
	return hi, lo, shifted
}

// exp2Reduce64 returns n plus the shifter, and r ln(2) as a pair.
func exp2Reduce64(x float64) (shifted, uHi, uLo float64) {
	shifted = op.MulAdd(x, expSteps, shifter64)
	r := op.MulAdd(shifted-shifter64, -1.0/expSteps, x)
	uHi, uLo = op.TwoProd(r, constants.Exp2Ln2Hi)
	return shifted, uHi, op.MulAdd(r, constants.Exp2Ln2Lo, uLo)
}

// Exp2Precise64 is the correctly rounded 2^x.
// Worst known input: -0x1.0ccp+10, which errs by 0.5000 ULP.
func Exp2Precise64(x float64) float64 {
	hi, lo, shifted := exp2Stage64(x)
	rounded, doubtful := expFinish64(x, hi, lo, shifted, exp2Range64)
	if doubtful {
		return exp2Wide(x).Float64()
	}
	return rounded
}

// exp2Wide is the last stage of the precise 2^x.
//
//mth:lanewise
func exp2Wide(x float64) wide.Float { return wide.Exp(wide.From(x).Mul(wide.Ln2)) }

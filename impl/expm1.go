package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// e^x - 1 = 2^k * exp(r) - 1, with k and r as in exp.go, so |r| <= ln(2)/2. The
// difference magnifies the error of exp(r). So the fast algorithms keep exp(r) in two
// parts until 1 has been subtracted, and the relaxed ones approximate exp(r) - 1.
// It cancels most at k = 1 and r = -ln(2)/2, where the errors below are counted.

// Below expm1Floor the result rounds to -1.
const expm1Floor = -40

// Expm1Fast32 is the faithful e^x - 1.
// Worst known input: 0x1.0300bap-12, which errs by 0.7501 ULP.
func Expm1Fast32(x float32) float32 {
	return expm1Fast(x, constants.Expm1Fast32Poly[:], expRange32)
}

// Expm1Fast64 is the faithful e^x - 1.
// Worst known input: 0x1.6b8840ea4c036p-12, which errs by 0.7471 ULP.
func Expm1Fast64(x float64) float64 {
	return expm1Fast(x, constants.Expm1Fast64Poly[:], expRange64)
}

// Expm1Relaxed32 is e^x - 1 within 3.5 ULP.
// Worst known input: 0x1.86dfc4p-02, which errs by 1.8084 ULP.
func Expm1Relaxed32(x float32) float32 {
	return expm1Relaxed(x, constants.Expm1Relaxed32Poly[:], expRange32)
}

// Expm1Relaxed64 is e^x - 1 within 3.5 ULP.
// Worst known input: 0x1.6f7da0cd1c52p-02, which errs by 2.0659 ULP.
func Expm1Relaxed64(x float64) float64 {
	return expm1Relaxed(x, constants.Expm1Relaxed64Poly[:], expRange64)
}

// expm1Fast holds exp(r) as an exact head and a tail below 0.008. The last sum
// costs 0.5 ULP, and the tail less than 0.3.
func expm1Fast[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	// short is r cut off at 2^-11, so head = 1 + short + short^2/2 is exact.
	short, rest, shifted := expReduceCut(op.Max(expm1Floor, x), 0x1p-11)
	r := short + rest
	head := op.MulAdd(op.MulAdd(short, 0.5, 1), short, 1)
	tail := rest + op.MulAdd(op.Horner(r, poly), T(r*r*r), T(rest*op.MulAdd(rest, 0.5, short)))
	if op.Unlikely(!(x <= thresholds.normal)) {
		// x is NaN, or e^x is so large that subtracting 1 changes nothing.
		return expHuge(x, head+tail, shifted-shifter[T](), thresholds.limit)
	}
	twoToK := addExponent(1, shifted)
	hi, lo := op.TwoSum(T(twoToK*head), -1)
	return expm1KeepZero(x, hi+op.MulAdd(twoToK, tail, lo))
}

// expm1Relaxed computes 2^k p + (2^k - 1), where p = exp(r) - 1.
func expm1Relaxed[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	p, shifted := expm1Reduced(op.Max(expm1Floor, x), poly)
	return expm1Finish(x, p, shifted, thresholds)
}

// expm1Finish returns 2^k * (1 + p) - 1, which is an exponential of x less 1.
func expm1Finish[T op.Float](x, p, shifted T, thresholds expRange[T]) T {
	if op.Unlikely(!(x <= thresholds.normal)) {
		return expHuge(x, 1+p, shifted-shifter[T](), thresholds.limit)
	}
	return expm1KeepZero(x, expm1Scale(p, shifted))
}

// expm1Reduced returns exp(r) - 1, and k plus the shifter.
func expm1Reduced[T op.Float](x T, poly []T) (p, shifted T) {
	r, shifted := expReduce(x)
	return expm1Series(r, poly), shifted
}

// expm1Series returns exp(r) - 1, as r + r^2 P(r).
func expm1Series[T op.Float](r T, poly []T) T {
	square := T(r * r)
	return op.MulAdd(op.EvenOdd(r, square, poly), square, r)
}

// expm1Scale returns 2^k * (1 + p) - 1.
func expm1Scale[T op.Float](p, shifted T) T {
	scale := addExponent(1, shifted)
	return op.MulAdd(scale, p, scale-1)
}

// expm1KeepZero returns y, or x if that is a zero, whose sign the sums have lost.
func expm1KeepZero[T op.Float](x, y T) T {
	if x == 0 {
		return x
	}
	return y
}

// Expm1Stage32Accuracy is the bits that Expm1Stage32 gets right: its polynomial
// errs by 2^-43.5 (supnorm), which the difference raises to 2^-43; x/ln(2) costs
// 2^-45, and the evaluation 2^-50.
const Expm1Stage32Accuracy = 42

// Expm1Stage32 is the first stage of Expm1Precise32, for |x| up to expLimit32.
func Expm1Stage32(x float32) float64 { return expm1Stage32(float64(float64(x) * constants.Log2E)) }

// expm1Stage32 returns 2^t - 1.
func expm1Stage32(t float64) float64 {
	r, shifted := exp2Reduce(t)
	return expm1Scale(float64(r*op.Horner(r, constants.Expm1Stage32Poly[:])), shifted)
}

// Expm1Precise32 is the correctly rounded e^x - 1.
// Worst known input: 0x1.84a5bap-04, which errs by 0.5000 ULP.
func Expm1Precise32(x float32) float32 {
	// A subnormal result is x itself, and far from any tie.
	rounded, doubtful := roundNormal32(Expm1Stage32(clamp(x, expLimit32)), Expm1Stage32Accuracy)
	if doubtful {
		return expm1Wide(float64(x)).Float32()
	}
	return expm1KeepZero(x, rounded)
}

// Expm1Stage64Error bounds the relative error of Expm1Stage64, whose result is
// at least 0.99 r. The cubic term is below 2^-19.6 r, so its five roundings and
// the three later ones of lo cost 2^-69.6. Unless j = k = 0, which makes r exact,
// the result is above 2^-8.6 of e^x, and the reduction costs 2^-70.4 of it. The
// polynomial (supnorm) and all else add 2^-76. That makes 2^-68.9.
const Expm1Stage64Error = 0x1p-68

// Expm1Stage64 is the first stage of Expm1Precise64: e^x - 1 is (hi + lo) * 2^k,
// for x from expm1Floor to expLimit64.
func Expm1Stage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := expm1Stage64(x)
	return hi, lo, expStageExponent(shifted)
}

// expm1Stage64 reduces x as expStage64 does. With p = exp(r) - 1, it returns
// (e^x - 1) / 2^k as Head p + (Head - 2^-k). |lo| is below 2^-19 |hi|.
func expm1Stage64(x float64) (hi, lo, shifted float64) {
	n, shifted := expNearest(x, expSteps*constants.Log2E)
	rHi := op.MulAdd(n, -constants.ExpLn2Hi64/expSteps, x)
	hi, lo = expm1Reduced64(shifted, rHi, float64(n*(-constants.ExpLn2Lo64/expSteps)))
	return hi, lo, shifted
}

// expm1Reduced64 is expm1Stage64 for the arguments of expReduced64.
func expm1Reduced64(shifted, rHi, rLo float64) (hi, lo float64) {
	entry := &constants.ExpTable[math.Float64bits(shifted)&(expSteps-1)]
	r, rLo := op.FastTwoSum(rHi, rLo+entry.LogRest)

	// p is r + r^2/2. The cubic term and the effect of rLo go into pLo.
	p, pLo := expm1MulAdd(float64(0.5*r), r, r)
	pLo = op.MulAdd(op.Horner(r, constants.Expm1Stage64Poly[:]), float64(r*r*r), op.MulAdd(rLo, p, rLo)+pLo)

	base, baseLo := op.TwoSum(entry.Head, -expm1StageOne(shifted))
	hi, lo = expm1MulAdd(entry.Head, p, base)
	return hi, op.MulAdd(entry.Head, pLo, lo+baseLo)
}

// expm1MulAdd returns a*b + c and its rounding error. c must be zero, or about
// twice |a*b| or more.
func expm1MulAdd[T op.Float](a, b, c T) (hi, lo T) {
	hi = op.MulAdd(a, b, c)
	return hi, op.Residual(-a, b, c-hi)
}

// expm1StageOne returns 2^-k, which stands for 1 among values that a stage has
// divided by 2^k. It stops at 2^-200, where it has long ceased to matter.
func expm1StageOne(shifted float64) float64 {
	const largestK = 200
	return math.Float64frombits(oneBits64 - expStagePower(op.Min(shifted, shifter64+expSteps*largestK)))
}

// expm1Round64 rounds hi + lo, whose relative error is below bound. |lo| must
// be below 2^-19 |hi|, and the sum exact if it is subnormal.
func expm1Round64(hi, lo, bound float64) (rounded float64, doubtful bool) {
	return round64(hi, lo, float64(op.Abs(hi)*(bound+0x1p-71)))
}

// Expm1Precise64 is the correctly rounded e^x - 1.
// Worst known input: -0x1p-53, which errs by 0.5000 ULP.
func Expm1Precise64(x float64) float64 {
	hi, lo, shifted := expm1Stage64(op.Max(expm1Floor, x))
	rounded, doubtful := expm1Round64(hi, lo, Expm1Stage64Error)
	if op.Unlikely(!(x <= constants.Expm1Largest64)) {
		return float64(x * math.MaxFloat64) // infinity, or NaN if x is NaN
	}
	if doubtful {
		return expm1Wide(x).Float64()
	}
	return expm1KeepZero(x, expStageScale(rounded, shifted))
}

// expm1Wide is the last stage of the precise e^x - 1.
//
//mth:lanewise
func expm1Wide(x float64) wide.Float { return wide.Expm1(wide.From(x)) }

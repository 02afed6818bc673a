package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// e^x = 2^k * exp(r), where k is x/ln(2) rounded to an integer, and r = x - k ln(2)
// lies within ln(2)/2 of zero. A polynomial gives exp(r), and k is added to its
// exponent. That is exact for a normal result, so the error is that of exp(r).
//
// The precise float32 algorithm computes 2^(x/ln(2)) in float64. The precise
// float64 one reduces by steps of ln(2)/128, and takes 2^(j/128) from a table.

const (
	// Up to expNormal the result is normal, so 2^k is added to its exponent.
	expNormal32, expNormal64 = 87, 708
	// Beyond expLimit the result is zero or infinite, and k too large to scale by.
	expLimit32, expLimit64 = 105, 746
)

var (
	expRange32 = expRange[float32]{normal: expNormal32, limit: expLimit32}
	expRange64 = expRange[float64]{normal: expNormal64, limit: expLimit64}
)

// ExpFast32 is the faithful e^x.
// Worst known input: -0x1.765026p+02, which errs by 0.8913 ULP.
func ExpFast32(x float32) float32 {
	expR, shiftedK := expFast(x, constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpFast32Poly[:])
	return twoTo(shiftedK).times(expR, x, expRange32)
}

// ExpFast64 is the faithful e^x.
// Worst known input: -0x1.1f36e28143ccep+02, which errs by 0.8340 ULP.
func ExpFast64(x float64) float64 {
	expR, shiftedK := expFast(x, constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	return twoTo(shiftedK).times(expR, x, expRange64)
}

// ExpRelaxed32 is e^x within 3.5 ULP.
// Worst known input: -0x1.b554d4p+04, which errs by 2.2641 ULP.
func ExpRelaxed32(x float32) float32 {
	expR, shiftedK := expRelaxed(x, constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpRelaxed32Poly[:])
	return twoTo(shiftedK).times(expR, x, expRange32)
}

// ExpRelaxed64 is e^x within 3.5 ULP.
// Worst known input: -0x1.da565cbee2c3cp+06, which errs by 2.4128 ULP.
func ExpRelaxed64(x float64) float64 {
	expR, shiftedK := expRelaxed(x, constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpRelaxed64Poly[:])
	return twoTo(shiftedK).times(expR, x, expRange64)
}

// ExpFast32AVX512 is ExpFast32 without a branch.
// Worst known input: -0x1.765026p+02, which errs by 0.8913 ULP.
func ExpFast32AVX512(x float32) float32 {
	expR, shiftedK := expFast(clamp(x, expLimit32), constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpFast32Poly[:])
	return twoTo(shiftedK).timesAVX512(expR)
}

// ExpFast64AVX512 is ExpFast64 without a branch.
func ExpFast64AVX512(x float64) float64 {
	expR, shiftedK := expFast(clamp(x, expLimit64), constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	return twoTo(shiftedK).timesAVX512(expR)
}

// ExpRelaxed32AVX512 is ExpRelaxed32 without a branch.
// Worst known input: -0x1.785da4p+01, which errs by 1.9864 ULP.
func ExpRelaxed32AVX512(x float32) float32 {
	expR, shiftedK := expRelaxed(clamp(x, expLimit32), constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpRelaxed32Poly[:])
	return twoTo(shiftedK).timesAVX512(expR)
}

// ExpRelaxed64AVX512 is ExpRelaxed64 without a branch.
func ExpRelaxed64AVX512(x float64) float64 {
	expR, shiftedK := expRelaxed(clamp(x, expLimit64), constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpRelaxed64Poly[:])
	return twoTo(shiftedK).timesAVX512(expR)
}

// expFast returns exp(r) = 1 + r + r^2 P(r), and k plus the shifter. Without FMA,
// the exact part of r enters the sum unrounded. The error is then largest at
// r = -ln(2)/2, where the last two sums cost 0.5 and 0.25 ULP, and everything
// else less than 0.24.
func expFast[T op.Float](x, ln2Hi, ln2Lo T, poly []T) (expR, shiftedK T) {
	k, shiftedK := expNearest(x, constants.Log2E)
	rHi := op.MulAdd(k, -ln2Hi, x)
	r := op.MulAdd(k, -ln2Lo, rHi)
	if op.Fused() {
		return expFused(r, poly), shiftedK
	}
	smallTerms := op.MulAdd(op.Horner(r, poly), T(r*r), T(k*-ln2Lo))
	return 1 + (rHi + smallTerms), shiftedK
}

// expFused returns exp(r) = 1 + r (1 + r P(r)). The result is faithful if there is
// FMA and r was rounded only once. At either end of the interval, that rounding
// costs 0.18 ULP, the last two sums 0.5 and 0.18, and everything else less than 0.1.
func expFused[T op.Float](r T, poly []T) T {
	return op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 1), r, 1)
}

// expRelaxed returns exp(r) = 1 + r P(r), with a shorter P than expFast's, and k
// plus the shifter.
func expRelaxed[T op.Float](x, ln2Hi, ln2Lo T, poly []T) (expR, shiftedK T) {
	k, shiftedK := expNearest(x, constants.Log2E)
	r := op.MulAdd(k, -ln2Lo, op.MulAdd(k, -ln2Hi, x))
	return op.MulAdd(op.Horner(r, poly), r, 1), shiftedK
}

// ExpStage32Accuracy is the bits that ExpStage32 gets right: its polynomial
// errs by 2^-40.1 (supnorm), x/ln(2) by 2^-45, and the evaluation by 2^-51.
const ExpStage32Accuracy = 39

// ExpStage32 is the first stage of ExpPrecise32, for |x| up to expLimit32.
func ExpStage32(x float32) float64 { return exp2Stage32(float64(float64(x) * constants.Log2E)) }

// exp2Stage32 returns 2^t with a relative error below 2^-40, for |t| below 1000.
func exp2Stage32(t float64) float64 {
	return addExponent(exp2Horner(t, constants.Exp2Stage32Poly[:]))
}

// expFinish32 rounds y, which is an exponential of x with so many right bits, and at least ExpStage32Accuracy.
func expFinish32(x float32, y float64, accuracy uint64, thresholds expRange[float32]) (rounded float32, doubtful bool) {
	resultIsNormal := op.Abs(x) < thresholds.normal // false for NaN
	if !op.Unlikely(!resultIsNormal) {
		return roundNormal32(y, accuracy)
	}
	if op.Abs(x) >= thresholds.limit {
		return expBeyond(x), false
	}
	if x != x {
		return x, false
	}
	return round32(y, 1.0/(1<<ExpStage32Accuracy))
}

// ExpPrecise32 is the correctly rounded e^x.
// Worst known input: -0x1.d2259ap+03, which errs by 0.5000 ULP.
func ExpPrecise32(x float32) float32 { return expRound32(x, ExpStage32(x), ExpStage32Accuracy) }

// expRound32 rounds a first stage's result y at x.
func expRound32(x float32, y float64, accuracy uint64) float32 {
	rounded, doubtful := expFinish32(x, y, accuracy, expRange32)
	if doubtful {
		return expWide(float64(x)).Float32()
	}
	return rounded
}

// ExpStage64Error bounds the relative error of ExpStage64. In expReduced64, tail is
// less than 2^-18, so each of its four roundings (r*r, P, their product and the sum)
// and that of Head*tail costs at most 2^-71. Rounding r costs 2^-70.5, through
// r^2, the polynomial 2^-77.2 (supnorm), and the rest of ln(2) 2^-77. That makes 2^-68.2.
const ExpStage64Error = 0x1p-68

// ExpStage64 is the first stage of ExpPrecise64: e^x is (hi + lo) * 2^k, for
// |x| up to expLimit64. hi is from 0.99 to 2, and |lo| below 2^-17.
func ExpStage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := expStage64(x)
	return hi, lo, expStageExponent(shifted)
}

// The float64 stage divides each factor of two into expSteps steps, one for each
// row of constants.ExpTable.
const (
	expStepBits = 7
	expSteps    = 1 << expStepBits
)

// expStage64 takes x apart as n ln(2)/128 + r, where n = 128k + j. It returns
// e^x / 2^k as hi + lo, and n plus the shifter.
func expStage64(x float64) (hi, lo, shifted float64) {
	n, shifted := expNearest(x, expSteps*constants.Log2E)
	rHi := op.MulAdd(n, -constants.ExpLn2Hi64/expSteps, x)
	rLo := float64(n * (-constants.ExpLn2Lo64 / expSteps))
	hi, lo = expReduced64(shifted, rHi, rLo)
	return hi, lo, shifted
}

// expOfPair64 is expStage64 for x + xLo, where xLo is within an ULP of x.
func expOfPair64(x, xLo float64) (hi, lo, shifted float64) {
	n, shifted := expNearest(x, expSteps*constants.Log2E)
	hi, lo = expReduced64(shifted, op.MulAdd(n, -constants.ExpLn2Hi64/expSteps, x), op.MulAdd(n, -constants.ExpLn2Lo64/expSteps, xLo))
	return hi, lo, shifted
}

// expReduced64 returns 2^(j/128) * exp(rHi + rLo), where j is the low bits of
// shifted, |rHi + rLo| is at most ln(2)/256 and |rLo| below 2^-24.
func expReduced64(shifted, rHi, rLo float64) (hi, lo float64) {
	entry := &constants.ExpTable[math.Float64bits(shifted)&(expSteps-1)]
	rLo += entry.LogRest
	r := rHi + rLo
	// short is r cut off at 2^-25, so Head * (1 + short) is exact, with or without FMA.
	const cutter = shifter64 * 0x1p-25
	short := (rHi + cutter) - cutter
	tail := op.MulAdd(op.Horner(r, constants.ExpStage64Poly[:]), float64(r*r), (rHi-short)+rLo)
	return op.MulAdd(entry.Head, short, entry.Head), float64(entry.Head * tail)
}

// expStageExponent returns k, given 128k + j plus the shifter.
func expStageExponent(shifted float64) float64 {
	return op.MulAdd(math.Float64frombits(math.Float64bits(shifted)&^(expSteps-1)), 1.0/expSteps, -shifter64/expSteps)
}

// expStagePower is expStageExponent for a k that stands in the exponent field of a float64.
func expStagePower(shifted float64) uint64 {
	return math.Float64bits(shifted) >> expStepBits << fractionBits64
}

// expStageScale returns y * 2^k. Unless k is zero, y and the result must be normal.
func expStageScale(y, shifted float64) float64 {
	return math.Float64frombits(math.Float64bits(y) + expStagePower(shifted))
}

// expRound64 rounds expStage64's result, whose relative error is below bound.
// The caller must set extreme if that result may not be a normal float.
func expRound64(hi, lo, shifted, bound float64, extreme bool) (rounded float64, doubtful bool) {
	// hi is at most 2, which makes the bound absolute. round64 asks for 2^-53 of lo more.
	bound = float64(2*bound) + 0x1p-70
	if extreme {
		return roundScaled64(hi, lo, bound, expStageExponent(shifted))
	}
	rounded, doubtful = round64(hi, lo, bound)
	return expStageScale(rounded, shifted), doubtful
}

// expFinish64 is expFinish32 for a stage with ExpStage64Error.
func expFinish64(x, hi, lo, shifted float64, thresholds expRange[float64]) (rounded float64, doubtful bool) {
	resultIsNormal := op.Abs(x) < thresholds.normal // false for NaN
	extreme := op.Unlikely(!resultIsNormal)
	if extreme && op.Abs(x) >= thresholds.limit {
		return expBeyond(x), false
	}
	return expRound64(hi, lo, shifted, ExpStage64Error, extreme)
}

// ExpPrecise64 is the correctly rounded e^x.
// Worst known input: -0x1p-54, which errs by 0.5000 ULP.
func ExpPrecise64(x float64) float64 {
	hi, lo, shifted := expStage64(x)
	rounded, doubtful := expFinish64(x, hi, lo, shifted, expRange64)
	if doubtful {
		return expWide(x).Float64()
	}
	return rounded
}

// expWide is the last stage of the precise e^x.
//
//mth:lanewise
func expWide(x float64) wide.Float { return wide.Exp(wide.From(x)) }

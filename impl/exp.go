package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// exp(x) = 2^k * exp(r), where k is x/ln(2) rounded and r = x - k ln(2).

const (
	// Up to expNormal the result is normal, so 2^k is added to its exponent.
	expNormal32, expNormal64 = 87, 708
	// Beyond expLimit the result is zero or infinite, and k too large to scale by.
	expLimit32, expLimit64 = 105, 746
)

// ExpFast32 is the faithful e^x.
func ExpFast32(x float32) float32 {
	y, shifted := expFast(x, constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpFast32Poly[:])
	return expScale(x, y, shifted, expNormal32, expLimit32)
}

// ExpFast64 is the faithful e^x.
func ExpFast64(x float64) float64 {
	y, shifted := expFast(x, constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	return expScale(x, y, shifted, expNormal64, expLimit64)
}

// ExpRelaxed32 is e^x within 3.5 ULP.
func ExpRelaxed32(x float32) float32 {
	y, shifted := expRelaxed(x, constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpRelaxed32Poly[:])
	return expScale(x, y, shifted, expNormal32, expLimit32)
}

// ExpRelaxed64 is e^x within 3.5 ULP.
func ExpRelaxed64(x float64) float64 {
	y, shifted := expRelaxed(x, constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpRelaxed64Poly[:])
	return expScale(x, y, shifted, expNormal64, expLimit64)
}

// ExpFast32AVX512 is ExpFast32 without a branch: Scale reaches subnormals and infinity.
func ExpFast32AVX512(x float32) float32 {
	y, shifted := expFast(clamp(x, expLimit32), constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpFast32Poly[:])
	return op.Scale(y, shifted-shifter32)
}

// ExpFast64AVX512 is ExpFast64 without a branch.
func ExpFast64AVX512(x float64) float64 {
	y, shifted := expFast(clamp(x, expLimit64), constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	return op.Scale(y, shifted-shifter64)
}

// ExpRelaxed32AVX512 is ExpRelaxed32 without a branch.
func ExpRelaxed32AVX512(x float32) float32 {
	y, shifted := expRelaxed(clamp(x, expLimit32), constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpRelaxed32Poly[:])
	return op.Scale(y, shifted-shifter32)
}

// ExpRelaxed64AVX512 is ExpRelaxed64 without a branch.
func ExpRelaxed64AVX512(x float64) float64 {
	y, shifted := expRelaxed(clamp(x, expLimit64), constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpRelaxed64Poly[:])
	return op.Scale(y, shifted-shifter64)
}

// expFast returns exp(r), and k plus the shifter. Without FMA the exact part of
// r enters the sum unrounded. The worst place is r = -ln(2)/2, where the last
// two sums cost 0.5 and 0.25 ULP, and all else less than 0.24.
func expFast[T op.Float](x, ln2Hi, ln2Lo T, poly []T) (y, shifted T) {
	k, shifted := expNearest(x, constants.Log2E)
	rHi := op.MulAdd(k, -ln2Hi, x)
	r := op.MulAdd(k, -ln2Lo, rHi)
	if op.Fused() {
		return expFused(r, poly), shifted
	}
	return 1 + (rHi + op.MulAdd(op.Horner(r, poly), T(r*r), T(k*-ln2Lo))), shifted
}

// expFused returns exp(r), faithfully if there is FMA and r was rounded once.
// At either end that rounding costs 0.18 ULP, the last two sums 0.5 and 0.18,
// and all else less than 0.1.
func expFused[T op.Float](r T, poly []T) T {
	return op.MulAdd(op.MulAdd(op.Horner(r, poly), r, 1), r, 1)
}

func expRelaxed[T op.Float](x, ln2Hi, ln2Lo T, poly []T) (y, shifted T) {
	k, shifted := expNearest(x, constants.Log2E)
	r := op.MulAdd(k, -ln2Lo, op.MulAdd(k, -ln2Hi, x))
	return op.MulAdd(op.Horner(r, poly), r, 1), shifted
}

// ExpStage32Accuracy is the bits that ExpStage32 gets right: its polynomial
// errs by 2^-40.1 (supnorm), x/ln(2) by 2^-45, and the evaluation by 2^-51.
const ExpStage32Accuracy = 39

// ExpStage32 is the first stage of ExpPrecise32, for |x| up to expLimit32.
func ExpStage32(x float32) float64 { return exp2Stage32(float64(float64(x) * constants.Log2E)) }

// exp2Stage32 returns 2^t, to 2^-40, for |t| below 1000.
func exp2Stage32(t float64) float64 {
	return addExponent(exp2Horner(t, constants.Exp2Stage32Poly[:]))
}

// expFinish32 rounds y, an exponential of x with ExpStage32Accuracy. That is
// normal for |x| up to normal, and zero or infinite from limit on.
func expFinish32(x float32, y float64, normal, limit float32) (rounded float32, doubtful bool) {
	if !op.Unlikely(!(op.Abs(x) <= normal)) {
		return roundNormal32(y, ExpStage32Accuracy)
	}
	if op.Abs(x) >= limit {
		return expBeyond(x), false
	}
	if x != x {
		return x, false
	}
	return round32(y, 1.0/(1<<ExpStage32Accuracy))
}

// ExpPrecise32 is the correctly rounded e^x.
func ExpPrecise32(x float32) float32 {
	rounded, doubtful := expFinish32(x, ExpStage32(x), expNormal32, expLimit32)
	if doubtful {
		return expWide(float64(x)).Float32()
	}
	return rounded
}

// ExpStage64Error bounds the relative error of ExpStage64. Below, tail is less
// than 2^-18, so each of its four roundings (r*r, P, their product and the sum)
// and that of head*tail costs at most 2^-71. Rounding r costs 2^-70.5, through
// r^2, the polynomial 2^-77.2 (supnorm), and the rest of ln(2) 2^-77. That makes 2^-68.2.
const ExpStage64Error = 0x1p-68

// ExpStage64 is the first stage of ExpPrecise64: e^x is (hi + lo) * 2^k, for
// |x| up to expLimit64. hi is from 0.99 to 2, and |lo| below 2^-17.
func ExpStage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := expStage64(x)
	return hi, lo, expStageExponent(shifted)
}

// expStage64 takes x apart as (128k + j) * ln(2)/128 + r, and returns 128k + j
// plus the shifter.
func expStage64(x float64) (hi, lo, shifted float64) {
	n, shifted := expNearest(x, 128*constants.Log2E)
	hi, lo = expReduced64(shifted, op.MulAdd(n, -constants.ExpLn2Hi64/128, x), float64(n*(-constants.ExpLn2Lo64/128)))
	return hi, lo, shifted
}

// expReduced64 returns 2^(j/128) * exp(rHi + rLo), where j is the low bits of
// shifted, |rHi + rLo| is at most ln(2)/256 and |rLo| below 2^-24.
func expReduced64(shifted, rHi, rLo float64) (hi, lo float64) {
	entry := &constants.ExpTable[math.Float64bits(shifted)&127]
	rLo += entry.LogRest
	r := rHi + rLo
	// With r cut off at 2^-25, head * (1 + r) is exact, with or without FMA.
	const cutter = shifter64 * 0x1p-25
	short := (rHi + cutter) - cutter
	tail := op.MulAdd(op.Horner(r, constants.ExpStage64Poly[:]), float64(r*r), (rHi-short)+rLo)
	return op.MulAdd(entry.Head, short, entry.Head), float64(entry.Head * tail)
}

// expStageExponent returns the k in expStage64's shifted.
func expStageExponent(shifted float64) float64 {
	return op.MulAdd(math.Float64frombits(math.Float64bits(shifted)&^127), 1.0/128, -shifter64/128)
}

// expStagePower returns the k in expStage64's shifted, in the place of an exponent.
func expStagePower(shifted float64) uint64 { return math.Float64bits(shifted) >> 7 << 52 }

// expStageScale returns y * 2^k. Unless k is zero, y and the result must be normal.
func expStageScale(y, shifted float64) float64 {
	return math.Float64frombits(math.Float64bits(y) + expStagePower(shifted))
}

// expRound64 rounds expStage64's result, whose relative error is below bound.
// Unless extreme is set, that must be normal.
func expRound64(hi, lo, shifted, bound float64, extreme bool) (rounded float64, doubtful bool) {
	bound = float64(2*bound) + 0x1p-70
	if extreme {
		return roundScaled64(hi, lo, bound, expStageExponent(shifted))
	}
	rounded, doubtful = round64(hi, lo, bound)
	return expStageScale(rounded, shifted), doubtful
}

// expFinish64 is expFinish32 for a stage with ExpStage64Error.
func expFinish64(x, hi, lo, shifted, normal, limit float64) (rounded float64, doubtful bool) {
	extreme := op.Unlikely(!(op.Abs(x) <= normal))
	if extreme && op.Abs(x) >= limit {
		return expBeyond(x), false
	}
	return expRound64(hi, lo, shifted, ExpStage64Error, extreme)
}

// ExpPrecise64 is the correctly rounded e^x.
func ExpPrecise64(x float64) float64 {
	hi, lo, shifted := expStage64(x)
	rounded, doubtful := expFinish64(x, hi, lo, shifted, expNormal64, expLimit64)
	if doubtful {
		return expWide(x).Float64()
	}
	return rounded
}

//mth:lanewise
func expWide(x float64) wide.Float { return wide.Exp(wide.From(x)) }

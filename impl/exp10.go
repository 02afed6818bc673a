package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// 10^x = 2^k * 10^r, where k is x/log10(2) rounded and r = x - k log10(2).

const (
	// Up to exp10Normal the result is normal.
	exp10Normal32, exp10Normal64 = 37.75, 307.5
	// From exp10Limit on the result is zero or infinite.
	exp10Limit32, exp10Limit64 = 46, 324
)

// Exp10Fast32 is the faithful 10^x.
func Exp10Fast32(x float32) float32 {
	y, shifted := exp10Fast32(x)
	return expScale(x, y, shifted, exp10Normal32, exp10Limit32)
}

// Exp10Fast64 is the faithful 10^x.
func Exp10Fast64(x float64) float64 {
	y, shifted := exp10Fast64(x)
	return expScale(x, y, shifted, exp10Normal64, exp10Limit64)
}

// Exp10Relaxed32 is 10^x within 3.5 ULP.
func Exp10Relaxed32(x float32) float32 {
	y, shifted := exp10Relaxed(x, constants.Exp10StepHi32, constants.Exp10StepLo32, constants.Exp10Relaxed32Poly[:])
	return expScale(x, y, shifted, exp10Normal32, exp10Limit32)
}

// Exp10Relaxed64 is 10^x within 3.5 ULP.
func Exp10Relaxed64(x float64) float64 {
	y, shifted := exp10Relaxed(x, constants.Exp10StepHi64, constants.Exp10StepLo64, constants.Exp10Relaxed64Poly[:])
	return expScale(x, y, shifted, exp10Normal64, exp10Limit64)
}

// Exp10Fast32AVX512 is Exp10Fast32 without a branch.
func Exp10Fast32AVX512(x float32) float32 {
	y, shifted := exp10Fast32(clamp(x, exp10Limit32))
	return op.Scale(y, shifted-shifter32)
}

// Exp10Fast64AVX512 is Exp10Fast64 without a branch.
func Exp10Fast64AVX512(x float64) float64 {
	y, shifted := exp10Fast64(clamp(x, exp10Limit64))
	return op.Scale(y, shifted-shifter64)
}

// Exp10Relaxed32AVX512 is Exp10Relaxed32 without a branch.
func Exp10Relaxed32AVX512(x float32) float32 {
	y, shifted := exp10Relaxed(clamp(x, exp10Limit32), constants.Exp10StepHi32, constants.Exp10StepLo32, constants.Exp10Relaxed32Poly[:])
	return op.Scale(y, shifted-shifter32)
}

// Exp10Relaxed64AVX512 is Exp10Relaxed64 without a branch.
func Exp10Relaxed64AVX512(x float64) float64 {
	y, shifted := exp10Relaxed(clamp(x, exp10Limit64), constants.Exp10StepHi64, constants.Exp10StepLo64, constants.Exp10Relaxed64Poly[:])
	return op.Scale(y, shifted-shifter64)
}

func exp10Fast32(x float32) (y, shifted float32) {
	return exp10Fast(x, constants.Exp10StepHi32, constants.Exp10StepLo32*constants.Exp10Ln10, constants.Exp10Ln10Lo32, constants.ExpFast32Poly[:])
}

func exp10Fast64(x float64) (y, shifted float64) {
	return exp10Fast(x, constants.Exp10StepHi64, constants.Exp10StepLo64*constants.Exp10Ln10, constants.Exp10Ln10Lo64, constants.ExpFast64Poly[:])
}

// exp10Fast returns 10^r as exp(u), where u = r ln(10), and k plus the shifter.
// ln2Lo is ln(2) - stepHi ln(10).
func exp10Fast[T op.Float](x, stepHi, ln2Lo, ln10Lo T, poly []T) (y, shifted T) {
	k, shifted := expNearest(x, constants.Exp10Log2Of10)
	r := op.MulAdd(k, -stepHi, x)
	if op.Fused() {
		return expFused(op.MulAdd(r, constants.Exp10Ln10, op.MulAdd(r, ln10Lo, T(k*-ln2Lo))), poly), shifted
	}
	// Most of u is the exact 2r, and 1 + 2r is kept whole. At the lower end the
	// last sum costs 0.5 ULP, and the many roundings of the small rest under 0.45.
	uLo := op.MulAdd(r, constants.Exp10Ln10-2, T(k*-ln2Lo))
	u := (r + r) + uLo
	head, rest := op.FastTwoSum(1, r+r)
	return head + (op.MulAdd(op.Horner(u, poly), T(u*u), uLo) + rest), shifted
}

func exp10Relaxed[T op.Float](x, stepHi, stepLo T, poly []T) (y, shifted T) {
	k, shifted := expNearest(x, constants.Exp10Log2Of10)
	r := op.MulAdd(k, -stepLo, op.MulAdd(k, -stepHi, x))
	return op.MulAdd(op.Horner(r, poly), r, 1), shifted
}

// Exp10Stage32 is the first stage of Exp10Precise32, with ExpStage32Accuracy.
func Exp10Stage32(x float32) float64 {
	return exp2Stage32(float64(float64(x) * constants.Exp10Log2Of10))
}

// Exp10Precise32 is the correctly rounded 10^x. No power of five has 25 bits,
// so there is no tie.
func Exp10Precise32(x float32) float32 {
	rounded, doubtful := expFinish32(x, Exp10Stage32(x), exp10Normal32, exp10Limit32)
	if doubtful {
		return exp10Wide(float64(x)).Float32()
	}
	return rounded
}

// Exp10Stage64 is the first stage of Exp10Precise64. Its results and its error
// are those of ExpStage64: the reduction again costs 2^-77.
func Exp10Stage64(x float64) (hi, lo, k float64) {
	hi, lo, shifted := exp10Stage64(x)
	return hi, lo, expStageExponent(shifted)
}

func exp10Stage64(x float64) (hi, lo, shifted float64) {
	n, shifted := expNearest(x, 128*constants.Exp10Log2Of10)
	r := op.MulAdd(n, -constants.Exp10StepHi64/128, x)
	uHi, uLo := op.TwoProd(r, constants.Exp10Ln10)
	uLo = op.MulAdd(n, -constants.Exp10StepLo64*constants.Exp10Ln10/128, op.MulAdd(r, constants.Exp10Ln10Lo64, uLo))
	hi, lo = expReduced64(shifted, uHi, uLo)
	return hi, lo, shifted
}

// Exp10Precise64 is the correctly rounded 10^x.
func Exp10Precise64(x float64) float64 {
	hi, lo, shifted := exp10Stage64(x)
	rounded, doubtful := expFinish64(x, hi, lo, shifted, exp10Normal64, exp10Limit64)
	if op.Unlikely(doubtful) {
		// 5^23 has 54 bits, which makes 10^23 the one tie. No approximation settles it.
		if x == 23 {
			return 1e23
		}
		return exp10Wide(x).Float64()
	}
	return rounded
}

//mth:lanewise
func exp10Wide(x float64) wide.Float { return wide.Exp(wide.From(x).Mul(constants.Exp10WideLn10)) }

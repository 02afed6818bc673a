package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// 10^x = 2^k * 10^r, where k is x/log10(2) rounded to an integer, and
// r = x - k log10(2) lies within log10(2)/2 of zero. The fast algorithms compute
// 10^r as exp(r ln(10)) with the polynomials of exp.go, and the relaxed ones have a
// polynomial in r. Then k is added to the exponent. The precise algorithms share the
// first stages of exp.go.

const (
	// Up to exp10Normal the result is normal.
	exp10Normal32, exp10Normal64 = 37.75, 307.5
	// From exp10Limit on the result is zero or infinite.
	exp10Limit32, exp10Limit64 = 46, 324
)

var (
	exp10Range32 = expRange[float32]{normal: exp10Normal32, limit: exp10Limit32}
	exp10Range64 = expRange[float64]{normal: exp10Normal64, limit: exp10Limit64}
)

// Exp10Fast32 is the faithful 10^x.
// Worst known input: -0x1.30a0eap+05, which errs by 0.9234 ULP.
func Exp10Fast32(x float32) float32 {
	tenToR, shiftedK := exp10Fast32(x)
	return twoTo(shiftedK).times(tenToR, x, exp10Range32)
}

// Exp10Fast64 is the faithful 10^x.
// Worst known input: 0x1.3dd35156f787p+02, which errs by 0.8398 ULP.
func Exp10Fast64(x float64) float64 {
	tenToR, shiftedK := exp10Fast64(x)
	return twoTo(shiftedK).times(tenToR, x, exp10Range64)
}

// Exp10Relaxed32 is 10^x within 3.5 ULP.
// Worst known input: -0x1.15bd26p+02, which errs by 2.2737 ULP.
func Exp10Relaxed32(x float32) float32 {
	tenToR, shiftedK := exp10Relaxed(x, constants.Exp10StepHi32, constants.Exp10StepLo32, constants.Exp10Relaxed32Poly[:])
	return twoTo(shiftedK).times(tenToR, x, exp10Range32)
}

// Exp10Relaxed64 is 10^x within 3.5 ULP.
// Worst known input: -0x1.f7f68a66757acp+01, which errs by 2.4156 ULP.
func Exp10Relaxed64(x float64) float64 {
	tenToR, shiftedK := exp10Relaxed(x, constants.Exp10StepHi64, constants.Exp10StepLo64, constants.Exp10Relaxed64Poly[:])
	return twoTo(shiftedK).times(tenToR, x, exp10Range64)
}

// Exp10Fast32AVX512 is Exp10Fast32 without a branch.
// Worst known input: -0x1.30a0eap+05, which errs by 0.9234 ULP.
func Exp10Fast32AVX512(x float32) float32 {
	tenToR, shiftedK := exp10Fast32(clamp(x, exp10Limit32))
	return twoTo(shiftedK).timesAVX512(tenToR)
}

// Exp10Fast64AVX512 is Exp10Fast64 without a branch.
func Exp10Fast64AVX512(x float64) float64 {
	tenToR, shiftedK := exp10Fast64(clamp(x, exp10Limit64))
	return twoTo(shiftedK).timesAVX512(tenToR)
}

// Exp10Relaxed32AVX512 is Exp10Relaxed32 without a branch.
// Worst known input: -0x1.e1002cp+00, which errs by 2.0571 ULP.
func Exp10Relaxed32AVX512(x float32) float32 {
	tenToR, shiftedK := exp10Relaxed(clamp(x, exp10Limit32), constants.Exp10StepHi32, constants.Exp10StepLo32, constants.Exp10Relaxed32Poly[:])
	return twoTo(shiftedK).timesAVX512(tenToR)
}

// Exp10Relaxed64AVX512 is Exp10Relaxed64 without a branch.
func Exp10Relaxed64AVX512(x float64) float64 {
	tenToR, shiftedK := exp10Relaxed(clamp(x, exp10Limit64), constants.Exp10StepHi64, constants.Exp10StepLo64, constants.Exp10Relaxed64Poly[:])
	return twoTo(shiftedK).timesAVX512(tenToR)
}

func exp10Fast32(x float32) (tenToR, shifted float32) {
	return exp10Fast(x, constants.Exp10StepHi32, constants.Exp10StepLo32*constants.Exp10Ln10, constants.Exp10Ln10Lo32, constants.ExpFast32Poly[:])
}

func exp10Fast64(x float64) (tenToR, shifted float64) {
	return exp10Fast(x, constants.Exp10StepHi64, constants.Exp10StepLo64*constants.Exp10Ln10, constants.Exp10Ln10Lo64, constants.ExpFast64Poly[:])
}

// exp10Fast returns 10^r as exp(u), where u = r ln(10), and k plus the shifter.
// stepHi is log10(2), cut so short that its product with k is exact. ln2Lo is
// ln(2) - stepHi ln(10), and ln10Lo is what ln(10) loses when it is rounded to T.
func exp10Fast[T op.Float](x, stepHi, ln2Lo, ln10Lo T, poly []T) (tenToR, shifted T) {
	k, shifted := expNearest(x, constants.Exp10Log2Of10)
	r := op.MulAdd(k, -stepHi, x)
	if op.Fused() {
		return expFused(op.MulAdd(r, constants.Exp10Ln10, op.MulAdd(r, ln10Lo, T(k*-ln2Lo))), poly), shifted
	}
	// Most of u is 2r, which is exact, and head + rest is exactly 1 + 2r. The error is
	// largest at the lower end of r. There the last sum costs 0.5 ULP, and the many
	// roundings of the small terms less than 0.45.
	uLo := op.MulAdd(r, constants.Exp10Ln10-2, T(k*-ln2Lo))
	u := (r + r) + uLo
	head, rest := op.FastTwoSum(1, r+r)
	return head + (op.MulAdd(op.Horner(u, poly), T(u*u), uLo) + rest), shifted
}

// exp10Relaxed returns 10^r = 1 + r P(r), and k plus the shifter. stepHi + stepLo is log10(2).
func exp10Relaxed[T op.Float](x, stepHi, stepLo T, poly []T) (tenToR, shifted T) {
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
// Worst known input: -0x1.898cb8p-10, which errs by 0.5000 ULP.
func Exp10Precise32(x float32) float32 { return exp10Round32(x, Exp10Stage32(x), ExpStage32Accuracy) }

// exp10Round32 rounds a first stage's result y at x.
func exp10Round32(x float32, y float64, accuracy uint64) float32 {
	rounded, doubtful := expFinish32(x, y, accuracy, exp10Range32)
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

// exp10Stage64 takes x apart as n log10(2)/128 + r, and goes on as expStage64 does
// with u = r ln(10).
func exp10Stage64(x float64) (hi, lo, shifted float64) {
	shifted, uHi, uLo := exp10Reduce64(x)
	hi, lo = expReduced64(shifted, uHi, uLo)
	return hi, lo, shifted
}

// exp10Reduce64 returns n plus the shifter, and u as a pair.
func exp10Reduce64(x float64) (shifted, uHi, uLo float64) {
	n, shifted := expNearest(x, expSteps*constants.Exp10Log2Of10)
	r := op.MulAdd(n, -constants.Exp10StepHi64/expSteps, x)
	uHi, uLo = op.TwoProd(r, constants.Exp10Ln10)
	uLo = op.MulAdd(n, -constants.Exp10StepLo64*constants.Exp10Ln10/expSteps, op.MulAdd(r, constants.Exp10Ln10Lo64, uLo))
	return shifted, uHi, uLo
}

// Exp10Precise64 is the correctly rounded 10^x.
// Worst known input: -0x1.bcb7b1526e50ep-56, which errs by 0.5000 ULP.
func Exp10Precise64(x float64) float64 {
	hi, lo, shifted := exp10Stage64(x)
	rounded, doubtful := expFinish64(x, hi, lo, shifted, exp10Range64)
	if op.Unlikely(doubtful) {
		// 5^23 has 54 bits, which makes 10^23 the one tie. No approximation settles it.
		if x == 23 {
			return 1e23
		}
		return exp10Wide(x).Float64()
	}
	return rounded
}

// exp10Wide is the last stage of the precise 10^x.
//
//mth:lanewise
func exp10Wide(x float64) wide.Float { return wide.Exp(wide.From(x).Mul(constants.Exp10WideLn10)) }

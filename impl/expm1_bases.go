package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// In base b, b^x - 1 = 2^k * exp(u) - 1, with k and r as in exp2.go or exp10.go, and
// u = r ln(b). Unlike the r of expm1.go, u is not exact for a small x. So the fast
// algorithms hold it as a pair. The relaxed ones round it, which costs up to 1.5 ULP, and go
// on as in expm1.go. The precise ones share the first stages of that file.

// Below these the result rounds to -1.
const exp2m1Floor, exp10m1Floor = -60, -18

// Exp2m1Fast32 is the faithful 2^x - 1.
// Worst known input: 0x1.f60c36p+06, which errs by 0.7553 ULP.
func Exp2m1Fast32(x float32) float32 { return exp2m1Fast(x, constants.Expm1Fast32Poly[:], exp2Range32) }

// Exp2m1Fast64 is the faithful 2^x - 1.
// Worst known input: -0x1.6fc94b7004ebp-975, which errs by 0.7907 ULP.
func Exp2m1Fast64(x float64) float64 { return exp2m1Fast(x, constants.Expm1Fast64Poly[:], exp2Range64) }

// Exp2m1Relaxed32 is 2^x - 1 within 3.5 ULP.
// Worst known input: 0x1.1b99b4p-01, which errs by 2.4179 ULP.
func Exp2m1Relaxed32(x float32) float32 {
	return exp2m1Relaxed(x, constants.Expm1Relaxed32Poly[:], exp2Range32)
}

// Exp2m1Relaxed64 is 2^x - 1 within 3.5 ULP.
// Worst known input: 0x1.0b554f93c46c7p-01, which errs by 2.1306 ULP.
func Exp2m1Relaxed64(x float64) float64 {
	return exp2m1Relaxed(x, constants.Expm1Relaxed64Poly[:], exp2Range64)
}

// Exp10m1Fast32 is the faithful 10^x - 1.
// Worst known input: -0x1.bca848p-112, which errs by 0.8901 ULP.
func Exp10m1Fast32(x float32) float32 {
	return exp10m1Fast(x, constants.Expm1Fast32Poly[:], exp10Range32)
}

// Exp10m1Fast64 is the faithful 10^x - 1.
// Worst known input: 0x1.3383a7f9fe90dp+08, which errs by 0.7336 ULP.
func Exp10m1Fast64(x float64) float64 {
	return exp10m1Fast(x, constants.Expm1Fast64Poly[:], exp10Range64)
}

// Exp10m1Relaxed32 is 10^x - 1 within 3.5 ULP.
// Worst known input: 0x1.3682d4p-03, which errs by 2.5755 ULP.
func Exp10m1Relaxed32(x float32) float32 {
	return exp10m1Relaxed(x, constants.Expm1Relaxed32Poly[:], exp10Range32)
}

// Exp10m1Relaxed64 is 10^x - 1 within 3.5 ULP.
// Worst known input: 0x1.3ca0775264698p-03, which errs by 1.9877 ULP.
func Exp10m1Relaxed64(x float64) float64 {
	return exp10m1Relaxed(x, constants.Expm1Relaxed64Poly[:], exp10Range64)
}

func exp2m1Fast[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	if isTiny(x) {
		return T(x * math.Ln2)
	}
	r, shifted := exp2Reduce(op.Max(exp2m1Floor, x))
	u, uLo := op.TwoProd(r, math.Ln2)
	uLo = op.MulAdd(r, logConstant[T](constants.Exp2Ln2Lo32, constants.Exp2Ln2Lo), uLo)
	return expm1OfPair(x, u, uLo, shifted, poly, thresholds)
}

func exp2m1Relaxed[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	r, shifted := exp2Reduce(op.Max(exp2m1Floor, x))
	return expm1Finish(x, expm1Series(T(r*math.Ln2), poly), shifted, thresholds)
}

// exp10m1Reduce returns u as r ln(10) + small, for the ln(10) of type T, and k plus the shifter.
func exp10m1Reduce[T op.Float](x T) (r, small, shifted T) {
	x = op.Max(exp10m1Floor, x)
	k, shifted := expNearest(x, constants.Exp10Log2Of10)
	r = op.MulAdd(k, -logConstant[T](constants.Exp10StepHi32, constants.Exp10StepHi64), x)
	ln2Lo := logConstant[T](constants.Exp10StepLo32*constants.Exp10Ln10, constants.Exp10StepLo64*constants.Exp10Ln10)
	return r, op.MulAdd(r, logConstant[T](constants.Exp10Ln10Lo32, constants.Exp10Ln10Lo64), T(k*-ln2Lo)), shifted
}

func exp10m1Fast[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	if isTiny(x) {
		return T(x / math.Log10E)
	}
	r, small, shifted := exp10m1Reduce(x)
	u := op.MulAdd(r, constants.Exp10Ln10, small)
	return expm1OfPair(x, u, small-op.Residual(r, constants.Exp10Ln10, u), shifted, poly, thresholds)
}

func exp10m1Relaxed[T op.Float](x T, poly []T, thresholds expRange[T]) T {
	r, small, shifted := exp10m1Reduce(x)
	return expm1Finish(x, expm1Series(op.MulAdd(r, constants.Exp10Ln10, small), poly), shifted, thresholds)
}

// expm1OfPair returns 2^k * exp(u + uLo) - 1, which is an exponential of x less 1. It sums
// u + u^2/2 as a pair, and adds that to 2^k - 1 as a pair. The last sum costs 0.5 ULP, the
// polynomial up to 0.1 and the roundings of the cubic term 0.15.
func expm1OfPair[T op.Float](x, u, uLo, shifted T, poly []T, thresholds expRange[T]) T {
	p, pLo := expm1MulAdd(T(0.5*u), u, u)
	pLo = op.MulAdd(op.Horner(u, poly), T(u*u*u), op.MulAdd(uLo, p, uLo)+pLo)
	if op.Unlikely(!(x <= thresholds.normal)) {
		return expHuge(x, 1+(p+pLo), shifted-shifter[T](), thresholds.limit)
	}
	// Where 2^k is too small for baseLo to hold it, the result is within an ULP of -1.
	twoToK := addExponent(1, shifted)
	base, baseLo := op.FastTwoSum(twoToK, -1)
	hi := op.MulAdd(twoToK, p, base)
	return hi + op.MulAdd(twoToK, pLo, op.MulAdd(twoToK, p, base-hi)+baseLo)
}

// expm1RoundInBase64 rounds 2^(n/128) * exp(uHi + uLo) - 1, where shifted is n plus the shifter.
func expm1RoundInBase64(shifted, uHi, uLo float64) (rounded float64, doubtful bool) {
	hi, lo := expm1Reduced64(shifted, uHi, uLo)
	rounded, doubtful = expm1Round64(hi, lo, Expm1Stage64Error)
	return expStageScale(rounded, shifted), doubtful
}

// Exp2m1Stage32 is the first stage of Exp2m1Precise32, with Expm1Stage32Accuracy.
func Exp2m1Stage32(x float32) float64 { return expm1Stage32(float64(x)) }

// Exp2m1Precise32 is the correctly rounded 2^x - 1.
// Worst known input: 0x1.9p+04, which errs by 0.5000 ULP.
func Exp2m1Precise32(x float32) float32 {
	rounded, doubtful := round32(Exp2m1Stage32(clamp(x, exp2Limit32)), 1.0/(1<<Expm1Stage32Accuracy))
	if doubtful {
		return Exp2m1LastStage(float64(x)).Float32()
	}
	return expm1KeepZero(x, rounded)
}

// Exp2m1Stage64 is the first stage of Exp2m1Precise64, for an x that is not tiny. Its
// results and its error are those of Expm1Stage64.
func Exp2m1Stage64(x float64) (hi, lo, k float64) {
	shifted, uHi, uLo := exp2Reduce64(x)
	hi, lo = expm1Reduced64(shifted, uHi, uLo)
	return hi, lo, expStageExponent(shifted)
}

// Exp2m1Precise64 is the correctly rounded 2^x - 1.
// Worst known input: -0x1.bp+05, which errs by 0.5000 ULP.
func Exp2m1Precise64(x float64) float64 {
	rounded, doubtful := expm1RoundInBase64(exp2Reduce64(op.Max(exp2m1Floor, x)))
	if isTiny(x) {
		rounded, doubtful = roundTiny64(x, constants.Exp2Ln2Hi, constants.Exp2Ln2Lo)
	}
	if op.Unlikely(!(x < bias64+1)) {
		return float64(x * math.MaxFloat64) // infinity, or NaN if x is NaN
	}
	if doubtful {
		return Exp2m1LastStage(x).Float64()
	}
	return rounded
}

// Exp2m1LastStage is 2^x - 1, to 2^-245. It takes the integer part of x out first, and so
// is exact at the ties: ±25 in float32, and ±54 in float64.
//
//mth:lanewise
func Exp2m1LastStage(x float64) wide.Float {
	k := math.RoundToEven(x)
	p := wide.Expm1(wide.From(x - k).Mul(wide.Ln2))
	return p.Scale(int32(k)).Add(wide.One().Scale(int32(k)).Sub(wide.One()))
}

// Exp10m1Stage32 is the first stage of Exp10m1Precise32, with Expm1Stage32Accuracy.
func Exp10m1Stage32(x float32) float64 {
	return expm1Stage32(float64(float64(x) * constants.Exp10Log2Of10))
}

// Exp10m1Precise32 is the correctly rounded 10^x - 1.
// Worst known input: 0x1.fafecp+03, which errs by 0.5000 ULP.
func Exp10m1Precise32(x float32) float32 {
	rounded, doubtful := round32(Exp10m1Stage32(clamp(x, exp10Limit32)), 1.0/(1<<Expm1Stage32Accuracy))
	if doubtful {
		return Exp10m1LastStage(float64(x)).Float32()
	}
	return expm1KeepZero(x, rounded)
}

// Exp10m1Stage64 is the first stage of Exp10m1Precise64, for an x that is not tiny. Its
// results and its error are those of Expm1Stage64.
func Exp10m1Stage64(x float64) (hi, lo, k float64) {
	shifted, uHi, uLo := exp10Reduce64(x)
	hi, lo = expm1Reduced64(shifted, uHi, uLo)
	return hi, lo, expStageExponent(shifted)
}

// Exp10m1Precise64 is the correctly rounded 10^x - 1.
// Worst known input: 0x1p+04, which errs by 0.5000 ULP.
func Exp10m1Precise64(x float64) float64 {
	rounded, doubtful := expm1RoundInBase64(exp10Reduce64(op.Max(exp10m1Floor, x)))
	if isTiny(x) {
		rounded, doubtful = roundTiny64(x, constants.Exp10Ln10, constants.Exp10Ln10Lo64)
	}
	if op.Unlikely(!(x <= constants.Exp10m1Largest64)) {
		return float64(x * math.MaxFloat64) // infinity, or NaN if x is NaN
	}
	if doubtful {
		return Exp10m1LastStage(x).Float64()
	}
	return rounded
}

// Exp10m1LastStage is 10^x - 1, to 2^-237.
//
//mth:lanewise
func Exp10m1LastStage(x float64) wide.Float {
	// 10^16 - 1 is odd and has 54 bits, which makes it the one tie. No approximation settles it.
	if x == 16 {
		return wide.FromInt(1e16 - 1)
	}
	return wide.Expm1(wide.From(x).Mul(constants.Exp10WideLn10))
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// atanh(a) = ln(u) / 2, where u = (1 + a) / (1 - a) and a = |x| is below 1. The result
// takes the sign of x. No rounding error is magnified in u - 1 = 2a / (1 - a).
// arhyperbolic.go takes the logarithm, and says why the bounds hold.

func atanhEscape[T op.Float](a T) arhEscape[T] {
	half := op.NaN[T]()
	if a == 1 {
		half = op.Inf[T]()
	}
	return arhEscape[T]{op.Unlikely(!(a < 1)), half}
}

// atanhPair returns u as a pair.
func atanhPair[T op.Float](a T) (u, uLo T) {
	above, aboveLo := op.FastTwoSum(1, a)
	below, belowLo := op.FastTwoSum(1, -a)
	return doubleDiv(above, aboveLo, below, belowLo)
}

// atanhLessOne returns u - 1.
func atanhLessOne[T op.Float](a T) T { return a / op.MulAdd(a, -0.5, 0.5) }

// AtanhFast32 is the faithful inverse hyperbolic tangent.
// Worst known input: 0x1.c99aap-03, which errs by 0.7976 ULP.
func AtanhFast32(x float32) float32 { return atanhFast(x) }

// AtanhFast64 is the faithful inverse hyperbolic tangent.
// Worst known input: 0x1.c28a0f352d57p-03, which errs by 0.7552 ULP.
func AtanhFast64(x float64) float64 { return atanhFast(x) }

func atanhFast[T op.Float](x T) T {
	u, uLo := atanhPair(op.Abs(x))
	return arhOdd(x, T(atanhEscape(op.Abs(x)).fast(u, uLo)*0.5))
}

// AtanhRelaxed32 is the inverse hyperbolic tangent within 3.5 ULP.
// Worst known input: -0x1.61167cp-03, which errs by 2.1844 ULP.
func AtanhRelaxed32(x float32) float32 { return atanhRelaxed(x) }

// AtanhRelaxed64 is the inverse hyperbolic tangent within 3.5 ULP.
// Worst known input: 0x1.6bee90adfdd1ap-03, which errs by 2.2705 ULP.
func AtanhRelaxed64(x float64) float64 { return atanhRelaxed(x) }

func atanhRelaxed[T op.Float](x T) T {
	return op.FlipSign(T(atanhEscape(op.Abs(x)).relaxed(atanhLessOne(op.Abs(x)))*0.5), x)
}

// AtanhStage32 is the first stage of AtanhPrecise32.
func AtanhStage32(x float32) float64 {
	a := op.Abs(float64(x))
	return op.FlipSign(float64(arhStage32(atanhEscape(a), atanhLessOne(a))*0.5), float64(x))
}

// AtanhPrecise32 is the correctly rounded inverse hyperbolic tangent.
// Worst known input: 0x1.e3cf42p-11, which errs by 0.5000 ULP.
func AtanhPrecise32(x float32) float32 { return atanhRound32(x, AtanhStage32(x)) }

// atanhRound32 rounds a first stage's result y at x.
func atanhRound32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return AtanhLastStage(float64(x)).Float32()
	}
	return rounded
}

// AtanhStage64 is the first stage of AtanhPrecise64, for x from 2^-27 on.
func AtanhStage64(x float64) (hi, lo float64, unusual bool) {
	e := atanhEscape(x)
	u, uLo := atanhPair(x)
	hi, lo = arhStage64(e, u, uLo)
	return float64(hi * 0.5), float64(lo * 0.5), e.unusual
}

// AtanhPrecise64 is the correctly rounded inverse hyperbolic tangent.
// Worst known input: 0x1.40d9da6b08f23p-24, which errs by 0.5000 ULP.
func AtanhPrecise64(x float64) float64 {
	hi, lo, unusual := AtanhStage64(op.Abs(x))
	rounded, doubtful := arhRound64(x, hi, lo, unusual)
	if doubtful {
		return AtanhLastStage(x).Float64()
	}
	return arhOdd(x, rounded)
}

// AtanhLastStage is the inverse hyperbolic tangent to 2^-215, for |x| from 2^-27 on.
//
//mth:lanewise
func AtanhLastStage(x float64) wide.Float {
	a := wide.From(x)
	return wide.Log(wide.One().Add(a).Div(wide.One().Sub(a))).Scale(-1)
}

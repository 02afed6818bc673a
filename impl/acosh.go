package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// acosh(x) = ln(u), where u = x + √(x^2 - 1) and x is at least 1. Near 1, x - 1 is exact,
// and nothing else cancels in u - 1 = (x - 1) + √(x^2 - 1). From logHuge on, u is 2x.
// arhyperbolic.go takes the logarithm, and says why the bounds hold.

func acoshEscape[T op.Float](x T) arhEscape[T] {
	half := x
	if x < 1 {
		half = op.NaN[T]()
	}
	return arhEscape[T]{op.Unlikely(logOutside(x, 1, logHuge)), half}
}

// acoshPair returns u as a pair.
func acoshPair[T op.Float](x T) (u, uLo T) {
	square, squareLo := op.TwoProd(x, x)
	q, qLo := op.FastTwoSum(square, -1)
	root, rootLo := arhRoot(q, qLo+squareLo)
	u, uLo = op.FastTwoSum(x, root)
	return u, uLo + rootLo
}

// acoshLessOne returns u - 1. Without FMA it computes x^2 - 1 as (x - 1) x + (x - 1).
func acoshLessOne[T op.Float](x T) T {
	if op.Fused() {
		return (x - 1) + op.Sqrt(op.FMA(x, x, -1))
	}
	return (x - 1) + op.Sqrt(op.MulAdd(x-1, x, x-1))
}

// AcoshFast32 is the faithful inverse hyperbolic cosine.
// Worst known input: 0x1.1aa1aep+00, which errs by 0.7915 ULP.
func AcoshFast32(x float32) float32 { return acoshFast(x) }

// AcoshFast64 is the faithful inverse hyperbolic cosine.
// Worst known input: 0x1.87c27b6833685p+00, which errs by 0.7558 ULP.
func AcoshFast64(x float64) float64 { return acoshFast(x) }

func acoshFast[T op.Float](x T) T {
	u, uLo := acoshPair(x)
	return acoshEscape(x).fast(u, uLo)
}

// AcoshRelaxed32 is the inverse hyperbolic cosine within 3.5 ULP.
// Worst known input: 0x1.007f32p+00, which errs by 2.0790 ULP.
func AcoshRelaxed32(x float32) float32 { return acoshRelaxed(x) }

// AcoshRelaxed64 is the inverse hyperbolic cosine within 3.5 ULP.
// Worst known input: 0x1.1dccfb7d61825p+00, which errs by 2.0677 ULP.
func AcoshRelaxed64(x float64) float64 { return acoshRelaxed(x) }

func acoshRelaxed[T op.Float](x T) T {
	return acoshEscape(x).relaxed(acoshLessOne(x))
}

// AcoshStage32 is the first stage of AcoshPrecise32.
func AcoshStage32(x float32) float64 {
	a := float64(x)
	return arhStage32(acoshEscape(a), acoshLessOne(a))
}

// AcoshPrecise32 is the correctly rounded inverse hyperbolic cosine.
// Worst known input: 0x1.b121a6p+75, which errs by 0.5000 ULP.
func AcoshPrecise32(x float32) float32 { return acoshRound32(x, AcoshStage32(x)) }

// acoshRound32 rounds a first stage's result y at x.
func acoshRound32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return AcoshLastStage(float64(x)).Float32()
	}
	return rounded
}

// AcoshStage64 is the first stage of AcoshPrecise64.
func AcoshStage64(x float64) (hi, lo float64, unusual bool) {
	e := acoshEscape(x)
	u, uLo := acoshPair(x)
	hi, lo = arhStage64(e, u, uLo)
	return hi, lo, e.unusual
}

// AcoshPrecise64 is the correctly rounded inverse hyperbolic cosine.
// Worst known input: 0x1.7133f27319dcfp+700, which errs by 0.5000 ULP.
func AcoshPrecise64(x float64) float64 {
	hi, lo, unusual := AcoshStage64(x)
	rounded, doubtful := arhRound64(x, hi, lo, unusual)
	if doubtful {
		return AcoshLastStage(x).Float64()
	}
	return rounded
}

// AcoshLastStage is the inverse hyperbolic cosine to 2^-215.
//
//mth:lanewise
func AcoshLastStage(x float64) wide.Float {
	a := wide.From(x)
	return wide.Log(a.Add(a.Mul(a).Sub(wide.One()).Sqrt()))
}

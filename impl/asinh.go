package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// asinh(a) = ln(u), where u = a + √(a^2 + 1) and a = |x|. The result takes the sign of x.
// Nothing cancels in u - 1 = a + a^2/(1 + √(a^2 + 1)). From logHuge on, u is 2a.
// arhyperbolic.go takes the logarithm, and says why the bounds hold.

func asinhEscape[T op.Float](a T) arhEscape[T] { return arhEscape[T]{op.Unlikely(!(a < logHuge)), a} }

// asinhPair returns u as a pair.
func asinhPair[T op.Float](a T) (u, uLo T) {
	square, squareLo := op.TwoProd(a, a)
	q, qLo := op.FastTwoSum(op.Max(square, 1), op.Min(square, 1))
	root, rootLo := arhRoot(q, qLo+squareLo)
	u, uLo = op.FastTwoSum(root, a)
	return u, uLo + rootLo
}

// asinhLessOne returns u - 1.
func asinhLessOne[T op.Float](a T) T { return op.MulAdd(a, a/(1+op.Sqrt(op.MulAdd(a, a, 1))), a) }

// AsinhFast32 is the faithful inverse hyperbolic sine.
// Worst known input: -0x1.ec5a5p-02, which errs by 0.7991 ULP.
func AsinhFast32(x float32) float32 { return asinhFast(x) }

// AsinhFast64 is the faithful inverse hyperbolic sine.
// Worst known input: 0x1.0279d36a23ebep-01, which errs by 0.7534 ULP.
func AsinhFast64(x float64) float64 { return asinhFast(x) }

func asinhFast[T op.Float](x T) T {
	u, uLo := asinhPair(op.Abs(x))
	return arhOdd(x, asinhEscape(op.Abs(x)).fast(u, uLo))
}

// AsinhRelaxed32 is the inverse hyperbolic sine within 3.5 ULP.
// Worst known input: 0x1.6ca08cp-02, which errs by 1.9173 ULP.
func AsinhRelaxed32(x float32) float32 { return asinhRelaxed(x) }

// AsinhRelaxed64 is the inverse hyperbolic sine within 3.5 ULP.
// Worst known input: 0x1.a6f3b9a8f4228p-02, which errs by 1.9152 ULP.
func AsinhRelaxed64(x float64) float64 { return asinhRelaxed(x) }

func asinhRelaxed[T op.Float](x T) T {
	return op.FlipSign(asinhEscape(op.Abs(x)).relaxed(asinhLessOne(op.Abs(x))), x)
}

// AsinhStage32 is the first stage of AsinhPrecise32.
func AsinhStage32(x float32) float64 {
	a := op.Abs(float64(x))
	return op.FlipSign(arhStage32(asinhEscape(a), asinhLessOne(a)), float64(x))
}

// AsinhPrecise32 is the correctly rounded inverse hyperbolic sine.
// Worst known input: -0x1.b121a6p+75, which errs by 0.5000 ULP.
func AsinhPrecise32(x float32) float32 { return asinhRound32(x, AsinhStage32(x)) }

// asinhRound32 rounds a first stage's result y at x.
func asinhRound32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return AsinhLastStage(float64(x)).Float32()
	}
	return rounded
}

// AsinhStage64 is the first stage of AsinhPrecise64, for x from 2^-27 on.
func AsinhStage64(x float64) (hi, lo float64, unusual bool) {
	e := asinhEscape(x)
	u, uLo := asinhPair(x)
	hi, lo = arhStage64(e, u, uLo)
	return hi, lo, e.unusual
}

// AsinhPrecise64 is the correctly rounded inverse hyperbolic sine.
// Worst known input: 0x1.7133f27319dcfp+700, which errs by 0.5000 ULP.
func AsinhPrecise64(x float64) float64 {
	hi, lo, unusual := AsinhStage64(op.Abs(x))
	rounded, doubtful := arhRound64(x, hi, lo, unusual)
	if doubtful {
		return AsinhLastStage(x).Float64()
	}
	return arhOdd(x, rounded)
}

// AsinhLastStage is the inverse hyperbolic sine to 2^-215, for |x| from 2^-27 on.
//
//mth:lanewise
func AsinhLastStage(x float64) wide.Float {
	a := wide.From(x).Abs()
	y := wide.Log(a.Add(a.Mul(a).Add(wide.One()).Sqrt()))
	y.Negative = x < 0
	return y
}

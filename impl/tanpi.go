package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Take |x| apart as n/2 + t, with |t| <= 1/4, which is exact, and let c = t cot(πt). Then
// tan(π|x|) is t/c for an even n, and -c/t for an odd one, as in tan.go. A polynomial gives
// c = 1/π - t^2 + t^2 P(t^2), whose last term is below 0.023 c. The precise algorithms use
// the first stages of tan.go on the angle πt.
//
// Where t is zero, C23 asks for the quotient of sinpi and cospi: +0, +Inf, -0 and -Inf,
// as n goes from 0 to 3.

// TanpiFast32 is the faithful tan(πx).
// Worst known input: 0x1.45444ep-119, which errs by 0.9659 ULP.
func TanpiFast32(x float32) float32 { return tanpiFast(x, constants.Tanpi32Poly[:]) }

// TanpiFast64 is the faithful tan(πx).
// Worst known input: -0x1.42dadb7128b98p-912, which errs by 0.8474 ULP.
func TanpiFast64(x float64) float64 { return tanpiFast(x, constants.Tanpi64Poly[:]) }

// TanpiRelaxed32 is tan(πx) within 3.5 ULP.
// Worst known input: -0x1.ff9d7cp-03, which errs by 1.9420 ULP.
func TanpiRelaxed32(x float32) float32 { return tanpiRelaxed(x, constants.Tanpi32Poly[:]) }

// TanpiRelaxed64 is tan(πx) within 3.5 ULP.
// Worst known input: -0x1.4fd7d65309d8p+02, which errs by 1.8434 ULP.
func TanpiRelaxed64(x float64) float64 { return tanpiRelaxed(x, constants.Tanpi64Poly[:]) }

// tanpiReduce returns t, and n plus the shifter.
func tanpiReduce[T op.Float](x T) (t, shifted T) { return sinpiSteps(x, 0.5) }

// tanpiCotangent returns the rounded c, and the part of it that is not 1/π - t^2,
// for the 1/π of type T.
func tanpiCotangent[T op.Float](t T, poly []T) (c, rest T) {
	square := T(t * t)
	rest = op.MulAdd(square, op.Horner(square, poly), inversePiRest[T]())
	return constants.TrigInversePi - (square - rest), rest
}

// tanpiNearAxis returns tan(π|x|) for a tiny t, given πt. An odd n makes such a t zero.
func tanpiNearAxis[T op.Float](angle, shifted T) T {
	return trigFlip(atanChoose(trigOdd(shifted), op.Inf[T](), angle), shifted, 1)
}

// tanpiFast holds c as a pair. Beside the last rounding, the polynomial costs up to
// 0.15 ULP and its evaluation 0.1.
func tanpiFast[T op.Float](x T, poly []T) T {
	t, shifted := tanpiReduce(x)
	c, rest := tanpiCotangent(t, poly)
	aHi, aLo, bHi, bLo := t, T(0), c, op.Residual(t, t, constants.TrigInversePi-c)+rest
	if trigOdd(shifted) {
		aHi, aLo, bHi, bLo = bHi, bLo, aHi, aLo
	}
	quotient, lo := doubleDiv(aHi, aLo, bHi, bLo)
	y := trigFlip(quotient+lo, shifted, 0)
	if isTiny(t) {
		y = tanpiNearAxis(T(t*math.Pi), shifted)
	}
	return op.FlipSign(y, x)
}

// tanpiRelaxed leaves out the low part of c, which costs up to 1.4 ULP more.
func tanpiRelaxed[T op.Float](x T, poly []T) T {
	t, shifted := tanpiReduce(x)
	c, _ := tanpiCotangent(t, poly)
	return op.FlipSign(tanpiOnAxis(tanQuotient(t, c, shifted), t, shifted), x)
}

// tanpiOnAxis gives y, the quotient for t, the sign that C23 asks for where t is zero.
func tanpiOnAxis[T op.Float](y, t, shifted T) T {
	if op.Unlikely(t == 0) {
		return tanpiNearAxis(t, shifted)
	}
	return y
}

// TanpiStage32 is the first stage of TanpiPrecise32, to TanStage32Accuracy.
func TanpiStage32(x float32) float64 {
	t, shifted := tanpiReduce(float64(x))
	return op.FlipSign(tanpiOnAxis(tanStage32Reduced(float64(t*math.Pi), shifted), t, shifted), float64(x))
}

// TanpiPrecise32 is the correctly rounded tan(πx).
// Worst known input: -0x1.ea32fep-06, which errs by 0.5000 ULP.
func TanpiPrecise32(x float32) float32 {
	rounded, doubtful := round32(TanpiStage32(x), 1.0/(1<<TanStage32Accuracy))
	if doubtful {
		return TanpiLastStage(float64(x)).Float32()
	}
	return rounded
}

// TanpiStage64 is the first stage of TanpiPrecise64, for |x|. It needs a t that is not tiny.
func TanpiStage64(x float64) TrigEstimate {
	sin, cos, _ := SinpiStage64(x)
	return tanOfStages(sin, cos)
}

// TanpiPrecise64 is the correctly rounded tan(πx).
// Worst known input: 0x1.5d5c5c819ea48p+02, which errs by 0.5000 ULP.
func TanpiPrecise64(x float64) float64 {
	rounded, doubtful := TanpiStage64(x).round()
	t, shifted := tanpiReduce(x)
	if isTiny(t) {
		rounded, doubtful = roundTiny64(t, math.Pi, constants.TrigPi64[1])
		rounded = tanpiNearAxis(rounded, shifted)
	}
	if doubtful {
		return TanpiLastStage(x).Float64()
	}
	return op.FlipSign(rounded, x)
}

// TanpiLastStage returns tan(πx), to 2^-245, for an x that is no multiple of 1/2.
//
//mth:lanewise
func TanpiLastStage(x float64) wide.Float { return SinpiLastStage(x, 0).Div(SinpiLastStage(x, 1)) }

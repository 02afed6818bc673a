package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file turns angles in radians into half turns, for asinpi, acospi, atanpi and
// atan2pi. Their results are rational only at multiples of 1/4, which are floats, and at
// 1/6, 1/3 and 2/3. So none is a tie.

// inversePiRest returns what 1/π loses when it is rounded to T.
func inversePiRest[T op.Float]() T {
	return logConstant[T](constants.InversePiRest32, constants.InversePiRest64)
}

// halfTurns returns (head + tail)/π, for a head that is not tiny and a tail of at most a
// tenth of it. An error of the angle, in its ULP, becomes 0.64 or 1.27 times as many ULP
// of the result. Beside the last sum's 0.5 ULP, the tail's product costs up to 0.11, and
// 0.17 without FMA.
func halfTurns[T op.Float](head, tail T) T {
	hi := logConstant[T](constants.InversePiHi32, constants.InversePiHi64)
	small := T(head * logConstant[T](constants.InversePiLo32, constants.InversePiLo64))
	if !op.Fused() {
		short := upperHalf(head) // whose product with hi is exact
		head, small = short, op.MulAdd(head-short, hi, small)
	}
	return op.MulAdd(head, hi, op.MulAdd(tail, constants.TrigInversePi, small))
}

// halfTurnsOfOdd returns halfTurns for an odd function of x that is x itself near zero,
// given its magnitude.
func halfTurnsOfOdd[T op.Float](x, head, tail T) T {
	if isTiny(x) {
		return T(x / math.Pi)
	}
	return op.FlipSign(halfTurns(head, tail), x)
}

// roundHalfTurns32 rounds angle/π. bound must exceed the angle's relative error by 2^-52.
func roundHalfTurns32(angle, bound float64) (rounded float32, doubtful bool) {
	return round32(float64(angle*constants.TrigInversePi), bound)
}

// HalfTurnsStage64 divides a first stage of atan_precise.go by π. That adds up to
// 3 * 2^-53 of lo to the 2^-50 in bound, which is why bound is only halved.
func HalfTurnsStage64(angleHi, angleLo, angleBound float64) (hi, lo, bound float64) {
	hi, lo = doubleMul(angleHi, angleLo, constants.TrigInversePi, constants.InversePiRest64)
	return hi, lo, float64(angleBound * 0.5)
}

// roundHalfTurnsOfOdd64 is halfTurnsOfOdd for a first stage of atan_precise.go.
func roundHalfTurnsOfOdd64(x, hi, lo, bound float64) (rounded float64, doubtful bool) {
	if isTiny(x) {
		return roundTiny64(x, constants.TrigInversePi, constants.InversePiRest64)
	}
	rounded, doubtful = round64(HalfTurnsStage64(hi, lo, bound))
	return op.CopySign(rounded, x), doubtful
}

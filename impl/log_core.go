package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the steps of the fast and relaxed logarithms. They take x apart as
// 2^k m, with m = 1 + f from √½ to √2, so that ln(x) = k ln(2) + ln(1 + f). Then
// ln(1 + f) = 2 atanh(s) = 2s + s^3 P(s^2), where s = f / (2 + f) and |s| < 0.172.

// These are the bits of √½, which is the least m.
const logStart32, logStart64 = 0x3f3504f3, 0x3fe6a09e667f3bcd

// logSplit64 gives a k above logLargestK64 for every x that needs special care.
const logLargestK64 = 1023

// logConstant returns the constant for T.
func logConstant[T op.Float](single float32, double float64) T {
	if op.Single(T(0)) {
		return T(single)
	}
	return T(double)
}

// logStep is what a factor of two adds to k. It is 1 in float64. In float32 it is
// 2^23, because k is converted where it stands, in the exponent field. That saves a shift.
func logStep[T op.Float]() T { return logConstant[T](1<<fractionBits32, 1) }

// logAddSteps returns y + k*c, for a k that counts in units of logStep.
func logAddSteps[T op.Float](y, k, c T) T { return op.MulAdd(k, c/logStep[T](), y) }

// logSplit returns m and k with x = 2^k m, for a positive normal x. k counts in units
// of logStep. scale is 2^-k, if that is normal too. For any other x, m is still finite.
func logSplit[T op.Float](x T) (m, k, scale T) {
	if op.Single(x) {
		bits := math.Float32bits(float32(x))
		exponent := (bits - logStart32) &^ fractionMask32
		return T(math.Float32frombits(bits - exponent)), T(int32(exponent)), T(math.Float32frombits(oneBits32 - exponent))
	}
	m64, k64, scale64 := logSplit64(float64(x), logStart64)
	return T(m64), T(k64), T(scale64)
}

// logSplit64 is logSplit for an m whose bits begin at start. k is above logLargestK64
// if x is not positive, normal and finite, and at both ends of that range.
func logSplit64(x float64, start uint64) (m, k, scale float64) {
	// The top twelve bits of this difference are k + kOffset, and the others are how far
	// m lies above its start. A k below -kOffset wraps around to a large one.
	const kOffset = 1021
	bits := math.Float64bits(x) - (start - kOffset<<fractionBits64)
	k = math.Float64frombits(bits>>fractionBits64|math.Float64bits(shifter64)) - (shifter64 + kOffset)
	m = math.Float64frombits(bits&fractionMask64 + start)
	return m, k, math.Float64frombits((bias64+kOffset)<<fractionBits64 - bits&^fractionMask64)
}

// logOutside reports whether x is NaN or not in [from, to), which are positive.
func logOutside[T op.Float](x, from, to T) bool {
	if op.Single(x) {
		// The bits of positive floats are in order, and anything below from wraps around.
		first := math.Float32bits(float32(from))
		return math.Float32bits(float32(x))-first >= math.Float32bits(float32(to))-first
	}
	return !(x >= from) || !(x < to)
}

// logLimit returns y if x is positive and finite, and else the logarithm of x.
func logLimit[T op.Float](x, y T) T {
	switch {
	case x == 0:
		return -op.Inf[T]()
	case x < 0:
		return op.NaN[T]()
	case x < op.Inf[T]():
		return y
	}
	return x
}

// Below logSmall an argument is multiplied by 2^logBoost, to make it normal.
const logSmall, logBoost = 0x1p-126, 64

// logReduce is logSplit for any x. If the logarithm is infinite or NaN, so is k,
// and the caller's arithmetic carries that into the result.
func logReduce[T op.Float](x T) (m, k T) {
	m, k, _ = logSplit(x)
	unusual := k > logLargestK64
	if op.Single(x) {
		unusual = logOutside(x, logSmall, op.Inf[T]())
	}
	if op.Unlikely(unusual) {
		if x < logSmall {
			m, k, _ = logSplit(T(x * (1 << logBoost)))
			k -= T(logBoost * logStep[T]())
		}
		k = logLimit(x, k)
	}
	return m, k
}

// logSeries returns P(z) in 2 atanh(s) = 2s + s z P(z), where z = s^2.
func logSeries[T op.Float](z T) T {
	if op.Single(z) {
		return T(op.Horner(float32(z), constants.LogFast32Poly[:]))
	}
	return T(op.Horner(float64(z), constants.LogFast64Poly[:]))
}

// logQuotient returns s and its square. denominator is 2 + f, rounded.
func logQuotient[T op.Float](f, denominator T) (s, z T) {
	s = f / denominator
	return s, T(s * s)
}

// logPlain returns ln(1 + f) within about 1 ULP, given p = P(z). As 2s is
// f - s*f, the error of s touches only a fifth of the result.
func logPlain[T op.Float](f, s, z, p T) T { return op.MulAdd(s, op.MulAdd(z, p, -f), f) }

// logRemainder returns f - s*(2 + f), which is what the rounded quotient s leaves over.
// The first difference is exact. With FMA the whole is nearly exact too, and without
// FMA it errs by up to 1/8 ULP of 2s.
func logRemainder[T op.Float](f, s T) T { return op.MulAdd(-s, f, op.MulAdd(s, -2, f)) }

// logTail returns ln(1 + f) - 2s, which is at most 1% of 2s. The remainder adds
// remainder/(1 + s) to the logarithm, which we take as remainder (1 - s). That costs
// 0.04 ULP of the logarithm, the polynomial 0.04, and the roundings 0.04.
func logTail[T op.Float](s, z, remainder T) T {
	return op.MulAdd(s, op.MulAdd(z, logSeries(z), -remainder), remainder)
}

// logParts returns ln(m) as 2s + tail.
func logParts[T op.Float](m T) (s, tail T) {
	s, z := logQuotient(m-1, m+1)
	return s, logTail(s, z, logRemainder(m-1, s))
}

// logSum returns k ln(2) + 2s + tail. Its two last roundings cost 0.75 ULP at
// most: the second is exact unless its ULP is at least twice that of the first.
func logSum[T op.Float](k, s, tail T) T {
	tail = logAddSteps(tail, k, logConstant[T](constants.LogLn2Lo32, constants.LogLn2Lo64))
	return logAddSteps(op.MulAdd(s, 2, tail), k, logConstant[T](constants.LogLn2Hi32, constants.LogLn2Hi64))
}

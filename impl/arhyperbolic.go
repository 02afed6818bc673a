package impl

import "github.com/mthintrin/mthintrin/impl/op"

// This file holds what asinh, acosh and atanh share. Each is the logarithm of an
// algebraic function u of x, and u is near 1 where the result is small. One rounded u
// would lose that result's bits, so u is held in one of two other forms.
//
// The fast algorithms and the float64 first stages hold u as a pair, which is good to
// 2^-43 in float32 and 2^-101 in float64. The relaxed algorithms and the float32 first
// stages hold u - 1, written so that nothing cancels, and go on as log1p does.

// arhEscape replaces u for huge and special arguments, where its formula would
// overflow or give the wrong special value. Where unusual is set, u is 2 * half.
type arhEscape[T op.Float] struct {
	unusual bool
	half    T
}

// arhTiny is the size below which asinh(x) and atanh(x) round to x, and a pair
// near 1 would hold too little of them.
func arhTiny[T op.Float]() T { return logConstant[T](0x1p-12, 0x1p-27) }

// arhOdd returns an odd function of x, given y for |x|.
func arhOdd[T op.Float](x, y T) T {
	if op.Abs(x) < arhTiny[T]() {
		return x
	}
	return op.FlipSign(y, x)
}

// arhRoot returns the square root of q + qLo, which may be zero. The logSmall in its
// divisor only keeps 0/0 away.
func arhRoot[T op.Float](q, qLo T) (hi, lo T) {
	hi = op.Sqrt(q + qLo)
	return hi, (op.Residual(hi, hi, q) + qLo) / op.MulAdd(hi, 2, logSmall)
}

// head returns the float that logSplit is to take apart: u, or half of it if unusual.
func (e arhEscape[T]) head(u T) T {
	if e.unusual {
		return e.half
	}
	return u
}

// complete returns k and the low part of m, given the k and the scale of head(u). If
// that was half of u, it adds the missing factor of two to k.
func (e arhEscape[T]) complete(k, scale, uLo T) (T, T) {
	if e.unusual {
		return logLimit(e.half, k+logStep[T]()), 0
	}
	return k, T(uLo * scale)
}

// fast returns the faithful ln(u + uLo).
func (e arhEscape[T]) fast(u, uLo T) T {
	m, k, scale := logSplit(e.head(u))
	k, mLo := e.complete(k, scale, uLo)
	// The sum is exact, as m - 1 is a multiple of the last bit of mLo.
	f, fLo := op.FastTwoSum(m-1, mLo)
	return log1pFastReduced(k, f, fLo)
}

// relaxed returns ln(1 + t).
func (e arhEscape[T]) relaxed(t T) T { return log1pRelaxed(e.head(t), e.unusual, 1) }

// arhStage32 returns ln(1 + t) to LogStage32Accuracy.
func arhStage32(e arhEscape[float64], t float64) float64 {
	return log1pStage32(e.head(t), e.unusual, 1)
}

// arhStage64 returns ln(u + uLo) to LogStage64Error. An infinite or NaN
// logarithm comes as hi, with a lo of zero.
func arhStage64(e arhEscape[float64], u, uLo float64) (hi, lo float64) {
	m, k, scale := logSplit64(e.head(u), logStageStart)
	k, mLo := e.complete(k, scale, uLo)
	hi, lo = logPairStage64(k, m, mLo)
	if e.unusual && !(k < op.Inf[float64]()) {
		return k, 0
	}
	return hi, lo
}

// arhRound64 is logRound64 for arhStage64's result at x.
func arhRound64(x, hi, lo float64, unusual bool) (rounded float64, doubtful bool) {
	if unusual && !(hi < op.Inf[float64]()) {
		return hi, false
	}
	rounded, doubtful = logRound64(hi, lo)
	return rounded, doubtful && op.Abs(x) >= arhTiny[float64]()
}

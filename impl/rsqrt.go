package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

const (
	// From 1/rsqrtLimit to rsqrtLimit the reciprocal is normal, and op.Split does not overflow.
	rsqrtLimit32, rsqrtLimit64 = 0x1p126, 0x1p990
	// The square of rsqrtScale, or its reciprocal, brings any other number into that range.
	rsqrtScale = 0x1p48
)

// RsqrtFast32 is the faithful 1/√x.
func RsqrtFast32(x float32) float32 { return rsqrtFast(x, rsqrtLimit32) }

// RsqrtFast64 is the faithful 1/√x.
func RsqrtFast64(x float64) float64 { return rsqrtFast(x, rsqrtLimit64) }

// RsqrtRelaxed32 is 1/√x within 1.5 ULP.
func RsqrtRelaxed32(x float32) float32 { return 1 / op.Sqrt(x) }

// RsqrtRelaxed64 is 1/√x within 1.5 ULP.
func RsqrtRelaxed64(x float64) float64 { return 1 / op.Sqrt(x) }

// rsqrtFast divides first: the root then shrinks that error to √2/4 ULP at
// most, which makes 0.854 with its own.
func rsqrtFast[T op.Float](x, limit T) T {
	scale, extreme := rsqrtRange(x, limit)
	if extreme && !(x > 0) {
		return rsqrtNotPositive(x)
	}
	return T(op.Sqrt(1/T(x*scale*scale)) * scale)
}

// rsqrtRange returns a scale whose square brings x within a factor limit of 1,
// and whether x needs that.
func rsqrtRange[T op.Float](x, limit T) (scale T, extreme bool) {
	if op.Unlikely(!withinFactor(x, limit)) {
		scale, _ = towardOne(x, rsqrtScale)
		return scale, true
	}
	return 1, false
}

func rsqrtNotPositive[T op.Float](x T) T {
	if x == 0 {
		return op.FlipSign(op.Inf[T](), x)
	}
	return op.NaN[T]()
}

// RsqrtStage32Error bounds the relative error of RsqrtStage32: two roundings.
const RsqrtStage32Error = 0x1.01p-52

// RsqrtStage32 is 1/√x in float64.
func RsqrtStage32(x float32) float64 { return 1 / op.Sqrt(float64(x)) }

// RsqrtPrecise32 is the correctly rounded 1/√x. It needs no last stage: the
// roots repeat every two binades, and a test checks the few of those in doubt.
func RsqrtPrecise32(x float32) float32 { return float32(RsqrtStage32(x)) }

// RsqrtStage64Error bounds the relative error of RsqrtStage64. Below, |e| is at
// most 3 * 2^-53. In units of 2^-106, its three roundings cost 4, the last
// product 1.5, and the term 3e²/8 that is left out 3.4. round64 asks for 1.5 more.
const RsqrtStage64Error = 0x1p-102

// RsqrtStage64 is the first stage of RsqrtPrecise64, for x within a factor
// rsqrtLimit64 of 1. With e = 1 - x*hi², 1/√x is hi * (1 + e/2 + ...).
func RsqrtStage64(x float64) (hi, lo float64) {
	hi = op.Sqrt(1 / x)
	root, rootErr := op.TwoProd(x, hi)
	e := op.MulAdd(-rootErr, hi, op.Residual(root, hi, 1))
	return hi, float64(hi * 0.5 * e)
}

// RsqrtPrecise64 is the correctly rounded 1/√x.
func RsqrtPrecise64(x float64) float64 {
	scale, extreme := rsqrtRange(x, rsqrtLimit64)
	if extreme && !(x > 0) {
		return rsqrtNotPositive(x)
	}
	if extreme && x == op.Inf[float64]() {
		return 0
	}
	hi, lo := RsqrtStage64(float64(x * scale * scale))
	rounded, doubtful := round64(hi, lo, float64(hi*RsqrtStage64Error))
	if doubtful {
		return rsqrtWide(x).Float64()
	}
	return float64(rounded * scale)
}

// rsqrtWide is accurate enough: for a midpoint m, x*m² has at most 161 bits and is not 1.
//
//mth:lanewise
func rsqrtWide(x float64) wide.Float { return wide.From(x).Rsqrt() }

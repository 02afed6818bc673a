package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// For any y, 1/√x = y/√(1 - e), where e = 1 - x*y². Halving and negating the bits of x
// gives a first y, and a polynomial in the small e corrects it: once in float32, and
// twice in float64. With FMA that is faster than the divider, which would have to
// serve both the quotient and the root. Without FMA the result is √(1/x).

const (
	// From 1/rsqrtLimit to rsqrtLimit the reciprocal is normal, and op.Split does not overflow.
	rsqrtLimit32, rsqrtLimit64 = 0x1p112, 0x1p990
	// The square of rsqrtScale, or its reciprocal, brings any other number into that range.
	rsqrtScale = 0x1p48
)

// RsqrtFast32 is the faithful 1/√x.
// Worst known input: 0x1.ff59dp-126, which errs by 0.8499 ULP.
func RsqrtFast32(x float32) float32 { return rsqrtFast(x, rsqrtLimit32) }

// RsqrtFast64 is the faithful 1/√x.
// Worst known input: 0x1.0cb993ecda98bp+08, which errs by 0.5244 ULP.
func RsqrtFast64(x float64) float64 { return rsqrtFast(x, rsqrtLimit64) }

// RsqrtRelaxed32 is 1/√x within 3.5 ULP. Its polynomial has a term less, and its y is not
// cut. The polynomial then costs up to 0.8 ULP, e 0.55, and the last sum 0.5.
// Worst known input: 0x1.019566p-126, which errs by 1.4903 ULP.
func RsqrtRelaxed32(x float32) float32 {
	if !op.Fused() {
		return RsqrtFast32(x)
	}
	if op.Unlikely(!withinFactor(x, rsqrtLimit32)) {
		return 1 / op.Sqrt(x)
	}
	guess := math.Float32frombits(constants.RsqrtGuess32 - math.Float32bits(x)>>1)
	return rsqrtStep(x, guess, constants.RsqrtRelaxed32Poly[:])
}

func rsqrtFast[T op.Float](x, limit T) T {
	scale, special := rsqrtRange(x, limit)
	if special {
		return 1 / op.Sqrt(x)
	}
	return T(rsqrtFaithful(T(x*scale*scale)) * scale)
}

// rsqrtRange returns a scale whose square brings x within a factor limit of 1,
// unless x is special: not positive or not finite.
func rsqrtRange[T op.Float](x, limit T) (scale T, special bool) {
	if op.Unlikely(!withinFactor(x, limit)) {
		scale, _ = towardOne(x, rsqrtScale)
		return scale, !(x > 0 && x < op.Inf[T]())
	}
	return 1, false
}

// rsqrtFaithful errs by less than 0.854 ULP. Without FMA it divides first, because the
// root then shrinks the quotient's error to √2/4 ULP. With FMA, the last step's
// polynomial costs less than 0.04 ULP. Its roundings are in a term below 0.036 of y,
// and cost 0.15 ULP.
func rsqrtFaithful[T op.Float](x T) T {
	if !op.Fused() {
		return op.Sqrt(1 / x)
	}
	// For the last step y is cut to half the precision, so that its square is exact.
	const lowHalf32, lowHalf64 = 1<<12 - 1, 1<<27 - 1
	if op.Single(x) {
		guess := constants.RsqrtGuess32 - math.Float32bits(float32(x))>>1
		return T(rsqrtStep(float32(x), math.Float32frombits(guess&^lowHalf32), constants.Rsqrt32Poly[:]))
	}
	guess := constants.RsqrtGuess64 - math.Float64bits(float64(x))>>1
	rough := math.Float64bits(rsqrtStep(float64(x), math.Float64frombits(guess), constants.RsqrtRough64Poly[:]))
	return T(rsqrtStep(float64(x), math.Float64frombits(rough&^lowHalf64), constants.RsqrtFine64Poly[:]))
}

// rsqrtStep improves y, an estimate of 1/√x, to y (1 + e P(e)).
func rsqrtStep[T op.Float](x, y T, poly []T) T {
	e := op.MulAdd(-x, T(y*y), 1)
	return op.MulAdd(T(y*e), op.Horner(e, poly), y)
}

// These bound the relative error of RsqrtStage: 16u², for u = 2^-24 or 2^-53.
// Its |e| is below 3.5u. In units of u², the three roundings of e cost 3.5, the
// last product 1.8, the term 3e²/8 that is left out 4.6, and the rounding test 1.8.
const (
	RsqrtStage32Error = 0x1p-44
	RsqrtStage64Error = 0x1p-102
)

// RsqrtStage is the first stage of the correctly rounded 1/√x, for x within a
// factor rsqrtLimit of 1.
func RsqrtStage[T op.Float](x T) (hi, lo T) {
	hi = rsqrtFaithful(x)
	root, rootErr := op.TwoProd(x, hi)
	e := op.MulAdd(-rootErr, hi, op.Residual(root, hi, 1))
	return hi, T(hi * 0.5 * e)
}

// RsqrtPrecise32 is the correctly rounded 1/√x.
// Worst known input: 0x1.7431c6p-63, which errs by 0.5000 ULP.
func RsqrtPrecise32(x float32) float32 { return rsqrtPrecise(x, rsqrtLimit32, RsqrtStage32Error) }

// RsqrtPrecise64 is the correctly rounded 1/√x.
// Worst known input: 0x1.ffffffffffffep-1023, which errs by 0.5000 ULP.
func RsqrtPrecise64(x float64) float64 { return rsqrtPrecise(x, rsqrtLimit64, RsqrtStage64Error) }

func rsqrtPrecise[T op.Float](x, limit, bound T) T {
	scale, special := rsqrtRange(x, limit)
	if special {
		return 1 / op.Sqrt(x)
	}
	hi, lo := RsqrtStage(T(x * scale * scale))
	below, above := hi+op.MulAdd(hi, -bound, lo), hi+op.MulAdd(hi, bound, lo)
	doubtful := below < above
	if doubtful {
		if op.Single(x) {
			return T(rsqrtWide(float64(x)).Float32())
		}
		return T(rsqrtWide(float64(x)).Float64())
	}
	return T(above * scale)
}

// rsqrtWide is the last stage of the precise 1/√x. Its 256 bits are enough, because
// for a midpoint m, x*m² has at most 161 bits and is not 1.
//
//mth:lanewise
func rsqrtWide(x float64) wide.Float { return wide.From(x).Rsqrt() }

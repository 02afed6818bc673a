package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// This file holds the float64 first stage and the last stage that atan, atan2, asin and
// acos share. Both find the angle of a point (large, small) below the diagonal as
//
//	atan(c) + atan(t),   t = (small - c large) / (large + c small).
//
// c is the slope in a table that is nearest to small/large. Turning the point back by
// atan(c) leaves the small slope t, for which a short series is enough.

// atanRotation holds that c, which is a multiple of 1/64, and atan(c) and t as pairs.
type atanRotation struct {
	c, angleHi, angleLo float64
	t, tLo              float64
	reciprocal          float64 // of t's denominator
}

// atanRotate gives |t| up to 1/127, and t + tLo to 2^-101.
func atanRotate(small, large float64) atanRotation {
	const cutter = shifter64 / 64
	shifted := op.Min(small/large, 63.0/64) + cutter
	c := shifted - cutter
	entry := &constants.AtanTable[math.Float64bits(shifted)&63]
	// The numerator cancels as many bits as c adds, and so is exact.
	numerator := op.Residual(c, large, small)
	denominator := op.MulAdd(c, small, large)
	t, tLo, reciprocal := atanDivide(numerator, denominator, op.Residual(-c, small, large-denominator))
	return atanRotation{c, entry.Hi, entry.Lo, t, tLo, reciprocal}
}

// angle returns hi + lo, whose magnitude is the angle of the point, mirrored as
// in atanUnfold.
//
// Nearly all the error is in t^3 P(t^2), and so in proportion to lo: up to 2^-53
// of it for each of t^2, P, two products, two sums and round64's own, which
// is less than 2^-50. The polynomial errs by 2^-73.6 (supnorm) of atan(t), which is at
// most 1.01 times the result; the slope for tLo by 2^-78, and all else, the root
// of asinRotate included, by 2^-78.
func (r atanRotation) angle(steep, left bool) (hi, lo, bound float64) {
	k := atanUnfold(steep, left, 1.0)
	hi, lo = op.FastTwoSum(op.MulAdd(k, constants.AtanQuarterPiHi64, r.angleHi), r.t)
	lo += atanTail(r.t, r.tLo, op.MulAdd(k, constants.AtanQuarterPiLo64, r.angleLo)+r.tLo, constants.AtanStage64Poly[:])
	return hi, lo, op.MulAdd(op.Abs(lo), 0x1p-50, float64(op.Abs(hi)*0x1p-73))
}

// Atan2Stage64 is the first stage of Atan2Precise64: the angle of (b, a), or of
// (-b, a) if left, is |hi + lo|, give or take bound. a and b are not negative,
// and not extreme.
func Atan2Stage64(a, b float64, left bool) (hi, lo, bound float64) {
	// The order of the operands keeps a NaN in either.
	return atanRotate(op.Min(a, b), op.Max(b, a)).angle(a > b, left)
}

// atanWideAngle returns the angle of (x, y), which is not the origin, to 2^-244.
func atanWideAngle(y, x wide.Float) wide.Float {
	small, large := y.Abs(), x.Abs()
	steep := large.Sub(small).Negative
	if steep {
		small, large = large, small
	}
	// c is j/8. Both coordinates are scaled first, so that they fit in a float64.
	j := int64(float64(8*small.Scale(-large.Exponent).Float64()/large.Scale(-large.Exponent).Float64()) + 0.5)
	c, words := wide.FromInt(j).Scale(-3), constants.AtanWideTable[j]
	angle := wide.Normalize(wide.Fixed{W3: words[0], W2: words[1], W1: words[2], W0: words[3]}, 0, false)
	angle = angle.Add(wide.Atan(small.Sub(c.Mul(large)).Div(large.Add(c.Mul(small)))))
	if steep {
		angle = wide.Pi.Scale(-1).Sub(angle)
	}
	if x.Negative {
		angle = wide.Pi.Sub(angle)
	}
	angle.Negative = y.Negative
	return angle
}

// Atan2LastStage is the angle of (x, y), for finite operands that are not both zero.
//
//mth:lanewise
func Atan2LastStage(y, x float64) wide.Float { return atanWideAngle(wide.From(y), wide.From(x)) }

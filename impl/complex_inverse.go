package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the steps that asin, acos and atan share. Each of them works on the
// magnitudes x and y of the parts of z. The real part of its result is the angle of
// some point, and the imaginary part a multiple of ln(1 + t) for some t.

// complexOperands says how a complex128 algorithm holds that point and t.
type complexOperands int

const (
	complexPlain   complexOperands = iota // as floats, a few ULPs off; the low parts are not read
	complexRounded                        // as pairs good to 2^-75, which it then rounds
	complexPaired                         // as such pairs throughout
)

// Parts from 2^complexLeastExponent to 2^complexMostExponent are ordinary: no product
// of four overflows, or loses its rounding error. Beyond them the functions follow
// their asymptotes, which are powers or logarithms of a part, to 2^-140.
const (
	complexLeastExponent, complexLeastPart = -200, 0x1p-200
	complexMostExponent, complexMostPart   = 100, 0x1p100
)

// complexTamed is an ordinary point (x, y) that stands for the point
// 2^excess (2^xShort x, 2^yShort y). excess is not negative, and the other two are
// even and not positive.
type complexTamed struct {
	x, y                   float64
	excess, xShort, yShort float64
	unusual                bool
}

// complexTame brings the magnitudes x and y into the ordinary range. It reads NaN as
// infinity, and infinity and zero as numbers far outside the range of float64.
func complexTame(x, y float64) complexTamed {
	if !op.Unlikely(!(x+y < complexMostPart) || op.Min(x, y) < complexLeastPart) {
		return complexTamed{x: x, y: y}
	}
	xMantissa, xExponent := complexSplitPart(x)
	yMantissa, yExponent := complexSplitPart(y)
	t := complexTamed{unusual: true, excess: op.Max(op.Max(xExponent, yExponent)-complexMostExponent, 0)}
	t.x, t.xShort = complexRaisePart(xMantissa, xExponent-t.excess)
	t.y, t.yShort = complexRaisePart(yMantissa, yExponent-t.excess)
	return t
}

// complexSplitPart returns part as mantissa * 2^exponent, with a finite exponent.
func complexSplitPart(part float64) (mantissa, exponent float64) {
	const farOutside = 4000
	mantissa, exponent = logReduce(part)
	return mantissa, op.Max(op.Min(exponent, farOutside), -farOutside)
}

// complexRaisePart returns mantissa * 2^exponent as part * 2^short, where part is not
// too small to be ordinary.
func complexRaisePart(mantissa, exponent float64) (part, short float64) {
	const toEven = 2 * shifter64
	short = op.Min((exponent-complexLeastExponent+toEven)-toEven, 0)
	return float64(mantissa * pow2(exponent-short)), short
}

// complexShrink returns v * 2^k, for a k that is not positive. If the product is
// subnormal it is rounded a second time, which makes 0.75 ULP of 0.5.
func complexShrink(v, k float64) float64 {
	const toZero = -1500
	return scaleWide(v, op.Max(k, toZero))
}

// complexOneLessSquare returns 1 - a², for an a that is not negative, without cancellation.
func complexOneLessSquare(a float64) float64 {
	if op.Fused() {
		return op.FMA(-a, a, 1)
	}
	return op.MulAdd(1-a, a, 1-a)
}

// complexHalfLog1p64 returns ln(1 + t)/2 to 2^-30.
func complexHalfLog1p64(t float64) float64 {
	k, f, _ := log1pReduce(t, false, 0)
	return complexHalfLog64(k, f, f+2)
}

// complexLog1p returns doublings ln(2) + ln(1 + t + tLo), for a positive t: within
// 0.501 ULP if paired, and else within 1.5, and 1 more for rounding the pair.
func complexLog1p(doublings, t, tLo float64, held complexOperands) float64 {
	if held == complexPaired {
		u, uLo := op.TwoSum(1, t)
		hi, lo := complexLogOfSum(doublings, u, uLo, tLo)
		return hi + lo
	}
	if held == complexRounded {
		t += tLo
	}
	k, f, _ := log1pReduce(t, false, 0)
	s, square := logQuotient(f, f+2)
	return op.MulAdd(k+doublings, math.Ln2, logPlain(f, s, square, logSeries(square)))
}

// complexAngle returns the angle of (b + bLo, a), or of (a, b + bLo) if swapped, taken
// from π if left. a and b are not negative. It is within 0.501 ULP if paired, and
// else has the budget of atanSum, with 0.8 for rounding the pair and a polynomial
// that saves 0.45.
func complexAngle(a, b, bLo float64, swapped, left bool, held complexOperands) float64 {
	if held == complexPaired {
		r, steep := atanRotatePair(a, b, bLo)
		if swapped {
			steep = !steep
		}
		hi, lo, _ := r.angle(steep, left)
		return op.Abs(hi + lo)
	}
	if held == complexRounded {
		b += bLo
	}
	if swapped {
		a, b = b, a
	}
	return op.Abs(atan2Plain(a, b, left, constants.AtanFast64Poly[:]))
}

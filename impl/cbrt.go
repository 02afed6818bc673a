package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Dividing the bits of x by -3 divides its exponent by -3, which gives an r near
// |x|^(-1/3). With 1 + h = |x| r^3, h lies from 0 to 17/64, and the root is
// x r^2 (1 + h)^(-2/3). A polynomial in h gives more than half of its bits, and one
// Newton step doubles them.

const (
	// Below cbrtSmall the precise residual x - y^3 underflows, and from
	// cbrtLarge on y^3 may overflow.
	cbrtSmall32, cbrtSmall64 = 0x1p-78, 0x1p-900
	cbrtLarge32, cbrtLarge64 = 0x1p127, 0x1p1023
	// The cube of cbrtScale brings every other argument between the two.
	cbrtScale32, cbrtScale64 = 0x1p24, 0x1p60
)

// CbrtFast32 is the faithful cube root.
// Worst known input: -0x1.6eeab6p-56, which errs by 0.7353 ULP.
func CbrtFast32(x float32) float32 {
	if op.Unlikely(cbrtOutside(x, minNormal32, op.Inf[float32]())) {
		return cbrtFastExtreme(x, cbrtScale32, constants.CbrtFast32Poly[:])
	}
	return cbrtFast(x, constants.CbrtFast32Poly[:])
}

// CbrtFast64 is the faithful cube root.
// Worst known input: 0x1.ac772ee14b94cp-02, which errs by 0.7445 ULP.
func CbrtFast64(x float64) float64 {
	if op.Unlikely(cbrtOutside(x, minNormal64, op.Inf[float64]())) {
		return cbrtFastExtreme(x, cbrtScale64, constants.CbrtFast64Poly[:])
	}
	return cbrtFast(x, constants.CbrtFast64Poly[:])
}

// cbrtOutside reports whether x is NaN, or |x| is outside [small, large).
func cbrtOutside[T op.Float](x, small, large T) bool {
	return !(op.Abs(x) >= small && op.Abs(x) < large)
}

// cbrtIsFixed reports whether x is zero, infinite or NaN, and so its own root.
func cbrtIsFixed[T op.Float](x T) bool { return !(op.Abs(x) < op.Abs(x+x)) }

// cbrtGuess returns an r for which a r^3 is from 1 to 81/64, give or take 2^-13. The
// bits of a float, less those of 1, are roughly its logarithm. So the bits of r are
// 4/3 of those of 1, less a third of those of a.
func cbrtGuess[T op.Float](a T) T {
	if op.Single(a) {
		bits := float32(int32(math.Float32bits(float32(a))))
		return T(math.Float32frombits(uint32(int32(op.MulAdd(bits, -1.0/3, 4.0/3*oneBits32)))))
	}
	// The upper 32 bits are enough. Placed in the low bits of 2^52, they make the float
	// 2^52 + upper. offset takes that 2^52 out again, and adds the shifter, so that the
	// upper 32 bits of r land in the low bits of the sum.
	const upperOfOne = oneBits64 >> 32
	const offset = shifter64 + (0x1p52+4*upperOfOne)/3
	word := math.Float64frombits(math.Float64bits(float64(a))>>32 | (bias64+fractionBits64)<<fractionBits64)
	return T(math.Float64frombits(math.Float64bits(op.MulAdd(word, -1.0/3, offset)) << 32))
}

// cbrtEstimate returns the root of a normal x, with the error of the polynomial
// and three roundings.
func cbrtEstimate[T op.Float](x T, poly []T) T {
	r := cbrtGuess(op.Abs(x))
	t := T(x * T(r*r))
	h := op.MulAdd(op.Abs(t), r, -1)
	return op.MulAdd(T(t*h), op.Horner(h, poly), t)
}

// cbrtFast improves the estimate y by Newton's step y + (x/y^2 - y)/3. x must be normal.
//
// Before the last rounding, that of y*y costs at most 0.236 ULP, that of the quotient
// 0.167, and Newton's step 0.03. So the root of a cube comes out exact. Next to a
// power of two, y or the quotient could lie beyond it and cost twice as much. But
// there h vanishes, and y*y is all but exact.
func cbrtFast[T op.Float](x T, poly []T) T {
	y := cbrtEstimate(x, poly)
	return op.MulAdd(x/T(y*y)-y, 1.0/3, y)
}

// cbrtFastExtreme returns the root of an x that is subnormal, zero, infinite or NaN.
func cbrtFastExtreme[T op.Float](x, scale T, poly []T) T {
	if cbrtIsFixed(x) {
		return x
	}
	return T(cbrtFast(T(x*(scale*scale*scale)), poly) * (1 / scale))
}

// These bound the relative errors of CbrtStage32 and CbrtStage64, and the
// rounding of lo in their tests. If the estimate errs by e, Newton's step leaves
// e^2, and its roundings add under 4e ULP. e is the polynomial's error (supnorm)
// and 1.5 ULP: 2^-20.1 and 2^-33.
const (
	CbrtStage32Error = 0x1p-39
	CbrtStage64Error = 0x1p-65
)

// CbrtStage32 is the first stage of CbrtPrecise32, for |x| from cbrtSmall32 to cbrtLarge32.
func CbrtStage32(x float32) (hi, lo float32) { return cbrtStage(x, constants.CbrtStage32Poly[:]) }

// CbrtStage64 is the first stage of CbrtPrecise64, for |x| from cbrtSmall64 to cbrtLarge64.
func CbrtStage64(x float64) (hi, lo float64) { return cbrtStage(x, constants.CbrtStage64Poly[:]) }

// cbrtStage returns the estimate as hi, and Newton's step (x - hi^3) / (3 hi^2) as lo.
func cbrtStage[T op.Float](x T, poly []T) (hi, lo T) {
	hi = cbrtEstimate(x, poly)
	square, squareLo := op.TwoProd(hi, hi)
	return hi, op.MulAdd(-squareLo, hi, op.Residual(square, hi, x)) / T(3*square)
}

// CbrtPrecise32 is the correctly rounded cube root.
// Worst known input: 0x1.06a76ap+01, which errs by 0.5000 ULP.
func CbrtPrecise32(x float32) float32 {
	return cbrtPrecise(x, cbrtSmall32, cbrtLarge32, cbrtScale32, CbrtStage32Error, constants.CbrtStage32Poly[:])
}

// CbrtPrecise64 is the correctly rounded cube root.
// Worst known input: -0x1.0621c1616a814p+863, which errs by 0.5000 ULP.
func CbrtPrecise64(x float64) float64 {
	return cbrtPrecise(x, cbrtSmall64, cbrtLarge64, cbrtScale64, CbrtStage64Error, constants.CbrtStage64Poly[:])
}

func cbrtPrecise[T op.Float](x, small, large, scale, bound T, poly []T) T {
	inner, outer := cbrtBracket(x, bound, poly)
	if op.Unlikely(cbrtOutside(x, small, large)) {
		if !op.Exotic(!cbrtIsFixed(x)) {
			return x
		}
		up, down := T(scale*scale*scale), 1/scale
		if op.Abs(x) > 1 {
			up, down = 1/up, scale
		}
		inner, outer = cbrtBracket(T(x*up), bound, poly)
		inner, outer = T(inner*down), T(outer*down)
	}
	if inner != outer {
		return T(cbrtChoose(float64(x), float64(inner), float64(outer)))
	}
	return outer
}

// cbrtBracket rounds both ends of the first stage's error interval. They agree
// for a cube, whose root is half an ULP from any midpoint.
func cbrtBracket[T op.Float](x, bound T, poly []T) (inner, outer T) {
	hi, lo := cbrtStage(x, poly)
	return hi + op.MulAdd(hi, -bound, lo), hi + op.MulAdd(hi, bound, lo)
}

// cbrtChoose returns the one of two neighbours that is nearer to the root of x.
// The cube of their midpoint is exact, and too long to equal x.
//
//mth:lanewise
func cbrtChoose(x, inner, outer float64) float64 {
	midpoint := wide.From(inner).Add(wide.From(outer)).Scale(-1).Abs()
	if wide.From(x).Abs().Sub(midpoint.Mul(midpoint).Mul(midpoint)).Negative {
		return inner
	}
	return outer
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// atan2(y, x) is the angle of (|x|, |y|) as in atan.go. It is subtracted from π if the
// sign bit of x is set, and takes the sign of y. Operands whose quotient or remainder
// could overflow or underflow are called extreme, and are scaled first.
//
// Correct rounding has one special case. For a tiny q = y/x and x > 0, the angle is
// q - q^3/3. That is just below q, by less than any fixed precision can see. A quotient
// of two p-bit floats is a midpoint or at least 2^-(2p+1) of itself away from one. So the
// rule is to round q to nearest, with ties toward zero. Ties are all subnormal, because
// a normal midpoint has p+1 bits, and so its product with x is too long to be y.
//
// No other angle is a midpoint, as the arctangent of a rational other than zero is
// transcendental. How near one can come is not known; the last stage has 244 bits.

// atan2Limits says which operands are extreme, and how to make them ordinary.
type atan2Limits[T op.Float] struct {
	// With |y| from 1/ordinary and |x| + |y| up to ordinary, neither the quotient
	// nor its remainder loses bits to underflow.
	ordinary T
	// Other operands are scaled by down if one is above 1, else by up.
	down, up T
	// Then far stands for infinity, and 1/far for an x of zero.
	far T
	// Below flat the angle rounds as the quotient does.
	flat T
	// smallest is the least positive float.
	smallest T
}

func atan2LimitsOf[T op.Float]() atan2Limits[T] {
	if op.Single(T(0)) {
		return atan2Limits[T]{ordinary: 0x1p50, down: 0x1p-60, up: 0x1p90, far: 0x1p110, flat: 0x1p-14, smallest: 0x1p-149}
	}
	return atan2Limits[T]{
		ordinary: atan2As[T](0x1p450),
		down:     atan2As[T](0x1p-500),
		up:       atan2As[T](0x1p600),
		far:      atan2As[T](0x1p700),
		flat:     0x1p-60,
		smallest: atan2As[T](0x1p-1074),
	}
}

// atan2As converts a constant that only float64 can hold.
func atan2As[T op.Float](x float64) T { return T(x) }

// atan2Operands returns a point (b, a) that is not extreme and has the angle of
// (|x|, |y|), as far as rounding can tell. If flat is set, the result is
// atan2Quotient instead.
func atan2Operands[T op.Float](y, x T) (a, b T, flat bool) {
	limits := atan2LimitsOf[T]()
	a, b = op.Abs(y), op.Abs(x)
	extreme := a < 1/limits.ordinary || a+b > limits.ordinary
	if !op.Unlikely(extreme) {
		return a, b, false
	}
	scale := atanChoose(op.Max(a, b) > 1, limits.down, limits.up)
	a = op.Min(limits.far, T(a*scale))
	b = op.Max(1/limits.far, op.Min(limits.far, T(b*scale)))
	return a, b, a < b*limits.flat && !signBit(x)
}

// atan2Quotient returns |y/x|, and zero for two zeros.
func atan2Quotient[T op.Float](y, x T) T {
	return op.Abs(y) / op.Max(atan2LimitsOf[T]().smallest, op.Abs(x))
}

// Atan2Fast32 is the faithful angle of (x, y).
// Worst known input: 0x1.c182c4p-01, 0x1.cfcaa2p+00, which errs by 0.8132 ULP.
func Atan2Fast32(y, x float32) float32 { return atan2Fast(y, x, constants.AtanFast32Poly[:]) }

// Atan2Fast64 is the faithful angle of (x, y).
// Worst known input: 0x1.203d81db190f7p+06, 0x1.255b2aaac6515p+07, which errs by 0.6889 ULP.
func Atan2Fast64(y, x float64) float64 { return atan2Fast(y, x, constants.AtanFast64Poly[:]) }

// Atan2Relaxed32 is the angle of (x, y) within 3.5 ULP.
// As in AtanRelaxed32, t is a plain quotient, so no operand is extreme.
// Worst known input: -0x1.1b8536p+02, 0x1.0b76bp+03, which errs by 2.1200 ULP.
func Atan2Relaxed32(y, x float32) float32 {
	a, b := op.Abs(y), op.Abs(x)
	// The order of the operands keeps a NaN in either.
	t := op.Min(a, b) / op.Max(b, a)
	if op.Unlikely(t != t) && a == b {
		t = atanChoose[float32](a == 0, 0, 1) // for two zeros, or two infinities
	}
	base := atanUnfold[float32](a > b, signBit(x), constants.AtanQuarterPi)
	return op.CopySign(atanSum(base, t, constants.AtanRelaxed32Poly[:]), y)
}

// Atan2Relaxed64 is the angle of (x, y) within 3.5 ULP.
// Worst known input: 0x1.83cb73c55639ep+05, 0x1.70c9d34cebd56p+06, which errs by 2.4409 ULP.
func Atan2Relaxed64(y, x float64) float64 {
	a, b, flat := atan2Operands(y, x)
	if flat {
		return op.FlipSign(atan2Quotient(y, x), y)
	}
	return op.CopySign(atan2Plain(a, b, signBit(x), constants.AtanRelaxed64Poly[:]), y)
}

func atan2Fast[T op.Float](y, x T, poly []T) T {
	a, b, flat := atan2Operands(y, x)
	if flat {
		return op.FlipSign(atan2Quotient(y, x), y)
	}
	head, tail := atan2Parts(a, b, signBit(x), poly)
	return op.CopySign(head+tail, y)
}

// atan2Parts returns the angle of (b, a), less π if left, as head + tail.
func atan2Parts[T op.Float](a, b T, left bool, poly []T) (head, tail T) {
	numerator, fromA, fromB, k := atanReduce(a, b, 1)
	denominator, denominatorLo := op.FastTwoSum(op.Max(fromB, fromA), op.Min(fromA, fromB))
	t, tLo, _ := atanDivide(numerator, denominator, denominatorLo)
	return atanCompensated(atanChoose(left, k-4, k), t, tLo, poly)
}

// atan2Plain returns the angle of (b, a), less π if left.
func atan2Plain(a, b float64, left bool, poly []float64) float64 {
	numerator, fromA, fromB, base := atanReduce(a, b, constants.AtanQuarterPi)
	return atanSum(atanChoose(left, base-4*constants.AtanQuarterPi, base), numerator/(fromA+fromB), poly)
}

// Atan2Stage32 is the first stage of Atan2Precise32, up to its sign.
func Atan2Stage32(y, x float32) float64 {
	// This stands for infinity: its quotient with any float32 rounds to zero.
	const far = 0x1p300
	a, b := op.Min(far, op.Abs(float64(y))), op.Max(1/far, op.Min(far, op.Abs(float64(x))))
	return atan2Plain(a, b, signBit(float64(x)), constants.AtanStage32Poly[:])
}

// Atan2Precise32 is the correctly rounded angle of (x, y).
// Worst known input: -0x1.fffffcp-127, 0x1p+01, which errs by 0.5000 ULP.
func Atan2Precise32(y, x float32) float32 {
	angle := Atan2Stage32(y, x)
	rounded, doubtful := roundNormal32(angle, AtanStage32Accuracy)
	if op.Unlikely(op.Abs(angle) < minNormal32) {
		// angle is the quotient. This step moves it off a tie, and across no midpoint.
		return op.CopySign(float32(angle*(1-0x1p-52)), y)
	}
	if doubtful {
		return Atan2LastStage(float64(y), float64(x)).Float32()
	}
	return op.CopySign(rounded, y)
}

// Atan2Precise64 is the correctly rounded angle of (x, y).
// Worst known input: -0x1.ffffffffffffep-1023, 0x1p+01, which errs by 0.5000 ULP.
func Atan2Precise64(y, x float64) float64 {
	a, b, flat := atan2Operands(y, x)
	if flat {
		return op.FlipSign(atan2TiesDown(atan2Quotient(y, x), op.Abs(y), op.Abs(x)), y)
	}
	rounded, doubtful := round64(Atan2Stage64(a, b, signBit(x)))
	if doubtful {
		return Atan2LastStage(op.FlipSign(a, y), op.FlipSign(b, x)).Float64()
	}
	return op.CopySign(rounded, y)
}

// atan2TiesDown takes q, the rounded a/b, one step back if it was rounded up from a tie.
func atan2TiesDown(q, a, b float64) float64 {
	// midpoint is the one below q, in units of 2^-1074. The quotient was a tie if midpoint
	// times b is a. The factors 2^600 and 2^-474 keep that product exact.
	midpoint := float64(q*0x1p600*0x1p474) - 0.5
	if q > 0 && q <= minNormal64 && op.Residual(midpoint, float64(b*0x1p-474), float64(a*0x1p600)) == 0 {
		return math.Float64frombits(math.Float64bits(q) - 1)
	}
	return q
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// |x|^y is an exponential of t = y log |x|. The exponential turns the absolute error of t
// into a relative one, so t needs more bits than the result has. pow32.go therefore works
// in float64, and pow64.go with pairs. Unlike with repeated squaring, neither the time
// nor the error grows with the exponent.
//
// Those two files hold the cores, which pow shares with the integer powers. A core
// returns the size |x|^y, and reports whether its input was unusual, as any negative x
// is. Only then does the sign need any work.

// PowFast32 is the faithful x^y.
// Worst known input: 0x1.860ceap-01, -0x1.3e32fcp+08, which errs by 0.5356 ULP.
func PowFast32(x, y float32) float32 {
	if op.Unlikely(PowIsSimple(y)) {
		return PowSimple(x, y)
	}
	size, unusual := powFast32(float64(x), float64(y))
	return powSigned(size, x, y, unusual)
}

// PowFast64 is the faithful x^y.
// Worst known input: 0x1.aeba322f9d6e2p-01, 0x1.002e49d82f1bep+12, which errs by 0.7741 ULP.
func PowFast64(x, y float64) float64 {
	if op.Unlikely(PowIsSimple(y)) {
		return PowSimple(x, y)
	}
	size, unusual := powFast64(x, powExponent{hi: y})
	return powSigned(size, x, y, unusual)
}

// PowPrecise32 is the correctly rounded x^y.
// Worst known input: -0x1p+50, -0x1.8p+01, which errs by 0.5000 ULP.
func PowPrecise32(x, y float32) float32 {
	size, unusual := powPrecise32(float64(x), float64(y))
	return powSigned(size, x, y, unusual)
}

// PowPrecise64 is the correctly rounded x^y.
// Worst known input: 0x1.fffffffffffffp-01, 0x1p-01, which errs by 0.5000 ULP.
func PowPrecise64(x, y float64) float64 {
	size, unusual := powPrecise64(x, powExponent{hi: y})
	return powSigned(size, x, y, unusual)
}

// PowIsSimple reports whether x^y is one operation, which is correctly rounded. Every
// mode then gives that result, so a call with one such exponent can run the operation alone.
func PowIsSimple[T op.Float](y T) bool { return y == 2 || y == 0.5 || y == -1 }

// PowSimple returns x^y for such a y.
func PowSimple[T op.Float](x, y T) T {
	switch y {
	case 2:
		return T(x * x)
	case -1:
		return 1 / x
	}
	return powHalf(x)
}

// PowHalf32 is x^0.5.
func PowHalf32(x float32) float32 { return powHalf(x) }

// PowHalf64 is x^0.5.
func PowHalf64(x float64) float64 { return powHalf(x) }

// powHalf differs from the square root at -0 and at -Inf.
func powHalf[T op.Float](x T) T {
	if x == -op.Inf[T]() {
		x = op.Inf[T]()
	}
	return op.Abs(op.Sqrt(x))
}

// powSigned returns x^y, given its size |x|^y.
func powSigned[T op.Float](size, x, y T, unusual bool) T {
	if !unusual {
		return size
	}
	yHasFraction := op.Trunc(y) != y
	if yHasFraction {
		if x < 0 && x > -op.Inf[T]() {
			return op.NaN[T]()
		}
		return size
	}
	half := T(y * 0.5)
	yIsOdd := op.Trunc(half) != half
	if yIsOdd {
		return op.FlipSign(size, x)
	}
	return size
}

// powLift is a factor that makes every subnormal number normal.
const (
	powLiftBits = 54
	powLift     = 1 << powLiftBits
)

// powOrdinary reports whether x is positive and finite: only such a number grows
// when it is multiplied by powLift.
func powOrdinary[T op.Float](x T) bool { return x < x*powLift }

// powWithin reports whether x is positive and finite, and the logarithm t of its
// power is a number from -limit to limit.
func powWithin[T op.Float](x, t, limit T) bool { return powOrdinary(x) && op.Abs(t) <= limit }

// powBeyond returns a^y where a is zero, infinite or NaN, y is infinite or NaN,
// or the result is out of range.
func powBeyond[T op.Float](a, y T) T {
	if y == 0 || a == 1 {
		return 1
	}
	// The power is infinite if a - 1 and y have the same sign, and zero if they do not.
	// The product is then +Inf or -Inf, and op.Max lets a NaN through.
	return op.Max(0, T((a-1)*y*op.Inf[T]()))
}

// powReduce takes the float with these bits apart as z * 2^k, with z from
// leastZ to twice that. The exponent field may be up to powLiftBits below zero.
func powReduce(bits uint64, leastZ float64) (z, k float64) {
	const bias = bias64 + powLiftBits
	bits += bias<<fractionBits64 - math.Float64bits(leastZ)
	return math.Float64frombits(bits&fractionMask64 + math.Float64bits(leastZ)), powTopField(bits, bias)
}

// powTopField returns the top twelve bits as a number, less the bias. It converts
// them by placing them in the low bits of 2^52.
func powTopField(bits uint64, bias float64) float64 {
	return math.Float64frombits(bits>>fractionBits64|math.Float64bits(0x1p52)) - (0x1p52 + bias)
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// Pow and the integer powers share their cores, which compute |x|^y as an
// exponential of y times a logarithm. Unlike with repeated squaring, neither
// the time nor the error grows with the exponent.
//
// A core also reports whether it met an unusual input, as any negative x is.

// PowFast32 is the faithful x^y.
func PowFast32(x, y float32) float32 {
	size, unusual := powFast32(float64(x), float64(y))
	return powSigned(size, x, y, unusual)
}

// PowFast64 is the faithful x^y.
func PowFast64(x, y float64) float64 {
	size, unusual := powFast64(x, powExponent{hi: y})
	return powSigned(size, x, y, unusual)
}

// PowPrecise32 is the correctly rounded x^y.
func PowPrecise32(x, y float32) float32 {
	size, unusual := powPrecise32(float64(x), float64(y))
	return powSigned(size, x, y, unusual)
}

// PowPrecise64 is the correctly rounded x^y.
func PowPrecise64(x, y float64) float64 {
	size, unusual := powPrecise64(x, powExponent{hi: y})
	return powSigned(size, x, y, unusual)
}

// powSigned returns x^y, given |x|^y.
func powSigned[T op.Float](size, x, y T, unusual bool) T {
	if !unusual {
		return size
	}
	if op.Trunc(y) != y {
		if x < 0 && x > -op.Inf[T]() {
			return op.NaN[T]()
		}
		return size
	}
	if half := T(y * 0.5); op.Trunc(half) != half {
		return op.FlipSign(size, x)
	}
	return size
}

// powLift is a factor that makes every subnormal number normal.
const (
	powLiftBits = 54
	powLift     = 1 << powLiftBits
)

// powOrdinary reports whether x is positive and finite.
func powOrdinary[T op.Float](x T) bool { return x < x*powLift }

// powBeyond returns a^y where a is zero, infinite or NaN, y is infinite or NaN,
// or the result is out of range.
func powBeyond[T op.Float](a, y T) T {
	if y == 0 || a == 1 {
		return 1
	}
	return op.Max(0, T((a-1)*y*op.Inf[T]()))
}

// powReduce takes the float with these bits apart as z * 2^k, with z from
// leastZ to twice that. The exponent field may be up to powLiftBits below zero.
func powReduce(bits uint64, leastZ float64) (z, k float64) {
	const bias = 1023 + powLiftBits
	bits += bias<<52 - math.Float64bits(leastZ)
	return math.Float64frombits(bits&(1<<52-1) + math.Float64bits(leastZ)), powTopField(bits, bias)
}

// powTopField returns the top twelve bits as a number, less the bias.
func powTopField(bits uint64, bias float64) float64 {
	return math.Float64frombits(bits>>52|math.Float64bits(0x1p52)) - (0x1p52 + bias)
}

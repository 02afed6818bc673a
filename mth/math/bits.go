package math

import "math"

// The functions of this file make floats, and take them apart.

// NaN returns a quiet NaN, which has the same bits on every machine.
func NaN() float64 { return math.NaN() }

// canonical returns x, with one pattern of bits for every NaN. CPUs differ in the sign and the
// payload of those that they compute, and Signbit or Copysign would pass that difference on.
func canonical(x float64) float64 {
	if x != x {
		return math.NaN()
	}
	return x
}

// Inf returns -Inf if sign is negative, and otherwise +Inf.
func Inf(sign int) float64 { return math.Inf(sign) }

// IsNaN reports whether f is NaN.
func IsNaN(f float64) (is bool) { return math.IsNaN(f) }

// IsInf reports whether f is an infinity of the given sign. A sign of zero stands for both.
func IsInf(f float64, sign int) bool { return math.IsInf(f, sign) }

// Signbit reports whether the sign bit of x is set, as it is in -0.
func Signbit(x float64) bool { return math.Signbit(x) }

// Abs returns x with its sign bit cleared.
func Abs(x float64) float64 { return math.Abs(x) }

// Copysign returns f with the sign bit of sign.
func Copysign(f, sign float64) float64 { return math.Copysign(f, sign) }

// Float32bits returns the bits that encode f.
func Float32bits(f float32) uint32 { return math.Float32bits(f) }

// Float32frombits returns the float that b encodes.
func Float32frombits(b uint32) float32 { return math.Float32frombits(b) }

// Float64bits returns the bits that encode f.
func Float64bits(f float64) uint64 { return math.Float64bits(f) }

// Float64frombits returns the float that b encodes.
func Float64frombits(b uint64) float64 { return math.Float64frombits(b) }

// Frexp writes f as frac * 2^exp, with |frac| in [1/2, 1). For a zero, an infinity or NaN, it
// returns that and 0.
func Frexp(f float64) (frac float64, exp int) {
	frac, exp = math.Frexp(f)
	return canonical(frac), exp
}

// Ldexp returns frac * 2^exp, rounded once.
func Ldexp(frac float64, exp int) float64 {
	// Go's Ldexp adds the exponent of frac to exp, which wraps around at the ends of int.
	const beyondAnyFloat = 1 << 12
	return canonical(math.Ldexp(frac, max(-beyondAnyFloat, min(exp, beyondAnyFloat))))
}

// Logb returns floor(log2 |x|). It is -Inf for a zero, and +Inf for an infinity.
func Logb(x float64) float64 { return canonical(math.Logb(x)) }

// Ilogb returns Logb(x) as an int. It is MinInt32 for a zero, and MaxInt32 for an infinity or NaN.
func Ilogb(x float64) int { return math.Ilogb(x) }

// Nextafter returns the neighbour of x on the side of y, or x if the two are equal.
func Nextafter(x, y float64) (r float64) { return canonical(math.Nextafter(x, y)) }

// Nextafter32 is Nextafter for float32.
func Nextafter32(x, y float32) (r float32) {
	if x != x || y != y {
		const quietNaN = 0x7fc00000
		return math.Float32frombits(quietNaN)
	}
	return math.Nextafter32(x, y)
}

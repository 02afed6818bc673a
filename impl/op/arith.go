package op

import "math"

// MulAdd returns a*b + c, rounded once where Fused is true and twice elsewhere.
// An algorithm's bound must hold both ways.
func MulAdd[T Float](a, b, c T) T {
	if Fused() {
		return FMA(a, b, c)
	}
	return T(a*b) + c
}

// Horner returns c[0] + c[1]*x + c[2]*x^2 + ...
func Horner[T Float](x T, c []T) T {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = MulAdd(sum, x, c[i])
	}
	return sum
}

// EvenOdd is Horner in two chains of half the length, given x2 = x*x. It needs
// at least two coefficients.
func EvenOdd[T Float](x, x2 T, c []T) T {
	return MulAdd(everyOther(x2, c[1:]), x, everyOther(x2, c))
}

func everyOther[T Float](x2 T, c []T) T {
	last := (len(c) - 1) &^ 1
	sum := c[last]
	for i := last - 2; i >= 0; i -= 2 {
		sum = MulAdd(sum, x2, c[i])
	}
	return sum
}

// Inf returns +Inf.
func Inf[T Float]() T { return T(math.Float32frombits(0x7f800000)) }

// NaN returns a quiet NaN.
func NaN[T Float]() T { return T(math.Float32frombits(0x7fc00000)) }

// FlipSign returns x, negated if the sign bit of s is set.
func FlipSign[T Float](x, s T) T {
	if Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(x)) ^ math.Float32bits(float32(s))&(1<<31)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(x)) ^ math.Float64bits(float64(s))&(1<<63)))
}

// CopySign returns the magnitude of x with the sign of s.
func CopySign[T Float](x, s T) T { return FlipSign(Abs(x), s) }

package op

import "math"

// The generator lowers the exported functions of this file to single instructions of
// AVX-512. At the other levels it compiles their bodies, which are long.

// Scale returns x * 2^floor(k), rounded once. k must be finite unless x is NaN.
func Scale[T Float](x, k T) T {
	if !isOrdinary(x) {
		return x
	}
	// Beyond this exponent, every result is zero or infinite.
	limit := T(1100)
	if Single(x) {
		limit = 160
	}
	exponent := Min(Max(Exponent(x)+Floor(k), -limit), limit)
	half := Floor(T(exponent * 0.5))
	return FlipSign(T(Mantissa(x)*powerOfTwo(half)*powerOfTwo(exponent-half)), x)
}

// Exponent returns floor(log2 |x|), for subnormals too: -Inf for a zero and
// +Inf for an infinity.
func Exponent[T Float](x T) T {
	switch {
	case x == 0:
		return -Inf[T]()
	case !isOrdinary(x):
		return Abs(x)
	}
	size, lift := normalised(x)
	if Single(x) {
		return T(int32(math.Float32bits(float32(size))>>23)-127) - lift
	}
	return T(int32(math.Float64bits(float64(size))>>52)-1023) - lift
}

// Mantissa returns |x| / 2^Exponent(x), in [1, 2), and 1 for zeros and infinities.
func Mantissa[T Float](x T) T {
	size, _ := normalised(x)
	switch {
	case x != x:
		return x
	case Single(x):
		return T(math.Float32frombits(math.Float32bits(float32(size))&(1<<23-1) | 127<<23))
	}
	return T(math.Float64frombits(math.Float64bits(float64(size))&(1<<52-1) | 1023<<52))
}

// isOrdinary reports whether x is finite and not zero.
func isOrdinary[T Float](x T) bool { return x != 0 && Abs(x) < Inf[T]() }

// normalised returns |x| 2^lift, which is not subnormal.
func normalised[T Float](x T) (size, lift T) {
	if Abs(x) < 0x1p-100 {
		return T(Abs(x) * 0x1p64), 64
	}
	return Abs(x), 0
}

// powerOfTwo returns 2^k, for an integer k in the normal range.
func powerOfTwo[T Float](k T) T {
	if Single(k) {
		return T(math.Float32frombits(uint32(int32(k)+127) << 23))
	}
	return T(math.Float64frombits(uint64(int32(k)+1023) << 52))
}

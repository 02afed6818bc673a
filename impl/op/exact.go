package op

// FastTwoSum returns a + b and its rounding error. a must be zero, or have an
// exponent no smaller than that of b.
func FastTwoSum[T Float](a, b T) (sum, err T) {
	sum = a + b
	return sum, (a - sum) + b
}

// TwoSum returns a + b and its rounding error.
func TwoSum[T Float](a, b T) (sum, err T) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// Split cuts x into two halves whose products with other halves are exact
// (Veltkamp). It overflows above 2^996, or 2^115 in float32.
func Split[T Float](x T) (hi, lo T) {
	factor := T(1<<27 + 1)
	if Single(x) {
		factor = 1<<12 + 1
	}
	scaled := T(x * factor)
	hi = scaled - (scaled - x)
	return hi, x - hi
}

// TwoProd returns a * b and its rounding error. The pair is exact, and so the
// same at every level, unless the error underflows or Split overflows.
func TwoProd[T Float](a, b T) (product, err T) {
	product = T(a * b)
	if Fused() {
		return product, FMA(a, b, -product)
	}
	aHi, aLo := Split(a)
	bHi, bLo := Split(b)
	return product, T(aHi*bHi) - product + T(aHi*bLo) + T(aLo*bHi) + T(aLo*bLo)
}

// Residual returns c - a*b, rounded once, where a*b is within a factor of two
// of c: the remainder of a quotient or a square root. TwoProd's limits apply.
func Residual[T Float](a, b, c T) T {
	if Fused() {
		return FMA(-a, b, c)
	}
	product, err := TwoProd(a, b)
	return (c - product) - err
}

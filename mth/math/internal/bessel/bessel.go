// Package bessel computes the Bessel functions of whole orders, for package mth/math.
//
// It works in the 256-bit arithmetic of impl/wide, so no result depends on the target. Before
// the one rounding, a result errs by less than 2^-120 of the function's size around x. That
// is the size of its waves where it has them, which is for x above the order. Beside a zero,
// the value at a float can be some 2^-60 of that size, so dozens of bits are still to spare.
// Nobody knows which arguments are the hardest to round.
package bessel

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// J returns the function of the first kind and of order n, for a positive and finite x.
func J(n uint64, x float64) float64 {
	switch {
	case isFar(n, x):
		j, _ := hankel(n, x)
		return j.Float64()
	case n <= 1:
		return roundJ(seriesJ(n, x), x)
	case isOutOfRange(n, x):
		return 0
	case x >= float64(n):
		return climb(firstJ, n, x).value.Float64()
	}
	return roundJ(climb(firstY, n, x).decayingJ(), x)
}

// roundJ rounds a value of J at x. For a tiny x that is (x/2)^n/n! as far as the sums go, which
// can be halfway between two floats. The next term would settle that tie downward.
func roundJ(j wide.Float, x float64) float64 {
	const tiny, nudgeBits = 0x1p-64, 140
	if x < tiny {
		j = j.Sub(j.Scale(-nudgeBits))
	}
	return j.Float64()
}

// Y returns the function of the second kind and of order n, for a positive and finite x.
func Y(n uint64, x float64) float64 {
	switch {
	case isFar(n, x):
		_, y := hankel(n, x)
		return y.Float64()
	case n <= 1:
		return seriesY(n, x).Float64()
	case isOutOfRange(n, x):
		return math.Inf(-1)
	}
	return climb(firstY, n, x).value.Float64()
}

// firstJ returns J of the order 0 or 1.
func firstJ(n uint64, x float64) wide.Float {
	if !isFar(n, x) {
		return seriesJ(n, x)
	}
	j, _ := hankel(n, x)
	return j
}

// firstY returns Y of the order 0 or 1.
func firstY(n uint64, x float64) wide.Float {
	if !isFar(n, x) {
		return seriesY(n, x)
	}
	_, y := hankel(n, x)
	return y
}

// isOutOfRange reports whether J certainly underflows to zero and Y overflows, which spares
// a huge order its recurrence. With z = x/n below 1 and s = √(1 - z²), Kapteyn's inequality
// says that J is at most (z e^s / (1 + s))^n. There -Y is about 1/(π n s J).
func isOutOfRange(n uint64, x float64) bool {
	const logOfNegligible = -800
	z := x / float64(n)
	if z >= 1 {
		return false
	}
	s := math.Sqrt(float64((1 - z) * (1 + z)))
	return float64(n)*(precise.Log(z)+s-precise.Log1p(s)) < logOfNegligible
}

// Package op holds the primitives that algorithms are written with. It is not
// public API.
//
// The generator lowers the functions of this file to vector instructions, and
// their Go bodies define what those instructions must compute. The rest of the
// package is ordinary code in the subset of docs/algorithms.md.
package op

import (
	"math"
	"unsafe"
)

// Float is the type of one lane.
type Float interface{ float32 | float64 }

// Fused reports whether the level has a fused multiply-add. It is false in
// portable Go.
func Fused() bool { return fused }

// Unlikely returns c, and keeps the code that c guards out of the main loop.
// That code is still vector code, and runs when any lane needs it.
func Unlikely(c bool) bool { return c }

// Exotic is Unlikely for costly code that not even special values need. A
// stretch with many of those then runs without it.
func Exotic(c bool) bool { return c }

// Single reports whether x is a float32.
func Single[T Float](x T) bool { return unsafe.Sizeof(x) == 4 }

// FMA returns a*b + c, rounded once. Vector code may call it only where Fused
// is true.
func FMA[T Float](a, b, c T) T {
	if Single(a) {
		return T(fma32(float32(a), float32(b), float32(c)))
	}
	return T(math.FMA(float64(a), float64(b), float64(c)))
}

// fma32 rounds the sum to odd, so that narrowing it is the only rounding that
// counts.
func fma32(a, b, c float32) float32 {
	sum, err := TwoSum(float64(float64(a)*float64(b)), float64(c))
	bits := math.Float64bits(sum)
	if (err < 0 || err > 0) && bits&1 == 0 {
		if (err > 0) == (sum > 0) {
			bits++
		} else {
			bits--
		}
	}
	return float32(math.Float64frombits(bits))
}

// Abs clears the sign of x.
func Abs[T Float](x T) T {
	if Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(x)) &^ (1 << 31)))
	}
	return T(math.Abs(float64(x)))
}

// Sqrt returns the correctly rounded square root of x.
func Sqrt[T Float](x T) T { return T(math.Sqrt(float64(x))) }

// Min returns a if a < b, else b: so b when either is NaN or both are zeros.
func Min[T Float](a, b T) T {
	if a < b {
		return a
	}
	return b
}

// Max returns a if a > b, else b: so b when either is NaN or both are zeros.
func Max[T Float](a, b T) T {
	if a > b {
		return a
	}
	return b
}

// RoundToEven returns the integer nearest to x, ties to even.
func RoundToEven[T Float](x T) T { return T(math.RoundToEven(float64(x))) }

// Floor returns the greatest integer not above x.
func Floor[T Float](x T) T { return T(math.Floor(float64(x))) }

// Ceil returns the least integer not below x.
func Ceil[T Float](x T) T { return T(math.Ceil(float64(x))) }

// Trunc returns x without its fraction.
func Trunc[T Float](x T) T { return T(math.Trunc(float64(x))) }

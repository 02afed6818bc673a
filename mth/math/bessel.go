package math

import (
	"math"

	"github.com/mthintrin/mthintrin/mth/math/internal/bessel"
)

// J0 returns Jn(0, x).
func J0(x float64) float64 { return Jn(0, x) }

// J1 returns Jn(1, x).
func J1(x float64) float64 { return Jn(1, x) }

// Y0 returns Yn(0, x).
func Y0(x float64) float64 { return Yn(0, x) }

// Y1 returns Yn(1, x).
func Y1(x float64) float64 { return Yn(1, x) }

// Jn returns the Bessel function of the first kind and of order n, within 1 ULP. It is +0 at
// the infinities, and at zero unless n is 0. Where |x| is below n² and the result does not
// underflow, its time grows with |n|.
func Jn(n int, x float64) float64 {
	switch {
	case x != x:
		return NaN()
	case x == 0 && n == 0:
		return 1
	case x == 0 || math.IsInf(x, 0):
		return 0
	}
	order, negated := besselOrder(n)
	if x < 0 && order%2 == 1 {
		negated = !negated
	}
	return negatedIf(negated, bessel.J(order, math.Abs(x)))
}

// Yn returns the Bessel function of the second kind and of order n, within 1 ULP. It is NaN
// for a negative x, and +0 at +Inf. At zero it is -Inf, or +Inf if n is negative and odd.
// Where x is below n² and the result does not overflow, its time grows with |n|.
func Yn(n int, x float64) float64 {
	order, negated := besselOrder(n)
	switch {
	case !(x >= 0):
		return NaN()
	case math.IsInf(x, 1):
		return 0
	case x == 0:
		return negatedIf(negated, math.Inf(-1))
	}
	return negatedIf(negated, bessel.Y(order, x))
}

// besselOrder returns |n|, and whether the functions of order n are those of order |n| negated.
func besselOrder(n int) (order uint64, negated bool) {
	if n < 0 {
		return -uint64(n), n%2 != 0
	}
	return uint64(n), false
}

func negatedIf(negated bool, x float64) float64 {
	if negated {
		return -x
	}
	return x
}

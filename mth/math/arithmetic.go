package math

import (
	"math"

	"github.com/mthintrin/mthintrin/mth/precise"
)

// The functions of this file are exact, or round once as IEEE 754 says. So Go's own serve,
// except where those of package precise are quicker.

// Floor returns the greatest integer that is not above x.
func Floor(x float64) float64 { return canonical(math.Floor(x)) }

// Ceil returns the least integer that is not below x.
func Ceil(x float64) float64 { return canonical(math.Ceil(x)) }

// Trunc returns x without its fraction.
func Trunc(x float64) float64 { return canonical(math.Trunc(x)) }

// Round returns the integer nearest to x, with ties away from zero.
func Round(x float64) float64 { return canonical(math.Round(x)) }

// RoundToEven returns the integer nearest to x, with ties to even.
func RoundToEven(x float64) float64 { return canonical(math.RoundToEven(x)) }

// Modf returns Trunc(f) and the rest of f, both with its sign. The rest of an infinity is NaN.
func Modf(f float64) (integer, fractional float64) {
	integer, fractional = math.Modf(f)
	return canonical(integer), canonical(fractional)
}

// Mod returns x - n*y, where n is x/y without its fraction. The result has the sign of x.
// It is NaN if x is infinite or y is zero.
func Mod(x, y float64) float64 { return canonical(precise.Mod(x, y)) }

// Remainder returns x - n*y, where n is the integer nearest to x/y, with ties to even.
// It is NaN if x is infinite or y is zero.
func Remainder(x, y float64) float64 { return canonical(precise.Remainder(x, y)) }

// Sqrt returns the square root of x. It keeps the sign of a zero, and is NaN below.
func Sqrt(x float64) float64 { return canonical(math.Sqrt(x)) }

// FMA returns x*y + z, rounded once.
func FMA(x, y, z float64) float64 { return canonical(math.FMA(x, y, z)) }

// Dim returns x - y, or zero if that is negative.
func Dim(x, y float64) float64 { return canonical(math.Dim(x, y)) }

// Max returns the greater of x and y, with +0 above -0. It is +Inf if either is, and
// otherwise NaN if either is.
func Max(x, y float64) float64 { return canonical(math.Max(x, y)) }

// Min returns the lesser of x and y, with -0 below +0. It is -Inf if either is, and
// otherwise NaN if either is.
func Min(x, y float64) float64 { return canonical(math.Min(x, y)) }

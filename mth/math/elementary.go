package math

import "github.com/mthintrin/mthintrin/mth/precise"

// The functions of this file are correctly rounded. Go and C agree on their special cases.

// Sin returns the sine of x, in radians.
func Sin(x float64) float64 { return canonical(precise.Sin(x)) }

// Cos returns the cosine of x, in radians.
func Cos(x float64) float64 { return canonical(precise.Cos(x)) }

// Tan returns the tangent of x, in radians.
func Tan(x float64) float64 { return canonical(precise.Tan(x)) }

// Sincos returns Sin(x) and Cos(x).
func Sincos(x float64) (sin, cos float64) {
	sin, cos = precise.Sincos(x)
	return canonical(sin), canonical(cos)
}

// Asin returns the arcsine of x, from -π/2 to π/2. It is NaN for |x| above 1.
func Asin(x float64) float64 { return canonical(precise.Asin(x)) }

// Acos returns the arccosine of x, from 0 to π. It is NaN for |x| above 1.
func Acos(x float64) float64 { return canonical(precise.Acos(x)) }

// Atan returns the arctangent of x, from -π/2 to π/2.
func Atan(x float64) float64 { return canonical(precise.Atan(x)) }

// Atan2 returns the angle of the point (x, y), from -π to π. It has the sign of y.
func Atan2(y, x float64) float64 { return canonical(precise.Atan2(y, x)) }

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 { return canonical(precise.Sinh(x)) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 { return canonical(precise.Cosh(x)) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 { return canonical(precise.Tanh(x)) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) float64 { return canonical(precise.Asinh(x)) }

// Acosh returns the inverse hyperbolic cosine of x. It is NaN for x below 1.
func Acosh(x float64) float64 { return canonical(precise.Acosh(x)) }

// Atanh returns the inverse hyperbolic tangent of x. It is ±Inf at ±1, and NaN beyond.
func Atanh(x float64) float64 { return canonical(precise.Atanh(x)) }

// Exp returns e to the power x.
func Exp(x float64) float64 { return canonical(precise.Exp(x)) }

// Exp2 returns 2 to the power x.
func Exp2(x float64) float64 { return canonical(precise.Exp2(x)) }

// Expm1 returns e^x - 1, accurately even for x near zero.
func Expm1(x float64) float64 { return canonical(precise.Expm1(x)) }

// Log returns the natural logarithm of x. It is -Inf at zero, and NaN below.
func Log(x float64) float64 { return canonical(precise.Log(x)) }

// Log2 returns the base-2 logarithm of x. It is -Inf at zero, and NaN below.
func Log2(x float64) float64 { return canonical(precise.Log2(x)) }

// Log10 returns the base-10 logarithm of x. It is -Inf at zero, and NaN below.
func Log10(x float64) float64 { return canonical(precise.Log10(x)) }

// Log1p returns ln(1 + x), accurately even for x near zero. It is -Inf at -1, and NaN below.
func Log1p(x float64) float64 { return canonical(precise.Log1p(x)) }

// Pow returns x to the power y. It is 1 if x is 1 or y is zero, even if the other is NaN.
// The other special cases are those that Go lists for its Pow.
func Pow(x, y float64) float64 { return canonical(precise.Pow(x, y)) }

// Pow10 returns 10 to the power n.
func Pow10(n int) float64 { return precise.Exp10(float64(n)) }

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 { return canonical(precise.Cbrt(x)) }

// Hypot returns √(p² + q²), and never overflows early. It is +Inf if an argument is
// infinite, even if the other is NaN.
func Hypot(p, q float64) float64 { return canonical(precise.Hypot(p, q)) }

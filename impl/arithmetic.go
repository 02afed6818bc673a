package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// The operations that IEEE 754 defines exactly, and so all modes share.

// Add32 is x + y.
func Add32(x, y float32) float32 { return x + y }

// Add64 is x + y.
func Add64(x, y float64) float64 { return x + y }

// Sub32 is x - y.
func Sub32(x, y float32) float32 { return x - y }

// Sub64 is x - y.
func Sub64(x, y float64) float64 { return x - y }

// Mul32 is x * y.
func Mul32(x, y float32) float32 { return float32(x * y) }

// Mul64 is x * y.
func Mul64(x, y float64) float64 { return float64(x * y) }

// Div32 is x / y.
func Div32(x, y float32) float32 { return x / y }

// Div64 is x / y.
func Div64(x, y float64) float64 { return x / y }

// Abs32 is |x|.
func Abs32(x float32) float32 { return op.Abs(x) }

// Abs64 is |x|.
func Abs64(x float64) float64 { return op.Abs(x) }

// Neg32 is -x.
func Neg32(x float32) float32 { return -x }

// Neg64 is -x.
func Neg64(x float64) float64 { return -x }

// Sqrt32 is the square root of x.
func Sqrt32(x float32) float32 { return op.Sqrt(x) }

// Sqrt64 is the square root of x.
func Sqrt64(x float64) float64 { return op.Sqrt(x) }

// Trunc32 is x rounded toward zero.
func Trunc32(x float32) float32 { return op.Trunc(x) }

// Trunc64 is x rounded toward zero.
func Trunc64(x float64) float64 { return op.Trunc(x) }

// Ceil32 is x rounded up.
func Ceil32(x float32) float32 { return op.Ceil(x) }

// Ceil64 is x rounded up.
func Ceil64(x float64) float64 { return op.Ceil(x) }

// Floor32 is x rounded down.
func Floor32(x float32) float32 { return op.Floor(x) }

// Floor64 is x rounded down.
func Floor64(x float64) float64 { return op.Floor(x) }

// RoundToEven32 is x rounded to the nearest integer, ties to even.
func RoundToEven32(x float32) float32 { return op.RoundToEven(x) }

// RoundToEven64 is x rounded to the nearest integer, ties to even.
func RoundToEven64(x float64) float64 { return op.RoundToEven(x) }

// Round32 is x rounded to the nearest integer, ties away from zero. It adds the float
// below 1/2, since 1/2 itself would carry that float up to 1. A tie's sum still rounds up.
func Round32(x float32) float32 { return op.Trunc(x + op.FlipSign(0.5-0x1p-25, x)) }

// Round64 is x rounded to the nearest integer, ties away from zero, as in Round32.
func Round64(x float64) float64 { return op.Trunc(x + op.FlipSign(0.5-0x1p-54, x)) }

// Copysign32 is the magnitude of x with the sign of y.
func Copysign32(x, y float32) float32 { return op.CopySign(x, y) }

// Copysign64 is the magnitude of x with the sign of y.
func Copysign64(x, y float64) float64 { return op.CopySign(x, y) }

// Min32 is Go's min. op.Min differs in its two orders only for NaN and zeros,
// and there the union of the bits is NaN or -0.
func Min32(x, y float32) float32 {
	return math.Float32frombits(math.Float32bits(op.Min(x, y)) | math.Float32bits(op.Min(y, x)))
}

// Min64 is Go's min, as in Min32.
func Min64(x, y float64) float64 {
	return math.Float64frombits(math.Float64bits(op.Min(x, y)) | math.Float64bits(op.Min(y, x)))
}

// Max32 is Go's max.
func Max32(x, y float32) float32 { return -Min32(-x, -y) }

// Max64 is Go's max.
func Max64(x, y float64) float64 { return -Min64(-x, -y) }

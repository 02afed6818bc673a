package impl

import "github.com/mthintrin/mthintrin/impl/op"

// The activations that are made of straight lines and a parabola. Each is computed
// as it is defined. All but Hardswish round at most once.

// ReLU32 is the built-in max(0, x).
func ReLU32(x float32) float32 { return nnReLU(x) }

// ReLU64 is the built-in max(0, x).
func ReLU64(x float64) float64 { return nnReLU(x) }

func nnReLU[T op.Float](x T) T {
	if x <= 0 {
		return 0
	}
	return x
}

// LeakyReLU32 is x, or slope * x below zero.
func LeakyReLU32(x, slope float32) float32 { return nnLeakyReLU(x, slope) }

// LeakyReLU64 is x, or slope * x below zero.
func LeakyReLU64(x, slope float64) float64 { return nnLeakyReLU(x, slope) }

func nnLeakyReLU[T op.Float](x, slope T) T {
	if x < 0 {
		return T(slope * x)
	}
	return x
}

// Clamp32 is the built-in min(max(x, lo), hi).
func Clamp32(x, lo, hi float32) float32 { return Min32(Max32(x, lo), hi) }

// Clamp64 is the built-in min(max(x, lo), hi).
func Clamp64(x, lo, hi float64) float64 { return Min64(Max64(x, lo), hi) }

// Hardswish32 is x * min(max(x + 3, 0), 6) / 6.
// Worst known input: 0x1.fde802p-10, which errs by 2.49 ULP.
func Hardswish32(x float32) float32 { return nnHardswish(x) }

// Hardswish64 is x * min(max(x + 3, 0), 6) / 6.
// Worst known input: 0x1.ff89f06c347b5p-11, which errs by 2.42 ULP.
func Hardswish64(x float64) float64 { return nnHardswish(x) }

// nnHardswish has an exact sum near -3, and from 3 on a gate that rounds to 1.
// The sum and the gate cost at most 1 ULP each, 1/6 and the last product 0.5.
func nnHardswish[T op.Float](x T) T {
	x = op.Max(-3, x)
	return T(op.Min(6, x+3) * (1.0 / 6) * x)
}

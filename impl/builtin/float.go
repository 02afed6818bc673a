package builtin

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// Min returns min(x, y). Where op.Min depends on the order of its arguments, the
// union of both results' bits is the NaN or the -0 that Go wants.
func Min[T op.Float](x, y T) T {
	a, b := op.Min(x, y), op.Min(y, x)
	if op.Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(a)) | math.Float32bits(float32(b))))
	}
	return T(math.Float64frombits(math.Float64bits(float64(a)) | math.Float64bits(float64(b))))
}

// Max returns max(x, y).
func Max[T op.Float](x, y T) T { return -Min(-x, -y) }

// MathMin returns math.Min(x, y), for which -Inf wins over NaN.
func MathMin(x, y float64) float64 {
	if lowest := -op.Inf[float64](); op.Unlikely(x == lowest || y == lowest) {
		return lowest
	}
	return Min(x, y)
}

// MathMax returns math.Max(x, y).
func MathMax(x, y float64) float64 { return -MathMin(-x, -y) }

// GammaSign returns the second result of math.Lgamma. Γ is negative between an odd negative integer and the next one up.
func GammaSign(x float64) int {
	below := op.Floor(x)
	if half := float64(below * 0.5); x < 0 && x != below && half != op.Floor(half) {
		return -1
	}
	return 1
}

package formula

import "github.com/mthintrin/mthintrin/impl/op"

func Ramp(x float64) float64 {
	if op.Unlikely(x < 0) {
		return 0
	}
	return op.MulAdd(x, 2, 1)
}

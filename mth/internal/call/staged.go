package call

import (
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Check3 makes the checks of Map3, for a call that runs several kernels on one
// block after another, and so must check the whole slices first.
func Check3[D, T, U, V abi.Number](site Site, dst []D, x []T, y []U, z []V) {
	site.check(spanOf(dst), spanOf(x), spanOf(y), spanOf(z))
}

// Floats returns the memory of s as float32s. T must be Narrow.
func Floats[T abi.Number](s []T) []float32 { return sliceAs[float32](s) }

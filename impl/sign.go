package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// signBit reports whether x is negative or -0.
func signBit[T op.Float](x T) bool {
	if op.Single(x) {
		return int32(math.Float32bits(float32(x))) < 0
	}
	return int64(math.Float64bits(float64(x))) < 0
}

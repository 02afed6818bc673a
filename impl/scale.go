package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// Adding a shifter rounds a number to an integer, which then stands in the low
// bits of the sum; subtracting it again gives that integer as a float.
const (
	shifter32 = 0x1.8p23
	shifter64 = 0x1.8p52
)

func shifter[T op.Float]() T {
	if op.Single(T(0)) {
		return shifter32
	}
	return shifter64
}

// addExponent returns y * 2^k, where shifted is k plus the shifter. Both y and
// the result must be normal.
func addExponent[T op.Float](y, shifted T) T {
	if op.Single(y) {
		return T(math.Float32frombits(math.Float32bits(float32(y)) + math.Float32bits(float32(shifted))<<23))
	}
	return T(math.Float64frombits(math.Float64bits(float64(y)) + math.Float64bits(float64(shifted))<<52))
}

// pow2 returns 2^k for an integer k in the normal range.
func pow2[T op.Float](k T) T { return addExponent(1, k+shifter[T]()) }

// scaleWide returns y * 2^k, rounded once, for y near 1 and an integer k of up
// to nearly twice the normal range.
func scaleWide[T op.Float](y, k T) T {
	half := op.MulAdd(k, 0.5, shifter[T]()) - shifter[T]()
	return T(y * pow2(half) * pow2(k-half))
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// A shifter is so large that its last bit is worth 1. Adding it to a small number
// therefore rounds that number to an integer k. We call the sum a shifted value.
// It gives k in two forms without a conversion: its low bits are k as an integer,
// and subtracting the shifter leaves k as a float.
//
// A shifter times a power of two is called a cutter. Adding and subtracting it
// rounds a number to a multiple of that power.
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

// addExponent returns y * 2^k, where shifted is k plus the shifter. It adds k to
// the exponent field of y, so both y and the result must be normal.
func addExponent[T op.Float](y, shifted T) T {
	if op.Single(y) {
		return T(math.Float32frombits(math.Float32bits(float32(y)) + math.Float32bits(float32(shifted))<<fractionBits32))
	}
	return T(math.Float64frombits(math.Float64bits(float64(y)) + math.Float64bits(float64(shifted))<<fractionBits64))
}

// pow2 returns 2^k for an integer k in the normal range.
func pow2[T op.Float](k T) T { return addExponent(1, k+shifter[T]()) }

// scaleWide returns y * 2^k, rounded once, for y near 1 and an integer k of up
// to nearly twice the normal range. 2^k itself may not be a float, so it
// multiplies by two halves of it in turn.
func scaleWide[T op.Float](y, k T) T {
	half := op.MulAdd(k, 0.5, shifter[T]()) - shifter[T]()
	return T(y * pow2(half) * pow2(k-half))
}

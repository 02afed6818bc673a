package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// The steps of a mixed-precision FMA. Package half chains them, so that the
// hundreds of combinations of types and modifiers need only these kernels.

// HalfMixLow is the float16 in the low half of a word.
func HalfMixLow(word uint32) float32 { return op.HalfToFloat(uint16(word)) }

// HalfMixHigh is the float16 in the high half of a word.
func HalfMixHigh(word uint32) float32 { return op.HalfToFloat(uint16(word >> 16)) }

// HalfMixSign clears the sign of x if bit 0 of change is set, and then flips it if bit 1 is.
func HalfMixSign(x float32, change uint32) float32 {
	cleared := math.Float32bits(x) &^ (change << 31)
	flip := (change >> 1) << 31
	return math.Float32frombits(cleared ^ flip)
}

// HalfMixFMA is x*y + z, rounded once.
func HalfMixFMA(x, y, z float32) float32 { return halfOneNaN(FMA32(x, y, z)) }

// HalfMixAccumulate is HalfMixFMA for two float16 factors, whose product is exact.
func HalfMixAccumulate(x, y uint16, z float32) float32 {
	return halfOneNaN(op.MulAdd(op.HalfToFloat(x), op.HalfToFloat(y), z))
}

// HalfMixClamp limits x to [+0, 1]. NaN gives +0. Rounding to a float16 before
// or after it gives the same.
func HalfMixClamp(x float32) float32 { return op.Min(op.Max(x, 0), 1) }

// HalfMixSetLow is word, with the float16 nearest to x in its low half.
func HalfMixSetLow(word uint32, x float32) uint32 { return word&^0xffff | uint32(op.FloatToHalf(x)) }

// HalfMixSetHigh is word, with the float16 nearest to x in its high half.
func HalfMixSetHigh(word uint32, x float32) uint32 {
	return word&0xffff | uint32(op.FloatToHalf(x))<<16
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// The algorithms of package half pass a float16 or a bfloat16 as its bits.

// halfOneNaN returns y, but the same NaN for any NaN. CPUs differ in the sign of
// a new NaN, and in which of two they pass on.
func halfOneNaN(y float32) float32 {
	if y != y {
		return op.NaN[float32]()
	}
	return y
}

// halfRound rounds the result of a computation to a float16.
func halfRound(y float32) uint16 { return op.FloatToHalf(halfOneNaN(y)) }

// HalfFromFloat32 is the float16 nearest to x.
func HalfFromFloat32(x float32) uint16 { return op.FloatToHalf(x) }

// HalfFloat32 is the value of a float16.
func HalfFloat32(x uint16) float32 { return op.HalfToFloat(x) }

// HalfBFloat16FromFloat32 is the bfloat16 nearest to x. A bfloat16 is the upper 16 bits
// of a float32. Adding just under half of its last bit carries into that bit from beyond
// a midpoint. Adding 1 more where that bit is odd sends a tie to the even neighbour.
func HalfBFloat16FromFloat32(x float32) uint16 {
	const quiet, underHalf = 1 << 22, 0x7fff
	bits := math.Float32bits(x)
	rounded := bits + underHalf + ((bits >> 16) & 1)
	if x != x { // a payload in the lower bits alone would become an infinity
		rounded = bits | quiet
	}
	return uint16(rounded >> 16)
}

// HalfFloat32FromBFloat16 is the value of a bfloat16.
func HalfFloat32FromBFloat16(x uint16) float32 { return math.Float32frombits(uint32(x) << 16) }

// HalfFromFloat64 is the float16 nearest to x.
func HalfFromFloat64(x float64) uint16 { return op.FloatToHalf(halfRoundToOdd(x)) }

// HalfBFloat16FromFloat64 is the bfloat16 nearest to x.
func HalfBFloat16FromFloat64(x float64) uint16 { return HalfBFloat16FromFloat32(halfRoundToOdd(x)) }

// halfRoundToOdd cuts x to 13 bits, and sets the last of them if any was lost. The
// result lies on the same side as x of every number of up to 12 bits, and so of every
// tie of both 16-bit types. A float32 holds it exactly from 2^-137 on, and both types
// round anything smaller to zero.
func halfRoundToOdd(x float64) float32 {
	const lost = 1<<40 - 1
	bits := math.Float64bits(x)
	return float32(math.Float64frombits((bits | (bits&lost + lost)) &^ lost))
}

// HalfFromInt16 is the float16 nearest to n.
func HalfFromInt16(n int16) uint16 { return op.FloatToHalf(float32(int32(n))) }

// HalfFromUint16 is the float16 nearest to n.
func HalfFromUint16(n uint16) uint16 { return op.FloatToHalf(float32(int32(n))) }

// HalfInt16 truncates and saturates x. NaN gives 0.
func HalfInt16(x uint16) int16 { return HalfSaturateInt16(op.HalfToFloat(x)) }

// HalfUint16 truncates and saturates x. NaN gives 0.
func HalfUint16(x uint16) uint16 { return HalfSaturateUint16(op.HalfToFloat(x)) }

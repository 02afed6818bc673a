package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// FusedGemm stores its results through these conversions. Each gives the nearer end of
// its type's range for anything beyond it, infinities included.

// halfLargest is the greatest finite float16.
const halfLargest = 65504

// HalfSaturate is the finite float16 nearest to x. It keeps NaN.
func HalfSaturate(x float32) uint16 { return op.FloatToHalf(clamp(x, halfLargest)) }

// HalfSaturateInt8 is x without its fraction, as an int8. NaN gives 0.
func HalfSaturateInt8(x float32) int8 { return int8(saturateSigned(x, math.MaxInt8)) }

// HalfSaturateInt16 is HalfSaturateInt8 for int16.
func HalfSaturateInt16(x float32) int16 { return int16(saturateSigned(x, math.MaxInt16)) }

// HalfSaturateUint8 is HalfSaturateInt8 for uint8.
func HalfSaturateUint8(x float32) uint8 { return uint8(saturateUnsigned(x, math.MaxUint8)) }

// HalfSaturateUint16 is HalfSaturateInt8 for uint16.
func HalfSaturateUint16(x float32) uint16 { return uint16(saturateUnsigned(x, math.MaxUint16)) }

func saturateSigned(x, most float32) int32 {
	if x != x {
		x = 0
	}
	return int32(op.Min(op.Max(x, -most-1), most))
}

// saturateUnsigned relies on op.Max, which gives its second argument for NaN.
func saturateUnsigned(x, most float32) int32 { return int32(op.Min(op.Max(x, 0), most)) }

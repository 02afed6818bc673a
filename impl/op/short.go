package op

import "math"

// The generator lowers the functions of this file to single instructions. At
// levels that cannot convert float16, it compiles the two conversions' bodies.

// Short is the type of a 16-bit lane.
type Short interface{ ~int16 | ~uint16 }

// AddSaturated returns the value of T nearest to a + b.
func AddSaturated[T Short](a, b T) T { return saturate[T](int32(a) + int32(b)) }

// SubSaturated returns the value of T nearest to a - b.
func SubSaturated[T Short](a, b T) T { return saturate[T](int32(a) - int32(b)) }

func saturate[T Short](x int32) T {
	if ^T(0) < 0 {
		return T(min(max(x, math.MinInt16), math.MaxInt16))
	}
	return T(min(max(x, 0), math.MaxUint16))
}

// MinShort returns the lesser of a and b.
func MinShort[T Short](a, b T) T { return min(a, b) }

// MaxShort returns the greater of a and b.
func MaxShort[T Short](a, b T) T { return max(a, b) }

const (
	halfDroppedBits = 23 - 10
	halfInf         = 0x7c00
	halfQuiet       = 0x0200
	halfMinNormal   = 0x1p-14
	halfRebias      = (127 - 15) << 23
)

// HalfToFloat returns the float16 with these bits. A NaN is quieted, and keeps
// its sign and payload.
func HalfToFloat(h uint16) float32 {
	size := int32(h) & 0x7fff
	bits := uint32(size)<<halfDroppedBits + halfRebias
	if size < 1<<10 {
		bits = math.Float32bits(math.Float32frombits(bits+1<<23) - halfMinNormal)
	}
	if size >= halfInf {
		bits += halfRebias
	}
	if size > halfInf {
		bits |= halfQuiet << halfDroppedBits
	}
	return math.Float32frombits(bits | uint32(h)>>15<<31)
}

// FloatToHalf returns the bits of the float16 nearest to x, ties to even. A NaN
// is quieted, and keeps its sign and the top of its payload.
func FloatToHalf(x float32) uint16 {
	size := Min(Abs(x), 0x1p16)
	// The last place of shift is that of the result, so adding it rounds.
	binade := math.Float32bits(Max(size, halfMinNormal)) & (0xff << 23)
	shift := binade + halfDroppedBits<<23
	significand := math.Float32bits(size+math.Float32frombits(shift)) - shift
	h := significand + (binade-halfRebias-1<<23)>>halfDroppedBits
	bits := math.Float32bits(x)
	if x != x {
		h |= halfQuiet | bits>>halfDroppedBits&0x3ff
	}
	return uint16(h | bits>>31<<15)
}

package builtin

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// An integer of up to smallBits bits, added to shifter, stands in its low bits.
const (
	smallBits = 51
	shifter   = 0x1.8p52
)

func smallToFloat(n int64) float64 {
	return math.Float64frombits(uint64(n)+math.Float64bits(shifter)) - shifter
}

func smallToInt(integer float64) int64 {
	return int64(math.Float64bits(integer+shifter) - math.Float64bits(shifter))
}

// Int64ToFloat64 returns float64(n). Each half of n becomes a float by standing
// in the low bits of a power of two, and only their sum is rounded.
func Int64ToFloat64(n int64) float64 {
	upper := math.Float64frombits(uint64(n)>>32 ^ (math.Float64bits(0x1p84) | 1<<31))
	return (upper - (0x1p84 + 0x1p63 + 0x1p52)) + shiftedLowerHalf(uint64(n))
}

// Uint64ToFloat64 returns float64(n).
func Uint64ToFloat64(n uint64) float64 {
	upper := math.Float64frombits(n>>32 | math.Float64bits(0x1p84))
	return (upper - (0x1p84 + 0x1p52)) + shiftedLowerHalf(n)
}

func shiftedLowerHalf(n uint64) float64 {
	return math.Float64frombits(n&(1<<32-1) | math.Float64bits(0x1p52))
}

// Int64ToFloat32 returns float32(n).
func Int64ToFloat32(n int64) float32 {
	if op.Unlikely((uint64(n)+1<<53)>>54 != 0) {
		n = int64(sticky(uint64(n)))
	}
	return float32(Int64ToFloat64(n))
}

// Uint64ToFloat32 returns float32(n).
func Uint64ToFloat32(n uint64) float32 {
	if n>>53 != 0 {
		n = sticky(n)
	}
	return float32(Uint64ToFloat64(n))
}

// sticky rounds n to an odd multiple of 2^11, unless it is a multiple already.
// It is then a float64, which rounds to float32 as n does.
func sticky(n uint64) uint64 {
	const low = 1<<11 - 1
	return (n | (n&low + low)) &^ low
}

// Float64ToInt64 returns int64(x), or the bits of uint64(x), where that is in range.
func Float64ToInt64(x float64) int64 {
	if op.Unlikely(op.Abs(x) >= 1<<smallBits) {
		return int64(truncate(x))
	}
	return smallToInt(op.Trunc(x))
}

// truncate returns the low 64 bits of the integer part of x, for |x| up to 2^64.
func truncate(x float64) uint64 {
	upper := op.Trunc(float64(x * 0x1p-32))
	return uint64(smallToInt(upper))<<32 + uint64(smallToInt(op.Trunc(x-float64(upper*0x1p32))))
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the rounding tests. Each takes a first stage's approximation and a
// bound on its error. If both ends of that error interval round to the same float,
// the true result does too. Otherwise the result is in doubt, and the caller needs
// its last stage. NaN is never in doubt.

// round32 rounds y, whose relative error is below bound. The result may be
// subnormal or overflow.
func round32(y, bound float64) (rounded float32, doubtful bool) {
	margin := bound + 0x1p-51 // for the rounding of the two products
	inner, outer := float32(y*(1-margin)), float32(y*(1+margin))
	return outer, op.Abs(inner) < op.Abs(outer)
}

// roundNormal32 is a cheaper round32 for a y that rounds to a normal float32
// or overflows. Its relative error is below 2^-accuracy.
func roundNormal32(y float64, accuracy uint64) (rounded float32, doubtful bool) {
	// Narrowing drops the last 29 bits of y. At a midpoint, only the first of them is set.
	const midpoint = 1 << 28
	units := uint64(1) << (53 - accuracy) // the error, in units of the last bit of y
	// If the dropped bits are within units of a midpoint, the sum carries them into
	// [0, 2*units), and so clears all that the mask keeps.
	return float32(y), (math.Float64bits(y)+midpoint+units)&(2*midpoint-2*units) == 0
}

// round64 rounds hi + lo. Its absolute error, and a further 2^-53 of lo, must
// be below bound, which is not negative. The result must not be subnormal.
func round64(hi, lo, bound float64) (rounded float64, doubtful bool) {
	below, above := hi+(lo-bound), hi+(lo+bound)
	return above, below < above
}

// roundScaled64 is round64 for (hi + lo) * 2^k, which may be subnormal or
// overflow. hi is positive and near 1, and k an integer from -1100 to 1100.
func roundScaled64(hi, lo, bound, k float64) (rounded float64, doubtful bool) {
	// Adding the smallest normal number, in the scale of hi, puts the sum's last
	// bit where that of a subnormal is.
	offset := pow2(op.Max(-1022-k, -1022))
	if hi+lo >= offset {
		offset = 0 // the result is normal
	}
	sum, err := op.TwoSum(offset, hi)
	rounded, doubtful = round64(sum, err+lo, op.MulAdd(offset, 0x1p-104, op.MulAdd(op.Abs(lo), 0x1p-53, bound)))
	return scaleWide(rounded-offset, k), doubtful
}

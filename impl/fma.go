package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// Where the level has no FMA instruction, these algorithms emulate it. Every step but
// the last is exact or rounds to odd: an inexact value becomes the neighbour whose last
// bit is set. That bit is a trace of what was lost, so the last rounding sees no false tie.

// fmaTiny64 is the least product whose rounding error surely is a float.
const fmaTiny64 = 0x1p-960

// FMA32 is x*y + z, rounded once.
func FMA32(x, y, z float32) float32 {
	if op.Fused() {
		return op.FMA(x, y, z)
	}
	return float32(fmaSumToOdd(float64(float64(x)*float64(y)), float64(z)))
}

// FMA64 is x*y + z, rounded once. The emulation is Boldo and Melquiond's.
func FMA64(x, y, z float64) float64 {
	if op.Fused() {
		return op.FMA(x, y, z)
	}
	product, productErr := op.TwoProd(x, y)
	sum, sumErr := op.TwoSum(product, z)
	result := sum + fmaSumToOdd(sumErr, productErr)
	// An overflow at any step reaches the result.
	stepsWereInRange := op.Abs(product) >= fmaTiny64 && op.Abs(result) <= math.MaxFloat64
	if !op.Unlikely(!stepsWereInRange) {
		return result
	}
	switch {
	case !(fmaRegular(x) && fmaRegular(y)):
		return product + z
	case z == 0:
		return product
	case !fmaRegular(z):
		return z
	}
	return fmaWide(x, y, z).Float64()
}

// fmaRegular reports whether x is finite and not zero.
func fmaRegular(x float64) bool { return op.Abs(x) > 0 && op.Abs(x) <= math.MaxFloat64 }

// fmaSumToOdd returns a + b if that is a float, and else its neighbour whose last bit is set.
func fmaSumToOdd(a, b float64) float64 {
	sum, err := op.TwoSum(a, b)
	if op.Abs(err) > 0 {
		bits := math.Float64bits(sum)
		// If the error and the sum differ in sign, the sum was rounded away from zero.
		towardZero := bits - (bits^math.Float64bits(err))>>63
		return math.Float64frombits(towardZero | 1)
	}
	return sum
}

// fmaWide returns a number that rounds as x*y + z does, for regular arguments.
//
//mth:lanewise
func fmaWide(x, y, z float64) wide.Float {
	// A term this far below the other only breaks ties. Moved up to there, it
	// still does, and the sum is exact.
	const farthest = 128
	product, addend := wide.From(x).Mul(wide.From(y)), wide.From(z)
	product.Exponent = max(product.Exponent, addend.Exponent-farthest)
	addend.Exponent = max(addend.Exponent, product.Exponent-farthest)
	return product.Add(addend)
}

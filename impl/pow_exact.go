package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// powOnGrid reports whether a^y is known to be a multiple of half an ULP of above.
// above is the upper of the two floats that a result in doubt may round to, in a format
// with this least exponent and precision. Such a result is a tie, and clearing the last
// bit of above rounds it to even. This keeps the squares and cubes of short numbers in
// vector code. False only means "not sure".
//
// If a is a multiple of 2^e and y is a positive integer, a^y is a multiple of 2^(y e).
func powOnGrid(a, y, above, minExponent, precision float64) bool {
	bits := math.Float64bits(a)
	// lowestBit is 2^e. For a power of two it may be half too small, which is safe.
	// Where it is subnormal, a^y is a or lies far below every tie.
	lowestBit := a - math.Float64frombits(bits&(bits-1))
	halfULPExponent := op.Max(powTopField(math.Float64bits(above), bias64), minExponent) - precision
	return y > 0 && op.Trunc(y) == y && y*powTopField(math.Float64bits(lowestBit), bias64) >= halfULPExponent
}

// PowLastStage returns a^(y + yLo) to 2^-235, for a positive a and a result within the
// range of float64 or near it. If the true result is a float or a tie, it is exact.
// yLo must be zero unless y is above 2^53.
//
// Write y as n/2^f with an odd n. The power is rational only if a has f exact square
// roots in a row, so the loop takes those. A rational power is short and in range only
// if n is small, and then repeated squaring gives it exactly.
//
//mth:lanewise
func PowLastStage(a, y, yLo float64) wide.Float {
	const largestShortPower = 1075
	for a != 1 && y != math.Floor(y) {
		root := math.Sqrt(a)
		rootIsExact := wide.From(root).Mul(wide.From(root)).Sub(wide.From(a)).IsZero()
		if !rootIsExact {
			break
		}
		a, y = root, y+y
	}
	if y == math.Floor(y) && op.Abs(y) <= largestShortPower {
		return powBySquaring(wide.From(a), int32(y))
	}
	return wide.Exp(wide.From(y).Add(wide.From(yLo)).Mul(wide.Log(wide.From(a))))
}

// powBySquaring returns base^n. It is exact if that has at most 128 bits.
func powBySquaring(base wide.Float, n int32) wide.Float {
	if n < 0 {
		base, n = wide.One().Div(base), -n
	}
	power := wide.One()
	for ; n != 0; n >>= 1 {
		if n&1 != 0 {
			power = power.Mul(base)
		}
		base = base.Mul(base)
	}
	return power
}

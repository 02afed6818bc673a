package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// powOnGrid reports whether a^y is known to be a multiple of half an ULP of
// above, the upper of two candidates in a format with this least exponent and
// precision. A result in doubt is then a tie, and clearing the last bit of above
// rounds it to even. This keeps squares and cubes of short numbers in vector code.
//
// If a is a multiple of 2^e and y a positive integer, a^y is one of 2^(y e).
func powOnGrid(a, y, above, minExponent, precision float64) bool {
	bits := math.Float64bits(a)
	// For a power of two this may be half too small, which is safe. Where it is
	// subnormal, a^y is a or far below every tie.
	lowestBit := a - math.Float64frombits(bits&(bits-1))
	halfULP := op.Max(powTopField(math.Float64bits(above), 1023), minExponent) - precision
	return y > 0 && op.Trunc(y) == y && y*powTopField(math.Float64bits(lowestBit), 1023) >= halfULP
}

// PowLastStage returns a^(y + yLo) to 2^-235, for a positive a and a result
// within the range of float64 or near it. It is exact if that is a float or a tie.
// yLo must be zero unless y is above 2^53.
//
// With y = n/2^f and n odd, the power is rational only if a has f exact square
// roots in a row. And it is short and in range only if n is small.
//
//mth:lanewise
func PowLastStage(a, y, yLo float64) wide.Float {
	const largestShortPower = 1075
	for a != 1 && y != math.Floor(y) {
		root := math.Sqrt(a)
		if !wide.From(root).Mul(wide.From(root)).Sub(wide.From(a)).IsZero() {
			break
		}
		a, y = root, y+y
	}
	if y == math.Floor(y) && op.Abs(y) <= largestShortPower {
		return powBySquaring(wide.From(a), int32(y))
	}
	return wide.Exp(wide.From(y).Add(wide.From(yLo)).Mul(wide.Log(wide.From(a))))
}

// powBySquaring is exact if the result has at most 128 bits.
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

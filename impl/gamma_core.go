package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the steps that Gamma and Lgamma share. Both start from a = |x| and
// G(a) = ln Γ(1 + a), which has no pole:
//
//	Γ(a) = exp(G(a)) / a
//	Γ(-a) = exp(-G(a) - S(|t|)) / -t
//
// The second line is the reflection formula. There t is the number from -1/2 to 1/2
// with sin(πt) = sin(πa), which is exact, and S(t) = ln(sin(πt) / πt). Tables give
// ln Γ and S as polynomials in the distance d from the nearest of their points.

// gammaRow is the polynomial of one row of a table, and its argument.
type gammaRow struct {
	head constants.GammaHeadRow
	tail constants.GammaTailRow
	d    float64
}

// logGammaRow returns the row for ln Γ(a + shift). The shift is 0 or 1, and the
// sum is from 1 to 255. It need not be a float: d is exact all the same.
func logGammaRow(a, shift float64) gammaRow {
	// Round the sum to six bits of fraction. Those and three bits of its exponent are the
	// row. A tie goes down, since for an a just below 1/128 the next row's d is no float.
	const cut = fractionBits64 - 6
	bits := math.Float64bits(a+shift) + (1<<(cut-1) - 1)
	point := math.Float64frombits(bits &^ (1<<cut - 1))
	i := (bits - oneBits64) >> cut & 511
	return gammaRow{constants.LogGammaHead[i], constants.LogGammaTail[i], a - (point - shift)}
}

// logSincRow returns the row for S(t), for t from 0 to 1/2.
func logSincRow(t float64) gammaRow {
	const cutter = shifter64 / 128
	shifted := t + cutter
	i := math.Float64bits(shifted) & 127
	return gammaRow{constants.LogSincHead[i], constants.LogSincTail[i], t - (shifted - cutter)}
}

// value evaluates the row for a float32 result. The relative error of ln Γ is below
// 2^-49, and the absolute error of S below 2^-52.
func (r gammaRow) value() float64 {
	c := r.head
	return op.Horner(r.d, []float64{c.C0, c.C1, c.C2, c.C3, c.C4, c.C5, c.C6, c.C7})
}

// gammaPairError is the error that gammaRow.pair adds to that of the table, as a share
// of its lo. That is nearly the term of d^3, which is rounded nine times at most: in its
// coefficient, in four sums, in three products and in the rounding test.
const gammaPairError = 10 * 0x1p-53

// pair evaluates the row as hi + lo. The terms up to d^2 are summed without error.
func (r gammaRow) pair() (hi, lo float64) {
	c, d := r.head, r.d
	bend := op.Horner(d, []float64{r.tail.C2Lo, c.C3, c.C4, c.C5, c.C6, c.C7, r.tail.C8})
	slope, slopeLo := gammaHornerStep(d, c.C2, bend, c.C1, r.tail.C1Lo)
	return gammaHornerStep(d, slope, slopeLo, c.C0, r.tail.C0Lo)
}

// gammaHornerStep returns d*p + c, for pairs p and c.
func gammaHornerStep(d, pHi, pLo, cHi, cLo float64) (hi, lo float64) {
	product, productErr := op.TwoProd(d, pHi)
	hi, sumErr := op.TwoSum(cHi, product)
	return hi, op.MulAdd(d, pLo, sumErr+(productErr+cLo))
}

// gammaSubtract returns a - b, for pairs. It rounds only their low parts.
func gammaSubtract(aHi, aLo, bHi, bLo float64) (hi, lo float64) {
	hi, err := op.TwoSum(aHi, -bHi)
	return hi, (aLo - bLo) + err
}

// gammaReflect returns -G(a) - S(t), given G(a), for t from 0 to 1/2. The absolute
// error of S is below 2^-71.8: 2^-74 from its table, and 2^-72.3 from roundings.
func gammaReflect(gHi, gLo, t float64) (hi, lo float64) {
	sHi, sLo := logSincRow(t).pair()
	return gammaSubtract(-gHi, -gLo, sHi, sLo)
}

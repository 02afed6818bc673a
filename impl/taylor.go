package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds the ways from a point r of a table to a number r + d beside it.
// The error function and its relatives solve differential equations, which give
// their whole Taylor series from the value and the slope at r:
// f(r + d) = f(r) + f'(r) d (1 + p). We call p the bend.

// taylorBend returns p, as the sum of series[j][i] u^i v^j without the leading 1.
// It takes terms[j] terms from row j, and needs two rows.
func taylorBend[T op.Float](series [][8]T, u, v T, terms ...int) T {
	last := len(terms) - 1
	sum := op.Horner(u, series[last][:terms[last]])
	for j := last - 1; j > 0; j-- {
		sum = op.MulAdd(sum, v, op.Horner(u, series[j][:terms[j]]))
	}
	return op.MulAdd(op.Horner(u, series[0][1:terms[0]]), u, T(sum*v))
}

// tangentPair returns f(r) + f'(r) d as a pair, and its second term rounded. That
// term must be the smaller one, unless f(r) is zero.
func tangentPair(row constants.TangentRow[float64], d float64) (hi, lo, step float64) {
	step, stepLo := op.TwoProd(row.Slope, d)
	hi, lo = op.FastTwoSum(row.Value, step)
	return hi, lo + (op.MulAdd(row.SlopeLo, d, row.ValueLo) + stepLo), step
}

// tangentFinish adds step times the bend to tangentPair's result, and returns a bound
// for round64. Nearly all of the error is in that product, so the bound follows it,
// which keeps the last stage rare. Up to twelve roundings cost 2^-53 of the product
// each, and the terms left out of the bend may cost four such units.
func tangentFinish(hi, lo, step, bend float64) (sum, sumLo, bound float64) {
	curve := float64(step * bend)
	return hi, lo + curve, op.MulAdd(op.Abs(curve), 0x1p-49, float64(hi*0x1p-100))
}

// pairPolynomial returns a polynomial in d = short + rest as hi + lo. The row begins
// with c0 and c1, each as a short part and its rest, and goes on with c2, c3 and so on.
// short must have so few bits that hi, which is c0 + c1 short, is exact.
func pairPolynomial(row []float64, short, rest float64) (hi, lo float64) {
	d := short + rest
	return op.MulAdd(row[2], short, row[0]), op.MulAdd(op.Horner(d, row[3:]), d, op.MulAdd(row[2], rest, row[1]))
}

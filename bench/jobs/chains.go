package jobs

import (
	"math"

	"github.com/mthintrin/mthintrin/mth"
)

// batch is small enough for the intermediate slices of a chain to stay in the first cache.
const batch = 512

// InBatches runs a chain on one batch of the columns after another, with three slices of scratch space.
func InBatches[T mth.Float](dst []T, columns [][]T, chain func(dst []T, columns [][]T, a, b, c []T)) func() {
	scratch, parts := make([]T, 3*batch), make([][]T, len(columns))
	return func() {
		for lo := 0; lo < len(dst); lo += batch {
			n := min(batch, len(dst)-lo)
			for i, column := range columns {
				parts[i] = column[lo:][:n]
			}
			chain(dst[lo:][:n], parts, scratch[:n], scratch[batch:][:n], scratch[2*batch:][:n])
		}
	}
}

// Rate is the rate of interest in the jobs on options.
const Rate = 0.03

// CallChain is Call.
func CallChain[T mth.Float](d1 []T, columns [][]T, present, spread, d2 []T) {
	spot, strike, years, volatility := columns[0], columns[1], columns[2], columns[3]
	mth.MulScalarTo(present, years, -Rate)
	mth.ExpTo(present, present)
	mth.MulTo(present, present, strike)
	mth.SqrtTo(spread, years)
	mth.MulTo(spread, spread, volatility)
	mth.DivTo(d1, spot, present)
	mth.LogTo(d1, d1)
	mth.DivTo(d1, d1, spread)
	mth.MulScalarTo(d2, spread, 0.5)
	mth.AddTo(d1, d1, d2)
	mth.SubTo(d2, d1, spread)
	weigh(d1, spot)
	weigh(d2, present)
	mth.SubTo(d1, d1, d2)
	mth.MulScalarTo(d1, d1, 0.5)
}

// weigh replaces each d by amount * erfc(-d/√2).
func weigh[T mth.Float](d, amount []T) {
	mth.MulScalarTo(d, d, -1/math.Sqrt2)
	mth.ErfcTo(d, d)
	mth.MulTo(d, d, amount)
}

// HaversineChain is Haversine.
func HaversineChain(north []float64, columns [][]float64, east, cos, _ []float64) {
	for i, squared := range [][]float64{north, east} {
		mth.SubTo(squared, columns[2+i], columns[i])
		mth.MulScalarTo(squared, squared, 0.5)
		mth.SinTo(squared, squared)
		mth.MulTo(squared, squared, squared)
	}
	mth.CosTo(cos, columns[0])
	mth.MulTo(east, east, cos)
	mth.CosTo(cos, columns[2])
	mth.FMATo(north, east, cos, north)
	mth.SqrtTo(north, north)
	mth.AsinTo(north, north)
	mth.AddTo(north, north, north)
}

// ChargeChain is Charge.
func ChargeChain(dst []float64, columns [][]float64, factor, _, _ []float64) {
	mth.ScalarSubTo(factor, 1, columns[1])
	mth.MulTo(factor, factor, columns[0])
	mth.FMATo(dst, factor, columns[2], factor)
}

// FiveChain is Five.
func FiveChain(dst []float64, columns [][]float64, term, _, _ []float64) {
	x, y := columns[0], columns[1]
	mth.ExpTo(dst, x)
	mth.LogTo(term, x)
	mth.AddTo(dst, dst, term)
	mth.SinTo(term, x)
	mth.AddTo(dst, dst, term)
	mth.PowTo(term, x, y)
	mth.AddTo(dst, dst, term)
	mth.TanhTo(term, y)
	mth.AddTo(dst, dst, term)
}

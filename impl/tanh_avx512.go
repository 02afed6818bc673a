package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With AVX-512, one permutation picks a float32 from 32 rows. So tanh is a polynomial of its own in
// each quarter of a binade, in the exact distance d from a centre whose tanh is nearly a float.
// The term in d is at most an eighth of the result, so its roundings cost about an eighth of a ULP.
// The polynomial costs up to 0.36, and the last sum 0.5.

const (
	// The first row serves all sizes below tanhFirstEnd, about the centre 0.
	tanhFirstStart, tanhFirstEnd = 5.0 / 128, 6.0 / 128
	// tanhLast lies in the last row, and its tanh rounds to 1.
	tanhLast = 9.75
)

// TanhFast32AVX512 is TanhFast32 without a division.
// Worst known input: 0x1.02dee8p+03, which errs by 0.8441 ULP.
func TanhFast32AVX512(x float32) float32 {
	size := op.Min(tanhLast, op.Abs(x))
	row := &constants.TanhFast32Table[math.Float32bits(op.Max(tanhFirstStart, size))>>(fractionBits32-2)&31]
	d, value := size-row[0], row[1]
	if size < tanhFirstEnd {
		value = size
	}
	return op.CopySign(op.FMA(op.Horner(d, row[2:]), d, value), x)
}

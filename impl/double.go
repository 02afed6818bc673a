package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

// This file holds arithmetic on pairs hi + lo. Where each lo is within an ULP of its
// hi, and op.TwoProd's limits are kept, the relative error is below 2^-101 in
// float64 and 2^-43 in float32. It grows with the square of a larger lo.

// doubleMul returns a * b. It leaves out the product of the two low parts.
func doubleMul[T op.Float](aHi, aLo, bHi, bLo T) (hi, lo T) {
	hi, lo = op.TwoProd(aHi, bHi)
	return hi, op.MulAdd(aHi, bLo, op.MulAdd(aLo, bHi, lo))
}

// doubleDiv returns a / b, with one division. Its hi may be two ULPs off, which
// lo = (a - hi b) / b makes up for.
func doubleDiv[T op.Float](aHi, aLo, bHi, bLo T) (hi, lo T) {
	reciprocal := 1 / bHi
	hi = T(aHi * reciprocal)
	return hi, T(op.MulAdd(-hi, bLo, op.Residual(hi, bHi, aHi)+aLo) * reciprocal)
}

// doubleSqrt returns the root of a positive a. Its lo is the Newton step (a - hi^2) / 2hi.
func doubleSqrt[T op.Float](aHi, aLo T) (hi, lo T) {
	hi = op.Sqrt(aHi)
	return hi, (op.Residual(hi, hi, aHi) + aLo) / (hi + hi)
}

// upperHalf keeps the top 26 bits of a float64, or 12 of a float32, so that the product
// of two such halves is exact. Unlike op.Split, it truncates and cannot overflow.
func upperHalf[T op.Float](x T) T {
	if op.Single(x) {
		return T(math.Float32frombits(math.Float32bits(float32(x)) &^ (1<<12 - 1)))
	}
	return T(math.Float64frombits(math.Float64bits(float64(x)) &^ (1<<27 - 1)))
}

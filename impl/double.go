package impl

import "github.com/mthintrin/mthintrin/impl/op"

// Arithmetic on unevaluated sums hi + lo. Where each lo is within an ULP of its
// hi, and op.TwoProd's limits are kept, the relative error is below 2^-101 in
// float64 and 2^-43 in float32. It grows with the square of a larger lo.

func doubleMul[T op.Float](aHi, aLo, bHi, bLo T) (hi, lo T) {
	hi, lo = op.TwoProd(aHi, bHi)
	return hi, op.MulAdd(aHi, bLo, op.MulAdd(aLo, bHi, lo))
}

// doubleDiv divides once. Its hi may be two ULPs off, which lo makes up for.
func doubleDiv[T op.Float](aHi, aLo, bHi, bLo T) (hi, lo T) {
	reciprocal := 1 / bHi
	hi = T(aHi * reciprocal)
	return hi, T(op.MulAdd(-hi, bLo, op.Residual(hi, bHi, aHi)+aLo) * reciprocal)
}

// doubleSqrt needs a positive argument.
func doubleSqrt[T op.Float](aHi, aLo T) (hi, lo T) {
	hi = op.Sqrt(aHi)
	return hi, (op.Residual(hi, hi, aHi) + aLo) / (hi + hi)
}

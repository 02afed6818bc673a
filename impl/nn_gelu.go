package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// GELU(x) = x Φ(x) = max(x, 0) - a Φ(-a), for a = |x|. That tail is
// w (1 + f) exp(-a^2/2) / 2, with w = a/(1 + a). The correction f is a polynomial in
// a/(a + centre). It lies between -0.2 and 0.06, so its roundings hardly count.
// The exponential is 2^k exp(r), where r = -a^2/2 - k ln(2) lies within ln(2)/2 of
// zero. a^2 enters r unrounded, since the exponential would magnify its error.

const (
	// Below -nnGELULimit the result rounds to zero.
	nnGELULimit32, nnGELULimit64 = 14.5, 38.75
	// From nnGELUSaturated on it rounds to x. Stopping there keeps subnormals, which are slow, out of the tail.
	nnGELUSaturated = 9
)

// GELU32 is x Φ(x), where Φ is the standard normal distribution function.
// Worst known input: -0x1.6e93a2p+00, which errs by 2.89 ULP.
func GELU32(x float32) float32 {
	return nnGELU(x, nnGELULimit32, constants.NNGELU32Centre, constants.NNGELU32Poly[:], constants.ExpFast32Poly[:])
}

// GELU64 is GELU32 for float64.
// Worst known input: -0x1.ba07e91f25bafp+01, which errs by 2.09 ULP.
func GELU64(x float64) float64 {
	return nnGELU(x, nnGELULimit64, constants.NNGELU64Centre, constants.NNGELU64Poly[:], constants.ExpFast64Poly[:])
}

func nnGELU[T op.Float](x, limit, centre T, poly, expPoly []T) T {
	a := op.Abs(nnWithin(x, limit, nnGELUSaturated))
	q := a / (a + centre)
	f := T(q * op.Horner(q-0.5, poly))

	ln2Hi, ln2Lo := expLn2[T]()
	half := T(a * 0.5)
	k, shifted := expNearest(T(a*half), -constants.Log2E)
	r := op.MulAdd(k, -ln2Lo, op.Residual(a, half, T(k*-ln2Hi)))
	p := op.MulAdd(op.Horner(r, expPoly), T(r*r), r)

	w := T(a / (a + 1) * addExponent(nnHeadroom, shifted))
	tail := op.MulAdd(w, op.MulAdd(f, p, f)+p, w)
	minusZero := T(math.Float32frombits(1 << 31))
	return op.MulAdd(tail, -0.5/nnHeadroom, op.Max(minusZero, x))
}

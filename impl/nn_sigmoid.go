package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The activations of the form n / (1 + e^-t). Sigmoid has n = 1 and t = x, and SiLU
// has n = t = x. GELUTanh has n = x and t = 2u, as (1 + tanh(u))/2 = 1/(1 + e^-2u).
//
// e^-t is 2^k exp(r), with r within ln(2)/2 of zero. Nothing cancels, so the
// exponential costs at most 2 ULP, the sum 1 and the quotient 0.5. The divisor is
// kept 2^64 times too small, which reaches subnormal results without a branch.

const (
	// nnHeadroom is that factor.
	nnHeadroom = 0x1p64
	// From nnSaturated on, e^-x is lost beside 1.
	nnSaturated = 40
	// Below -nnExpLimit, x e^x rounds to zero.
	nnExpLimit32, nnExpLimit64 = 110, 753
	// The same two places for the cubic in GELU's tanh form.
	nnCubicSaturated               = 7.25
	nnCubicLimit32, nnCubicLimit64 = 11, 21.59375
)

// Sigmoid32 is 1 / (1 + e^-x).
// Worst known input: -0x1.0a2bd8p+04, which errs by 2.49 ULP.
func Sigmoid32(x float32) float32 {
	return (1 / nnHeadroom) / nnDivisor(nnExp(-nnWithin(x, nnExpLimit32, nnSaturated)))
}

// Sigmoid64 is 1 / (1 + e^-x).
// Worst known input: -0x1.1c3c0880c812p+00, which errs by 2.05 ULP.
func Sigmoid64(x float64) float64 {
	return (1 / nnHeadroom) / nnDivisor(nnExp(-nnWithin(x, nnExpLimit64, nnSaturated)))
}

// SiLU32 is x / (1 + e^-x).
// Worst known input: -0x1.0af0b8p+04, which errs by 2.41 ULP.
func SiLU32(x float32) float32 { return nnSiLU(x, nnExpLimit32) }

// SiLU64 is x / (1 + e^-x).
// Worst known input: -0x1.f71b7f6f8843cp+00, which errs by 1.94 ULP.
func SiLU64(x float64) float64 { return nnSiLU(x, nnExpLimit64) }

func nnSiLU[T op.Float](x, limit T) T {
	near := nnWithin(x, limit, nnSaturated)
	return nnGate(x, near, nnDivisor(nnExp(-near)))
}

// GELUTanh32 is x (1 + tanh(u)) / 2, where u = √(2/π) (x + 0.044715 x^3).
// Worst known input: -0x1.3fc5f8p+02, which errs by 2.56 ULP.
func GELUTanh32(x float32) float32 {
	return nnGELUTanh(x, nnCubicLimit32, constants.NNGELUTanh32[:], constants.Exp2Fast32Poly[:])
}

// GELUTanh64 is GELUTanh32 for float64.
// Worst known input: -0x1.c5d1b135db39bp+02, which errs by 2.19 ULP.
func GELUTanh64(x float64) float64 {
	return nnGELUTanh(x, nnCubicLimit64, constants.NNGELUTanh64[:], constants.Exp2Fast64Poly[:])
}

// nnGELUTanh is x / (1 + 2^(-x w)), for w = c1 + c3 x^2. The power magnifies an
// error of w up to 750 times, so w comes as hi + lo.
func nnGELUTanh[T op.Float](x, limit T, cubic, poly []T) T {
	c1, c1Lo, c3, c3Lo := cubic[0], cubic[1], cubic[2], cubic[3]
	near := nnWithin(x, limit, nnCubicSaturated)
	square, squareLo := op.TwoProd(near, near)
	w := op.MulAdd(square, -c3, -c1)
	wLo := op.Residual(square, c3, -c1-w) + op.MulAdd(squareLo, -c3, op.MulAdd(square, -c3Lo, -c1Lo))
	k, shifted := expNearest(near, w)
	r := op.MulAdd(near, wLo, op.Residual(-near, w, -k))
	return nnGate(x, near, nnDivisor(op.MulAdd(op.Horner(r, poly), r, 1), shifted))
}

// nnWithin brings x between -below and above, and keeps NaN.
func nnWithin[T op.Float](x, below, above T) T { return op.Max(-below, op.Min(above, x)) }

// nnExp returns e^x as expFast does.
func nnExp[T op.Float](x T) (y, shifted T) {
	if op.Single(x) {
		y, shifted := expFast(float32(x), constants.ExpLn2Hi32, constants.ExpLn2Lo32, constants.ExpFast32Poly[:])
		return T(y), T(shifted)
	}
	y64, shifted64 := expFast(float64(x), constants.ExpLn2Hi64, constants.ExpLn2Lo64, constants.ExpFast64Poly[:])
	return T(y64), T(shifted64)
}

// nnDivisor returns (1 + y * 2^k) / nnHeadroom.
func nnDivisor[T op.Float](y, shifted T) T {
	return op.MulAdd(y, addExponent(1/nnHeadroom, shifted), 1/nnHeadroom)
}

// nnGate returns x over the divisor that was computed at near.
func nnGate[T op.Float](x, near, divisor T) T {
	if x > near {
		return x
	}
	return T(near / divisor * (1 / nnHeadroom))
}

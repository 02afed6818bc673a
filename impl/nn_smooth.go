package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// Softplus32 is ln(1 + e^x).
func Softplus32(x float32) float32 { return nnSoftplus(x, nnExpLimit32, constants.NNSoftplus32Poly[:]) }

// Softplus64 is ln(1 + e^x).
func Softplus64(x float64) float64 { return nnSoftplus(x, nnExpLimit64, constants.NNSoftplus64Poly[:]) }

// nnSoftplus is max(x, 0) + ln(1 + e), for e = exp(-|x|). As e is at most 1, the
// logarithm needs no reduction, and does not magnify the error of e.
func nnSoftplus[T op.Float](x, limit T, poly []T) T {
	y, shifted := nnExp(-op.Abs(nnWithin(x, limit, nnSaturated)))
	e := T(y * addExponent(nnHeadroom, shifted) * (1 / nnHeadroom))
	s, z := logQuotient(e, e+2)
	return op.Max(0, x) + logPlain(e, s, z, op.Horner(z, poly))
}

// ELU32 is x, or alpha (e^x - 1) below zero.
func ELU32(x, alpha float32) float32 { return nnELU(x, alpha, constants.Expm1Relaxed32Poly[:]) }

// ELU64 is x, or alpha (e^x - 1) below zero.
func ELU64(x, alpha float64) float64 { return nnELU(x, alpha, constants.Expm1Relaxed64Poly[:]) }

func nnELU[T op.Float](x, alpha T, poly []T) T {
	if x < 0 {
		return T(alpha * expm1Scale(expm1Reduced(op.Max(expm1Floor, x), poly)))
	}
	return x
}

// ScaledTanh32 is a tanh(b x).
func ScaledTanh32(x, a, b float32) float32 {
	return nnScaledTanh(x, a, b, 0x1p-126, 0x1p76, constants.Expm1Fast32Poly[:])
}

// ScaledTanh64 is a tanh(b x).
func ScaledTanh64(x, a, b float64) float64 {
	return nnScaledTanh(x, a, b, 0x1p-1022, 0x1p538, constants.Expm1Fast64Poly[:])
}

// nnScaledTanh spends at most 1 ULP on b x, 2 on the faithful tanh and 0.5 on the
// last product. Where b x is not normal, a large a would show the bits that it
// lost, so both factors are boosted: the tangent is its argument there.
func nnScaledTanh[T op.Float](x, a, b, smallestNormal, boost T, poly []T) T {
	t := T(b * x)
	if op.Unlikely(!(op.Abs(t) >= smallestNormal) && x != 0) {
		if b == 0 {
			return T(a * b * clamp(x, 1))
		}
		return T(a * (1 / boost) * T(b*boost*T(x*boost)) * (1 / boost))
	}
	return T(a * tanhFast(t, poly))
}

package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// ln(1 + e^x) = max(x, 0) + ln(1 + e), for e = exp(-|x|). As e is at most 1, the
// logarithm needs no reduction, and does not magnify the error of e. It is
// 2 atanh(s), for an s = e/(e + 2) from 0 to 1/3, by a polynomial in s^2.

// Softplus32 is ln(1 + e^x).
// Worst known input: -0x1.c403aep-02, which errs by 2.10 ULP.
func Softplus32(x float32) float32 { return nnSoftplus(x, nnExpLimit32, constants.NNSoftplus32Poly[:]) }

// Softplus64 is ln(1 + e^x).
// Worst known input: -0x1.e02925f9d516p-02, which errs by 1.73 ULP.
func Softplus64(x float64) float64 { return nnSoftplus(x, nnExpLimit64, constants.NNSoftplus64Poly[:]) }

func nnSoftplus[T op.Float](x, limit T, poly []T) T {
	y, shifted := nnExp(-op.Abs(nnWithin(x, limit, nnSaturated)))
	e := T(y * addExponent(nnHeadroom, shifted) * (1 / nnHeadroom))
	s, z := logQuotient(e, e+2)
	return op.Max(0, x) + logPlain(e, s, z, op.Horner(z, poly))
}

// Below zero, ELU takes e^x - 1 = 2^k (exp(r) - 1) + (2^k - 1) from the relaxed
// expm1, where r = x - k ln(2) lies within ln(2)/2 of zero. So nothing cancels near zero.

// ELU32 is x, or alpha (e^x - 1) below zero.
// Worst known input: x = -0x1.2d4cf4p-02 and alpha = -0x1.b2ad4cp+00, which errs by 1.60 ULP.
func ELU32(x, alpha float32) float32 { return nnELU(x, alpha, constants.Expm1Relaxed32Poly[:]) }

// ELU64 is x, or alpha (e^x - 1) below zero.
// Worst known input: x = -0x1.933912a08fbcep-02 and alpha = -0x1.79f63a9919dd7p+00, which errs by 1.96 ULP.
func ELU64(x, alpha float64) float64 { return nnELU(x, alpha, constants.Expm1Relaxed64Poly[:]) }

func nnELU[T op.Float](x, alpha T, poly []T) T {
	if x < 0 {
		return T(alpha * expm1Scale(expm1Reduced(op.Max(expm1Floor, x), poly)))
	}
	return x
}

// a tanh(b x) is computed as it stands. That spends at most 1 ULP on b x, 2 on the
// faithful tanh and 0.5 on the last product. Where b x is not normal, a large a would
// show the bits that it lost. There tanh(b x) rounds to b x, so b and x are both
// scaled up by a power of two, which the product with a takes out again.

// ScaledTanh32 is a tanh(b x).
// Worst known input: x = 0x1.5e0c3p-07, a = 0x1.b8aecap+00 and
// b = 0x1.a89f6ap+00, which errs by 2.11 ULP.
func ScaledTanh32(x, a, b float32) float32 {
	return nnScaledTanh(x, a, b, 0x1p-126, 0x1p76, constants.Expm1Fast32Poly[:])
}

// ScaledTanh64 is a tanh(b x).
// Worst known input: x = 0x1.1021dc4b6c9cap-03, a = 0x1.fabe936549fa6p+00 and
// b = -0x1.f08f73847295p+00, which errs by 1.96 ULP.
func ScaledTanh64(x, a, b float64) float64 {
	return nnScaledTanh(x, a, b, 0x1p-1022, 0x1p538, constants.Expm1Fast64Poly[:])
}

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

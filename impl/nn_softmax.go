package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// The element-wise steps of Softmax, LogSoftmax and LogSumExp. A row's terms are
// unit * exp(scale (x - peak)), where peak is its largest entry. The unit keeps
// every term that can count normal, and still no sum overflows. Then
//
//	softmax[i] = term[i] / sum,
//	logsumexp  = peak + ln(1 + (sum - unit)/unit), with a scale of 1,
//	logsoftmax[i] = scale (x[i] - peak) - ln(1 + (sum - unit)/unit).
//
// A term is unit * 2^k * exp(r), where r = scale (x - peak) - k ln(2) lies within
// ln(2)/2 of zero. Errors are measured on whole rows, and docs/nn.md has the worst.

const (
	nnUnit32, nnUnit64 = 0x1p64, 0x1p96
	// A term whose exponent is below -nnTermLimit is dropped, before it turns subnormal.
	nnTermLimit32, nnTermLimit64 = 128, 770
)

// SoftmaxTerm32 is a term, for a positive scale. x - peak may overflow only
// where the term is zero.
func SoftmaxTerm32(x, peak, scale float32) float32 {
	return nnTerm(x, peak, scale, nnUnit32, nnTermLimit32, constants.ExpFast32Poly[:])
}

// SoftmaxTerm64 is SoftmaxTerm32 for float64.
func SoftmaxTerm64(x, peak, scale float64) float64 {
	return nnTerm(x, peak, scale, nnUnit64, nnTermLimit64, constants.ExpFast64Poly[:])
}

// nnTerm takes the difference and the product as hi + lo, since the exponential
// would magnify their roundings by up to limit. It has no rare branch: masked
// entries are too common for one.
func nnTerm[T op.Float](x, peak, scale, unit, limit T, poly []T) T {
	d, dLo := op.TwoSum(x, -peak)
	t := T(d * scale)
	ln2Hi, ln2Lo := expLn2[T]()
	k, shifted := expNearest(t, constants.Log2E)
	rHi, rLo := op.MulAdd(d, scale, T(k*-ln2Hi)), op.MulAdd(dLo, scale, T(k*-ln2Lo))
	if !op.Fused() {
		// Cut by a mask, since op.Split overflows.
		dHead, scaleHead := upperHalf(d), upperHalf(scale)
		rHi = op.MulAdd(dHead, scaleHead, T(k*-ln2Hi))
		rLo += op.MulAdd(d-dHead, scale, T(dHead*(scale-scaleHead)))
	}
	switch {
	case x == peak: // both may be infinite, and so may scale
		return unit
	case t < -limit:
		return 0
	}
	r := rHi + rLo
	return T((1 + op.MulAdd(op.Horner(r, poly), T(r*r), r)) * addExponent(unit, shifted))
}

// SoftmaxRescale32 is factor * x, but keeps the -Inf of a masked entry. A factor
// of zero gives zero for +Inf too.
func SoftmaxRescale32(x, factor float32) float32 { return nnRescale(x, factor, math.MaxFloat32) }

// SoftmaxRescale64 is SoftmaxRescale32 for float64.
func SoftmaxRescale64(x, factor float64) float64 { return nnRescale(x, factor, math.MaxFloat64) }

func nnRescale[T op.Float](x, factor, largest T) T {
	switch {
	case x < -largest:
		return x
	case factor == 0:
		return T(factor * op.Min(largest, x))
	}
	return T(factor * x)
}

// LogSoftmaxShift32 is scale * (x - peak), for a positive scale: the logarithm of a
// term over the unit.
func LogSoftmaxShift32(x, peak, scale float32) float32 {
	return nnShift(x, peak, scale, math.MaxFloat32)
}

// LogSoftmaxShift64 is LogSoftmaxShift32 for float64.
func LogSoftmaxShift64(x, peak, scale float64) float64 {
	return nnShift(x, peak, scale, math.MaxFloat64)
}

func nnShift[T op.Float](x, peak, scale, largest T) T {
	d := x - peak
	switch {
	case x == peak: // both may be infinite, and so may scale
		return 0
	case d < -largest: // a small scale may bring it back into range
		return T((T(0.5*x) - T(0.5*peak)) * scale * 2)
	}
	return T(d * scale)
}

// LogSumExpRest32 adds two terms or sums, but leaves out what is as large as the peak's term.
func LogSumExpRest32(a, b float32) float32 { return nnBelow(a, nnUnit32) + nnBelow(b, nnUnit32) }

// LogSumExpRest64 is LogSumExpRest32 for float64.
func LogSumExpRest64(a, b float64) float64 { return nnBelow(a, nnUnit64) + nnBelow(b, nnUnit64) }

func nnBelow[T op.Float](term, unit T) T {
	if term < unit {
		return term
	}
	return 0
}

// LogSumExp32 is peak + ln(sum/unit), given a row's sum of terms and their sum by LogSumExpRest32.
func LogSumExp32(peak, sum, rest float32) float32 { return nnLogSumExp(peak, sum, rest, nnUnit32) }

// LogSumExp64 is LogSumExp32 for float64.
func LogSumExp64(peak, sum, rest float64) float64 { return nnLogSumExp(peak, sum, rest, nnUnit64) }

// nnLogSumExp prefers rest where the peak outweighs all others, whose low bits
// the sum has then lost. The margin keeps clear of a rest that rounded up to unit.
func nnLogSumExp[T op.Float](peak, sum, rest, unit T) T {
	excess := sum - unit
	if excess >= 0 && excess < T(0.875*unit) {
		excess = nnBelow(rest, unit)
	}
	return peak + log1pFast(T(excess*(1/unit)))
}

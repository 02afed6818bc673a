package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// log(x + iy) = ln(x² + y²)/2 + i atan2(y, x).
//
// Next to the unit circle x² + y² - 1 cancels to any depth. So the sum of squares
// is held exactly, as its rounded value and three errors. Those are added one by
// one after the 1 is gone, and each of these sums is exact unless what follows it
// is too small to cancel it.

// Below complexLeastSquare the products of halves in op.TwoProd may underflow. Such a
// square counts only beside a part of ±1, where its rounded value is enough.
const complexLeastSquare = 0x1p-900

// complexNorm is x² + y² as 2^doublings (rounded + the sum of errs).
type complexNorm struct {
	rounded, doublings float64
	errs               [3]float64
	// unusual covers every z that is zero, infinite or NaN in its larger part.
	unusual bool
}

// complexNormOf returns x² + y², for parts of any size.
func complexNormOf(x, y float64) (n complexNorm) {
	a, b := hypotSorted(x, y)
	if n.unusual = op.Unlikely(!withinFactor(a, hypotLimit64)); n.unusual {
		n.doublings = op.CopySign(2*hypotShift64, a-1)
		in, _ := towardOne(a, hypotScale64)
		a, b = float64(a*in), float64(b*in)
	}
	large, largeErr := op.TwoProd(a, a)
	small, smallErr := op.TwoProd(b, b)
	if !op.Fused() && small < complexLeastSquare {
		smallErr = 0
	}
	sum, sumErr := op.FastTwoSum(large, small)
	n.rounded, n.errs = sum, [3]float64{sumErr, largeErr, smallErr}
	return n
}

// complexLogLimit returns size if norm, which stands for x² + y², is positive and
// finite, and else ln|z|.
func complexLogLimit(x, y, norm, size float64) float64 {
	if hypotInfinite(x, y) {
		return op.Inf[float64]()
	}
	return logLimit(norm, size)
}

// complexLogOfSum returns doublings ln(2) + ln(u + the sum of errs) as hi + lo, to
// LogStage64Error. u is within a factor 2^1000 of 1, and no err is above its ULP.
func complexLogOfSum(doublings, u float64, errs ...float64) (hi, lo float64) {
	m, k, scale := logSplit64(u, logStageStart)
	row, r := logLookUp64(m)
	weight := float64(scale * row.C)
	r, rLo := op.FastTwoSum(r, float64(errs[0]*weight))
	for i := 1; i < len(errs); i++ {
		var lost float64
		r, lost = op.FastTwoSum(r, float64(errs[i]*weight))
		rLo += lost
	}
	return logReduced64(k+doublings, r, row.Hi, op.MulAdd(rLo, op.MulAdd(r, r, 1-r), row.Lo))
}

// complexLogPair returns log(x + iy) to 2^-65 of its modulus, for any z. Each lo
// is below 2^-14 of its hi. Where a part is infinite or NaN, that stands in hi.
func complexLogPair(x, y float64) (reHi, reLo, imHi, imLo float64) {
	n := complexNormOf(x, y)
	reHi, reLo = complexLogOfSum(n.doublings, n.rounded, n.errs[:]...)
	reHi, reLo = float64(reHi*0.5), float64(reLo*0.5)
	if n.unusual {
		reHi = complexLogLimit(x, y, n.rounded, reHi)
		reLo = atanChoose(op.Abs(reHi) < op.Inf[float64](), reLo, 0)
	}
	a, b, flat := atan2Operands(y, x)
	imHi, imLo, _ = Atan2Stage64(a, b, signBit(x))
	if flat {
		imHi, imLo = atan2Quotient(y, x), 0
	}
	return reHi, reLo, op.CopySign(imHi, y), op.FlipSign(op.FlipSign(imLo, imHi), y)
}

// ComplexLogPrecise128 is the logarithm within 0.501 ULP in each part, or 0.75 in a subnormal one.
// Worst known input: 0x1.2d26b66636575p-515+0x1p+00i, which errs by 0.7171 ULP.
//
//mth:unfused
func ComplexLogPrecise128(z complex128) complex128 {
	reHi, reLo, imHi, imLo := complexLogPair(real(z), imag(z))
	return complex(reHi+reLo, op.CopySign(imHi+imLo, imHi))
}

// ComplexLogFast128 is the logarithm within 4 ULP in each part. In the real part
// f is off by at most 1.25 of its ULPs, which may count twice, and logPlain adds 1.
// The imaginary part has the budget of atanSum, with a better polynomial.
// Worst known input: 0x1.fb6f767dbb25p+02-0x1.0e556e70d46b9p+02i, which errs by 1.9204 ULP.
func ComplexLogFast128(z complex128) complex128 {
	x, y := real(z), imag(z)
	n := complexNormOf(x, y)
	m, k, scale := logSplit(n.rounded)
	f := m - 1
	for i := range len(n.errs) {
		f = op.MulAdd(n.errs[i], scale, f)
	}
	s, square := logQuotient(f, m+1)
	re := float64(op.MulAdd(k+n.doublings, math.Ln2, logPlain(f, s, square, logSeries(square))) * 0.5)
	if n.unusual {
		re = complexLogLimit(x, y, n.rounded, re)
	}
	a, b, flat := atan2Operands(y, x)
	im := atan2Plain(a, b, signBit(x), constants.AtanFast64Poly[:])
	if flat {
		im = atan2Quotient(y, x)
	}
	return complex(re, op.CopySign(im, y))
}

// complexFar64 stands for infinity: its quotient with any float32 rounds to a float32 zero.
const complexFar64 = 0x1p300

// complexHalfLog64 returns (k ln(2) + ln(1 + f))/2 to 2^-30, where denominator is 2 + f.
func complexHalfLog64(k, f, denominator float64) float64 {
	s, square := logQuotient(f, denominator)
	return op.MulAdd(s, op.MulAdd(square, op.Horner(square, constants.ComplexLog64Poly[:]), 1), float64(k*(math.Ln2/2)))
}

// complexLogOfFloat32s returns each part of log(x + iy) to 2^-27 if short, and else to
// 2^-40. The squares of float32 values are exact, and so is the larger one less 1.
func complexLogOfFloat32s(x, y float64, short bool) (re, im float64) {
	xx, yy := float64(x*x), float64(y*y)
	m, k, scale := logSplit(xx + yy)
	f := op.MulAdd(op.Min(xx, yy), scale, op.MulAdd(op.Max(yy, xx), scale, -1))
	a, b := op.Abs(y), op.Abs(x)
	unusual := op.Unlikely(k > 1023)
	if unusual {
		a, b = op.Min(complexFar64, a), op.Max(1/complexFar64, op.Min(complexFar64, b))
	}
	if short {
		re, im = complexHalfLog64(k, f, m+1), atan2Plain(a, b, signBit(x), constants.ComplexAngle64Poly[:])
	} else {
		re, im = float64(logReduced32(k, f, m+1)*0.5), atan2Plain(a, b, signBit(x), constants.AtanStage32Poly[:])
	}
	if unusual {
		re = complexLogLimit(x, y, xx+yy, re)
	}
	return re, op.CopySign(im, y)
}

// complexLogWidened returns each part of log(x + iy) to 2^-40, where x and y are float32 values.
func complexLogWidened(x, y float64) (re, im float64) { return complexLogOfFloat32s(x, y, false) }

// ComplexLogPrecise64 is the logarithm within 0.6 ULP in each part.
// Worst known input: 0x1.278372p-16-0x1.20372cp-19i, which errs by 0.5798 ULP.
//
//mth:unfused
func ComplexLogPrecise64(z complex64) complex64 {
	x, y := complexWiden(z)
	return complexNarrow(complexLogOfFloat32s(x, y, true))
}

package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// In base b, log(x) = k log(2) + ln(m) log(e), with x = 2^k m and ln(m) = 2s + tail as in
// log_core.go. The fast algorithms hold log(e) and log(2) in two parts, so that the large
// products need no rounding of their own. The relaxed ones multiply by rounded constants,
// and the precise ones multiply the first stage of the natural logarithm by log(e).
//
// Exact results need no code of their own: a faithful result is exact where the
// true value is a float, and such a value is far from any tie.

// logPartsInBase rewrites (2s + tail) * ofE as 2s * ofEHi + tail, where ofE = ofEHi + ofELo is
// the logarithm of e in the base. The caller multiplies by ofEHi. Without FMA, s is
// cut so short that this product is exact.
func logPartsInBase[T op.Float](s, tail, ofE, ofELo T) (T, T) {
	if !op.Fused() {
		head := upperHalf(s)
		s, tail = head, op.MulAdd(s-head, 2, tail)
	}
	return s, op.MulAdd(s, T(2*ofELo), T(tail*ofE))
}

// logRelaxedInBase returns the logarithm of x in the base in which e and 2 have the
// logarithms ofE and of2.
func logRelaxedInBase[T op.Float](x, ofE, of2 T) T {
	m, k := logReduce(x)
	s, z := logQuotient(m-1, m+1)
	return logAddSteps(T(logPlain(m-1, s, z, logSeries(z))*ofE), k, of2)
}

// Log2Fast32 is the faithful base-2 logarithm.
// Worst known input: 0x1.68353ep-01, which errs by 0.8413 ULP.
func Log2Fast32(x float32) float32 { return log2Fast(x) }

// Log2Fast64 is the faithful base-2 logarithm.
// Worst known input: 0x1.795d8a377f05fp+00, which errs by 0.7630 ULP.
func Log2Fast64(x float64) float64 { return log2Fast(x) }

// Log2Relaxed32 is the base-2 logarithm within 3.5 ULP.
// Worst known input: 0x1.67ec62p+00, which errs by 1.8729 ULP.
func Log2Relaxed32(x float32) float32 { return logRelaxedInBase(x, math.Log2E, 1) }

// Log2Relaxed64 is the base-2 logarithm within 3.5 ULP.
// Worst known input: 0x1.603bf62d59dfdp+00, which errs by 1.5167 ULP.
func Log2Relaxed64(x float64) float64 { return logRelaxedInBase(x, math.Log2E, 1) }

func log2Fast[T op.Float](x T) T {
	m, k := logReduce(x)
	s, tail := logParts(m)
	return log2Sum(k, s, tail)
}

// log2Sum is logSum in base 2.
func log2Sum[T op.Float](k, s, tail T) T {
	ofEHi := logConstant[T](constants.Log2OfEHi32, constants.Log2OfEHi64)
	s, tail = logPartsInBase(s, tail, math.Log2E, logConstant[T](constants.Log2OfELo32, constants.Log2OfELo64))
	return logAddSteps(op.MulAdd(s, T(2*ofEHi), tail), k, 1)
}

// Log2Stage32 is the first stage of Log2Precise32.
func Log2Stage32(x float32) float64 { return float64(LogStage32(x) * math.Log2E) }

// Log2Precise32 is the correctly rounded base-2 logarithm.
// Worst known input: 0x1.40f572p+01, which errs by 0.5000 ULP.
func Log2Precise32(x float32) float32 { return log2Round32(x, Log2Stage32(x)) }

// log2Round32 rounds a first stage's result y at x.
func log2Round32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return Log2LastStage(float64(x)).Float32()
	}
	return rounded
}

// Log2Stage64 is the first stage of Log2Precise64, and reports whether x is unusual.
func Log2Stage64(x float64) (hi, lo float64, unusual bool) {
	hi, lo, unusual = LogStage64(x)
	hi, lo = doubleMul(hi, lo, math.Log2E, constants.Log2OfERest)
	return hi, lo, unusual
}

// Log2Precise64 is the correctly rounded base-2 logarithm.
// Worst known input: 0x1.fd8e05e1c587bp-01, which errs by 0.5000 ULP.
func Log2Precise64(x float64) float64 {
	hi, lo, unusual := Log2Stage64(x)
	rounded, doubtful := logFinish64(x, hi, lo, unusual)
	if doubtful {
		return Log2LastStage(x).Float64()
	}
	return rounded
}

// Log2LastStage is the base-2 logarithm of a positive x, to 2^-245.
//
//mth:lanewise
func Log2LastStage(x float64) wide.Float { return logWide(x).Mul(constants.Log2OfEWide) }

// Log10Fast32 is the faithful base-10 logarithm.
// Worst known input: 0x1.83c436p+00, which errs by 0.8214 ULP.
func Log10Fast32(x float32) float32 { return log10Fast(x) }

// Log10Fast64 is the faithful base-10 logarithm.
// Worst known input: 0x1.43751be88218p-01, which errs by 0.7569 ULP.
func Log10Fast64(x float64) float64 { return log10Fast(x) }

// Log10Relaxed32 is the base-10 logarithm within 3.5 ULP.
// Worst known input: 0x1.8ffffep+06, which errs by 2.2779 ULP.
func Log10Relaxed32(x float32) float32 { return logRelaxedInBase(x, math.Log10E, math.Ln2/math.Ln10) }

// Log10Relaxed64 is the base-10 logarithm within 3.5 ULP.
// Worst known input: 0x1.4a3afa942efcdp+00, which errs by 1.6724 ULP.
func Log10Relaxed64(x float64) float64 { return logRelaxedInBase(x, math.Log10E, math.Ln2/math.Ln10) }

func log10Fast[T op.Float](x T) T {
	m, k := logReduce(x)
	s, tail := logParts(m)
	return log10Sum(k, s, tail)
}

// log10Sum is logSum in base 10.
func log10Sum[T op.Float](k, s, tail T) T {
	ofEHi := logConstant[T](constants.Log10OfEHi32, constants.Log10OfEHi64)
	s, tail = logPartsInBase(s, tail, math.Log10E, logConstant[T](constants.Log10OfELo32, constants.Log10OfELo64))
	tail = logAddSteps(tail, k, logConstant[T](constants.Log10Of2Lo32, constants.Log10Of2Lo64))
	return logAddSteps(op.MulAdd(s, T(2*ofEHi), tail), k, logConstant[T](constants.Log10Of2Hi32, constants.Log10Of2Hi64))
}

// Log10Stage32 is the first stage of Log10Precise32.
func Log10Stage32(x float32) float64 { return float64(LogStage32(x) * math.Log10E) }

// Log10Precise32 is the correctly rounded base-10 logarithm.
// Worst known input: 0x1.4d83bap+70, which errs by 0.5000 ULP.
func Log10Precise32(x float32) float32 { return log10Round32(x, Log10Stage32(x)) }

// log10Round32 rounds a first stage's result y at x.
func log10Round32(x float32, y float64) float32 {
	rounded, doubtful := roundNormal32(y, LogStage32Accuracy)
	if doubtful {
		return Log10LastStage(float64(x)).Float32()
	}
	return rounded
}

// Log10Stage64 is the first stage of Log10Precise64, and reports whether x is unusual.
func Log10Stage64(x float64) (hi, lo float64, unusual bool) {
	hi, lo, unusual = LogStage64(x)
	hi, lo = doubleMul(hi, lo, math.Log10E, constants.Log10OfERest)
	return hi, lo, unusual
}

// Log10Precise64 is the correctly rounded base-10 logarithm.
// Worst known input: 0x1.36802fb344b9ep-10, which errs by 0.5000 ULP.
func Log10Precise64(x float64) float64 {
	hi, lo, unusual := Log10Stage64(x)
	rounded, doubtful := logFinish64(x, hi, lo, unusual)
	if doubtful {
		return Log10LastStage(x).Float64()
	}
	return rounded
}

// Log10LastStage is the base-10 logarithm of a positive x, to 2^-245.
//
//mth:lanewise
func Log10LastStage(x float64) wide.Float { return logWide(x).Mul(constants.Log10OfEWide) }

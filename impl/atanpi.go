package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// atanpi and atan2pi are atan and atan2 in half turns, and reduce their operands as in
// atan.go and atan2.go. The fast and precise algorithms divide the angle by π before it is
// rounded. The relaxed ones have a polynomial for atan(t)/π, which they add to the exact k/4.
// They err most for k = 0, where the quotient of atan2pi costs 1 ULP, the polynomial up to
// 0.8, its evaluation 1 and the last product 0.5.
//
// Nobody knows which operands of atan2pi are the hardest to round. Its last stage has 243 bits.

// AtanpiFast32 is the faithful atan(x)/π.
// Worst known input: 0x1.91868p-111, which errs by 0.9662 ULP.
func AtanpiFast32(x float32) float32 { return atanpiFast(x, atanLimit32, constants.AtanFast32Poly[:]) }

// AtanpiFast64 is the faithful atan(x)/π.
// Worst known input: -0x1.8e98fe2adad08p-988, which errs by 0.8478 ULP.
func AtanpiFast64(x float64) float64 { return atanpiFast(x, atanLimit64, constants.AtanFast64Poly[:]) }

// AtanpiRelaxed32 is atan(x)/π within 3.5 ULP.
// Worst known input: 0x1.921222p-09, which errs by 1.9598 ULP.
func AtanpiRelaxed32(x float32) float32 {
	return op.FlipSign(atanpiPlain(op.Abs(x), 1, false, constants.Atanpi32Poly[:]), x)
}

// AtanpiRelaxed64 is atan(x)/π within 3.5 ULP.
// Worst known input: -0x1.879a3074a6801p-09, which errs by 1.7276 ULP.
func AtanpiRelaxed64(x float64) float64 {
	return op.FlipSign(atanpiPlain(op.Abs(x), 1, false, constants.Atanpi64Poly[:]), x)
}

// Atan2piFast32 is the faithful atan2(y, x)/π.
// Worst known input: -0x1.121fb4p-124, 0x1p+01, which errs by 0.7391 ULP.
func Atan2piFast32(y, x float32) float32 { return atan2piFast(y, x, constants.AtanFast32Poly[:]) }

// Atan2piFast64 is the faithful atan2(y, x)/π.
// Worst known input: 0x1.cbb7908375cd5p-393, 0x1.174501cd3e077p+629, which errs by 0.7340 ULP.
func Atan2piFast64(y, x float64) float64 { return atan2piFast(y, x, constants.AtanFast64Poly[:]) }

// Atan2piRelaxed32 is atan2(y, x)/π within 3.5 ULP.
// Worst known input: -0x1.6b7a0ep+98, 0x1.110f3ap+109, which errs by 2.3527 ULP.
func Atan2piRelaxed32(y, x float32) float32 { return atan2piRelaxed(y, x, constants.Atanpi32Poly[:]) }

// Atan2piRelaxed64 is atan2(y, x)/π within 3.5 ULP.
// Worst known input: -0x1.204439c748554p-04, 0x1.e2e6aedac5726p+08, which errs by 2.1013 ULP.
func Atan2piRelaxed64(y, x float64) float64 { return atan2piRelaxed(y, x, constants.Atanpi64Poly[:]) }

func atanpiFast[T op.Float](x, limit T, poly []T) T {
	head, tail := atanParts(x, limit, poly)
	return halfTurnsOfOdd(x, head, tail)
}

// atanpiPlain returns the angle of (b, a) in half turns, less 1 if left.
func atanpiPlain[T op.Float](a, b T, left bool, poly []T) T {
	numerator, fromA, fromB, base := atanReduce(a, b, 0.25)
	t := numerator / (fromA + fromB)
	return op.MulAdd(t, op.Horner(T(t*t), poly), atanChoose(left, base-1, base))
}

func atan2piFast[T op.Float](y, x T, poly []T) T {
	a, b, flat := atan2Operands(y, x)
	turns := halfTurns(atan2Parts(a, b, signBit(x), poly))
	if flat {
		turns = 0
		if op.Exotic(atan2Quotient(y, x) > 0) {
			hi, lo, k := atan2piFlat(y, x)
			turns = scaleWide(hi+lo, k)
		}
	}
	return op.CopySign(turns, y)
}

// atan2piFlat returns |y/x|/π as (hi + lo) * 2^k, to 2^-100 (float32: 2^-42). Both operands
// are finite and not zero.
func atan2piFlat[T op.Float](y, x T) (hi, lo, k T) {
	a, top := modUnpack(op.Abs(y))
	b, bottom := modUnpack(op.Abs(x))
	hi, lo = op.TwoProd(a, constants.TrigInversePi)
	hi, lo = doubleDiv(hi, op.MulAdd(a, inversePiRest[T](), lo), b, 0)
	return hi, lo, top - bottom
}

func atan2piRelaxed[T op.Float](y, x T, poly []T) T {
	a, b, flat := atan2Operands(y, x)
	if flat {
		return op.FlipSign(T(atan2Quotient(y, x)/math.Pi), y)
	}
	return op.CopySign(atanpiPlain(a, b, signBit(x), poly), y)
}

// AtanpiPrecise32 is the correctly rounded atan(x)/π.
// Worst known input: 0x1.d26a62p-01, which errs by 0.5000 ULP.
func AtanpiPrecise32(x float32) float32 {
	rounded, doubtful := roundHalfTurns32(AtanStage32(x), 1.0/(1<<AtanStage32Accuracy))
	if doubtful {
		return Atan2piLastStage(float64(x), 1).Float32()
	}
	return op.FlipSign(rounded, x)
}

// AtanpiPrecise64 is the correctly rounded atan(x)/π.
// Worst known input: 0x1.5c4d020eb1b68p+00, which errs by 0.5000 ULP.
func AtanpiPrecise64(x float64) float64 {
	hi, lo, bound := AtanStage64(x)
	rounded, doubtful := roundHalfTurnsOfOdd64(x, hi, lo, bound)
	if doubtful {
		return Atan2piLastStage(x, 1).Float64()
	}
	return rounded
}

// Atan2piPrecise32 is the correctly rounded atan2(y, x)/π.
// Worst known input: -0x1.2d97c8p-22, -0x1.8p+01, which errs by 0.5000 ULP.
func Atan2piPrecise32(y, x float32) float32 {
	rounded, doubtful := roundHalfTurns32(Atan2Stage32(y, x), 1.0/(1<<AtanStage32Accuracy))
	if doubtful {
		return Atan2piLastStage(float64(y), float64(x)).Float32()
	}
	return op.CopySign(rounded, y)
}

// Atan2piPrecise64 is the correctly rounded atan2(y, x)/π.
// Worst known input: 0x1.921fb54442d18p+00, -0x1p+53, which errs by 0.5000 ULP.
func Atan2piPrecise64(y, x float64) float64 {
	a, b, flat := atan2Operands(y, x)
	rounded, doubtful := round64(HalfTurnsStage64(Atan2Stage64(a, b, signBit(x))))
	if flat {
		rounded, doubtful = 0, false
		if op.Exotic(atan2Quotient(y, x) > 0) {
			hi, lo, k := atan2piFlat(y, x)
			rounded, doubtful = roundScaled64(hi, lo, 0x1p-99, k)
		}
	}
	if doubtful {
		return Atan2piLastStage(y, x).Float64()
	}
	return op.CopySign(rounded, y)
}

// Atan2piLastStage is atan2(y, x)/π, to 2^-243, for finite operands that are not both zero.
// An infinite one gives a multiple of 1/4, which is never in doubt.
//
//mth:lanewise
func Atan2piLastStage(y, x float64) wide.Float {
	return Atan2LastStage(y, x).Mul(constants.InversePiWide)
}

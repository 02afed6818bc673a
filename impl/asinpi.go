package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// asinpi and acospi are asin and acos in half turns, and reduce x as in asin.go. The fast
// and precise algorithms divide the angle by π before it is rounded. The relaxed ones have
// a polynomial for asin(v)/π, which they add to an exact multiple of 1/2. They err most just
// beyond |x| = 1/2, where the root costs 0.67 ULP, the polynomial up to 1, its evaluation
// 1.1 and the last sum 0.5. Without FMA a product would cost 1 more, so relaxed is fast.

// AsinpiFast32 is the faithful asin(x)/π.
// Worst known input: 0x1.91868p-111, which errs by 0.9662 ULP.
func AsinpiFast32(x float32) float32 { return asinpiFast(x, constants.Asin32Poly[:]) }

// AsinpiFast64 is the faithful asin(x)/π. Just beyond 1/2, the division by π makes the errors
// of asinParts 1.27 times as many ULPs. So its polynomial has a term more than that of asin.
// Worst known input: -0x1.90b742b417882p-1020, which errs by 0.8490 ULP.
func AsinpiFast64(x float64) float64 { return asinpiFast(x, constants.AsinLong64Poly[:]) }

// AsinpiRelaxed32 is asin(x)/π within 3.5 ULP.
// Worst known input: 0x1.0b36b2p-01, which errs by 2.1749 ULP.
func AsinpiRelaxed32(x float32) float32 {
	return asinpiRelaxed(x, constants.Asin32Poly[:], constants.Asinpi32Poly[:])
}

// AsinpiRelaxed64 is asin(x)/π within 3.5 ULP.
// Worst known input: -0x1.1d5819b7ea6f7p-01, which errs by 2.1129 ULP.
func AsinpiRelaxed64(x float64) float64 {
	return asinpiRelaxed(x, constants.AsinLong64Poly[:], constants.Asinpi64Poly[:])
}

// AcospiFast32 is the faithful acos(x)/π.
// Worst known input: 0x1.797bc8p-01, which errs by 0.6529 ULP.
func AcospiFast32(x float32) float32 { return halfTurns(acosParts(x, constants.Asin32Poly[:])) }

// AcospiFast64 is the faithful acos(x)/π.
// Worst known input: 0x1.903463df6227p-01, which errs by 0.6579 ULP.
func AcospiFast64(x float64) float64 { return halfTurns(acosParts(x, constants.Asin64Poly[:])) }

// AcospiRelaxed32 is acos(x)/π within 3.5 ULP.
// Worst known input: 0x1.fffddep-01, which errs by 2.4240 ULP.
func AcospiRelaxed32(x float32) float32 {
	return acospiRelaxed(x, constants.Asin32Poly[:], constants.Asinpi32Poly[:])
}

// AcospiRelaxed64 is acos(x)/π within 3.5 ULP.
// Worst known input: 0x1.ffffffffff9ebp-01, which errs by 1.9183 ULP.
func AcospiRelaxed64(x float64) float64 {
	return acospiRelaxed(x, constants.Asin64Poly[:], constants.Asinpi64Poly[:])
}

func asinpiFast[T op.Float](x T, poly []T) T {
	head, tail := asinParts(x, poly)
	return halfTurnsOfOdd(x, head, tail)
}

func asinpiRelaxed[T op.Float](x T, fastPoly, poly []T) T {
	if !op.Fused() {
		return asinpiFast(x, fastPoly)
	}
	z, outer := asinReduce(op.Abs(x))
	base, v := atanChoose[T](outer, 0.5, 0), atanChoose(outer, T(-2*op.Sqrt(z)), op.Abs(x))
	return op.FlipSign(op.FMA(v, op.Horner(z, poly), base), x)
}

func acospiRelaxed[T op.Float](x T, fastPoly, poly []T) T {
	if !op.Fused() {
		return halfTurns(acosParts(x, fastPoly))
	}
	base, v, z, _ := acosReduce(x, 0.5)
	return op.FMA(-v, op.Horner(z, poly), base)
}

// AsinpiPrecise32 is the correctly rounded asin(x)/π.
// Worst known input: 0x1.53e276p-13, which errs by 0.5000 ULP.
func AsinpiPrecise32(x float32) float32 {
	rounded, doubtful := roundHalfTurns32(AsinStage32(x), 1.0/(1<<AsinStage32Accuracy))
	if doubtful {
		return AsinpiLastStage(float64(x)).Float32()
	}
	return op.FlipSign(rounded, x)
}

// AcospiPrecise32 is the correctly rounded acos(x)/π.
// Worst known input: -0x1.ed6d28p-13, which errs by 0.5000 ULP.
func AcospiPrecise32(x float32) float32 {
	rounded, doubtful := roundNormal32(float64(AcosStage32(x)*constants.TrigInversePi), AsinStage32Accuracy)
	if doubtful {
		return AcospiLastStage(float64(x)).Float32()
	}
	return rounded
}

// AsinpiPrecise64 is the correctly rounded asin(x)/π.
// Worst known input: -0x1.93720150ee02p-02, which errs by 0.5000 ULP.
func AsinpiPrecise64(x float64) float64 {
	hi, lo, bound := AsinStage64(x)
	rounded, doubtful := roundHalfTurnsOfOdd64(x, hi, lo, bound)
	if doubtful {
		return AsinpiLastStage(x).Float64()
	}
	return rounded
}

// AcospiPrecise64 is the correctly rounded acos(x)/π.
// Worst known input: -0x1.6c15b3eb961bcp-01, which errs by 0.5000 ULP.
func AcospiPrecise64(x float64) float64 {
	rounded, doubtful := round64(HalfTurnsStage64(AcosStage64(x)))
	if doubtful {
		return AcospiLastStage(x).Float64()
	}
	return op.Abs(rounded)
}

// AsinpiLastStage is asin(x)/π, to 2^-242.
//
//mth:lanewise
func AsinpiLastStage(x float64) wide.Float { return AsinLastStage(x).Mul(constants.InversePiWide) }

// AcospiLastStage is acos(x)/π, to 2^-242.
//
//mth:lanewise
func AcospiLastStage(x float64) wide.Float { return AcosLastStage(x).Mul(constants.InversePiWide) }

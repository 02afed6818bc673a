package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With AVX-512, one permutation picks a float64 from 16 rows. So the first stages for float32 take
// 2^t apart as 2^(j/16) 2^r times a power of two, with |r| up to 1/32, which shortens the polynomial.

// ExpStage32AccuracyAVX512 is the bits that those stages get right: their polynomial errs
// by 2^-47.3 (supnorm), the rounded factor of x by 2^-46.3, and the rest by 2^-51.
const ExpStage32AccuracyAVX512 = 45

// exp2ByTable returns 2^(x * factor). The product is not rounded.
func exp2ByTable(x, factor float64, poly []float64) float64 {
	const cutter = shifter64 / 16
	shifted := op.FMA(x, factor, cutter)
	sixteenths := shifted - cutter
	r := op.FMA(x, factor, -sixteenths)
	return float64(op.Scale(constants.Exp2Sixteenths[math.Float64bits(shifted)&15], sixteenths) * op.FMA(op.Horner(r, poly), r, 1))
}

// exp2Stage32ByTable is exp2Stage32 of x * factor.
func exp2Stage32ByTable(x, factor float64) float64 {
	if !op.Fused() {
		return exp2Stage32(float64(x * factor)) // for the lanes in doubt, which scalar code computes again
	}
	return exp2ByTable(x, factor, constants.Exp2TableStage32Poly[:])
}

// expAccuracyByTable returns the bits that exp2Stage32ByTable gets right.
func expAccuracyByTable() uint64 {
	if !op.Fused() {
		return ExpStage32Accuracy
	}
	return ExpStage32AccuracyAVX512
}

// ExpStage32AVX512 is ExpStage32 by table.
func ExpStage32AVX512(x float32) float64 { return exp2Stage32ByTable(float64(x), constants.Log2E) }

// ExpPrecise32AVX512 is ExpPrecise32 with that stage.
// Worst known input: -0x1.d2259ap+03, which errs by 0.5000 ULP.
func ExpPrecise32AVX512(x float32) float32 {
	return expRound32(x, ExpStage32AVX512(x), expAccuracyByTable())
}

// Exp2Stage32AVX512 is Exp2Stage32 by table.
func Exp2Stage32AVX512(x float32) float64 { return exp2Stage32ByTable(float64(x), 1) }

// Exp2Precise32AVX512 is Exp2Precise32 with that stage.
// Worst known input: -0x1.2cp+07, which errs by 0.5000 ULP.
func Exp2Precise32AVX512(x float32) float32 {
	return exp2Round32(x, Exp2Stage32AVX512(x), expAccuracyByTable())
}

// Exp10Stage32AVX512 is Exp10Stage32 by table.
func Exp10Stage32AVX512(x float32) float64 {
	return exp2Stage32ByTable(float64(x), constants.Exp10Log2Of10)
}

// Exp10Precise32AVX512 is Exp10Precise32 with that stage.
// Worst known input: -0x1.898cb8p-10, which errs by 0.5000 ULP.
func Exp10Precise32AVX512(x float32) float32 {
	return exp10Round32(x, Exp10Stage32AVX512(x), expAccuracyByTable())
}

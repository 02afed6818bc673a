package impl

import (
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
)

// With AVX-512, the float32 powers follow pow32.go, with the tables of
// log_bases_avx512.go and exp_avx512.go in place of a division and long polynomials.

// powLogByTable returns log2|x|.
func powLogByTable(x float64, poly []float64) float64 {
	return logInBaseSum(op.Exponent(x), op.Mantissa(x), 1, constants.Log2Relaxed64Table[logIndex64(x)], poly)
}

// PowFast32AVX512 is PowFast32 by table. It errs by 2^-29.2 in the exponential, and by
// 2^-27.1 through the logarithm. With the last rounding, that makes 0.65 ULP.
func PowFast32AVX512(x, y float32) float32 {
	if op.Unlikely(PowIsSimple(y)) {
		return PowSimple(x, y)
	}
	log := powLogByTable(float64(x), constants.Log2ShortTablePoly[:])
	power := exp2ByTable(float64(y), log, constants.Exp2ShortTablePoly[:])
	size, unusual := powNarrow32(float64(x), float64(y), float64(float64(y)*log), power)
	return powSigned(size, x, y, unusual)
}

// PowStage32AVX512 is PowStage32 by table. Its logarithm errs by less than 2^-51, which
// 150 ln(2) magnifies to 2^-44.3. The exponential adds 2^-47.
func PowStage32AVX512(x, y float64) (power, t float64) {
	if !op.Fused() {
		return PowStage32(x, y) // for the lanes in doubt, which scalar code computes again
	}
	log := powLogByTable(x, constants.Log2RelaxedTable64Poly[:])
	return exp2ByTable(y, log, constants.Exp2TableStage32Poly[:]), float64(y * log)
}

// PowPrecise32AVX512 is PowPrecise32 with that stage.
func PowPrecise32AVX512(x, y float32) float32 {
	power, t := PowStage32AVX512(float64(x), float64(y))
	size, unusual := powRound32(float64(x), float64(y), t, power)
	return powSigned(size, x, y, unusual)
}

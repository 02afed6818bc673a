package clib

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// steadyRanges returns a range for each argument of a function, or nil if none is known.
// Within them the main paths of its kernels for AVX2 and AVX-512 are quiet, as in
// quietRanges, and flushing subnormals changes no bit of their results.
//
// TestExceptionsAreDeserved and TestFlushingKeepsBounds in clib/clibtest find a range that is too wide.
func steadyRanges(function string, elem isa.Elem) []floatRange {
	pick := func(single, double float64) float64 {
		if elem == isa.Float32 {
			return single
		}
		return double
	}
	var (
		// The low parts of the cube of such a number are still normal.
		small       = pick(0x1p-24, 0x1p-200)
		large       = pick(0x1p30, 0x1p200)
		leastNormal = pick(0x1p-126, 0x1p-1022)
	)
	upTo := func(limit float64) []floatRange { return []floatRange{{least: small, limit: limit, orZero: true}} }
	positive := func(least, limit float64) []floatRange {
		return []floatRange{{least: least, limit: limit, positive: true}}
	}
	switch function {
	case "aint", "ceil", "floor", "round", "roundeven":
		return []floatRange{{least: leastNormal, limit: math.Inf(1), orZero: true}}
	case "sqrt", "log", "log2", "log10":
		return positive(leastNormal, math.Inf(1))
	case "rsqrt":
		return positive(1/large, large)
	case "cos", "sin", "tan", "cospi", "sinpi", "erf", "tanh", "asinh", "log1p", "log2p1", "log10p1":
		return upTo(large)
	case "atan", "atanpi", "cbrt":
		return []floatRange{around(1 / small)}
	case "exp", "expm1", "cosh", "sinh":
		return upTo(pick(64, 640))
	case "exp2", "exp2m1":
		return upTo(pick(96, 896))
	case "exp10", "exp10m1":
		return upTo(pick(28, 272))
	case "erfc", "erfcx":
		return upTo(pick(8, 24))
	case "normcdf":
		return upTo(pick(11, 34))
	case "acos", "asin", "acospi", "asinpi", "atanh", "erfinv":
		return upTo(1)
	case "acosh":
		return positive(1, large)
	case "norminv":
		return positive(small, 1)
	case "erfcinv":
		return positive(small, 2)
	case "gamma":
		return positive(small, pick(32, 160))
	case "lgamma":
		return positive(small, pick(0x1p16, 0x1p40))
	case "pow":
		// No power of these is near underflow.
		base := pick(0x1p14, 0x1p28)
		return append(positive(1/base, base), upTo(pick(8, 32))...)
	case "div":
		return []floatRange{upTo(large)[0], around(large)}
	case "hypot":
		return []floatRange{{least: small, limit: large}, upTo(large)[0]}
	case "atan2", "atan2pi":
		operand := floatRange{least: pick(0x1p-16, 0x1p-100), limit: pick(0x1p16, 0x1p100), orZero: true}
		return atan2Ranges(operand, operand)
	}
	return nil
}

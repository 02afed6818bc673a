package clib

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// floatRange holds the floats whose magnitude is at least least and below limit.
type floatRange struct {
	least, limit float64
	// positive leaves out the negative floats.
	positive bool
	// ofLarger makes it a range for the larger magnitude of two arguments. Its
	// ends must then be powers of two.
	ofLarger bool
	// orZero adds the two zeros.
	orZero bool
	// liftedAtZero is for a second argument of which only the sign counts where the
	// first is zero. The main path then takes its magnitude to be 1.
	liftedAtZero bool
}

var finite = floatRange{limit: math.Inf(1)}

func below(limit float64) floatRange { return floatRange{limit: limit} }

// around holds the magnitudes within a factor of 1.
func around(factor float64) floatRange { return floatRange{least: 1 / factor, limit: factor} }

func largerAround(factor float64) floatRange {
	return floatRange{least: 1 / factor, limit: factor, ofLarger: true}
}

// quietRanges returns a range for each float argument of a function, or one for
// the larger of two, or nil if none is known. Within them, the main path of
// each of its kernels raises invalid, divide-by-zero and overflow exactly where the
// result deserves it. They may hold unusual arguments: a main path tests for
// those before most of its arithmetic.
//
// TestExceptionsAreDeserved in clib/clibtest finds a range that is too wide.
func quietRanges(function string, elem isa.Elem) []floatRange {
	pick := func(single, double float64) float64 {
		if elem == isa.Float32 {
			return single
		}
		return double
	}
	var (
		leastNormal = pick(0x1p-126, 0x1p-1022)
		squarable   = pick(0x1p60, 0x1p500) // neither its square nor that of its inverse overflows
		base        = below(pick(0x1p70, 0x1p960))
		// A precise kernel evaluates its polynomial before it tests, even on an argument that it could not reduce.
		reducible = below(0x1p100)
	)
	switch function {
	case "aint", "ceil", "floor", "sqrt", "erf", "tanh":
		return []floatRange{finite}
	case "log", "log2", "log10":
		// With AVX-512, the main path answers zero and negative arguments without raising anything.
		return []floatRange{{least: leastNormal, limit: math.Inf(1), positive: true}}
	case "div":
		// A subnormal divisor is zero to a caller that flushes.
		return []floatRange{finite, {least: leastNormal, limit: math.Inf(1)}}
	case "cos", "sin", "sincos", "tan", "exp", "exp2", "exp10", "log1p":
		return []floatRange{reducible}
	case "cosh", "sinh", "expm1":
		return []floatRange{below(pick(88, reducible.limit))}
	case "erfc":
		return []floatRange{below(pick(math.Inf(1), 26))}
	case "acos", "asin", "atanh":
		return []floatRange{below(1)}
	case "acosh":
		return []floatRange{{least: 1, limit: squarable, positive: true}}
	case "asinh":
		return []floatRange{below(squarable)}
	case "atan":
		// Relaxed float32 inverts every argument.
		return []floatRange{{least: pick(leastNormal, 0), limit: math.Inf(1)}}
	case "cbrt":
		return []floatRange{around(1 / leastNormal)}
	case "atan2", "hypot":
		return []floatRange{largerAround(squarable)}
	case "mod":
		limit := pick(0x1p50, 0x1p450)
		return []floatRange{below(limit), around(limit)}
	case "pow":
		if elem == isa.Float32 {
			// With AVX-512, the logarithm of zero is infinite, and the size of a negative number's power may overflow.
			base.least, base.positive = leastNormal, true
		}
		return []floatRange{base, reducible}
	case "powi", "powk", "powi1", "powk1":
		return []floatRange{base}
	}
	return nil
}

package mpfr

import "math"

// e^saturated times the smallest float overflows, and e^-saturated underflows.
const saturated = 2000

// tamed evaluates a function of one argument. MPC's time grows with the size of
// the exponents involved, so extreme parts give way to milder ones that
// determine the same result.
func (f *Complex) tamed(x, y float64) result {
	const flat = 450 // tanh is within 2^-1290 of ±1
	clamp := func(x, limit float64) float64 { return max(-limit, min(x, limit)) }
	switch f.name {
	case "exp", "sinh", "cosh":
		x = clamp(x, saturated)
	case "sin", "cos":
		y = clamp(y, saturated)
	case "tanh":
		x = clamp(x, flat)
	case "tan":
		y = clamp(y, flat)
	case "abs", "log", "sqrt": // singular at 0, and quick anyway
		return f.call(f.name, complexOf(x, y))
	}
	return f.linearised([2]float64{x, y})
}

// linearised enlarges the tiny parts of z. Away from the branch points at ±1 and
// ±i, a part of the result that vanishes with a tiny part of z is proportional
// to it, and any other does not depend on it, both to 80 bits or more.
func (f *Complex) linearised(z [2]float64) result {
	const tinyExponent = -160
	for i, part := range z {
		if part == 0 || math.Ilogb(part) >= tinyExponent || math.Abs(z[1-i]) == 1 {
			continue
		}
		enlarged, without, shift := z, z, tinyExponent-math.Ilogb(part)
		enlarged[i], without[i] = math.Ldexp(part, shift), 0
		r := f.linearised(enlarged)
		for k, limit := range f.linearised(without).value {
			if limit.exponent == exponentZero && r.value[k].exponent != exponentZero {
				r.value[k].exponent -= int64(shift)
			}
		}
		return r
	}
	return f.call(f.name, complexOf(z[0], z[1]))
}

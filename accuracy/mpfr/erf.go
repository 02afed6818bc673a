package mpfr

import "math"

// This file composes the relatives of the error function that MPFR lacks.

// formula returns a function of x, with as many bits as x has. All but the last 56 of them
// are right. It reports whether the result is exact, as it is only at special values.
type formula func(x Real) (y Real, exact bool)

func normCDF(x Real) (Real, bool) {
	return erfc(x.neg().Mul(x.like(0.5).Apply("sqrt"))).scale(-1), !x.regular()
}

// erfc is MPFR's function, but far quicker where that subtracts erf(x) from 1.
func erfc(x Real) Real {
	if !isAsymptotic(x) {
		return x.Apply("erfc")
	}
	return erfcxAsymptotic(x).Mul(x.Mul(x).neg().Apply("exp"))
}

// isAsymptotic reports whether x is so large that exp(-x²) is far below the last bit of 1.
func isAsymptotic(x Real) bool {
	return x.regular() && x.float() > math.Sqrt(0.75*float64(x.precision))
}

func erfcx(x Real) (Real, bool) {
	switch {
	case x.exponent == exponentInf && x.sign > 0:
		return x.like(0), true
	case isAsymptotic(x):
		return erfcxAsymptotic(x), false
	}
	return x.Mul(x).Apply("exp").Mul(x.Apply("erfc")), !x.regular()
}

// erfcxAsymptotic sums (1 - 1/(2x²) + 3/(2x²)² - ...) / (x√π). The least term is near
// exp(-x²), and the error is below the first that is left out.
func erfcxAsymptotic(x Real) Real {
	ratio := x.like(-0.5).Div(x.Mul(x))
	sum, term := x.like(1), x.like(1)
	for odd := 1.0; term.exponent > -x.precision; odd += 2 {
		term = term.Mul(ratio).Mul(x.like(odd))
		sum = sum.Add(term)
	}
	return sum.Div(x.Mul(rootPi(x)))
}

// rootPi returns √π with as many bits as x has.
func rootPi(x Real) Real { return x.like(-1).Apply("acos").Apply("sqrt") }

func erfinv(x Real) (Real, bool) {
	z := inverseSize(x.abs(), x.like(1).Sub(x.abs()))
	z.sign = x.sign
	return z, !z.regular()
}

func erfcinv(y Real) (Real, bool) {
	t, signed := y, y.like(1).Sub(y)
	if signed.sign < 0 {
		t = y.like(2).Sub(y)
	}
	z := inverseSize(signed.abs(), t)
	z.sign = signed.sign
	return z, !z.regular()
}

func normInv(p Real) (Real, bool) {
	z, exact := erfcinv(p.scale(1))
	if z.exponent == exponentZero {
		return z, exact
	}
	return z.neg().Mul(p.like(2).Apply("sqrt")), exact
}

// inverseSize returns the z with erf(z) = a and erfc(z) = t. The smaller of a and t
// must be exact, and a is not negative.
func inverseSize(a, t Real) Real {
	switch {
	case t.exponent == exponentZero:
		return t.like(math.Inf(1))
	case !t.regular() || t.sign < 0:
		return t.like(math.NaN())
	case a.exponent == exponentZero:
		return a
	}
	central, slope := a.float() < 0.5, rootPi(a).scale(-1)
	var z Real
	if central {
		const linear = 0x1p-30
		size := max(a.float(), linear)
		z = a.Mul(a.like(math.Erfinv(size) / size))
	} else {
		z = t.like(roughErfcinv(-t.Apply("log").float()))
	}
	// Halley's method: z + u/(1 - zu), where u is Newton's step.
	for {
		var lack Real
		if central {
			lack = a.Sub(z.Apply("erf"))
		} else {
			lack = erfc(z).Sub(t)
		}
		u := lack.Mul(slope).Mul(z.Mul(z).Apply("exp"))
		z = z.Add(u.Div(z.like(1).Sub(z.Mul(u))))
		// The error that remains is below u³ (1 + z²)/3.
		if !u.regular() || 3*u.exponent+2*max(z.exponent, 0) < z.exponent-z.precision+56 {
			return z
		}
	}
}

// roughErfcinv returns the z with erfc(z) = exp(-depth), nearly to the last bit, for a
// depth from ln(2) on. It runs Newton's method on ln(erfcx(z)) - z² + depth.
func roughErfcinv(depth float64) float64 {
	const steps, asymptotic, fractionTerms = 8, 20, 10
	z := math.Sqrt(depth)
	for range steps {
		scaled := math.Exp(z*z) * math.Erfc(z)
		if z > asymptotic {
			fraction := z // Laplace's continued fraction
			for n := float64(fractionTerms); n > 0; n-- {
				fraction = z + n/2/fraction
			}
			scaled = 1 / (fraction * math.SqrtPi)
		}
		z += (math.Log(scaled) - z*z + depth) * scaled * math.SqrtPi / 2
	}
	return z
}

package wide

import "math"

// Series returns c[0] + c[step]*z + c[2*step]*z^2 + ..., to 2^-251 absolute
// and the terms that c lacks. |z| must be below 1, each term smaller than the one
// before, and every partial sum below 2.
func Series(z Float, c []Fixed, step int) Float {
	if z.IsZero() {
		return Normalize(c[0], 0, false)
	}
	// A small z needs few terms.
	terms := (len(c)-1)/step + 1
	if z.Exponent < -1 {
		terms = min(terms, 256/int(-1-z.Exponent)+1)
	}
	twice := z.Mantissa.shiftRight(uint32(-1 - z.Exponent))
	sum := c[(terms-1)*step]
	for i := (terms - 2) * step; i >= 0; i -= step {
		if z.Negative {
			sum, _ = c[i].sub(sum.mulHigh(twice))
		} else {
			sum, _ = c[i].add(sum.mulHigh(twice))
		}
	}
	return Normalize(sum, 0, false)
}

// Sin returns the sine of x, to 2^-249, for |x| up to 0.8.
func Sin(x Float) Float { return x.Mul(Series(x.Mul(x).Neg(), inverseFactorials[1:], 2)) }

// Cos returns the cosine of x, to 2^-249, for |x| up to 0.8.
func Cos(x Float) Float { return Series(x.Mul(x).Neg(), inverseFactorials[:], 2) }

// Atan returns the arctangent of x, to 2^-249, for |x| up to 0.18.
func Atan(x Float) Float { return x.Mul(Series(x.Mul(x).Neg(), inverseOdds[:], 1)) }

// expm1Reduced needs |r| up to 0.35.
func expm1Reduced(r Float) Float { return r.Mul(Series(r, inverseFactorials[1:47], 1)) }

// Exp returns e^x, to 2^-249 * max(1, |x|), for |x| below 2^20.
func Exp(x Float) Float {
	k := int32(math.Floor(float64(x.Float64()*math.Log2E) + 0.5))
	return One().Add(expm1Reduced(x.Sub(Ln2.Mul(FromInt(int64(k)))))).Scale(k)
}

// Expm1 returns e^x - 1, to 2^-247 * max(1, |x|), for |x| below 2^20.
func Expm1(x Float) Float {
	if x.IsZero() || x.Exponent < -2 {
		return expm1Reduced(x)
	}
	return Exp(x).Sub(One())
}

// log1pReduced is 2 atanh(x / (2 + x)), for 1 + x from 0.7 to 1.42.
func log1pReduced(x Float) Float {
	s := x.Div(x.Add(One().Scale(1)))
	return s.Mul(Series(s.Mul(s), inverseOdds[:], 1)).Scale(1)
}

// Log returns the natural logarithm of a positive x, to 2^-246.
func Log(x Float) Float {
	const sqrt2 = 0xb505 << 48
	k := x.Exponent
	if x.Mantissa.W3 > sqrt2 {
		k++
	}
	return Ln2.Mul(FromInt(int64(k))).Add(log1pReduced(x.Scale(-k).Sub(One())))
}

// Log1p returns the natural logarithm of 1 + x, to 2^-246, for x above -1.
func Log1p(x Float) Float {
	if x.IsZero() || x.Exponent < -2 {
		return log1pReduced(x)
	}
	return Log(One().Add(x))
}

// Package wide is 256-bit floating point that never allocates: the last stage
// of every correctly rounded function. It is not public API.
//
// A product errs by less than 2^-252 of its value, and is exact if both factors
// have at most 128 bits. A sum errs by less than 2^-254 of its larger term, and
// is exact if it fits. There are no infinities and no NaN.
package wide

import "math"

// Float is ±Mantissa * 2^Exponent. Mantissa is in [1, 2), or zero.
type Float struct {
	Mantissa Fixed
	Exponent int32
	Negative bool
}

// Normalize returns ±m * 2^exponent, for any m.
func Normalize(m Fixed, exponent int32, negative bool) Float {
	if m.W3>>63 == 0 {
		zeros := m.leadingZeros()
		if zeros == 256 {
			return Float{}
		}
		m, exponent = m.shiftLeft(zeros), exponent-int32(zeros)
	}
	return Float{m, exponent, negative}
}

// From returns a finite x exactly.
func From(x float64) Float {
	bits := math.Float64bits(x)
	exponent, mantissa := int32(bits>>52&0x7ff), bits<<12>>1
	if exponent == 0 {
		exponent = 1
	} else {
		mantissa |= 1 << 63
	}
	return Normalize(Fixed{W3: mantissa}, exponent-1023, bits>>63 != 0)
}

// FromInt returns n exactly.
func FromInt(n int64) Float {
	size := uint64(n)
	if n < 0 {
		size = -size
	}
	return Normalize(Fixed{W3: size}, 63, n < 0)
}

// One returns 1.
func One() Float { return Float{Mantissa: Fixed{W3: 1 << 63}} }

// IsZero reports whether x is zero.
func (x Float) IsZero() bool { return x.Mantissa.W3 == 0 }

// Neg returns -x.
func (x Float) Neg() Float { return Float{x.Mantissa, x.Exponent, !x.Negative} }

// Abs returns |x|.
func (x Float) Abs() Float { return Float{x.Mantissa, x.Exponent, false} }

// Scale returns x * 2^n.
func (x Float) Scale(n int32) Float { return Float{x.Mantissa, x.Exponent + n, x.Negative} }

// Add returns x + y.
func (x Float) Add(y Float) Float {
	if x.IsZero() || !y.IsZero() && x.Exponent < y.Exponent {
		x, y = y, x
	}
	if y.IsZero() {
		return x
	}
	aligned := y.Mantissa.shiftRight(uint32(x.Exponent - y.Exponent))
	if x.Negative == y.Negative {
		sum, carry := x.Mantissa.add(aligned)
		if carry == 0 {
			return Float{sum, x.Exponent, x.Negative}
		}
		sum = sum.shiftRight(1)
		sum.W3 |= 1 << 63
		return Float{sum, x.Exponent + 1, x.Negative}
	}
	difference, borrow := x.Mantissa.sub(aligned)
	if borrow != 0 {
		difference, _ = aligned.sub(x.Mantissa)
	}
	return Normalize(difference, x.Exponent, x.Negative != (borrow != 0))
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float { return x.Add(y.Neg()) }

// Mul returns x * y.
func (x Float) Mul(y Float) Float {
	return Normalize(x.Mantissa.mulHigh(y.Mantissa), x.Exponent+y.Exponent+1, x.Negative != y.Negative)
}

// Div returns x / y, to 2^-249, for y other than zero. It is not exact even
// where the quotient fits.
func (x Float) Div(y Float) Float {
	// With e = 1 - y*r near 2^-52, 1/y is r * (1 + e + e^2 + e^3 + e^4).
	r := From(1 / y.Scale(-y.Exponent).Float64()).Scale(-y.Exponent)
	e := One().Sub(y.Mul(r))
	e2 := e.Mul(e)
	series := e.Add(e2)
	series = series.Add(series.Mul(e2))
	quotient := x.Mul(r)
	return quotient.Add(quotient.Mul(series))
}

// Mod returns the remainder of x by 2^n, exactly. It has the sign of x, or is zero.
func (x Float) Mod(n int32) Float {
	dropped := x.Exponent - n + 1 // how many bits are worth 2^n or more
	switch {
	case dropped <= 0:
		return x
	case dropped >= 256:
		return Float{}
	}
	return Normalize(x.Mantissa.shiftLeft(uint32(dropped)), n-1, x.Negative)
}

// Rsqrt returns 1/√x, to 2^-249, for positive x.
func (x Float) Rsqrt() Float {
	half := x.Exponent >> 1
	r := From(1 / math.Sqrt(x.Scale(-2*half).Float64())).Scale(-half)
	for range 3 {
		r = r.Add(r.Mul(One().Sub(x.Mul(r.Mul(r)))).Scale(-1))
	}
	return r
}

// Sqrt returns √x, to 2^-248, for x that is not negative.
func (x Float) Sqrt() Float {
	if x.IsZero() {
		return x
	}
	return x.Mul(x.Rsqrt())
}

// Float64 rounds x once: to nearest, ties to even, subnormals and overflow included.
func (x Float) Float64() float64 { return math.Float64frombits(x.round(53, 1023, 63)) }

// Float32 rounds x once, as Float64 does.
func (x Float) Float32() float32 { return math.Float32frombits(uint32(x.round(24, 127, 31))) }

func (x Float) round(precision, bias int32, signBit uint32) uint64 {
	var sign uint64
	if x.Negative {
		sign = 1 << signBit
	}
	if x.IsZero() {
		return sign
	}
	if x.Exponent > bias {
		return sign | uint64(2*bias+1)<<uint32(precision-1)
	}
	exponent := max(x.Exponent, 1-bias)
	m := x.Mantissa.shiftRight(uint32(64 - precision + exponent - x.Exponent))
	if m.W2>>63 != 0 && m.W2<<1|m.W1|m.W0|m.W3&1 != 0 {
		m.W3++
	}
	// The leading bit, and a carry out of it, add to the exponent field.
	return sign | (uint64(exponent+bias-1)<<uint32(precision-1) + m.W3)
}

package gemm

import "math"

// Scalar is a real or complex factor, laid out as Go's complex types are.
type Scalar[F Float] struct{ Re, Im F }

func (x Scalar[F]) is(re F) bool { return x.Re == re && x.Im == 0 }

func (x Scalar[F]) plus(y Scalar[F]) Scalar[F] { return Scalar[F]{x.Re + y.Re, x.Im + y.Im} }

func (x Scalar[F]) minus(y Scalar[F]) Scalar[F] { return Scalar[F]{x.Re - y.Re, x.Im - y.Im} }

func (x Scalar[F]) times(y Scalar[F]) Scalar[F] {
	return Scalar[F]{x.Re*y.Re - x.Im*y.Im, x.Re*y.Im + x.Im*y.Re}
}

// reciprocal divides by the larger part first, since the square of the modulus
// may not fit.
func (x Scalar[F]) reciprocal() Scalar[F] {
	if ratio := x.Im / x.Re; ratio*ratio <= 1 {
		scale := 1 / (x.Re + x.Im*ratio)
		return Scalar[F]{scale, -ratio * scale}
	}
	ratio := x.Re / x.Im
	scale := 1 / (x.Im + x.Re*ratio)
	return Scalar[F]{ratio * scale, -scale}
}

// Over returns x/y. It scales both to about 1 first, so that no step leaves the
// range unless the quotient does.
func (x Scalar[F]) Over(y Scalar[F]) Scalar[F] {
	above, below := x.Exponent(), y.Exponent()
	x, y = x.TimesPowerOfTwo(-above), y.TimesPowerOfTwo(-below)
	q := complex(float64(x.Re), float64(x.Im)) / complex(float64(y.Re), float64(y.Im))
	return Scalar[F]{F(real(q)), F(imag(q))}.TimesPowerOfTwo(above - below)
}

// Exponent returns the e for which the larger part lies between 2^e and 2^(e+1),
// or a harmless -1 if there is none.
func (x Scalar[F]) Exponent() int {
	_, exponent := math.Frexp(max(abs(x.Re), abs(x.Im)))
	return exponent - 1
}

// TimesPowerOfTwo returns x*2^exponent.
func (x Scalar[F]) TimesPowerOfTwo(exponent int) Scalar[F] {
	return Scalar[F]{F(math.Ldexp(float64(x.Re), exponent)), F(math.Ldexp(float64(x.Im), exponent))}
}

func abs[F Float](x F) float64 { return math.Abs(float64(x)) }

// SafeRange returns the sizes between which a real or complex number and its
// reciprocal are normal, with room for a small factor.
func SafeRange[F Float]() (least, most float64) {
	if sizeOf[F]() == 4 {
		return 0x1p-124, 0x1p124
	}
	return 0x1p-1020, 0x1p1020
}

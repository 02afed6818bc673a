package gemm

// Scalar is a real or complex factor, laid out as Go's complex types are.
type Scalar[F Float] struct{ Re, Im F }

func (x Scalar[F]) is(re F) bool { return x.Re == re && x.Im == 0 }

func (x Scalar[F]) plus(y Scalar[F]) Scalar[F] { return Scalar[F]{x.Re + y.Re, x.Im + y.Im} }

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

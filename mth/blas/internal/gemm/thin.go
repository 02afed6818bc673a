package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/matvec"

// A product with one row or one column is a matrix times a vector. It would leave most of a
// tile idle, so it goes to the kernels that are made for that.

func (p *Product[F]) isMatrixTimesVector() bool {
	return (p.M == 1 || p.N == 1) && !(p.A.Form | p.B.Form | p.C.Form).has(triangle)
}

// runAsMatrixTimesVector returns false if it has done nothing.
func (p *Product[F]) runAsMatrixTimesVector() bool {
	switch {
	case !p.C.Form.has(Complex):
		return matrixTimesVector[F, F](p)
	case sizeOf[F]() == 4:
		return matrixTimesVector[F, complex64](p)
	}
	return matrixTimesVector[F, complex128](p)
}

func matrixTimesVector[F Float, T matvec.Element](p *Product[F]) bool {
	parts := p.C.Form.parts()
	matrix, vector, outputs, incY := &p.A, &p.B, p.M, p.C.Stride
	transposed := p.A.Form.has(Transposed)
	incX, _ := p.B.steps()
	if p.N > 1 {
		matrix, vector, outputs, incY = &p.B, &p.A, p.N, parts
		transposed = !p.B.Form.has(Transposed)
		_, incX = p.A.steps()
	}
	if vector.Form.has(Conjugated) {
		return false
	}
	var v matvec.Product[F, T]
	v.Outputs, v.Terms, v.Alpha, v.Beta = outputs, p.K, elementOf[T](p.Alpha), elementOf[T](p.Beta)
	v.A, v.Stride, v.Transposed, v.Conjugated = matvec.View[T](matrix.Data), matrix.Stride/parts, transposed, matrix.Form.has(Conjugated)
	v.X = matvec.VectorOf(matvec.View[T](vector.Data), p.K, incX/parts)
	v.Y = matvec.VectorOf(matvec.View[T](p.C.Data), outputs, incY/parts)
	return v.Run()
}

// runOnOneVector does a whole real operation on one vector as level 2 does, or returns false.
func (d *diagonal[F]) runOnOneVector() bool {
	if d.a.Form.has(Complex) || !d.alpha.is(1) {
		return false
	}
	inc, _ := d.x.steps()
	t := matvec.Triangle[F]{A: d.a.Data, Order: d.order, Stride: d.a.Stride, Upper: d.a.Form.has(Upper)}
	return t.Apply(d.solve, d.a.Form.has(Transposed), d.a.Form.has(Unit), matvec.VectorOf(d.x.Data, d.order, inc))
}

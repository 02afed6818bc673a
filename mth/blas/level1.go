package blas

// The routines of level 1 that cannot be left to gonum as they are: those that sum,
// those whose output may overlap their input, and those that run in assembly, which
// the race detector does not see.

// Dcopy sets y to x.
func (impl Implementation) Dcopy(n int, x []float64, incX int, y []float64, incY int) {
	from := sourceFor(vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
	impl.Implementation.Dcopy(n, from.data, from.inc, y, incY)
}

// Daxpy adds alpha*x to y.
func (impl Implementation) Daxpy(n int, alpha float64, x []float64, incX int, y []float64, incY int) {
	from := sourceFor(vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
	impl.Implementation.Daxpy(n, alpha, from.data, from.inc, y, incY)
}

// Dscal multiplies x by alpha.
func (impl Implementation) Dscal(n int, alpha float64, x []float64, incX int) {
	vector[float64]{x, n, incX}.noteForward(writes)
	impl.Implementation.Dscal(n, alpha, x, incX)
}

// Ddot returns the sum of x[i]*y[i].
func (impl Implementation) Ddot(n int, x []float64, incX int, y []float64, incY int) float64 {
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Ddot(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Ddot, vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
}

// Dasum returns the sum of the absolute values of x.
func (impl Implementation) Dasum(n int, x []float64, incX int) float64 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dasum, add[float64], vector[float64]{x, n, incX})
}

// Dnrm2 returns the Euclidean norm of x.
func (impl Implementation) Dnrm2(n int, x []float64, incX int) float64 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dnrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dnrm2, hypot[float64], vector[float64]{x, n, incX})
}

// Scopy sets y to x.
func (impl Implementation) Scopy(n int, x []float32, incX int, y []float32, incY int) {
	from := sourceFor(vector[float32]{x, n, incX}, vector[float32]{y, n, incY})
	impl.Implementation.Scopy(n, from.data, from.inc, y, incY)
}

// Saxpy adds alpha*x to y.
func (impl Implementation) Saxpy(n int, alpha float32, x []float32, incX int, y []float32, incY int) {
	from := sourceFor(vector[float32]{x, n, incX}, vector[float32]{y, n, incY})
	impl.Implementation.Saxpy(n, alpha, from.data, from.inc, y, incY)
}

// Sscal multiplies x by alpha.
func (impl Implementation) Sscal(n int, alpha float32, x []float32, incX int) {
	vector[float32]{x, n, incX}.noteForward(writes)
	impl.Implementation.Sscal(n, alpha, x, incX)
}

// Sdot returns the sum of x[i]*y[i].
func (impl Implementation) Sdot(n int, x []float32, incX int, y []float32, incY int) float32 {
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Sdot(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Sdot, vector[float32]{x, n, incX}, vector[float32]{y, n, incY})
}

// Dsdot returns the sum of x[i]*y[i], computed in float64.
func (impl Implementation) Dsdot(n int, x []float32, incX int, y []float32, incY int) float64 {
	vector[float32]{x, n, incX}.note(reads)
	vector[float32]{y, n, incY}.note(reads)
	return impl.Implementation.Dsdot(n, x, incX, y, incY)
}

// Sdsdot returns alpha plus the sum of x[i]*y[i], computed in float64.
func (impl Implementation) Sdsdot(n int, alpha float32, x []float32, incX int, y []float32, incY int) float32 {
	return float32(float64(alpha) + impl.Dsdot(n, x, incX, y, incY))
}

// Sasum returns the sum of the absolute values of x.
func (impl Implementation) Sasum(n int, x []float32, incX int) float32 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Sasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Sasum, add[float32], vector[float32]{x, n, incX})
}

// Snrm2 returns the Euclidean norm of x.
func (impl Implementation) Snrm2(n int, x []float32, incX int) float32 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Snrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Snrm2, hypot[float32], vector[float32]{x, n, incX})
}

// Zcopy sets y to x.
func (impl Implementation) Zcopy(n int, x []complex128, incX int, y []complex128, incY int) {
	from := sourceFor(vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
	impl.Implementation.Zcopy(n, from.data, from.inc, y, incY)
}

// Zaxpy adds alpha*x to y.
func (impl Implementation) Zaxpy(n int, alpha complex128, x []complex128, incX int, y []complex128, incY int) {
	from := sourceFor(vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
	impl.Implementation.Zaxpy(n, alpha, from.data, from.inc, y, incY)
}

// Zscal multiplies x by alpha.
func (impl Implementation) Zscal(n int, alpha complex128, x []complex128, incX int) {
	vector[complex128]{x, n, incX}.noteForward(writes)
	impl.Implementation.Zscal(n, alpha, x, incX)
}

// Zdotu returns the sum of x[i]*y[i].
func (impl Implementation) Zdotu(n int, x []complex128, incX int, y []complex128, incY int) complex128 {
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Zdotu(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Zdotu, vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
}

// Zdotc returns the sum of conj(x[i])*y[i].
func (impl Implementation) Zdotc(n int, x []complex128, incX int, y []complex128, incY int) complex128 {
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Zdotc(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Zdotc, vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
}

// Dzasum returns the sum of the absolute values of x's real and imaginary parts.
func (impl Implementation) Dzasum(n int, x []complex128, incX int) float64 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dzasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dzasum, add[float64], vector[complex128]{x, n, incX})
}

// Dznrm2 returns the Euclidean norm of x.
func (impl Implementation) Dznrm2(n int, x []complex128, incX int) float64 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dznrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dznrm2, hypot[float64], vector[complex128]{x, n, incX})
}

// Ccopy sets y to x.
func (impl Implementation) Ccopy(n int, x []complex64, incX int, y []complex64, incY int) {
	from := sourceFor(vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
	impl.Implementation.Ccopy(n, from.data, from.inc, y, incY)
}

// Caxpy adds alpha*x to y.
func (impl Implementation) Caxpy(n int, alpha complex64, x []complex64, incX int, y []complex64, incY int) {
	from := sourceFor(vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
	impl.Implementation.Caxpy(n, alpha, from.data, from.inc, y, incY)
}

// Cscal multiplies x by alpha.
func (impl Implementation) Cscal(n int, alpha complex64, x []complex64, incX int) {
	vector[complex64]{x, n, incX}.noteForward(writes)
	impl.Implementation.Cscal(n, alpha, x, incX)
}

// Cdotu returns the sum of x[i]*y[i].
func (impl Implementation) Cdotu(n int, x []complex64, incX int, y []complex64, incY int) complex64 {
	return dotByHalves(withinSlices(impl.Implementation.Cdotu), vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
}

// Cdotc returns the sum of conj(x[i])*y[i].
func (impl Implementation) Cdotc(n int, x []complex64, incX int, y []complex64, incY int) complex64 {
	return dotByHalves(withinSlices(impl.Implementation.Cdotc), vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
}

// Scasum returns the sum of the absolute values of x's real and imaginary parts.
func (impl Implementation) Scasum(n int, x []complex64, incX int) float32 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Scasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Scasum, add[float32], vector[complex64]{x, n, incX})
}

// Scnrm2 returns the Euclidean norm of x.
func (impl Implementation) Scnrm2(n int, x []complex64, incX int) float32 {
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Scnrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Scnrm2, hypot[float32], vector[complex64]{x, n, incX})
}

// sourceFor returns x, or a copy if writing y could change an element of x before
// it is read. It tells the race detector of both.
func sourceFor[T element](x, y vector[T]) vector[T] {
	x.note(reads)
	y.note(writes)
	if !mayOverlap(x.data, y.data) || !x.valid() || !y.valid() {
		return x
	}
	if same := distanceOf(x.data, y.data) == 0 && x.inc == y.inc; same {
		return x
	}
	return x.apartFrom(y.rectangle())
}

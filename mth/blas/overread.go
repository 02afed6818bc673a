package blas

// gonum's assembly for complex64 dot products with increments also loads the element
// after one of its second vector. It ignores the value, but at the end of a
// mapping the load faults.

// overreads reports whether that could reach past the slice of a valid vector.
func overreads[T element](v vector[T]) bool {
	_, isComplex64 := any(T(0)).(complex64)
	return isComplex64 && v.span() == len(v.data)
}

// withinSlices returns a dot product that leaves the last element of y's slice to
// the code for increments of 1, which has no such load.
func withinSlices(dot dotFunc[complex64]) dotFunc[complex64] {
	return func(n int, xData []complex64, incX int, yData []complex64, incY int) complex64 {
		x, y := vector[complex64]{xData, n, incX}, vector[complex64]{yData, n, incY}
		if incX == 1 && incY == 1 || !x.valid() || !y.valid() || !overreads(y) {
			return dot(n, xData, incX, yData, incY)
		}
		if n == 1 {
			return dot(1, xData, 1, yData, 1)
		}
		var lastX, lastY vector[complex64]
		if incY > 0 {
			x, lastX = x.cut(n - 1)
			y, lastY = y.cut(n - 1)
		} else {
			lastX, x = x.cut(1)
			lastY, y = y.cut(1)
		}
		return dot(n-1, x.data, incX, y.data, incY) + dot(1, lastX.data, 1, lastY.data, 1)
	}
}

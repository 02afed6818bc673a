package blas

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/matvec"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// The routines of level 1 that have kernels here, and those that cannot be left to gonum as
// they are: those that sum, those whose output may overlap their input, and those that run in
// assembly, which the race detector does not see.

// Dcopy sets y to x.
func (impl Implementation) Dcopy(n int, x []float64, incX int, y []float64, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
	}
	impl.Implementation.Dcopy(n, x, incX, y, incY)
}

// Daxpy adds alpha*x to y.
func (impl Implementation) Daxpy(n int, alpha float64, x []float64, incX int, y []float64, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
	}
	if alpha != 0 && suitKernel(shortestUpdate, n, len(x), incX, len(y), incY) && matvec.Axpy(alpha, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Daxpy(n, alpha, x, incX, y, incY)
}

// Dscal multiplies x by alpha.
func (impl Implementation) Dscal(n int, alpha float64, x []float64, incX int) {
	if abi.RaceEnabled {
		vector[float64]{x, n, incX}.noteForward(writes)
	}
	if suitsKernel(shortestUpdate, n, len(x), incX) && scaleOnKernels(alpha, x[:n]) {
		return
	}
	impl.Implementation.Dscal(n, alpha, x, incX)
}

// Ddot returns the sum of x[i]*y[i].
func (impl Implementation) Ddot(n int, x []float64, incX int, y []float64, incY int) float64 {
	if suitKernel(shortestDot, n, len(x), incX, len(y), incY) {
		return dotOnKernels(x[:n], y[:n])
	}
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Ddot(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Ddot, vector[float64]{x, n, incX}, vector[float64]{y, n, incY})
}

// Dasum returns the sum of the absolute values of x.
func (impl Implementation) Dasum(n int, x []float64, incX int) float64 {
	if suitsKernel(shortestSum, n, len(x), incX) {
		return sums.Sizes(x[:n])
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dasum, add[float64], vector[float64]{x, n, incX})
}

// Dnrm2 returns the Euclidean norm of x.
func (impl Implementation) Dnrm2(n int, x []float64, incX int) float64 {
	if suitsKernel(shortestNorm, n, len(x), incX) {
		if norm, ok := normOnKernels(x[:n]); ok {
			return norm
		}
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dnrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dnrm2, hypot[float64], vector[float64]{x, n, incX})
}

// Idamax returns the index of the first element of the largest absolute value, or -1 if there is none.
func (impl Implementation) Idamax(n int, x []float64, incX int) int {
	if suitsKernel(shortestSearch, n, len(x), incX) {
		if index, ok := indexOnKernels(x[:n]); ok {
			return index
		}
	}
	return impl.Implementation.Idamax(n, x, incX)
}

// Drot sets x to c*x + s*y, and y to c*y - s*x.
func (impl Implementation) Drot(n int, x []float64, incX int, y []float64, incY int, c, s float64) {
	if suitKernel(shortestRotation, n, len(x), incX, len(y), incY) && rotateOnKernels(c, s, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Drot(n, x, incX, y, incY, c, s)
}

// Scopy sets y to x.
func (impl Implementation) Scopy(n int, x []float32, incX int, y []float32, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[float32]{x, n, incX}, vector[float32]{y, n, incY})
	}
	impl.Implementation.Scopy(n, x, incX, y, incY)
}

// Saxpy adds alpha*x to y.
func (impl Implementation) Saxpy(n int, alpha float32, x []float32, incX int, y []float32, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[float32]{x, n, incX}, vector[float32]{y, n, incY})
	}
	if alpha != 0 && suitKernel(shortestUpdate, n, len(x), incX, len(y), incY) && matvec.Axpy(alpha, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Saxpy(n, alpha, x, incX, y, incY)
}

// Sscal multiplies x by alpha.
func (impl Implementation) Sscal(n int, alpha float32, x []float32, incX int) {
	if abi.RaceEnabled {
		vector[float32]{x, n, incX}.noteForward(writes)
	}
	if suitsKernel(shortestUpdate, n, len(x), incX) && scaleOnKernels(alpha, x[:n]) {
		return
	}
	impl.Implementation.Sscal(n, alpha, x, incX)
}

// Sdot returns the sum of x[i]*y[i].
func (impl Implementation) Sdot(n int, x []float32, incX int, y []float32, incY int) float32 {
	if suitKernel(shortestDot, n, len(x), incX, len(y), incY) {
		return dotOnKernels(x[:n], y[:n])
	}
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
	if suitsKernel(shortestSum, n, len(x), incX) {
		return sums.Sizes(x[:n])
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Sasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Sasum, add[float32], vector[float32]{x, n, incX})
}

// Snrm2 returns the Euclidean norm of x.
func (impl Implementation) Snrm2(n int, x []float32, incX int) float32 {
	if suitsKernel(shortestNorm, n, len(x), incX) {
		if norm, ok := normOnKernels(x[:n]); ok {
			return norm
		}
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Snrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Snrm2, hypot[float32], vector[float32]{x, n, incX})
}

// Isamax returns the index of the first element of the largest absolute value, or -1 if there is none.
func (impl Implementation) Isamax(n int, x []float32, incX int) int {
	if suitsKernel(shortestSearch, n, len(x), incX) {
		if index, ok := indexOnKernels(x[:n]); ok {
			return index
		}
	}
	return impl.Implementation.Isamax(n, x, incX)
}

// Srot sets x to c*x + s*y, and y to c*y - s*x.
func (impl Implementation) Srot(n int, x []float32, incX int, y []float32, incY int, c, s float32) {
	if suitKernel(shortestRotation, n, len(x), incX, len(y), incY) && rotateOnKernels(c, s, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Srot(n, x, incX, y, incY, c, s)
}

// Zcopy sets y to x.
func (impl Implementation) Zcopy(n int, x []complex128, incX int, y []complex128, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
	}
	impl.Implementation.Zcopy(n, x, incX, y, incY)
}

// Zaxpy adds alpha*x to y.
func (impl Implementation) Zaxpy(n int, alpha complex128, x []complex128, incX int, y []complex128, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
	}
	if alpha != 0 && suitKernel(shortestComplexUpdate, n, len(x), incX, len(y), incY) && matvec.ComplexAxpy[float64](alpha, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Zaxpy(n, alpha, x, incX, y, incY)
}

// Zscal multiplies x by alpha.
func (impl Implementation) Zscal(n int, alpha complex128, x []complex128, incX int) {
	if abi.RaceEnabled {
		vector[complex128]{x, n, incX}.noteForward(writes)
	}
	impl.Implementation.Zscal(n, alpha, x, incX)
}

// Zdotu returns the sum of x[i]*y[i].
func (impl Implementation) Zdotu(n int, x []complex128, incX int, y []complex128, incY int) complex128 {
	if suitKernel(shortestComplexDot, n, len(x), incX, len(y), incY) {
		if dot, ok := complexDotOnKernels[float64](false, x[:n], y[:n]); ok {
			return dot
		}
	}
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Zdotu(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Zdotu, vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
}

// Zdotc returns the sum of conj(x[i])*y[i].
func (impl Implementation) Zdotc(n int, x []complex128, incX int, y []complex128, incY int) complex128 {
	if suitKernel(shortestComplexDot, n, len(x), incX, len(y), incY) {
		if dot, ok := complexDotOnKernels[float64](true, x[:n], y[:n]); ok {
			return dot
		}
	}
	if needsNoCare(n, longestDot) {
		return impl.Implementation.Zdotc(n, x, incX, y, incY)
	}
	return dotByHalves(impl.Implementation.Zdotc, vector[complex128]{x, n, incX}, vector[complex128]{y, n, incY})
}

// Dzasum returns the sum of the absolute values of x's real and imaginary parts.
func (impl Implementation) Dzasum(n int, x []complex128, incX int) float64 {
	if suitsKernel(shortestSum, n, len(x), incX) {
		return sums.Sizes(matvec.View[float64](x[:n]))
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dzasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dzasum, add[float64], vector[complex128]{x, n, incX})
}

// Dznrm2 returns the Euclidean norm of x.
func (impl Implementation) Dznrm2(n int, x []complex128, incX int) float64 {
	if suitsKernel(shortestNorm, n, len(x), incX) {
		if norm, ok := normOnKernels(matvec.View[float64](x[:n])); ok {
			return norm
		}
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Dznrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Dznrm2, hypot[float64], vector[complex128]{x, n, incX})
}

// Ccopy sets y to x.
func (impl Implementation) Ccopy(n int, x []complex64, incX int, y []complex64, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
	}
	impl.Implementation.Ccopy(n, x, incX, y, incY)
}

// Caxpy adds alpha*x to y.
func (impl Implementation) Caxpy(n int, alpha complex64, x []complex64, incX int, y []complex64, incY int) {
	if abi.RaceEnabled || mayOverlap(x, y) {
		x, incX = sourceFor(vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
	}
	if alpha != 0 && suitKernel(shortestComplexUpdate, n, len(x), incX, len(y), incY) && matvec.ComplexAxpy[float32](alpha, x[:n], y[:n]) {
		return
	}
	impl.Implementation.Caxpy(n, alpha, x, incX, y, incY)
}

// Cscal multiplies x by alpha.
func (impl Implementation) Cscal(n int, alpha complex64, x []complex64, incX int) {
	if abi.RaceEnabled {
		vector[complex64]{x, n, incX}.noteForward(writes)
	}
	impl.Implementation.Cscal(n, alpha, x, incX)
}

// Cdotu returns the sum of x[i]*y[i].
func (impl Implementation) Cdotu(n int, x []complex64, incX int, y []complex64, incY int) complex64 {
	if suitKernel(shortestComplexDot, n, len(x), incX, len(y), incY) {
		if dot, ok := complexDotOnKernels[float32](false, x[:n], y[:n]); ok {
			return dot
		}
	}
	if incX == 1 && incY == 1 && needsNoCare(n, longestDot) {
		return impl.Implementation.Cdotu(n, x, incX, y, incY)
	}
	return dotByHalves(withinSlices(impl.Implementation.Cdotu), vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
}

// Cdotc returns the sum of conj(x[i])*y[i].
func (impl Implementation) Cdotc(n int, x []complex64, incX int, y []complex64, incY int) complex64 {
	if suitKernel(shortestComplexDot, n, len(x), incX, len(y), incY) {
		if dot, ok := complexDotOnKernels[float32](true, x[:n], y[:n]); ok {
			return dot
		}
	}
	if incX == 1 && incY == 1 && needsNoCare(n, longestDot) {
		return impl.Implementation.Cdotc(n, x, incX, y, incY)
	}
	return dotByHalves(withinSlices(impl.Implementation.Cdotc), vector[complex64]{x, n, incX}, vector[complex64]{y, n, incY})
}

// Scasum returns the sum of the absolute values of x's real and imaginary parts.
func (impl Implementation) Scasum(n int, x []complex64, incX int) float32 {
	if suitsKernel(shortestSum, n, len(x), incX) {
		return sums.Sizes(matvec.View[float32](x[:n]))
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Scasum(n, x, incX)
	}
	return normByHalves(impl.Implementation.Scasum, add[float32], vector[complex64]{x, n, incX})
}

// Scnrm2 returns the Euclidean norm of x.
func (impl Implementation) Scnrm2(n int, x []complex64, incX int) float32 {
	if suitsKernel(shortestNorm, n, len(x), incX) {
		if norm, ok := normOnKernels(matvec.View[float32](x[:n])); ok {
			return norm
		}
	}
	if needsNoCare(n, longestSum) {
		return impl.Implementation.Scnrm2(n, x, incX)
	}
	return normByHalves(impl.Implementation.Scnrm2, hypot[float32], vector[complex64]{x, n, incX})
}

// sourceFor returns x, or a copy if writing y could change an element of x before
// it is read. It tells the race detector of both.
func sourceFor[T element](x, y vector[T]) (data []T, inc int) {
	x.note(reads)
	y.note(writes)
	if same := distanceOf(x.data, y.data) == 0 && x.inc == y.inc; !same && x.valid() && y.valid() {
		x = x.apartFrom(y.rectangle())
	}
	return x.data, x.inc
}

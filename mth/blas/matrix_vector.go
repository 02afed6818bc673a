package blas

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// The three kinds of operation of level 2. Each takes gonum's routine, run, and steers
// round the operands that it would get wrong. Operands that are bad or empty go
// straight to run, which panics or returns.

// matrixTimesVector computes y = alpha*op(A)*x + beta*y.
func matrixTimesVector[F gemm.Float, T element](alpha T, a *storage[T], x vector[T], beta T, y vector[T], run func(alpha T, a []T, x vector[T], beta T, y vector[T])) {
	if !a.valid() || !x.valid() || !y.valid() {
		run(alpha, a.data, x, beta, y)
		return
	}
	y.data = y.data[:y.span()] // Sgemv would clear the rest of the slice
	y.note(writes)
	if alpha == 0 {
		run(alpha, a.data, x, beta, y)
		return
	}
	a.note(reads, false)
	x.note(reads)
	if mayOverlap(a.data, y.data) || mayOverlap(x.data, y.data) {
		a.data, x = a.rectangle().apartFrom(y.rectangle()), x.apartFrom(y.rectangle())
	}
	if x.inc != 1 && overreads(x) {
		x = x.clone()
	}
	// gonum multiplies x by alpha, and also a symmetric A that is a band or one number.
	scalesA := a.isTriangle && (a.scheme == band || a.n == 1)
	switch {
	case isSign(alpha):
		run(alpha, a.data, x, beta, y)
	case scalesA || !scalesSafely[F](alpha, x):
		scaleAfterSumming[F](alpha, a.data, x, beta, y, run)
	case scalar[F](alpha).Rescales():
		scaleBeforeSumming[F](alpha, a.data, x, beta, y, run)
	default:
		run(alpha, a.data, x, beta, y)
	}
}

// scaledVectors holds the buffers of scaleBeforeSumming, whose elements are large
// enough for any type.
var scaledVectors = sync.Pool{New: func() any { return new([]complex128) }}

// scaleBeforeSumming is matrixTimesVector for an alpha that scales x safely. It moves
// alpha's exponent into a copy of x, which is exact. gonum would apply alpha to some
// sums only after they have left the range.
func scaleBeforeSumming[F gemm.Float, T element](alpha T, a []T, x vector[T], beta T, y vector[T], run func(alpha T, a []T, x vector[T], beta T, y vector[T])) {
	buffer := scaledVectors.Get().(*[]complex128)
	defer scaledVectors.Put(buffer)
	*buffer = slices.Grow(*buffer, x.n)
	scaled := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(*buffer))), x.n)

	alpha, exponent := withoutExponent[F](alpha)
	factor := F(math.Ldexp(1, exponent))
	for i := range scaled {
		parts := scalar[F](*x.at(i))
		scaled[i] = elementOf[T](gemm.Scalar[F]{Re: factor * parts.Re, Im: factor * parts.Im})
	}
	run(alpha, a, vector[T]{scaled, x.n, 1}, beta, y)
}

// scaleAfterSumming is matrixTimesVector for an alpha that must not meet an operand.
func scaleAfterSumming[F gemm.Float, T element](alpha T, a []T, x vector[T], beta T, y vector[T], run func(alpha T, a []T, x vector[T], beta T, y vector[T])) {
	if factor := scalar[F](alpha); factor.Rescales() {
		x = x.clone()
		var parts gemm.Matrix[F]
		view(&parts, x.data, x.n, kindOf[F, T]())
		alpha = elementOf[T](gemm.Absorb(&parts, 1, x.n, factor))
	}
	sums := vector[T]{make([]T, y.n), y.n, 1}
	run(1, a, x, 0, sums)
	for i, sum := range sums.data {
		result := alpha * sum
		if beta != 0 {
			result += beta * *y.at(i)
		}
		*y.at(i) = result
	}
}

func isSign[T element](alpha T) bool { return alpha == 1 || alpha == -1 }

// scalesSafely reports whether alpha is moderate, and takes no element of x out of range.
func scalesSafely[F gemm.Float, T element](alpha T, x vector[T]) bool {
	if scalar[F](alpha).Extreme() {
		return false
	}
	least, most := gemm.SafeRange[F]()
	factor := sizeOf[F](alpha)
	if factor >= 1 {
		least, most = 0, most/factor
	} else {
		least, most = least/factor, math.Inf(1)
	}
	for i, step, end := 0, x.step(), x.span(); i < end; i += step {
		if size := sizeOf[F](x.data[i]); size > most || size < least && size != 0 {
			return false
		}
	}
	return true
}

// triangleOnVector replaces x by op(A)*x, or by op(A)⁻¹*x.
func triangleOnVector[F gemm.Float, T element](solves bool, tA blas.Transpose, diag blas.Diag, a *storage[T], x vector[T], run func(a []T, x vector[T])) {
	if !a.valid() || !x.valid() {
		run(a.data, x)
		return
	}
	a.note(reads, diag == blas.Unit)
	x.note(writes)
	if mayOverlap(a.data, x.data) {
		a.data = a.rectangle().apartFrom(x.rectangle())
	}
	switch {
	case solves && diag == blas.NonUnit && hasExtremeDiagonal(a):
		checkTranspose(tA)
		substitute[F](tA, a, x)
	case !solves && x.inc != 1 && overreads(x):
		dense := x.clone()
		run(a.data, dense)
		for i, value := range dense.data {
			*x.at(i) = value
		}
	default:
		run(a.data, x)
	}
}

// hasExtremeDiagonal reports whether Go's division by a diagonal element could
// leave the range on its way. Only that of complex128 can.
func hasExtremeDiagonal[T element](a *storage[T]) bool {
	if _, isComplex128 := any(T(0)).(complex128); !isComplex128 {
		return false
	}
	least, most := gemm.SafeRange[float64]()
	for i := range a.n {
		if size := sizeOf[float64](*a.at(i, i)); size < least || size > most {
			return true
		}
	}
	return false
}

// substitute replaces a complex x by op(A)⁻¹*x, with a division that stays in range.
func substitute[F gemm.Float, T element](tA blas.Transpose, a *storage[T], x vector[T]) {
	element := func(i, j int) T {
		if tA == blas.ConjTrans {
			return conjugate[F](*a.at(i, j))
		}
		return *a.at(i, j)
	}
	fromBottom := (a.under == 0) == (tA == blas.NoTrans)
	for step := range a.n {
		i := step
		if fromBottom {
			i = a.n - 1 - step
		}
		// A stored row collects what the finished elements give. Transposed, it is
		// a column, which hands out the share of the element just finished.
		lo, hi := a.columns(i)
		for j := lo; j < hi && tA == blas.NoTrans; j++ {
			if j != i {
				*x.at(i) -= element(i, j) * *x.at(j)
			}
		}
		*x.at(i) = elementOf[T](scalar[F](*x.at(i)).Over(scalar[F](element(i, i))))
		for j := lo; j < hi && tA != blas.NoTrans; j++ {
			if j != i {
				*x.at(j) -= element(i, j) * *x.at(i)
			}
		}
	}
}

// outerProduct is alpha*x*yᵀ, or alpha*x*yᴴ if it conjugates. With a mirror, its
// conjugate transpose is added to it.
type outerProduct[F gemm.Float, T element] struct {
	alpha                  T
	x, y                   vector[T]
	conjugates, withMirror bool
}

// addTo adds the product to A.
func (u *outerProduct[F, T]) addTo(a *storage[T], run func(x, y vector[T])) {
	x, y := u.x, u.y
	if u.alpha == 0 || !a.valid() || !x.valid() || !y.valid() {
		run(x, y)
		return
	}
	x.note(reads)
	y.note(reads)
	a.note(writes, false)
	if mayOverlap(x.data, a.data) || mayOverlap(y.data, a.data) {
		x, y = x.apartFrom(a.rectangle()), y.apartFrom(a.rectangle())
	}
	if !u.staysInRange(x, y) {
		u.addByElements(a, x, y)
		return
	}
	// The assembly of Sger and Dger starts a backward vector at the wrong place.
	realGer := !a.isTriangle && kindOf[F, T]() != gemm.Complex
	if realGer && min(x.inc, y.inc) < 0 {
		x, y = x.forward(), y.forward()
	}
	run(x, y)
}

// staysInRange reports whether gonum's first product of two of the three factors is
// safe. That is alpha and a vector or, with a mirror, also the two vectors.
func (u *outerProduct[F, T]) staysInRange(x, y vector[T]) bool {
	if isSign(u.alpha) {
		return true
	}
	if !scalesSafely[F](u.alpha, x) || !scalesSafely[F](u.alpha, y) {
		return false
	}
	if !u.withMirror || !scalar[F](u.alpha).Rescales() {
		return true
	}
	least, most := gemm.SafeRange[F]()
	leastX, mostX := extremeSizes[F](x)
	leastY, mostY := extremeSizes[F](y)
	return leastX*leastY >= least && mostX*mostY <= most
}

// extremeSizes returns the least and the greatest size of the elements that are
// neither zero nor NaN.
func extremeSizes[F gemm.Float, T element](x vector[T]) (least, most float64) {
	least = math.Inf(1)
	for i := range x.n {
		if size := sizeOf[F](*x.at(i)); size > 0 {
			least, most = min(least, size), max(most, size)
		}
	}
	return least, most
}

func (u *outerProduct[F, T]) addByElements(a *storage[T], x, y vector[T]) {
	for i := range a.m {
		lo, hi := a.columns(i)
		for j := lo; j < hi; j++ {
			term := u.term(*x.at(i), *y.at(j))
			if u.withMirror {
				term += conjugate[F](u.term(*x.at(j), *y.at(i)))
			}
			*a.at(i, j) += term
		}
		if a.isTriangle {
			realPart := gemm.Scalar[F]{Re: scalar[F](*a.at(i, i)).Re}
			*a.at(i, i) = elementOf[T](realPart)
		}
	}
}

// term returns an element of the product. It sets the exponents of the three
// factors aside, so that nothing leaves the range unless the result does.
func (u *outerProduct[F, T]) term(x, y T) T {
	if u.conjugates {
		y = conjugate[F](y)
	}
	alpha, first := withoutExponent[F](u.alpha)
	x, second := withoutExponent[F](x)
	y, third := withoutExponent[F](y)
	return elementOf[T](scalar[F](alpha * x * y).TimesPowerOfTwo(first + second + third))
}

func withoutExponent[F gemm.Float, T element](x T) (T, int) {
	exponent := scalar[F](x).Exponent()
	return elementOf[T](scalar[F](x).TimesPowerOfTwo(-exponent)), exponent
}

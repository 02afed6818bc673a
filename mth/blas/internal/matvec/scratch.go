package matvec

import (
	"math"
	"math/bits"
	"sync"
)

// Buffer is memory for vectors of any type, which is reused from call to call.
type Buffer struct{ memory []complex128 }

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// Borrow returns n elements with any contents, and the buffer to release after their use.
func Borrow[T Element](n int) ([]T, *Buffer) {
	b := buffers.Get().(*Buffer)
	if len(View[T](b.memory)) < n {
		// Go aligns a power of two to a cache line, and growing is then rare.
		b.memory = make([]complex128, 1<<bits.Len(uint(n*sizeOf[T]()/sizeOf[complex128]())))
	}
	return View[T](b.memory)[:n], b
}

// Release gives the buffer back. It may be nil.
func (b *Buffer) Release() {
	if b != nil {
		buffers.Put(b)
	}
}

// onStack is the most elements of copies that are not worth a Buffer.
const onStack = 32

// roomFor returns n elements: those of small if they suffice, and then no buffer.
func roomFor[T Element](small *[onStack]T, n int) ([]T, *Buffer) {
	if n <= onStack {
		return small[:n], nil
	}
	return Borrow[T](n)
}

// The kernels multiply finished sums by alpha. A sum could leave the range although alpha
// times it does not, unless the size of alpha is from 1 to 2. So any other alpha first
// moves its exponent into a copy of a vector, provided that this is exact.

// split returns the power of two to move, and the rest of alpha.
func split[F Float, T Element](alpha T) (power F, rest T) {
	const exponentBits = 0x7ff << 52
	re, im := partsOf[F](alpha)
	size := math.Abs(float64(re))
	if other := math.Abs(float64(im)); other > size {
		size = other
	}
	if size >= 1 && size <= 2 {
		return 1, alpha
	}
	power = F(math.Float64frombits(math.Float64bits(size) & exponentBits))
	setParts(&rest, re/power, im/power)
	return power, rest
}

// gather fills dst with a power of two times x, and reports whether that is exact.
func gather[F Float, T Element](dst []T, power F, x Vector[T]) (exact bool) {
	if power == 1 {
		for i := range dst {
			dst[i] = *x.at(i)
		}
		return true
	}
	inverse := 1 / power
	for i := range dst {
		re, im := partsOf[F](*x.at(i))
		scaledRe, scaledIm := F(power*re), F(power*im)
		// A NaN stays what it is.
		if F(scaledRe*inverse) != re && re == re || sizeOf[T]() > sizeOf[F]() && F(scaledIm*inverse) != im && im == im {
			return false
		}
		setParts(&dst[i], scaledRe, scaledIm)
	}
	return inverse*power == 1 // not so for a power that is 0 or infinite
}

// denseCopy returns x if it has no gaps, and else a copy that fills room.
func denseCopy[T Element](room []T, x Vector[T]) Vector[T] {
	if x.inc == 1 {
		return x
	}
	for i := range room {
		room[i] = *x.at(i)
	}
	return dense(room)
}

// copyBack is the reverse of denseCopy.
func copyBack[T Element](x Vector[T], room []T) {
	if x.inc != 1 {
		for i, value := range room {
			*x.at(i) = value
		}
	}
}

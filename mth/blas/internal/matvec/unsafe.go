package matvec

import "unsafe"

// Vector is elements at equal distances. Its user knows how many.
type Vector[T Element] struct {
	first *T
	inc   int
}

// VectorOf returns n elements of a slice, inc apart. With a negative inc, they run
// backward to the slice's start.
func VectorOf[T Element](data []T, n, inc int) Vector[T] {
	return Vector[T]{&data[max(0, (1-n)*inc)], inc}
}

func dense[T Element](data []T) Vector[T] { return Vector[T]{&data[0], 1} }

func (v Vector[T]) at(i int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(v.first), i*v.inc*int(unsafe.Sizeof(*v.first))))
}

func (v Vector[T]) from(i int) Vector[T] { return Vector[T]{v.at(i), v.inc} }

// address and step describe the vector to a kernel.
func (v Vector[T]) address() unsafe.Pointer { return unsafe.Pointer(v.first) }
func (v Vector[T]) step() int               { return v.inc * int(unsafe.Sizeof(*v.first)) }

// slice needs an increment of 1.
func (v Vector[T]) slice(n int) []T { return unsafe.Slice(v.first, n) }

func addressOf[T any](x *T) unsafe.Pointer { return unsafe.Pointer(x) }

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func isComplex[F Float, T Element]() bool { return unsafe.Sizeof(T(0)) > unsafe.Sizeof(F(0)) }

func partsOf[F Float, T Element](x T) (re, im F) {
	if unsafe.Sizeof(x) > unsafe.Sizeof(re) {
		parts := (*[2]F)(unsafe.Pointer(&x))
		return parts[0], parts[1]
	}
	return *(*F)(unsafe.Pointer(&x)), 0
}

// setParts ignores im if T is real.
func setParts[F Float, T Element](x *T, re, im F) {
	*(*F)(unsafe.Pointer(x)) = re
	if unsafe.Sizeof(*x) > unsafe.Sizeof(re) {
		(*[2]F)(unsafe.Pointer(x))[1] = im
	}
}

// View returns the memory of a slice as elements of another type.
func View[To, From Element](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(From(0))/unsafe.Sizeof(To(0)))
}

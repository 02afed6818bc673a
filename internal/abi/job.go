// Package abi defines what Go and the generated kernels pass to each other.
package abi

import "unsafe"

const (
	// MaxResults and MaxArguments bound an algorithm's signature.
	MaxResults, MaxArguments = 2, 3
	// MaxBlock is the most elements that a kernel reads from one address.
	MaxBlock = 64
	// MaskReach is how many bytes of a mask a kernel reads, starting with the
	// byte that holds the current element's bit.
	MaskReach = 8
	// StreamAlignment is the bytes of the widest store.
	StreamAlignment = 64
	// Linear is the Wrap of an ordinary slice.
	Linear = -1
)

// Operand is an array that a kernel reads or writes: a block that starts at
// element i is found at index i & Wrap. A Wrap of 0 repeats one block, which
// broadcasts a scalar, and MaxBlock-1 cycles through accumulators. Kernels of
// one argument ignore Wrap.
type Operand struct {
	Base unsafe.Pointer
	Wrap int
}

// Job is the argument of a kernel's loop form, which computes the elements
// from Pos up to End.
//
// The kernel stops early after a vector with lanes that it leaves to Go. Bit i
// of Rare then stands for element RareAt+i, whose results are not written, so
// that an in-place call still has its arguments.
type Job struct {
	Results   [MaxResults]Operand
	Arguments [MaxArguments]Operand
	// Pos is advanced by the kernel.
	Pos, End int
	// Mask, unless nil, selects element i by its bit i+MaskOffset.
	Mask       *byte
	MaskOffset int
	Rare       uint64
	RareAt     int
	// Stream, unless 0, lets the kernel store past the caches. The results must
	// then be aligned to StreamAlignment at Pos, or were at an earlier Pos of the job.
	Stream int
}

// Hide keeps p from escaping to the heap. The compiler cannot see that a kernel
// called through a func value keeps no pointer after it returns. The pointer
// check of a race build is a call, which could move the stack while p is an integer.
//
//go:nocheckptr
func Hide[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}

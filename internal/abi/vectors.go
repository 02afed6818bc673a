package abi

import "unsafe"

// Vectors is the argument of the kernels for vectors, and for a matrix and vectors,
// which do not change it. Sizes and distances are in bytes.
type Vectors struct {
	// A has M rows, each Row after the last. M is positive.
	A      unsafe.Pointer
	Row, M int
	// X and Y run along the rows, without gaps. They and the rows are Width long.
	X, Y  unsafe.Pointer
	Width int
	// U and V have an entry for each row, Step apart. Step may be negative.
	U, V unsafe.Pointer
	Step int
	// In an outer product and in Sizes, each row starts Shift further on than the last, in
	// X and Y too, and is Growth longer. That cuts out a triangle.
	Shift, Growth int
	// Alpha and Beta hold the bits of an element. What a Beta of 0 multiplies is not read.
	Alpha, Beta uint64
}

// VectorRows is how many rows those kernels take at a time. The order of a row's sum
// depends on whether it is in such a group, so jobs are cut only between groups.
const VectorRows = 4

// Multiplier maps a complex number z to z*Straight + swapped(z)*Crossed, part by part.
// Each is 16 bytes of repeated pairs.
type Multiplier struct{ Straight, Crossed [2]uint64 }

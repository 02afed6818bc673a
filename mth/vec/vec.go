// Package vec has the functions of package mth on the tables' fixed-width
// types, for code generators. Vectors are passed by pointer, since a copy costs
// more than the arithmetic. One that is wider than the CPU's is done in pieces.
//
// A destination may be one of the inputs. Any other overlap with it, or an
// unknown mode, panics before anything is written. Results have the same bits
// as those of the slice calls in that mode.
package vec

import "github.com/mthintrin/mthintrin/dispatch"

// Vector is 128, 256 or 512 bits of floats.
type Vector interface {
	~[4]float32 | ~[8]float32 | ~[16]float32 | ~[2]float64 | ~[4]float64 | ~[8]float64
}

// ComplexVector is 128, 256 or 512 bits of complex numbers.
type ComplexVector interface {
	~[2]complex64 | ~[4]complex64 | ~[8]complex64 | ~[1]complex128 | ~[2]complex128 | ~[4]complex128
}

// Mode is an accuracy mode.
type Mode = dispatch.Mode

// The modes.
const (
	Fast    = dispatch.Fast    // less than 1 ULP, as in package mth
	Relaxed = dispatch.Relaxed // at most 3.5 ULP
	Precise = dispatch.Precise // correctly rounded
)

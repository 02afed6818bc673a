// Package registry reaches every public call by its function's name in the
// tables, for tests, benchmarks and the mth command.
package registry

import (
	"sync"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/vec"
)

// Float is the type of an element.
type Float interface{ float32 | float64 }

// Complex is the type of a complex element.
type Complex interface{ complex64 | complex128 }

// Element is either.
type Element interface{ Float | Complex }

// Slices is the operands of a call of any signature, which uses those it needs.
type Slices[T Element] struct {
	Dst  [abi.MaxResults][]T
	Args [abi.MaxArguments][]T
	N32  []int32
	N64  []int64
	// Real32 or Real64 is the destination of a complex function with real results.
	Real32 []float32
	Real64 []float64
}

// Calls is the forms of a function in one mode; those it lacks are nil. Where
// a form takes one value in place of a slice, it gets the slice's first element.
type Calls[T Element] struct {
	Scalar      func(*Slices[T]) // a loop over the scalar form
	To          func(*Slices[T])
	Where       func(*Slices[T], mth.Mask)
	ScalarRight func(*Slices[T])
	ScalarLeft  func(*Slices[T])
}

// VecCalls is the forms of a function in package vec, for one vector type.
type VecCalls[T Element] struct {
	Plain       func(vec.Mode, *Slices[T])
	Masked      func(vec.Mode, *Slices[T], uint16)
	ScalarRight func(vec.Mode, *Slices[T])
}

// Set is all calls on one element type.
type Set[T Element] struct {
	Elem isa.Elem
	// Modes is by function name, then mode. It lacks dot, which is only a reduction.
	Modes map[string][isa.NumModes]Calls[T]
	// Vec is by number of lanes, then function name.
	Vec map[int]map[string]VecCalls[T]
}

// Float32 returns the calls on float32.
var Float32 = sync.OnceValue(func() Set[float32] {
	return Set[float32]{isa.Float32, realCalls[float32](), map[int]map[string]VecCalls[float32]{
		4:  realVecCalls(func(s []float32) *[4]float32 { return (*[4]float32)(s) }),
		8:  realVecCalls(func(s []float32) *[8]float32 { return (*[8]float32)(s) }),
		16: realVecCalls(func(s []float32) *[16]float32 { return (*[16]float32)(s) }),
	}}
})

// Float64 returns the calls on float64.
var Float64 = sync.OnceValue(func() Set[float64] {
	return Set[float64]{isa.Float64, realCalls[float64](), map[int]map[string]VecCalls[float64]{
		2: realVecCalls(func(s []float64) *[2]float64 { return (*[2]float64)(s) }),
		4: realVecCalls(func(s []float64) *[4]float64 { return (*[4]float64)(s) }),
		8: realVecCalls(func(s []float64) *[8]float64 { return (*[8]float64)(s) }),
	}}
})

// Complex64 returns the calls on complex64.
var Complex64 = sync.OnceValue(func() Set[complex64] {
	return Set[complex64]{isa.Complex64, complexCalls[complex64](), map[int]map[string]VecCalls[complex64]{
		2: complexVecCalls(func(s []complex64) *[2]complex64 { return (*[2]complex64)(s) }),
		4: complexVecCalls(func(s []complex64) *[4]complex64 { return (*[4]complex64)(s) }),
		8: complexVecCalls(func(s []complex64) *[8]complex64 { return (*[8]complex64)(s) }),
	}}
})

// Complex128 returns the calls on complex128.
var Complex128 = sync.OnceValue(func() Set[complex128] {
	return Set[complex128]{isa.Complex128, complexCalls[complex128](), map[int]map[string]VecCalls[complex128]{
		1: complexVecCalls(func(s []complex128) *[1]complex128 { return (*[1]complex128)(s) }),
		2: complexVecCalls(func(s []complex128) *[2]complex128 { return (*[2]complex128)(s) }),
		4: complexVecCalls(func(s []complex128) *[4]complex128 { return (*[4]complex128)(s) }),
	}}
})

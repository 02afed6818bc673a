package catalogue

import (
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/vec"
)

// Calls is the forms of a function in one mode; those it lacks are nil. Where
// a form takes one value in place of a slice, it gets the slice's first element.
type Calls[T measure.Element] struct {
	Scalar      func(*measure.Slices[T]) // a loop over the scalar form
	To          func(*measure.Slices[T])
	Where       func(*measure.Slices[T], mth.Mask)
	ScalarRight func(*measure.Slices[T])
	ScalarLeft  func(*measure.Slices[T])
}

// VecCalls is the forms of a function in package vec, for one vector type.
type VecCalls[T measure.Element] struct {
	Plain       func(vec.Mode, *measure.Slices[T])
	Masked      func(vec.Mode, *measure.Slices[T], uint16)
	ScalarRight func(vec.Mode, *measure.Slices[T])
}

// Set is all calls on one element type.
type Set[T measure.Element] struct {
	Elem isa.Elem
	// Modes is by function name, then mode.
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

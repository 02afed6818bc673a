package accuracy

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Float is the real types that can be measured.
type Float interface{ ~float32 | ~float64 }

// Complex is the complex types that can be measured. Each part of a complex
// result counts as a result.
type Complex interface{ ~complex64 | ~complex128 }

// Func is a function to measure, with the name of the mathematical function
// that it should compute. Names are those of package mth, in any letter case,
// with or without the prefix Complex; the error for an unknown one lists them all.
//
// The function is called from the measuring goroutine only, except by [EveryFloat32].
// If it panics, it is called again on fewer of the same inputs to find the one at fault.
type Func struct {
	subject measure.Subject
	err     error
}

// Unary returns the Func of a function such as math.Cos or cmplx.Cos.
func Unary[T Float | Complex](name string, f func(x T) T) Func {
	return UnarySlice(name, func(dst, x []T) {
		for i := range dst {
			dst[i] = f(x[i])
		}
	})
}

// Binary returns the Func of a function such as math.Pow.
func Binary[T Float | Complex](name string, f func(x, y T) T) Func {
	return BinarySlice(name, func(dst, x, y []T) {
		for i := range dst {
			dst[i] = f(x[i], y[i])
		}
	})
}

// UnarySlice returns the Func of a function such as mth.CosTo.
func UnarySlice[T Float | Complex](name string, f func(dst, x []T)) Func {
	return newFunc(name, 1, func(dst, x, _ []T) { f(dst, x) })
}

// BinarySlice returns the Func of a function such as mth.PowTo.
func BinarySlice[T Float | Complex](name string, f func(dst, x, y []T)) Func {
	return newFunc(name, 2, f)
}

// OfLargerPart returns f with both parts of a complex result measured in ULPs of
// the larger one, as those of Pow and Div always are. A real function is unchanged.
func (f Func) OfLargerPart() Func {
	f.subject.Unit = ulp.LargerPart
	return f
}

// tableNames holds the names that differ between Go or C and the tables.
var tableNames = map[string]string{"trunc": "aint", "roundtoeven": "roundeven", "fmod": "mod", "tgamma": "gamma"}

func newFunc[T Float | Complex](name string, arguments int, f func(dst, x, y []T)) Func {
	kind := reflect.TypeFor[T]().Kind()
	if kind == reflect.Complex64 || kind == reflect.Complex128 {
		return newComplexFunc(name, arguments, f)
	}
	function, known := cmp.Or(tableNames[strings.ToLower(name)], strings.ToLower(name)), mpfr.NamesTaking(arguments)
	if !slices.Contains(known, function) {
		return Func{err: fmt.Errorf("%q is no known function of %d arguments: use one of %s", name, arguments, strings.Join(known, ", "))}
	}
	shape := ulp.Shape{Elem: isa.Float64, Floats: arguments, YFirst: function == "atan2" || function == "atan2pi"}
	if kind == reflect.Float32 {
		shape.Elem = isa.Float32
		return Func{subject: measure.OfSlices(function, shape, 1, onUnderlying[float32](f))}
	}
	return Func{subject: measure.OfSlices(function, shape, 1, onUnderlying[float64](f))}
}

func newComplexFunc[T Float | Complex](name string, arguments int, f func(dst, z, w []T)) Func {
	function := strings.TrimPrefix(strings.ToLower(name), "complex")
	known := slices.DeleteFunc(mpfr.ComplexNames(), func(name string) bool {
		return mpfr.ComplexShape(name, isa.Float64).Arguments() != 2*arguments || mpfr.HasRealResult(name)
	})
	switch {
	case !slices.Contains(known, function):
		return Func{err: fmt.Errorf("%q is no known complex function of %d arguments: use one of %s", name, arguments, strings.Join(known, ", "))}
	case reflect.TypeFor[T]().Kind() == reflect.Complex64:
		return Func{subject: measure.OfComplexSlices(function, isa.Complex64, onUnderlying[complex64](f))}
	}
	return Func{subject: measure.OfComplexSlices(function, isa.Complex128, onUnderlying[complex128](f))}
}

// onUnderlying adapts f to slices of U, which must be the underlying type of T.
func onUnderlying[U measure.Element, T Float | Complex](f func(dst, x, y []T)) func(*measure.Slices[U]) {
	view := func(s []U) []T { return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(s))), len(s)) }
	return func(s *measure.Slices[U]) { f(view(s.Dst[0]), view(s.Args[0]), view(s.Args[1])) }
}

package accuracy

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/mpfr"
	"github.com/mthintrin/mthintrin/internal/registry"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

// Float is the types that can be measured.
type Float interface{ ~float32 | ~float64 }

// Func is a function to measure, with the name of the mathematical function
// that it should compute. Names are those of package mth, in any letter case;
// the error for an unknown one lists them all.
//
// The function is called from the measuring goroutine only, except by [EveryFloat32].
type Func struct {
	subject measure.Subject
	err     error
}

// Unary returns the Func of a function such as math.Cos.
func Unary[T Float](name string, f func(x T) T) Func {
	return UnarySlice(name, func(dst, x []T) {
		for i := range dst {
			dst[i] = f(x[i])
		}
	})
}

// Binary returns the Func of a function such as math.Pow.
func Binary[T Float](name string, f func(x, y T) T) Func {
	return BinarySlice(name, func(dst, x, y []T) {
		for i := range dst {
			dst[i] = f(x[i], y[i])
		}
	})
}

// UnarySlice returns the Func of a function such as mth.CosTo.
func UnarySlice[T Float](name string, f func(dst, x []T)) Func {
	return newFunc(name, 1, func(dst, x, _ []T) { f(dst, x) })
}

// BinarySlice returns the Func of a function such as mth.PowTo.
func BinarySlice[T Float](name string, f func(dst, x, y []T)) Func { return newFunc(name, 2, f) }

// tableNames holds the names that differ between Go or C and the tables.
var tableNames = map[string]string{"trunc": "aint", "roundtoeven": "roundeven", "fmod": "mod"}

func newFunc[T Float](name string, arguments int, f func(dst, x, y []T)) Func {
	function, known := cmp.Or(tableNames[strings.ToLower(name)], strings.ToLower(name)), mpfr.NamesTaking(arguments)
	if !slices.Contains(known, function) {
		return Func{err: fmt.Errorf("%q is no known function of %d arguments: use one of %s", name, arguments, strings.Join(known, ", "))}
	}
	shape := ulp.Shape{Elem: isa.Float64, Floats: arguments, YFirst: function == "atan2"}
	if reflect.TypeFor[T]().Kind() == reflect.Float32 {
		shape.Elem = isa.Float32
		return Func{subject: subject.OfSlices(function, shape, 1, onUnderlying[float32](f))}
	}
	return Func{subject: subject.OfSlices(function, shape, 1, onUnderlying[float64](f))}
}

// onUnderlying adapts f to slices of U, which must be the underlying type of T.
func onUnderlying[U registry.Float, T Float](f func(dst, x, y []T)) func(*registry.Slices[U]) {
	view := func(s []U) []T { return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(s))), len(s)) }
	return func(s *registry.Slices[U]) { f(view(s.Dst[0]), view(s.Args[0]), view(s.Args[1])) }
}

package catalogue

import (
	"cmp"
	"fmt"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// GoMath returns what a program would compute with Go's math or math/cmplx: for
// float32 and complex64, the wider type's result rounded.
func GoMath(f *tables.Function, elem isa.Elem) (measure.Subject, error) {
	switch {
	case elem == isa.Complex64:
		return measure.OfComplexSlices(f.Name, elem, CmplxLoop[complex64](f.Name)), nil
	case elem == isa.Complex128:
		return measure.OfComplexSlices(f.Name, elem, CmplxLoop[complex128](f.Name)), nil
	case MathLoop[float64](f.Name) == nil:
		return measure.Subject{}, fmt.Errorf("package math has no counterpart of %s", Name(f))
	case elem == isa.Float32:
		return of(f, elem, MathLoop[float32](f.Name)), nil
	}
	return of(f, elem, MathLoop[float64](f.Name)), nil
}

var cNames = map[string]string{"aint": "trunc", "mod": "fmod", "abs": "fabs", "min": "fminimum", "max": "fmaximum", "powi": "pown", "powk": "pown"}

// CName returns the name of a function in C23.
func CName(f *tables.Function, elem isa.Elem) string {
	name := cmp.Or(cNames[f.Name], f.Name)
	if elem == isa.Float32 {
		return name + "f"
	}
	return name
}

// C returns a scalar function of a shared library. Nothing can check that the
// symbol has the prototype that C gives f on this type.
func C(f *tables.Function, elem isa.Elem, library, symbol string) (measure.Subject, error) {
	if elem.IsComplex() {
		return measure.Subject{}, fmt.Errorf("only real functions of a C library can be measured, not %s", Name(f))
	}
	if symbol == CName(f, isa.Float32+isa.Float64-elem) {
		return measure.Subject{}, fmt.Errorf("%s is not C's function on %s: use the symbol %s, or the other type", symbol, elem, CName(f, elem))
	}
	bind, err := findC(library, symbol)
	switch {
	case err != nil:
		return measure.Subject{}, err
	case elem == isa.Float32:
		return of(f, elem, loopOverC[float32](f.Signature, bind)), nil
	}
	return of(f, elem, loopOverC[float64](f.Signature, bind)), nil
}

// loopOverC takes a function that points a func variable at the C symbol.
func loopOverC[T measure.Float](signature tables.Signature, bind func(variable any)) func(*measure.Slices[T]) {
	var each func(s *measure.Slices[T], i int)
	switch signature {
	case tables.Unary:
		f := bound[func(T) T](bind)
		each = func(s *measure.Slices[T], i int) { s.Dst[0][i] = f(s.Args[0][i]) }
	case tables.Binary:
		f := bound[func(T, T) T](bind)
		each = func(s *measure.Slices[T], i int) { s.Dst[0][i] = f(s.Args[0][i], s.Args[1][i]) }
	case tables.Ternary:
		f := bound[func(T, T, T) T](bind)
		each = func(s *measure.Slices[T], i int) { s.Dst[0][i] = f(s.Args[0][i], s.Args[1][i], s.Args[2][i]) }
	case tables.Pair:
		f := bound[func(T, *T, *T)](bind)
		each = func(s *measure.Slices[T], i int) { f(s.Args[0][i], &s.Dst[0][i], &s.Dst[1][i]) }
	case tables.Power32, tables.Power64:
		f := bound[func(T, int64) T](bind)
		each = func(s *measure.Slices[T], i int) { s.Dst[0][i] = f(s.Args[0][i], s.N64[i]) }
	}
	return func(s *measure.Slices[T]) {
		for i := range s.Dst[0] {
			each(s, i)
		}
	}
}

func bound[F any](bind func(variable any)) (f F) {
	bind(&f)
	return f
}

// Package catalogue reaches every public call by its function's name in the
// tables, for tests, benchmarks and the mth command. It also holds what the
// benchmarks share: each function's inputs, its loop over Go's math package, and
// the way that contestants are timed.
package catalogue

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// Real returns every real function in the tables.
var Real = sync.OnceValue(func() []*tables.Function { return family(tables.Real) })

func family(name tables.Family) []*tables.Function {
	return slices.DeleteFunc(slices.Clone(builtin()), func(f *tables.Function) bool { return f.Family != name })
}

// builtin parses the tables once for both families.
var builtin = sync.OnceValue(func() []*tables.Function {
	functions, err := tables.Builtin(tables.Real, tables.Complex)
	if err != nil {
		panic(err) // they are embedded, and generation fails on the same error
	}
	return functions
})

// Elementwise returns the functions that have a slice form.
func Elementwise() []*tables.Function {
	return slices.DeleteFunc(slices.Clone(Real()), func(f *tables.Function) bool {
		return Float64().Modes[f.Name][isa.Fast].To == nil
	})
}

// Find returns the function with this name in the tables or in Go, in any
// letter case. The first of a name wins. Its error lists the choices.
func Find(name string, among []*tables.Function) (*tables.Function, error) {
	var byGoName *tables.Function
	var names []string
	for _, f := range among {
		if strings.EqualFold(name, f.Name) || f.Family == tables.Complex && strings.EqualFold(name, Name(f)) {
			return f, nil
		}
		if strings.EqualFold(name, f.GoName) {
			byGoName = f
		}
		names = append(names, Name(f))
	}
	if byGoName == nil {
		slices.Sort(names)
		return nil, fmt.Errorf("unknown function %q: use one of %s", name, strings.Join(names, ", "))
	}
	return byGoName, nil
}

// Name returns the name to show: Go's in lower case, unless functions share it.
func Name(f *tables.Function) string {
	if f.Family == tables.Complex {
		return "complex" + f.Name
	}
	if f.GoName == "" || slices.ContainsFunc(Real(), func(g *tables.Function) bool { return g != f && g.GoName == f.GoName }) {
		return f.Name
	}
	return strings.ToLower(f.GoName)
}

// ShapeOf returns the arguments of a function.
func ShapeOf(f *tables.Function, elem isa.Elem) ulp.Shape {
	if elem.IsComplex() {
		return mpfr.ComplexShape(f.Name, elem.Part())
	}
	if bits := f.Signature.ExponentBits(); bits > 0 {
		return ulp.Shape{Elem: elem, Floats: 1, ExponentBits: bits}
	}
	return ulp.Shape{Elem: elem, Floats: len(f.Signature.Arguments(elem)), YFirst: f.Forms.Has(tables.Swapped)}
}

// Ours returns the slice form of one of Elementwise or Complex at the active
// level, to be measured in the unit of its promise.
func Ours(f *tables.Function, elem isa.Elem, mode isa.Mode) (s measure.Subject) {
	switch elem {
	case isa.Float32:
		s = of(f, elem, Float32().Modes[f.Name][mode].To)
	case isa.Float64:
		s = of(f, elem, Float64().Modes[f.Name][mode].To)
	case isa.Complex64:
		s = measure.OfComplexSlices(f.Name, elem, Complex64().Modes[f.Name][mode].To)
	case isa.Complex128:
		s = measure.OfComplexSlices(f.Name, elem, Complex128().Modes[f.Name][mode].To)
	}
	if f.Promise(mode).OfLargerPart {
		s.Unit = ulp.LargerPart
	}
	return s
}

func of[T measure.Float](f *tables.Function, elem isa.Elem, call func(*measure.Slices[T])) measure.Subject {
	return measure.OfSlices(f.Name, ShapeOf(f, elem), f.Signature.Results(), call)
}

// Elementary returns the functions that compute more than plain arithmetic:
// those with a scalar form.
func Elementary() []*tables.Function {
	return slices.DeleteFunc(Elementwise(), func(f *tables.Function) bool { return !f.Forms.Has(tables.Scalar) })
}

// FindAll is Find for each of the names. Without names it returns all the choices.
func FindAll(names []string, among []*tables.Function) (functions []*tables.Function, err error) {
	if len(names) == 0 {
		return among, nil
	}
	for _, name := range names {
		f, err := Find(name, among)
		if err != nil {
			return nil, err
		}
		functions = append(functions, f)
	}
	return functions, nil
}

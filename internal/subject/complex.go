package subject

import (
	"slices"
	"sync"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/mpfr"
	"github.com/mthintrin/mthintrin/internal/registry"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/tables"
)

// Complex returns the complex functions. All have a slice form.
var Complex = sync.OnceValue(func() []*tables.Function { return family(tables.Complex) })

// WithComplex returns real functions, followed by the complex ones.
func WithComplex(reals []*tables.Function) []*tables.Function { return slices.Concat(reals, Complex()) }

// OfComplexSlices returns the subject that call computes. Its results are the
// parts of a complex number, or the one real number of abs and phase.
func OfComplexSlices[T registry.Complex](function string, elem isa.Elem, call func(*registry.Slices[T])) measure.Subject {
	s := measure.Subject{Function: function, Shape: mpfr.ComplexShape(function, elem.Part()), Results: 2}
	if mpfr.HasRealResult(function) {
		s.Results = 1
	}
	s.Eval = func(inputs []ulp.Input) [][]float64 {
		n := len(inputs)
		operands := &registry.Slices[T]{Real32: make([]float32, n), Real64: make([]float64, n)}
		operands.Dst[0] = make([]T, n)
		for _, in := range inputs {
			for i := range s.Floats / 2 {
				operands.Args[i] = append(operands.Args[i], T(complex(in.X[2*i], in.X[2*i+1])))
			}
			operands.N32, operands.N64 = append(operands.N32, int32(in.N)), append(operands.N64, in.N)
		}
		call(operands)
		re, im := operands.Real64, make([]float64, n)
		for i, z := range operands.Dst[0] {
			if s.Results == 2 {
				re[i], im[i] = real(complex128(z)), imag(complex128(z))
			} else if elem == isa.Complex64 {
				re[i] = float64(operands.Real32[i])
			}
		}
		return [][]float64{re, im}[:s.Results]
	}
	return s
}

package measure

import (
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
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

// OfSlices returns the subject that call computes.
func OfSlices[T Float](function string, shape ulp.Shape, results int, call func(*Slices[T])) Subject {
	s := Subject{Function: function, Shape: shape, Results: results}
	s.Eval = func(inputs []ulp.Input) [][]float64 {
		operands := layOut[T](shape, results, inputs)
		call(operands)
		widened := make([][]float64, results)
		for i := range widened {
			widened[i] = make([]float64, len(inputs))
			for j, y := range operands.Dst[i] {
				widened[i][j] = float64(y)
			}
		}
		return widened
	}
	if call, ok := any(call).(func(*Slices[float32])); ok && shape.Arguments() == 1 {
		s.Eval32 = func(results [2][]float32, x []float32) {
			call(&Slices[float32]{Dst: results, Args: [3][]float32{x}})
		}
	}
	return s
}

// layOut lays inputs out as slices, with room for the results.
func layOut[T Float](shape ulp.Shape, results int, inputs []ulp.Input) *Slices[T] {
	var s Slices[T]
	for i := range results {
		s.Dst[i] = make([]T, len(inputs))
	}
	for i := range shape.Floats {
		s.Args[i] = make([]T, len(inputs))
		for j, in := range inputs {
			s.Args[i][j] = T(in.X[i])
		}
	}
	if shape.ExponentBits > 0 {
		for _, in := range inputs {
			s.N32, s.N64 = append(s.N32, int32(in.N)), append(s.N64, in.N)
		}
	}
	return &s
}

// OfComplexSlices returns the subject that call computes. Its results are the
// parts of a complex number, or the one real number of abs and phase.
func OfComplexSlices[T Complex](function string, elem isa.Elem, call func(*Slices[T])) Subject {
	s := Subject{Function: function, Shape: mpfr.ComplexShape(function, elem.Part()), Results: 2}
	if mpfr.HasRealResult(function) {
		s.Results = 1
	}
	s.Eval = func(inputs []ulp.Input) [][]float64 {
		n := len(inputs)
		operands := &Slices[T]{Real32: make([]float32, n), Real64: make([]float64, n)}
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

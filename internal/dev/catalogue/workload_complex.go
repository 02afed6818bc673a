package catalogue

import (
	"math/cmplx"
	"math/rand/v2"
	"unsafe"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// ComplexOperands is Operands for a complex function. The parts are from -10
// to 10, or from -2 to 2 for inverse functions and for powers.
func ComplexOperands[T measure.Complex](function string, n int, r *rand.Rand) *measure.Slices[T] {
	part := ten
	switch function {
	case "acos", "acosh", "asin", "asinh", "atan", "atanh", "pow", "powi", "powk":
		part = measure.Uniform(-2, 2)
	}
	s := operands(n, r, func(int) T { return T(complex(part(r), part(r))) })
	s.Real32, s.Real64 = make([]float32, n), make([]float64, n)
	return s
}

var complexUnary = map[string]func(complex128) complex128{
	"sin": cmplx.Sin, "cos": cmplx.Cos, "tan": cmplx.Tan, "asin": cmplx.Asin, "acos": cmplx.Acos, "atan": cmplx.Atan,
	"sinh": cmplx.Sinh, "cosh": cmplx.Cosh, "tanh": cmplx.Tanh, "exp": cmplx.Exp, "log": cmplx.Log, "sqrt": cmplx.Sqrt,
	"asinh": cmplx.Asinh, "acosh": cmplx.Acosh, "atanh": cmplx.Atanh,
}

// CmplxLoop is MathLoop for a complex function, with package math/cmplx.
func CmplxLoop[T measure.Complex](function string) func(*measure.Slices[T]) {
	if f := complexUnary[function]; f != nil {
		return loop(func(dst, z, _ []T) {
			for i, v := range z {
				dst[i] = T(f(complex128(v)))
			}
		})
	}
	switch function {
	case "mul":
		return loop(func(dst, z, w []T) {
			for i, v := range z {
				dst[i] = v * w[i]
			}
		})
	case "div":
		return loop(func(dst, z, w []T) {
			for i, v := range z {
				dst[i] = v / w[i]
			}
		})
	case "pow":
		return loop(func(dst, z, w []T) {
			for i, v := range z {
				dst[i] = T(cmplx.Pow(complex128(v), complex128(w[i])))
			}
		})
	case "powi", "powk":
		return func(s *measure.Slices[T]) {
			for i, v := range s.Args[0] {
				s.Dst[0][i] = T(cmplx.Pow(complex128(v), complex(float64(s.N64[i]), 0)))
			}
		}
	case "abs":
		return toReal[T](cmplx.Abs)
	case "phase":
		return toReal[T](cmplx.Phase)
	}
	return nil
}

func toReal[T measure.Complex](f func(complex128) float64) func(*measure.Slices[T]) {
	return func(s *measure.Slices[T]) {
		for i, v := range s.Args[0] {
			if y := f(complex128(v)); unsafe.Sizeof(v) == unsafe.Sizeof(complex64(0)) {
				s.Real32[i] = float32(y)
			} else {
				s.Real64[i] = y
			}
		}
	}
}

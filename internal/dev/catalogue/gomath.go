package catalogue

import (
	"math"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// MathLoop returns the loop that a program without this library would run for a
// function, by its name in the tables, or nil if there is none here.
func MathLoop[T measure.Float](function string) func(*measure.Slices[T]) {
	if f := unary[function]; f != nil {
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(f(float64(v)))
			}
		})
	}
	if f := binary[function]; f != nil {
		return loop(func(dst, x, y []T) {
			for i, v := range x {
				dst[i] = T(f(float64(v), float64(y[i])))
			}
		})
	}
	switch function {
	case "sincos":
		return func(s *measure.Slices[T]) {
			for i, v := range s.Args[0] {
				sin, cos := math.Sincos(float64(v))
				s.Dst[0][i], s.Dst[1][i] = T(sin), T(cos)
			}
		}
	case "sincospi":
		return func(s *measure.Slices[T]) {
			for i, v := range s.Args[0] {
				sin, cos := math.Sincos(math.Pi * float64(v))
				s.Dst[0][i], s.Dst[1][i] = T(sin), T(cos)
			}
		}
	case "powi", "powk":
		return func(s *measure.Slices[T]) {
			for i, v := range s.Args[0] {
				s.Dst[0][i] = T(math.Pow(float64(v), float64(s.N64[i])))
			}
		}
	}
	return inlined[T](function)
}

func loop[T measure.Element](body func(dst, x, y []T)) func(*measure.Slices[T]) {
	return func(s *measure.Slices[T]) { body(s.Dst[0], s.Args[0], s.Args[1]) }
}

var (
	unary = map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh,
		"atanh": math.Atanh, "exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log": math.Log,
		"log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p, "cbrt": math.Cbrt, "erf": math.Erf,
		"erfc":  math.Erfc,
		"exp10": func(x float64) float64 { return math.Pow(10, x) },
		"gamma": math.Gamma,
		"lgamma": func(x float64) float64 {
			y, _ := math.Lgamma(x)
			return y
		},
		"sinpi": func(x float64) float64 { return math.Sin(math.Pi * x) },
		"cospi": func(x float64) float64 { return math.Cos(math.Pi * x) },
		"tanpi": func(x float64) float64 { return math.Tan(math.Pi * x) },

		"asinpi":  func(x float64) float64 { return math.Asin(x) / math.Pi },
		"acospi":  func(x float64) float64 { return math.Acos(x) / math.Pi },
		"atanpi":  func(x float64) float64 { return math.Atan(x) / math.Pi },
		"exp2m1":  func(x float64) float64 { return math.Expm1(x * math.Ln2) },
		"exp10m1": func(x float64) float64 { return math.Expm1(x * math.Ln10) },
		"log2p1":  func(x float64) float64 { return math.Log1p(x) * math.Log2E },
		"log10p1": func(x float64) float64 { return math.Log1p(x) * math.Log10E },

		"erfinv": math.Erfinv, "erfcinv": math.Erfcinv,
		"erfcx":   func(x float64) float64 { return math.Exp(x*x) * math.Erfc(x) },
		"normcdf": func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
		"norminv": func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) },
	}
	binary = map[string]func(x, y float64) float64{
		"atan2": math.Atan2, "pow": math.Pow, "hypot": math.Hypot, "mod": math.Mod, "remainder": math.Remainder,
		"atan2pi": func(y, x float64) float64 { return math.Atan2(y, x) / math.Pi },
	}
)

// inlined has the functions that Go compiles to an instruction or two, which a
// call through a func value would wrong.
func inlined[T measure.Float](function string) func(*measure.Slices[T]) {
	switch function {
	case "sqrt":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.Sqrt(float64(v)))
			}
		})
	case "rsqrt":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(1 / math.Sqrt(float64(v)))
			}
		})
	case "div":
		return loop(func(dst, x, y []T) {
			for i, v := range x {
				dst[i] = v / y[i]
			}
		})
	case "aint":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.Trunc(float64(v)))
			}
		})
	case "ceil":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.Ceil(float64(v)))
			}
		})
	case "floor":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.Floor(float64(v)))
			}
		})
	case "copysign":
		return loop(func(dst, x, y []T) {
			for i, v := range x {
				dst[i] = T(math.Copysign(float64(v), float64(y[i])))
			}
		})
	case "round":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.Round(float64(v)))
			}
		})
	case "roundeven":
		return loop(func(dst, x, _ []T) {
			for i, v := range x {
				dst[i] = T(math.RoundToEven(float64(v)))
			}
		})
	}
	return nil
}

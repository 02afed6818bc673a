package catalogue

import (
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// WorkloadSize is the number of elements that a contestant works on.
const WorkloadSize = 4096

var (
	ten      = measure.Uniform(-10, 10)
	positive = measure.LogUniform(1e-3, 1e3)

	// inputs lists the functions whose arguments are not all from -10 to 10.
	inputs = map[string][]measure.Distribution{
		"asin": {measure.Uniform(-1, 1)}, "acos": {measure.Uniform(-1, 1)}, "tanh": {measure.Uniform(-5, 5)},
		"acosh": {measure.LogUniform(1, 1e3)}, "atanh": {measure.Uniform(-0.99, 0.99)},
		"exp": {measure.Uniform(-20, 20)}, "exp2": {measure.Uniform(-20, 20)}, "expm1": {measure.Uniform(-2, 2)},
		"log": {positive}, "log2": {positive}, "log10": {positive}, "log1p": {measure.Uniform(-0.9, 10)},
		"pow": {measure.Uniform(0.1, 10), measure.Uniform(-5, 5)}, "sqrt": {positive}, "rsqrt": {positive},
		"cbrt":  {positive.Signed()},
		"gamma": {measure.Uniform(0.1, 20)}, "lgamma": {measure.LogUniform(0.1, 1e3)},
		"hypot": {measure.Uniform(-100, 100), measure.Uniform(-100, 100)}, "erf": {measure.Uniform(-4, 4)}, "erfc": {measure.Uniform(-4, 4)},
		"erfinv": {measure.Uniform(-1, 1)}, "erfcinv": {measure.Uniform(0, 2)}, "erfcx": {measure.Uniform(-4, 10)},
		"normcdf": {measure.Uniform(-5, 5)}, "norminv": {measure.Uniform(0, 1)},
		"mod": {measure.Uniform(-1e3, 1e3), measure.Uniform(0.1, 10)},

		"asinpi": {measure.Uniform(-1, 1)}, "acospi": {measure.Uniform(-1, 1)},
		"exp2m1": {measure.Uniform(-2, 2)}, "exp10m1": {measure.Uniform(-2, 2)},
		"log2p1": {measure.Uniform(-0.9, 10)}, "log10p1": {measure.Uniform(-0.9, 10)},
		"round": {measure.Uniform(-100, 100)}, "remainder": {measure.Uniform(-1e3, 1e3), measure.Uniform(0.1, 10)},
	}
)

// Operands returns n typical inputs of a function, by its name in the tables,
// and room for the results. Integer exponents are from -10 to 10.
func Operands[T measure.Float](function string, n int, r *rand.Rand) *measure.Slices[T] {
	return operands(n, r, func(argument int) T {
		if argument < len(inputs[function]) {
			return T(inputs[function][argument](r))
		}
		return T(ten(r))
	})
}

func operands[T measure.Element](n int, r *rand.Rand, next func(argument int) T) *measure.Slices[T] {
	// One allocation, with gaps that keep stores from aliasing later loads modulo 4 KB.
	const gap = 80
	stride := n + -n&15 + gap
	arena := make([]T, 5*stride)
	part := func(i int) []T { return arena[i*stride:][:n] }
	s := &measure.Slices[T]{
		Dst: [...][]T{part(0), part(1)}, Args: [...][]T{part(2), part(3), part(4)},
		N32: make([]int32, n), N64: make([]int64, n),
	}
	for j, argument := range s.Args {
		for i := range argument {
			argument[i] = next(j)
		}
	}
	for i := range n {
		s.N32[i] = r.Int32N(21) - 10
		s.N64[i] = int64(s.N32[i])
	}
	return s
}

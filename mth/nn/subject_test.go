package nn_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/nn"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

var inf, nan = math.Inf(1), math.NaN()

func TestLevel(t *testing.T) { reference.CheckLevel(t) }

// algorithm returns the Go function that the active level's kernel for T must equal.
func algorithm[F, F32, F64 any](plain32, fused32 F32, plain64, fused64 F64) F {
	if level, _ := isa.ParseLevel(dispatch.Active().String()); level.Fused() {
		plain32, plain64 = fused32, fused64
	}
	if f, fits := any(plain32).(F); fits {
		return f
	}
	return any(plain64).(F)
}

// activation is an element-wise call, with the parameters a and b if it takes any.
type activation[T nn.Float] struct {
	name      string
	to        func(dst, x []T, a, b T)
	reference func(x, a, b T) T
}

func plain[T nn.Float](name string, to func(dst, x []T), reference func(T) T) activation[T] {
	return activation[T]{name, func(dst, x []T, _, _ T) { to(dst, x) }, func(x, _, _ T) T { return reference(x) }}
}

func withOne[T nn.Float](name string, to func(dst, x []T, a T), reference func(x, a T) T) activation[T] {
	return activation[T]{name, func(dst, x []T, a, _ T) { to(dst, x, a) }, func(x, a, _ T) T { return reference(x, a) }}
}

func activations[T float32 | float64]() []activation[T] {
	fma := algorithm[func(x, y, z T) T](impl.FMA32, impl.FMA32, impl.FMA64, impl.FMA64)
	return []activation[T]{
		plain("Identity", nn.IdentityTo, func(x T) T { return x }),
		{"Linear", nn.LinearTo[T], func(x, a, b T) T {
			if a == 0 {
				x = min(max(x, -1), 1)
			}
			return fma(a, x, b)
		}},
		plain("Abs", nn.AbsTo, func(x T) T { return T(math.Abs(float64(x))) }),
		plain("Square", nn.SquareTo, func(x T) T { return x * x }),
		plain("Sqrt", nn.SqrtTo, func(x T) T { return T(math.Sqrt(float64(x))) }),
		plain("ReLU", nn.ReLUTo, func(x T) T { return max(0, x) }),
		withOne("BoundedReLU", nn.BoundedReLUTo, func(x, hi T) T { return min(max(0, x), hi) }),
		{"Clamp", nn.ClampTo[T], func(x, lo, hi T) T { return min(max(x, lo), hi) }},
		withOne("LeakyReLU", nn.LeakyReLUTo, func(x, slope T) T {
			if slope == 0 || x > 0 {
				return max(0, x)
			} else if x < 0 {
				return slope * x
			}
			return x
		}),
		plain("Hardswish", nn.HardswishTo, algorithm[func(T) T](impl.Hardswish32, fused.Hardswish32, impl.Hardswish64, fused.Hardswish64)),
		plain("Sigmoid", nn.SigmoidTo, algorithm[func(T) T](impl.Sigmoid32, fused.Sigmoid32, impl.Sigmoid64, fused.Sigmoid64)),
		plain("SiLU", nn.SiLUTo, algorithm[func(T) T](impl.SiLU32, fused.SiLU32, impl.SiLU64, fused.SiLU64)),
		plain("Tanh", nn.TanhTo, relaxed.Tanh[T]),
		{"ScaledTanh", nn.ScaledTanhTo[T], algorithm[func(x, a, b T) T](impl.ScaledTanh32, fused.ScaledTanh32, impl.ScaledTanh64, fused.ScaledTanh64)},
		plain("Softplus", nn.SoftplusTo, algorithm[func(T) T](impl.Softplus32, fused.Softplus32, impl.Softplus64, fused.Softplus64)),
		withOne("ELU", nn.ELUTo, algorithm[func(x, a T) T](impl.ELU32, fused.ELU32, impl.ELU64, fused.ELU64)),
		plain("GELU", nn.GELUTo, algorithm[func(T) T](impl.GELU32, fused.GELU32, impl.GELU64, fused.GELU64)),
		plain("GELUTanh", nn.GELUTanhTo, algorithm[func(T) T](impl.GELUTanh32, fused.GELUTanh32, impl.GELUTanh64, fused.GELUTanh64)),
	}
}

func forAll(t *testing.T, for32 func(*testing.T, activation[float32]), for64 func(*testing.T, activation[float64])) {
	for _, f := range activations[float32]() {
		t.Run(f.name+"32", func(t *testing.T) { for32(t, f) })
	}
	for _, f := range activations[float64]() {
		t.Run(f.name+"64", func(t *testing.T) { for64(t, f) })
	}
}

// inputs returns ordinary values, both tails and, if asked, special values among them.
func inputs[T nn.Float](random *rand.Rand, n int, special bool) []T {
	specials := []float64{0, inf, nan, 3, 0x1p-149, 0x1p-1074, 0x1p-126, 0x1p-1022, math.MaxFloat32, math.MaxFloat64}
	x := make([]T, n)
	for i := range x {
		size := random.Float64() * []float64{1e-9, 1, 4, 15, 40, 115, 800}[random.IntN(7)]
		if special && random.IntN(6) == 0 {
			size = specials[random.IntN(len(specials))]
		}
		x[i] = T(math.Copysign(size, random.NormFloat64()))
	}
	return x
}

func same[T nn.Float](x, y T) bool { return ulp.Same(float64(x), float64(y)) }

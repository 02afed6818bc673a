// Package reference runs in Go what a kernel must equal bit for bit. Only
// tests import it.
package reference

import (
	"github.com/mthintrin/mthintrin/internal/fused"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/tables"
)

// Func is an algorithm of any signature. Its float32 results are widened.
type Func func(ulp.Input) [2]float64

// versions is an algorithm without FMA and with it.
type versions[In, Out any] struct{ plain, fused func(In) Out }

type algorithm = versions[ulp.Input, [2]float64]

// Of returns the reference of the kernel that a cell names.
func Of(cell tables.Cell) Func { return algorithms[cell.Algorithm].at(cell.Level) }

// Rare reports whether kernels with FMA leave this input to Go.
func Rare(algorithm string, in ulp.Input) bool {
	_, rare := algorithms[algorithm].tryFused(in)
	return rare
}

func (v versions[In, Out]) at(level isa.Level) func(In) Out {
	if !level.Fused() {
		return v.plain
	}
	return func(in In) Out {
		if out, rare := v.tryFused(in); !rare {
			return out
		}
		return v.plain(in)
	}
}

func (v versions[In, Out]) tryFused(in In) (out Out, rare bool) {
	defer func() {
		problem := recover()
		if _, rare = problem.(fused.Lanewise); problem != nil && !rare {
			panic(problem)
		}
	}()
	return v.fused(in), false
}

type float interface{ float32 | float64 }

func fromUnary[T float](f func(T) T) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(T(in.X[0])))} }
}

func fromPair[T float](f func(T) (T, T)) Func {
	return func(in ulp.Input) [2]float64 {
		first, second := f(T(in.X[0]))
		return [2]float64{float64(first), float64(second)}
	}
}

func fromBinary[T float](f func(T, T) T) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(T(in.X[0]), T(in.X[1])))} }
}

func fromTernary[T float](f func(T, T, T) T) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(T(in.X[0]), T(in.X[1]), T(in.X[2])))} }
}

func fromPower32[T float](f func(T, int32) T) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(T(in.X[0]), int32(in.N)))} }
}

func fromPower64[T float](f func(T, int64) T) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(T(in.X[0]), in.N))} }
}

// Package reference runs in Go what a kernel must equal bit for bit. Only
// tests import it.
package reference

import (
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/tables"
)

// Func is an algorithm of any signature. Its float32 results are widened.
type Func func(ulp.Input) [2]float64

// algorithm has no fused form if it is marked //mth:unfused.
type algorithm struct{ plain, fused Func }

// UsesFMA reports whether the kernel that a cell names runs the fused form of its algorithm.
func UsesFMA(cell tables.Cell) bool {
	return cell.Level.Fused() && algorithms[cell.Algorithm].fused != nil
}

// Of returns the reference of the kernel that a cell names.
func Of(cell tables.Cell) Func {
	a := algorithms[cell.Algorithm]
	if !UsesFMA(cell) {
		return a.plain
	}
	return func(in ulp.Input) [2]float64 {
		if out, rare := a.tryFused(in); !rare {
			return out
		}
		return a.plain(in)
	}
}

// Rare reports whether kernels with FMA leave this input to Go. It
// can tell only for an algorithm that has a fused form.
func Rare(algorithm string, in ulp.Input) bool {
	_, rare := algorithms[algorithm].tryFused(in)
	return rare
}

func (a algorithm) tryFused(in ulp.Input) (out [2]float64, rare bool) {
	defer func() {
		problem := recover()
		if _, rare = problem.(fused.Lanewise); problem != nil && !rare {
			panic(problem)
		}
	}()
	return a.fused(in), false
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

package main

import (
	"flag"
	"io"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/tables"
)

const largeSize = 16 << 20

var largeSuite = suite{
	flag.Bool("large", false, "time 16 million elements, alone and with Parallel; use few rounds"),
	func() ([]row, error) { return onFunctions(common, largeRacer[float32](), largeRacer[float64]()) }, writeLarge,
}

// largeRacer returns a measurement that keeps its arrays from function to function.
func largeRacer[T measure.Float]() func(catalogue.Set[T], *tables.Function) []float64 {
	// The gap keeps stores from aliasing later loads modulo 4 KB.
	const stride = largeSize + 80
	arena := make([]T, 4*stride)
	between := func(lo, hi int) *measure.Slices[T] {
		part := func(i int) []T { return arena[i*stride:][lo:hi] }
		return &measure.Slices[T]{Dst: [...][]T{part(0), part(1)}, Args: [...][]T{part(2), part(3), nil}}
	}
	return func(set catalogue.Set[T], f *tables.Function) []float64 {
		small, large := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, rand.New(rand.NewPCG(rand.Uint64(), 0))), between(0, largeSize)
		for at := 0; at < largeSize; at += catalogue.WorkloadSize {
			copy(large.Args[0][at:], small.Args[0])
			copy(large.Args[1][at:], small.Args[1])
		}
		to := set.Modes[f.Name][isa.Fast].To
		contestants := []func(){
			func() { to(large) },
			func() {
				for range largeSize / catalogue.WorkloadSize {
					to(small)
				}
			},
			func() { copy(large.Dst[0], large.Args[0]) },
			func() { mth.Parallel(largeSize, func(lo, hi int) { to(between(lo, hi)) }) },
		}
		return catalogue.BestOf(catalogue.Rounds(*rounds), largeSize, contestants...)
	}
}

func writeLarge(w io.Writer, rows []row) error {
	const large, inCache, copying, parallel = 0, 1, 2, 3
	return writeColumns(w, rows, nanoseconds("large", large), nanoseconds("in cache", inCache), nanoseconds("copy", copying),
		column{"large / the larger", func(times []float64) float64 { return times[large] / max(times[inCache], times[copying]) }},
		ratio("large / Parallel", large, parallel))
}

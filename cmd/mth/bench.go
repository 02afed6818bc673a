package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
)

type benchmark struct {
	*selection
	rounds int64
}

func defineBench(flags *flag.FlagSet) action {
	b := &benchmark{selectionFlags(flags), 500}
	countFlag(flags, &b.rounds, "rounds", "keep the best of this `number` of rounds")
	return b.run
}

// run prints each row as it is timed, so the columns have fixed widths.
func (b *benchmark) run(ctx context.Context, c console, names []string) error {
	functions, err := b.find(names...)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "%s, level %s\nns per element (speed-up over Go's math); slices of %d, best of %d rounds\n\n", cpuName(), dispatch.Active(), catalogue.WorkloadSize, b.rounds)
	fmt.Fprintf(c.out, "%-12s %-10s %8s", "function", "type", "math")
	for _, mode := range b.modes {
		fmt.Fprintf(c.out, " %17s", mode)
	}
	for _, f := range functions {
		for _, elem := range b.elemsOf(f) {
			times := b.time(ctx, f.Name, elem)
			if ctx.Err() != nil { // the row has fewer rounds than the heading says
				fmt.Fprintln(c.out)
				return ctx.Err()
			}
			fmt.Fprintf(c.out, "\n%-12s %-10s %s", catalogue.Name(f), elem, timeCells(times[:len(b.modes)], times[len(b.modes):]))
		}
	}
	_, err = fmt.Fprintln(c.out)
	return err
}

// time returns the time of each mode, then that of Go's math or math/cmplx if it has the function.
func (b *benchmark) time(ctx context.Context, function string, elem isa.Elem) []float64 {
	switch elem {
	case isa.Float32:
		return race(ctx, b, function, catalogue.Float32(), catalogue.MathLoop[float32](function), catalogue.Operands)
	case isa.Complex64:
		return race(ctx, b, function, catalogue.Complex64(), catalogue.CmplxLoop[complex64](function), catalogue.ComplexOperands)
	case isa.Complex128:
		return race(ctx, b, function, catalogue.Complex128(), catalogue.CmplxLoop[complex128](function), catalogue.ComplexOperands)
	}
	return race(ctx, b, function, catalogue.Float64(), catalogue.MathLoop[float64](function), catalogue.Operands)
}

func race[T measure.Element](ctx context.Context, b *benchmark, function string, calls catalogue.Set[T], loop func(*measure.Slices[T]),
	operands func(string, int, *rand.Rand) *measure.Slices[T]) []float64 {
	var contestants []func(*measure.Slices[T])
	for _, mode := range b.modes {
		contestants = append(contestants, calls.Modes[function][mode].To)
	}
	if loop != nil {
		contestants = append(contestants, loop)
	}
	random := rand.New(rand.NewPCG(1, 0))
	return catalogue.RaceContext(ctx, operands(function, catalogue.WorkloadSize, random), int(b.rounds), random, contestants...)
}

func timeCells(ours, goMath []float64) string {
	cells := fmt.Sprintf("%8s", "-")
	if len(goMath) > 0 {
		cells = fmt.Sprintf("%8.2f", goMath[0])
	}
	for _, ns := range ours {
		speedUp := ""
		if len(goMath) > 0 {
			speedUp = fmt.Sprintf("(%.1fx)", goMath[0]/ns)
		}
		cells += fmt.Sprintf(" %8.2f %8s", ns, speedUp)
	}
	return cells
}

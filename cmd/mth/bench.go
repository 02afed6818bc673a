package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/registry"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/internal/workload"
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
	functions, err := subject.FindAll(names, subject.Elementwise())
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "%s, level %s\nns per element (speed-up over Go's math); slices of %d, best of %d rounds\n\n", cpuName(), dispatch.Active(), workload.Size, b.rounds)
	fmt.Fprintf(c.out, "%-12s %-7s %8s", "function", "type", "math")
	for _, mode := range b.modes {
		fmt.Fprintf(c.out, " %17s", mode)
	}
	for _, f := range functions {
		for _, elem := range b.elems {
			if ctx.Err() != nil {
				break
			}
			var times []float64
			if elem == isa.Float32 {
				times = race(b, registry.Float32(), f.Name)
			} else {
				times = race(b, registry.Float64(), f.Name)
			}
			fmt.Fprintf(c.out, "\n%-12s %-7s %s", subject.Name(f), elem, timeCells(times[:len(b.modes)], times[len(b.modes):]))
		}
	}
	if _, err := fmt.Fprintln(c.out); err != nil {
		return err
	}
	return ctx.Err()
}

// race returns the time of each mode, then that of Go's math if it has the function.
func race[T registry.Float](b *benchmark, calls registry.Set[T], function string) []float64 {
	var contestants []func(*registry.Slices[T])
	for _, mode := range b.modes {
		contestants = append(contestants, calls.Modes[function][mode].To)
	}
	if loop := workload.GoMath[T](function); loop != nil {
		contestants = append(contestants, loop)
	}
	random := rand.New(rand.NewPCG(1, 0))
	return workload.Race(workload.Operands[T](function, workload.Size, random), int(b.rounds), random, contestants...)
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

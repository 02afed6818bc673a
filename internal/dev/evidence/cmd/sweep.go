package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/sweep"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/display"
	"github.com/mthintrin/mthintrin/internal/dev/evidence"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// sweepCommand tries every input of unary float32 functions, in all three modes,
// at the active level. It stores each complete sweep.
func sweepCommand(args []string) error {
	flags := flag.NewFlagSet("sweep", flag.ExitOnError)
	span := sweep.All
	stride := flags.Int64("stride", 1, "try only every so many floats, and store nothing")
	level := flags.String("as", dispatch.Active().String(), "store the results under this `name` of a level")
	flags.Func("range", "try only the floats in `LO:HI`, and store nothing", func(text string) error {
		lo, hi, err := measure.ParseInterval(text)
		if err == nil {
			span, err = sweep.Within(measure.Interval{Lo: lo, Hi: hi})
		}
		return err
	})
	flags.Parse(args)
	if span.Stride = *stride; *stride < 1 || *stride > 1<<30 {
		return errors.New("-stride must be from 1 to 2^30")
	}
	return sweepAll(span, flags.Args(), *level)
}

func sweepAll(span sweep.Span, names []string, level string) error {
	unary := slices.DeleteFunc(catalogue.Elementary(), func(f *tables.Function) bool { return catalogue.ShapeOf(f, isa.Float32).Arguments() > 1 })
	functions, err := catalogue.FindAll(names, unary)
	if err != nil {
		return err
	}
	if err := evidence.CheckSetting(); err != nil {
		return err
	}
	fmt.Printf("%d inputs a function, at level %s\n", span.Len(), dispatch.Active())
	var problems []error
	for _, f := range functions {
		if err := check(f, span, level); err != nil {
			fmt.Println(err)
			problems = append(problems, fmt.Errorf("%s failed", f.Name))
		}
	}
	return errors.Join(problems...)
}

func check(f *tables.Function, span sweep.Span, level string) error {
	var entrants []sweep.Entrant
	for mode := range isa.NumModes {
		entrants = append(entrants, sweep.Entrant{Subject: catalogue.Ours(f, isa.Float32, mode), MaxULP: f.Promise(mode).MaxULP})
	}
	var watcher measure.Watcher
	start, erase := time.Now(), display.Progress(os.Stderr, f.Name, span.Len(), &watcher)
	tallies, err := sweep.Run(context.Background(), span, watcher, entrants...)
	if erase(); err != nil {
		return err
	}
	var records []evidence.Record
	var cells []string
	var broken []error
	for i, t := range tallies {
		mode, e := isa.Mode(i), entrants[i]
		record, err := evidence.NewRecord(e.Subject, mode.String(), t)
		if err != nil {
			return err
		}
		records = append(records, record)
		cells = append(cells, fmt.Sprintf("%s %s at %-16x", mode, measure.FormatULP(t.MaxULP()), record.Worst.X[0]))
		if !t.Within(e.MaxULP) {
			broken = append(broken, fmt.Errorf("%s %s is NOT %s:\n%s", mode, f.Name, f.Promise(mode).Text, e.Summary(t)))
		}
	}
	fmt.Printf("%-10s %s %6.1f s\n", f.Name, strings.Join(cells, "  "), time.Since(start).Seconds())
	if span == sweep.All {
		err = evidence.Store(evidence.Dir, evidence.Exhaustive, level, records)
	}
	return errors.Join(append(broken, err)...)
}

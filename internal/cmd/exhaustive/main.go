// Command exhaustive checks every input of the unary float32 functions, in all
// three modes, at the active level. Run it from the root of the checkout:
//
//	MTH_I_ARCH=avx go run ./internal/cmd/exhaustive [-stride N] [-range LO:HI] [FUNCTION...]
//
// It stores each complete sweep as evidence, and exits with status 1 if a
// promise is broken.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/sweep"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/evidence"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/progress"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/tables"
)

func main() {
	log.SetFlags(0)
	span := sweep.All
	stride := flag.Int64("stride", 1, "try only every so many floats, and store nothing")
	flag.Func("range", "try only the floats in `LO:HI`, and store nothing", func(text string) error {
		lo, hi, err := measure.ParseInterval(text)
		if err == nil {
			span, err = sweep.Within(measure.Interval{Lo: lo, Hi: hi})
		}
		return err
	})
	flag.Parse()
	if span.Stride = *stride; *stride < 1 || *stride > 1<<30 {
		log.Fatal("-stride must be from 1 to 2^30")
	}
	if err := run(span, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(span sweep.Span, names []string) error {
	unary := slices.DeleteFunc(subject.Elementary(), func(f *tables.Function) bool { return subject.ShapeOf(f, isa.Float32).Arguments() > 1 })
	functions, err := subject.FindAll(names, unary)
	if err != nil {
		return err
	}
	if err := evidence.CheckSetting(); err != nil {
		return err
	}
	fmt.Printf("%d inputs a function, at level %s\n", span.Len(), dispatch.Active())
	var problems []error
	for _, f := range functions {
		if err := check(f, span); err != nil {
			fmt.Println(err)
			problems = append(problems, fmt.Errorf("%s failed", f.Name))
		}
	}
	return errors.Join(problems...)
}

func check(f *tables.Function, span sweep.Span) error {
	var entrants []sweep.Entrant
	for mode := range isa.NumModes {
		entrants = append(entrants, sweep.Entrant{Subject: subject.Ours(f, isa.Float32, mode), MaxULP: f.Promise(mode).MaxULP})
	}
	var watcher measure.Watcher
	start, erase := time.Now(), progress.Show(os.Stderr, f.Name, span.Len(), &watcher)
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
		err = evidence.Store(evidence.Dir, evidence.Exhaustive, dispatch.Active().String(), records)
	}
	return errors.Join(append(broken, err)...)
}

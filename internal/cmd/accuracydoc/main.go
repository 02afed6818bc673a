// Command accuracydoc samples every function at the active level, beside Go's
// math package, and rewrites the table and the plot of docs/accuracy.md from
// that and from the stored sweeps. Run it from the root of the checkout:
//
//	go run ./internal/cmd/accuracydoc [-n N] [-table] [FUNCTION...]
//
// The one name "complex" stands for all complex functions. It exits with status 1 if a promise is broken.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"log"
	"math/rand/v2"
	"os"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/chart"
	"github.com/mthintrin/mthintrin/internal/evidence"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/internal/vectors"
	"github.com/mthintrin/mthintrin/internal/workload"
	"github.com/mthintrin/mthintrin/tables"
)

const (
	pagePath = "docs/accuracy.md"
	plotPath = "docs/accuracy-modes.png"
	seed     = 1
)

func main() {
	log.SetFlags(0)
	n := flag.Int("n", 200_000, "random inputs for each real function and type; a complex one gets a quarter")
	tableOnly := flag.Bool("table", false, "measure nothing: only rewrite the table from what is stored")
	flag.Parse()
	functions, err := subject.FindAll(flag.Args(), subject.WithComplex(subject.Elementary()))
	if flag.NArg() == 1 && flag.Arg(0) == string(tables.Complex) {
		functions, err = subject.Complex(), nil
	}
	if err := errors.Join(err, evidence.CheckSetting()); err != nil {
		log.Fatal(err)
	}
	var problems []error
	if !*tableOnly {
		for _, f := range functions {
			for _, elem := range f.Elems() {
				problems = append(problems, sample(f, elem, *n))
			}
		}
		problems = append(problems, plotModes())
	}
	if err := errors.Join(append(problems, writeTable())...); err != nil {
		log.Fatal(err)
	}
}

func sample(f *tables.Function, elem isa.Elem, n int) error {
	if elem.IsComplex() {
		n /= 4 // MPC is that much slower than MPFR, at the least
	}
	var subjects []measure.Subject
	var modes []string
	for mode := range isa.NumModes {
		subjects, modes = append(subjects, subject.Ours(f, elem, mode)), append(modes, mode.String())
	}
	if goMath, err := subject.GoMath(f, elem); err == nil {
		subjects, modes = append(subjects, goMath), append(modes, evidence.GoMath)
	}
	tallies, err := measure.RunAll(context.Background(), subjects, measure.Watcher{}, measure.Specials, committed, measure.Domain(int64(n-n/2), seed), typical(n/2))
	if err != nil {
		return err
	}
	records := make([]evidence.Record, len(tallies))
	var broken []error
	line, method := fmt.Sprintf("%-12s %s", subject.Name(f), elem), evidence.Sampled
	if elem.IsComplex() {
		method = evidence.Complex
	}
	for i, t := range tallies {
		if records[i], err = evidence.NewRecord(subjects[i], modes[i], t); err != nil {
			return err
		}
		line += fmt.Sprintf("  %s %s", modes[i], measure.FormatULP(t.MaxULP()))
		if mode := isa.Mode(i); mode < isa.NumModes && !t.Within(f.Promise(mode).MaxULP) {
			broken = append(broken, fmt.Errorf("%s %s on %s is NOT %s:\n%s", mode, subject.Name(f), elem, f.Promise(mode).Text, subjects[i].Summary(t)))
		}
	}
	fmt.Println(line)
	return errors.Join(append(broken, evidence.Store(evidence.Dir, method, dispatch.Active().String(), records))...)
}

// committed yields the test vectors, which hold each algorithm's thresholds and
// worst known inputs.
func committed(s measure.Subject) iter.Seq2[ulp.Input, error] {
	inputs, err := vectors.Inputs(s.Function, s.Type())
	if err != nil {
		return measure.Failed(err)
	}
	return measure.List(inputs...)(s)
}

// typical yields inputs from the ranges of the benchmarks.
func typical(n int) measure.Source {
	return func(s measure.Subject) iter.Seq2[ulp.Input, error] {
		reals := workload.Operands[float64](s.Function, n, rand.New(rand.NewPCG(seed, 1)))
		complexes := workload.ComplexOperands[complex128](s.Function, n, rand.New(rand.NewPCG(seed, 1)))
		inputs := make([]ulp.Input, n)
		for i := range inputs {
			parts := []float64{reals.Args[0][i], reals.Args[1][i], reals.Args[2][i]}
			if z, w := complexes.Args[0][i], complexes.Args[1][i]; s.Complex {
				parts = []float64{real(z), imag(z), real(w), imag(w)}
			}
			for j, x := range parts[:s.Floats] {
				inputs[i].X[j] = ulp.Round(s.Elem, x)
			}
			if s.ExponentBits > 0 {
				inputs[i].N = reals.N64[i]
			}
		}
		return measure.List(inputs...)(s)
	}
}

func plotModes() error {
	f, err := subject.Find("sin", subject.Elementary())
	if err != nil {
		return err
	}
	picture := chart.Chart{Title: fmt.Sprintf("sin, float32, level %s", dispatch.Active()), XLabel: "x"}
	for _, mode := range []isa.Mode{isa.Relaxed, isa.Fast, isa.Precise} {
		series := &chart.Series{Name: mode.String()}
		inputs := measure.Range(30_000, seed, measure.Interval{Lo: -7, Hi: 7})
		if _, err := measure.Run(context.Background(), subject.Ours(f, isa.Float32, mode), measure.Watcher{Observe: series.Observe}, inputs); err != nil {
			return err
		}
		picture.Series, picture.Bounds = append(picture.Series, series), append(picture.Bounds, f.Promise(mode).MaxULP)
	}
	return picture.Save(plotPath)
}

func writeTable() error {
	records, err := evidence.Load(evidence.Dir)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	page, err := evidence.WithTable(string(old), records)
	if err != nil {
		return fmt.Errorf("%s: %w", pagePath, err)
	}
	return os.WriteFile(pagePath, []byte(page), 0o666)
}

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/display"
	"github.com/mthintrin/mthintrin/internal/dev/evidence"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

const (
	plotPath = "docs/accuracy-modes.png"
	seed     = 1
)

// sampleCommand samples functions at the active level, beside Go's math package.
func sampleCommand(args []string) error {
	flags := flag.NewFlagSet("sample", flag.ExitOnError)
	n := flags.Int("n", 200_000, "random inputs for each real function and type; a complex one gets a quarter")
	flags.Parse(args)
	functions, err := catalogue.FindAll(flags.Args(), catalogue.WithComplex(catalogue.Elementary()))
	if flags.NArg() == 1 && flags.Arg(0) == string(tables.Complex) {
		functions, err = catalogue.Complex(), nil
	}
	if err := errors.Join(err, evidence.CheckSetting()); err != nil {
		return err
	}
	var problems []error
	for _, f := range functions {
		for _, elem := range f.Elems() {
			problems = append(problems, sample(f, elem, *n))
		}
	}
	return errors.Join(append(problems, plotModes(), writeTable())...)
}

func sample(f *tables.Function, elem isa.Elem, n int) error {
	if elem.IsComplex() {
		n /= 4 // MPC is that much slower than MPFR, at the least
	}
	var subjects []measure.Subject
	var modes []string
	for mode := range isa.NumModes {
		subjects, modes = append(subjects, catalogue.Ours(f, elem, mode)), append(modes, mode.String())
	}
	if goMath, err := catalogue.GoMath(f, elem); err == nil {
		subjects, modes = append(subjects, goMath), append(modes, evidence.GoMath)
	}
	tallies, err := measure.RunAll(context.Background(), subjects, measure.Watcher{}, measure.Specials, committed, measure.Domain(int64(n-n/2), seed), typical(n/2))
	if err != nil {
		return err
	}
	records := make([]evidence.Record, len(tallies))
	var broken []error
	line, method := fmt.Sprintf("%-12s %s", catalogue.Name(f), elem), evidence.Sampled
	if elem.IsComplex() {
		method = evidence.Complex
	}
	for i, t := range tallies {
		if records[i], err = evidence.NewRecord(subjects[i], modes[i], t); err != nil {
			return err
		}
		line += fmt.Sprintf("  %s %s", modes[i], measure.FormatULP(t.MaxULP()))
		if mode := isa.Mode(i); mode < isa.NumModes && !t.Within(f.Promise(mode).MaxULP) {
			broken = append(broken, fmt.Errorf("%s %s on %s is NOT %s:\n%s", mode, catalogue.Name(f), elem, f.Promise(mode).Text, subjects[i].Summary(t)))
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
		reals := catalogue.Operands[float64](s.Function, n, rand.New(rand.NewPCG(seed, 1)))
		complexes := catalogue.ComplexOperands[complex128](s.Function, n, rand.New(rand.NewPCG(seed, 1)))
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
	f, err := catalogue.Find("sin", catalogue.Elementary())
	if err != nil {
		return err
	}
	picture := display.Chart{Title: fmt.Sprintf("sin, float32, level %s", dispatch.Active()), XLabel: "x"}
	for _, mode := range []isa.Mode{isa.Relaxed, isa.Fast, isa.Precise} {
		series := &display.Series{Name: mode.String()}
		inputs := measure.Range(30_000, seed, measure.Interval{Lo: -7, Hi: 7})
		if _, err := measure.Run(context.Background(), catalogue.Ours(f, isa.Float32, mode), measure.Watcher{Observe: series.Observe}, inputs); err != nil {
			return err
		}
		picture.Series, picture.Bounds = append(picture.Series, series), append(picture.Bounds, f.Promise(mode).MaxULP)
	}
	return picture.Save(plotPath)
}

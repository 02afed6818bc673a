package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/sweep"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/display"
	"github.com/mthintrin/mthintrin/tables"
)

func (o *ulpOptions) run(ctx context.Context, c console, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("ulp takes one function, as in `mth ulp cos -range -10:10`, but got %q", args)
	}
	misuse := o.check()
	found, err := o.find(args[0])
	if err = cmp.Or(err, misuse); err != nil {
		return err
	}
	r, err := o.newReport(found[0])
	if err != nil {
		return err
	}
	var series display.Series
	var watcher measure.Watcher
	if o.plot != "" {
		watcher.Observe = series.Observe
	}
	if o.exhaustive {
		r.tally, err = o.sweep(ctx, c, r, watcher)
	} else {
		r.tally, err = o.sample(ctx, c, r, watcher)
	}
	if r.interrupted = errors.Is(err, context.Canceled); err != nil && !r.interrupted {
		return err
	}
	if r.tally.Inputs == 0 && !r.interrupted {
		return fmt.Errorf("%s promises nothing on any of these inputs: see docs/accuracy.md", r.name)
	}
	write := r.writeText
	if o.json {
		write = r.writeJSON
	}
	if err := write(c.out); err != nil {
		return err
	}
	if o.plot != "" {
		if err := r.chart(&series).Save(o.plot); err != nil {
			return err
		}
	}
	if r.broken() {
		return fmt.Errorf("%w: -max-ulp is %g, the largest error %s ULP, with %d misrounded and %d faults",
			errAboveBound, o.maxULP, measure.FormatULP(r.tally.MaxULP()), r.tally.Misrounded, r.tally.Faults)
	}
	return err
}

func (o *ulpOptions) newReport(f *tables.Function) (r report, err error) {
	elem, mode := o.elemsOf(f)[0], o.modes[0]
	r.name = catalogue.Name(f)
	if o.given("max-ulp") {
		r.demanded = &o.maxULP
	}
	switch {
	case o.library != "":
		symbol := cmp.Or(o.symbol, catalogue.CName(f, elem))
		r.impl = o.library + ":" + symbol
		r.subject, err = catalogue.C(f, elem, o.library, symbol)
	case o.goMath:
		r.impl = "go"
		r.subject, err = catalogue.GoMath(f, elem)
	default:
		r.impl, r.mode, r.level, r.promise = "mth", mode.String(), dispatch.Active().String(), f.Promise(mode)
		r.subject = catalogue.Ours(f, elem, mode)
	}
	return r, err
}

func (o *ulpOptions) sweep(ctx context.Context, c console, r report, w measure.Watcher) (_ measure.Tally, err error) {
	span := sweep.All
	if len(o.ranges) > 0 {
		if span, err = sweep.Within(o.ranges[0]); err != nil {
			return measure.Tally{}, err
		}
	}
	defer display.Progress(c.err, r.name, span.Len(), &w)()
	tallies, err := sweep.Run(ctx, span, w, sweep.Entrant{Subject: r.subject, MaxULP: r.bound()})
	return tallies[0], err
}

func (o *ulpOptions) sample(ctx context.Context, c console, r report, w measure.Watcher) (measure.Tally, error) {
	var sources []measure.Source
	total := o.n
	for _, path := range o.cases {
		source := measure.File(ctx, path)
		if path == "-" {
			source = measure.Stream(ctx, "standard input", c.in)
		}
		sources, total = append(sources, source), display.UnknownTotal
	}
	if len(o.ranges) > 0 {
		sources = append(sources, measure.Range(o.n, o.seed, o.ranges...))
	} else if len(sources) == 0 {
		sources = append(sources, measure.Specials, measure.Domain(o.n, o.seed))
	}
	defer display.Progress(c.err, r.name, total, &w)()
	return measure.Run(ctx, r.subject, w, sources...)
}

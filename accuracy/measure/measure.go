// Package measure compares a function with MPFR or MPC on a stream of inputs. It is the
// engine behind package accuracy and `mth ulp`.
package measure

import (
	"cmp"
	"context"
	"iter"
	"runtime"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Subject is a function under test.
type Subject struct {
	Function string // its name in package mpfr
	ulp.Shape
	Results int      // the parts of a complex result count as two
	Unit    ulp.Unit // of the errors of those parts
	// Eval returns each result for each input.
	Eval func(inputs []ulp.Input) [][]float64
	// Eval32 is the same without conversions. Only unary float32 functions have it.
	Eval32 func(results [2][]float32, x []float32)
}

// Source yields inputs for a subject, and ends at the first error.
type Source func(Subject) iter.Seq2[ulp.Input, error]

// Watcher follows a run. Its functions may be nil, and are never called concurrently.
type Watcher struct {
	Progress func(inputs int) // this many more are done
	Observe  func(Case)
}

// Report passes a finished piece of work to the watcher.
func (w Watcher) Report(inputs int, judged []Case) {
	if w.Observe != nil {
		for _, c := range judged {
			w.Observe(c)
		}
	}
	if w.Progress != nil {
		w.Progress(inputs)
	}
}

// batchSize is odd, so that slice functions run their tails too.
const batchSize = 1021

// run keeps a batch in flight on every core, and counts them in order, so that
// the outcome does not depend on timing.
type run struct {
	Subject  // the first of subjects, which differ only in how they compute
	subjects []Subject
	watcher  Watcher
	tallies  []Tally
	idle     []oracle
	pending  []*batch
}

type batch struct {
	oracle oracle
	inputs int
	judged [][]Case // by subject
	done   chan struct{}
}

// Run measures the subject, which it calls from this goroutine only. With an
// error, the context's included, it returns what it has.
func Run(ctx context.Context, s Subject, w Watcher, sources ...Source) (Tally, error) {
	tallies, err := RunAll(ctx, []Subject{s}, w, sources...)
	return tallies[0], err
}

// RunAll is Run for several implementations of one function on one type, which
// share the work of MPFR. The watcher follows the first.
func RunAll(ctx context.Context, subjects []Subject, w Watcher, sources ...Source) ([]Tally, error) {
	r := run{Subject: subjects[0], subjects: subjects, watcher: w, tallies: make([]Tally, len(subjects))}
	for range 2 * runtime.GOMAXPROCS(0) {
		oracle, err := newOracle(r.Subject)
		if err != nil {
			return r.tallies, err
		}
		r.idle = append(r.idle, oracle)
	}
	err := r.feed(ctx, sources)
	for len(r.pending) > 0 {
		r.finishOldest()
	}
	return r.tallies, err
}

func (r *run) feed(ctx context.Context, sources []Source) error {
	var inputs []ulp.Input
	defer func() { r.start(inputs) }()
	for _, source := range sources {
		for in, err := range source(r.Subject) {
			// The context comes first, since its end may cut a line of a file short.
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			if inputs = append(inputs, in); len(inputs) == batchSize {
				full := inputs
				inputs = make([]ulp.Input, 0, batchSize)
				r.start(full)
			}
		}
	}
	return ctx.Err()
}

func (r *run) start(inputs []ulp.Input) {
	if len(inputs) == 0 {
		return
	}
	var outcomes []outcome
	for _, s := range r.subjects {
		outcomes = append(outcomes, s.outcomeOf(inputs))
	}
	if len(r.idle) == 0 {
		r.finishOldest()
	}
	b := &batch{r.idle[0], len(inputs), make([][]Case, len(outcomes)), make(chan struct{})}
	r.idle, r.pending = r.idle[1:], append(r.pending, b)
	go func() {
		defer close(b.done)
		for i, in := range inputs {
			judge := b.oracle(in)
			for s, o := range outcomes {
				if text, panicked := o.panics[i]; panicked {
					b.judged[s] = append(b.judged[s], Panicked(in, judge.want(), text))
				} else {
					b.judged[s] = judge(b.judged[s], o.results[i], r.subjects[s].Unit)
				}
			}
		}
	}()
}

func (r *run) finishOldest() {
	b := r.pending[0]
	<-b.done
	r.idle, r.pending = append(r.idle, b.oracle), r.pending[1:]
	for s, judged := range b.judged {
		for _, c := range judged {
			r.tallies[s].Add(c)
			if c.Result == 0 {
				r.tallies[s].Inputs++
			}
		}
	}
	r.watcher.Report(b.inputs, b.judged[0])
}

// Package sweep measures unary float32 functions on every input.
//
// MPFR would take hours, so results are screened against a reference: our own
// relaxed float64 function. MPFR judges each result that the screen cannot
// clear: one whose error may be half an ULP, reach the bound, or be among the worst.
//
// The screen assumes that the reference has the true value's sign, is NaN where
// that is, and errs by at most referenceError: nine times what it promises, or
// twice its bound on the huge angles that trig.go reduces. That is not proven.
// It is audited against MPFR at the ends of every chunk, at random inputs inside
// it, and at every input that MPFR judges; one miss ends the sweep with an error.
// Given the assumption, verdicts and counts are exact, and the mean and the worst
// errors are within 2*slack of the true ones.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Span is the float32 values with every Stride-th ulp.Rank from First to Last.
type Span struct{ First, Last, Stride int64 }

// All is every bit pattern, NaNs included.
var All = Span{math.MinInt32, math.MaxInt32, 1}

// Within returns the span of the floats in an interval.
func Within(v measure.Interval) (Span, error) {
	v, err := v.Floats(isa.Float32)
	return Span{ulp.Rank(isa.Float32, v.Lo), ulp.Rank(isa.Float32, v.Hi), 1}, err
}

// Len returns the number of inputs.
func (s Span) Len() int64 { return (s.Last-s.First)/s.Stride + 1 }

// Entrant is a subject and the bound whose verdict must be exact.
type Entrant struct {
	measure.Subject
	MaxULP float64
}

// ErrShape is the error for a function that cannot be swept.
var ErrShape = errors.New("every input can be tried only for float32 functions of one argument")

const (
	blockSize   = 1 << 10 // inputs whose operands fit the first-level cache
	chunkSize   = 1 << 20 // inputs that a worker takes at once
	chunkAudits = 16
)

// Run measures implementations of one function in one pass, on all cores. With
// an error, the context's included, it returns what it has. The watcher
// observes only the results that MPFR judged, the worst among them.
func Run(ctx context.Context, span Span, w measure.Watcher, entrants ...Entrant) ([]measure.Tally, error) {
	function := entrants[0].Function
	reference := referenceOf(function)
	if entrants[0].Eval32 != nil && reference == nil {
		return make([]measure.Tally, len(entrants)), fmt.Errorf("there is no float64 %s to screen with", function)
	}
	return run(ctx, span, w, withOwnReduction(function, reference), entrants)
}

func run(ctx context.Context, span Span, watcher measure.Watcher, reference func(*measure.Slices[float64]), entrants []Entrant) ([]measure.Tally, error) {
	totals := make([]measure.Tally, len(entrants))
	if entrants[0].Eval32 == nil {
		return totals, ErrShape
	}
	chunks := uint32((span.Len() + chunkSize - 1) / chunkSize)
	orderBits := bits.Len32(chunks - 1)
	var next atomic.Uint32
	var mutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			w, err := newWorker(span, reference, entrants, watcher.Observe != nil)
			if err != nil {
				return err
			}
			for turn := next.Add(1) - 1; turn < 1<<orderBits && err == nil; turn = next.Add(1) - 1 {
				// In bit-reversed order the maximum is nearly known early, which
				// spares MPFR, and an interrupted run has seen all of the domain.
				if chunk := bits.Reverse32(turn) >> (32 - orderBits); chunk < chunks {
					first := int64(chunk) * chunkSize
					var done int
					done, err = w.chunk(ctx, first, min(first+chunkSize, span.Len()))
					mutex.Lock()
					watcher.Report(done, w.judged)
					mutex.Unlock()
				}
			}
			mutex.Lock()
			defer mutex.Unlock()
			for i := range totals {
				totals[i].Merge(w.tallies[i])
			}
			return err
		})
	}
	err := group.Wait()
	if err == nil && totals[0].Inputs < span.Len() {
		err = errors.New("the function ended the goroutine that called it, so not every input was tried")
	}
	return totals, err
}

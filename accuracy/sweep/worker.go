package sweep

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// worker is the state of one goroutine.
type worker struct {
	span      Span
	reference func(*measure.Slices[float64])
	entrants  []Entrant
	oracle    *mpfr.Function
	tallies   []measure.Tally
	observed  bool
	judged    []measure.Case // in this chunk, if observed
	err       error          // from the audit

	// The block in hand.
	x       []float32
	wide    measure.Slices[float64]
	lent    []float32        // a copy of x, which an entrant may overwrite
	results [][2][]float32   // by entrant
	panics  []measure.Panics // likewise
}

func newWorker(span Span, reference func(*measure.Slices[float64]), entrants []Entrant, observed bool) (*worker, error) {
	oracle, err := mpfr.New(entrants[0].Function)
	return &worker{
		span: span, reference: reference, entrants: entrants, oracle: oracle, observed: observed,
		tallies: make([]measure.Tally, len(entrants)), results: make([][2][]float32, len(entrants)),
		panics: make([]measure.Panics, len(entrants)),
	}, err
}

func (w *worker) resize(n int) {
	if len(w.x) == n {
		return
	}
	w.x, w.lent, w.wide.Args[0] = make([]float32, n), make([]float32, n), make([]float64, n)
	for result := range w.oracle.Results() {
		w.wide.Dst[result] = make([]float64, n)
		for i := range w.results {
			w.results[i][result] = make([]float32, n)
		}
	}
}

// chunk measures the inputs of the span numbered from first up to end, and
// returns how many it got through.
func (w *worker) chunk(ctx context.Context, first, end int64) (done int, err error) {
	w.judged = w.judged[:0]
	random := rand.New(rand.NewPCG(uint64(first), 0))
	for at := first; at < end; at += blockSize {
		if err := ctx.Err(); err != nil {
			return done, err
		}
		n := int(min(blockSize, end-at))
		w.compute(at, n)
		for result := range w.oracle.Results() {
			w.check(result)
			if at == first {
				w.sample(result, 0)
			}
			if at+blockSize >= end {
				w.sample(result, n-1)
			}
			// A stride stretches a chunk over more of the domain, which needs more audits.
			if random.Int64N(chunkSize/blockSize) < chunkAudits*w.span.Stride {
				w.sample(result, random.IntN(n))
			}
		}
		for i := range w.tallies {
			w.tallies[i].Inputs += int64(n)
		}
		if done += n; w.err != nil {
			break
		}
	}
	return done, w.err
}

func (w *worker) compute(first int64, n int) {
	w.resize(n)
	fill(w.x, w.wide.Args[0], int32(w.span.First+first*w.span.Stride), int32(w.span.Stride))
	w.reference(&w.wide)
	for i, e := range w.entrants {
		w.panics[i] = measure.Contain(n, func(from, to int) {
			var results [2][]float32
			for result := range w.oracle.Results() {
				results[result] = w.results[i][result][from:to]
			}
			copy(w.lent[from:to], w.x[from:to])
			e.Eval32(results, w.lent[from:to])
		})
	}
}

// fill is ulp.AtRank on a run of ranks, without branches.
func fill(x []float32, wide []float64, rank, stride int32) {
	wide = wide[:len(x)]
	for i := range x {
		value := math.Float32frombits(uint32(rank) ^ uint32(rank>>31)>>1)
		x[i], wide[i] = value, float64(value)
		rank += stride
	}
}

// limit returns the error from which a result matters to an entrant's report.
func (w *worker) limit(entrant int) float64 {
	t, bound := &w.tallies[entrant], w.entrants[entrant].MaxULP
	amongWorst := slack
	if len(t.Worst) == measure.Kept {
		amongWorst += t.Worst[measure.Kept-1].ULP
	}
	if t.Within(bound) {
		return min(amongWorst, max(bound-slack, slack))
	}
	return amongWorst
}

// cleared is the outcome of screening a whole block without a stop.
type cleared struct {
	got        []float32
	limit, sum float64
	misrounded int
}

func (w *worker) check(result int) {
	reference := w.wide.Dst[result]
	saturated, identity := constant(reference), sameBits(reference, w.wide.Args[0])
	var last cleared
	// The strictest mode comes last, and what clears its limit clears the others'.
	for entrant := len(w.entrants) - 1; entrant >= 0; entrant-- {
		got, t, limit := w.results[entrant][result], &w.tallies[entrant], w.limit(entrant)
		switch {
		case len(w.panics[entrant]) > 0:
			w.checkAroundPanics(entrant, result)
		case identity && sameBits(got, w.x), saturated && constant(got) && plainlyRight(got[0], reference[0]):
			t.Results += int64(len(got))
		case last.limit <= limit && sameBits(got, last.got):
			count(t, len(got), last.sum, last.misrounded)
		default:
			n, sum, misrounded := screen(got, reference, limit)
			count(t, n, sum, misrounded)
			if n == len(got) {
				last = cleared{got, limit, sum, misrounded}
			} else {
				w.checkFrom(entrant, result, n, len(got))
			}
		}
	}
}

func count(t *measure.Tally, results int, sum float64, misrounded int) {
	t.Results += int64(results)
	t.SumULP += sum
	t.Misrounded += int64(misrounded)
}

// checkAroundPanics counts each panic in the block once, and checks the results between them.
func (w *worker) checkAroundPanics(entrant, result int) {
	from := 0
	for _, i := range slices.Sorted(maps.Keys(w.panics[entrant])) {
		w.checkFrom(entrant, result, from, i)
		from = i + 1
		if result == 0 {
			w.tallies[entrant].Add(w.judge(entrant, result, i))
		}
	}
	w.checkFrom(entrant, result, from, len(w.x))
}

// checkFrom checks results up to end, from one that the screen has not cleared.
func (w *worker) checkFrom(entrant, result, i, end int) {
	got, reference, t := w.results[entrant][result][:end], w.wide.Dst[result][:end], &w.tallies[entrant]
	for i < len(got) {
		switch {
		case plainlyRight(got[i], reference[i]):
			t.Results++
		case len(t.FaultCases) == measure.Kept && plainlyFaulty(got[i], reference[i]):
			t.Faults++
		default:
			if cleared, sum, misrounded := screenTopBinade(got[i], reference[i], w.limit(entrant)); cleared > 0 {
				count(t, cleared, sum, misrounded)
			} else {
				t.Add(w.judge(entrant, result, i))
			}
		}
		// Runs of NaNs and infinities are common, and need no screen.
		for i++; i < len(got) && plainlyRight(got[i], reference[i]); i++ {
			t.Results++
		}
		n, sum, misrounded := screen(got[i:], reference[i:], w.limit(entrant))
		count(t, n, sum, misrounded)
		i += n
	}
}

// sample audits the reference at one input, and shows the watcher its result.
func (w *worker) sample(result, i int) { w.judge(0, result, i) }

func (w *worker) judge(entrant, result, i int) measure.Case {
	in := ulp.Input{X: [4]float64{w.wide.Args[0][i]}}
	if got, want := w.wide.Dst[result][i], w.oracle.Truth(result, isa.Float64, in).Nearest; !keepsAssumption(got, want) && w.err == nil {
		w.err = fmt.Errorf("the float64 reference is unfit to screen with: %s(%x) = %x, want %x", w.entrants[0].Function, in.X[0], got, want)
	}
	c := measure.Judge(in, result, float64(w.results[entrant][result][i]), w.oracle.Truth(result, isa.Float32, in))
	if text, panicked := w.panics[entrant][i]; panicked {
		c = measure.Panicked(in, c.Want, text)
	}
	if w.observed {
		w.judged = append(w.judged, c)
	}
	return c
}

package measure

import (
	"cmp"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Kept is the most cases that a Tally lists as worst, and as faults.
const Kept = 5

// Case is one result beside its true value.
type Case struct {
	ulp.Input
	Result    int // which one, for a function with two; 1 is the imaginary part
	Got, Want float64
	ULP       float64 // +Inf for a fault
	Panic     string  // its text, if the subject gave no result
}

// Judge compares a result with its true value.
func Judge(in ulp.Input, result int, got float64, truth ulp.Truth) Case {
	return Case{Input: in, Result: result, Got: got, Want: truth.Nearest, ULP: truth.Error(got)}
}

// Panicked returns the one fault that a panic counts as.
func Panicked(in ulp.Input, want float64, text string) Case {
	return Case{Input: in, Got: math.NaN(), Want: want, ULP: math.Inf(1), Panic: text}
}

// Fault says what is wrong with a special value, or gives the text of a panic. It is empty if nothing is.
func (c Case) Fault() string {
	switch {
	case c.Panic != "":
		return c.Panic
	case !math.IsInf(c.ULP, 0):
		return ""
	case math.IsNaN(c.Got):
		return "unexpected NaN"
	case math.IsNaN(c.Want):
		return "missing NaN"
	case math.IsInf(c.Want, 0):
		return "missing infinity"
	case math.IsInf(c.Got, 0):
		return "unexpected infinity"
	case c.Got != 0:
		return "missing zero"
	}
	return "zero of the wrong sign"
}

// Tally sums up results. Faults count in Faults alone.
type Tally struct {
	Inputs     int64
	Results    int64
	Misrounded int64
	Faults     int64
	SumULP     float64
	Worst      []Case // the largest error first
	FaultCases []Case
}

// Add counts a result. The caller counts inputs.
func (t *Tally) Add(c Case) {
	if math.IsInf(c.ULP, 0) {
		t.Faults++
		t.keepFault(c)
		return
	}
	t.Results++
	t.SumULP += c.ULP
	if !ulp.Same(c.Got, c.Want) {
		t.Misrounded++
	}
	t.keepWorst(c)
}

func (c Case) same(d Case) bool {
	return c.N == d.N && c.Result == d.Result && slices.EqualFunc(c.X[:], d.X[:], ulp.Same)
}

func (c Case) panicked() bool { return c.Panic != "" }

// keepFault lists the first faults, and among them always the first panic.
func (t *Tally) keepFault(c Case) {
	if c.panicked() && !slices.ContainsFunc(t.FaultCases, Case.panicked) {
		t.FaultCases = append(t.FaultCases[:min(len(t.FaultCases), Kept-1)], c)
	} else if len(t.FaultCases) < Kept && !slices.ContainsFunc(t.FaultCases, c.same) {
		t.FaultCases = append(t.FaultCases, c)
	}
}

func (t *Tally) keepWorst(c Case) {
	if len(t.Worst) == Kept && c.ULP <= t.Worst[Kept-1].ULP {
		return
	}
	// A faulty function may give one input several results.
	if i := slices.IndexFunc(t.Worst, c.same); i < 0 {
		t.Worst = append(t.Worst, c)
	} else if c.ULP > t.Worst[i].ULP {
		t.Worst[i] = c
	}
	slices.SortStableFunc(t.Worst, func(a, b Case) int { return cmp.Compare(b.ULP, a.ULP) })
	t.Worst = t.Worst[:min(len(t.Worst), Kept)]
}

// Merge adds another tally.
func (t *Tally) Merge(other Tally) {
	t.Inputs += other.Inputs
	t.Results += other.Results
	t.Misrounded += other.Misrounded
	t.Faults += other.Faults
	t.SumULP += other.SumULP
	for _, c := range other.Worst {
		t.keepWorst(c)
	}
	for _, c := range other.FaultCases {
		t.keepFault(c)
	}
}

// MaxULP returns the largest error.
func (t *Tally) MaxULP() float64 {
	if len(t.Worst) == 0 {
		return 0
	}
	return t.Worst[0].ULP
}

// MeanULP returns the mean error.
func (t *Tally) MeanULP() float64 { return min(t.SumULP/float64(max(t.Results, 1)), t.MaxULP()) }

// MisroundedShare returns the share of results that are not correctly rounded.
func (t *Tally) MisroundedShare() float64 { return float64(t.Misrounded) / float64(max(t.Results, 1)) }

// Within reports whether there is no fault and every result keeps the bound, in
// the sense of ulp.Truth.Within.
func (t *Tally) Within(maxULP float64) bool {
	switch {
	case t.Faults > 0:
		return false
	case maxULP == 0.5:
		return t.Misrounded == 0
	case maxULP == 1:
		return t.MaxULP() < 1
	}
	return t.MaxULP() <= maxULP
}

package accuracy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// Report is the outcome of a measurement.
//
// A fault is a missing or unexpected NaN or infinity, a zero of the wrong sign,
// or a panic. It has no size in ULPs, so it counts in Inputs and Faults alone.
// Inputs of which nothing is promised, such as complex powers with a huge
// exponent, count nowhere, unless the function panics on them.
type Report struct {
	Inputs     int64
	MaxULP     float64
	MeanULP    float64
	Misrounded float64 // the share of results, from 0 to 1, that are not the nearest float
	Worst      []Case  // the few largest errors, the largest first
	Faults     int64
	FaultCases []Case // the first few faults, with the first panic if there is one

	subject measure.Subject
	tally   measure.Tally
}

// Case is one result beside the true value. float32 values are widened.
type Case struct {
	Args  []float64 // the real and imaginary parts of a complex argument are two
	Got   float64
	Want  float64 // the true value, correctly rounded
	ULP   float64 // the distance from Got to the true value; +Inf for a fault
	Fault string  // such as "unexpected NaN", or "panic: " and its value; empty if there is none
	Imag  bool    // Got and Want are the imaginary part of a complex result
}

func newReport(s measure.Subject, t measure.Tally) Report {
	public := func(cases []measure.Case) (list []Case) {
		for _, c := range cases {
			list = append(list, Case{slices.Clone(c.X[:s.Floats]), c.Got, c.Want, c.ULP, c.Fault(), c.Result == 1})
		}
		return list
	}
	return Report{t.Inputs, t.MaxULP(), t.MeanULP(), t.MisroundedShare(), public(t.Worst), t.Faults, public(t.FaultCases), s, t}
}

// Within reports whether inputs were tried, with no fault and no error above
// maxULP. Two bounds have their usual, stricter meaning: 0.5 demands correct
// rounding, ties to even, and 1 demands less than 1 ULP.
func (r Report) Within(maxULP float64) bool { return r.tally.Inputs > 0 && r.tally.Within(maxULP) }

// String returns the report as lines of text, with the cases in hex.
func (r Report) String() string {
	return fmt.Sprintf("%s on %s\n%s", r.subject.Function, r.subject.Type(), strings.TrimSpace(r.subject.Summary(r.tally)))
}

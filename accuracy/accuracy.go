// Package accuracy tells how wrong a floating-point function is, anybody's, in
// units in the last place (ULPs) of the true value.
//
// A test needs one line:
//
//	accuracy.Check(t, accuracy.Unary("cos", myCos), 1)
//
// True values come from MPFR 4.2 or later, and for complex functions from MPC.
// They are loaded at run time, without cgo, on Linux and macOS (amd64 and arm64).
// Elsewhere the package builds, and reports [ErrNoMPFR].
package accuracy

import (
	"context"
	"errors"
	"os"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/sweep"
)

// ErrNoMPFR is wrapped by the error of a measurement that could not load MPFR
// or MPC. Its text says what to install.
var ErrNoMPFR = mpfr.ErrMissing

// Measure compares f with MPFR on all the inputs, using every core. With none
// given it tries [Specials] and [Domain] with 100,000 inputs.
//
// If ctx ends or a file has a bad line, it returns the error with a report on
// the inputs tried until then.
func Measure(ctx context.Context, f Func, inputs ...Inputs) (Report, error) {
	return measureAgainst(ctx, f, 1, inputs)
}

// measureAgainst takes the bound at which a sweep must not trust its screen.
func measureAgainst(ctx context.Context, f Func, maxULP float64, inputs []Inputs) (Report, error) {
	if f.err != nil {
		return Report{}, f.err
	}
	if f.subject.Eval == nil {
		return Report{}, errors.New("the Func is empty: make one with Unary, Binary, UnarySlice or BinarySlice")
	}
	if len(inputs) == 0 {
		inputs = []Inputs{Specials(), Domain(100_000)}
	}
	var total measure.Tally
	for _, in := range inputs {
		tally, err := in.run(ctx, sweep.Entrant{Subject: f.subject, MaxULP: maxULP})
		if total.Merge(tally); err != nil {
			return newReport(f.subject, total), err
		}
	}
	if total.Inputs == 0 {
		return newReport(f.subject, total), errors.New("there are no inputs to try")
	}
	return newReport(f.subject, total), nil
}

// TB is the part of [testing.TB] that [Check] uses.
type TB interface {
	Helper()
	Context() context.Context
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// Check is [Measure] for a test, which it fails unless the report is
// [Report.Within] maxULP. Without MPFR it skips the test, or fails it if the
// environment has CI=true, so that a build server cannot pass by mistake.
func Check(t TB, f Func, maxULP float64, inputs ...Inputs) Report {
	t.Helper()
	report, err := measureAgainst(t.Context(), f, maxULP, inputs)
	switch {
	case errors.Is(err, ErrNoMPFR) && os.Getenv("CI") != "true":
		t.Skipf("accuracy: %v", err)
	case err != nil:
		t.Fatalf("accuracy: %v", err)
	case !report.Within(maxULP):
		t.Errorf("accuracy: the bound of %g ULP is broken by %v", maxULP, report)
	}
	return report
}

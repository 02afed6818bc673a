package accuracy_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy"
)

func TestAPanicIsAFaultWithItsInput(t *testing.T) {
	sqrt := func(x float64) float64 {
		if x == 9 {
			panic("nine")
		}
		return math.Sqrt(x)
	}
	report := measure(t, accuracy.Unary("sqrt", sqrt), accuracy.Values(1, 4, 9, 16, 25))
	if report.Inputs != 5 || report.Faults != 1 || report.MaxULP != 0 || report.Within(1) {
		t.Fatal(report)
	}
	if c := report.FaultCases[0]; c.Args[0] != 9 || c.Want != 3 || c.Fault != "panic: nine" || !strings.Contains(report.String(), "sqrt(0x1.2p+03): panic: nine") {
		t.Errorf("%+v in %v", c, report)
	}
}

// Package math/cmplx panics on this input.
func TestAPanicIsListedAmongManyFaults(t *testing.T) {
	pow := func(z, w complex128) complex128 {
		if z == 0 && math.IsNaN(real(w)) && math.IsInf(imag(w), 0) {
			panic("not reached")
		}
		return complex(math.NaN(), 0)
	}
	report := measure(t, accuracy.Binary("pow", pow), accuracy.Range(1, 2, 20), accuracy.Values(0, 0, math.NaN(), math.Inf(1)))
	if report.Inputs != 21 || !slices.ContainsFunc(report.FaultCases, func(c accuracy.Case) bool { return c.Fault == "panic: not reached" }) {
		t.Error(report)
	}
}

func TestAPanicThatNeedsALongSlice(t *testing.T) {
	report := measure(t, accuracy.UnarySlice("abs", func(dst, x []float64) {
		if len(x) > 4 {
			panic("too long")
		}
		copy(dst, x)
	}), accuracy.Values(1, 2, 3, 4, 5))
	if report.Faults != 1 || !strings.Contains(report.FaultCases[0].Fault, "slice of 5 inputs") {
		t.Error(report)
	}
}

package accuracy_test

import (
	"math"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy"
)

func TestComplexReports(t *testing.T) {
	type phasor complex64
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	constant := func(name string, re, im float64) accuracy.Func {
		return accuracy.Unary(name, func(complex128) complex128 { return complex(re, im) })
	}
	quotient := func(re, im float64) accuracy.Func {
		return accuracy.Binary("div", func(_, _ complex128) complex128 { return complex(re, im) })
	}
	for _, c := range []struct {
		f         accuracy.Func
		arguments []float64
		maxULP    float64
		fault     string
	}{
		{constant("sqrt", 2, 1+0x1p-51), []float64{3, 4}, 2, ""},
		{constant("ComplexSqrt", 2, 1+0x1p-51).OfLargerPart(), []float64{3, 4}, 1, ""},
		{accuracy.Unary("sqrt", func(phasor) phasor { return 2 + 0x1p-22*3 + 1i }), []float64{3, 4}, 3, ""},
		{constant("sqrt", 0, -2), []float64{-4, minusZero}, 0, ""},
		{constant("sqrt", minusZero, 2), []float64{-4, 0}, 0, "zero of the wrong sign"},
		{constant("sqrt", 0x1p-60, 2).OfLargerPart(), []float64{-4, 0}, 0, "missing zero"},
		{constant("sqrt", math.NaN(), inf), []float64{-inf, math.NaN()}, 0, ""},
		{constant("sqrt", math.NaN(), -inf), []float64{-inf, math.NaN()}, 0, ""},
		{constant("exp", inf, math.NaN()), []float64{1000, 0}, 0, "unexpected NaN"},
		{constant("exp", math.MaxFloat64, 0), []float64{1000, 0}, 0, "missing infinity"},
		{constant("exp", inf, 0), []float64{709, 0}, 0, "unexpected infinity"},
		{quotient(1, 0x1p-50), []float64{2, 2, 2, 2}, 4, ""},
		{quotient(inf, 0), []float64{math.MaxFloat64, 0, 1, 0}, 1, ""},
		{quotient(math.NaN(), -inf), []float64{1, 1, 0, 0}, 0, ""},
		{quotient(math.NaN(), math.NaN()), []float64{1, 1, 0, 0}, 0, "unexpected NaN"},
	} {
		report := measure(t, c.f, accuracy.Values(c.arguments...))
		fault := ""
		if report.Faults > 0 {
			fault = report.FaultCases[0].Fault
		}
		if report.Inputs != 1 || fault != c.fault || fault == "" && report.MaxULP != c.maxULP {
			t.Errorf("want %g ULP and the fault %q, got %v", c.maxULP, c.fault, report)
		}
	}
	report := measure(t, constant("sqrt", 2, 1.5), accuracy.Values(3, 4))
	if worst := report.Worst[0]; !worst.Imag || worst.Want != 1 || !strings.Contains(report.String(), "im sqrt(0x1.8p+01+0x1p+02i) = 0x1.8p+00") {
		t.Error(report)
	}
}

func TestComplexInputs(t *testing.T) {
	accuracy.Check(t, accuracy.Unary("sqrt", cmplx.Sqrt), 4, accuracy.Range2(-5, 5, 1, 2, 300))
	accuracy.Check(t, accuracy.Binary("pow", cmplx.Pow), 100, accuracy.Range2(1, 2, -1, 1, 300))
	if report := measure(t, accuracy.Unary("log", cmplx.Log), accuracy.Specials(), accuracy.Domain(100)); report.Within(1000) {
		t.Errorf("the special inputs miss that the real part cancels near 1: %v", report)
	}
	for want, f := range map[string]accuracy.Func{
		"no inputs":            accuracy.Binary("pow", cmplx.Pow),
		"use one of acos":      accuracy.Unary("erf", cmplx.Exp),
		"one of div, mul, pow": accuracy.Binary("exp", cmplx.Pow),
	} {
		if _, err := accuracy.Measure(t.Context(), f, accuracy.Values(0, 1, 1e30, 0)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

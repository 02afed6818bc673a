package measure

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Describe returns a case of the subject as a line of text.
func (s Subject) Describe(c Case) string {
	call := s.Function + "(" + s.Written(c.Input, ulp.Hex) + ")"
	if c.panicked() {
		return call + ": " + c.Panic
	}
	if s.Results > 1 && s.Complex {
		call = [...]string{"re ", "im "}[c.Result] + call
	} else if s.Results > 1 {
		call += fmt.Sprintf("[%d]", c.Result)
	}
	verdict := c.Fault()
	if verdict == "" {
		verdict = FormatULP(c.ULP) + " ULP"
	}
	return fmt.Sprintf("%s = %s, want %s: %s", call, ulp.Hex(c.Got), ulp.Hex(c.Want), verdict)
}

// FormatULP prints an error, never rounding one that is below 1 up to 1.
func FormatULP(err float64) string {
	switch {
	case err >= 1e6:
		return fmt.Sprintf("%.3g", err)
	case err < 1:
		err = min(err, 0.9999)
	}
	return fmt.Sprintf("%.4f", err)
}

// Summary returns a tally of the subject as lines of text.
func (s Subject) Summary(t Tally) string {
	var text strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-11s %s\n", label, fmt.Sprintf(format, args...))
	}
	row("inputs", "%d", t.Inputs)
	row("max error", "%s ULP", FormatULP(t.MaxULP()))
	row("mean error", "%s ULP", FormatULP(t.MeanULP()))
	row("misrounded", "%d (%.3g%%)", t.Misrounded, 100*t.MisroundedShare())
	label := "worst"
	for _, c := range t.Worst {
		if c.ULP > 0 {
			row(label, "%s", s.Describe(c))
			label = ""
		}
	}
	row("faults", "%d", t.Faults)
	for _, c := range t.FaultCases {
		row("", "%s", s.Describe(c))
	}
	return text.String()
}

package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// projectPath returns a path below the root of the checkout.
// readOutside returns the fields of each line of a file of third-party cases,
// which are read in place: in $MTH_CASES, or nowhere if that is not set.
func readOutside(t testing.TB, name string) (lines [][]string) {
	dir := os.Getenv("MTH_CASES")
	if dir == "" {
		return nil
	}
	if _, err := os.Stat(dir); err != nil {
		t.Fatal("MTH_CASES:", err)
	}
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(strings.ReplaceAll(line, ",", " ")); len(fields) > 0 && fields[0][0] != '#' {
			lines = append(lines, fields)
		}
	}
	return lines
}

func parseFloats(t testing.TB, fields []string) (values []float64) {
	for _, field := range fields {
		x, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, x)
	}
	return values
}

// HardCases returns a function's inputs that are hard to round, each also with
// its first argument negated, or none if MTH_CASES is not set.
func HardCases(t testing.TB, function string, elem isa.Elem) (inputs []ulp.Input) {
	if suffix, isPair := strings.CutPrefix(function, "sincos"); isPair {
		return append(HardCases(t, "sin"+suffix, elem), HardCases(t, "cos"+suffix, elem)...)
	}
	for _, fields := range readOutside(t, fmt.Sprintf("hard/%s-f%d.txt", function, elem.Bits())) {
		in := At(parseFloats(t, fields)...)
		inputs = append(inputs, in, At(-in.X[0], in.X[1]))
	}
	return inputs
}

// Reported is a result that other libraries were reported to get wrong.
type Reported struct {
	ulp.Input
	Want float64
}

// ReportedCases returns those of a function, or none if MTH_CASES is not set.
func ReportedCases(t testing.TB, function string, elem isa.Elem) (cases []Reported) {
	for _, fields := range readOutside(t, "reported.tsv") {
		if fields[0] == function && fields[1] == fmt.Sprint("f", elem.Bits()) {
			values := parseFloats(t, fields[2:])
			last := len(values) - 1
			cases = append(cases, Reported{At(values[:last]...), values[last]})
		}
	}
	return cases
}

// ReportedComplex is a complex result that other libraries were reported to get wrong.
type ReportedComplex struct {
	ulp.Input
	Want complex128
}

// ReportedComplexCases returns those of a complex function whose parts are of an
// element type, or none if MTH_CASES is not set.
func ReportedComplexCases(t testing.TB, function string, elem isa.Elem) (cases []ReportedComplex) {
	for _, fields := range readOutside(t, "reported.tsv") {
		if fields[0] == "c"+function && fields[1] == fmt.Sprint("c", 2*elem.Bits()) {
			values := parseFloats(t, fields[2:])
			re := len(values) - 2
			cases = append(cases, ReportedComplex{At(values[:re]...), complex(values[re], values[re+1])})
		}
	}
	return cases
}

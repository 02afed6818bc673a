package vectors

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// ComplexCase is an input of a complex function and its true value.
type ComplexCase struct {
	ulp.Input
	Truth ulp.ComplexTruth
}

// ComplexPath returns the file of a complex function, relative to this package.
func ComplexPath(function string) string { return Path("complex_" + function) }

// Line returns the case as a line of a file: the width of a part, four floats and an
// exponent as arguments, the ulp.Rule, and the fields of each ulp.Part.
func (c ComplexCase) Line() string {
	line := fmt.Sprintln(c.Truth.Re.Elem.Bits(), hex(c.X[0]), hex(c.X[1]), hex(c.X[2]), hex(c.X[3]), c.N, c.Truth.Rule)
	for _, p := range []ulp.Part{c.Truth.Re, c.Truth.Im} {
		line = fmt.Sprintf("%s %s %.4g %d %c\n", strings.TrimSpace(line), hex(p.Nearest), p.Residual, p.Scale, fmt.Sprint(p.AnySign)[0])
	}
	return line
}

// parsed keeps what LoadComplex has read, which is slow under emulation.
var parsed sync.Map

// LoadComplex returns the cases of a complex function on a type, or on the type with these parts.
// Callers share the result, and must not change it.
func LoadComplex(function string, elem isa.Elem) (cases []ComplexCase, err error) {
	prefix := strconv.Itoa(elem.Part().Bits()) + " "
	if known, ok := parsed.Load(prefix + function); ok {
		return known.([]ComplexCase), nil
	}
	text, err := files.ReadFile(ComplexPath(function))
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, prefix) {
			continue
		}
		c, err := ParseComplex(line)
		if err != nil {
			return nil, fmt.Errorf("%s: bad line %q: %w", ComplexPath(function), line, err)
		}
		cases = append(cases, c)
	}
	parsed.Store(prefix+function, slices.Clip(cases))
	return cases, nil
}

// ParseComplex is the inverse of ComplexCase.Line.
func ParseComplex(line string) (c ComplexCase, err error) {
	var bits int
	fields := []any{&bits, &c.X[0], &c.X[1], &c.X[2], &c.X[3], &c.N, &c.Truth.Rule}
	for _, p := range []*ulp.Part{&c.Truth.Re, &c.Truth.Im} {
		fields = append(fields, &p.Nearest, &p.Residual, &p.Scale, &p.AnySign)
	}
	if _, err = fmt.Sscan(line, fields...); bits == isa.Float64.Bits() {
		c.Truth.Re.Elem, c.Truth.Im.Elem = isa.Float64, isa.Float64
	}
	return c, err
}

// UnitOf returns the unit in which a promise measures a complex result.
func UnitOf(promise tables.Promise) ulp.Unit {
	if promise.OfLargerPart {
		return ulp.LargerPart
	}
	return ulp.OwnPart
}

// CheckComplex calls compute once, on all the stored inputs of a complex function, and
// reports the first results that break a promise. A real result x counts as complex(x, 0).
func CheckComplex(function string, elem isa.Elem, promise tables.Promise, compute func([]ulp.Input) []complex128) error {
	const reported = 4
	cases, err := LoadComplex(function, elem)
	if err != nil {
		return err
	}
	var inputs []ulp.Input
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	results := compute(inputs)
	if len(cases) == 0 || len(results) != len(cases) {
		return fmt.Errorf("complex %s has %d stored inputs, and gave %d results", function, len(cases), len(results))
	}
	maxULP, unit := promise.MaxULP, UnitOf(promise)
	var problems []error
	for i, c := range cases {
		if size := c.Truth.Error(results[i], unit); size > maxULP && len(problems) < reported {
			problems = append(problems, fmt.Errorf("complex %s(%x, %d) on %s parts = %x, want %x: %.4g ULP, above %g",
				function, c.X, c.N, elem, results[i], c.Truth.Nearest(), size, maxULP))
		}
	}
	return errors.Join(problems...)
}

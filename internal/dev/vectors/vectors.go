// Package vectors holds small sets of inputs with their true values, made with
// MPFR and MPC, so that tests run without it and under emulation.
//
// A line is an element width, three floats and an exponent as arguments, then
// the nearest float and the residual of each result. `make vectors` rewrites them.
package vectors

import (
	"embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

//go:embed data
var files embed.FS

// Case is an input and the true value of each result.
type Case struct {
	ulp.Input
	Truths []ulp.Truth
}

// Path returns the file of a function, relative to this package.
func Path(function string) string { return "data/" + function + ".txt" }

// Line returns the case as a line of a file.
func (c Case) Line() string {
	fields := []string{strconv.Itoa(c.Truths[0].Elem.Bits()), hex(c.X[0]), hex(c.X[1]), hex(c.X[2]), strconv.FormatInt(c.N, 10)}
	for _, t := range c.Truths {
		fields = append(fields, hex(t.Nearest), strconv.FormatFloat(t.Residual, 'g', 4, 64))
	}
	return strings.Join(fields, " ") + "\n"
}

func hex(x float64) string {
	if x == 0 {
		return fmt.Sprint(x)
	}
	return strconv.FormatFloat(x, 'x', -1, 64)
}

// Load returns the cases of a function on an element type.
func Load(function string, elem isa.Elem) ([]Case, error) {
	text, err := files.ReadFile(Path(function))
	if err != nil {
		return nil, err
	}
	number := func(field string) float64 {
		x, problem := strconv.ParseFloat(field, 64)
		if problem != nil {
			err = problem
		}
		return x
	}
	var cases []Case
	for line := range strings.Lines(string(text)) {
		rest, ours := strings.CutPrefix(line, strconv.Itoa(elem.Bits())+" ")
		if !ours {
			continue
		}
		fields := strings.Fields(rest)
		n, problem := strconv.ParseInt(fields[3], 10, 64)
		c := Case{Input: ulp.Input{X: [4]float64{number(fields[0]), number(fields[1]), number(fields[2])}, N: n}}
		for rest := fields[4:]; len(rest) > 0; rest = rest[2:] {
			c.Truths = append(c.Truths, ulp.Truth{Elem: elem, Nearest: number(rest[0]), Residual: number(rest[1])})
		}
		if problem != nil || err != nil {
			return nil, fmt.Errorf("%s: bad line %q", Path(function), line)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Inputs returns the arguments alone of a function's cases on a real or complex type.
func Inputs(function string, elem isa.Elem) (inputs []ulp.Input, err error) {
	if elem.IsComplex() {
		cases, err := LoadComplex(function, elem)
		for _, c := range cases {
			inputs = append(inputs, c.Input)
		}
		return inputs, err
	}
	cases, err := Load(function, elem)
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	return inputs, err
}

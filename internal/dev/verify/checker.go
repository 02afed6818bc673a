package verify

import (
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// Algorithm is an algorithm of impl as some kernel runs it: with or without FMA.
type Algorithm struct {
	Name    string
	Compute reference.Func
	// Promise is the strictest of the modes that it serves.
	Promise tables.Promise
	Precise bool // it serves that mode
}

// Algorithms lists what a function's table names for an element type, each once.
func Algorithms(f *tables.Function, elem isa.Elem) (algorithms []Algorithm) {
	for mode := range isa.NumModes {
		for level := range isa.NumLevels {
			cell := f.Rows[elem][level][level.Widest()].Cells[mode]
			name := cell.Algorithm
			if reference.UsesFMA(cell) {
				name += " fused"
			}
			i := slices.IndexFunc(algorithms, func(a Algorithm) bool { return a.Name == name })
			if i < 0 {
				i, algorithms = len(algorithms), append(algorithms, Algorithm{Name: name, Compute: reference.Of(cell), Promise: f.Promise(mode)})
			}
			a := &algorithms[i]
			if promise := f.Promise(mode); promise.MaxULP < a.Promise.MaxULP {
				a.Promise = promise
			}
			a.Precise = a.Precise || mode == isa.Precise
		}
	}
	return algorithms
}

// knownCase is an input with its true value, real or complex.
type knownCase interface {
	// Line returns the case as package vectors stores it.
	Line() string
	// judge returns the error of a result in ULPs, and whether it keeps a promise.
	judge(got [2]float64, promise tables.Promise) (ulps float64, kept bool)
	// nearest returns the correctly rounded result.
	nearest() [2]float64
}

// subject is an algorithm with its record so far.
type subject struct {
	Algorithm
	worst      float64
	worstInput ulp.Input
	failures   int
}

// checker holds the algorithms of a function on one element type to their promises.
type checker[Case knownCase] struct {
	shape    ulp.Shape
	oracle   func(ulp.Input) Case
	subjects []*subject
	tried    int
}

func newChecker[Case knownCase](algorithms []Algorithm, shape ulp.Shape, oracle func(ulp.Input) Case) *checker[Case] {
	c := &checker[Case]{shape: shape, oracle: oracle}
	for _, a := range algorithms {
		c.subjects = append(c.subjects, &subject{Algorithm: a, worst: -1})
	}
	return c
}

func (c *checker[Case]) describe(in ulp.Input) string { return strings.Join(c.shape.Fields(in), ", ") }

// try rounds an input to the element type, and checks every algorithm on it.
func (c *checker[Case]) try(t *testing.T, in ulp.Input) Case {
	in = rounded(c.shape.Elem, in)
	known := c.oracle(in)
	c.tried++
	var firstPrecise *subject
	var preciseResult [2]float64
	for _, s := range c.subjects {
		got := s.Compute(in)
		ulps, kept := known.judge(got, s.Promise)
		if ulps > s.worst {
			s.worst, s.worstInput = ulps, in
		}
		if !kept {
			s.fail(t, "%s(%s) = %x, want %x: %.4g ULP, above %g", s.Name, c.describe(in), got, known.nearest(), ulps, s.Promise.MaxULP)
		}
		switch {
		case !s.Precise:
		case firstPrecise == nil:
			firstPrecise, preciseResult = s, got
		case !ulp.Same(got[0], preciseResult[0]) || !ulp.Same(got[1], preciseResult[1]):
			s.fail(t, "%s(%s) = %x, but %s gives %x", s.Name, c.describe(in), got, firstPrecise.Name, preciseResult)
		}
	}
	return known
}

func (s *subject) fail(t *testing.T, format string, arguments ...any) {
	const reportedFailures = 4
	if s.failures++; s.failures <= reportedFailures {
		t.Errorf(format, arguments...)
	}
}

// lines returns the kept cases and each algorithm's worst one as package vectors stores them.
func (c *checker[Case]) lines(kept []Case) string {
	for _, s := range c.subjects {
		kept = append(kept, c.oracle(s.worstInput))
	}
	var lines strings.Builder
	seen := map[string]bool{}
	for _, known := range kept {
		if line := known.Line(); !seen[line] {
			seen[line] = true
			lines.WriteString(line)
		}
	}
	return lines.String()
}

func (c *checker[Case]) report(t *testing.T) {
	for _, s := range c.subjects {
		t.Logf("%-30s %.4f ULP at %s, of %d inputs", s.Name, s.worst, c.describe(s.worstInput), c.tried)
		if s.failures > 0 {
			t.Errorf("%s broke its promise %d times", s.Name, s.failures)
		}
	}
}

package verify

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// complexCost is how many real samples take as long as a complex one.
const complexCost = 10

// ComplexOracle is Oracle for an MPC function.
func ComplexOracle(t *testing.T, name string) *mpfr.Complex {
	t.Helper()
	f, err := mpfr.NewComplex(name)
	requireOracle(t, err)
	return f
}

// Complex checks that the algorithms of a complex function keep the promises of
// their modes: on Annex G's values, on regions that suit any function, on the spec
// for each type, and on the outside cases. An edge is a threshold of either part.
func Complex(t *testing.T, name string, for64, for128 Spec, algorithms ...Algorithm) {
	t.Parallel()
	oracle := ComplexOracle(t, name)
	var committed strings.Builder
	for elem, spec := range []Spec{for64, for128} {
		c := complexChecker{name: name, shape: mpfr.ComplexShape(name, isa.Elem(elem)), oracle: oracle}
		for _, a := range algorithms {
			if a.elem == c.shape.Elem {
				c.subjects = append(c.subjects, &complexSubject{Algorithm: a, worst: [2]float64{-1, -1}})
			}
		}
		t.Run(fmt.Sprint("complex", 2*c.shape.Elem.Bits()), func(t *testing.T) {
			if len(c.subjects) == 0 {
				t.Fatal("no algorithm is given for this type")
			}
			committed.WriteString(distinctLines(c.run(t, spec)))
			t.Run("outside", c.runOutside)
			c.report(t)
		})
	}
	commit(t, vectors.ComplexPath(name), committed.String())
}

type complexSubject struct {
	Algorithm
	worst     [2]float64 // by form
	worstCase [2]vectors.ComplexCase
	failures  int
}

type complexChecker struct {
	name     string
	shape    ulp.Shape
	oracle   *mpfr.Complex
	subjects []*complexSubject
	tried    int
}

var formNames = [2]string{"", " fused"}

func (c *complexChecker) describe(in ulp.Input) string { return strings.Join(c.shape.Fields(in), ", ") }

func (c *complexChecker) try(t *testing.T, in ulp.Input) vectors.ComplexCase {
	const reportedFailures = 6
	in = rounded(c.shape.Elem, in)
	known := vectors.ComplexCase{Input: in, Truth: c.oracle.Truth(c.shape.Elem, in)}
	c.tried++
	for _, s := range c.subjects {
		fail := func(format string, arguments ...any) {
			if s.failures++; s.failures <= reportedFailures {
				t.Errorf(format, arguments...)
			}
		}
		maxULP, unit := ulp.ComplexBound(s.mode)
		results := [2]complex128{s.forms[0](in), s.forms[1](in)}
		for form, got := range results {
			err := known.Truth.Error(got, unit)
			if err > s.worst[form] {
				s.worst[form], s.worstCase[form] = err, known
			}
			if err > maxULP {
				fail("%s%s(%s) = %x, want %x: %.4g ULP, above %g", s.name, formNames[form], c.describe(in), got, known.Truth.Nearest(), err, maxULP)
			}
		}
		if s.mode == isa.Precise && !ulp.SameComplex(results[0], results[1]) {
			fail("%s(%s) = %x, but %x with FMA", s.name, c.describe(in), results[0], results[1])
		}
	}
	return known
}

// run tries the spec, and returns the cases that are worth committing.
func (c *complexChecker) run(t *testing.T, spec Spec) (kept []vectors.ComplexCase) {
	random := rand.New(rand.NewPCG(*seed, uint64(c.shape.Elem)))
	tryAll := func(inputs []ulp.Input, keep int) {
		random.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
		for i, in := range inputs {
			if known := c.try(t, in); i < keep && known.Truth.Rule != ulp.Unspecified {
				kept = append(kept, known)
			}
		}
	}
	general := complexRegions(c.name, c.shape)
	regions := slices.Concat(spec.Regions, general)
	tryAll(slices.Clone(spec.Inputs), len(spec.Inputs))
	tryAll(specialGrid(c.shape, 2), 49)
	if c.shape.Floats == 2 {
		tryAll(specialGrid(c.shape, 0.5, 1, 4, 5), 10) // a part in each quadrant, and each side of the branch points
	}
	tryAll(extremeInputs(random, c.shape), 20)
	tryAll(edgeInputs(random, c.shape, spec.Edges, regions), 20)
	const keptSamples = 60
	for i := range *samples / complexCost {
		if known := c.try(t, regions[i%len(regions)](random)); i < keptSamples {
			kept = append(kept, known)
		}
	}
	for _, s := range c.subjects {
		kept = append(kept, s.worstCase[:]...)
	}
	return kept
}

func (c *complexChecker) runOutside(t *testing.T) {
	reported := ReportedComplexCases(t, c.name, c.shape.Elem)
	if len(reported) == 0 {
		t.Skip("MTH_CASES names no third-party cases for this function and type")
	}
	for _, r := range reported {
		if truth := c.try(t, r.Input).Truth; truth.Error(r.Want, ulp.OwnPart) > 0.5 || truth.Rule == ulp.Unspecified {
			t.Errorf("%s(%s): the oracle gives %x, the report %x", c.name, c.describe(r.Input), truth.Nearest(), r.Want)
		}
	}
}

func (c *complexChecker) report(t *testing.T) {
	for _, s := range c.subjects {
		for form, worst := range s.worst {
			t.Logf("%-30s %.4f ULP at %s, of %d inputs", s.name+formNames[form], worst, c.describe(s.worstCase[form].Input), c.tried)
		}
		if s.failures > 0 {
			t.Errorf("%s broke its promise %d times", s.name, s.failures)
		}
	}
}

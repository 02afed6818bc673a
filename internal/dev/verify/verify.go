// Package verify checks algorithms against MPFR and MPC, with and without FMA. Only
// tests import it.
package verify

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var (
	samples = flag.Int("samples", 20000, "random inputs for each function and type; complex functions get a tenth")
	seed    = flag.Uint64("seed", 1, "seed of the random inputs")
	update  = flag.Bool("update", false, "rewrite the committed vectors")
)

var catalogue = sync.OnceValues(func() ([]*tables.Function, error) { return tables.Builtin(tables.Real) })

// Oracle returns an MPFR function. Without the library it skips the test, or
// fails it if CI is true.
func Oracle(t *testing.T, name string) *mpfr.Function {
	t.Helper()
	f, err := mpfr.New(name)
	requireOracle(t, err)
	return f
}

func requireOracle(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, mpfr.ErrMissing) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// Function checks that every algorithm in a function's table keeps its promise
// on the spec for each type, and on the outside cases.
func Function(t *testing.T, name string, for32, for64 Spec) {
	t.Parallel()
	functions, err := catalogue()
	i := slices.IndexFunc(functions, func(f *tables.Function) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("no table for %s (%v)", name, err)
	}
	oracle := Oracle(t, name)
	var committed strings.Builder
	for elem, spec := range []Spec{for32, for64} {
		c := newChecker(functions[i], isa.Elem(elem), oracle)
		t.Run(c.elem.String(), func(t *testing.T) {
			committed.WriteString(c.run(t, spec))
			t.Run("outside", c.runOutside)
			c.report(t)
		})
	}
	commit(t, vectors.Path(name), committed.String())
}

// commit rewrites a file of package vectors, if -update asks for that.
func commit(t *testing.T, path, text string) {
	if *update && !t.Failed() {
		if err := os.WriteFile("../internal/dev/vectors/"+path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// subject is an algorithm, with or without FMA, under the strictest promise of
// the modes that it serves.
type subject struct {
	name      string
	compute   reference.Func
	maxULP    float64
	worst     float64
	worstCase vectors.Case
	failures  int
}

type checker struct {
	function *tables.Function
	elem     isa.Elem
	oracle   *mpfr.Function
	subjects []*subject
	tried    int
}

func newChecker(f *tables.Function, elem isa.Elem, oracle *mpfr.Function) *checker {
	c := &checker{function: f, elem: elem, oracle: oracle}
	for mode := range isa.NumModes {
		for level := range isa.NumLevels {
			cell := f.Rows[elem][level][level.Widest()].Cells[mode]
			name := cell.Algorithm + map[bool]string{true: " fused"}[cell.Level.Fused()]
			i := slices.IndexFunc(c.subjects, func(s *subject) bool { return s.name == name })
			if i < 0 {
				i, c.subjects = len(c.subjects), append(c.subjects, &subject{name: name, compute: reference.Of(cell), maxULP: math.Inf(1), worst: -1})
			}
			c.subjects[i].maxULP = min(c.subjects[i].maxULP, f.Promise(mode).MaxULP)
		}
	}
	return c
}

func (c *checker) describe(in ulp.Input) string {
	floats, exponentBits := arity(c.function)
	if exponentBits > 0 {
		return fmt.Sprintf("%x %d", in.X[0], in.N)
	}
	return strings.Trim(fmt.Sprintf("%x", in.X[:floats]), "[]")
}

func (c *checker) try(t *testing.T, in ulp.Input) vectors.Case {
	const reportedFailures = 4
	known := vectors.Case{Input: rounded(c.elem, in)}
	for result := range c.oracle.Results() {
		known.Truths = append(known.Truths, c.oracle.Truth(result, c.elem, known.Input))
	}
	c.tried++
	for _, s := range c.subjects {
		out := s.compute(known.Input)
		for i, truth := range known.Truths {
			err := truth.Error(out[i])
			if err > s.worst {
				s.worst, s.worstCase = err, known
			}
			if !truth.Within(out[i], s.maxULP) {
				if s.failures++; s.failures <= reportedFailures {
					t.Errorf("%s(%s) = %x, want %x: %.4g ULP, above %g", s.name, c.describe(known.Input), out[i], truth.Nearest, err, s.maxULP)
				}
			}
		}
	}
	return known
}

// run tries the spec, and returns the cases that are worth committing.
func (c *checker) run(t *testing.T, spec Spec) string {
	const keptPerRegion, keptHardest, reach = 16, 12, 8
	var kept, hardest []vectors.Case
	for _, in := range slices.Concat(grid(c.function, c.elem, spec.Edges, 1), spec.Inputs) {
		kept = append(kept, c.try(t, in))
	}
	for _, in := range grid(c.function, c.elem, spec.Edges, reach) {
		c.try(t, in)
	}
	random := rand.New(rand.NewPCG(*seed, uint64(c.elem)))
	regions := append(slices.Clone(spec.Regions), RandomBits(c.function, c.elem))
	closerToTie := func(a, b vectors.Case) int {
		return cmp.Compare(math.Abs(b.Truths[0].Residual), math.Abs(a.Truths[0].Residual))
	}
	for i := range *samples {
		known := c.try(t, regions[i%len(regions)](random))
		if i < keptPerRegion*len(regions) {
			kept = append(kept, known)
		} else if math.Abs(known.Truths[0].Residual) > 0.499 {
			hardest = append(hardest, known)
		}
	}
	slices.SortStableFunc(hardest, closerToTie)
	kept = append(kept, hardest[:min(len(hardest), keptHardest)]...)
	for _, s := range c.subjects {
		kept = append(kept, s.worstCase)
	}
	return distinctLines(kept)
}

func distinctLines[Case interface{ Line() string }](kept []Case) string {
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

func (c *checker) runOutside(t *testing.T) {
	hard, reported := HardCases(t, c.function.Name, c.elem), ReportedCases(t, c.function.Name, c.elem)
	if len(hard)+len(reported) == 0 {
		t.Skip("MTH_CASES names no third-party cases for this function and type")
	}
	for _, in := range hard {
		c.try(t, in)
	}
	for _, r := range reported {
		if truth := c.try(t, r.Input).Truths[0]; !ulp.Same(truth.Nearest, r.Want) {
			t.Errorf("%s(%s): MPFR gives %x, the report %x", c.function.Name, c.describe(r.Input), truth.Nearest, r.Want)
		}
	}
}

func (c *checker) report(t *testing.T) {
	for _, s := range c.subjects {
		t.Logf("%-28s %.4f ULP at %s, of %d inputs", s.name, s.worst, c.describe(s.worstCase.Input), c.tried)
		if s.failures > 0 {
			t.Errorf("%s broke its bound %d times", s.name, s.failures)
		}
	}
}

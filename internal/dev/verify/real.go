package verify

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// Function checks that every algorithm in a real function's table keeps its promise
// on the spec for each type, and on the outside cases.
func Function(t *testing.T, name string, for32, for64 Spec) {
	t.Parallel()
	f, oracle := Table(t, tables.Real, name), Oracle(t, name)
	var committed strings.Builder
	for i, spec := range []Spec{for32, for64} {
		elem := f.Elems()[i]
		floats, exponentBits := arity(f)
		shape := ulp.Shape{Elem: elem, Floats: floats, ExponentBits: exponentBits}
		c := newChecker(Algorithms(f, elem), shape, func(in ulp.Input) (known realCase) {
			known.Input = in
			for result := range oracle.Results() {
				known.Truths = append(known.Truths, oracle.Truth(result, elem, in))
			}
			return known
		})
		t.Run(elem.String(), func(t *testing.T) {
			committed.WriteString(c.lines(tryRealSpec(t, c, f, elem, spec)))
			t.Run("outside", func(t *testing.T) { tryRealOutside(t, c, name) })
			c.report(t)
		})
	}
	commit(t, vectors.Path(name), committed.String())
}

type realCase struct{ vectors.Case }

func (c realCase) judge(got [2]float64, promise tables.Promise) (ulps float64, kept bool) {
	kept = true
	for i, truth := range c.Truths {
		ulps = max(ulps, truth.Error(got[i]))
		kept = kept && truth.Within(got[i], promise.MaxULP)
	}
	return ulps, kept
}

func (c realCase) nearest() (results [2]float64) {
	for i, truth := range c.Truths {
		results[i] = truth.Nearest
	}
	return results
}

// tryRealSpec returns the cases that are worth committing.
func tryRealSpec(t *testing.T, c *checker[realCase], f *tables.Function, elem isa.Elem, spec Spec) (kept []realCase) {
	const keptPerRegion, keptHardest, reach = 16, 12, 8
	var hardest []realCase
	for _, in := range slices.Concat(grid(f, elem, spec.Edges, 1), spec.Inputs) {
		kept = append(kept, c.try(t, in))
	}
	for _, in := range grid(f, elem, spec.Edges, reach) {
		c.try(t, in)
	}
	random := rand.New(rand.NewPCG(*seed, uint64(elem)))
	regions := append(slices.Clone(spec.Regions), RandomBits(f, elem))
	closerToTie := func(a, b realCase) int {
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
	return append(kept, hardest[:min(len(hardest), keptHardest)]...)
}

func tryRealOutside(t *testing.T, c *checker[realCase], name string) {
	hard, reported := HardCases(t, name, c.shape.Elem), ReportedCases(t, name, c.shape.Elem)
	if len(hard)+len(reported) == 0 {
		t.Skip("MTH_CASES names no third-party cases for this function and type")
	}
	for _, in := range hard {
		c.try(t, in)
	}
	for _, r := range reported {
		if truth := c.try(t, r.Input).Truths[0]; !ulp.Same(truth.Nearest, r.Want) {
			t.Errorf("%s(%s): MPFR gives %x, the report %x", name, c.describe(r.Input), truth.Nearest, r.Want)
		}
	}
}

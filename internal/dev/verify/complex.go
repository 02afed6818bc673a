package verify

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/tables"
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

// Complex checks that every algorithm in a complex function's table keeps its promise:
// on Annex G's values, on regions that suit any function, on the spec for each type,
// and on the outside cases. An edge is a threshold of either part.
func Complex(t *testing.T, name string, for64, for128 Spec) {
	t.Parallel()
	f, oracle := Table(t, tables.Complex, name), ComplexOracle(t, name)
	var committed strings.Builder
	for i, spec := range []Spec{for64, for128} {
		elem := f.Elems()[i]
		c := newChecker(Algorithms(f, elem), mpfr.ComplexShape(name, elem.Part()), func(in ulp.Input) complexCase {
			return complexCase{vectors.ComplexCase{Input: in, Truth: oracle.Truth(elem.Part(), in)}}
		})
		t.Run(elem.String(), func(t *testing.T) {
			committed.WriteString(c.lines(tryComplexSpec(t, c, name, spec)))
			t.Run("outside", func(t *testing.T) { tryComplexOutside(t, c, name) })
			c.report(t)
		})
	}
	commit(t, vectors.ComplexPath(name), committed.String())
}

type complexCase struct{ vectors.ComplexCase }

func (c complexCase) judge(got [2]float64, promise tables.Promise) (ulps float64, kept bool) {
	ulps = c.Truth.Error(complex(got[0], got[1]), vectors.UnitOf(promise))
	return ulps, ulps <= promise.MaxULP
}

func (c complexCase) nearest() [2]float64 {
	return [2]float64{real(c.Truth.Nearest()), imag(c.Truth.Nearest())}
}

// tryComplexSpec returns the cases that are worth committing.
func tryComplexSpec(t *testing.T, c *checker[complexCase], name string, spec Spec) (kept []complexCase) {
	random := rand.New(rand.NewPCG(*seed, uint64(c.shape.Elem)))
	tryAll := func(inputs []ulp.Input, keep int) {
		random.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
		for i, in := range inputs {
			if known := c.try(t, in); i < keep && known.Truth.Rule != ulp.Unspecified {
				kept = append(kept, known)
			}
		}
	}
	general := complexRegions(name, c.shape)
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
	return kept
}

func tryComplexOutside(t *testing.T, c *checker[complexCase], name string) {
	reported := ReportedComplexCases(t, name, c.shape.Elem)
	if len(reported) == 0 {
		t.Skip("MTH_CASES names no third-party cases for this function and type")
	}
	for _, r := range reported {
		if truth := c.try(t, r.Input).Truth; truth.Error(r.Want, ulp.OwnPart) > 0.5 || truth.Rule == ulp.Unspecified {
			t.Errorf("%s(%s): the oracle gives %x, the report %x", name, c.describe(r.Input), truth.Nearest(), r.Want)
		}
	}
}

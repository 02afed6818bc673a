package sweep

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// plantedExp is correctly rounded but for what change does to each result.
func plantedExp(bound float64, change func(x, y float32) float32) Entrant {
	return Entrant{measure.OfSlices("exp", ulp.Shape{Elem: isa.Float32, Floats: 1}, 1, func(s *measure.Slices[float32]) {
		precise.ExpTo(s.Dst[0], s.Args[0])
		for i, x := range s.Args[0] {
			s.Dst[0][i] = change(x, s.Dst[0][i])
		}
	}), bound}
}

func unchanged(_, y float32) float32 { return y }

func around(x float32) Span {
	rank := ulp.Rank(isa.Float32, float64(x))
	return Span{rank - 1500, rank + 1500, 1}
}

func TestOnePlantedFaultIsFound(t *testing.T) {
	verify.Oracle(t, "exp")
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		name   string
		x, got float32
		bound  float64
	}{
		{"misrounded", 1, math.Nextafter32(math.E, 3), 0.5},
		{"exact result missed", 0, 1 + 0x1p-23, 1},
		{"unfaithful below a power of two", 0x1p-26, 1 - 0x1p-24, 1},
		{"unfaithful where the reference is 1", 0x1p-80, 1 - 0x1p-24, 1},
		{"true value just below a power of two", -0x1p-80, 1 + 0x1p-22, 3.5},
		{"NaN", 2, nan, 3.5},
		{"wrong zero", -1e10, float32(math.Copysign(0, -1)), 3.5},
		{"flushed subnormal", -100, 0, 3.5},
		{"early overflow", 88.7, inf, 3.5},
		{"no overflow", 100, math.MaxFloat32, 3.5},
		{"wrong infinity", 1e10, -inf, 3.5},
		{"lost NaN", nan, 1, 3.5},
	} {
		planted := plantedExp(c.bound, func(x, y float32) float32 {
			if math.Float32bits(x) == math.Float32bits(c.x) {
				return c.got
			}
			return y
		})
		tallies, err := Run(t.Context(), around(c.x), measure.Watcher{}, planted, plantedExp(0.5, unchanged))
		if err != nil {
			t.Fatal(err)
		}
		found := append(tallies[0].FaultCases, tallies[0].Worst...)
		if tallies[0].Within(c.bound) || tallies[0].Misrounded+tallies[0].Faults != 1 || !ulp.Same(found[0].X[0], float64(c.x)) {
			t.Errorf("%s:\n%s", c.name, planted.Summary(tallies[0]))
		}
		if !tallies[1].Within(0.5) {
			t.Errorf("%s: the sound entrant was blamed:\n%s", c.name, planted.Summary(tallies[1]))
		}
	}
}

func TestScreenAgreesWithMPFR(t *testing.T) {
	verify.Oracle(t, "exp")
	sloppy := plantedExp(3.5, func(x, y float32) float32 {
		return math.Float32frombits(math.Float32bits(y) + math.Float32bits(x)>>2%3)
	})
	entrants := []Entrant{sloppy, plantedExp(1, unchanged), plantedExp(0.5, unchanged)}
	for _, span := range []Span{{All.First, All.Last, 400_009}, around(88.72284), around(-87.33655), around(-103.97208), around(0x1p-24), around(math.Ln2)} {
		var inputs []ulp.Input
		for rank := span.First; rank <= span.Last; rank += span.Stride {
			inputs = append(inputs, verify.At(ulp.AtRank(isa.Float32, rank)))
		}
		tallies, err := Run(t.Context(), span, measure.Watcher{}, entrants...)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range tallies {
			want, err := measure.Run(t.Context(), entrants[i].Subject, measure.Watcher{}, measure.List(inputs...))
			near := func(a, b measure.Case) bool { return math.Abs(a.ULP-b.ULP) <= 2*slack }
			if err != nil || got.Inputs != want.Inputs || got.Results != want.Results || got.Faults != want.Faults || got.Misrounded != want.Misrounded ||
				math.Abs(got.MeanULP()-want.MeanULP()) > slack || !slices.EqualFunc(got.Worst, want.Worst, near) {
				t.Errorf("%v (%v): screened\n%sbut MPFR alone gives\n%s", span, err, sloppy.Summary(got), sloppy.Summary(want))
			}
		}
	}
}

func TestPanicsAreFaults(t *testing.T) {
	verify.Oracle(t, "exp")
	span := around(1)
	tallies, err := Run(t.Context(), span, measure.Watcher{}, plantedExp(0.5, func(x, y float32) float32 {
		if x == 1 {
			panic("one")
		}
		return y
	}))
	got := tallies[0]
	if err != nil || got.Faults != 1 || got.Results != span.Len()-1 || got.Misrounded != 0 || got.FaultCases[0].X[0] != 1 || got.FaultCases[0].Fault() != "panic: one" {
		t.Errorf("%+v (%v)", got, err)
	}
}

func TestAnEntrantThatEndsItsGoroutineIsAnError(t *testing.T) {
	verify.Oracle(t, "exp")
	_, err := Run(t.Context(), around(1), measure.Watcher{}, plantedExp(1, func(_, y float32) float32 {
		runtime.Goexit()
		return y
	}))
	if err == nil {
		t.Error("the sweep passed for complete")
	}
}

func TestAnEntrantMayOverwriteItsInputs(t *testing.T) {
	verify.Oracle(t, "abs")
	doubled := plantedExp(1, unchanged)
	doubled.Function, doubled.Eval32 = "abs", func(results [2][]float32, x []float32) {
		for i := range x {
			x[i] *= 2
		}
		copy(results[0], x)
	}
	tallies, err := Run(t.Context(), around(1), measure.Watcher{}, doubled)
	if err != nil || tallies[0].Misrounded != around(1).Len() {
		t.Errorf("%d results are misrounded (%v), want all", tallies[0].Misrounded, err)
	}
}

func TestEveryChunkIsVisitedOnce(t *testing.T) {
	verify.Oracle(t, "exp")
	first := ulp.Rank(isa.Float32, 1e10)
	span, reported := Span{first, first + 2*chunkSize + 7, 1}, 0
	tallies, err := Run(t.Context(), span, measure.Watcher{Progress: func(n int) { reported += n }}, plantedExp(1, unchanged))
	if err != nil || tallies[0].Results != span.Len() || int64(reported) != span.Len() {
		t.Errorf("%d results and %d reported of %d (%v)", tallies[0].Results, reported, span.Len(), err)
	}
}

func TestAuditRefusesAPoorReference(t *testing.T) {
	verify.Oracle(t, "exp")
	poor := func(s *measure.Slices[float64]) {
		for i, x := range s.Args[0] {
			s.Dst[0][i] = mth.Exp(x) * (1 + 2*referenceError)
		}
	}
	_, err := run(t.Context(), around(1), measure.Watcher{}, poor, []Entrant{plantedExp(1, unchanged)})
	if err == nil || !strings.Contains(err.Error(), "unfit") {
		t.Error(err)
	}
}

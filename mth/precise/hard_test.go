package precise_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// hardSlice is a slice made only of a function's hard cases.
type hardSlice struct {
	name, function string
	elem           isa.Elem
	inputs         []ulp.Input
	run            func()
	result         func(i int) float64
}

// hardSlices returns all cases, or only those that reach the last stage.
func hardSlices(t testing.TB, onlyRare bool) []hardSlice {
	all := append(hardSlicesOf(t, catalogue.Float32(), onlyRare), hardSlicesOf(t, catalogue.Float64(), onlyRare)...)
	if len(all) == 0 {
		t.Skip("MTH_CASES names no hard cases")
	}
	return all
}

func hardSlicesOf[T measure.Float](t testing.TB, set catalogue.Set[T], onlyRare bool) (all []hardSlice) {
	functions, err := tables.Builtin(tables.Real)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range functions {
		algorithm := f.Rows[set.Elem][isa.Generic][isa.Scalar].Cells[isa.Precise].Algorithm
		inputs := slices.DeleteFunc(verify.HardCases(t, f.Name, set.Elem), func(in ulp.Input) bool {
			return onlyRare && !reference.Rare(algorithm, in)
		})
		if len(inputs) == 0 {
			continue
		}
		s := &measure.Slices[T]{Dst: [...][]T{make([]T, len(inputs)), make([]T, len(inputs))}}
		for _, in := range inputs {
			s.Args[0], s.Args[1] = append(s.Args[0], T(in.X[0])), append(s.Args[1], T(in.X[1]))
		}
		to := set.Modes[f.Name][isa.Precise].To
		all = append(all, hardSlice{f.Name + "/" + set.Elem.String(), f.Name, set.Elem, inputs, func() { to(s) }, func(i int) float64 { return float64(s.Dst[0][i]) }})
	}
	return all
}

func TestHardCasesAreRightAndAllocateNothing(t *testing.T) {
	for _, h := range hardSlices(t, false) {
		if allocations := testing.AllocsPerRun(3, h.run); allocations != 0 {
			t.Errorf("%s: %v allocations", h.name, allocations)
		}
		oracle := verify.Oracle(t, h.function)
		for i, in := range h.inputs {
			if want := oracle.Truth(0, h.elem, in).Nearest; !ulp.Same(h.result(i), want) {
				t.Errorf("%s of %x is %x, want %x", h.name, in.X[:2], h.result(i), want)
			}
		}
	}
}

func BenchmarkHardCases(b *testing.B) {
	for _, h := range hardSlices(b, true) {
		b.Run(h.name, func(b *testing.B) {
			for b.Loop() {
				h.run()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(h.inputs)), "ns/element")
		})
	}
}

package kerneltest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var only = flag.String("only", "", "test these comma-separated functions alone, as after the generator's -only")

var builtin = sync.OnceValues(func() ([]*tables.Function, error) {
	functions, err := tables.Builtin(tables.Real, tables.Complex)
	return slices.DeleteFunc(functions, func(f *tables.Function) bool {
		return *only != "" && !slices.ContainsFunc(strings.Split(*only, ","), f.AnswersTo)
	}), err
})

// sample is an input, and what the Go reference makes of it.
type sample struct {
	vectors.Case
	want [2]float64
}

// subject is a function in one mode on one type.
type subject[T measure.Element] struct {
	*tables.Function
	catalogue.Calls[T]
	set       catalogue.Set[T]
	mode      isa.Mode
	reference reference.Func
	samples   []sample // the committed vectors
	random    *rand.Rand
}

// subjects caches the results of the reference, which are slow under emulation.
var (
	subjects32 = sync.OnceValues(func() ([]*subject[float32], error) { return subjectsOf(catalogue.Float32()) })
	subjects64 = sync.OnceValues(func() ([]*subject[float64], error) { return subjectsOf(catalogue.Float64()) })

	complexSubjects64  = sync.OnceValues(func() ([]*subject[complex64], error) { return subjectsOf(catalogue.Complex64()) })
	complexSubjects128 = sync.OnceValues(func() ([]*subject[complex128], error) { return subjectsOf(catalogue.Complex128()) })
)

func subjectsOf[T measure.Element](set catalogue.Set[T]) ([]*subject[T], error) {
	functions, err := builtin()
	if err != nil {
		return nil, err
	}
	var all []*subject[T]
	for _, f := range functions {
		if f.Signature.Folds() || !slices.Contains(f.Elems(), set.Elem) {
			continue
		}
		modes := modesToTest(f, set.Elem)
		if modes == nil {
			continue
		}
		cases, err := committed(f.Name, set.Elem)
		if err != nil || len(cases) == 0 {
			return nil, fmt.Errorf("no vectors for %s on %s (%v)", f.Name, set.Elem, err)
		}
		// The scalar forms take an int, which may have 32 bits.
		cases = slices.DeleteFunc(cases, func(c vectors.Case) bool { return int64(int(c.N)) != c.N })
		for _, mode := range modes {
			s := &subject[T]{Function: f, Calls: set.Modes[f.Name][mode], set: set, mode: mode}
			s.reference = reference.Of(f.Rows[set.Elem][bind.Level()][bind.Widest].Cells[mode])
			for _, c := range cases {
				s.samples = append(s.samples, sample{c, s.reference(c.Input)})
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// modesToTest returns all modes, or with -short one for each kernel that no
// lower level tests too: an emulator takes about a second for each.
func modesToTest(f *tables.Function, elem isa.Elem) (modes []isa.Mode) {
	cellsAt := func(level isa.Level) []tables.Cell { return f.Rows[elem][level][level.Widest()].Cells[:] }
	cells := cellsAt(bind.Level())
	for mode, cell := range cells {
		again := slices.Contains(cells[mode+1:], cell) || cell.Level != bind.Level() && slices.Contains(cellsAt(cell.Level), cell)
		// The streaming test needs these at each level, as does a check of the binding.
		if !testing.Short() || !again || slices.Contains(streamedUnderEmulation, f.Name) {
			modes = append(modes, isa.Mode(mode))
		}
	}
	return modes
}

// committed returns a function's vectors; those of a complex one without their true values.
func committed(function string, elem isa.Elem) (cases []vectors.Case, err error) {
	if !elem.IsComplex() {
		return vectors.Load(function, elem)
	}
	complexCases, err := vectors.LoadComplex(function, elem.Part())
	for _, c := range complexCases {
		cases = append(cases, vectors.Case{Input: c.Input})
	}
	return cases, err
}

// forAll runs a test on every function, mode and type.
func forAll(t *testing.T, on32 func(*testing.T, *subject[float32]), on64 func(*testing.T, *subject[float64]),
	onComplex64 func(*testing.T, *subject[complex64]), onComplex128 func(*testing.T, *subject[complex128]),
) {
	forEach(t, subjects32, on32)
	forEach(t, subjects64, on64)
	forEach(t, complexSubjects64, onComplex64)
	forEach(t, complexSubjects128, onComplex128)
}

func forEach[T measure.Element](t *testing.T, list func() ([]*subject[T], error), test func(*testing.T, *subject[T])) {
	subjects, err := list()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range subjects {
		s.random = rand.New(rand.NewPCG(1, 2))
		t.Run(fmt.Sprintf("%s/%s/%s", s.Name, s.set.Elem, s.mode), func(t *testing.T) { test(t, s) })
	}
}

func (s *subject[T]) sampleOf(in ulp.Input) sample {
	return sample{vectors.Case{Input: in}, s.reference(in)}
}

// parts returns the floats in an element.
func (s *subject[T]) parts() int { return s.set.Elem.Bits() / s.set.Elem.Part().Bits() }

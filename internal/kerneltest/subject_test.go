package kerneltest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/internal/bind"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/reference"
	"github.com/mthintrin/mthintrin/internal/registry"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/internal/vectors"
	"github.com/mthintrin/mthintrin/tables"
)

var only = flag.String("only", "", "test these comma-separated functions alone, as after the generator's -only")

func catalogue() ([]*tables.Function, error) {
	functions, err := tables.Builtin(tables.Real)
	return slices.DeleteFunc(functions, func(f *tables.Function) bool {
		return *only != "" && !slices.ContainsFunc(strings.Split(*only, ","), f.AnswersTo)
	}), err
}

// sample is an input, and what the Go reference makes of it.
type sample struct {
	vectors.Case
	want [2]float64
}

// subject is a function in one mode on one type.
type subject[T registry.Float] struct {
	*tables.Function
	registry.Calls[T]
	set       registry.Set[T]
	mode      isa.Mode
	reference reference.Func
	samples   []sample // the committed vectors
	random    *rand.Rand
}

// subjects caches the results of the reference, which are slow under emulation.
var (
	subjects32 = sync.OnceValues(func() ([]*subject[float32], error) { return subjectsOf(registry.Float32()) })
	subjects64 = sync.OnceValues(func() ([]*subject[float64], error) { return subjectsOf(registry.Float64()) })
)

func subjectsOf[T registry.Float](set registry.Set[T]) ([]*subject[T], error) {
	functions, err := catalogue()
	if err != nil {
		return nil, err
	}
	var all []*subject[T]
	for _, f := range functions {
		if f.Forms == tables.Reduce {
			continue
		}
		cases, err := vectors.Load(f.Name, set.Elem)
		if err != nil || len(cases) == 0 {
			return nil, fmt.Errorf("no vectors for %s on %s (%v)", f.Name, set.Elem, err)
		}
		// The scalar forms take an int, which may have 32 bits.
		cases = slices.DeleteFunc(cases, func(c vectors.Case) bool { return int64(int(c.N)) != c.N })
		for mode, calls := range set.Modes[f.Name] {
			s := &subject[T]{Function: f, Calls: calls, set: set, mode: isa.Mode(mode)}
			s.reference = reference.Of(f.Rows[set.Elem][bind.Level()][bind.Widest].Cells[mode])
			for _, c := range cases {
				s.samples = append(s.samples, sample{c, s.reference(c.Input)})
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// forAll runs a test on every function, mode and type.
func forAll(t *testing.T, on32 func(*testing.T, *subject[float32]), on64 func(*testing.T, *subject[float64])) {
	forEach(t, subjects32, on32)
	forEach(t, subjects64, on64)
}

func forEach[T registry.Float](t *testing.T, list func() ([]*subject[T], error), test func(*testing.T, *subject[T])) {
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

// untouched fills destinations before a call. No sample gives it as a result.
const untouched = -12345.625

func newSlices[T registry.Float](n int) *registry.Slices[T] {
	return &registry.Slices[T]{
		Dst:  [...][]T{make([]T, n), make([]T, n)},
		Args: [...][]T{make([]T, n), make([]T, n), make([]T, n)},
		N32:  make([]int32, n), N64: make([]int64, n),
	}
}

// fill writes the samples' arguments last, since a destination may be one of them.
func fill[T registry.Float](o *registry.Slices[T], samples []sample) *registry.Slices[T] {
	for i := range samples {
		in := &samples[i].Input
		o.Dst[0][i], o.Dst[1][i] = untouched, untouched
		o.Args[0][i], o.Args[1][i], o.Args[2][i] = T(in.X[0]), T(in.X[1]), T(in.X[2])
		o.N32[i], o.N64[i] = int32(in.N), in.N
	}
	return o
}

func slicesOf[T registry.Float](samples []sample) *registry.Slices[T] {
	return fill(newSlices[T](len(samples)), samples)
}

// expect compares the destinations with the reference.
func (s *subject[T]) expect(t *testing.T, form string, o *registry.Slices[T], samples []sample) {
	for result := range s.Signature.Results() {
		for i := range samples {
			if got, want := float64(o.Dst[result][i]), samples[i].want[result]; !ulp.Same(got, want) {
				t.Helper()
				t.Fatalf("%s, element %d of %d: result %d of %x %d is %x, want %x", form, i, len(samples), result, samples[i].X, samples[i].N, got, want)
			}
		}
	}
}

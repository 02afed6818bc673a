package gemm_test

import (
	"flag"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// These tests go through package blas. They are here to reach the block sizes.

var (
	effort = flag.Int("effort", 1, "multiplies the number of random problems; above 1, adds large ones")
	seed   = flag.Uint64("seed", 1, "chooses the random problems")
)

// problems scales a count for -short, which runs in emulators, and for -effort.
func problems(usual int) int {
	if testing.Short() {
		return max(1, usual/40)
	}
	return usual * *effort
}

// integers makes problems that every order of operations solves exactly.
func integers(of precision, largest int) generator {
	r := rand.New(rand.NewPCG(*seed, uint64(of.letter[0])<<32|uint64(largest)))
	return generator{r, of.complex, largest, func() float64 { return float64(r.IntN(9) - 4) }}
}

func finite(x complex128) bool { return !cmplx.IsInf(x) && !cmplx.IsNaN(x) }

func sameBits(x, y complex128) bool {
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) || x != x && y != y }
	return same(real(x), real(y)) && same(imag(x), imag(y))
}

// checkExact compares random problems with the definitions. A third of them have
// an infinity or a NaN, which must reach the results that depend on it and no others.
func checkExact(t *testing.T, largest, count int) {
	eachRoutine(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, largest)
		for range count {
			p := g.problem(routine)
			if x := oneOf(g.Rand, p.a, p.b, p.c); g.IntN(3) == 0 && x.rows*x.cols > 0 {
				i, j := g.IntN(x.rows), g.IntN(x.cols)
				if x.data[i*x.stride+j] = cmplx.NaN(); i != j && g.IntN(2) == 0 {
					x.data[i*x.stride+j] = complex(math.Inf(1), 0)
				}
			}
			got, panicked := of.call(blas.Implementation{}, p, g.IntN(4) > 0)
			if panicked != nil {
				t.Fatalf("%v: %v", p, panicked)
			}
			for at, want := range p.result().data {
				if got[at] != want && (finite(got[at]) || finite(want)) {
					t.Fatalf("%v: element (%d, %d) is %v, want %v", p, at/p.c.stride, at%p.c.stride, got[at], want)
				}
			}
		}
	})
}

func TestTinyProblems(t *testing.T) { checkExact(t, 8, problems(160)) }

func TestUsualBlocks(t *testing.T) {
	skipIfShort(t)
	checkExact(t, 50, problems(39))
	if *effort > 1 {
		checkExact(t, 270, *effort)
	}
}

func TestSmallBlocks(t *testing.T) {
	gemm.UseSmallBlocks(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	checkExact(t, 37, problems(20))
	if !testing.Short() {
		runtime.GOMAXPROCS(1)
		checkExact(t, 44, problems(60))
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
}

func TestThreadsDoNotChangeResults(t *testing.T) {
	skipIfShort(t)
	gemm.UseSmallBlocks(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachRoutine(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, 50)
		g.number = g.NormFloat64
		var set []*problem
		var want [][]complex128
		for range problems(10) {
			set = append(set, g.problem(routine))
		}
		for _, threads := range []int{1, 2, 7} {
			runtime.GOMAXPROCS(threads)
			for i, p := range set {
				got, panicked := of.call(blas.Implementation{}, p, true)
				if want = append(want, got); panicked != nil || !slices.EqualFunc(got, want[i], sameBits) {
					t.Fatalf("%v: %d threads differ from one (panic: %v)", p, threads, panicked)
				}
			}
		}
	})
}

func TestPanicsAreGonums(t *testing.T) {
	skipIfShort(t)
	shorten := func(x *matrix) { x.data = x.data[:max(len(x.data)-1, 0)] }
	faults := []func(p *problem){
		func(p *problem) { p.side = 0 }, func(p *problem) { p.uplo = gonumblas.All }, func(p *problem) { p.diag = 0 },
		func(p *problem) { p.tA = 0 }, func(p *problem) { p.tB = 0 },
		func(p *problem) { p.tA = gonumblas.Trans }, func(p *problem) { p.tA = gonumblas.ConjTrans },
		func(p *problem) { p.m = -1 }, func(p *problem) { p.n = -1 }, func(p *problem) { p.k = -1 },
		func(p *problem) { p.a.stride-- }, func(p *problem) { p.b.stride-- }, func(p *problem) { p.c.stride-- },
		func(p *problem) { shorten(&p.a) }, func(p *problem) { shorten(&p.b) }, func(p *problem) { shorten(&p.c) },
	}
	eachRoutine(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, 4)
		for range problems(240) {
			p := g.problem(routine)
			for range 1 + g.IntN(4) {
				oneOf(g.Rand, faults...)(p)
			}
			before, want := of.call(gonum.Implementation{}, p, true)
			if _, refused := want.(string); !refused {
				want = nil // gonum also trips over some empty matrices that it accepts
			}
			after, got := of.call(blas.Implementation{}, p, true)
			if got != want || want != nil && !slices.EqualFunc(before, after, sameBits) {
				t.Fatalf("%v: panic %v, want %v and nothing written", p, got, want)
			}
		}
	})
}

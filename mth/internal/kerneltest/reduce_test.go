package kerneltest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

// reductions is those of one mode package.
type reductions[T measure.Float] struct {
	sum, minOf, maxOf func([]T) T
	dot               func(x, y []T) T
}

func reductionsOf[T measure.Float]() map[string]reductions[T] {
	return map[string]reductions[T]{
		"mth":     {mth.Sum[T], mth.MinOf[T], mth.MaxOf[T], mth.Dot[T]},
		"relaxed": {relaxed.Sum[T], relaxed.MinOf[T], relaxed.MaxOf[T], relaxed.Dot[T]},
		"precise": {precise.Sum[T], precise.MinOf[T], precise.MaxOf[T], precise.Dot[T]},
	}
}

func checkReductions[T measure.Float](t *testing.T, x, y []T) {
	t.Helper()
	checkSums(t, x, y)
	least, greatest := T(math.Inf(1)), T(math.Inf(-1))
	for i := range x {
		least, greatest = min(least, x[i]), max(greatest, x[i])
	}
	for mode, r := range reductionsOf[T]() {
		if low, high := r.minOf(x), r.maxOf(x); !sameFloat(low, least) || !sameFloat(high, greatest) {
			t.Fatalf("%s.MinOf and MaxOf of %d %T are %x and %x, want %x and %x", mode, len(x), low, low, high, least, greatest)
		}
	}
}

func TestReductionsOfEachLength(t *testing.T) {
	reduceEachLength[float32](t)
	reduceEachLength[float64](t)
}

func reduceEachLength[T measure.Float](t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Sizes that differ make any other order round differently.
	scatter := func(x []T) []T {
		for i := range x {
			x[i] = T(math.Ldexp(random.Float64()-0.5, random.IntN(12)))
		}
		return x
	}
	for n := 0; n < 273; n += testkit.Effort(1, 13) {
		checkReductions(t, scatter(guarded[T](0, n, n%3 != 0)), scatter(guarded[T](1, n, n%3 != 1)))
	}
	for _, n := range testkit.Effort([]int{4095, 4096, 4096 + 65, sumChunk, sumChunk + 1, 2*sumChunk + 37}, []int{4096 + 65}) {
		checkReductions(t, scatter(make([]T, n)), scatter(make([]T, n)))
	}
}

func TestReductionsOfSpecialValues(t *testing.T) {
	reduceSpecialValues[float32](t)
	reduceSpecialValues[float64](t)
}

// reduceSpecialValues puts one odd element at each place among equal ones.
func reduceSpecialValues[T measure.Float](t *testing.T) {
	negativeZero, inf, nan := T(math.Copysign(0, -1)), T(math.Inf(1)), T(math.NaN())
	stride := 1
	if testing.Short() {
		stride = 61
	}
	for _, pair := range [][2]T{{1, nan}, {-inf, nan}, {0, negativeZero}, {negativeZero, 0}, {inf, -inf}, {-2, -1}, {2, 1}} {
		for _, n := range []int{1, 5, 64, 139} {
			for at := 0; at < n; at += stride {
				x := slices.Repeat(pair[:1], n)
				x[at] = pair[1]
				checkReductions(t, x, x)
			}
		}
	}
}

func TestDotOfUnequalLengthsPanics(t *testing.T) {
	for mode, r := range reductionsOf[float32]() {
		want := mode + ".Dot: the slices differ in length (lengths 3, 0)"
		if got := panicOf(func() { r.dot(make([]float32, 3), nil) }); got != want {
			t.Errorf("the panic is %q, want %q", got, want)
		}
	}
}

func TestReductionsAllocateNothing(t *testing.T) {
	type meters float32
	var total float64
	allocations := testing.AllocsPerRun(3, func() {
		x, y := [100]meters{3, 99: -1}, [5]float64{2, 4}
		total = float64(mth.Sum(x[:])+relaxed.MinOf(x[:])+precise.Dot(x[:], x[:])) + mth.MaxOf(y[:]) + mth.Dot(y[:], y[:])
	})
	if allocations != 0 || total != 35 {
		t.Errorf("%v allocations and a total of %v, want 0 and 35", allocations, total)
	}
}

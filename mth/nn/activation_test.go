package nn_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/nn"
)

func (f activation[T]) expect(t *testing.T, got, x []T, a, b T) {
	t.Helper()
	for i := range x {
		if want := f.reference(x[i], a, b); !same(got[i], want) {
			t.Fatalf("element %d of %d: (%x, %x, %x) gives %x, want %x", i, len(x), x[i], a, b, got[i], want)
		}
	}
}

func TestKernelsEqualTheirReference(t *testing.T) { forAll(t, equalsReference, equalsReference) }

func equalsReference[T nn.Float](t *testing.T, f activation[T]) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range [][2]T{{-0.3, 1.7}, {0, 2}, {6, 0}, {0x1p100, 0x1p-120}} {
		for _, special := range []bool{false, true} {
			x := inputs[T](random, testkit.Effort(4500, 90), special)
			got := make([]T, len(x))
			f.to(got, x, p[0], p[1])
			f.expect(t, got, x, p[0], p[1])
		}
	}
}

var regions = [...]guard.Region{guard.New(1 << 18), guard.New(1 << 18)}

func TestEveryLengthBetweenGuardPages(t *testing.T) { forAll(t, everyLength, everyLength) }

func everyLength[T nn.Float](t *testing.T, f activation[T]) {
	all := inputs[T](rand.New(rand.NewPCG(2, 2)), testkit.Effort(200, 81), true)
	want := make([]T, len(all))
	f.to(want, all, 0.5, 2)
	f.expect(t, want, all, 0.5, 2)
	for n := range len(all) {
		for _, atEnd := range []bool{false, true} {
			dst, x := guard.Slice[T](regions[0], n, atEnd), guard.Slice[T](regions[1], n, atEnd)
			clear(dst)
			copy(x, all)
			f.to(dst, x, 0.5, 2)
			f.to(x, x, 0.5, 2)
			if !slices.EqualFunc(dst, want[:n], same) || !slices.EqualFunc(x, want[:n], same) {
				t.Fatalf("length %d gives %x, and in place %x; want %x", n, dst, x, want[:n])
			}
		}
	}
}

func TestLimits(t *testing.T) { forAll(t, limits, limits) }

func limits[T nn.Float](t *testing.T, f activation[T]) {
	// At -Inf and +Inf: with a = 2 and b = 3, then with both zero if that differs.
	want := map[string][]float64{
		"Identity": {-inf, inf}, "Linear": {-inf, inf, 0, 0}, "Abs": {inf, inf}, "Square": {inf, inf}, "Sqrt": {nan, inf},
		"ReLU": {0, inf}, "BoundedReLU": {0, 2, 0, 0}, "Clamp": {2, 3, 0, 0}, "LeakyReLU": {-inf, inf, 0, inf}, "Hardswish": {0, inf},
		"Sigmoid": {0, 1}, "SiLU": {0, inf}, "Tanh": {-1, 1}, "ScaledTanh": {-2, 2, 0, 0}, "Softplus": {0, inf},
		"ELU": {-2, inf, 0, inf}, "GELU": {0, inf}, "GELUTanh": {0, inf},
	}[f.name]
	for i, p := range [][2]T{{2, 3}, {0, 0}} {
		got := []T{T(-inf), T(inf), T(nan)}
		f.to(got, got, p[0], p[1])
		for j, limit := range []float64{want[2*i%len(want)], want[(2*i+1)%len(want)], nan} {
			if float64(got[j]) != limit && !same(got[j], T(limit)) {
				t.Errorf("with parameters %v, -Inf, +Inf and NaN give %v; want %v at index %d", p, got, limit, j)
			}
		}
	}
}

// refused checks that call panics with these words, and leaves memory as it was.
func refused[T nn.Float](t *testing.T, words []string, call func(memory []T)) {
	t.Helper()
	memory := inputs[T](rand.New(rand.NewPCG(3, 3)), 40, false)
	testkit.Refuses(t, func() { call(memory) }, words, memory)
}

func TestBadSlicesPanic(t *testing.T) { forAll(t, badSlices, badSlices) }

func badSlices[T nn.Float](t *testing.T, f activation[T]) {
	name := "nn." + f.name + "To"
	for _, a := range []T{0, 2} {
		refused(t, []string{name, "lengths 10, 11"}, func(m []T) { f.to(m[:10], m[20:31], a, 3) })
		refused(t, []string{name, "lengths 11, 0"}, func(m []T) { f.to(m[:11], nil, a, 3) })
		refused(t, []string{name, "overlaps"}, func(m []T) { f.to(m[1:21], m[:20], a, 3) })
	}
}

func TestNoAllocation(t *testing.T) {
	type celsius float32
	allocations := testing.AllocsPerRun(2, func() {
		var x [200]celsius
		var y [200]float64
		nn.GELUTo(x[:], x[:])
		nn.ELUTo(x[:], x[:], 1)
		nn.LinearTo(y[:], y[:], 0, 1)
		nn.IdentityTo(y[:], y[:])
		for _, cols := range []int{2, 100} {
			var sums [100]float64
			nn.SoftmaxTo(x[:], x[:], cols, -1)
			nn.LogSumExpTo(sums[:len(y)/cols], y[:], cols)
		}
	})
	if allocations != 0 {
		t.Errorf("calls on stack arrays allocate %v times", allocations)
	}
	forAll(t, allocatesNothing, allocatesNothing)
}

func allocatesNothing[T nn.Float](t *testing.T, f activation[T]) {
	x := inputs[T](rand.New(rand.NewPCG(4, 4)), 100, true)
	if n := testing.AllocsPerRun(2, func() { f.to(x, x, 0.5, 2) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

package contract

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"example.com/user/foreign"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

func series[T int | int64 | float32 | float64](n int, first, step T) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = first + T(i)*step
	}
	return x
}

func every(n, period, phase int) mth.Mask {
	on := make([]bool, n)
	for i := range on {
		on[i] = i%period == phase
	}
	return mth.MaskOf(on)
}

func TestMathIsReadAsTheMode(t *testing.T) {
	const n = 301
	x := series(n, -3.0, 0.37)
	fast, loose, exact, sin, cos := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	x[77] = 1e300 // which Go computes
	ModesTo(fast, loose, exact, sin, cos, x)
	for i, x := range x {
		wantSin, wantCos := mth.Sincos(x)
		if fast[i] != mth.Tan(x) || loose[i] != relaxed.Tan(x) || exact[i] != precise.Tan(x) || sin[i] != wantSin || cos[i] != wantCos {
			t.Fatalf("the results for %v are not those of the scalar calls", x)
		}
	}
}

func TestProductsAreRounded(t *testing.T) {
	a, c := slices.Repeat([]float64{1 + 0x1p-30}, 50), slices.Repeat([]float64{-4 - 0x1p-27}, 50)
	sum, other := make([]float64, 50), make([]float64, 50)
	if UnfusedTo(sum, other, a, a, c); slices.Max(sum) != 0 || slices.Min(sum) != 0 {
		t.Errorf("the product was fused: %v", sum)
	}
}

func TestGenericFormulaTakesNamedTypes(t *testing.T) {
	type metres float32
	x := slices.Repeat([]metres{1.5}, 99)
	if NextTo(x, x); slices.Min(x) != 2.5 || slices.Max(x) != 2.5 || NextSum(x) != 99*3.5 {
		t.Errorf("1.5 + 1 is %v", x)
	}
}

func TestPackageVariablesAreReadAtEachCall(t *testing.T) {
	defer func() { Scale = 2; foreign.SetBias(1) }()
	dst := make([]float64, 70)
	for _, value := range []float64{3, 5} {
		Scale = value
		if ScaledTo(dst, series(70, 0.0, 1)); !slices.Equal(dst, series(70, 0, value)) {
			t.Errorf("with a scale of %v the results are %v", value, dst)
		}
		foreign.SetBias(value)
		if LookupTo(dst, slices.Repeat([]int{1}, 70)); dst[0] != 22.5+value || dst[69] != dst[0] {
			t.Errorf("with a bias of %v the results are %v", value, dst)
		}
	}
	if !slices.Equal(Prices["now"], []float64{1, 2, 3}) {
		t.Errorf("a call during initialisation gave %v", Prices)
	}
}

func TestHiddenFieldsAreRead(t *testing.T) {
	curve, x, dst := foreign.NewCurve(3, 0, 1, 2, 5, 4, 6, 8, 0), series(90, 0.0, 0.1), make([]float64, 90)
	CurvedTo(dst, curve, x)
	for i := range x {
		if want := Curved(curve, x[i]); math.Abs(dst[i]-want) > 1e-13 {
			t.Fatalf("Curved(%v) is %v, want %v", x[i], dst[i], want)
		}
	}
}

func TestPanicsAreGos(t *testing.T) {
	x, indexes, dst := series(100, 0.0, 1), make([]int, 100), make([]float64, 100)
	x[41], indexes[99] = -2, 3
	testkit.Refuses[int](t, func() { CheckedTo(dst, x) }, []string{"-2 is negative"})
	testkit.Refuses[int](t, func() { LookupTo(dst, indexes) }, []string{"index out of range [3]"})
	CheckedWhere(dst, x, every(100, 2, 0))
	LookupWhere(dst, indexes, every(100, 2, 0))
}

func TestNothingLoopsForAnElementThatIsLeftOut(t *testing.T) {
	region := guard.New(4096)
	for n := range 70 {
		start := guard.Slice[int64](region, 80, false) // all zero beyond the slice
		clear(start)
		steps := make([]int32, n)
		copy(start, slices.Repeat([]int64{27}, n))
		if CollatzTo(steps, start[:n]); n > 0 && (steps[0] != 111 || steps[n-1] != 111) {
			t.Fatalf("27 takes %v steps", steps)
		}
		for i := 1; i < n; i += 3 {
			start[i] = 0
		}
		CollatzWhere(steps, start[:n], every(n, 3, 0))
	}
}

func TestNoByteIsTouchedOutsideTheSlices(t *testing.T) {
	regions := []guard.Region{guard.New(8192), guard.New(8192), guard.New(8192), guard.New(8192)}
	for n := range 150 {
		for _, atEnd := range []bool{false, true} {
			dst, values, indexes := guard.Slice[float64](regions[0], n, atEnd), guard.Slice[float64](regions[1], n%5, atEnd), guard.Slice[int](regions[2], n, atEnd)
			copy(values, series(4, 10.0, 1))
			copy(indexes, series(n, -3, 1))
			GuardedTo(dst, values, indexes)
			for i := range dst {
				if want := Guarded(values, indexes[i]); dst[i] != want {
					t.Fatalf("element %d of %d is %v, want %v", i, n, dst[i], want)
				}
			}
			mask := mth.Mask{Bits: guard.Slice[byte](regions[3], (n+7)/8, atEnd)}
			PositiveTo(mask, guard.Slice[float32](regions[2], n, atEnd))
			GuardedWhere(dst, values, indexes, mask)
			CrossTo(guard.Slice[Point](regions[0], n, atEnd), guard.Slice[Point](regions[1], n, atEnd), guard.Slice[Point](regions[2], n, atEnd))
		}
	}
}

func TestChecksComeBeforeTheFirstWrite(t *testing.T) {
	x, y := series(40, 1.0, 1), series(41, 1.0, 1)
	solver, ok := Solver{9, 1e-9}, mth.NewMask(48)
	for _, c := range []struct {
		call func()
		want string
	}{
		{func() { PresentTo(x, x, y, 1) }, "contract.PresentTo: the slices differ in length (lengths 40, 40, 41)"},
		{func() { PresentSum(x, y, 1) }, "contract.PresentSum: the slices differ in length (lengths 40, 41)"},
		{func() { PresentTo(y[1:], x, y[:40], 1) }, "overlaps another column"},
		{func() { PresentWhere(x, x, x, 1, mth.NewMask(39)) }, "contract.PresentWhere: the mask covers 39"},
		{func() { UnfusedTo(x, x, y[:40], y[:40], y[:40]) }, "the destinations overlap"},
		{func() { GuardedTo(x, x[39:], make([]int, 40)) }, "overlaps a uniform"},
		{func() { SpinTo(x, [][]float64{y, x[7:8]}, make([]int, 40)) }, "overlaps a uniform"},
		{func() { LookupTo(table[2:], []int{0}) }, "package variable"},
		{func() { solver.RootTo(x, mth.Mask{}, x) }, "contract.Solver.RootTo: a destination mask has no bits"},
		{func() { solver.RootTo(x, ok.From(3), x) }, "must start on a byte"},
		{func() { solver.RootTo(x, mth.NewMask(39), x) }, "the mask covers 39"},
		{func() { solver.RootWhere(x, ok, x, ok.From(1)) }, "overlaps the mask"},
		{func() { XorSum(mth.Mask{}, mth.Mask{}) }, "no slice or mask"},
	} {
		testkit.Refuses(t, c.call, []string{c.want}, x, y, table)
	}
}

func TestMasksKeepTheirOtherBits(t *testing.T) {
	for n := range 140 {
		dst := mth.Mask{Bits: slices.Repeat([]byte{0xff}, 20), Offset: 8}
		PositiveTo(dst, make([]float32, n))
		for i := range 152 {
			if dst.At(i) != (i >= n) || dst.Bits[0] != 0xff {
				t.Fatalf("%d elements gave the bits %x", n, dst.Bits)
			}
		}
	}
	const n = 5003
	a, b := every(n, 2, 0), every(n+3, 3, 0).From(3)
	want := 0
	for i := range n {
		if a.At(i) != b.At(i) {
			want++
		}
	}
	got := XorSum(a, b)
	if XorTo(a, a, b); got != want || XorSum(a, mth.Mask{}) != n-want {
		t.Errorf("%d elements differ, want %d", got, want)
	}
}

func TestGoroutinesMayShareDestinations(t *testing.T) {
	const n, parts = 3001, 3
	a, solver := series(n, 1.0, 0.01), Solver{20, 1e-9}
	for range testkit.Effort(30, 1) {
		x, ok := make([]float64, n), mth.NewMask(n)
		var group sync.WaitGroup
		for part := range parts {
			group.Go(func() { solver.RootWhere(x, ok, a, every(n, parts, part)) })
		}
		if group.Wait(); XorSum(ok, mth.NewMask(n)) != n || slices.Contains(x, 0) {
			t.Fatal("a write was lost")
		}
	}
}

func TestSumsAreAsAccurateAsTheLibrarys(t *testing.T) {
	tenths := slices.Repeat([]float32{-0.9}, testkit.Effort(3_000_000, 100_000))
	if got, want := NextSum(tenths), float64(Next(tenths[0]))*float64(len(tenths)); math.Abs(float64(got)/want-1) > 16*0x1p-23 {
		t.Errorf("the sum is %v, want %v", got, want)
	}
	cancelling := slices.Concat([]float64{1e308, 1e308}, make([]float64, 3000), []float64{1, -1e308, -1e308})
	if got := IdentitySum(cancelling); got != 1 {
		t.Errorf("the precise sum is %v, want 1", got)
	}
}

func TestCallsDoNotAllocate(t *testing.T) {
	mask := every(45, 2, 0)
	allocations := testing.AllocsPerRun(3, func() {
		var x, y [45]float64
		var points [45]Point
		var indexes [45]int
		var bits [6]byte
		PresentTo(x[:], x[:], y[:], 1)
		GuardedWhere(x[:], y[:], indexes[:], mask)
		Solver{3, 1}.RootTo(x[:], mth.Mask{Bits: bits[:]}, y[:])
		x[0] = CrossSum(points[:], points[:]).X + NextSum(x[:])
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// The collector can finish only if the kernel lets it in, and then it shrinks the stack that the kernel reads.
func TestALongLoopLetsTheCollectorIn(t *testing.T) {
	passes, done := testkit.Effort(3_000_000, 50_000), make(chan float64)
	go func() {
		grow(200)
		var dst [3]float64
		first, second := [1]float64{1}, [1]float64{3}
		SpinTo(dst[:], [][]float64{first[:], second[:]}, []int{passes, 2, passes + 1})
		done <- dst[0] + dst[1] + dst[2]
	}()
	for {
		select {
		case got := <-done:
			if want := float64(4*passes + 4 + 3); got != want {
				t.Errorf("the sum is %v, want %v", got, want)
			}
			return
		default:
			runtime.GC()
		}
	}
}

func grow(depth int) int {
	var frame [100]int
	if frame[depth%100] = depth; depth == 0 {
		return 0
	}
	return grow(depth-1) + frame[1]
}

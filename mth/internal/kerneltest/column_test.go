package kerneltest

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// columns is random operands next to pages that fault, with many equal and special values.
type columns[T mth.Float] struct {
	dst, x, y []T
	// mask has some bits before its first element, and out has none.
	mask, out mth.Mask
}

func forColumns[T mth.Float](t *testing.T, check func(c columns[T])) {
	const longest = 2*8192 + 77
	random := rand.New(rand.NewPCG(1, 2))
	var regions [5]guard.Region
	for i := range regions {
		regions[i] = guard.New(8 * longest)
	}
	lengths := []int{1023, 1024, 1025, longest}
	for n := 0; n <= 140; n += testkit.Effort(1, 7) {
		lengths = append(lengths, n)
	}
	for i, n := range lengths {
		specials := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN()}[:2+i%6]
		atEnd, offset := random.IntN(2) == 0, random.IntN(11)
		floats := func(region guard.Region) []T {
			x := guard.Slice[T](region, n, atEnd)
			for j := range x {
				if x[j] = T(random.NormFloat64()); random.IntN(3) == 0 || i%12 == 0 {
					x[j] = T(specials[random.IntN(len(specials))])
				}
			}
			return x
		}
		bits := func(region guard.Region, offset int) mth.Mask {
			bytes := guard.Slice[byte](region, (offset+n+7)/8, atEnd)
			for j := range bytes {
				bytes[j] = byte(random.Uint32())
			}
			return mth.Mask{Bits: bytes, Offset: offset}
		}
		if check(columns[T]{floats(regions[0]), floats(regions[1]), floats(regions[2]), bits(regions[3], offset), bits(regions[4], 0)}); t.Failed() {
			t.Fatalf("that was for %d elements of type %T", n, T(0))
		}
	}
}

func identical[T mth.Float](x, y T) bool {
	return math.Float64bits(float64(x)) == math.Float64bits(float64(y)) || x != x && y != y
}

func TestColumnTools(t *testing.T) {
	testColumnTools[float32](t)
	testColumnTools[float64](t)
}

func testColumnTools[T mth.Float](t *testing.T) {
	forColumns(t, func(c columns[T]) {
		c.testComparisons(t)
		c.testReductions(t)
		c.testConversions(t)
		c.testAddScaled(t)
		c.testSelect(t)
	})
}

func (c columns[T]) testComparisons(t *testing.T) {
	expect := func(name string, call func(), holds func(i int) bool) {
		before := mth.Mask{Bits: slices.Clone(c.out.Bits)}
		call()
		for i := range 8 * len(c.out.Bits) {
			if want := i < len(c.x) && holds(i) || i >= len(c.x) && before.At(i); c.out.At(i) != want {
				t.Errorf("%s: bit %d is not %v", name, i, want)
				return
			}
		}
	}
	for name, form := range map[string]struct {
		to       func(mth.Mask, []T, []T)
		scalarTo func(mth.Mask, []T, T)
		holds    func(x, y T) bool
	}{
		"Less":         {mth.LessTo[T], mth.LessScalarTo[T], func(x, y T) bool { return x < y }},
		"LessEqual":    {mth.LessEqualTo[T], mth.LessEqualScalarTo[T], func(x, y T) bool { return x <= y }},
		"Greater":      {mth.GreaterTo[T], mth.GreaterScalarTo[T], func(x, y T) bool { return x > y }},
		"GreaterEqual": {mth.GreaterEqualTo[T], mth.GreaterEqualScalarTo[T], func(x, y T) bool { return x >= y }},
		"Equal":        {mth.EqualTo[T], mth.EqualScalarTo[T], func(x, y T) bool { return x == y }},
		"NotEqual":     {mth.NotEqualTo[T], mth.NotEqualScalarTo[T], func(x, y T) bool { return x != y }},
	} {
		expect(name, func() { form.to(c.out, c.x, c.y) }, func(i int) bool { return form.holds(c.x[i], c.y[i]) })
		if len(c.y) > 0 {
			expect(name+"Scalar", func() { form.scalarTo(c.out, c.x, c.y[0]) }, func(i int) bool { return form.holds(c.x[i], c.y[0]) })
		}
	}
	expect("IsNaN", func() { mth.IsNaNTo(c.out, c.x) }, func(i int) bool { return c.x[i] != c.x[i] })
}

func (c columns[T]) testReductions(t *testing.T) {
	var selected []T
	var size float64
	for i, x := range c.x {
		if c.mask.At(i) {
			selected, size = append(selected, x), size+math.Abs(float64(x))
		}
	}
	for name, pair := range map[string][2]T{
		"precise.SumWhere": {precise.SumWhere(c.x, c.mask), precise.Sum(selected)},
		"MinOfWhere":       {mth.MinOfWhere(c.x, c.mask), mth.MinOf(selected)},
		"MaxOfWhere":       {mth.MaxOfWhere(c.x, c.mask), mth.MaxOf(selected)},
		"MaxOfWhere, all":  {mth.MaxOfWhere(c.x, mth.Mask{}), mth.MaxOf(c.x)},
	} {
		if !identical(pair[0], pair[1]) {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	epsilon := 0x1p-52
	if T(1+0x1p-30) == 1 {
		epsilon = 0x1p-23
	}
	if got, want := mth.SumWhere(c.x, c.mask), precise.Sum(selected); !identical(got, want) && !(math.Abs(float64(got-want)) <= 16*epsilon*size) {
		t.Errorf("SumWhere is %v, want %v", got, want)
	}
	indexOf := func(value T) int { return slices.IndexFunc(c.x, func(x T) bool { return identical(x, value) }) }
	if got, want := [...]int{mth.ArgMin(c.x), mth.ArgMax(c.x)}, [...]int{indexOf(mth.MinOf(c.x)), indexOf(mth.MaxOf(c.x))}; got != want {
		t.Errorf("ArgMin and ArgMax are %v, want %v", got, want)
	}
}

func (c columns[T]) testConversions(t *testing.T) {
	narrow, wide := make([]float32, len(c.x)), make([]float64, len(c.x))
	mth.ConvertTo(narrow, c.x)
	mth.ConvertTo(wide, c.x)
	mth.ConvertTo(c.dst, narrow)
	for i, x := range c.x {
		if !identical(narrow[i], float32(x)) || !identical(wide[i], float64(x)) || !identical(c.dst[i], T(float32(x))) {
			t.Errorf("%v converts to %v, %v and back to %v", x, narrow[i], wide[i], c.dst[i])
			return
		}
	}
}

func (c columns[T]) testAddScaled(t *testing.T) {
	const alpha = -0.3
	mth.AddScaledTo(c.dst, c.y, alpha, c.x)
	for i := range min(len(c.x), 200) {
		want := c.y[i] + T(alpha*c.x[i])
		if want-want == 0 && want != 0 {
			exact := new(big.Float).SetPrec(2200).Mul(big.NewFloat(float64(T(alpha))), big.NewFloat(float64(c.x[i])))
			exact.Add(exact, big.NewFloat(float64(c.y[i])))
			wide, _ := exact.Float64()
			narrow, _ := exact.Float32()
			if want = T(wide); T(1+0x1p-30) == 1 {
				want = T(narrow)
			}
		}
		if !identical(c.dst[i], want) {
			t.Errorf("%v + %v*%v is %v, want %v", c.y[i], alpha, c.x[i], c.dst[i], want)
			return
		}
	}
}

func (c columns[T]) testSelect(t *testing.T) {
	want := slices.Clone(c.y)
	for i, x := range c.x {
		if c.mask.At(i) {
			want[i] = x
		}
	}
	for _, dst := range [][]T{c.dst, c.x, c.y} {
		if mth.SelectTo(dst, c.x, c.y, c.mask); !slices.EqualFunc(dst, want, identical) {
			t.Error("SelectTo takes the wrong elements")
		}
	}
}

func TestExtremeIsFoundInEveryStretch(t *testing.T) {
	x := make([]float32, 3*8192+5)
	for i := len(x) - 1; i > 0; i -= 4099 {
		if x[i] = -1; mth.ArgMin(x) != i || mth.ArgMax(x) != 0 {
			t.Fatalf("the extremes are at %d and %d, want %d and 0", mth.ArgMin(x), mth.ArgMax(x), i)
		}
	}
}

func TestColumnToolsCheckFirst(t *testing.T) {
	x, y, mask := []float64{1, 2, 3}, []float64{4, 5, 6, 7}, mth.NewMask(16)
	for want, call := range map[string]func(){
		"mth.LessTo: the slices differ in length (lengths 3, 4)":     func() { mth.LessTo(mask, x, y) },
		"mth.IsNaNTo: a destination mask has no bits":                func() { mth.IsNaNTo(mth.Mask{}, x) },
		"mth.EqualScalarTo: a destination mask must start on a byte": func() { mth.EqualScalarTo(mask.From(4), x, 1) },
		"mth.GreaterTo: the mask covers 2":                           func() { mth.GreaterTo(mth.NewMask(2), x, x) },
		"mth.SelectTo: the mask covers 2":                            func() { mth.SelectTo(x, x, y[1:], mask.From(14)) },
		"mth.SelectTo: a destination overlaps":                       func() { mth.SelectTo(y[1:], x, y[:3], mask) },
		"precise.SumWhere: the mask covers 2":                        func() { precise.SumWhere(x, mask.From(14)) },
		"mth.AddScaledTo: the slices differ":                         func() { mth.AddScaledTo(x, x, 2, y) },
		"mth.ConvertTo: the slices differ":                           func() { mth.ConvertTo(x, make([]float32, 2)) },
	} {
		testkit.Refuses(t, call, []string{want}, x, y)
	}
	if slices.Max(mask.Bits) != 0 {
		t.Error("a call wrote to the mask before its panic")
	}
}

func TestColumnToolsDoNotAllocate(t *testing.T) {
	if allocations := testing.AllocsPerRun(2, func() {
		var x, y [70]float64
		var narrow [70]float32
		var bits [9]byte
		mask := mth.Mask{Bits: bits[:]}
		mth.LessEqualTo(mask, x[:], y[:])
		mth.SelectTo(x[:], x[:], y[:], mask)
		mth.AddScaledTo(x[:], x[:], mth.SumWhere(x[:], mask)+mth.MinOfWhere(y[:], mask), y[:])
		mth.ConvertTo(narrow[:mth.ArgMax(x[:])], x[:0])
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

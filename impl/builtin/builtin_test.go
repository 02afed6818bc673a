package builtin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// anySize returns a number of any length, often with runs of equal bits, which make ties.
func anySize(r *rand.Rand) uint64 {
	n := r.Uint64()
	if r.IntN(2) == 0 {
		n = n<<r.IntN(64) + uint64(r.IntN(3)-1)
	}
	if n >>= r.IntN(64); r.IntN(4) == 0 {
		return -n
	}
	return n
}

func expect[T comparable](t *testing.T, name string, got, want T, a, b uint64) {
	if got != want {
		t.Fatalf("%s of %#x, %#x gives %v, want %v", name, a, b, got, want)
	}
}

func TestIntegersAgreeWithGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300000 {
		a, b := anySize(r), anySize(r)
		if r.IntN(4) == 0 {
			a = b*anySize(r) + uint64(r.IntN(3)-1)
		}
		count := uint32(b % 70)
		expect(t, "ShiftLeft", ShiftLeft(a, count), a<<count, a, b)
		expect(t, "ShiftRight", ShiftRight(int64(a), count), int64(a)>>count, a, b)
		expect(t, "ShiftRight", ShiftRight(uint32(a), uint32(b)), uint32(a)>>uint32(b), a, b)
		expect(t, "Int64ToFloat64", Int64ToFloat64(int64(a)), float64(int64(a)), a, 0)
		expect(t, "Uint64ToFloat64", Uint64ToFloat64(a), float64(a), a, 0)
		expect(t, "Int64ToFloat32", Int64ToFloat32(int64(a)), float32(int64(a)), a, 0)
		expect(t, "Uint64ToFloat32", Uint64ToFloat32(a), float32(a), a, 0)
		if x := float64(int64(a)) / 4; math.Abs(x) < 1<<63 {
			expect(t, "Float64ToInt64", Float64ToInt64(x), int64(x), a, 0)
		}
		if x := float64(a); x < 1<<64 {
			expect(t, "Float64ToInt64", uint64(Float64ToInt64(x)), uint64(x), a, 0)
		}
		if b != 0 {
			expect(t, "DivideUint64", DivideUint64(a, b), a/b, a, b)
			expect(t, "DivideInt64", DivideInt64(int64(a), int64(b)), int64(a)/int64(b), a, b)
		}
		if int32(b) != 0 {
			expect(t, "DivideInt32", DivideInt32(int32(a), int32(b)), int32(a)/int32(b), a, b)
		}
	}
}

func TestExtremesAgreeWithGo(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 1, -1, 2.5, math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN()}
	for _, x := range values {
		for _, y := range values {
			for i, pair := range [][2]float64{
				{Min(x, y), min(x, y)}, {Max(x, y), max(x, y)}, {MathMin(x, y), math.Min(x, y)}, {MathMax(x, y), math.Max(x, y)},
				{float64(Min(float32(x), float32(y))), min(x, y)},
			} {
				got, want := pair[0], pair[1]
				if math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
					t.Errorf("function %d of %g, %g gives %g, want %g", i, x, y, got, want)
				}
			}
		}
	}
}

func TestComplexQuotientsAreGos(t *testing.T) {
	// These need no rounding before the last division, so it does not matter whether Go's own code fuses.
	parts := []float64{0, math.Copysign(0, -1), 1, -1, 2, -8, 0.5, math.Inf(1), math.Inf(-1), math.NaN()}
	var numbers []complex128
	for _, re := range parts {
		for _, im := range parts {
			numbers = append(numbers, complex(re, im))
		}
	}
	for _, z := range numbers {
		for _, w := range numbers {
			if got, want := fmt.Sprint(Divide128(z, w)), fmt.Sprint(z/w); got != want {
				t.Errorf("%v / %v is %s, want %s", z, w, got, want)
			}
		}
	}
}

package op

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestExponentOperationsAgreeWithMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, x := range []float64{0, math.Inf(1), math.NaN(), 1, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64} {
		checkExponentOperations(t, x, 3)
		checkExponentOperations(t, float32(-x), -1.5)
	}
	for range 100000 {
		k := random.Float64() - 0.5
		checkExponentOperations(t, math.Float64frombits(random.Uint64()), 5000*k)
		checkExponentOperations(t, math.Float32frombits(random.Uint32()), float32(700*k))
	}
}

func checkExponentOperations[T Float](t *testing.T, x, k T) {
	fraction, _ := math.Frexp(math.Abs(float64(x)))
	if x == 0 || math.IsInf(fraction, 0) {
		fraction = 0.5
	}
	got := [...]T{Scale(x, k), Exponent(x), Mantissa(x)}
	want := [...]T{T(math.Ldexp(float64(x), int(math.Floor(float64(k))))), T(math.Logb(float64(x))), T(2 * fraction)}
	for i, y := range got {
		if math.Float64bits(float64(y)) != math.Float64bits(float64(want[i])) && (y == y || want[i] == want[i]) {
			t.Fatalf("x = %x, k = %g: got %x, want %x", x, k, got, want)
		}
	}
}

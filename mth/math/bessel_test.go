package math_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/mth/math"
)

// checkBessel calls try for each kind. Its check demands the nearest float, which no other
// implementation can better.
func checkBessel(t *testing.T, try func(f func(int, float64) float64, check func(n int, x float64))) {
	for name, f := range map[string]func(int, float64) float64{"jn": math.Jn, "yn": math.Yn} {
		truth, err := mpfr.Bessel(name)
		if errors.Is(err, mpfr.ErrMissing) && os.Getenv("CI") != "true" {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		try(f, func(n int, x float64) {
			if got, want := f(n, x), truth(n, x); !want.Within(got, 0.5) {
				t.Errorf("%s(%d, %x) = %x, want %x", name, n, x, got, want.Nearest)
			}
		})
	}
}

func TestBesselAtThresholds(t *testing.T) {
	checkBessel(t, func(_ func(int, float64) float64, check func(int, float64)) {
		for _, n := range []int{0, 1, -1, 2, -3, 6, 7, 8, 47, 48, 49} {
			order := math.Max(math.Abs(float64(n)), 1)
			for _, edge := range []float64{0x3p-1074, 0x1p-1022, 0x1p-536, 0x1p-512, 0x1p-64, 2, 48, order, order * order, 0x1p1023} {
				for _, x := range []float64{math.Nextafter(edge, 0), edge, math.Nextafter(edge, math.Inf(1)), -edge} {
					check(n, x)
				}
			}
		}
	})
}

// TestBesselAtTiesOfTheFirstTerm tries arguments whose square has 54 bits.
func TestBesselAtTiesOfTheFirstTerm(t *testing.T) {
	checkBessel(t, func(_ func(int, float64) float64, check func(int, float64)) {
		for exponent := -130; exponent < -50; exponent++ {
			check(2, math.Ldexp(float64(1<<27+2*exponent+1), exponent))
		}
	})
}

func TestBesselOnRandomArguments(t *testing.T) {
	checkBessel(t, func(_ func(int, float64) float64, check func(int, float64)) {
		random := rand.New(rand.NewPCG(1, 1))
		for range 200 {
			low, high := random.IntN(2), random.IntN(120)
			check(low, 60*random.Float64())
			check(low, math.Ldexp(1+random.Float64(), random.IntN(2097)-1074))
			check(high, 2*float64(high+1)*random.Float64())
			check(high, math.Ldexp(1+random.Float64(), random.IntN(40)-32))
			check(high, math.Ldexp(1+random.Float64(), 20+random.IntN(1000)))
		}
	})
}

// TestBesselBesideZeros finds the floats around each change of sign, where most bits cancel.
func TestBesselBesideZeros(t *testing.T) {
	checkBessel(t, func(f func(int, float64) float64, check func(int, float64)) {
		for _, n := range []int{0, 1, 6, 20} {
			for start := 0.5; start < 64; start++ {
				lo, hi := start, start+1
				negative := f(n, lo) < 0
				if negative == (f(n, hi) < 0) {
					continue
				}
				for math.Nextafter(lo, hi) < hi {
					if middle := (lo + hi) / 2; negative == (f(n, middle) < 0) {
						lo = middle
					} else {
						hi = middle
					}
				}
				check(n, lo)
				check(n, hi)
			}
		}
	})
}

// TestBesselAtTheEndOfTheRange walks through the subnormal values of J and the overflow of Y, to
// beyond where the recurrence is spared.
func TestBesselAtTheEndOfTheRange(t *testing.T) {
	checkBessel(t, func(_ func(int, float64) float64, check func(int, float64)) {
		for x := 85.0; x < 125; x += 2 {
			check(550, x)
		}
	})
}

func TestBesselOfExtremeOrders(t *testing.T) {
	for _, n := range []int{math.MaxInt, math.MinInt} {
		if j, y := math.Jn(n, 1e6), math.Yn(n, 1e6); j != 0 || !math.IsInf(y, -1) {
			t.Errorf("the order %d gives %v and %v at 1e6, want 0 and -Inf", n, j, y)
		}
		// So far out, the functions depend only on the order modulo 4.
		if got, want := math.Jn(n, 1e300), math.Jn(n&3, 1e300); got != want {
			t.Errorf("Jn(%d, 1e300) = %x, want %x", n, got, want)
		}
	}
}

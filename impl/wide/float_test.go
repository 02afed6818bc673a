package wide_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl/wide"
)

func TestMod(t *testing.T) {
	for _, x := range []float64{0, 0x1p-1074, 0.75, 3.999, 4, 4.5, -13.25, 1e15 + 0.5, -0x1p52 - 1, 0x1p256, 1e300} {
		for _, n := range []int32{-1, 0, 2, 3} {
			if got, want := wide.From(x).Mod(n).Float64(), math.Mod(x, math.Ldexp(1, int(n))); got != want {
				t.Errorf("%g modulo 2^%d = %g, want %g", x, n, got, want)
			}
		}
	}
	if got := wide.From(0x1p250).Add(wide.From(6.5)).Mod(2).Float64(); got != 2.5 {
		t.Errorf("2^250 + 6.5 modulo 4 = %g", got)
	}
}

package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func TestComplexMul(t *testing.T) {
	verify.Complex(t, "mul", complexDivSpec(parts64), complexDivSpec(parts128, 0x1p-450, 0x1p-400, 0x1p400, 0x1p512))
}

// The bound is in ULPs of the larger part, and so says nothing of these.
func TestComplexMulKeepsExactProductsAndSignedZeros(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	for _, a := range complexAlgorithms(t, "mul") {
		for _, c := range []struct{ z, w, want complex128 }{
			{1 + 2i, 3 + 4i, -5 + 10i},
			{complex(2, minusZero), complex(3, minusZero), complex(6, minusZero)},
			{-2, 0, complex(minusZero, 0)},
			{1i, 1i, -1},
		} {
			if got := a.of(c.z, c.w); !ulp.SameComplex(got, c.want) {
				t.Errorf("%s(%v, %v) = %v, want %v", a.Name, c.z, c.w, got, c.want)
			}
		}
		x, y := a.parts.round(math.Pi), a.parts.round(math.E)
		if got := a.of(complex(x, y), complex(x, -y)); imag(got) != 0 {
			t.Errorf("%s of a number and its conjugate is %v", a.Name, got)
		}
	}
}

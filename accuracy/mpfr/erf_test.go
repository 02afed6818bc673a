package mpfr

import (
	"math"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Each formula is checked by a way that takes only MPFR's own functions, with far more bits.
func TestFormulasAgreeWithMPFR(t *testing.T) {
	if err := Available(); err != nil {
		t.Skip(err)
	}
	const checkLimbs = 12
	plainNormCDF := func(x Real) Real { return x.neg().Div(x.like(2).Apply("sqrt")).Apply("erfc").scale(-1) }
	cases := []struct {
		name   string
		inputs []float64
		// sides returns two numbers that are equal if y is the function of x.
		sides func(x, y Real) (left, right Real)
	}{
		{"erfcx", []float64{-26.6, -1, 1e-20, 0.7, 11.9, 12.1, 18.4, 30, 1e4},
			func(x, y Real) (Real, Real) { return y, x.Mul(x).Apply("exp").Mul(x.Apply("erfc")) }},
		{"normcdf", []float64{-38.4, -26, -17.1, -9, -1e-20, 0.3, 8},
			func(x, y Real) (Real, Real) { return y, plainNormCDF(x) }},
		{"erfinv", []float64{-0.99, 0x1p-1074, 1e-9, 0.49, 0.5, 1 - 0x1p-53},
			func(x, y Real) (Real, Real) { return x, y.Apply("erf") }},
		{"erfcinv", []float64{0x1p-1074, 1e-170, 1e-17, 0.5, 1 - 0x1p-53, 1.3, 2 - 0x1p-52},
			func(x, y Real) (Real, Real) { return x, y.Apply("erfc") }},
		{"norminv", []float64{0x1p-1074, 1e-70, 0.025, 0.5 + 0x1p-53, 0.975},
			func(x, y Real) (Real, Real) { return x, plainNormCDF(y) }},
	}
	for _, c := range cases {
		for _, x := range c.inputs {
			for _, limbs := range []int{realLimbs, 7} {
				y, _ := definitions[c.name].formula(realOf(x, limbs))
				widened := realOf(1, checkLimbs).Mul(y)
				left, right := c.sides(realOf(x, checkLimbs), widened)
				mayLose := int64(56)
				if strings.HasSuffix(c.name, "inv") {
					mayLose += 2*max(y.exponent, 0) + 1 // erfc magnifies an error of y by 2y²
				}
				if miss := left.Sub(right); miss.exponent > left.exponent-y.precision+mayLose {
					t.Errorf("%s(%g) has %d of %d bits", c.name, x, left.exponent-miss.exponent, y.precision)
				}
			}
		}
	}
}

func TestSpecialValuesOfFormulas(t *testing.T) {
	if err := Available(); err != nil {
		t.Skip(err)
	}
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	for name, pairs := range map[string][][2]float64{
		"erfcx":   {{0, 1}, {inf, 0}, {-inf, inf}, {-1e300, inf}, {nan, nan}},
		"normcdf": {{0, 0.5}, {inf, 1}, {-inf, 0}, {-1e300, 0}, {1e300, 1}, {nan, nan}, {-9, 0x1.0a7afbb1ee67cp-63}},
		"erfinv":  {{0, 0}, {minusZero, minusZero}, {1, inf}, {-1, -inf}, {1.5, nan}, {-inf, nan}, {nan, nan}},
		"erfcinv": {{0, inf}, {minusZero, inf}, {1, 0}, {2, -inf}, {-1e-300, nan}, {3, nan}, {nan, nan}},
		"norminv": {{0, -inf}, {minusZero, -inf}, {0.5, 0}, {1, inf}, {-1e-300, nan}, {2, nan}, {nan, nan}},
	} {
		f, err := New(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range pairs {
			if got := f.Truth(0, isa.Float64, ulp.Input{X: [4]float64{pair[0]}}).Nearest; !ulp.Same(got, pair[1]) {
				t.Errorf("%s(%g) = %x, want %x", name, pair[0], got, pair[1])
			}
		}
	}
}

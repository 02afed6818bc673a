package impl_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// complexPowBases draws the bases whose logarithm is hardest, and some plain ones.
func complexPowBases(f partFormat) []verify.Region {
	return []verify.Region{
		verify.Polar(verify.Uniform(0.5, 2), anyAngle), verify.Polar(f.nearOne(), anyAngle), eitherWay(f.unitCircle()),
		verify.Over(f.nearOne(), verify.LogUniform(f.epsilon*f.epsilon, 1).Signed()),
		verify.Over(verify.Uniform(1, 1), verify.LogUniform(0x1p-56, 0x1p-10).Signed()),
		verify.Over(verify.Uniform(1, 1), f.tiny()),
		verify.Over(f.anySize(), f.anySize()),
	}
}

// aimedAt gives each base the exponent that brings w log z to where target says.
func aimedAt(f partFormat, base, target verify.Region) verify.Region {
	return func(r *rand.Rand) ulp.Input {
		in, goal := base(r), target(r)
		x, y := f.round(in.X[0]), f.round(in.X[1])
		w := complex(goal.X[0], goal.X[1]) / cmplx.Log(complex(x, y))
		return verify.At(x, y, real(w), imag(w))
	}
}

func complexPowSpec(f partFormat) (spec verify.Spec) {
	overflow, underflow := math.Log(f.greatest), math.Log2(f.least)*math.Ln2
	turns := verify.Uniform(-650, 650)
	for _, base := range complexPowBases(f) {
		spec.Regions = append(spec.Regions,
			aimedAt(f, base, verify.Over(verify.Uniform(-overflow, overflow), turns)),
			aimedAt(f, base, verify.Over(verify.Uniform(-2, 2), verify.Uniform(900, 1000).Signed())),
			aimedAt(f, base, verify.Over(verify.Uniform(overflow-2, 2-underflow).Signed(), turns)))
	}
	spec.Inputs = []ulp.Input{verify.At(0, 1, 0, 1), verify.At(-8, 0, 1.0/3, 0), verify.At(-1, 0, 0.5, 0), verify.At(-1, math.Copysign(0, -1), 0.5, 0)}
	return spec
}

func TestComplexPow(t *testing.T) {
	verify.Complex(t, "pow", complexPowSpec(parts64), complexPowSpec(parts128))
}

// complexPowForms holds every form of one type's power.
func complexPowForms[C complex64 | complex128](forms ...func(z, w C) C) (widened []func(z, w complex128) complex128) {
	for _, form := range forms {
		widened = append(widened, func(z, w complex128) complex128 { return complex128(form(C(z), C(w))) })
	}
	return widened
}

// Beyond the promise of accuracy, the modulus must still be right.
func TestComplexPowOfHugeExponents(t *testing.T) {
	check := func(f partFormat, forms []func(z, w complex128) complex128) {
		for _, w := range []float64{1e4, 1e7, 1e10, 1e13, 1e17, 1e25, f.greatest / 1000, f.greatest} {
			for _, c := range []struct {
				z, w    complex128
				modulus float64
			}{
				{-1, complex(w, 0), 1}, {1i, complex(-w, 0), 1}, {1e30, complex(0, w), 1},
				{3 + 4i, complex(w, 0), math.Inf(1)}, {3 + 4i, complex(-w, 0), 0},
				{-1e30, complex(w, w), math.Inf(1)}, {-20, complex(w, w), 0}, {-1, complex(1, -w), math.Inf(1)},
			} {
				for i, form := range forms {
					got := form(c.z, c.w)
					if modulus := cmplx.Abs(got); math.IsNaN(real(got)) || math.IsNaN(imag(got)) || modulus != c.modulus && !(math.Abs(modulus/c.modulus-1) < 4*f.epsilon) {
						t.Errorf("form %d: %v^%v = %v, want a modulus of %v", i, c.z, c.w, got, c.modulus)
					}
				}
			}
		}
	}
	check(parts64, complexPowForms(impl.ComplexPowFast64, fused.ComplexPowFast64))
	check(parts128, complexPowForms(impl.ComplexPowFast128, fused.ComplexPowFast128, impl.ComplexPowPrecise128))
}

func complexPowiSpec(f partFormat, bits int) (spec verify.Spec) {
	overflow, underflow := math.Log(f.greatest), math.Log2(f.least)*math.Ln2
	for _, base := range complexPowBases(f) {
		for _, size := range []verify.Distribution{verify.LogUniform(1, 1000), verify.Uniform(overflow-2, 2-underflow)} {
			spec.Regions = append(spec.Regions, func(r *rand.Rand) ulp.Input {
				in := base(r)
				n := size(r) / cmplx.Abs(cmplx.Log(complex(f.round(in.X[0]), f.round(in.X[1]))))
				in.N = (int64(min(n, math.Ldexp(0.99, bits-1))) + r.Int64N(3)) * (2*r.Int64N(2) - 1)
				return in
			})
		}
	}
	for _, n := range []int64{1<<22 - 1, -1<<22 + 1, 1 << 22, -1 << (bits - 1), 1<<(bits-1) - 1} {
		spec.Inputs = append(spec.Inputs, ulp.Input{X: [4]float64{1, 0x1p-27}, N: n}, ulp.Input{X: [4]float64{1, 0x1.8p-55}, N: n},
			ulp.Input{X: [4]float64{1 + 0x1p-16, 0x1.9p-13}, N: n})
	}
	for _, n := range []int64{1, -1, 2, -2, 3, -3} { // both sides of where scaling starts
		for _, size := range []float64{0x1p450, 0x1p-450, 0x1p225, 0x1p-225, 0x1p150, 0x1p-150} {
			spec.Inputs = append(spec.Inputs, ulp.Input{X: [4]float64{0.6 * size, 0.79 * size}, N: n}, ulp.Input{X: [4]float64{0.6 * size, 0.81 * size}, N: n})
		}
	}
	return spec
}

func TestComplexPowi(t *testing.T) {
	verify.Complex(t, "powi", complexPowiSpec(parts64, 32), complexPowiSpec(parts128, 32))
}

func TestComplexPowk(t *testing.T) {
	verify.Complex(t, "powk", complexPowiSpec(parts64, 64), complexPowiSpec(parts128, 64))
}

// complexPowiForms calls every form of the integer power that can take n.
func complexPowiForms(z complex128, n int64) []complex128 {
	short := complex64(z)
	results := []complex128{
		complex128(impl.ComplexPowkFast64(short, n)), complex128(fused.ComplexPowkFast64(short, n)),
		impl.ComplexPowkFast128(z, n), fused.ComplexPowkFast128(z, n), impl.ComplexPowkPrecise128(z, n),
	}
	if m := int32(n); int64(m) == n {
		results = append(results, complex128(impl.ComplexPowiFast64(short, m)), complex128(fused.ComplexPowiFast64(short, m)),
			impl.ComplexPowiFast128(z, m), fused.ComplexPowiFast128(z, m), impl.ComplexPowiPrecise128(z, m))
	}
	return results
}

func TestComplexPowiIsExact(t *testing.T) {
	check := func(z complex128, n int64, want complex128) {
		for i, got := range complexPowiForms(z, n) {
			if got != want {
				t.Errorf("form %d: %v^%d = %v, want %v", i, z, n, got, want)
			}
		}
	}
	for x := -6.0; x <= 6; x++ {
		for y := -6.0; y <= 6; y++ {
			z, power := complex(x, y), 1+0i
			for n := int64(0); n < 50 && cmplx.Abs(power) < 1<<24; n++ {
				check(z, n, power)
				power *= z
			}
		}
	}
	inf := math.Inf(1)
	check(1+1i, -2, -0.5i)
	check(-2, -3, -0.125)
	check(1+1i, 200, 0x1p100)
	check(1i, 1001, 1i)
	check(1i, math.MaxInt64, -1i)
	check(-1, math.MinInt64, 1)
	check(-2, math.MaxInt32, complex(-inf, 0))
	check(2i, math.MinInt64, 0)
	check(complex(0, inf), 3, complex(0, -inf))
	check(0, -1, complex(inf, 0))
}

func TestComplexPowiKeepsZeroParts(t *testing.T) {
	for _, z := range []complex128{-0.9, 1.1i, 0.7 + 0.7i, 0.6 - 0.6i} {
		for n := int64(-100); n <= 100; n += 2 {
			for i, got := range complexPowiForms(z, n) {
				if (real(got) == 0) == (imag(got) == 0) {
					t.Errorf("form %d: %v^%d = %v, want one zero part", i, z, n, got)
				}
			}
		}
	}
}

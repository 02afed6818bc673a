package impl_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// complexAlgorithm is an algorithm of two complex arguments, or of one and an exponent.
type complexAlgorithm struct {
	verify.Algorithm
	parts partFormat
}

// complexAlgorithms lists those of a function, for both types, with and without FMA.
func complexAlgorithms(t *testing.T, name string) (algorithms []complexAlgorithm) {
	f := verify.Table(t, tables.Complex, name)
	for i, parts := range []partFormat{parts64, parts128} {
		for _, a := range verify.Algorithms(f, f.Elems()[i]) {
			algorithms = append(algorithms, complexAlgorithm{a, parts})
		}
	}
	return algorithms
}

// of takes an integer exponent from the real part of w.
func (a complexAlgorithm) of(z, w complex128) complex128 {
	in := verify.At(real(z), imag(z), real(w), imag(w))
	in.N = int64(real(w))
	return a.at(in)
}

func (a complexAlgorithm) at(in ulp.Input) complex128 {
	parts := a.Compute(in)
	return complex(parts[0], parts[1])
}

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
	// Beyond the vector code, up to the end of the promise.
	far := verify.LogUniform(900, 0x1p64).Signed()
	for _, base := range complexPowBases(f) {
		spec.Regions = append(spec.Regions,
			aimedAt(f, base, verify.Over(verify.Uniform(-2, 2), far)),
			aimedAt(f, base, verify.Over(verify.LogUniform(900, 0x1p21).Signed(), verify.LogUniform(0x1p-30, 0x1p21).Signed())),
			aimedAt(f, base, verify.Over(far, far)))
	}
	// Rounding those exponents moves the modulus out of range. These keep it there.
	spec.Regions = append(spec.Regions,
		complexPairs(eitherWay(f.unitCircle()), verify.Over(verify.LogUniform(100, 100/f.epsilon).Signed(), verify.Uniform(-1, 1))),
		complexPairs(eitherWay(verify.Over(verify.Uniform(1, 1), verify.LogUniform(0x1p-60, 0x1p-10))), verify.Over(far)),
		complexPairs(verify.Over(verify.LogUniform(f.least, f.greatest)), verify.Over(verify.Uniform(-0.5, 0.5), far)))
	spec.Inputs = []ulp.Input{verify.At(0.6, 0.8, 1e7, 0), verify.At(0.6, 0.8, 1e6+0.5, 0), verify.At(0.6, 0.8, 1e17, 0), verify.At(0, 1, 0, 1), verify.At(-8, 0, 1.0/3, 0), verify.At(-1, 0, 0.5, 0), verify.At(-1, math.Copysign(0, -1), 0.5, 0)}
	return spec
}

func TestComplexPow(t *testing.T) {
	verify.Complex(t, "pow", complexPowSpec(parts64), complexPowSpec(parts128))
}

// Beyond the promise of accuracy, the modulus must still be right.
func TestComplexPowOfHugeExponents(t *testing.T) {
	type powerCase struct {
		z, w    complex128
		modulus float64
	}
	inf := math.Inf(1)
	for _, a := range complexAlgorithms(t, "pow") {
		cases := []powerCase{
			// The terms of the real part of w log z are near 2^61, and cancel to -1/48.
			{1 + 0x1p-32i, 0x1p126 + 0x1p93i, math.Exp(-1.0 / 48)},
			{-1, 0x1p100 + 2i, math.Exp(-2 * math.Pi)},
			{1i + 0x1p-50, 0x1p101, math.E},
		}
		if a.parts.greatest == math.MaxFloat64 {
			cases = append(cases, powerCase{1 + 0x1p-250i, 0x1p1000 + 0x1p749i, math.Exp(-1.0 / 12)})
		}
		for _, w := range []float64{1e4, 1e7, 1e10, 1e13, 1e17, 1e25, a.parts.greatest / 1000, a.parts.greatest} {
			w = a.parts.round(w)
			cases = append(cases, []powerCase{
				{-1, complex(w, 0), 1}, {1i, complex(-w, 0), 1}, {0x1p100, complex(0, w), 1},
				{3 + 4i, complex(w, 0), inf}, {3 + 4i, complex(-w, 0), 0},
				{-0x1p100, complex(w, w), inf}, {-20, complex(w, w), 0}, {-1, complex(1, -w), inf},
			}...)
		}
		for _, c := range cases {
			got := a.of(c.z, c.w)
			modulus := cmplx.Abs(got)
			isRight := modulus == c.modulus || math.Abs(modulus/c.modulus-1) < 4*a.parts.epsilon
			if math.IsNaN(real(got)) || math.IsNaN(imag(got)) || !isRight {
				t.Errorf("%s(%v, %v) = %v, want a modulus of %v", a.Name, c.z, c.w, got, c.modulus)
			}
		}
	}
}

func TestComplexPowOfAnIntegerIsPowk(t *testing.T) {
	pow, powk := verify.Table(t, tables.Complex, "pow"), verify.Table(t, tables.Complex, "powk")
	random := rand.New(rand.NewPCG(1, 1))
	special := func(r *rand.Rand) float64 { return []float64{0, 1, 2, math.Inf(1), math.NaN()}[r.IntN(5)] }
	specials := verify.Over(verify.Distribution(special).Signed(), verify.Distribution(special).Signed())
	for i, parts := range []partFormat{parts64, parts128} {
		rows, powkRows := pow.Rows[pow.Elems()[i]], powk.Rows[pow.Elems()[i]]
		for _, base := range slices.Repeat(append(complexPowBases(parts), specials, specials), 100) {
			z := base(random)
			n := parts.round(math.Trunc(verify.LogUniform(0.5, math.Ldexp(1, 1+random.IntN(62))).Signed()(random)))
			in := ulp.Input{X: [4]float64{parts.round(z.X[0]), parts.round(z.X[1]), n}, N: int64(n)}
			for _, level := range []isa.Level{isa.Generic, isa.AVX2} {
				for mode := range isa.NumModes {
					cell := rows[level][level.Widest()].Cells[mode]
					got, want := reference.Of(cell)(in), reference.Of(powkRows[level][level.Widest()].Cells[mode])(in)
					if !ulp.Same(got[0], want[0]) || !ulp.Same(got[1], want[1]) {
						t.Fatalf("%s%x = %x, but the integer power is %x", cell, in.X, got, want)
					}
				}
			}
		}
	}
}

func TestOrdinaryComplexPowersStayInVectorCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plane := verify.Over(verify.Uniform(-10, 10), verify.Uniform(-10, 10))
	inf, nan := math.Inf(1), math.NaN()
	inputs := []ulp.Input{
		verify.At(0, 0, 0.5, 0), verify.At(inf, 1, 0.5, 1), verify.At(nan, 1, 1, 1), verify.At(2, 1, inf, 0), verify.At(2, 1, nan, 0),
		verify.At(0.6, 0.8, 1e9, 0), verify.At(3, 4, 2000.5, 0), verify.At(3, 4, -2000.5, 0),
	}
	for range 200 {
		inputs = append(inputs, complexPairs(plane, plane)(random))
	}
	for _, algorithm := range []string{"ComplexPowFast64", "ComplexPowFast128"} {
		for _, in := range inputs {
			if reference.Rare(algorithm, in) {
				t.Errorf("%s%v leaves the vector code", algorithm, in.X)
			}
		}
	}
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
	// With any n, these keep the modulus in range, or next to it.
	for _, base := range []verify.Region{eitherWay(f.unitCircle()), eitherWay(verify.Over(verify.Uniform(1, 1), verify.LogUniform(0x1p-40, 0x1p-10)))} {
		spec.Regions = append(spec.Regions, slices.Repeat([]verify.Region{func(r *rand.Rand) ulp.Input {
			in := base(r)
			in.N = int64(verify.LogUniform(1000, math.Ldexp(0.99, bits-1)).Signed()(r))
			return in
		}}, 3)...)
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

// complexIntegerPowers returns a check of the algorithms of powi, powk and pow.
// It leaves out those that cannot take n.
func complexIntegerPowers(t *testing.T) func(z complex128, n int64, isRight func(got complex128) bool) {
	powi, powk, pow := complexAlgorithms(t, "powi"), complexAlgorithms(t, "powk"), complexAlgorithms(t, "pow")
	return func(z complex128, n int64, isRight func(complex128) bool) {
		t.Helper()
		algorithms := slices.Clip(powk)
		if n == int64(int32(n)) {
			algorithms = append(algorithms, powi...)
		}
		if w := float64(float32(n)); w < 0x1p63 && int64(w) == n {
			algorithms = append(algorithms, pow...)
		}
		for _, a := range algorithms {
			if got := a.at(ulp.Input{X: [4]float64{real(z), imag(z), float64(n)}, N: n}); !isRight(got) {
				t.Errorf("%s(%v, %d) = %v", a.Name, z, n, got)
			}
		}
	}
}

func TestComplexIntegerPowersAreExact(t *testing.T) {
	powers := complexIntegerPowers(t)
	check := func(z complex128, n int64, want complex128) {
		t.Helper()
		powers(z, n, func(got complex128) bool { return got == want })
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
	check(1-1i, 1<<50+2, complex(0, -inf))
	check(complex(0, inf), 3, complex(0, -inf))
	check(complex(0, inf), 1<<50+3, complex(0, -inf))
	check(complex(inf, -0x1p127), 8, complex(inf, -inf))
	check(0, -1, complex(inf, 0))
}

func TestComplexIntegerPowersKeepZeroParts(t *testing.T) {
	powers := complexIntegerPowers(t)
	for _, z := range []complex128{-0.9, 1.1i, 0.7 + 0.7i, 0.6 - 0.6i} {
		for n := int64(-100); n <= 100; n += 2 {
			powers(z, n, func(got complex128) bool { return (real(got) == 0) != (imag(got) == 0) })
		}
	}
}

// A zero part of a power has the sign that it would have if the zero in the base were merely tiny.
func TestComplexIntegerPowersSignTheirZeros(t *testing.T) {
	powers := complexIntegerPowers(t)
	signs := func(z complex128) [2]bool { return [2]bool{math.Signbit(real(z)), math.Signbit(imag(z))} }
	for _, nearby := range []complex128{1 + 1e-3i, 1 - 1e-3i, -1 + 1e-3i, -1 - 1e-3i, 1e-3 + 1i, 1e-3 - 1i, -1e-3 + 1i, -1e-3 - 1i} {
		for _, size := range []float64{1, 3, 0x1p100, 0x1p-100, math.Inf(1)} {
			onAxis := func(part float64) float64 {
				if math.Abs(part) == 1 {
					return part * size
				}
				return part * 0
			}
			for _, n := range []int64{1, 2, 3, 4, 13, 1 << 30, 1 << 45, 1<<45 + 1, 1<<45 + 2, 1<<45 + 3} {
				small := complex(float64(n%4+4), 0) // the signs repeat after four steps
				z := complex(onAxis(real(nearby)), onAxis(imag(nearby)))
				powers(z, n, func(got complex128) bool { return signs(got) == signs(cmplx.Pow(nearby, small)) })
				powers(z, -n, func(got complex128) bool { return signs(got) == signs(cmplx.Pow(nearby, -small)) })
			}
		}
	}
}

func TestComplexFirstPowerIsItsBase(t *testing.T) {
	powers := complexIntegerPowers(t)
	parts := []float64{0, math.Copysign(0, -1), 0x1p-149, -3, 0x1p127, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range parts {
		for _, y := range parts {
			powers(complex(x, y), 1, func(got complex128) bool { return ulp.SameComplex(got, complex(x, y)) })
		}
	}
}

func TestComplexPowKeepsDirections(t *testing.T) {
	minusZero, inf := math.Copysign(0, -1), math.Inf(1)
	for _, a := range complexAlgorithms(t, "pow") {
		for _, c := range []struct{ z, w, want complex128 }{
			{1, 0.5, 1}, {1, -0.5, complex(1, minusZero)},
			{2, 3000.5, complex(inf, 0)}, {2, -3000.5, complex(0, minusZero)},
			{-2, 3000.5, complex(0, inf)},
			{0, 0.5, 0}, {0, -0.5, complex(inf, minusZero)},
			{complex(inf, 0), 0.5, complex(inf, 0)}, {complex(inf, 0), -0.5, complex(0, minusZero)},
			{complex(-inf, 0), 0.5, complex(0, inf)}, {complex(-inf, 0), 0.75, complex(-inf, inf)},
			{complex(1, inf), 2.5, complex(-inf, -inf)},
			{2, complex(inf, 0), complex(inf, 0)},
			{-1, 0x1p73, complex(1, minusZero)}, {1i, 0x1p127, complex(1, minusZero)},
		} {
			if got := a.of(c.z, c.w); !ulp.SameComplex(got, c.want) {
				t.Errorf("%s(%v, %v) = %v, want %v", a.Name, c.z, c.w, got, c.want)
			}
			if got := a.of(cmplx.Conj(c.z), c.w); !ulp.SameComplex(got, cmplx.Conj(c.want)) {
				t.Errorf("%s(%v, %v) = %v, want %v", a.Name, cmplx.Conj(c.z), c.w, got, cmplx.Conj(c.want))
			}
		}
	}
}

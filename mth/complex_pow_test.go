package mth_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
	"github.com/mthintrin/mthintrin/mth/vec"
)

// complexCalls holds one mode's powers and quotients.
type complexCalls[T mth.Complex] struct {
	mode         string
	maxULP       float64
	pow, div     func(z, w T) T
	powTo, divTo func(dst, z, w []T)
	powScalarTo  func(dst, z []T, w T)
	powi         func(z T, n int) T
	powiTo       func(dst, z []T, n []int32)
	powiScalarTo func(dst, z []T, n int)
}

func complexCallsOf[T mth.Complex]() []complexCalls[T] {
	return []complexCalls[T]{
		{
			"fast", 4, mth.ComplexPow[T], mth.ComplexDiv[T], mth.ComplexPowTo[T], mth.ComplexDivTo[T], mth.ComplexPowScalarTo[T],
			mth.ComplexPowi[T], mth.ComplexPowiTo[T, int32], mth.ComplexPowiScalarTo[T],
		},
		{
			"relaxed", 8, relaxed.ComplexPow[T], relaxed.ComplexDiv[T], relaxed.ComplexPowTo[T], relaxed.ComplexDivTo[T], relaxed.ComplexPowScalarTo[T],
			relaxed.ComplexPowi[T], relaxed.ComplexPowiTo[T, int32], relaxed.ComplexPowiScalarTo[T],
		},
		{
			"precise", 1, precise.ComplexPow[T], precise.ComplexDiv[T], precise.ComplexPowTo[T], precise.ComplexDivTo[T], precise.ComplexPowScalarTo[T],
			precise.ComplexPowi[T], precise.ComplexPowiTo[T, int32], precise.ComplexPowiScalarTo[T],
		},
	}
}

// complexRepeats is long enough for a kernel's main loop and its tail.
const complexRepeats = 37

func repeated[T any](x T) []T { return slices.Repeat([]T{x}, complexRepeats) }

// powers returns z^w from every call that can take w.
func (c complexCalls[T]) powers(z, w T) []T {
	dst := make([]T, complexRepeats)
	results := []T{c.pow(z, w)}
	c.powTo(dst, repeated(z), repeated(w))
	results = append(results, dst...)
	// Behind a fraction, an integer exponent reaches the kernel of pow.
	c.powTo(dst, repeated(z), slices.Replace(repeated(w), 0, 1, 0.5))
	results = append(results, dst[1:]...)
	c.powScalarTo(dst, repeated(z), w)
	results = append(results, dst...)
	if n := int32(real(complex128(w))); complex(float64(n), 0) == complex128(w) {
		c.powiTo(dst, repeated(z), repeated(n))
		results = append(results, dst...)
		c.powiScalarTo(dst, repeated(z), int(n))
		results = append(append(results, dst...), c.powi(z, int(n)))
	}
	return results
}

type complexPowerCase struct{ z, w, want complex128 }

func TestLargeComplexPowers(t *testing.T) {
	// The true values are those of the bases as each type rounds them.
	checkLargePowers[complex64](t, 0x1p-23, []complexPowerCase{
		{0.6 + 0.8i, 1e7, 0.69663137169433600347 + 1.0609787058984987952i},
		{0.6 + 0.8i, 1e6 + 0.5, -0.37972767668151688761 - 0.95112869152249631673i},
	})
	checkLargePowers[complex128](t, 0x1p-52, []complexPowerCase{
		{0.6 + 0.8i, 1e7, 0.44554855026545988779 + 0.89525777840822817042i},
		{0.6 + 0.8i, 1e7 + 0.5, -0.0018607117132282423465 + 0.99999826909650673023i},
		{0.6 + 0.8i, 1e18, 185087542.81139311560 + 4394300666.0312044697i},
	})
}

func checkLargePowers[T mth.Complex](t *testing.T, epsilon float64, cases []complexPowerCase) {
	for _, calls := range complexCallsOf[T]() {
		for _, c := range cases {
			larger := max(math.Abs(real(c.want)), math.Abs(imag(c.want)))
			allowed := calls.maxULP * math.Ldexp(epsilon, math.Ilogb(larger))
			for i, got := range calls.powers(T(c.z), T(c.w)) {
				if off := complex128(got) - c.want; !(max(math.Abs(real(off)), math.Abs(imag(off))) <= allowed) {
					t.Fatalf("%s, result %d: %T %v^%v = %v, want %v", calls.mode, i, got, c.z, c.w, got, c.want)
				}
			}
		}
	}
}

func TestExactComplexPowers(t *testing.T) {
	checkExactPowers[complex64](t)
	checkExactPowers[complex128](t)
}

func checkExactPowers[T mth.Complex](t *testing.T) {
	minusZero, inf := math.Copysign(0, -1), math.Inf(1)
	for _, calls := range complexCallsOf[T]() {
		for _, c := range []complexPowerCase{
			{-1, 1e22, complex(1, minusZero)},
			{complex(1, minusZero), 2, complex(1, minusZero)},
			{complex(inf, 0), -1, complex(0, minusZero)},
			{0.1 - 1e-30i, 1, 0.1 - 1e-30i},
			{complex(minusZero, -7), 1, complex(minusZero, -7)},
			{1 + 2i, 3, -11 - 2i},
		} {
			for i, got := range calls.powers(T(c.z), T(c.w)) {
				if !ulp.SameComplex(complex128(got), complex128(T(c.want))) {
					t.Fatalf("%s, result %d: %T %v^%v = %v, want %v", calls.mode, i, got, c.z, c.w, got, c.want)
				}
			}
		}
		results := calls.powers(T(complex(math.Sqrt(5), -math.Sqrt(5))), 12)
		for i, got := range results {
			if z := complex128(got); imag(z) != 0 || got != results[0] || cmplx.Abs(z+1e6) > 1 {
				t.Fatalf("%s, result %d: %T (√5-√5i)^12 = %v, want a real -1e6, the same from every call", calls.mode, i, got, got)
			}
		}
	}
}

func TestComplexPowersAndQuotientsOfVectors(t *testing.T) {
	minusZero := math.Copysign(0, -1)
	z := [4]complex128{-1, complex(1, minusZero), complex(math.Inf(1), 0), 0.1 - 1e-30i}
	w := [4]complex128{1e22, 2, -1, 1}
	want := [4]complex128{complex(1, minusZero), complex(1, minusZero), complex(0, minusZero), 0.1 - 1e-30i}
	finite := [4]complex128{0.1 + 0.7i, 7, 1.1 - 3.3i, 1e-200 + 3e-201i}
	for _, mode := range []vec.Mode{vec.Fast, vec.Relaxed, vec.Precise} {
		checkVectorPowers(t, mode, &z, &w, &want)
		checkVectorPowers(t, mode, (*[2]complex128)(z[1:]), (*[2]complex128)(w[1:]), (*[2]complex128)(want[1:]))
		checkVectorPowers(t, mode, (*[1]complex128)(z[2:]), (*[1]complex128)(w[2:]), (*[1]complex128)(want[2:]))
		checkVectorPowers(t, mode, narrowed(z), narrowed(w), narrowed(want))
		var quotients [4]complex128
		if vec.ComplexDiv(mode, &quotients, &finite, &finite); quotients != [4]complex128{1, 1, 1, 1} {
			t.Errorf("mode %v: %v over itself is %v", mode, finite, quotients)
		}
	}
}

func narrowed(z [4]complex128) *[4]complex64 {
	return &[4]complex64{complex64(z[0]), complex64(z[1]), complex64(z[2]), complex64(z[3])}
}

func checkVectorPowers[V vec.ComplexVector](t *testing.T, mode vec.Mode, z, w, want *V) {
	var got V
	// The text of a number shows the sign of a zero, which == does not.
	if vec.ComplexPow(mode, &got, z, w); fmt.Sprint(got) != fmt.Sprint(*want) {
		t.Errorf("mode %v: %T %v^%v = %v, want %v", mode, got, *z, *w, got, *want)
	}
}

// Integers at the start of w take another way than those behind a fraction.
func TestComplexPowOfMixedExponents(t *testing.T) {
	checkMixedExponents[complex64](t)
	checkMixedExponents[complex128](t)
}

func checkMixedExponents[T mth.Complex](t *testing.T) {
	const count = 300
	for _, calls := range complexCallsOf[T]() {
		for _, firstFraction := range []int{0, 1, 127, 128, 129, 256, count - 1, count} {
			z, w, want := make([]T, count), make([]T, count), make([]T, count)
			for i := range z {
				z[i], w[i] = T(cmplx.Rect(1.25, float64(i))), T(complex(float64(i%21-10), 0))
				want[i] = calls.powi(z[i], i%21-10)
				if i == firstFraction {
					w[i] = 0.5
					want[i] = calls.pow(z[i], 0.5)
				}
			}
			if calls.powTo(w, z, w); !slices.Equal(w, want) {
				t.Errorf("%s: wrong %T powers with a fraction at %d", calls.mode, w[0], firstFraction)
			}
		}
		dst := make([]T, count)
		message := messageOf(func() { calls.powTo(dst, make([]T, count-1), make([]T, count)) })
		if !strings.Contains(message, "ComplexPowTo: the slices differ in length (lengths 300, 299, 300)") || dst[0] != 0 {
			t.Errorf("%s: a short z panicked with %q, and left %v in dst", calls.mode, message, dst[0])
		}
	}
}

func TestComplexNumberOverItself(t *testing.T) {
	checkOverItself[complex64](t)
	checkOverItself[complex128](t)
}

func checkOverItself[T mth.Complex](t *testing.T) {
	z, quotients := make([]T, 500), make([]T, 500)
	for i := range z {
		z[i] = T(cmplx.Rect(math.Exp(float64(i-250)/3), float64(i)))
	}
	for _, calls := range complexCallsOf[T]() {
		calls.divTo(quotients, z, z)
		for i, got := range quotients {
			if scalar := calls.div(z[i], z[i]); got != 1 || scalar != 1 {
				t.Fatalf("%s: %T %v over itself is %v in a slice and %v alone", calls.mode, got, z[i], got, scalar)
			}
		}
	}
}

// BenchmarkComplexPow times each way that a power can take.
func BenchmarkComplexPow(b *testing.B) {
	b.Run("complex64", benchmarkComplexPow[complex64])
	b.Run("complex128", benchmarkComplexPow[complex128])
}

func benchmarkComplexPow[T mth.Complex](b *testing.B) {
	z, dst := make([]T, 1024), make([]T, 1024)
	for i := range z {
		z[i] = T(cmplx.Rect(1, float64(i+1)))
	}
	for _, c := range []struct {
		name string
		w    T
	}{{"ordinary", 1.5 + 0.5i}, {"integer", 3}, {"far", 1e6 + 0.5}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				mth.ComplexPowScalarTo(dst, z, c.w)
			}
		})
	}
}

package blas_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/mth/blas"
)

func vectorCalls(usual int) int {
	if testing.Short() {
		return usual / 20
	}
	return usual
}

// expectDefinition makes the call between guard pages.
func expectDefinition(t *testing.T, c *vectorCall, atEnd bool) {
	t.Helper()
	a, x, y, want := c.definition()
	after, got, panicked := c.run(blas.Implementation{}, placing{atEnd: atEnd})
	if panicked != nil || got != want {
		t.Fatalf("%v: got %v, want %v (panic: %v)", c, got, want, panicked)
	}
	for i, want := range [][]complex128{a, x, y} {
		if !slices.Equal(after[i], want) {
			t.Fatalf("%v: %c is\n%v, want\n%v", c, "axy"[i], after[i], want)
		}
	}
}

func TestVectorRoutinesBetweenGuardPages(t *testing.T) {
	eachVectorRoutine(t, func(t *testing.T, random func() *vectorCall) {
		for i := range vectorCalls(300) {
			c := random()
			if _, lenY := c.lengths(); strings.HasSuffix(c.routine, "mv") && c.takes("y") && c.beta == 0 {
				for j := range lenY {
					c.y[place(j, lenY, c.incY)] = complex(math.NaN(), 0) // must not be read
				}
			}
			expectDefinition(t, c, i%2 == 0)
		}
	})
}

// TestVectorRoutinesReadInputsFirst puts the operands anywhere in one short array.
func TestVectorRoutinesReadInputsFirst(t *testing.T) {
	eachVectorRoutine(t, func(t *testing.T, random func() *vectorCall) {
		r := rand.New(rand.NewPCG(3, 4))
		for range vectorCalls(100) {
			c := random()
			if twoOutputs := c.routine == "swap" || strings.HasPrefix(c.routine, "rot"); twoOutputs {
				return
			}
			memory := slices.Concat(c.a, c.x, c.y, make([]complex128, 8))
			where := placing{memory: memory, offsets: make([]int, 3)}
			for i, operand := range []*[]complex128{&c.a, &c.x, &c.y} {
				where.offsets[i] = r.IntN(8)
				*operand = memory[where.offsets[i]:][:len(*operand)]
			}
			output := 2
			if c.updatesA() {
				output = 0
			} else if !c.takes("y") {
				output = 1
			}
			// A solution may be inexact here, so the measure is the same call on separate slices.
			want, _, _ := c.run(blas.Implementation{}, placing{})
			got, _, panicked := c.run(blas.Implementation{}, where)
			if panicked != nil || !slices.EqualFunc(got[output], want[output], near) {
				t.Fatalf("%v at %v: got\n%v, want\n%v (panic: %v)", c, where.offsets, got[output], want[output], panicked)
			}
		}
	})
}

func near(x, y complex128) bool {
	finite := func(z complex128) bool { return !cmplx.IsInf(z) && !cmplx.IsNaN(z) }
	return !finite(x) && !finite(y) || cmplx.Abs(x-y) <= 1e-6*cmplx.Abs(y)
}

func scaleAll(s []complex128, exponent int) {
	for i, z := range s {
		s[i] = complex(math.Ldexp(real(z), exponent), math.Ldexp(imag(z), exponent))
	}
}

// TestVectorRoutinesKeepOperandsInRange scales exact problems by powers of two, so
// that the results stay in range but alpha times an operand, or a sum, would not.
func TestVectorRoutinesKeepOperandsInRange(t *testing.T) {
	eachVectorRoutine(t, func(t *testing.T, random func() *vectorCall) {
		for round := range vectorCalls(120) {
			c, top, bottom := random(), 1021, -1074
			if c.isNarrow() {
				top, bottom = 125, -149
			}
			solves := strings.HasSuffix(c.routine, "sv")
			if !solves && !c.updatesA() && !(c.takes("beta") && strings.HasSuffix(c.routine, "mv")) {
				return
			}
			far := top * 3 / 5
			e := [][3]int{ // the exponents of alpha and of the two factors
				{-far, far, -far}, {-far, -far, far}, {far, far, -far}, {far, -far, far}, {-far, far, far}, {far, -far, -far},
				{4, top, -far}, {4, -far, top}, {-4, bottom, far}, {-4, far, bottom},
				{-24, top/2 + 3, top/2 + 3}, {24, bottom/2 - 2, bottom/2 - 2},
			}[round%12]
			var want [3][]complex128
			switch {
			case solves:
				c.diag = gonumblas.NonUnit
				clear(c.a)
				pivot := complex(math.Ldexp(1, bottom+4), 0)
				if round%2 == 0 {
					pivot = complex(math.Ldexp(1, top+2), 0)
				}
				if c.isComplex() {
					pivot += pivot * 1i
				}
				want[1] = slices.Clone(c.x)
				for i := range c.n {
					at := place(i, c.n, c.incX)
					c.a[c.index(i, i)], c.x[at], want[1][at] = pivot, c.conjugated(pivot)*0.25, 0.25
				}
			case c.updatesA():
				if !c.takes("y") {
					e = [][3]int{{-far, far, far}, {far, -far, -far}}[round%2]
				}
				want[0], _, _, _ = c.definition()
				scaleAll(c.x, e[1])
				scaleAll(c.y, e[2])
				scaleAll(c.a, e[0]+e[1]+e[2])
				scaleAll(want[0], e[0]+e[1]+e[2])
			default:
				_, _, want[2], _ = c.definition()
				scaleAll(c.a, e[1])
				scaleAll(c.x, e[2])
				scaleAll(c.y, e[0]+e[1]+e[2])
				scaleAll(want[2], e[0]+e[1]+e[2])
			}
			c.alpha *= complex(math.Ldexp(1, e[0]), 0)
			got, _, panicked := c.run(blas.Implementation{}, placing{})
			for i := range want {
				if panicked != nil || want[i] != nil && !slices.Equal(got[i], want[i]) {
					t.Fatalf("%v with exponents %v: got\n%v, want\n%v (panic: %v)", c, e, got[i], want[i], panicked)
				}
			}
		}
	})
}

func TestVectorRoutinesPanicAsGonums(t *testing.T) {
	shorten := func(s *[]complex128) { *s = (*s)[:max(len(*s)-4, 0)] }
	faults := []func(c *vectorCall){
		func(c *vectorCall) { c.uplo = gonumblas.All }, func(c *vectorCall) { c.trans = 0 }, func(c *vectorCall) { c.diag = 0 },
		func(c *vectorCall) { c.m = -1 }, func(c *vectorCall) { c.n = -1 }, func(c *vectorCall) { c.n = 0 }, func(c *vectorCall) { c.kl = -9 },
		func(c *vectorCall) { c.incX = 0 }, func(c *vectorCall) { c.incY = 0 }, func(c *vectorCall) { c.lda -= 3 },
		func(c *vectorCall) { shorten(&c.a) }, func(c *vectorCall) { shorten(&c.x) }, func(c *vectorCall) { shorten(&c.y) },
	}
	eachVectorRoutine(t, func(t *testing.T, random func() *vectorCall) {
		for round := range vectorCalls(5 * len(faults)) {
			c := random()
			c.alpha *= complex(math.Ldexp(1, round%2*300), 0)
			faults[round%len(faults)](c)
			before, _, want := c.run(gonum.Implementation{}, placing{})
			if _, faulted := want.(runtime.Error); faulted {
				continue // gonum read outside its slices
			}
			after, _, got := c.run(blas.Implementation{}, placing{})
			if got != want || want != nil && !reflect.DeepEqual(before, after) {
				t.Fatalf("%v: panic %v, want %v and nothing written", c, got, want)
			}
		}
	})
}

func TestLongSumsDoNotDrift(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
	var ours blas.Implementation
	const n, tenth = 1 << 20, float32(0.1)
	const no, yes, sum, norm = gonumblas.NoTrans, gonumblas.Trans, n * float64(tenth), 1024 * float64(tenth)
	s, sOnes := slices.Repeat([]float32{tenth}, n), slices.Repeat([]float32{1}, n)
	d, dOnes := slices.Repeat([]float64{0.1}, n), slices.Repeat([]float64{1}, n)
	c, cOnes := slices.Repeat([]complex64{0.1}, n), slices.Repeat([]complex64{1}, n)
	z, zOnes := slices.Repeat([]complex128{0.1}, n), slices.Repeat([]complex128{1}, n)
	expect := func(name string, got, want, ulps float64) {
		t.Helper()
		ulp := 0x1p-52
		if name[0] == 'S' || name[0] == 'C' {
			ulp = 0x1p-23
		}
		if !(math.Abs(got-want) <= ulps*ulp*want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	for _, inc := range []int{1, -1} {
		expect("Sdot", float64(ours.Sdot(n, s, inc, sOnes, 1)), sum, 64)
		expect("Cdotu", float64(real(ours.Cdotu(n, c, 1, cOnes, inc))), sum, 128)
		expect("Cdotc", float64(real(ours.Cdotc(n, c, inc, cOnes, 1))), sum, 128)
		expect("Ddot", ours.Ddot(n, d, inc, dOnes, 1), n*0.1, 128)
		expect("Zdotu", real(ours.Zdotu(n, z, 1, zOnes, inc)), n*0.1, 128)
		expect("Zdotc", real(ours.Zdotc(n, z, inc, zOnes, 1)), n*0.1, 128)
		y := make([]float32, 1)
		ours.Sgemv(no, 1, n, 1, s, n, sOnes, inc, 0, y, 1)
		expect("Sgemv", float64(y[0]), sum, 512)
		ours.Sgemv(yes, n, 1, 1, s, 1, sOnes, inc, 0, y, 1)
		expect("Sgemv, transposed", float64(y[0]), sum, 512)
	}
	expect("Sasum", float64(ours.Sasum(n, s, 1)), sum, 16)
	expect("Scasum", float64(ours.Scasum(n, c, 1)), sum, 16)
	expect("Dasum", ours.Dasum(n, d, 1), n*0.1, 16)
	expect("Dzasum", ours.Dzasum(n, z, 1), n*0.1, 16)
	s[0], c[0] = 1, 1 // so that the scaled squares are inexact
	expect("Snrm2", float64(ours.Snrm2(n, s, 1)), math.Sqrt(norm*norm+0.99), 16)
	expect("Scnrm2", float64(ours.Scnrm2(n, c, 1)), math.Sqrt(norm*norm+0.99), 16)
}

// TestLongVectorsMeetTheRightElements runs the routines that halve their vectors.
func TestLongVectorsMeetTheRightElements(t *testing.T) {
	var ours blas.Implementation
	const n = 9001
	r := rand.New(rand.NewPCG(5, 6))
	x, y := make([]float64, 3*n), make([]float64, 3*n)
	for i := range x {
		x[i], y[i] = float64(r.IntN(9)), float64(r.IntN(9))
	}
	for _, inc := range [][2]int{{1, 1}, {2, -1}, {-3, 1}, {-1, -2}} {
		var reference gonum.Implementation
		if got, want := ours.Ddot(n, x, inc[0], y, inc[1]), reference.Ddot(n, x, inc[0], y, inc[1]); got != want {
			t.Errorf("Ddot with increments %v: got %v, want %v", inc, got, want)
		}
		if got, want := ours.Dasum(n, x, inc[0]), reference.Dasum(n, x, inc[0]); got != want {
			t.Errorf("Dasum with increment %v: got %v, want %v", inc[0], got, want)
		}
		for trans, size := range map[gonumblas.Transpose][2]int{gonumblas.NoTrans: {3, n}, gonumblas.Trans: {n, 3}} {
			got, want := []float64{1, 2, 3, 4, 5}, []float64{1, 2, 3, 4, 5}
			ours.Dgemv(trans, size[0], size[1], 2, y, size[1], x, inc[0], 3, got, inc[1])
			reference.Dgemv(trans, size[0], size[1], 2, y, size[1], x, inc[0], 3, want, inc[1])
			if !slices.Equal(got, want) {
				t.Errorf("Dgemv %c with increments %v: got %v, want %v", trans, inc, got, want)
			}
		}
	}
}

func TestSdsdotRoundsOnce(t *testing.T) {
	var ours blas.Implementation
	if got := ours.Sdsdot(0, 3, nil, 1, nil, 1); got != 3 {
		t.Errorf("without terms: got %v, want alpha", got)
	}
	if got := ours.Sdsdot(2, -1, []float32{1, 0x1p-30}, 1, []float32{1, 1}, 1); got != 0x1p-30 {
		t.Errorf("got %v, want 2^-30", got)
	}
}

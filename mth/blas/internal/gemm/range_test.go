package gemm_test

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// These tests scale exact problems by powers of two, which keeps them exact.

func scaled(z complex128, exponent int) complex128 {
	return complex(math.Ldexp(real(z), exponent), math.Ldexp(imag(z), exponent))
}

func (x matrix) scale(exponent int) {
	x.each(func(_, _ int, z complex128) complex128 { return scaled(z, exponent) })
}

// exponents returns those of the type's largest power of two and of its smallest.
func (of precision) exponents() (top, bottom int) {
	if of.letter == "S" || of.letter == "C" {
		return 127, -149
	}
	return 1023, -1074
}

// inEachTuning runs a test with the usual blocks, and then with small ones.
func inEachTuning(t *testing.T, test func(t *testing.T, of precision, routine string)) {
	eachRoutine(t, test)
	gemm.UseSmallBlocks(t)
	eachRoutine(t, test)
}

func expectResult(t *testing.T, of precision, p *problem, want matrix, about any) {
	t.Helper()
	got, panicked := of.call(blas.Implementation{}, p, true)
	for at := range want.data {
		if panicked != nil || got[at] != want.data[at] {
			t.Fatalf("%v, %v: element (%d, %d) is %v, want %v (panic: %v)", p, about, at/want.stride, at%want.stride, got[at], want.data[at], panicked)
		}
	}
}

func TestAlphaKeepsOperandsInRange(t *testing.T) {
	inEachTuning(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, 40)
		top, bottom := of.exponents()
		far := top * 3 / 5
		// Beyond these, the square of a number leaves the range.
		root, tinyRoot := top/2, bottom/2
		cases := [][3]int{ // the exponents of alpha, A and B
			{-far, far, far}, {far, -far, -far},
			{-24, root + 2, root + 2}, {24, tinyRoot - 2, tinyRoot - 2},
			{-far, far, -far}, {-far, -far, far}, {far, far, -far}, {far, -far, far},
			{8, -far, top - 3}, {8, top - 3, -far}, {-8, far, bottom + 4}, {-8, bottom + 4, far},
		}
		switch routine {
		case "syrk", "herk":
			cases = cases[:4]
		case "trsm":
			cases = [][3]int{{-far, -far, -far}, {far, far, far}, {-far, -far, far}, {far, far, -far}, {14, far, top - 13}, {-8, -far, bottom + 4},
				{-24, -root - 2, root + 2}, {24, -tinyRoot + 2, tinyRoot - 2}}
		}
		for round := range problems(24) {
			p, e := g.problem(routine), cases[round%len(cases)]
			for p.triangular() && p.diag == gonumblas.Unit {
				p = g.problem(routine)
			}
			want, ofResult := p.result(), e[0]+e[1]+e[2]
			if routine == "trsm" {
				ofResult = e[0] - e[1] + e[2]
			}
			want.scale(ofResult)
			p.alpha = scaled(p.alpha, e[0])
			p.a.scale(e[1])
			p.b.scale(e[2])
			if p.triangular() {
				p.c.scale(e[2])
			} else {
				p.c.scale(ofResult)
			}
			expectResult(t, of, p, want, e)
		}
	})
}

// B's sizes lie so far apart that it cannot take in any of alpha, so A must.
func TestAlphaMovesIntoEitherOperand(t *testing.T) {
	const no = gonumblas.NoTrans
	a, b, c := []float32{0x1p20}, []float32{0x1p120, 0x1p-100}, make([]float32, 2)
	blas.Implementation{}.Sgemm(no, no, 1, 2, 1, 0x1p-20, a, 1, b, 2, 0, c, 2)
	if !slices.Equal(c, b) {
		t.Errorf("got %x, want %x", c, b)
	}
}

func TestSolvingWithExtremeDiagonals(t *testing.T) {
	inEachTuning(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, 60)
		top, bottom := of.exponents()
		for round := 0; round < problems(30) && routine == "trsm"; round++ {
			p := g.problem(routine)
			if p.diag == gonumblas.Unit || p.alpha == 0 || p.k == 0 {
				continue
			}
			want := p.result()
			if round%2 == 0 { // all of A and B is subnormal
				p.a.scale(bottom + 2)
				p.c.scale(bottom + 2)
				expectResult(t, of, p, want, "subnormal")
				continue
			}
			// A is diagonal, with an element whose reciprocal is subnormal and inexact.
			huge := scaled(1.75, top)
			if of.complex {
				huge += huge * 1i
			}
			p.alpha = 1
			p.a.each(func(i, j int, _ complex128) complex128 {
				if i == j {
					return huge
				}
				return 0
			})
			if p.tA == gonumblas.ConjTrans {
				huge = cmplx.Conj(huge)
			}
			p.c.each(func(int, int, complex128) complex128 { return scaled(huge, -2) })
			want.data = slices.Clone(p.c.data)
			want.each(func(int, int, complex128) complex128 { return 0.25 })
			expectResult(t, of, p, want, "huge")
		}
	})
}

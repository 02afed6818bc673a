package blas_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/half"
)

// These tests take the routines that have kernels to the sizes at which their loops turn.

// eachKernelRoutine runs a subtest for each of the routines, with a maker of random calls of a size.
func eachKernelRoutine(t *testing.T, routines string, test func(t *testing.T, r *rand.Rand, sized func(m, n int) *vectorCall)) {
	for name := range strings.FieldsSeq(routines) {
		letter, routine, r := name[:1], name[1:], rand.New(rand.NewPCG(7, 8))
		parameters := strings.Fields(everyType[routine] + realOnly[routine] + complexOnly[routine])
		t.Run(name, func(t *testing.T) {
			test(t, r, func(m, n int) *vectorCall { return randomVectorCall(r, letter, routine, parameters, m, n) })
		})
	}
}

func TestLevel1KernelsAtEveryLength(t *testing.T) {
	eachKernelRoutine(t, "Saxpy Daxpy Caxpy Zaxpy Sscal Dscal Srot Drot Sdot Ddot Cdotu Cdotc Zdotu Zdotc", func(t *testing.T, _ *rand.Rand, sized func(m, n int) *vectorCall) {
		for n := 20; n < 230; n += testkit.Effort(1, 29) {
			c := sized(n, n)
			c.incX, c.incY = 1-n%3/2*2, 1-n%3/2*2 // both run backward in every third
			c.x, c.y = c.x[:n], c.y[:n]
			expectDefinition(t, c, n%2 == 0)
		}
		n := testkit.Effort(66001, 1100) // several calls of a kernel
		c := sized(n, n)
		c.incX, c.incY = 1, 1
		expectDefinition(t, c, true)
	})
}

func TestLevel2KernelsOnLargerMatrices(t *testing.T) {
	const routines = "Sgemv Dgemv Cgemv Zgemv Sger Dger Ssymv Dsymv Ssyr Dsyr Ssyr2 Dsyr2 Strmv Dtrmv Strsv Dtrsv"
	eachKernelRoutine(t, routines, func(t *testing.T, r *rand.Rand, sized func(m, n int) *vectorCall) {
		for round := range testkit.Effort(24, 6) {
			expectDefinition(t, sized(1+r.IntN(choose(r, 9, 80)), 1+r.IntN(testkit.Effort(140, 75))), round%2 == 0)
		}
		if testing.Short() {
			return
		}
		for range 4 { // several calls of a kernel
			expectDefinition(t, sized(270, 257+r.IntN(8)), true)
		}
		for round := 0; round < 3 && sized(1, 1).takes("m"); round++ { // sums in parts, and rows in bands
			expectDefinition(t, sized(2, 33000), true)
			expectDefinition(t, sized(13000, 5), true)
		}
	})
}

func normals[T float32 | float64](r *rand.Rand, n int) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(r.NormFloat64())
	}
	return x
}

func TestMatrixTimesVectorIsTheSameOnAnyCores(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var ours blas.Implementation
	const elements = 1_400_000
	r := rand.New(rand.NewPCG(9, 10))
	a, x := normals[float32](r, elements), normals[float32](r, elements)
	halves, z := make([]half.Float16, elements), make([]complex64, elements)
	half.FromFloat32To(halves, a)
	for i := range z {
		z[i] = complex(a[i], x[i])
	}
	results := func(threads int) (all []float32) {
		runtime.GOMAXPROCS(threads)
		for _, m := range []int{7, 301, 1183, 20011} {
			n := elements / m
			for trans, size := range [][2]int{{m, n}, {n, m}} {
				y, fused, w := make([]float32, size[0]), make([]float32, size[0]), make([]complex64, size[0])
				tA := []gonumblas.Transpose{gonumblas.NoTrans, gonumblas.ConjTrans}[trans]
				ours.Sgemv(tA, m, n, 0.3, a, n, x, 1, 0, y, 1)
				ours.Cgemv(tA, m, n, 1i, z, n, z, 1, 0, w, 1)
				blas.FusedGemm(blas.Shape{M: 1, N: size[0], K: size[1]}, 1, blas.Matrix[float32]{Data: x, Stride: size[1]},
					blas.Matrix[half.Float16]{Data: halves, Stride: n, Transposed: trans == 0}, 0, blas.Matrix[float32]{}, nil, blas.Matrix[float32]{Data: fused, Stride: size[0]})
				all = append(append(all, y...), fused...)
				for _, w := range w {
					all = append(all, real(w), imag(w))
				}
			}
		}
		return all
	}
	want := results(1)
	for _, threads := range []int{2, 5} {
		if !slices.Equal(results(threads), want) {
			t.Errorf("%d goroutines give other bits than one", threads)
		}
	}
}

func TestIndexOfLargest(t *testing.T) {
	checkIndexOfLargest(t, blas.Implementation{}.Isamax, gonum.Implementation{}.Isamax)
	checkIndexOfLargest(t, blas.Implementation{}.Idamax, gonum.Implementation{}.Idamax)
}

func checkIndexOfLargest[T float32 | float64](t *testing.T, ours, reference func(int, []T, int) int) {
	r := rand.New(rand.NewPCG(11, 12))
	for round := range testkit.Effort(2000, 100) {
		x := guard.Slice[T](vectorRegions[0], 1+r.IntN(choose(r, 200, 3000)), round%2 == 0)
		limit := choose(r, 1, 30, 3000)
		for i := range x {
			x[i] = T(r.IntN(limit) * choose(r, -1, 1))
		}
		for range r.IntN(4) {
			x[choose(r, 0, len(x)-1, r.IntN(len(x)), r.IntN(len(x)))] = T(choose(r, math.NaN(), math.NaN(), math.Inf(-1), 4000, -4000))
		}
		if got, want := ours(len(x), x, 1), reference(len(x), x, 1); got != want {
			t.Fatalf("%v: got %d, want %d", x, got, want)
		}
	}
}

func TestNormsOverTheWholeRange(t *testing.T) {
	var ours blas.Implementation
	checkNorms(t, ours.Sasum, ours.Snrm2, -149, 127)
	checkNorms(t, ours.Dasum, ours.Dnrm2, -1074, 1023)
}

// checkNorms scales small integers by powers of two, which leaves the sums exact.
func checkNorms[T float32 | float64](t *testing.T, asum, nrm2 func(int, []T, int) T, least, most int) {
	r := rand.New(rand.NewPCG(13, 14))
	for exponent := least; exponent < most; exponent += testkit.Effort(1, 23) {
		x := guard.Slice[T](vectorRegions[0], 1+r.IntN(300), exponent%2 == 0)
		var sizes, squares float64
		for i := range x {
			k := float64(r.IntN(7) - 3)
			x[i], sizes, squares = T(math.Ldexp(k, exponent)), sizes+math.Abs(k), squares+k*k
		}
		if got, want := asum(len(x), x, 1), T(math.Ldexp(sizes, exponent)); got != want {
			t.Fatalf("asum of %v: got %v, want %v", x, got, want)
		}
		got, want := float64(nrm2(len(x), x, 1)), float64(T(math.Ldexp(math.Sqrt(squares), exponent)))
		if slack := 1e-6*want + math.Ldexp(2, least); got != want && !(math.Abs(got-want) <= slack && want <= math.MaxFloat64) {
			t.Fatalf("nrm2 of %v: got %v, want %v", x, got, want)
		}
	}
	x := normals[T](r, 100)
	x[50] = T(math.Inf(-1))
	if sum, norm := asum(len(x), x, 1), nrm2(len(x), x, 1); !math.IsInf(float64(sum), 1) || !math.IsInf(float64(norm), 1) {
		t.Errorf("with an infinity: got %v and %v", sum, norm)
	}
	x[7] = T(math.NaN())
	if sum, norm := asum(len(x), x, 1), nrm2(len(x), x, 1); !math.IsNaN(float64(sum)) || !math.IsNaN(float64(norm)) {
		t.Errorf("with a NaN: got %v and %v", sum, norm)
	}
}

func TestLongAxpyReadsItsInputFirst(t *testing.T) {
	const n = 300
	for _, shift := range []int{-9, 0, 1} {
		memory := normals[float64](rand.New(rand.NewPCG(15, 16)), n+20)
		x, y := memory[10:][:n], memory[10+shift:][:n]
		want := slices.Clone(y)
		for i := range want {
			want[i] += 2 * x[i]
		}
		if (blas.Implementation{}).Daxpy(n, 2, x, 1, y, 1); !slices.Equal(y, want) {
			t.Errorf("y starts %d after x: got %v, want %v", shift, y, want)
		}
	}
}

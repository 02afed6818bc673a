package blas_test

import (
	"math"
	"math/rand/v2"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/testblas"
	"gonum.org/v1/gonum/mat"

	"github.com/mthintrin/mthintrin/mth/blas"
)

// The tests against the definitions, in all four types, are in mth/blas/internal/gemm.

func TestGonumsRealSuite(t *testing.T) {
	var ours blas.Implementation
	testblas.TestDgemm(t, ours)
	testblas.DsymmTest(t, ours)
	testblas.DsyrkTest(t, ours)
	testblas.Dsyr2kTest(t, ours)
	testblas.DtrmmTest(t, ours)
	testblas.DtrsmTest(t, ours)
}

func TestGonumsVectorSuite(t *testing.T) {
	var ours blas.Implementation
	for _, test := range []func(){
		func() { testblas.DasumTest(t, ours) }, func() { testblas.DaxpyTest(t, ours) }, func() { testblas.DdotTest(t, ours) },
		func() { testblas.Dnrm2Test(t, ours) }, func() { testblas.IdamaxTest(t, ours) }, func() { testblas.DrotTest(t, ours) },
		func() { testblas.DscalTest(t, ours) }, func() { testblas.DgemvTest(t, ours) }, func() { testblas.DgerTest(t, ours) },
		func() { testblas.DsymvTest(t, ours) }, func() { testblas.DsyrTest(t, ours) }, func() { testblas.Dsyr2Test(t, ours) },
		func() { testblas.DtrmvTest(t, ours) }, func() { testblas.DtrsvTest(t, ours) }, func() { testblas.ZgemvTest(t, ours) },
		func() { testblas.ZaxpyTest(t, ours) }, func() { testblas.ZdotuTest(t, ours) }, func() { testblas.ZdotcTest(t, ours) },
		func() { testblas.DzasumTest(t, ours) }, func() { testblas.Dznrm2Test(t, ours) },
	} {
		test()
	}
}

func TestGonumsComplexSuite(t *testing.T) {
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
	var ours blas.Implementation
	testblas.ZgemmTest(t, ours)
	testblas.ZsymmTest(t, ours)
	testblas.ZhemmTest(t, ours)
	testblas.ZsyrkTest(t, ours)
	testblas.ZherkTest(t, ours)
	testblas.Zsyr2kTest(t, ours)
	testblas.Zher2kTest(t, ours)
	testblas.ZtrmmTest(t, ours)
	testblas.ZtrsmTest(t, ours)
}

// matProgram returns a product, a solution by LU, a Cholesky factor and a solution by that.
func matProgram(t *testing.T, n int) []mat.Matrix {
	r := rand.New(rand.NewPCG(1, 2))
	a, b := mat.NewDense(n, n, nil), mat.NewDense(n, n/2, nil)
	for _, m := range []*mat.Dense{a, b} {
		m.Apply(func(int, int, float64) float64 { return r.NormFloat64() }, m)
	}
	for i := range n {
		a.Set(i, i, 3*math.Sqrt(float64(n))) // well conditioned
	}
	var product, byLU, byCholesky mat.Dense
	product.Mul(a.T(), b)
	if err := byLU.Solve(a, b); err != nil {
		t.Fatal(err)
	}
	var gram mat.SymDense
	gram.SymOuterK(1, a)
	var cholesky mat.Cholesky
	if !cholesky.Factorize(&gram) {
		t.Fatal("A*Aᵀ is not positive definite")
	}
	if err := cholesky.SolveTo(&byCholesky, b); err != nil {
		t.Fatal(err)
	}
	return []mat.Matrix{&product, &byLU, cholesky.RawU(), &byCholesky}
}

func TestMatProgram(t *testing.T) {
	n := 300
	if testing.Short() {
		n = 20
	}
	want := matProgram(t, n)
	defer blas64.Use(blas64.Implementation())
	blas64.Use(blas.Implementation{})
	for i, got := range matProgram(t, n) {
		var difference mat.Dense
		difference.Sub(got, want[i])
		if e := mat.Norm(&difference, 2) / mat.Norm(want[i], 2); !(e < 1e-14) {
			t.Errorf("result %d differs from gonum's by %g of its norm", i, e)
		}
	}
}

func TestStrideThatOverflows(t *testing.T) {
	defer func() {
		if got, want := recover(), "blas: insufficient length of a"; got != want {
			t.Errorf("panic %v, want %q", got, want)
		}
	}()
	x := make([]float64, 25)
	blas.Implementation{}.Dgemm(gonumblas.NoTrans, gonumblas.NoTrans, 5, 5, 5, 1, x, math.MaxInt/2+1, x, 5, 0, make([]float64, 25), 5)
}

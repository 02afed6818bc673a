package main

import (
	"flag"
	"fmt"
	"io"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"

	gonumblas "gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth/blas"
)

var (
	vectorsSuite = suite{
		flag.Bool("vectors", false, "race levels 1 and 2 of mth/blas against OpenBLAS and gonum on one thread; the arguments are patterns, such as '?gemv*'"),
		measureVectors, writeVectors,
	}
	vectorLength = flag.Int("length", 8000, "with -vectors: the `elements` of a vector in level 1")
	vectorOrder  = flag.Int("order", 200, "with -vectors: the `order` of a matrix in level 2")
	vectorAlpha  = flag.Float64("alpha", 1, "with -vectors: the `factor` of products")
)

// vectorCase is a call of a Go BLAS, and the same call for CBLAS.
type vectorCase struct {
	name      string // the routine, and its flags
	call      func()
	symbol    string
	arguments []any
}

// routineOf returns a method of the BLAS I as a function of type F, which takes the receiver first.
func routineOf[F, I any](name string) F {
	method, _ := reflect.TypeFor[I]().MethodByName(name)
	return method.Func.Interface().(F)
}

// vectorOperands is the operands of all cases of one type. Repeated calls neither overflow nor underflow.
type vectorOperands[T blasElement] struct {
	letter         string
	alpha          T
	x, y           []T
	a, triangular  []T
	solved, result []T
}

func newVectorOperands[T blasElement](letter string, alpha T) *vectorOperands[T] {
	n, order := max(*vectorLength, *vectorOrder), *vectorOrder
	o := &vectorOperands[T]{
		letter, alpha, randomElements[T](n), randomElements[T](n),
		randomElements[T](order * order), randomElements[T](order * order), randomElements[T](order), make([]T, 1),
	}
	for i := range o.triangular {
		if o.triangular[i] *= 1e-12; i%(order+1) == 0 {
			o.triangular[i] = -1
		}
	}
	return o
}

func (o *vectorOperands[T]) newCase(name string, call func(), arguments ...any) vectorCase {
	name = strings.ToLower(o.letter) + name
	routine, _, _ := strings.Cut(name, " ")
	return vectorCase{name, call, "cblas_" + routine, arguments}
}

var vectorTransposes = []gonumblas.Transpose{gonumblas.NoTrans, gonumblas.Trans}

// casesOfEveryType returns axpy, gemv, and gemm with one column, which races CBLAS's gemv.
func casesOfEveryType[I any, T blasElement](o *vectorOperands[T]) []vectorCase {
	var b I
	n, m := *vectorLength, *vectorOrder
	axpy := routineOf[func(I, int, T, []T, int, []T, int), I](o.letter + "axpy")
	gemv := routineOf[func(I, gonumblas.Transpose, int, int, T, []T, int, []T, int, T, []T, int), I](o.letter + "gemv")
	gemm := routineOf[func(I, gonumblas.Transpose, gonumblas.Transpose, int, int, int, T, []T, int, []T, int, T, []T, int), I](o.letter + "gemm")
	cases := []vectorCase{o.newCase("axpy", func() { axpy(b, n, o.alpha, o.x, 1, o.y, 1) }, n, o.alpha, o.x, 1, o.y, 1)}
	for _, t := range vectorTransposes {
		c := o.newCase(fmt.Sprintf("gemv %c", t), func() { gemv(b, t, m, m, o.alpha, o.a, m, o.x, 1, 1, o.y, 1) },
			rowMajor, t, m, m, o.alpha, o.a, m, o.x, 1, T(1), o.y, 1)
		cases = append(cases, c)
		if o.letter == "S" {
			c.name = fmt.Sprintf("sgemm %cN, n = 1", t)
			c.call = func() { gemm(b, t, gonumblas.NoTrans, m, 1, m, o.alpha, o.a, m, o.x, 1, 1, o.y, 1) }
			cases = append(cases, c)
		}
	}
	return cases
}

func complexCases[I any, T complex64 | complex128](o *vectorOperands[T]) []vectorCase {
	var b I
	n, cases := *vectorLength, casesOfEveryType[I](o)
	for _, name := range []string{"dotu", "dotc"} {
		dot := routineOf[func(I, int, []T, int, []T, int) T, I](o.letter + name)
		c := o.newCase(name, func() { dot(b, n, o.x, 1, o.y, 1) }, n, o.x, 1, o.y, 1, o.result)
		c.symbol += "_sub"
		cases = append(cases, c)
	}
	return cases
}

func realCases[I any, T float32 | float64](o *vectorOperands[T]) []vectorCase {
	var b I
	n, m, lower := *vectorLength, *vectorOrder, strings.ToLower(o.letter)
	dot := routineOf[func(I, int, []T, int, []T, int) T, I](o.letter + "dot")
	scal := routineOf[func(I, int, T, []T, int), I](o.letter + "scal")
	nrm2 := routineOf[func(I, int, []T, int) T, I](o.letter + "nrm2")
	asum := routineOf[func(I, int, []T, int) T, I](o.letter + "asum")
	iamax := routineOf[func(I, int, []T, int) int, I]("I" + lower + "amax")
	rot := routineOf[func(I, int, []T, int, []T, int, T, T), I](o.letter + "rot")
	ger := routineOf[func(I, int, int, T, []T, int, []T, int, []T, int), I](o.letter + "ger")
	symv := routineOf[func(I, gonumblas.Uplo, int, T, []T, int, []T, int, T, []T, int), I](o.letter + "symv")
	syr := routineOf[func(I, gonumblas.Uplo, int, T, []T, int, []T, int), I](o.letter + "syr")
	syr2 := routineOf[func(I, gonumblas.Uplo, int, T, []T, int, []T, int, []T, int), I](o.letter + "syr2")
	cases := append(casesOfEveryType[I](o),
		o.newCase("dot", func() { dot(b, n, o.x, 1, o.y, 1) }, n, o.x, 1, o.y, 1),
		o.newCase("scal", func() { scal(b, n, -1, o.x, 1) }, n, T(-1), o.x, 1),
		o.newCase("nrm2", func() { nrm2(b, n, o.x, 1) }, n, o.x, 1),
		o.newCase("asum", func() { asum(b, n, o.x, 1) }, n, o.x, 1),
		vectorCase{"i" + lower + "amax", func() { iamax(b, n, o.x, 1) }, "cblas_i" + lower + "amax", []any{n, o.x, 1}},
		o.newCase("rot", func() { rot(b, n, o.x, 1, o.y, 1, 0.6, 0.8) }, n, o.x, 1, o.y, 1, T(0.6), T(0.8)),
		o.newCase("ger", func() { ger(b, m, m, o.alpha, o.x, 1, o.y, 1, o.a, m) }, rowMajor, m, m, o.alpha, o.x, 1, o.y, 1, o.a, m))
	for _, u := range []gonumblas.Uplo{gonumblas.Lower, gonumblas.Upper} {
		cases = append(cases,
			o.newCase(fmt.Sprintf("symv %c", u), func() { symv(b, u, m, o.alpha, o.a, m, o.x, 1, 1, o.y, 1) }, rowMajor, u, m, o.alpha, o.a, m, o.x, 1, T(1), o.y, 1),
			o.newCase(fmt.Sprintf("syr %c", u), func() { syr(b, u, m, o.alpha, o.x, 1, o.a, m) }, rowMajor, u, m, o.alpha, o.x, 1, o.a, m),
			o.newCase(fmt.Sprintf("syr2 %c", u), func() { syr2(b, u, m, o.alpha, o.x, 1, o.y, 1, o.a, m) }, rowMajor, u, m, o.alpha, o.x, 1, o.y, 1, o.a, m))
		for _, name := range []string{"trmv", "trsv"} {
			apply := routineOf[func(I, gonumblas.Uplo, gonumblas.Transpose, gonumblas.Diag, int, []T, int, []T, int), I](o.letter + name)
			for _, t := range vectorTransposes {
				cases = append(cases, o.newCase(fmt.Sprintf("%s %c%c", name, u, t), func() { apply(b, u, t, gonumblas.NonUnit, m, o.triangular, m, o.solved, 1) },
					rowMajor, u, t, gonumblas.NonUnit, m, o.triangular, m, o.solved, 1))
			}
		}
	}
	return cases
}

// allVectorOperands is shared by the contestants, so that each finds the same alignment.
type allVectorOperands struct {
	s *vectorOperands[float32]
	d *vectorOperands[float64]
	c *vectorOperands[complex64]
	z *vectorOperands[complex128]
}

func vectorCasesOf[I any](o allVectorOperands) []vectorCase {
	return slices.Concat(realCases[I](o.s), realCases[I](o.d), complexCases[I](o.c), complexCases[I](o.z))
}

// measureVectors returns the nanoseconds of a call of ours, of OpenBLAS and of gonum.
func measureVectors() (rows []row, err error) {
	if min(*vectorLength, *vectorOrder) < 1 {
		return nil, fmt.Errorf("-length and -order must be positive")
	}
	peer, err := loadOpenBLAS()
	if err != nil {
		return nil, err
	}
	peer.setThreads(1)
	runtime.GOMAXPROCS(1)
	alpha := *vectorAlpha
	operands := allVectorOperands{
		newVectorOperands("S", float32(alpha)), newVectorOperands("D", alpha),
		newVectorOperands("C", complex64(complex(alpha, 0))), newVectorOperands("Z", complex(alpha, 0)),
	}
	// A round is long enough to hide the timer and the call into C.
	repeats := max(8, 8192/min(*vectorLength, *vectorOrder**vectorOrder))
	repeated := func(call func()) func() {
		return func() {
			for range repeats {
				call()
			}
		}
	}
	gonums := vectorCasesOf[gonum.Implementation](operands)
	for i, c := range vectorCasesOf[blas.Implementation](operands) {
		matches := func(pattern string) bool {
			ok, _ := path.Match(pattern, c.name)
			return ok
		}
		if flag.NArg() > 0 && !slices.ContainsFunc(flag.Args(), matches) {
			continue
		}
		theirs, err := peer.repeated(c.symbol, repeats, c.arguments)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{c.name, catalogue.BestOf(catalogue.Rounds(*rounds), repeats, repeated(c.call), theirs, repeated(gonums[i].call))})
	}
	if rows == nil {
		return nil, fmt.Errorf("no routine matches %q: use patterns such as 'dgemv*'", flag.Args())
	}
	return rows, nil
}

func writeVectors(w io.Writer, rows []row) error {
	const ours, openBLAS, gonums = 0, 1, 2
	return writeColumns(w, rows, nanoseconds("ours", ours), ratio("OpenBLAS / ours", openBLAS, ours), ratio("gonum / ours", gonums, ours))
}

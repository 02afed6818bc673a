package main

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas"
)

type goBLAS interface {
	blas.Float32
	blas.Float64
	blas.Complex64
	blas.Complex128
}

// level3 holds the routines for elements T with parts F. Real types lack the last three.
type level3[T blasElement, F float32 | float64] struct {
	Gemm  func(blas.Transpose, blas.Transpose, int, int, int, T, []T, int, []T, int, T, []T, int)
	Symm  func(blas.Side, blas.Uplo, int, int, T, []T, int, []T, int, T, []T, int)
	Syrk  func(blas.Uplo, blas.Transpose, int, int, T, []T, int, T, []T, int)
	Syr2k func(blas.Uplo, blas.Transpose, int, int, T, []T, int, []T, int, T, []T, int)
	Trmm  func(blas.Side, blas.Uplo, blas.Transpose, blas.Diag, int, int, T, []T, int, []T, int)
	Trsm  func(blas.Side, blas.Uplo, blas.Transpose, blas.Diag, int, int, T, []T, int, []T, int)
	Hemm  func(blas.Side, blas.Uplo, int, int, T, []T, int, []T, int, T, []T, int)
	Herk  func(blas.Uplo, blas.Transpose, int, int, F, []T, int, F, []T, int)
	Her2k func(blas.Uplo, blas.Transpose, int, int, T, []T, int, []T, int, F, []T, int)
}

// contestant is a BLAS.
type contestant struct {
	S level3[float32, float32]
	D level3[float64, float64]
	C level3[complex64, float32]
	Z level3[complex128, float64]
}

func contestantOf(b goBLAS) *contestant {
	return &contestant{
		level3[float32, float32]{b.Sgemm, b.Ssymm, b.Ssyrk, b.Ssyr2k, b.Strmm, b.Strsm, nil, nil, nil},
		level3[float64, float64]{b.Dgemm, b.Dsymm, b.Dsyrk, b.Dsyr2k, b.Dtrmm, b.Dtrsm, nil, nil, nil},
		level3[complex64, float32]{b.Cgemm, b.Csymm, b.Csyrk, b.Csyr2k, b.Ctrmm, b.Ctrsm, b.Chemm, b.Cherk, b.Cher2k},
		level3[complex128, float64]{b.Zgemm, b.Zsymm, b.Zsyrk, b.Zsyr2k, b.Ztrmm, b.Ztrsm, b.Zhemm, b.Zherk, b.Zher2k},
	}
}

// eachRoutine yields the name of each routine, such as dgemm, and its field.
func (c *contestant) eachRoutine(yield func(string, reflect.Value) bool) {
	for precision, routines := range reflect.ValueOf(c).Elem().Fields() {
		for routine, field := range routines.Fields() {
			name := strings.ToLower(precision.Name + routine.Name)
			if (blasCase{routine: name}).exists() && !yield(name, field) {
				return
			}
		}
	}
}

// blasCase is a call with alpha and beta 1, and a C of m×n. A rank update has no
// m, and a routine with a side has no k.
type blasCase struct {
	routine string
	flags   string // in the order of the arguments, without diag
	m, n, k int
}

func (c blasCase) complex() bool    { return c.routine[0] == 'c' || c.routine[0] == 'z' }
func (c blasCase) hermitian() bool  { return c.routine[1] == 'h' }
func (c blasCase) triangular() bool { return c.routine[1] == 't' }
func (c blasCase) general() bool    { return c.routine[1] == 'g' }
func (c blasCase) rankUpdate() bool { return strings.HasSuffix(c.routine, "k") }
func (c blasCase) exists() bool     { return c.complex() || !c.hermitian() }

// allFlags returns the routine's variants, the usual one first.
func (c blasCase) allFlags() []string {
	switch {
	case c.general():
		return []string{"NN", "NT", "TN", "TT"}
	case c.triangular():
		return []string{"LLN", "LLT", "LUN", "LUT", "RLN", "RLT", "RUN", "RUT"}
	case !c.rankUpdate():
		return []string{"LL", "LU", "RL", "RU"}
	case c.hermitian():
		return []string{"LN", "LC", "UN", "UC"}
	}
	return []string{"LN", "LT", "UN", "UT"}
}

// sized returns the case for a shape, with the size that the routine lacks filled in.
func (c blasCase) sized(m, n, k int) blasCase {
	switch {
	case c.general():
	case c.rankUpdate():
		m = n
	case c.flags[0] == 'L':
		k = m
	default:
		k = n
	}
	c.m, c.n, c.k = m, n, k
	return c
}

func (c blasCase) String() string { return fmt.Sprintf("%s %d×%d×%d", c.flags, c.m, c.n, c.k) }

func (c blasCase) flops() float64 {
	flops := 2 * float64(c.m) * float64(c.n) * float64(c.k)
	if c.complex() {
		flops *= 4
	}
	if c.triangular() || strings.HasSuffix(c.routine, "rk") {
		flops /= 2
	}
	return flops
}

// calls returns the case as a call for each contestant, all on the same
// operands. If check is set, it runs each once and compares their results.
func (c blasCase) calls(check bool, all ...*contestant) ([]func(), error) {
	switch c.routine[0] {
	case 's':
		return callsOf(c, check, all, func(x *contestant) *level3[float32, float32] { return &x.S })
	case 'd':
		return callsOf(c, check, all, func(x *contestant) *level3[float64, float64] { return &x.D })
	case 'c':
		return callsOf(c, check, all, func(x *contestant) *level3[complex64, float32] { return &x.C })
	}
	return callsOf(c, check, all, func(x *contestant) *level3[complex128, float64] { return &x.Z })
}

type blasElement interface {
	float32 | float64 | complex64 | complex128
}

func randomElements[T blasElement](n int) []T {
	elements := make([]T, n)
	for i := range elements {
		re, im := rand.Float64()-0.5, rand.Float64()-0.5
		switch x := any(&elements[i]).(type) {
		case *float32:
			*x = float32(re)
		case *float64:
			*x = re
		case *complex64:
			*x = complex64(complex(re, im))
		case *complex128:
			*x = complex(re, im)
		}
	}
	return elements
}

func modulus[T blasElement](x T) float64 {
	v := reflect.ValueOf(x)
	if v.CanComplex() {
		return cmplx.Abs(v.Complex())
	}
	return max(v.Float(), -v.Float())
}

func callsOf[T blasElement, F float32 | float64](c blasCase, check bool, all []*contestant, pick func(*contestant) *level3[T, F]) (calls []func(), err error) {
	size := max(c.m, c.n) * c.k
	a, b, out := randomElements[T](size), randomElements[T](size), randomElements[T](c.m*c.n)
	if c.triangular() { // near -I, so that repeated calls neither overflow nor underflow
		for i := range a {
			if a[i] *= 1e-7; i%(c.k+1) == 0 {
				a[i] = -1
			}
		}
	}
	for _, x := range all {
		calls = append(calls, pick(x).call(c, a, b, out))
	}
	if !check {
		return calls, nil
	}
	start := slices.Clone(out)
	calls[0]()
	want := slices.Clone(out)
	for _, call := range calls[1:] {
		copy(out, start)
		call()
		if !slices.EqualFunc(out, want, func(x, y T) bool { return modulus(x-y) < 1e-3 }) {
			return nil, fmt.Errorf("the results of %s %v differ", c.routine, c)
		}
	}
	return calls, nil
}

func (l *level3[T, F]) call(c blasCase, a, b, out []T) func() {
	m, n, k, flags := c.m, c.n, c.k, c.flags
	stride := func(t blas.Transpose, rows, cols int) int {
		if t == blas.NoTrans {
			return cols
		}
		return rows
	}
	switch name := c.routine[1:]; {
	case c.general():
		tA, tB := blas.Transpose(flags[0]), blas.Transpose(flags[1])
		lda, ldb := stride(tA, m, k), stride(tB, k, n)
		return func() { l.Gemm(tA, tB, m, n, k, 1, a, lda, b, ldb, 1, out, n) }
	case c.triangular():
		f, side, uplo, t := l.Trmm, blas.Side(flags[0]), blas.Uplo(flags[1]), blas.Transpose(flags[2])
		if name == "trsm" {
			f = l.Trsm
		}
		return func() { f(side, uplo, t, blas.NonUnit, m, n, 1, a, k, out, n) }
	case c.rankUpdate():
		uplo, t := blas.Uplo(flags[0]), blas.Transpose(flags[1])
		ld := stride(t, n, k)
		return map[string]func(){
			"syrk":  func() { l.Syrk(uplo, t, n, k, 1, a, ld, 1, out, n) },
			"herk":  func() { l.Herk(uplo, t, n, k, 1, a, ld, 1, out, n) },
			"syr2k": func() { l.Syr2k(uplo, t, n, k, 1, a, ld, b, ld, 1, out, n) },
			"her2k": func() { l.Her2k(uplo, t, n, k, 1, a, ld, b, ld, 1, out, n) },
		}[name]
	}
	f, side, uplo := l.Symm, blas.Side(flags[0]), blas.Uplo(flags[1])
	if c.hermitian() {
		f = l.Hemm
	}
	return func() { f(side, uplo, m, n, 1, a, k, b, n, 1, out, n) }
}

package main

// #include <xmmintrin.h>
// static void run_loop(void *loop, void *dst, void *x, long n, int flushing) {
// 	enum { FLUSH = 0x8040 };
// 	unsigned before = _mm_getcsr();
// 	_mm_setcsr(flushing ? before | FLUSH : before);
// 	((void (*)(void *, void *, long))loop)(dst, x, n);
// 	_mm_setcsr(before);
// }
import "C"

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth"
)

var wholeLoopsSuite = suite{
	flag.Bool("loops", false, "with -clib, race whole loops such as Black-Scholes in the place of single functions"),
	measureWholeLoops, writeWholeLoops,
}

// wholeLoop is a loop of testdata/whole_loops.c, and its input.
type wholeLoop struct {
	title, symbol string
	// intervals has one for each column.
	intervals [][2]float64
	// zeros is the share of the rows that are zero in every column.
	zeros float64
}

var (
	aroundZero            = [2]float64{-4, 4}
	plane                 = [][2]float64{{-100, 100}, {-100, 100}}
	latitudes, longitudes = [2]float64{-math.Pi / 2, math.Pi / 2}, [2]float64{-math.Pi, math.Pi}
)

var ordinaryLoops = []wholeLoop{
	{title: "Black-Scholes", symbol: "black_scholes", intervals: optionTerms},
	{title: "Box-Muller", symbol: "box_muller", intervals: [][2]float64{{1e-9, 1}, {0, 1}}},
	{title: "Haversine", symbol: "haversine", intervals: [][2]float64{latitudes, longitudes, latitudes, longitudes}},
	{title: "Arrhenius", symbol: "arrhenius", intervals: [][2]float64{{300, 2500}, {-1, 2}, {1e4, 1.5e5}}},
	{title: "GELU by erf", symbol: "gelu", intervals: [][2]float64{aroundZero}},
	{title: "GELU by tanh", symbol: "gelu_by_tanh", intervals: [][2]float64{aroundZero}},
	{title: "Damped sine", symbol: "damped_sine", intervals: [][2]float64{{0, 10}, {0, 10}}},
	{title: "Polar coordinates", symbol: "polar", intervals: plane},
}

var loopsWithSpecialValues = []wholeLoop{
	{title: "atan2, 30% at (0, 0)", symbol: "angle", intervals: plane, zeros: 0.3},
	{title: "hypot, 30% at (0, 0)", symbol: "length", intervals: plane, zeros: 0.3},
	{title: "erf, 30% at 0", symbol: "error_function", intervals: [][2]float64{aroundZero}, zeros: 0.3},
	{title: "pow(x, 2.2), 30% at 0", symbol: "power", intervals: [][2]float64{{0, 1}}, zeros: 0.3},
	{title: "exp(-x*x), into underflow", symbol: "gaussian", intervals: [][2]float64{{-30, 30}}},
}

// The times in a row.
const (
	oursPlain = iota
	glibcPlain
	oursFlushing
	glibcFlushing
)

func buildWholeLoops(scratch string) (loops linkedLoops, err error) {
	object := filepath.Join(scratch, "whole_loops")
	if err := gcc("-c -fPIC -O3 -ffast-math -march=x86-64-v3 testdata/whole_loops.c -o", object); err != nil {
		return loops, err
	}
	if loops, err = linkBoth(object, *clibDir); err != nil {
		return loops, err
	}
	scalar, err := scalarImports(object)
	if err == nil && len(scalar) > 0 {
		err = fmt.Errorf("gcc did not vectorise the calls of %s", strings.Join(scalar, ", "))
	}
	return loops, err
}

func raceWholeLoop[T mth.Float](loops linkedLoops, loop wholeLoop) (row, error) {
	const n, mostResults = catalogue.WorkloadSize, 2
	t, typ := newJob[T](loop.intervals...), fmt.Sprintf("%T", T(0))
	for _, i := range rand.Perm(n)[:int(loop.zeros*n)] {
		for _, x := range t.columns {
			x[i] = 0
		}
	}
	// The job compares the first column of the results.
	t.dst = make([]T, mostResults*n)[:n]
	var contestants []func()
	for flushing := range C.int(2) {
		for _, l := range []library{loops.ours, loops.glibc} {
			address := l.find(loop.symbol + "_" + typ)
			contestants = append(contestants, func() { C.run_loop(address, unsafe.Pointer(&t.dst[0]), unsafe.Pointer(&t.all[0]), n, flushing) })
		}
	}
	return t.race(loop.title+", "+typ, contestants...)
}

func measureWholeLoops() (rows []row, err error) {
	if *clibDir == "" {
		return nil, errors.New("-loops needs -clib")
	}
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	loops, err := buildWholeLoops(scratch)
	if err != nil {
		return nil, err
	}
	for _, loop := range slices.Concat(ordinaryLoops, loopsWithSpecialValues) {
		for _, race := range []func(linkedLoops, wholeLoop) (row, error){raceWholeLoop[float32], raceWholeLoop[float64]} {
			r, err := race(loops, loop)
			if err != nil {
				return nil, err
			}
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func writeWholeLoops(w io.Writer, rows []row) error {
	const types = 2
	columns := []column{nanoseconds("Our", oursPlain), ratio("Ours / libmvec", oursPlain, glibcPlain), ratio("The same, flushing", oursFlushing, glibcFlushing)}
	ordinary := types * len(ordinaryLoops)
	if err := writeColumns(w, rows[:ordinary], columns...); err != nil {
		return err
	}
	fmt.Fprintln(w)
	return writeColumns(w, rows[ordinary:], columns...)
}

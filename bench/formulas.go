package main

// static void call_loop(void *loop, void *dst, void *x, long n) { ((void (*)(void *, void *, long))loop)(dst, x, n); }
import "C"

import (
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

	"github.com/mthintrin/mthintrin/bench/jobs"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth"
)

var formulasSuite = suite{
	flag.Bool("formulas", false, "race mthgen's kernels against Go loops, chains of slice calls, and gcc with libmvec"),
	measureFormulas, writeFormulas,
}

// job is a destination and some columns, which lie one after another in all.
type job[T mth.Float] struct {
	dst, all []T
	columns  [][]T
}

// newJob draws each column evenly from its interval.
func newJob[T mth.Float](intervals ...[2]float64) job[T] {
	const n = catalogue.WorkloadSize
	t := job[T]{dst: make([]T, n)}
	for _, interval := range intervals {
		for range n {
			t.all = append(t.all, T(interval[0]+(interval[1]-interval[0])*rand.Float64()))
		}
	}
	t.columns = slices.Collect(slices.Chunk(t.all, n))
	return t
}

// race returns the times of the kernel, the Go loop, and any others, which must all agree.
// The rows are shuffled every round, since a branch predictor would learn them.
func (t job[T]) race(name string, contestants ...func()) (row, error) {
	contestants[0]()
	want := slices.Clone(t.dst)
	for i, contestant := range contestants {
		clear(t.dst)
		contestant()
		if !slices.EqualFunc(t.dst, want, func(a, b T) bool { return math.Abs(float64(a-b)) <= 1e-4*(1+math.Abs(float64(b))) }) {
			return row{}, fmt.Errorf("%s: contestant %d disagrees with the kernel", name, i)
		}
	}
	another := func(round int) bool {
		rand.Shuffle(len(t.dst), func(i, j int) {
			for _, x := range t.columns {
				x[i], x[j] = x[j], x[i]
			}
		})
		return round < *rounds
	}
	return row{name, catalogue.BestOf(another, len(t.dst), contestants...)}, nil
}

var optionTerms = [][2]float64{{80, 120}, {80, 120}, {0.25, 3}, {0.15, 0.6}}

func raceCall[T mth.Float](kernel func(dst, spot, strike, years, volatility []T, rate T), loops library) (row, error) {
	t, typ := newJob[T](optionTerms...), fmt.Sprintf("%T", T(0))
	dst, spot, strike, years, volatility := t.dst, t.columns[0], t.columns[1], t.columns[2], t.columns[3]
	loop := loops.find("call_" + typ)
	return t.race("Black-Scholes, "+typ, func() { kernel(dst, spot, strike, years, volatility, jobs.Rate) }, func() {
		for i := range dst {
			dst[i] = T(jobs.Call(float64(spot[i]), float64(strike[i]), float64(years[i]), float64(volatility[i]), jobs.Rate))
		}
	}, jobs.InBatches(dst, t.columns, jobs.CallChain), func() {
		C.call_loop(loop, unsafe.Pointer(&dst[0]), unsafe.Pointer(&t.all[0]), C.long(len(dst)))
	})
}

func raceImplied() (row, error) {
	t := newJob[float64](optionTerms...)
	dst, spot, strike, years, price := t.dst, t.columns[0], t.columns[1], t.columns[2], t.columns[3]
	jobs.CallTo(price, spot, strike, years, price, jobs.Rate)
	return t.race("Implied volatility", func() { jobs.ImpliedTo(dst, price, spot, strike, years, jobs.Rate) }, func() {
		for i := range dst {
			dst[i] = jobs.Implied(price[i], spot[i], strike[i], years[i], jobs.Rate)
		}
	})
}

func raceRoot() (row, error) {
	t := newJob[float64]([2]float64{0.5, 20})
	dst, a := t.dst, t.columns[0]
	return t.race("Newton for log(x) + x = a", func() { jobs.RootTo(dst, a) }, func() {
		for i := range dst {
			dst[i] = jobs.Root(a[i])
		}
	})
}

func raceHaversine() (row, error) {
	latitude, longitude := [2]float64{-math.Pi / 2, math.Pi / 2}, [2]float64{-math.Pi, math.Pi}
	t := newJob[float64](latitude, longitude, latitude, longitude)
	dst, a, b, c, d := t.dst, t.columns[0], t.columns[1], t.columns[2], t.columns[3]
	return t.race("Haversine", func() { jobs.HaversineTo(dst, a, b, c, d) }, func() {
		for i := range dst {
			dst[i] = jobs.Haversine(a[i], b[i], c[i], d[i])
		}
	}, jobs.InBatches(dst, t.columns, jobs.HaversineChain))
}

func racePayoff() (row, error) {
	t := newJob[float64]([2]float64{0, 1})
	dst, u := t.dst, t.columns[0]
	return t.race("Monte Carlo payoff", func() { jobs.PayoffTo(dst, u) }, func() {
		for i := range dst {
			dst[i] = jobs.Payoff(u[i])
		}
	})
}

func raceCase() (row, error) {
	t := newJob[float64]([2]float64{0, 100}, [2]float64{0, 10})
	dst, x, y := t.dst, t.columns[0], t.columns[1]
	return t.race("CASE, half of the rows each way", func() { jobs.CaseTo(dst, x, y, 50) }, func() {
		for i := range dst {
			dst[i] = jobs.Case(x[i], y[i], 50)
		}
	})
}

func raceCharge() (row, error) {
	t := newJob[float64]([2]float64{1, 100}, [2]float64{0, 0.1}, [2]float64{0, 0.1})
	dst, x, y, z := t.dst, t.columns[0], t.columns[1], t.columns[2]
	return t.race("x*(1-y)*(1+z)", func() { jobs.ChargeTo(dst, x, y, z) }, func() {
		x, y, z := x[:len(dst)], y[:len(dst)], z[:len(dst)]
		for i := range dst {
			dst[i] = jobs.Charge(x[i], y[i], z[i])
		}
	}, jobs.InBatches(dst, t.columns, jobs.ChargeChain))
}

func raceFive() (row, error) {
	t := newJob[float64]([2]float64{0.1, 10}, [2]float64{-3, 3})
	dst, x, y := t.dst, t.columns[0], t.columns[1]
	return t.race("exp + log + sin + pow + tanh", func() { jobs.FiveTo(dst, x, y) }, func() {
		for i := range dst {
			dst[i] = jobs.Five(x[i], y[i])
		}
	}, jobs.InBatches(dst, t.columns, jobs.FiveChain))
}

func raceExp() (row, error) {
	t := newJob[float64]([2]float64{-20, 20})
	dst, x := t.dst, t.columns[0]
	return t.race("exp alone", func() { jobs.ExpTo(dst, x) }, func() {
		for i := range dst {
			dst[i] = jobs.Exp(x[i])
		}
	}, func() { mth.ExpTo(dst, x) })
}

func raceEscape() (row, error) {
	t := newJob[float64]([2]float64{-2, 0.6}, [2]float64{-1.2, 1.2})
	dst, x, y := t.dst, t.columns[0], t.columns[1]
	return t.race("Mandelbrot, at random points", func() { jobs.EscapeTo(dst, x, y) }, func() {
		for i := range dst {
			dst[i] = jobs.Escape(x[i], y[i])
		}
	})
}

func buildCallLoops(scratch string) (library, error) {
	object := filepath.Join(scratch, "call.o")
	if err := gcc("-c -fPIC -O3 -ffast-math -march=native testdata/black_scholes.c -o", object); err != nil {
		return library{}, err
	}
	loops, imports, err := link(object, object+".so", "libmvec.so.1", "-lm")
	if err == nil && !(strings.Contains(imports, "_erfc\n") && strings.Contains(imports, "_erfcf\n")) {
		err = fmt.Errorf("gcc did not vectorise erfc, which needs glibc 2.35; it calls only\n%s", imports)
	}
	return loops, err
}

func measureFormulas() (rows []row, err error) {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	loops, err := buildCallLoops(scratch)
	if err != nil {
		return nil, err
	}
	for _, race := range []func() (row, error){
		func() (row, error) { return raceCall(jobs.CallTo, loops) }, func() (row, error) { return raceCall(jobs.Call32To, loops) },
		raceHaversine, raceImplied, raceRoot, racePayoff, raceCase, raceCharge, raceFive, raceExp, raceEscape,
	} {
		r, err := race()
		if err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	return rows, nil
}

func writeFormulas(w io.Writer, rows []row) error {
	rivals := []string{"the Go loop", "slice calls", "gcc with libmvec"}
	table := newTable(w)
	fmt.Fprintf(table, "| Job\t| ns an element\t| Speed-up over %s\t|\n%s|\n", strings.Join(rivals, "\t| over "), strings.Repeat("|---\t", 2+len(rivals)))
	for _, r := range rows {
		fmt.Fprintf(table, "| %s\t| %.2f\t", r.Name, r.Times[0])
		for _, time := range r.Times[1:] {
			fmt.Fprintf(table, "| %.2f\t", time/r.Times[0])
		}
		fmt.Fprintln(table, strings.Repeat("|\t", 1+len(rivals)-len(r.Times))+"|")
	}
	return table.Flush()
}

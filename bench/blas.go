package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/mat"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth/blas"
)

var (
	blasMode    = flag.Bool("blas", false, "race mth/blas; the arguments are routines or patterns, such as dgemm or '?trsm'")
	blasTables  = flag.String("tables", "large,small,mat", "with -blas: the `tables` to print")
	blasSizes   = flag.String("sizes", "256,512,1024,2048", "with -blas: the `orders` of the large matrices")
	blasThreads = flag.String("threads", "1,2", "with -blas: the `counts` of threads")
	blasFlags   = flag.String("flags", "", "with -blas: a `pattern` for variants, such as NT or 'R??'; without it, the large table has one a routine")
	blasShapes  = flag.String("shapes", "4x4x4,5x5x5,6x6x6,8x8x8,12x12x12,16x16x16,32x32x32,64x64x64,4x4x500,4x500x4,500x4x4,4x500x500,500x4x500,500x500x4", "with -blas: the small table's `shapes`, as MxNxK")
	blasTime    = flag.Duration("time", 400*time.Millisecond, "with -blas: the time for each large case; a small one gets a fiftieth")
)

var ourBLAS, gonumBLAS = contestantOf(blas.Implementation{}), contestantOf(gonum.Implementation{})

// gonumUpTo is the largest order that gonum finishes in good time.
const gonumUpTo = 256

func raceBLAS() error {
	sizes, err := positives(*blasSizes, ",")
	if err != nil {
		return err
	}
	threads, err := positives(*blasThreads, ",")
	if err != nil {
		return err
	}
	cases, err := chosenVariants(flag.Args())
	if err != nil {
		return err
	}
	fmt.Printf("%s, level %s\n", cpuid.CPU.BrandName, bind.Level())
	for table := range strings.SplitSeq(*blasTables, ",") {
		fmt.Println()
		switch table {
		case "large":
			err = raceLarge(cases, sizes, threads)
		case "small":
			err = raceSmall(cases, slices.Max(threads))
		case "mat":
			err = raceMat(min(slices.Max(sizes), 1024), threads)
		default:
			err = fmt.Errorf("no table %q: use large, small or mat", table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func positives(list, separator string) (numbers []int, err error) {
	for text := range strings.SplitSeq(list, separator) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return nil, fmt.Errorf("%q in %q is not a positive number", text, list)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// chosenVariants returns, for each routine that matches, its variants that match -flags.
func chosenVariants(patterns []string) (routines [][]blasCase, err error) {
	matches := func(pattern, name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok || pattern == ""
	}
	for name := range ourBLAS.eachRoutine {
		var variants []blasCase
		for _, flags := range (blasCase{routine: name}).allFlags() {
			if matches(*blasFlags, flags) {
				variants = append(variants, blasCase{routine: name, flags: flags})
			}
		}
		if variants != nil && (len(patterns) == 0 || slices.ContainsFunc(patterns, func(p string) bool { return matches(p, name) })) {
			routines = append(routines, variants)
		}
	}
	if routines == nil {
		return nil, fmt.Errorf("no routine matches %q with flags %q: use names such as dgemm", patterns, *blasFlags)
	}
	return routines, nil
}

// bestSeconds gives the calls turns until the budget is spent, and returns each
// one's best time. The last call's turn is followed by a pause.
func bestSeconds(calls []func(), budget, pause time.Duration) []float64 {
	const turns = 8
	best, repeats := make([]float64, len(calls)), slices.Repeat([]int{1}, len(calls))
	for start := time.Now(); best[0] == 0 || time.Since(start) < budget; time.Sleep(pause) {
		for i, call := range calls {
			better(&best[i], turnSeconds(call, &repeats[i], budget/time.Duration(turns*len(calls))))
		}
	}
	return best
}

// turnSeconds returns the best time of a call within one turn. It times batches
// of calls, and raises their size, repeats, until a batch outlasts the timer's noise.
func turnSeconds(call func(), repeats *int, length time.Duration) float64 {
	const timerNoise, timerTick = 20_000, 20 // nanoseconds
	for {
		start, n := time.Now(), *repeats
		another := func(round int) bool { return round == 0 || time.Since(start) < length }
		batch := catalogue.BestOf(another, 1, func() {
			for range n {
				call()
			}
		})[0]
		if batch >= timerNoise {
			return batch / 1e9 / float64(n)
		}
		*repeats *= 1 + int(timerNoise/max(batch, timerTick))
	}
}

func raceLarge(routines [][]blasCase, sizes, threadCounts []int) error {
	peer, err := loadOpenBLAS()
	if err != nil {
		return err
	}
	fmt.Printf("GFLOP/s of ours / of %s, and their ratio\n\n", peer.config())
	table := newTable(os.Stdout)
	fmt.Fprint(table, "| Routine\t| Flags\t| Threads\t")
	for _, n := range sizes {
		fmt.Fprintf(table, "| n = %d\t", n)
	}
	fmt.Fprintf(table, "| gonum, n = %d\t|\n%s|\n", gonumUpTo, strings.Repeat("|---\t", 4+len(sizes)))
	for _, variants := range routines {
		if *blasFlags == "" {
			variants = variants[:1]
		}
		for _, c := range variants {
			for _, threads := range threadCounts {
				cells, err := largeRow(c, peer, sizes, threads)
				if err != nil {
					return err
				}
				fmt.Fprintf(table, "| %s\t| %s\t| %d\t| %s\t|\n", c.routine, c.flags, threads, strings.Join(cells, "\t| "))
			}
		}
	}
	return table.Flush()
}

func largeRow(c blasCase, peer *openBLAS, sizes []int, threads int) (cells []string, err error) {
	runtime.GOMAXPROCS(threads)
	peer.setThreads(int32(threads))
	pause, gonumCell := openBLASSpin*time.Duration(min(threads-1, 1)), "-"
	for _, n := range sizes {
		c = c.sized(n, n, n)
		calls, err := c.calls(n <= gonumUpTo, ourBLAS, &peer.contestant, gonumBLAS)
		if err != nil {
			return nil, err
		}
		runtime.GC() // and not during a turn
		time.Sleep(pause)
		best, giga := bestSeconds(calls[:2], *blasTime, pause), c.flops()/1e9
		cells = append(cells, fmt.Sprintf("%.1f / %.1f = %.2f", giga/best[0], giga/best[1], best[1]/best[0]))
		if n == gonumUpTo {
			gonumCell = fmt.Sprintf("%.1f", giga/bestSeconds(calls[2:], *blasTime/8, 0)[0])
		}
	}
	return append(cells, gonumCell), nil
}

func raceSmall(routines [][]blasCase, threads int) error {
	runtime.GOMAXPROCS(threads)
	fmt.Printf("gonum's time over ours on %d threads, for the variant where that is least\n\n", threads)
	table, shapes := newTable(os.Stdout), strings.Split(*blasShapes, ",")
	fmt.Fprintf(table, "| Routine\t| %s\t|\n%s|\n", strings.Join(shapes, "\t| "), strings.Repeat("|---\t", 1+len(shapes)))
	for _, variants := range routines {
		fmt.Fprintf(table, "| %s\t", variants[0].routine)
		for _, shape := range shapes {
			sizes, err := positives(shape, "x")
			if err != nil || len(sizes) != 3 {
				return fmt.Errorf("%q is not a shape such as 4x8x16", shape)
			}
			least, cell := math.Inf(1), "-"
			for _, c := range variants {
				if c = c.sized(sizes[0], sizes[1], sizes[2]); min(c.m, c.n, c.k) > gonumUpTo {
					continue // the routine lacks the size that made the shape skinny
				}
				calls, _ := c.calls(false, ourBLAS, gonumBLAS)
				if best := bestSeconds(calls, *blasTime/50, 0); best[1]/best[0] < least {
					least, cell = best[1]/best[0], fmt.Sprintf("%.2f %s", best[1]/best[0], c.flags)
				}
			}
			fmt.Fprintf(table, "| %s\t", cell)
		}
		fmt.Fprintln(table, "|")
	}
	return table.Flush()
}

func raceMat(n int, threadCounts []int) error {
	a, b := mat.NewDense(n, n, randomElements[float64](n*n)), mat.NewDense(n, n, randomElements[float64](n*n))
	var result mat.Dense
	var gram mat.SymDense
	var cholesky mat.Cholesky
	var failure error
	gram.SymOuterK(1, a)
	steps := []struct {
		name string
		run  func()
	}{
		{"Mul", func() { result.Mul(a, b) }},
		{"Solve", func() { failure = result.Solve(a, b) }},
		{"Cholesky", func() {
			if !cholesky.Factorize(&gram) {
				failure = mat.ErrNotPSD
			}
		}},
	}
	table := newTable(os.Stdout)
	fmt.Fprintf(table, "| mat, n = %d\t| Threads\t| ours ms\t| gonum ms\t| gonum / ours\t|\n%s|\n", n, strings.Repeat("|---\t", 5))
	for _, step := range steps {
		with := func(b goBLAS) func() { return func() { blas64.Use(b); step.run() } }
		for _, threads := range threadCounts {
			runtime.GOMAXPROCS(threads)
			best := bestSeconds([]func(){with(blas.Implementation{}), with(gonum.Implementation{})}, 3**blasTime, 0)
			if failure != nil {
				return failure
			}
			fmt.Fprintf(table, "| %s\t| %d\t| %.1f\t| %.1f\t| %.1f\t|\n", step.name, threads, 1e3*best[0], 1e3*best[1], best[1]/best[0])
		}
	}
	return table.Flush()
}

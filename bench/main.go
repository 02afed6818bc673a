// Bench times the library beside MKL, SVML, glibc's libmvec, SLEEF and Go's math,
// by the method of docs/performance.md. It runs on x86-64 Linux.
//
//	go -C bench run . -peers DIR [function ...]
//	go -C bench run . -levels [function ...]
//	go -C bench run . -clib DIR [function ...]
//	go -C bench run . -clib DIR -loops
//	go -C bench run . -complex|-forms|-small|-hard|-large [function ...]
//	go -C bench run . -fused [MxNxK ...]
//	go -C bench run . -formulas
//	go -C bench run . -vectors [routine ...]
//	go -C bench run . -weights [NxK ...]
//	go -C bench run . -blas [routine ...]
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/klauspost/cpuid/v2"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var (
	peerDir   = flag.String("peers", "", "the `prefix` that the peers are installed in; without it, only Go's math is raced")
	allLevels = flag.Bool("levels", false, "compare the levels that this CPU runs")
	clibDir   = flag.String("clib", "", "race gcc's loops on glibc's libmvec and on the C library in this `folder`")
	rounds    = flag.Int("rounds", 120, "rounds for each function in each process")
	processes = flag.Int("processes", 5, "processes to pool: a kernel can stay slow for the life of one")
	worker    = flag.Bool("worker", false, "be one of those processes, and print JSON")
)

func main() {
	flag.Parse()
	if *rounds < 1 || *processes < 1 {
		flag.Usage()
		os.Exit(2)
	}
	run := report
	if *worker {
		run = work
	}
	for _, s := range []suite{complexSuite, formsSuite, smallSuite, hardSuite, halfSuite, largeSuite, fusedSuite, formulasSuite, vectorsSuite, weightsSuite, wholeLoopsSuite} {
		if *s.chosen {
			run = s.run
		}
	}
	if *blasMode {
		run = raceBLAS
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func report() error {
	levels := []isa.Level{bind.Level()}
	if *allLevels {
		levels = bind.Host().Levels()
	}
	pooled := make([][]timing, len(levels))
	for range *processes {
		for i, level := range levels {
			timings, err := runWorker[timing](level)
			if err != nil {
				return err
			}
			if pooled[i] == nil {
				pooled[i] = timings
			}
			for j, t := range timings {
				pooled[i][j].pool(t)
			}
		}
	}
	fmt.Printf("%s, levels %v, %d elements, best of %d rounds in each of %d processes\n\n", cpuid.CPU.BrandName, levels, catalogue.WorkloadSize, *rounds, *processes)
	if *clibDir != "" {
		return writeLibmvec(os.Stdout, pooled[0])
	}
	if *allLevels {
		return writeLevels(os.Stdout, levels, pooled)
	}
	if err := writeRatios(os.Stdout, pooled[0]); err != nil || *chartPath == "" {
		return err
	}
	return saveChart(*chartPath, pooled[0])
}

func runWorker[T timing | row](level isa.Level) (timings []T, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, append([]string{"-worker"}, os.Args[1:]...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "MTH_I_ARCH="+level.String()), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	return timings, json.Unmarshal(output, &timings)
}

func work() error {
	functions, err := chosen(flag.Args())
	if err != nil {
		return err
	}
	if *clibDir != "" {
		timings, err := raceLibmvec(*clibDir, functions, *rounds)
		return errors.Join(err, json.NewEncoder(os.Stdout).Encode(timings))
	}
	var p *peers
	if *peerDir != "" && !*allLevels {
		if !bind.Level().Runs(isa.AVX2) {
			return fmt.Errorf("the peers are raced at avx2 and above, not at %s", bind.Level())
		}
		if p, err = openPeers(*peerDir, bind.Level()); err != nil {
			return err
		}
	}
	var timings []timing
	for _, f := range functions {
		single, err := race(catalogue.Float32(), f, p, *rounds)
		if err != nil {
			return err
		}
		double, err := race(catalogue.Float64(), f, p, *rounds)
		if err != nil {
			return err
		}
		timings = append(timings, single, double)
	}
	return json.NewEncoder(os.Stdout).Encode(timings)
}

// chosen returns the named functions, or all that Go's math can be raced on.
func chosen(names []string) ([]*tables.Function, error) {
	all, err := tables.Builtin(tables.Real)
	all = slices.DeleteFunc(all, func(f *tables.Function) bool { return catalogue.MathLoop[float64](f.Name) == nil })
	if err != nil || len(names) == 0 {
		return all, err
	}
	var functions []*tables.Function
	for _, name := range names {
		i := slices.IndexFunc(all, func(f *tables.Function) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("no benchmark for %q: use the names of the files in tables/", name)
		}
		functions = append(functions, all[i])
	}
	return functions, nil
}

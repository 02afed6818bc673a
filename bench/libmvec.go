package main

// #define _GNU_SOURCE
// #include <dlfcn.h>
// #include <stdlib.h>
// static const char *file_of(void *address) { Dl_info info; return dladdr(address, &info) ? info.dli_fname : ""; }
import "C"

import (
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// loopTargets is what the loops are compiled for, and the class of libmvec that gcc then calls.
var loopTargets = [...]struct{ march, class string }{{"x86-64-v3", "d"}, {"x86-64", "b"}}

// linkedLoops is one object of loops, linked against each library.
type linkedLoops struct {
	ours, glibc library
	class       string
	imports     string // the names that the object calls, one a line
}

func gcc(flags string, more ...string) error {
	if output, err := exec.Command("gcc", append(strings.Fields(flags), more...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("gcc: %w\n%s", err, output)
	}
	return nil
}

// link loads the object with its own libraries, which nothing else then sees.
// Its vector calls must reach a library whose name begins with file.
func link(object, output, file string, libraries ...string) (l library, imports string, err error) {
	if err := gcc("-shared", append([]string{"-o", output, object}, libraries...)...); err != nil {
		return l, "", err
	}
	path := C.CString(output)
	defer C.free(unsafe.Pointer(path))
	if l.handle = C.dlopen(path, C.RTLD_NOW|C.RTLD_LOCAL|C.RTLD_DEEPBIND); l.handle == nil {
		return l, "", errors.New(C.GoString(C.dlerror()))
	}
	linked, err := elf.Open(output)
	if err != nil {
		return l, "", err
	}
	defer linked.Close()
	symbols, err := linked.DynamicSymbols()
	for _, s := range symbols {
		if !strings.HasPrefix(s.Name, "_ZGV") {
			continue
		}
		imports += s.Name + "\n"
		if reached := C.GoString(C.file_of(l.find(s.Name))); !strings.HasPrefix(filepath.Base(reached), file) {
			return l, "", fmt.Errorf("%s reaches %q, not %s", s.Name, reached, file)
		}
	}
	return l, imports, err
}

func buildLoops(scratch, built, march, class string) (loops linkedLoops, err error) {
	object := filepath.Join(scratch, march)
	// gcc calls the vector sincos only under `omp simd`, and when it is not built in.
	err = gcc("-c -fPIC -O3 -ffast-math -fopenmp-simd -fno-builtin-sincos -fno-builtin-sincosf testdata/libmvec_loops.c", "-march="+march, "-o", object)
	if err == nil {
		loops, err = linkBoth(object, built)
	}
	loops.class = class
	return loops, err
}

// linkBoth links an object against glibc, and against the C library in the folder built.
func linkBoth(object, built string) (loops linkedLoops, err error) {
	if loops.glibc, _, err = link(object, object+"-glibc.so", "libmvec.so", "-lm"); err != nil {
		return loops, err
	}
	loops.ours, loops.imports, err = link(object, object+"-ours.so", "libmthintrin.so", "-L"+built, "-Wl,-rpath,"+built, "-lmthintrin", "-lm")
	return loops, err
}

// scalarImports returns the functions that an object calls, other than vector ones.
func scalarImports(object string) (names []string, err error) {
	file, err := elf.Open(object)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	symbols, err := file.Symbols()
	for _, s := range symbols {
		// The other names of the toolchain's begin with an underscore too.
		if s.Section == elf.SHN_UNDEF && !strings.HasPrefix(s.Name, "_") {
			names = append(names, s.Name)
		}
	}
	return names, err
}

// raceLibmvec returns a timing for each function that has a loop, type and target, in that order.
func raceLibmvec(built string, functions []*tables.Function, rounds int) (timings []timing, err error) {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var all [len(loopTargets)]linkedLoops
	for i, target := range loopTargets {
		if all[i], err = buildLoops(scratch, built, target.march, target.class); err != nil {
			return nil, err
		}
	}
	for _, f := range functions {
		if all[0].ours.find("loop_"+f.Name+"_float64") == nil {
			continue
		}
		for elem, race := range []func(linkedLoops, *tables.Function, isa.Elem, int) (timing, error){raceLoop[float32], raceLoop[float64]} {
			for _, loops := range all {
				t, err := race(loops, f, isa.Elem(elem), rounds)
				if err != nil {
					return nil, err
				}
				timings = append(timings, t)
			}
		}
	}
	return timings, nil
}

func raceLoop[T measure.Float](loops linkedLoops, f *tables.Function, elem isa.Elem, rounds int) (timing, error) {
	t, loop := timing{Function: f.Name, Elem: elem}, fmt.Sprintf("loop_%s_%s", f.Name, elem)
	vectorCall := fmt.Sprintf(`_ZGV%sN\d+v+_%s%s\n`, loops.class, f.Name, [...]string{"f", ""}[elem])
	if !regexp.MustCompile(vectorCall).MatchString(loops.imports) {
		return t, fmt.Errorf("gcc did not vectorise %s", loop)
	}
	c := map[tables.Signature]convention{tables.Unary: array1, tables.Binary: array2, tables.Pair: arrayPair}[f.Signature]
	ours, glibc := loopInC[T](loops.ours.find(loop), c, 0), loopInC[T](loops.glibc.find(loop), c, 0)
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	operands := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, random)
	if !agree(operands, f.Signature.Results(), glibc, ours) {
		return t, fmt.Errorf("the two libraries disagree in %s", loop)
	}
	times := catalogue.Race(operands, rounds, random, ours, glibc, loopInC[T](nil, nothing, 0))
	t.Ours[isa.Relaxed] = times[0] - times[2]
	t.addPeer(fourULP, peerTime{"libmvec", times[1] - times[2]})
	return t, nil
}

// writeLibmvec prints a Markdown table of what raceLibmvec returned.
func writeLibmvec(w io.Writer, timings []timing) error {
	table := newTable(w)
	fmt.Fprint(table, "| Function\t| Type\t")
	for _, target := range loopTargets {
		fmt.Fprintf(table, "| %s ns\t| ours / libmvec\t", target.march)
	}
	fmt.Fprintln(table, "|\n"+strings.Repeat("|---\t", 2+2*len(loopTargets))+"|")
	var means [len(loopTargets)]geometricMean
	for row := range slices.Chunk(timings, len(loopTargets)) {
		fmt.Fprintf(table, "| %s\t| %s\t", row[0].Function, row[0].Elem)
		for i, t := range row {
			fmt.Fprintf(table, "| %.2f\t| %s\t", t.Ours[isa.Relaxed], means[i].add(t.Ours[isa.Relaxed], t.Peers[fourULP].Time))
		}
		fmt.Fprintln(table, "|")
	}
	fmt.Fprint(table, "| geometric mean\t|\t")
	for _, mean := range means {
		fmt.Fprintf(table, "|\t| %s\t", mean)
	}
	fmt.Fprintln(table, "|")
	return table.Flush()
}

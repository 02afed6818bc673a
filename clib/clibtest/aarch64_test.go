package clibtest

import (
	"debug/elf"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// advSIMDSpellings returns every name that a function could have on AArch64.
func advSIMDSpellings(f *tables.Function, elem isa.Elem) (calls []call) {
	if elem.IsComplex() {
		return slices.DeleteFunc(complexSpellings(f, elem), func(c call) bool { return !c.inHeader() })
	}
	suffix := [...]string{"f", ""}[elem]
	addVariants := func(scalar string, mode isa.Mode) {
		for _, count := range slices.Compact([]int{2, lanes(elem, isa.V128)}) {
			calls = append(calls, call{fmt.Sprintf("_ZGVnN%d%s_%s", count, strings.Repeat("v", len(f.ArgumentNames())), scalar), mode, isa.V128, plain})
		}
	}
	addVariants(f.Name+suffix, isa.Relaxed)
	if f.Name == "log1p" {
		addVariants("logp1"+suffix, isa.Relaxed)
	}
	for mode := range isa.NumModes {
		scalar := stem(f, mode) + suffix
		calls = append(calls, call{scalar, mode, isa.Scalar, plain}, call{fmt.Sprint(stem(f, mode), "_f", elem.Bits()), mode, isa.V512, arrays})
		if bits := f.Signature.ExponentBits(); bits == 0 || bits == elem.Bits() {
			addVariants(scalar, mode)
		}
	}
	return calls
}

func everyCall(call) bool { return true }

// call.c also checks the registers, the settings and the exceptions after each call.
func TestAArch64CallsEqualGo(t *testing.T) {
	beginOnAArch64(t)
	runJobs(t, []string{compileCaller(t, linkShared()...), "first"}, job{level: isa.NEON, wanted: everyCall, inputs: committed(math.MaxInt)})
}

func TestAArch64ArchiveRunsOnTheOldestCPU(t *testing.T) {
	beginOnAArch64(t)
	runJobs(t, []string{oldestCPU, compileCaller(t, "-static", archive()), "first"}, job{level: isa.NEON, wanted: everyCall, inputs: committed(32)})
}

func TestAArch64ExceptionsAreDeserved(t *testing.T) {
	beginOnAArch64(t)
	// The variants of the scalar calls reach each function in each mode.
	inRegisters := func(c call) bool { return c.inHeader() && c.shape == isa.V128 }
	runJobs(t, []string{compileCaller(t, linkShared()...)}, job{level: isa.NEON, wanted: inRegisters, inputs: everyBinade(1), isolated: true})
}

// atUnderflow adds to nearUnderflow arguments whose result is within a few ULP of the least
// normal number. AArch64 flushes a result that is smaller before it is rounded.
func atUnderflow(t *testing.T, s subject) []ulp.Input {
	inputs, least := nearUnderflow(t, s), s.leastNormal()
	step := math.Ldexp(1, -ulp.FormatOf(s.elem).Precision)
	for steps := -8.0; steps <= 16; steps++ {
		near := func(x float64) float64 { return x * (1 + steps*step) }
		for _, inverseSlope := range []float64{1, math.Pi, math.Log2E, math.Ln10} {
			x := near(inverseSlope) * least
			inputs = append(inputs, s.input(x, 0, 0), s.input(-x, 1, 0))
			for _, scale := range []float64{3, 0x1.7p30, 0x1.3p90} {
				inputs = append(inputs, s.input(x*scale, scale, 0))
			}
		}
		for _, power := range []float64{2, 3, 7, 14} {
			inputs = append(inputs, s.input(near(math.Pow(least, 1/power)), power, 0))
		}
	}
	return inputs
}

func TestAArch64FlushingKeepsBounds(t *testing.T) {
	beginOnAArch64(t)
	caller := compileCaller(t, linkShared()...)
	for mode := range isa.NumModes {
		runJobs(t, []string{"MTH_I_RELAXED=" + mode.String(), caller}, job{isa.NEON, call.inLibmvec, atUnderflow, true, &mode})
	}
}

func TestAArch64ExactResultsOfLibmvec(t *testing.T) {
	beginOnAArch64(t)
	precise := isa.Precise
	runJobs(t, []string{compileCaller(t, linkShared()...)}, job{isa.NEON, call.inLibmvec, exactInputs, true, &precise})
}

// The loader keeps q8 to q23 while it binds a name only if that has this mark.
func TestAArch64VectorFunctionsAreMarked(t *testing.T) {
	beginOnAArch64(t)
	const variantPCS = 0x80
	symbols, err := openELF(t, shared()).DynamicSymbols()
	check(t, err)
	for _, s := range symbols {
		if isVector := strings.HasPrefix(s.Name, "_ZGV"); s.Section != elf.SHN_UNDEF && isVector != (s.Other&variantPCS != 0) {
			t.Errorf("%s has the flags %#x", s.Name, s.Other)
		}
	}
}

func TestAArch64LibraryIsMarkedForBTI(t *testing.T) {
	beginOnAArch64(t)
	checkMarks(t, "AArch64 feature: BTI, PAC")
	if isEmulated() {
		// The other tests show that no call misses a landing pad only if such a miss ends a program.
		program := compile(t, "gcc testdata/landing.c", linkShared()...)
		contains(t, run(t, program).stdout, "refused")
		contains(t, run(t, oldestCPU, program).stdout, "returned")
	}
}

func TestAArch64BacktracesReachMain(t *testing.T) {
	beginOnAArch64(t)
	program := compile(t, "gcc -rdynamic -static-libgcc testdata/backtrace.c", linkShared()...)
	for _, command := range [][]string{{program, "1000"}, {program, "1"}, {"MTH_I_FAST=sleef", program, "1"}} {
		contains(t, run(t, command...).stdout, "libmthintrin.so", "(main+")
	}
}

func TestAArch64CompiledLoops(t *testing.T) {
	beginOnAArch64(t)
	const glibc239 = "acos asin atan atan2 cos exp exp10 exp2 expm1 log log10 log1p log2 sin tan"
	fortranLoops := "gfortran -O3 -ffree-line-length-none testdata/loops.F90"
	if sysroot != "" {
		fortranLoops += " -nostdinc -fpre-include=" + filepath.Join(sysroot, "usr/include/finclude/math-vector-fortran.h")
	}
	main := compile(t, "gcc -c testdata/run_loops.c")
	for command, functions := range map[string][]string{
		"gcc -O3 -ffast-math ../../bench/testdata/libmvec_loops.c": strings.Fields(glibc239),
		fortranLoops: strings.Fields("acos asin atan atan2 cos exp log log10 sin tan"),
	} {
		link := []string{"-ffast-math", "-rdynamic", main, compile(t, command, "-c")}
		checkLoops(t, functions, isa.Relaxed, compile(t, "gcc", append(link, linkShared()...)...))
		existing := compile(t, "gcc", append(link, "-lm")...)
		checkLoops(t, functions, isa.Relaxed, "LD_PRELOAD="+shared(), existing)
		checkLoops(t, functions, isa.Precise, "LD_PRELOAD="+shared(), existing)
	}
}

func TestAArch64LoopsOverScalarCalls(t *testing.T) {
	beginOnAArch64(t)
	list, names := loopList(t, func(*tables.Function) bool { return true })
	program := compile(t, "gcc -O3 -Wall -Wextra -Werror testdata/scalar_loops.c", append(linkShared(), list)...)
	imports := run(t, "readelf", "--dyn-syms", "--wide", program).stdout
	for _, name := range names {
		mixesSizes := strings.HasSuffix(name, "powi") || strings.HasSuffix(name, "powkf")
		if !mixesSizes && !regexp.MustCompile(`_ZGVnN\dv+_`+name+`\n`).MatchString(imports) {
			t.Errorf("the loop over %s is not vectorised", name)
		}
	}
	contains(t, run(t, program).stdout, fmt.Sprintf("%d loops agree\n", len(names)))
}

func TestAArch64Settings(t *testing.T) {
	beginOnAArch64(t)
	program := compile(t, "gcc testdata/scalar_modes.c", linkShared()...)
	with := func(variable string) outcome { return attempt(t, "", "MTH_I_STATS=4", variable, program) }
	for variable, want := range map[string]string{
		"MTH_I_ARCH=NEON":            expReport(isa.NEON, 1, 2, 4),
		"MTH_I_FAST=precise":         expReport(isa.NEON, 0, 2, 5),
		"MTH_I_OVERRIDE=exp+ds:p=r":  expReport(isa.NEON, 1, 6, 0),
		"MTH_I_OVERRIDE=exp+dv8:p=r": expReport(isa.NEON, 1, 2, 4),
		"MTH_I_ARCH=avx2":            "mthintrin: ignoring MTH_I_ARCH=\"avx2\": not a level that this CPU runs: neon\n" + expReport(isa.NEON, 1, 2, 4),
	} {
		if o := with(variable); o.status != 0 || o.stderr != want {
			t.Errorf("%s: status %d and\n%swant\n%s", variable, o.status, o.stderr, want)
		}
	}
	contains(t, with("MTH_I_DEBUG=1").stderr, "level neon\n", "exp dv2 precise: ExpPrecise64_neon\n")
	o := with("MTH_I_RELAXED=sleef")
	contains(t, o.stderr, "__math_dispatch_error: no kernel for exp on type ds in relaxed mode at level neon")
	if o.status != 1 {
		t.Errorf("a call without a kernel ended with status %d", o.status)
	}
}

package clibtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// The functions that each compiler turns into vector calls.
const (
	clangLibmvec = "cos exp log pow sin tan"
	clangSVML    = clangLibmvec + " exp2 log10 log2"
	gfortran     = clangLibmvec + " acos acosh asin asinh atan atan2 atanh cosh erf erfc hypot log10 sinh tanh"
	gcc          = gfortran + " cbrt exp10 exp2 expm1 log1p log2 sincos"
)

func TestCompiledLoops(t *testing.T) {
	begin(t)
	const (
		loops     = " ../../bench/testdata/libmvec_loops.c"
		withGCC   = "gcc -O3 -ffast-math -fopenmp-simd -fno-builtin-sincos -fno-builtin-sincosf" + loops
		withClang = "clang-19 -O2 -fno-math-errno" + loops
	)
	main := compile(t, "gcc -c testdata/run_loops.c")
	for _, c := range []struct {
		name, command, functions string
		needs                    isa.Level
	}{
		{"gcc", withGCC, gcc, isa.EM64T},
		{"gcc AVX", withGCC + " -mavx", gcc, isa.AVX},
		{"gcc AVX2", withGCC + " -march=x86-64-v3", gcc, isa.AVX2},
		{"gcc AVX-512", withGCC + " -march=x86-64-v4 -mprefer-vector-width=512", gcc, isa.AVX512},
		{"gfortran", "gfortran -O3 -ffree-line-length-none testdata/loops.F90", gfortran, isa.EM64T},
		{"clang libmvec", withClang + " -fveclib=libmvec", clangLibmvec, isa.EM64T},
		{"clang libmvec AVX", withClang + " -fveclib=libmvec -mavx", clangLibmvec, isa.AVX},
		{"clang SVML", withClang + " -fveclib=SVML", clangSVML, isa.EM64T},
		{"clang SVML AVX2", withClang + " -fveclib=SVML -mavx2", clangSVML, isa.AVX2},
	} {
		t.Run(c.name, func(t *testing.T) {
			if bestLevel() < c.needs {
				t.Skip("this CPU lacks ", c.needs)
			}
			// The flag brings the start-up code that flushes subnormals.
			link := []string{"-ffast-math", "-rdynamic", main, compile(t, c.command, "-c")}
			functions := strings.Fields(c.functions)
			checkLoops(t, functions, isa.Relaxed, compile(t, "gcc", append(link, linkShared()...)...))
			if c.functions != clangSVML {
				existing := compile(t, "gcc", append(link, "-lm")...)
				checkLoops(t, functions, isa.Relaxed, "LD_PRELOAD="+shared(), existing)
				checkLoops(t, functions, isa.Precise, "LD_PRELOAD="+shared(), existing)
			}
		})
	}
}

// checkLoops demands that the library counted calls of each function, and that
// all results are its own: Go's bits, or in precise mode MPFR's.
func checkLoops(t *testing.T, functions []string, mode isa.Mode, command ...string) {
	loops := map[string]subject{}
	served, _ := subjects(t)
	for _, s := range served {
		if name := fmt.Sprintf("loop_%s_%s", s.Name, s.elem); slices.Contains(functions, s.Name) && !s.elem.IsComplex() {
			loops[name], command = s, append(command, string(s.Signature), name)
		}
	}
	command = append([]string{"MTH_I_RELAXED=" + mode.String()}, command...)
	counted, o := run(t, append([]string{"MTH_I_STATS=1"}, command...)...), run(t, command...)
	for _, function := range functions {
		contains(t, counted.stderr, "\n  "+function+" ")
	}
	if o.stdout == "" || o.stdout != counted.stdout || o.stderr != "" {
		t.Fatalf("counting changes the output, or there is none: %s", o.stderr)
	}
	for line := range strings.Lines(o.stdout) {
		var name string
		var in ulp.Input
		var got [2]float64
		_, err := fmt.Sscan(line, &name, &in.X[0], &in.X[1], &got[0], &got[1])
		check(t, err)
		s := loops[name]
		want := reference.Of(s.Rows[s.elem][defaultLevel()][isa.V128].Cells[s.column(call{name: "_ZGV", mode: mode})])(in)
		for i := 0; mode == isa.Precise && i < s.Signature.Results(); i++ {
			exact, err := mpfr.New(s.Name)
			check(t, err)
			want[i] = exact.Truth(i, s.elem, in).Nearest
		}
		if got != want {
			t.Fatalf("%s mode: want %x in %s", mode, want, line)
		}
	}
}

func TestCallFromEarlierConstructor(t *testing.T) {
	begin(t)
	early := compile(t, "gcc -shared -fPIC testdata/early.c")
	for _, program := range []string{
		compile(t, "gcc testdata/modes.c -Wl,--no-as-needed", append(linkShared(), early)...),
		compile(t, "gcc -static testdata/modes.c testdata/early.c", archive()),
	} {
		o := run(t, "MTH_I_FAST=bad", program)
		contains(t, o.stdout, "early call right")
		contains(t, o.stderr, "early call\nmthintrin: ignoring") // so start-up had not run
	}
}

func TestThreadsAndFork(t *testing.T) {
	begin(t)
	for _, link := range [][]string{linkShared(), {archive()}, {"-static", archive()}, {"-DLOAD", "-ldl"}} {
		program := compile(t, "gcc -pthread testdata/threads.c", link...)
		for _, debug := range []string{"MTH_I_DEBUG=0", "MTH_I_DEBUG=0x100"} {
			run(t, debug, program, shared())
			contains(t, run(t, debug, "MTH_I_STATS=1", program, shared()).stderr, count("powi1", 1600), count("sin", 1600))
		}
	}
}

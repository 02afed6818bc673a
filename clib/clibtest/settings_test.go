package clibtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// count returns a line of the report that MTH_I_STATS asks for.
func count(name string, calls int) string { return fmt.Sprintf("  %-32s %d\n", name, calls) }

// expReport returns the report by kernel when each column has served so many calls of exp on doubles.
func expReport(level isa.Level, fast, relaxed, precise int) string {
	report := fmt.Sprintf("mthintrin: calls by kernel, at level %s\n", level)
	for i, calls := range []int{fast, precise, relaxed} {
		if calls > 0 {
			report += count(fmt.Sprintf("Exp%s64_%s", []string{"Fast", "Precise", "Relaxed"}[i], level), calls)
		}
	}
	return report
}

func TestSettings(t *testing.T) {
	begin(t)
	program := compile(t, "gcc testdata/modes.c", linkShared()...)
	kernels := func(fast, relaxed, precise int) string { return expReport(isa.EM64T, fast, relaxed, precise) }
	with := func(t *testing.T, variables ...string) outcome {
		return attempt(t, "", append(append([]string{"MTH_I_ARCH=em64t", "MTH_I_STATS=4"}, variables...), program)...)
	}
	for variables, want := range map[string]string{
		"MTH_I_ARCH= K8 ":                                               kernels(1, 2, 4),
		"PGI_FASTMATH_CPU=sse4":                                         kernels(1, 2, 4),
		"MTH_I_FAST=Precise":                                            kernels(0, 2, 5),
		"MTH_I_FAST=relaxed;MTH_I_RELAXED=precise":                      kernels(0, 1, 6),
		"MTH_I_PRECISE=fast":                                            kernels(5, 2, 0),
		"MTH_I_OVERRIDE=exp+dv2:f=p,EXP+dv2:r=f,":                       kernels(0, 0, 7),
		"MTH_I_OVERRIDE=exp+dv4:f=p,cos+dv2:f=s":                        kernels(1, 2, 4),
		"MTH_I_OVERRIDE=exp+dv2:f=r;MTH_I_RELAXED=fast":                 kernels(3, 0, 4),
		"MTH_I_OVERRIDE=exp+dv2:p=r;MTH_I_DEBUG=2":                      "mthintrin: override exp dv2: precise = relaxed\n" + kernels(1, 6, 0),
		"MTH_I_OVERRIDE=add+dv2:f=p,gelu+ds:f=p,erf+ds:f=p,exp+dv2:r=f": kernels(3, 0, 4),
		"MTH_I_STATS=0":                                                 "",
		"MTH_I_STATS=0x3":                                               "mthintrin: calls by function, at level em64t\n" + count("exp", 7) + "mthintrin: calls by type, at level em64t\n" + count("dv2", 7),
	} {
		if o := with(t, strings.Split(variables, ";")...); o.status != 0 || o.stderr != want {
			t.Errorf("%s: status %d and\n%swant\n%s", variables, o.status, o.stderr, want)
		}
	}

	lacked := "avxfma4"
	if bestLevel().String() != "avx512" {
		lacked = "avx512"
	}
	for name, values := range map[string][]string{
		"MTH_I_ARCH": {"", "pentium", "neon", lacked}, "MTH_I_FAST": {"", "quick"}, "MTH_I_RELAXED": {"p"}, "MTH_I_PRECISE": {strings.Repeat("x", 9000)},
		"MTH_I_DEBUG": {"", "-1", "1x", "0x100000000"}, "MTH_I_STATS": {"8", "all"},
		"MTH_I_OVERRIDE": {"", ",", "exp+dv2", "exp+dv2:f=x", "exp+dv3:f=p", "exp+dv2:f=p,nope+dv2:f=p", "exp+dv2:f=p,,", "exp+dv2:f=pp"},
	} {
		want := kernels(1, 2, 4)
		if name == "MTH_I_ARCH" {
			want = strings.ReplaceAll(want, "em64t", bestLevel().String())
		} else if name == "MTH_I_STATS" {
			want = ""
		}
		for _, value := range values {
			o := with(t, name+"="+value)
			warning, rest, _ := strings.Cut(o.stderr, "\n")
			if o.status != 0 || !strings.HasPrefix(warning, "mthintrin: ignoring "+name+"=") || strings.Join(strings.Fields(rest), " ") != strings.Join(strings.Fields(want), " ") {
				t.Errorf("%s=%.20q: status %d and\n%s", name, value, o.status, o.stderr)
			}
		}
	}

	for _, variable := range []string{"MTH_I_RELAXED=sleef", "MTH_I_OVERRIDE=exp+dv2:r=s"} {
		o := with(t, variable)
		contains(t, o.stderr, "__math_dispatch_error: no kernel for exp on type dv2 in relaxed mode at level em64t")
		if o.status != 1 {
			t.Errorf("%s: status %d", variable, o.status)
		}
	}
	contains(t, with(t, "MTH_I_DEBUG=1", "MTH_I_FAST=precise").stderr, "level em64t\n", "exp dv2 fast: ExpPrecise64_em64t\n")
	contains(t, run(t, "PGI_FASTMATH_CPU=p7", "MTH_I_STATS=1", program).stderr, "at level em64t\n")
	contains(t, run(t, "MTH_I_STATS=1", program).stderr, fmt.Sprintf("at level %s\n", bestLevel()))
}

func TestComplexSettings(t *testing.T) {
	begin(t)
	program := compile(t, "gcc testdata/complex.c", linkShared()...)
	o := run(t, "MTH_I_ARCH=em64t", "MTH_I_STATS=6", "MTH_I_DEBUG=3", "MTH_I_OVERRIDE=sqrt+zs:f=p,phase+cv2:f=p", program)
	contains(t, o.stderr, "override sqrt zs: fast = precise\n", "sqrt zs fast: ComplexSqrtPrecise128_em64t\n", "sqrt zv1 fast: ComplexSqrtFast128_em64t\n",
		count("cs", 1), count("zs", 2), count("ComplexSqrtPrecise128_em64t", 2))
}

package clibtest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// The later stages give the same results, so only a debugger can tell that a call took the quick way.
func TestZerosAndUnderflowStayInVectorCode(t *testing.T) {
	begin(t)
	if bestLevel() < isa.AVX2 {
		t.Skip("this CPU lacks ", isa.AVX2)
	}
	script := filepath.Join(t.TempDir(), "script")
	check(t, os.WriteFile(script, []byte("start\nrbreak _avx2_guarded_\\(atan2\\|erf\\|exp\\)_\\(dv4\\|sv8\\)$\nbreak mthintrin_run\ncontinue\ncontinue\n"), 0o666))
	program := compile(t, "gcc -mavx2 -ffast-math testdata/stages.c", linkShared()...)
	o := run(t, "MTH_I_ARCH=avx2", "gdb", "-nx", "-batch", "-x", script, program)
	var stops []string
	for _, match := range regexp.MustCompile(`(?m)^Breakpoint \d+, (?:\S+ in )?(\w+)`).FindAllStringSubmatch(o.stdout, -1) {
		stops = append(stops, match[1])
	}
	if want := []string{"ExpRelaxed64_avx2_guarded_exp_dv4"}; !slices.Equal(stops, want) {
		t.Errorf("the calls went through %v, want only %v", stops, want)
	}
	contains(t, o.stdout, "exited normally")
}

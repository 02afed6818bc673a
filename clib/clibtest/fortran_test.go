package clibtest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestFortranModule(t *testing.T) {
	beginAnywhere(t)
	source, modules := filepath.Join(built, "mthintrin.f90"), "-J"+t.TempDir()
	module := compile(t, "gfortran -c -std=f2018 -Wall -Wextra -Werror -fopenmp-simd", modules, source)
	link := append([]string{modules, module, "-static-libgfortran", "-static-libgcc"}, linkShared()...)
	program := compile(t, "gfortran -O3 -fopenmp-simd -ffree-line-length-none testdata/module.f90", link...)
	contains(t, run(t, program).stdout, "all agree")
	if imports := run(t, "readelf", "--dyn-syms", "--wide", program).stdout; !regexp.MustCompile(`_ZGV\wN2v_mth_exp\n`).MatchString(imports) {
		t.Error("the loop over mth_exp is not vectorised")
	}
	for _, function := range []string{"mth_pow", "mth_sincos"} {
		o := attempt(t, "", program, function)
		contains(t, o.stderr, function+": the arrays differ in size")
		if o.status == 0 {
			t.Errorf("the program went on after %s", function)
		}
	}

	text, err := os.ReadFile(source)
	check(t, err)
	declared := map[string]bool{}
	for _, match := range regexp.MustCompile(`(mth_\w+)\(.*\) bind\(c\)`).FindAllStringSubmatch(string(text), -1) {
		declared[match[1]] = true
	}
	for name := range exports(t) {
		if strings.HasPrefix(name, "mth_") && !declared[name] {
			t.Errorf("the module lacks %s", name)
		}
		delete(declared, name)
	}
	if len(declared) > 0 {
		t.Errorf("the library lacks %v", declared)
	}
}

package clibtest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// install runs `make install` into a new folder, and returns that.
func install(t *testing.T) string {
	prefix := t.TempDir()
	run(t, "make", "-C", "../..", "install", "BUILD="+built, "PREFIX="+prefix)
	return prefix
}

// Each recipe of the manual must build a loop that reaches the library and is right.
func TestRecipesOfTheManual(t *testing.T) {
	begin(t)
	if bestLevel() < isa.AVX2 {
		t.Skip("the recipes are for x86-64-v3, which this CPU lacks")
	}
	manual, err := os.ReadFile("../../docs/c.md")
	check(t, err)
	prefix := install(t)
	// follow runs a recipe beside the sources that it names, and then the program that it built.
	follow := func(t *testing.T, recipe, program string, cmakeLists []byte) {
		dir := t.TempDir()
		for _, extension := range []string{".c", ".f90"} {
			run(t, "cp", "testdata/mixed"+extension, filepath.Join(dir, "loops"+extension))
		}
		check(t, os.WriteFile(filepath.Join(dir, "CMakeLists.txt"), cmakeLists, 0o666))
		o := attempt(t, dir, "PKG_CONFIG_PATH="+filepath.Join(prefix, "lib/pkgconfig"), "sh", "-c", recipe)
		if o.status != 0 {
			t.Fatalf("%s: status %d\n%s", recipe, o.status, o.stderr)
		}
		o = run(t, "LD_LIBRARY_PATH="+filepath.Join(prefix, "lib"), "MTH_I_STATS=1", filepath.Join(dir, program))
		contains(t, o.stderr, "\n  sin ")
	}
	for compiler, installedAs := range map[string]string{"gcc": "gcc", "gfortran": "gfortran", "clang": "clang-19"} {
		t.Run(compiler, func(t *testing.T) {
			recipes := regexp.MustCompile(`(?m)^`+compiler+` -.* loops\..*`).FindAllString(string(manual), -1)
			if recipes == nil {
				t.Fatal("the manual has no recipe")
			}
			for _, recipe := range recipes {
				follow(t, strings.Replace(recipe, compiler, installedAs, 1), "a.out", nil)
			}
		})
	}
	t.Run("cmake", func(t *testing.T) {
		lists := regexp.MustCompile("(?s)```cmake\n(.*?)```").FindSubmatch(manual)
		if lists == nil {
			t.Fatal("the manual has no recipe")
		}
		follow(t, "cmake -B build && cmake --build build", "build/loops", lists[1])
	})
}

package mthintrin_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/mthintrin/mthintrin/"

// layers lists the packages from the bottom up. A package may import only those
// of earlier layers. An entry stands for the packages below it too, unless a
// longer entry names them, and packages of one entry may import each other.
var layers = [][]string{
	{"internal/isa", "internal/abi", "internal/digest"},
	{"impl/op", "impl/wide", "tables"},
	{"impl/constants", "impl/builtin"},
	{"impl"},
	{"asm"},
	{"dispatch/bind"},
	{"dispatch"},
	{"mth/internal"},
	{"mth"},
	{"accuracy/ulp"},
	{"accuracy/mpfr"},
	{"accuracy/measure"},
	{"accuracy/sweep"},
	{"accuracy"},
	{"internal/dev"},
	{"gen"},
	{"cmd", "examples", "clib"},
}

// entryOf returns the entry of layers that stands for a package, and its layer.
func entryOf(pkg string) (entry string, layer int) {
	for i, entries := range layers {
		for _, candidate := range entries {
			if isBelow(pkg, candidate) && len(candidate) > len(entry) {
				entry, layer = candidate, i
			}
		}
	}
	return entry, layer
}

func isBelow(pkg, dir string) bool { return pkg == dir || strings.HasPrefix(pkg, dir+"/") }

func isBelowAny(pkg string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return isBelow(pkg, dir) })
}

// objection says why a package may not import another, or returns "".
func objection(pkg, imported string) string {
	entry, layer := entryOf(pkg)
	importedEntry, importedLayer := entryOf(imported)
	switch {
	case entry == "" || importedEntry == "":
		return "one of them is in no layer"
	case importedLayer >= layer && importedEntry != entry:
		return "imports go only to earlier layers"
	case imported == "tables" && isBelowAny(pkg, "impl", "asm", "dispatch", "mth", "accuracy"):
		return "the library knows the tables only through generated code"
	case entry == "gen" && !isBelowAny(imported, "gen", "internal/isa", "internal/abi", "internal/digest", "tables"):
		return "the generator must build while generated code is stale"
	}
	return ""
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	output, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatalf("go list %v: %v", args, err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func TestImportsGoOneWay(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		for _, path := range paths[1:] {
			if imported, ours := strings.CutPrefix(path, module); ours && objection(pkg, imported) != "" {
				t.Errorf("%s imports %s: %s", pkg, imported, objection(pkg, imported))
			}
		}
	}
}

func TestLibraryNeedsOnlyItsTwoModules(t *testing.T) {
	allowed := []string{"", strings.TrimSuffix(module, "/"), "golang.org/x/sys", "github.com/klauspost/cpuid/v2"}
	for _, needed := range goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./mth", "./mth/relaxed", "./mth/precise", "./mth/math", "./mth/vec", "./mth/half", "./mth/nn", "./mth/formula/...", "./dispatch") {
		if !slices.Contains(allowed, needed) {
			t.Errorf("the library needs the module %s", needed)
		}
	}
}

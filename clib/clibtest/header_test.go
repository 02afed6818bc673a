package clibtest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// headerFunctions returns those of a family that mthintrin.h must have.
func headerFunctions(t *testing.T, family tables.Family) []*tables.Function {
	functions, err := tables.Builtin(family)
	check(t, err)
	return slices.DeleteFunc(functions, func(f *tables.Function) bool {
		return !f.Forms.Has(tables.To) || family == tables.Real && !f.Forms.Has(tables.Vec)
	})
}

func TestHeaderDeclaresTheExports(t *testing.T) {
	beginAnywhere(t)
	text, err := os.ReadFile(filepath.Join(built, "mthintrin.h"))
	check(t, err)
	declared, exported := map[string]bool{}, exports(t)
	for _, match := range regexp.MustCompile(`(?m)^(?:void|MTH_VECTORISED\w* \w+) (mth_\w+)\(`).FindAllStringSubmatch(string(text), -1) {
		declared[match[1]] = true
	}
	for _, f := range slices.Concat(headerFunctions(t, tables.Real), headerFunctions(t, tables.Complex)) {
		for _, elem := range f.Elems() {
			for _, c := range spellings(f, elem) {
				if !c.inHeader() || f.Signature == tables.Pair && !c.takesArrays() {
					continue
				}
				version, isExported := exported[c.name]
				if isVariant := strings.HasPrefix(c.name, "_ZGV"); !isExported || version != "" || !isVariant && !declared[c.name] {
					t.Errorf("%s: exported %t, with version %q, declared %t", c.name, isExported, version, declared[c.name])
				}
				delete(declared, c.name)
				delete(exported, c.name)
			}
		}
	}
	for name := range exported {
		if (call{name: name}).inHeader() {
			t.Errorf("%s is exported, but is no call of a function of the tables", name)
		}
	}
	if len(declared) > 0 {
		t.Errorf("declared, but no call of a function of the tables: %v", declared)
	}
}

// loopList writes the list that testdata/scalar_loops.c includes. It returns the flag
// that finds it, and the scalar calls that its loops make.
func loopList(t *testing.T, wanted func(*tables.Function) bool) (flag string, names []string) {
	var list strings.Builder
	for _, f := range headerFunctions(t, tables.Real) {
		for _, elem := range f.Elems() {
			for mode := isa.Fast; mode < isa.NumModes && wanted(f); mode++ {
				name := scalarSpellings(f, elem, mode)[0].name
				fmt.Fprintf(&list, "%s(%s, %s, %s_f%d)\n", strings.ToUpper(string(f.Signature)), [...]string{"float", "double"}[elem], name, stem(f, mode), elem.Bits())
				names = append(names, strings.Replace(name, "sincos", "cos", 1))
			}
		}
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "loop_list.h"), []byte(list.String()), 0o666))
	return "-I" + dir, names
}

func TestLoopsOverScalarCalls(t *testing.T) {
	begin(t)
	every := func(*tables.Function) bool { return true }
	eachSignature := func(f *tables.Function) bool {
		return slices.Contains([]string{"exp", "atan2", "powi", "powk", "sincos"}, f.Name)
	}
	for _, c := range []struct {
		compiler string
		class    string // of the variants that the loops must call, if any
		needs    isa.Level
		wanted   func(*tables.Function) bool
	}{
		{"gcc", "b", isa.EM64T, every},
		{"gcc -mavx", "c", isa.AVX, eachSignature},
		{"gcc -march=x86-64-v3", "d", isa.AVX2, eachSignature},
		{"gcc -march=x86-64-v4 -mprefer-vector-width=512", "e", isa.AVX512, eachSignature},
		{"g++ -x c++", "b", isa.EM64T, eachSignature},
		{"clang-19", "", isa.EM64T, eachSignature},
	} {
		t.Run(strings.Fields(c.compiler)[0]+" "+c.class, func(t *testing.T) {
			list, names := loopList(t, c.wanted)
			program := compile(t, c.compiler+" -O3 -Wall -Wextra -Werror testdata/scalar_loops.c", append(linkShared(), list)...)
			imports := run(t, "nm", "--dynamic", "--undefined-only", program).stdout
			for _, name := range names {
				if c.class != "" && !regexp.MustCompile(`_ZGV`+c.class+`N\d+v+_`+name+`\n`).MatchString(imports) {
					t.Errorf("the loop over %s is not vectorised", name)
				}
			}
			if bestLevel() >= c.needs {
				contains(t, run(t, program).stdout, fmt.Sprintf("%d loops agree\n", len(names)))
			}
		})
	}
}

func TestComplexArraysFromCAndCPlusPlus(t *testing.T) {
	begin(t)
	for _, compiler := range []string{"gcc -std=c99", "clang-19 -std=c17", "g++ -x c++ -std=c++98", "clang-19 -x c++ -std=c++20"} {
		run(t, compile(t, compiler+" -Wall -Wextra -pedantic -Werror testdata/complex_arrays.c", linkShared()...))
	}
}

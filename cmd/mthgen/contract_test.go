package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// filesIn returns the files below some folders of a tree, by their paths.
func filesIn(t *testing.T, root string, folders ...string) map[string]string {
	files := map[string]string{}
	for _, folder := range folders {
		err := fs.WalkDir(os.DirFS(root), folder, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path] = module{t, root}.read(path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// TestContract runs the tests in testdata/contract, and the one that mthgen adds to them.
func TestContract(t *testing.T) {
	t.Parallel()
	files := filesIn(t, "testdata", "contract", "foreign")
	// A user's module cannot import these where they are.
	maps.Copy(files, filesIn(t, "../../internal/dev", "guard", "testkit"))
	files["contract/contract_test.go"] = strings.ReplaceAll(files["contract/contract_test.go"], "github.com/mthintrin/mthintrin/internal/dev", "example.com/user")
	m := newModule(t, files)
	m.generate("./contract")
	if unformatted, err := m.try(nil, "gofmt", "-l", "contract"); unformatted != "" || err != nil {
		t.Errorf("gofmt objects to %s (%v)", unformatted, err)
	}
	m.must(nil, "go", "vet", "./contract")
	m.must(nil, "go", "test", "./contract", "-run", "TestMthKernels/source")
	m.testAtAllLevels("contract")
	if os.Getenv("MTH_RUNNER") == "" {
		return
	}
	// Each of these builds the library again, which is for CI.
	m.must(nil, "go", "test", "-race", "-short", "./contract")
	m.must([]string{"GOAMD64=v3"}, "go", "test", "-tags", "purego", "-short", "./contract")
	m.must([]string{"GOARCH=arm64"}, "go", "vet", "./contract")
	m.must([]string{"GOARCH=386"}, "go", "vet", "./contract")
}

func (m module) wantRefusal(pattern string, args ...string) string {
	m.t.Helper()
	before := filesIn(m.t, m.dir, ".")
	status, output := m.mthgen(args...)
	if status != statusFailed || !regexp.MustCompile(pattern).MatchString(output) {
		m.t.Errorf("mthgen %v ended with %d and %q, want an error that matches %s", args, status, output, pattern)
	}
	if !maps.Equal(before, filesIn(m.t, m.dir, ".")) {
		m.t.Errorf("mthgen %v failed, and changed a file", args)
	}
	return output
}

func TestRefusalsNameTheLine(t *testing.T) {
	t.Parallel()
	m := newModule(t, filesIn(t, "testdata", "refused", "foreign"))
	output := m.wantRefusal("", "./refused")
	for i, line := range strings.Split(m.read("refused/bodies.go"), "\n") {
		_, want, found := strings.Cut(line, "// want ")
		if pattern := fmt.Sprintf(`(?m)^\S*bodies.go:%d:\d+: .*(%s)`, i+1, want); found && !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("no error matches %s", pattern)
		}
	}
	if t.Failed() {
		t.Log(output)
	}
}

func TestBadDeclarationsAreRefused(t *testing.T) {
	t.Parallel()
	const body = "func F(x float64) float64 { return x }\n"
	// The errors of one stage come together, so each stage is one run.
	for _, stage := range [][][2]string{{
		{"// mth:kernel\n" + body, "no directive"},
		{"//mth:kernal\n" + body, "no directive"},
		{"//mth:kernel\n\n" + body, "directly above"},
		{"//mth:kernel\nvar x = 1\n", "directly above"},
		{"import \"C\"\n\n//mth:kernel\n" + body, "uses cgo"},
	}, {
		{"//mth:kernel\nfunc F(x float64) float64 { return x + }\n", "expected operand"},
	}, {
		{"//mth:kernel fast\n" + body, `"fast" is no option`},
		{"//mth:kernel mode=exact\n" + body, "one of fast, relaxed and precise"},
		{"//mth:kernel uniform=y\n" + body, `"y", which is no parameter`},
		{"//mth:kernel uniform=x sum\n" + body, "sum needs"},
		{"//mth:kernel\n" + body + "func FTo() {}\n", "would write FTo"},
		{"type S struct{ FTo int }\n\n//mth:kernel\nfunc (S) F(x float64) float64 { return x }\n", "would write S.FTo"},
		{"//mth:kernel\n" + body + "var false = 3\n", "needs Go's own false"},
		{"//mth:kernel\nfunc F(x []float64) float64 { return x[0] }\n", "name it in uniform="},
		{"//mth:kernel\nfunc F(x uint8) float64 { return 0 }\n", "type uint8 cannot be a column"},
		{"//mth:kernel\nfunc F(x [9]float64) float64 { return 0 }\n", "up to 8 floats"},
		{"//mth:kernel\nfunc F(x struct{ A float64; B float32 }) float64 { return 0 }\n", "of one type"},
		{"//mth:kernel\nfunc F(x float64) (float64, error) { return x, nil }\n", "result of type error"},
		{"//mth:kernel\nfunc F[T int | float64](x T) T { return x }\n", "use mth.Float"},
		{"//mth:kernel\nfunc F(x real) float64 { return 0 }\n", "real .*not a type"},
	}} {
		m := newModule(t, nil)
		for i, c := range stage {
			m.write(fmt.Sprintf("p%d/f.go", i), "package p\n\n"+c[0])
		}
		output := m.wantRefusal("", "./...")
		for i, c := range stage {
			if !regexp.MustCompile(fmt.Sprintf(`p%d.f.go:\d+:\d+: .*%s`, i, c[1])).MatchString(output) {
				t.Errorf("no error for %q matches %q in\n%s", c[0], c[1], output)
			}
		}
	}
}

func TestFormulasMustBeInEveryBuild(t *testing.T) {
	t.Parallel()
	const formula = "package p\n\n//mth:kernel\nfunc F(x float64) float64 { return x * k }\n"
	for _, files := range []map[string]string{{"f_test.go": formula, "k.go": "package p\n"}, {"f_linux.go": formula}, {"f.go": "//go:build !windows\n\n" + formula}} {
		newModule(t, files).wantRefusal("every build includes")
	}
	newModule(t, map[string]string{"f.go": formula, "k_amd64.go": "package p\n\nconst k = 2\n"}).wantRefusal("k_amd64.go:3:1: .*differs from build to build")
}

func TestFilesFollowTheFormulas(t *testing.T) {
	t.Parallel()
	const formula = "package user\n\n// F doubles.\n//\n//mth:kernel\nfunc F(x float64) float64 {\n\t/* twice\n\t */\n\treturn 2 * x // twice\n}\n"
	m := newModule(t, map[string]string{"f.go": formula, "mth_kernels_other.go": "package user\n"})
	m.wantRefusal("mth_kernels_other.go is in the way")
	if err := os.Remove(filepath.Join(m.dir, "mth_kernels_other.go")); err != nil {
		t.Fatal(err)
	}
	m.wantRefusal("stale", "-check")
	m.generate()

	// A checkout on Windows, saved by an editor that adds a byte order mark, is the same.
	for name, text := range filesIn(t, m.dir, ".") {
		if strings.HasPrefix(name, "mth_kernels") {
			m.write(name, strings.ReplaceAll(text, "\n", "\r\n"))
		}
	}
	m.write("f.go", "\ufeff"+strings.ReplaceAll(strings.Replace(formula, "F doubles", "F gives 2x", 1), "\n", "\r\n"))
	m.generate("-check")
	m.must(nil, "go", "test", ".")

	m.write("f.go", strings.Replace(formula, "2 *", "3 *", 1))
	m.wantRefusal("stale", "-check")
	if output, err := m.try(nil, "go", "test", "."); err == nil || !strings.Contains(output, "run go generate") {
		t.Errorf("the generated test did not notice the edit: %s", output)
	}

	m.write("f.go", "package user\n")
	m.wantRefusal("stale", "-check")
	m.generate()
	if left := slices.Sorted(maps.Keys(filesIn(t, m.dir, "."))); !slices.Equal(left, []string{"f.go", "go.mod", "go.sum"}) {
		t.Errorf("the files %v are left", left)
	}
}

// The library's promise is for the types as mthgen saw them. With others, Go's result is still better than a wild read.
func TestChangedTypesAreLeftToGo(t *testing.T) {
	t.Parallel()
	const formula = "package user\n\ntype P struct{ A, B float64 }\ntype X float64\n\n" +
		"//mth:kernel\nfunc (p P) F(x float64) float64 { return p.B + x }\n\n//mth:kernel\nfunc G(x X) X { return x + 1 }\n"
	m := newModule(t, map[string]string{"f.go": formula})
	m.generate()
	m.write("f.go", strings.NewReplacer("A, B", "B, A", "X float64", "X float32").Replace(formula))
	m.must(nil, "go", "test", ".", "-run", "TestMthKernels/(P.F|G)")
}

func TestOldLoopVariablesAreNotMiscompiled(t *testing.T) {
	t.Parallel()
	const formula = "package user\n\nimport \"example.com/old\"\n\n//mth:kernel\nfunc F(x float64) float64 { return old.%s(x) }\n"
	m := newModule(t, map[string]string{"old/go.mod": "module example.com/old\n\ngo 1.18\n", "old/old.go": `package old

func Kept(x float64) float64 {
	var first *float64
	for i, term := range [...]float64{x, 2} {
		if i == 0 {
			first = &term
		}
	}
	return *first
}

func Lent(x float64) (sum float64) {
	for _, term := range [...]float64{x, 2} {
		func() { sum += term }()
	}
	return sum
}
`})
	m.write("go.mod", m.read("go.mod")+"require example.com/old v0.0.0\nreplace example.com/old => ./old\n")
	m.write("f.go", fmt.Sprintf(formula, "Kept"))
	m.wantRefusal("before Go 1.22")
	m.write("f.go", fmt.Sprintf(formula, "Lent"))
	m.generate()
}

// go mod vendor copies only what the tool imports, before any generated code is there.
func TestTheCommandImportsWhatGeneratedCodeNeeds(t *testing.T) {
	imported, err := module{t, "."}.try(nil, "go", "list", "-deps", ".")
	for _, needed := range []string{"impl/builtin", "mth/formula", "mth/formula/formulatest", "mth/precise", "mth/relaxed"} {
		if err != nil || !strings.Contains(imported, "mthintrin/"+needed+"\n") {
			t.Errorf("the command does not import %s (%v)", needed, err)
		}
	}
}

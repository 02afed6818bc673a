package math_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// internals stands in for what Go's tests reach inside their package. Its portable twins of
// assembly routines become our functions. Its argument reduction has no counterpart, so the
// one test of that is skipped.
const (
	internals = `package math_test

import . "` + importPath + `"

var ExpGo, Exp2Go, HypotGo, SqrtGo = Exp, Exp2, Hypot, Sqrt

var TrigReduce func(float64) (uint64, float64)

const ReduceThreshold = 1 << 29
`
	testOfInternals = "^TestTrigReduce$"
)

// TestGosOwnTestsPass runs the tests and examples of the installed Go on this package.
func TestGosOwnTestsPass(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	sources := map[string]string{"internals_test.go": internals}
	for _, name := range []string{"all_test.go", "const_test.go", "example_test.go", "huge_test.go"} {
		text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "src", "math", name))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Count(string(text), `"math"`) != 1 {
			t.Fatalf("%s does not name package math exactly once", name)
		}
		sources[name] = strings.Replace(string(text), `"math"`, strconv.Quote(importPath), 1)
	}
	dir, arguments := t.TempDir(), []string{"test", "-v", "-vet=off", "-skip", testOfInternals}
	for name, text := range sources {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, path)
	}
	output, err := exec.Command("go", arguments...).CombinedOutput()
	passed := strings.Count(string(output), "--- PASS")
	if err != nil || passed == 0 {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Logf("%d tests and examples pass", passed)
}

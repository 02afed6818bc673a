package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
)

// module is a user's, outside the checkout.
type module struct {
	t   *testing.T
	dir string
}

func newModule(t *testing.T, files map[string]string) module {
	t.Helper()
	m := module{t, t.TempDir()}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	_, requirements, _ := strings.Cut(module{t, checkout}.read("go.mod"), "\n")
	m.write("go.mod", "module example.com/user\n"+requirements+
		"\nrequire github.com/mthintrin/mthintrin v0.0.0\nreplace github.com/mthintrin/mthintrin => "+filepath.ToSlash(checkout)+"\n")
	m.write("go.sum", module{t, checkout}.read("go.sum"))
	for name, text := range files {
		m.write(name, text)
	}
	return m
}

func (m module) read(name string) string {
	m.t.Helper()
	text, err := os.ReadFile(filepath.Join(m.dir, name))
	if err != nil {
		m.t.Fatal(err)
	}
	return string(text)
}

func (m module) write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		m.t.Fatal(err)
	}
}

// mthgen returns the command's exit status, and what it printed.
func (m module) mthgen(args ...string) (status int, output string) {
	var stderr strings.Builder
	return run(m.dir, args, &stderr), stderr.String()
}

func (m module) generate(args ...string) {
	m.t.Helper()
	if status, output := m.mthgen(args...); status != statusOK {
		m.t.Fatalf("mthgen %v: %s", args, output)
	}
}

// try runs a command in the module, with some more variables in its environment.
func (m module) try(env []string, command ...string) (output string, err error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = m.dir, append(os.Environ(), env...)
	text, err := cmd.CombinedOutput()
	return string(text), err
}

func (m module) must(env []string, command ...string) {
	m.t.Helper()
	if output, err := m.try(env, command...); err != nil {
		m.t.Errorf("%v %v: %v\n%.6000s", env, command, err, output)
	}
}

// levelTest makes a test binary fail unless it runs at the level that was asked for.
const levelTest = `
import (
	"os"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
)

func TestLevel(t *testing.T) {
	if want := os.Getenv("MTH_TEST_LEVEL"); want != "" && dispatch.Active().String() != want {
		t.Fatalf("the level is %s, want %s", dispatch.Active(), want)
	}
}
`

// testAtAllLevels runs the tests of a package at the levels that this CPU has. If MTH_RUNNER names
// an emulator, as docs/testing.md describes, it runs them at the others too.
func (m module) testAtAllLevels(pkg string, buildFlags ...string) {
	m.write(pkg+"/level_test.go", "package "+filepath.Base(pkg)+"\n"+levelTest)
	binaries := map[string]string{}
	binary := func(arch string) string {
		if binaries[arch] == "" {
			binaries[arch] = filepath.Join(m.dir, arch+".test")
			m.must([]string{"CGO_ENABLED=0", "GOARCH=" + arch}, slices.Concat([]string{"go", "test", "-c", "-vet=off", "-ldflags=-s", "-o", binaries[arch]}, buildFlags, []string{"./" + pkg})...)
		}
		return binaries[arch]
	}
	var native []string
	for _, level := range dispatch.Supported() {
		native = append(native, level.String())
		m.must([]string{"MTH_I_ARCH=" + level.String(), "MTH_TEST_LEVEL=" + level.String()}, binary(runtime.GOARCH))
	}
	for _, level := range []string{"em64t", "sse4", "avx", "avxfma4", "avx2", "avx512knl", "avx512", "neon"} {
		arch := "amd64"
		if level == "neon" {
			arch = "arm64"
		}
		if runner := os.Getenv("MTH_RUNNER"); runner != "" && !slices.Contains(native, level) {
			m.must([]string{"MTH_TEST_LEVEL=" + level}, runner, level, binary(arch), "-test.short")
		}
	}
}

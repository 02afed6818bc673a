package clibtest

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// built is the folder that `make clib` wrote.
var built = os.Getenv("MTH_CLIB")

func shared() string  { return filepath.Join(built, "libmthintrin.so") }
func archive() string { return filepath.Join(built, "libmthintrin.a") }

// linkShared returns the flags that link the shared library, ahead of libm.
func linkShared() []string {
	return []string{"-L" + built, "-Wl,-rpath," + built, "-lmthintrin", "-lm"}
}

// beginAnywhere starts a test that suits the library of any architecture.
func beginAnywhere(t *testing.T) {
	if built == "" {
		t.Skip("MTH_CLIB does not name the built C library: run `make test-clib`")
	}
	t.Parallel()
}

// begin starts a test of the library for x86-64.
func begin(t *testing.T) {
	if onAArch64() {
		t.Skip("the library is for AArch64")
	}
	beginAnywhere(t)
}

// beginOnAArch64 starts a test of the library for AArch64.
func beginOnAArch64(t *testing.T) {
	if built != "" && !onAArch64() {
		t.Skip("the library is for x86-64: run `make test-clib-aarch64`")
	}
	beginAnywhere(t)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type outcome struct {
	stdout, stderr string
	status         int
}

// programIn returns the index of the first word that sets no variable.
func programIn(words []string) int {
	return slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
}

// attempt runs a command in a folder. Leading words with "=" are variables, as in a shell.
func attempt(t *testing.T, dir string, words ...string) outcome {
	t.Helper()
	words = emulatedIfForeign(words)
	program := programIn(words)
	cmd := exec.CommandContext(t.Context(), words[program], words[program+1:]...)
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "MTH_I_") || strings.HasPrefix(v, "PGI_FASTMATH_CPU=")
	})
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(inherited, words[:program]...), &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		check(t, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// run is attempt for a command that must succeed.
func run(t *testing.T, words ...string) outcome {
	t.Helper()
	o := attempt(t, "", words...)
	if o.status != 0 {
		t.Fatalf("%q: status %d\n%.2000s%.2000s", words, o.status, o.stdout, o.stderr)
	}
	return o
}

// compile runs a compiler's command, then more words, and returns its output file.
func compile(t *testing.T, command string, more ...string) string {
	t.Helper()
	output := filepath.Join(t.TempDir(), "built")
	words := strings.Fields(command)
	run(t, slices.Concat(compilerFor(words[0]), words[1:], more, []string{"-I" + built, "-o", output})...)
	return output
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

func openELF(t *testing.T, path string) *elf.File {
	file, err := elf.Open(path)
	check(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

// exports returns the version of each name that the library defines, or "".
func exports(t *testing.T) map[string]string {
	symbols, err := openELF(t, shared()).DynamicSymbols()
	check(t, err)
	versions := map[string]string{}
	for _, s := range symbols {
		if s.Section != elf.SHN_UNDEF && s.Section != elf.SHN_ABS && elf.ST_TYPE(s.Info) != elf.STT_SECTION {
			versions[s.Name] = s.Version
		}
	}
	return versions
}

// compileCaller builds testdata/call.c with a table of all exports.
func compileCaller(t *testing.T, link ...string) string {
	var declarations, table strings.Builder
	for name := range exports(t) {
		fmt.Fprintf(&declarations, "void %s(void);\n", name)
		fmt.Fprintf(&table, "{%q, %[1]s},\n", name)
	}
	source := filepath.Join(t.TempDir(), "symbols.c")
	text := fmt.Sprintf("%sconst struct { const char *name; void *address; } symbols[] = {\n%s{0}};\n", &declarations, &table)
	check(t, os.WriteFile(source, []byte(text), 0o666))
	return compile(t, "gcc -O1 -fno-strict-aliasing testdata/call.c", append([]string{source}, link...)...)
}

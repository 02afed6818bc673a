package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// scratchProject returns a copy of the runtime with no algorithms and no tables.
func scratchProject(t *testing.T) options {
	t.Helper()
	root := t.TempDir()
	for _, dir := range []string{
		".", "internal/isa", "internal/abi", "tables", "impl/op", "dispatch", "dispatch/bind",
		"mth", "mth/vec", "mth/internal/bitmap", "mth/internal/call", "mth/internal/spread",
		"accuracy/measure", "accuracy/mpfr", "accuracy/ulp",
		"internal/dev/guard", "internal/dev/reference", "internal/dev/catalogue",
	} {
		files, _ := filepath.Glob(filepath.Join("..", dir, "*.go"))
		if dir == "." {
			files = []string{"../go.mod", "../go.sum"}
		}
		for _, file := range files {
			writeFile(t, filepath.Join(root, dir, filepath.Base(file)), readFile(t, file))
		}
	}
	return options{root: root, genDir: "."}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func command(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return string(output)
}

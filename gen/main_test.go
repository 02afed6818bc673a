package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	t.Parallel()
	if err := run(options{root: "..", genDir: ".", check: true}); err != nil {
		t.Error(err)
	}
}

const twoAlgorithms = `package impl

import "github.com/mthintrin/mthintrin/impl/op"

func Exp32(x float32) float32   { return op.MulAdd(x, x, 1) }
func Exp64(x float64) float64   { return x + 1 }
func Other64(x float64) float64 { return x + 2 }
func Wrong64(x float32) float32 { return x }
func Fused64(x float64) float64 { return op.FMA(x, x, x) }
`

// smallProject returns a generated project, and its table's path and text.
func smallProject(t *testing.T) (o options, path, table string) {
	o = scratchProject(t)
	path = filepath.Join(o.root, "tables/exp.tbl")
	writeFile(t, filepath.Join(o.root, "impl/exp.go"), twoAlgorithms)
	writeFile(t, path, "/* kept */\n"+`MTHFUNC(exp, Exp, unary, bymode, to, "a probe")`)
	o.rows = "exp"
	if err := run(o); err != nil {
		t.Fatal(err)
	}
	o.rows = ""
	return o, path, readFile(t, path)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want %s", err, want)
	}
}

func TestCellsDecideWhatIsBuilt(t *testing.T) {
	t.Parallel()
	o, path, table := smallProject(t)
	if !strings.HasPrefix(table, "/* kept */") || !strings.Contains(table, "dv4,   avx2, Exp64_avx,") {
		t.Errorf("the rows should keep the head, and share the kernel that avx2 cannot improve:\n%s", table)
	}
	check := o
	check.check = true
	if err := run(check); err != nil {
		t.Fatal(err)
	}

	writeFile(t, path, strings.NewReplacer("Exp64_neon", "Other64_generic", "Exp32_neon", "Exp32_generic", "Exp64_em64t", "Other64_em64t").Replace(table))
	wantError(t, run(check), "asm/em64t_amd64.s")
	wantError(t, run(check), "orphaned files [asm/kernels_arm64.go asm/kernels_neon_arm64.s]")
	if err := run(o); err != nil {
		t.Fatal(err)
	}
	if assembly := readFile(t, filepath.Join(o.root, "asm/em64t_amd64.s")); !strings.Contains(assembly, "·Other64_em64t(SB)") || strings.Contains(assembly, "Exp64") {
		t.Error("the assembly does not follow the edited cells")
	}
	if _, err := os.Stat(filepath.Join(o.root, "asm/kernels_neon_arm64.s")); err == nil {
		t.Error("an orphan was left")
	}
}

func TestBadCellsFailAndWriteNothing(t *testing.T) {
	t.Parallel()
	o, path, table := smallProject(t)
	for _, c := range []struct{ old, new, want string }{
		{"Exp64_generic", "Nope64_generic", "exp.tbl:7: unknown algorithm Nope64"},
		{"Exp64_generic", "Wrong64_generic", "exp.tbl:7: Wrong64 is a func(float32) (float32), and exp on float64 needs"},
		{"Exp64_generic", "Other64_generic", "exp.tbl:7: Other64_generic may give other bits than Exp64_generic"},
		{"ss,    avx2, Exp32_avx2", "ss, avx2, Exp32_avx", "Exp32_avx may give other bits than Exp32_avx2"},
		{"Exp64_em64t", "Fused64_em64t", "exp.go:9:42: Fused64: this level has no instruction for op.FMA"},
	} {
		writeFile(t, path, strings.Replace(table, c.old, c.new, 1))
		wantError(t, run(o), c.want)
	}
	writeFile(t, path, table)
	o.check = true
	if err := run(o); err != nil {
		t.Error(err)
	}
}

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

const tileSteps = `package impl

import "github.com/mthintrin/mthintrin/impl/op"

func Gemm32(sum, a, b float32) float32   { return op.MulAdd(b, a, sum) }
func Gemm64(sum, a, b float64) float64   { return sum + float64(a*b) }
func Square64(sum, a, b float64) float64 { return op.MulAdd(a, a, sum) }
func Mixed64(sum float64, a, b float32) float64 { return sum }
`

func TestTilesRepeatTheStepThatIsNamed(t *testing.T) {
	t.Parallel()
	o := scratchProject(t)
	path := filepath.Join(o.root, "tables/gemm.tbl")
	writeFile(t, filepath.Join(o.root, "impl/tile.go"), tileSteps)
	writeFile(t, path, `MTHFUNC(gemm, Gemm, tile, exact, blas, "a probe")`)
	o.rows = "gemm"
	if err := run(o); err != nil {
		t.Fatal(err)
	}
	assembly := readFile(t, filepath.Join(o.root, "asm/blasasm/kernels_neon_arm64.s"))
	if fused, unfused, _ := strings.Cut(assembly, "Gemm64_neon"); !strings.Contains(fused, "fmla") || strings.Contains(unfused, "fmla") {
		t.Error("only the step that asks for it should be fused")
	}

	o.rows = ""
	table := readFile(t, path)
	for algorithm, want := range map[string]string{"Square64": "the step of a tile must be sum + a*b", "Mixed64": "needs a func(float64, float64, float64) (float64)"} {
		writeFile(t, path, strings.ReplaceAll(table, "Gemm64", algorithm))
		wantError(t, run(o), want)
	}
}

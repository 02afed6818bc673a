package main

import (
	"path/filepath"
	"testing"
)

const cyclingAlgorithms = `package impl

import (
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
)

func branchy[T op.Float](x, y T) T {
	if op.Unlikely(x < 0) {
		return x / y
	}
	return x + y
}

func Branchy32(x, y float32) float32 { return branchy(x, y) }
func Branchy64(x, y float64) float64 { return branchy(x, y) }

func Rowless32(p abi.Compensated[float32], x, _ [8]float32) abi.Compensated[float32] {
	p.Hi += x[0]
	return p
}

func Rowless64(p abi.Compensated[float64], _, _ [8]float64) abi.Compensated[float64] { return p }

func BranchyFold64(p abi.Partial, _, _ [8]float64) abi.Partial { return p }

func BranchyFold32(p abi.Partial, x, _ [8]float32) abi.Partial {
	p.Hi = branchy(p.Hi, float64(x[0]))
	return p
}
`

func TestKernelsThatCycleOrAddUpAreChecked(t *testing.T) {
	t.Parallel()
	o := scratchProject(t)
	o.rows = "probe"
	writeFile(t, filepath.Join(o.root, "impl/probe.go"), cyclingAlgorithms)
	for declaration, want := range map[string]string{
		"Branchy, binary, exact, nn|cycling":   "cycles through a block, so it may have no Unlikely",
		"Branchy, binary, exact, reduce":       "cycles through a block, so it may have no Unlikely",
		"BranchyFold, fold, exact, sum|reduce": "the step of a sum may have no Unlikely",
		"Rowless, total, ulp16, sum|reduce":    "needs Rowless32Row beside it",
		"Branchy, total, ulp16, sum|reduce":    "Branchy32 is a func(float32, float32) (float32), and",
	} {
		writeFile(t, filepath.Join(o.root, "tables/probe.tbl"), "MTHFUNC(probe, "+declaration+`, "a probe")`)
		wantError(t, run(o), want)
	}
}

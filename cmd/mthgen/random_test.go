package main

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var (
	formulaCount = flag.Int("formulas", 24, "how many random formulas to try")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random formula")
)

const randomImports = `
import (
	"math"

	"example.com/user/shared"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

var _ = [...]any{math.Pi, mth.Mask{}, precise.Mask{}, relaxed.Mask{}, shared.Gain}

`

var modeCall = regexp.MustCompile(`MATH\.(\w+)`)

// TestRandomFormulas compares kernels with Go's own result. That comes from the same text, in a package
// that mthgen never sees and that Go is told not to fuse. A formula is named after its seed.
func TestRandomFormulas(t *testing.T) {
	const batch = 50
	for first := 0; first < *formulaCount; first += batch {
		t.Run(fmt.Sprint(*firstSeed+uint64(first)), func(t *testing.T) {
			t.Parallel()
			tryRandomFormulas(t, *firstSeed+uint64(first), min(batch, *formulaCount-first))
		})
	}
}

func tryRandomFormulas(t *testing.T, first uint64, count int) {
	var formulas, references, checks strings.Builder
	for seed := first; seed < first+uint64(count); seed++ {
		name := fmt.Sprint("F", seed)
		text, mode := randomFormula(name, seed)
		formulas.WriteString(modeCall.ReplaceAllString(text, "math.$1"))
		references.WriteString(modeCall.ReplaceAllString(text, strings.Replace(mode, "fast", "mth", 1)+".${1}[float64]"))
		fmt.Fprintf(&checks, "formulatest.Check(t, formulatest.Formula{Name: %[1]q, Scalar: reference.%[1]s, To: %[1]sTo, Where: %[1]sWhere, Sum: %[1]sSum})\n", name)
	}
	m := newModule(t, map[string]string{
		"shared/shared.go":       module{t, "testdata"}.read("shared/shared.go"),
		"random/random.go":       "package random\n" + randomImports + formulas.String(),
		"reference/reference.go": "package reference\n" + randomImports + references.String(),
	})
	m.generate("./random")
	// This takes the place of the generated test, which would compare with the twins.
	m.write("random/mth_kernels_test.go", `package random

import (
	"testing"

	"example.com/user/reference"
	"github.com/mthintrin/mthintrin/mth/formula/formulatest"
)

func TestKernels(t *testing.T) {
`+checks.String()+"}\n")
	const neverFuse = "=-d=fmahash=qn"
	m.testAtAllLevels("random", "-gcflags=example.com/user/reference"+neverFuse, "-gcflags=example.com/user/shared"+neverFuse)
}

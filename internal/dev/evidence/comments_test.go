package evidence

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestWorstInputsInCommentsAreCurrent(t *testing.T) {
	records := load(t, "data")
	paths, err := filepath.Glob(filepath.Join("../../..", AlgorithmFiles))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d files of algorithms (%v)", len(paths), err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source := strings.ReplaceAll(string(text), "\r", "")
		if WithWorstInputs(source, records) != source {
			t.Errorf("a worst input in %s is stale: run `go run ./internal/dev/evidence/cmd table`", path)
		}
	}
}

func TestWithWorstInputs(t *testing.T) {
	records := []Record{
		{Function: "exp", Mode: "fast", MaxULP: 0.6, Worst: ulp.Input{X: [4]float64{1}}},
		{Function: "exp", Mode: "fast", MaxULP: 0.75, Worst: ulp.Input{X: [4]float64{-3}}},
		{Function: "exp", Mode: "relaxed", MaxULP: 2, Worst: ulp.Input{X: [4]float64{5}}},
		{Function: "exp", Mode: "relaxed", MaxULP: 3, Worst: ulp.Input{X: [4]float64{1, -2}}, Truth: ulp.Truth{Elem: isa.Complex64}},
	}
	const (
		current    = "// Worst known input: -0x1.8p+01, which errs by 0.7500 ULP.\n"
		stale      = "// Worst known input: 0x1p+00, which errs by 0.6000 ULP.\n"
		measured   = "func ExpFast32(x float32) float32\n"
		unmeasured = "func ExpFast64(x float64) float64\n"
		directive  = "//\n//mth:unfused\n"
		ofComplex  = "// Worst known input: 0x1p+00-0x1p+01i, which errs by 3.0000 ULP of the larger part.\n"
		complex64s = "func ComplexExpRelaxed64(z complex64) complex64\n"
	)
	for _, c := range []struct{ source, want string }{
		{measured, current + measured},
		{stale + measured, current + measured},
		{stale + directive + measured, current + directive + measured},
		{stale + unmeasured, unmeasured},
		{complex64s, ofComplex + complex64s},
	} {
		if got := WithWorstInputs(c.source, records); got != c.want {
			t.Errorf("%q became %q, want %q", c.source, got, c.want)
		}
	}
}

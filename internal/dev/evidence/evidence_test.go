package evidence

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func load(t *testing.T, dir string) []Record {
	records, err := Load(dir)
	if err != nil || len(records) == 0 {
		t.Fatalf("%d records (%v)", len(records), err)
	}
	return records
}

// TestWorstInputs runs each stored worst input in every mode: through the public
// call, and through the Go reference of every level's kernel.
func TestWorstInputs(t *testing.T) {
	for _, r := range load(t, "data") {
		if r.Method == Complex {
			checkComplex(t, r)
			continue
		}
		f, err := catalogue.Find(r.Function, catalogue.Elementwise())
		if err != nil {
			t.Fatal(err)
		}
		elem := r.Truth.Elem
		for mode := range isa.NumModes {
			bound := f.Promise(mode).MaxULP
			if r.Mode == mode.String() && (r.Faults > 0 || r.MaxULP > bound || bound == 1 && r.MaxULP == 1 || bound == 0.5 && r.Misrounded > 0) {
				t.Errorf("a broken promise is on record: %+v", r)
			}
			results := map[string]float64{"the active level": catalogue.Ours(f, elem, mode).Eval([]ulp.Input{r.Worst})[r.Result][0]}
			for level := range isa.NumLevels {
				results[level.String()] = reference.Of(f.Rows[elem][level][level.Widest()].Cells[mode])(r.Worst)[r.Result]
			}
			for level, got := range results {
				if !r.Truth.Within(got, bound) {
					t.Errorf("%s %s %s at %s: %x gives %x, want %x", f.Name, elem, mode, level, r.Worst, got, r.Truth.Nearest)
				}
			}
		}
	}
}

func checkComplex(t *testing.T, r Record) {
	f, err := catalogue.Find(r.Function, catalogue.Complex())
	if err != nil {
		t.Fatal(err)
	}
	elem := r.Truth.Elem
	for mode := range isa.NumModes {
		bound, unit := f.Promise(mode).MaxULP, vectors.UnitOf(f.Promise(mode))
		if r.Mode == mode.String() && (r.Faults > 0 || r.MaxULP > bound) {
			t.Errorf("a broken promise is on record: %+v", r)
		}
		for level := range isa.NumLevels {
			parts := reference.Of(f.Rows[elem][level][level.Widest()].Cells[mode])(r.Worst)
			if got := complex(parts[0], parts[1]); r.Parts.Error(got, unit) > bound {
				t.Errorf("%s %s %s at %s: %x gives %x, want %x", f.Name, elem, mode, level, r.Worst, got, r.Parts.Nearest())
			}
		}
	}
}

func TestTableIsCurrent(t *testing.T) {
	text, err := os.ReadFile("../../../docs/accuracy.md")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(text), "\r", "")
	if fresh, err := WithTable(page, load(t, "data")); err != nil || fresh != page {
		t.Errorf("docs/accuracy.md is stale: run `go run ./internal/dev/evidence/cmd table` (%v)", err)
	}
}

func TestNewRecordsReplaceOldOnes(t *testing.T) {
	dir := t.TempDir()
	older := Record{Function: "exp", Mode: "fast", Inputs: 10, MaxULP: 0.9}
	newer := Record{Exhaustive, "sse4", "exp", "fast", 1 << 32, 0, 7, 0.75, ulp.Input{X: [4]float64{-0x1.8p-140}}, 0, ulp.Truth{Nearest: math.Inf(1), Residual: -0.25}, ulp.ComplexTruth{}}
	for _, err := range []error{
		Store(dir, Exhaustive, "sse4", []Record{older}),
		Store(dir, Exhaustive, "sse4", []Record{newer}),
		Store(dir, Sampled, "avx2", []Record{{Function: "exp", Mode: "fast", MaxULP: 0.5}, {Function: "exp", Mode: GoMath, MaxULP: 2, Faults: 1}}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	records := load(t, dir)
	if len(records) != 3 || records[0] != newer {
		t.Errorf("%+v", records)
	}
	const want = "| exp | float32 | fast | < 1 | 0.7500 | `-0x1.8p-140` | all 2^32 (sse4) | 2.0000, faults |\n"
	if page, err := WithTable(tableStart+tableEnd, records); err != nil || !strings.Contains(page, want) {
		t.Errorf("%s (%v)", page, err)
	}
}

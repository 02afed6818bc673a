package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

type outcome struct {
	status   int
	out, err string
}

func mth(ctx context.Context, stdin, line string, more ...string) outcome {
	var out, err strings.Builder
	status := run(ctx, console{strings.NewReader(stdin), &out, &err}, append(strings.Fields(line), more...))
	return outcome{status, regexp.MustCompile(` +`).ReplaceAllString(out.String(), " "), err.String()}
}

func expect(t *testing.T, got outcome, status int, pattern string) {
	t.Helper()
	if got.status != status || !regexp.MustCompile(pattern).MatchString(got.out) {
		t.Errorf("want status %d and %s, got status %d and\n%s%s", status, pattern, got.status, got.out, got.err)
	}
}

func TestCommandsThatNeedOnlyGo(t *testing.T) {
	for line, pattern := range map[string]string{
		"help":                                `mth ulp FUNCTION`,
		"help help":                           `mth ulp FUNCTION`,
		"help ulp":                            `-max-ulp bound`,
		"eval -h":                             `-mode mode`,
		"info":                                `level ` + dispatch.Active().String() + `\nsupported generic`,
		"table EXP":                           `exp ds ExpFast64_\w+ Exp\w+ ExpPrecise64_\w+\n`,
		"eval exp 1":                          `(?s)float64 precise 2.718281828459045 0x1.5bf0a8b145769p\+01\n.*float32 precise 2.7182817 0x1.5bf0a8p\+01\n`,
		"eval -mode precise exp -1 -inf -NaN": `(?s)exp\(-1\) float64 precise 0.36787944117144233 .*exp\(-Inf\) float64 precise 0 .*exp\(NaN\)`,
		"eval exp 0 --type=f32 -mode relaxed": `hex\nexp\(0\) float32 relaxed 1 0x1p\+00\n$`,
		"eval exp 1e300":                      `(?s)float64 fast \+Inf.*outside the range of float32`,
		"bench exp -rounds 2":                 `exp float64 [\d.]+( [\d.]+ \(\S+x\)){3}\nexp float32`,
	} {
		t.Run(line, func(t *testing.T) { expect(t, mth(t.Context(), "", line), statusOK, pattern) })
	}
}

func TestEveryFunctionAnswersToItsNames(t *testing.T) {
	for _, f := range catalogue.Elementwise() {
		for _, name := range []string{strings.ToUpper(f.Name), f.GoName} {
			expect(t, mth(t.Context(), "", "eval "+name+" 1 2 3 1 2 3"), statusOK, `float32 precise \S`)
		}
	}
	expect(t, mth(t.Context(), "", "bench -rounds 1"), statusOK, `\nexp float32`)
}

func expectOneLine(t *testing.T, mistakes map[string]string) {
	for line, want := range mistakes {
		got := mth(t.Context(), "1\n2\noops\n", line)
		if got.status != statusError || got.out != "" || strings.Count(got.err, "\n") != 1 || !strings.Contains(got.err, want) {
			t.Errorf("%s: want one line with %q, got %+v", line, want, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	expectOneLine(t, map[string]string{
		"evaluate":                    "info, eval",
		"info now":                    "no arguments",
		"eval":                        "mth eval cos",
		"eval exp":                    "mth eval exp 2\n",
		"eval pow 2":                  "2 at a time",
		"eval exp 1 1,5":              "not a number",
		"eval exp 1e39 -type f32":     "range of float32",
		"bench exp epx":               "exp",
		"table epx":                   "use one of",
		"ulp":                         "one function",
		"ulp epx":                     "use one of",
		"ulp exp -mode quick":         "fast, relaxed or precise",
		"ulp exp -mode":               "needs an argument",
		"ulp exp -type half":          "float32 or float64",
		"ulp exp -range 2:1":          "LO:HI",
		"ulp exp -range 1-2":          "LO:HI",
		"ulp exp -range 0...5":        "LO:HI",
		"ulp exp -range nan:1":        "LO:HI",
		"ulp exp -n 0":                "whole number",
		"ulp exp -max-ulp nan":        "number of ULPs",
		"ulp exp -impl c":             "mth or go",
		"ulp exp -ranges 1:2":         "-range, ",
		"ulp exp -symbol exp":         "needs -lib",
		"ulp exp -impl go -mode fast": "no modes",
		"ulp exp -exhaustive -n 5":    "do not go together",
		"ulp exp -plot exp.gif":       ".png",
		"ulp exp -plot no/dir.png":    "cannot plot",

		"ulp exp -exhaustive -type float64": "only for float32",
	})
}

func TestULP(t *testing.T) {
	verify.Oracle(t, "exp")
	expectOneLine(t, map[string]string{
		"ulp exp -cases -":              "standard input:3:",
		"ulp exp -cases missing.txt":    "missing.txt",
		"ulp exp -range 0:1 -range 0:1": "exp takes 1",
		"ulp exp -lib libmissing.so":    "libmissing.so",
		"ulp exp -lib x -symbol expf":   "use the symbol exp",
	})
	for _, c := range []struct {
		line    string
		status  int
		pattern string
	}{
		{"ulp exp -n 1e3", statusOK, `(?s)^exp, float64, fast, level .*faults 0\npromise .*kept`},
		{"ulp -mode precise exp -range -5:5 -n 3000 -max-ulp 0.5", statusOK, `(?s)inputs 3000\n.*misrounded 0 `},
		{"ulp exp -range -5..5 -n 3000 -max-ulp 0.3", statusAboveBound, `worst exp\(-?0x1`},
		{"ulp exp -cases - -type float32", statusOK, `inputs 2\n`},
		{"ulp exp -exhaustive -range 1,0x1.01p0 -max-ulp 1", statusOK, `float32, fast.*\ninputs 32769\n`},
		{"ulp exp -impl go -range 0:1 -n 100 -max-ulp 4", statusOK, `Go's math`},
	} {
		expect(t, mth(t.Context(), "x\n1\n-inf\n", c.line), c.status, c.pattern)
	}
	if math.IsInf(math.Exp(709.5), 0) {
		expect(t, mth(t.Context(), "", "ulp exp -impl go -n 1 -max-ulp 100"), statusAboveBound, `exp\(0x1.62[b-e]\w+p\+09\) = \+Inf.*unexpected infinity`)
	}
	if runtime.GOOS == "linux" {
		expect(t, mth(t.Context(), "", "ulp exp -lib libm.so.6 -symbol exp -n 500 -max-ulp 2"), statusOK, `libm.so.6:exp\n`)
		expect(t, mth(t.Context(), "", "ulp exp -lib libm.so.6 -type float32 -n 500 -max-ulp 2"), statusOK, `libm.so.6:expf\n`)
		expect(t, mth(t.Context(), "", "ulp exp -lib libm.so.6 -symbol exp2 -n 500 -max-ulp 2"), statusAboveBound, `exp2`)
	}
}

func TestJSON(t *testing.T) {
	verify.Oracle(t, "exp")
	var got jsonReport
	result := mth(t.Context(), "0\n1\nnan\n", "ulp exp -json -cases - -mode precise -max-ulp 0.5")
	if err := json.Unmarshal([]byte(result.out), &got); err != nil {
		t.Fatal(err, result)
	}
	if got.Version != 1 || got.Inputs != 3 || got.Worst[0].Args[0] != "0x1p+00" || math.Abs(got.MaxULP-0.3255) > 1e-4 || !*got.WithinBound {
		t.Error(result.out)
	}
}

// The stored files are from the first release.
func TestOldCasesGiveTheOldReport(t *testing.T) {
	verify.Oracle(t, "div")
	want, err := os.ReadFile("testdata/report-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	got := mth(t.Context(), "", "ulp div -impl go -json -max-ulp 1 -cases testdata/cases-v1.txt")
	if !slices.Equal(strings.Fields(got.out), strings.Fields(string(want))) {
		t.Errorf("got %+v, want\n%s", got, want)
	}
}

func TestInterruptedRunsStillReport(t *testing.T) {
	verify.Oracle(t, "exp")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	expect(t, mth(ctx, "", "ulp exp -n 1e12"), statusInterrupted, `(?s)max error.*interrupted`)
	expect(t, mth(ctx, "", "ulp exp -exhaustive -json"), statusInterrupted, `"interrupted": true`)
}

func TestPlots(t *testing.T) {
	verify.Oracle(t, "exp")
	for _, c := range []struct{ flags, name, mark string }{
		{"-n 200", "domain.png", "\x89PNG"},
		{"-n 9000 -range -1:1 -mode relaxed", "range.svg", ">3.5 ULP<"},
		{"-n 5 -range 1:1", "point.svg", ">1 ULP<"},
		{"-n 50 -range 0:1e-320", "subnormal.svg", ">1e-320<"},
		{"-cases -", "nothing.svg", "</svg>"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		expect(t, mth(t.Context(), "nan", "ulp exp "+c.flags+" -plot", path), statusOK, "max error")
		if picture, err := os.ReadFile(path); err != nil || !strings.Contains(string(picture), c.mark) {
			t.Errorf("%s lacks %q (%v)", c.name, c.mark, err)
		}
	}
}

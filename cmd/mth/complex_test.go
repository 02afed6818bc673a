package main

import (
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func TestComplexCommands(t *testing.T) {
	for line, pattern := range map[string]string{
		"info":                           `\nmpc \w`,
		"eval complexsqrt -4-0i 3 4":     `(?s)complexsqrt\(-4-0i\) complex128 fast 0-2i 0x0p\+00-0x1p\+01i\n.*\(3\+4i\) complex64 precise 2\+1i`,
		"eval sqrt -inf+1i -type c64":    `complex64 fast 0\+Infi`,
		"eval ComplexAbs (3+4j)":         `complex64 precise 5 0x1.4p\+02\n`,
		"eval complexpowk 2i 0":          `complexpowk\(0\+2i, 0\) complex128 fast 1[-+]0i`,
		"table complexexp":               `^[^(]*exp cs Complex[^(]*exp zv1 Complex`,
		"bench complexdiv abs -rounds 1": `complexdiv complex128 [\d.]+( [\d.]+ \(\S+x\)){3}\ncomplexdiv complex64 .*\nabs float64`,
	} {
		expect(t, mth(t.Context(), "", line), statusOK, pattern)
	}
	for _, f := range catalogue.Complex() {
		for _, name := range []string{catalogue.Name(f), f.GoName} {
			expect(t, mth(t.Context(), "", "eval "+name+" 1 2 3 1 2 3 1 2 3 1 2 3"), statusOK, `complex64 precise \S`)
		}
	}
	expectOneLine(t, map[string]string{
		"eval complexpow 1+2i 3":        "1+2i counts as two",
		"eval complexexp 1 +2i":         "without spaces",
		"eval erf 1 2 -type complex64":  "for -type complex64: unknown function",
		"eval complexexp 1 2 -type f64": "for -type float64: unknown function",
		"eval gelu 1":                   "unknown function",
		"ulp complexexp -exhaustive":    "float32",
		"ulp complexexp -lib libm.so.6": "only real functions",
	})
}

func TestComplexULP(t *testing.T) {
	verify.ComplexOracle(t, "exp")
	for _, c := range []struct {
		line    string
		status  int
		pattern string
	}{
		{"ulp complexexp -n 300 -max-ulp 4", statusOK, `(?s)^complexexp, complex128, fast.*worst (re|im) complexexp.*faults 0\npromise each part within 4 ULP of its own value: kept`},
		{"ulp pow -type complex64 -mode precise -range 1:2 -range -1:1 -n 200", statusOK, `(?s)inputs 200\n.*larger part: kept`},
		{"ulp phase -range -1:1 -n 200 -max-ulp 4", statusOK, `worst complexphase`},
		{"ulp complexlog -cases - -json -max-ulp 4", statusOK, `(?s)"type": "complex128".*"inputs": 2,.*"result": 1`},
		{"ulp complexlog -cases - -impl go -max-ulp 4", statusAboveBound, `worst re complexlog\(0x1p\+00\+0x1p-30i\) = 0x0p\+00, want 0x1p-61`},
	} {
		expect(t, mth(t.Context(), "re,im\n1,0x1p-30\n3+4i\n", c.line), c.status, c.pattern)
	}
	expect(t, mth(t.Context(), "1 0 1 0\n0 0 nan inf", "ulp complexpow -impl go -cases -"), statusOK, `faults 0\n|NaN\+Infi\): panic: `)
	expectOneLine(t, map[string]string{"ulp complexpow -range 1e20:1e21 -n 9": "promises nothing"})
}

package neon

import (
	"strings"
	"testing"
)

func TestGNUSyntax(t *testing.T) {
	got, err := inGNUSyntax([]string{"again:", "\tSUB R9, R6", "\tFMOVQ 32(R10), F7", "\tCBNZ R6, again", "\tRET"}, "f", "\tleave\n")
	const want = ".Lf_again:\n\tSUB x6, x6, x9\n\tldr Q7, [x10, #32]\n\tCBNZ x6, .Lf_again\n\tleave\n"
	if got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestGNUSyntaxRefusesUnknownForms(t *testing.T) {
	for _, instruction := range []string{"MUL R1, R2", "ADD R1>>2, R2", "MOVD job+0(FP), R8"} {
		if _, err := inGNUSyntax([]string{"\t" + instruction}, "f", ""); err == nil || !strings.Contains(err.Error(), instruction) {
			t.Errorf("%s gives the error %v", instruction, err)
		}
	}
}

package half_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/mth/half"
)

func TestFloatVerbsPrintTheValue(t *testing.T) {
	for _, x := range []float32{0, float32(math.Copysign(0, -1)), 1.5, -1024, 0x1p-24, float32(math.Inf(1)), float32(math.NaN())} {
		for directive := range strings.FieldsSeq("%v %+v %.3v %8v %f %.2f %+08.1F %e %-12.3E %g %#G %x %.1X") {
			want := fmt.Sprintf(directive, []float32{x})
			got := fmt.Sprintf(directive, []half.Float16{half.FromFloat32(x)})
			gotB := fmt.Sprintf(directive, []half.BFloat16{half.BFloat16FromFloat32(x)})
			if got != want || gotB != want {
				t.Errorf("%s gives %s for Float16 and %s for BFloat16, want %s", directive, got, gotB, want)
			}
		}
	}
}

func TestOtherVerbsPrintTheBitsOrTheString(t *testing.T) {
	const directives = "%[1]d %016[1]b %[1]o %#[1]v %4[1]s %[1]q"
	if got, want := fmt.Sprintf(directives, half.FromFloat32(1.5)), `15872 0011111000000000 37000 0x3e00  1.5 "1.5"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := fmt.Sprintf(directives, half.BFloat16FromFloat32(1.5)), `16320 0011111111000000 37700 0x3fc0  1.5 "1.5"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

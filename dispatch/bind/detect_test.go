package bind

import (
	"fmt"
	"testing"
)

const (
	penryn      = SSE2 | SSE41
	sandyBridge = penryn | AVX | SavesYMM
	haswell     = sandyBridge | AVX2 | FMA | F16C
	knights     = haswell | AVX512F | SavesZMM
	skylakeX    = knights | AVX512DQ | AVX512BW | AVX512VL
)

func TestLevelsOfRealCPUs(t *testing.T) {
	for _, c := range []struct {
		name     string
		features Features
		want     string
	}{
		{"another architecture", 0, "[generic]"},
		{"Opteron, or Barcelona with only SSE4a", SSE2, "[generic em64t]"},
		{"Penryn", penryn, "[generic em64t sse4]"},
		{"Sandy Bridge, Jaguar", sandyBridge, "[generic em64t sse4 avx]"},
		{"Bulldozer", sandyBridge | FMA4, "[generic em64t sse4 avx avxfma4]"},
		{"Piledriver", sandyBridge | FMA4 | FMA, "[generic em64t sse4 avx avxfma4]"},
		{"Excavator", haswell | FMA4, "[generic em64t sse4 avx avxfma4 avx2]"},
		{"Haswell, Zen 3", haswell, "[generic em64t sse4 avx avx2]"},
		{"Knights Landing", knights, "[generic em64t sse4 avx avx2 avx512knl]"},
		{"Skylake-X, Zen 4", skylakeX, "[generic em64t sse4 avx avx2 avx512knl avx512]"},
		{"Zen 4, ZMM not saved", skylakeX &^ SavesZMM, "[generic em64t sse4 avx avx2]"},
		{"Zen 4, YMM not saved", skylakeX &^ (SavesYMM | SavesZMM), "[generic em64t sse4]"},
		{"Bulldozer, YMM not saved", penryn | AVX | FMA4, "[generic em64t sse4]"},
		{"virtual machine, AVX2 without FMA", haswell &^ FMA, "[generic em64t sse4 avx]"},
		{"virtual machine, AVX2 without F16C", haswell &^ F16C, "[generic em64t sse4 avx]"},
		{"Ivy Bridge", sandyBridge | F16C, "[generic em64t sse4 avx]"},
		{"virtual machine, AVX-512 without FMA", skylakeX &^ FMA, "[generic em64t sse4 avx]"},
		{"Neoverse", ASIMD, "[generic neon]"},
	} {
		if got := fmt.Sprint(c.features.Levels()); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func ExampleFeatures_Levels() {
	fmt.Println((SSE2 | SSE41 | AVX).Levels()) // the system does not save YMM
	// Output: [generic em64t sse4]
}

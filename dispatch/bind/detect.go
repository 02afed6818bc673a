package bind

import "github.com/mthintrin/mthintrin/internal/isa"

// Features is a set of capabilities of a CPU and its operating system.
type Features uint16

// The features that levels depend on.
const (
	SSE2 Features = 1 << iota
	SSE41
	AVX
	FMA
	FMA4
	F16C
	AVX2
	AVX512F
	AVX512DQ
	AVX512BW
	AVX512VL
	SavesYMM // the operating system keeps 256-bit registers across a switch
	SavesZMM
	ASIMD
)

const (
	needsAVX    = SSE2 | SSE41 | AVX | SavesYMM
	needsAVX2   = needsAVX | AVX2 | FMA | F16C
	needsAVX512 = needsAVX2 | AVX512F | SavesZMM
)

var required = [isa.NumLevels]Features{
	isa.EM64T:     SSE2,
	isa.SSE4:      SSE2 | SSE41,
	isa.AVX:       needsAVX,
	isa.AVXFMA4:   needsAVX | FMA4,
	isa.AVX2:      needsAVX2,
	isa.AVX512KNL: needsAVX512,
	isa.AVX512:    needsAVX512 | AVX512DQ | AVX512BW | AVX512VL,
	isa.NEON:      ASIMD,
}

// Levels lists the levels that the features can run, the best one last.
func (f Features) Levels() []isa.Level {
	var levels []isa.Level
	for level := range isa.NumLevels {
		if required[level]&^f == 0 {
			levels = append(levels, level)
		}
	}
	return levels
}

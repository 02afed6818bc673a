// Package isa names the levels, types and modes that index a MTHINTRIN table.
package isa

import "slices"

// Level is an instruction set that kernels are built for.
type Level uint8

// The levels. Those of one architecture are in order of preference.
const (
	Generic Level = iota
	EM64T
	SSE4
	AVX
	AVXFMA4
	AVX2
	AVX512KNL
	AVX512
	NEON
	NumLevels
)

var levelNames = [NumLevels]string{"generic", "em64t", "sse4", "avx", "avxfma4", "avx2", "avx512knl", "avx512", "neon"}

// String returns the level's name in the tables.
func (l Level) String() string { return levelNames[l] }

// ParseLevel is the inverse of Level.String.
func ParseLevel(name string) (Level, bool) {
	i := slices.Index(levelNames[:], name)
	return Level(i), i >= 0
}

// Arch returns the GOARCH that the level belongs to, or "" for Generic.
func (l Level) Arch() string {
	switch l {
	case Generic:
		return ""
	case NEON:
		return "arm64"
	}
	return "amd64"
}

// Fused reports whether the level has a fused multiply-add.
func (l Level) Fused() bool { return l >= AVXFMA4 }

// Widest returns the level's widest unmasked shape.
func (l Level) Widest() Shape {
	switch l {
	case AVX, AVXFMA4, AVX2:
		return V256
	case AVX512KNL, AVX512:
		return V512
	}
	return V128
}

// Has reports whether tables have rows of this shape at the level.
func (l Level) Has(s Shape) bool { return s <= l.Widest().Masked() }

// Serving returns the shape whose row serves s at the level. A vector that is
// wider than the level's is done in pieces.
func (l Level) Serving(s Shape) Shape {
	for !l.Has(s) {
		s -= V256 - V128
	}
	return s
}

// Runs reports whether every CPU of level l can run code built for other.
func (l Level) Runs(other Level) bool {
	if other == Generic || other == l {
		return true
	}
	return other.Arch() == l.Arch() && other < l && other != AVXFMA4
}

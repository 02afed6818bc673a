//go:build !purego

package bind

import (
	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/cpu"
)

// Host returns the features of this machine that this build can use.
func Host() Features {
	has := func(present bool, features Features) Features {
		if present {
			return features
		}
		return 0
	}
	// x/sys/cpu reports AVX and AVX-512 only if the system saves their registers.
	x := &cpu.X86
	return SSE2 | has(x.HasSSE41, SSE41) | has(x.HasAVX, AVX|SavesYMM) | has(x.HasFMA, FMA) |
		has(cpuid.CPU.Has(cpuid.FMA4), FMA4) | has(x.HasF16C, F16C) | has(x.HasAVX2, AVX2) |
		has(x.HasAVX512, SavesZMM) | has(x.HasAVX512F, AVX512F) | has(x.HasAVX512DQ, AVX512DQ) |
		has(x.HasAVX512BW, AVX512BW) | has(x.HasAVX512VL, AVX512VL)
}

package clib

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Most calls pass one or two whole registers of floats. They reach a leaf: a routine with no frame
// that is little more than the kernel's main path. It hands any other arguments on to a guarded adapter.

// leafRanges returns those in which a leaf serves an entry, or nil if the entry has none.
func (e entry) leafRanges(k *kernel) []floatRange {
	isPlain := e.convention == inRegisters && !e.shape.IsMasked() && !e.op.Elem.IsComplex() && e.op.Signature.ExponentBits() == 0
	// Of AVX-512's own registers, a narrow call of SVML's may change none.
	lacksRegisters := e.intelRegisters && e.shape != isa.V512 && k.Level >= isa.AVX512KNL
	switch {
	case !isPlain || lacksRegisters || !k.HasLeaf(e.lanes()):
		return nil
	case !e.likeArrays:
		return k.ranges()
	case k.Level >= isa.AVX2 || e.usesFromAVX2On(k):
		return steadyRanges(e.op.Name, e.op.Elem)
	}
	return nil
}

// usesFromAVX2On reports whether today's CPUs run a kernel of a lower level, as they do for sqrt.
func (e entry) usesFromAVX2On(k *kernel) bool {
	return slices.Contains(e.row(isa.AVX2).Cells[:], k.Cell)
}

// roundingProbe holds -0.25 and -0.75. Only rounding to nearest turns them into 0 and -1,
// and converting them takes a fraction of the time of reading MXCSR.
const (
	roundingProbe    = "rounding_probe"
	signsWhenNearest = 0b10
)

func roundingProbeData() string {
	return data(roundingProbe, []uint64{bitsOf(32, -0.75)<<32 | bitsOf(32, -0.25), 0})
}

// leaf returns the code of an entry's leaf.
func (e entry) leaf(name, guarded string, k *kernel, ranges []floatRange) (string, error) {
	leaf := x86.Leaf{Name: name, Otherwise: guarded, Lanes: e.lanes(), Screen: k.screen(ranges), VectorRegisters: 32, MaskRegisters: 8}
	if e.intelRegisters {
		leaf.VectorRegisters, leaf.MaskRegisters = e.firstKeptRegisters()
	}
	code, err := k.Leaf(leaf)
	if e.likeArrays {
		code = fmt.Sprintf("\tvcvtps2dq %s(%%rip), %%xmm2\n\tvmovmskps %%xmm2, %%eax\n\tcmpl $%d, %%eax\n\tjne %s\n", roundingProbe, signsWhenNearest, guarded) + code
	}
	return code, err
}

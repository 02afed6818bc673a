package sums

import (
	"math"
	"unsafe"

	"github.com/mthintrin/mthintrin/asm/sumasm"
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Sizes returns the fast sum of the absolute values of x. No terms cancel, so a sum that is
// not finite needs no second look: it is NaN if x has one, and else infinite.
func Sizes[E abi.Float](x []E) E {
	abi.RaceRead(x)
	op := (*abi.Total[E])(unsafe.Pointer(&sumasm.SumAbsF64))
	if unsafe.Sizeof(E(0)) == 4 {
		op = (*abi.Total[E])(unsafe.Pointer(&sumasm.SumAbsF32))
	}
	k := &op.Kernels[bind.Kernel(op.ID, bind.Widest, isa.Fast)]
	var total Running
	for at := 0; at < len(x); at += ChunkSize {
		total.Add(sizesInChunk(k, x[at:min(at+ChunkSize, len(x))]))
	}
	if finite(total.Value()) {
		return E(total.Value())
	}
	for _, x := range x {
		if math.IsNaN(float64(x)) {
			return x
		}
	}
	return E(math.Inf(1))
}

// sizesInChunk is fastChunk for Sizes.
//
//go:noinline
func sizesInChunk[E abi.Float](k *abi.TotalKernel[E], x []E) (sum float64) {
	rows, inRows := wholeRows(x)
	for _, x := range x[inRows:] {
		sum += math.Abs(float64(x))
	}
	switch {
	case rows == 0:
		return sum
	case k.Loop == nil:
		return sum + float64(totalPortably(k, x[:inRows], x))
	}
	return sum + float64(k.Loop(abi.Hide(&x[0]), abi.Hide(&x[0]), rows))
}

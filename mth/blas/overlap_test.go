package blas

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOverlapIsExact(t *testing.T) {
	r, memory := rand.New(rand.NewPCG(1, 2)), make([]float32, 100)
	for range 20_000 {
		var pair [2]rectangle[float32]
		var uses [100]int
		stride := 1 + r.IntN(9)
		for which := range pair {
			if r.IntN(2) == 0 {
				stride = 1 + r.IntN(9)
			}
			start := r.IntN(30)
			pair[which] = rectangle[float32]{memory[start:], r.IntN(6), r.IntN(stride + 1), stride}
			for i := range pair[which].rows {
				for j := range pair[which].cols {
					uses[start+i*stride+j]++
				}
			}
		}
		if got, want := pair[0].overlaps(pair[1]), slices.Contains(uses[:], 2); got != want {
			t.Fatalf("got %v for the elements %v", got, uses)
		}
	}
}

func TestBNNMReadsInputsFirst(t *testing.T) {
	const n, k = 300, 16 // more than one block of C
	r, memory := rand.New(rand.NewPCG(1, 2)), make([]uint8, n*n)
	for i := range memory {
		memory[i] = uint8(r.Uint32())
	}
	if testing.Short() {
		t.Skip("too long for an emulator")
	}
	want := make([]uint8, n*n)
	BNNM(n, n, k, memory, n, 128, memory[5:], n, 128, want, n, 1<<15, 1<<13)
	BNNM(n, n, k, memory, n, 128, memory[5:], n, 128, memory, n, 1<<15, 1<<13)
	if !slices.Equal(memory, want) {
		t.Error("the product in place differs")
	}
}

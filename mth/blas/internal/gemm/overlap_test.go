package gemm_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/mth/blas"
)

// TestInputsAreReadFirst puts all operands near the start of one array.
func TestInputsAreReadFirst(t *testing.T) {
	inEachTuning(t, func(t *testing.T, of precision, routine string) {
		g := integers(of, 50)
		for range problems(12) {
			p := g.problem(routine)
			memory := make([]complex128, max(len(p.a.data), len(p.b.data), len(p.c.data))+8)
			for i := range memory {
				memory[i] = g.element()
			}
			offsets := []int{oneOf(g.Rand, 0, g.IntN(8)), oneOf(g.Rand, 0, g.IntN(8)), oneOf(g.Rand, 0, g.IntN(8))}
			for i, x := range []*matrix{&p.a, &p.b, &p.c} {
				x.data = memory[offsets[i]:][:len(x.data)]
			}
			want, _ := of.call(blas.Implementation{}, p, false)
			p.offsets = offsets
			got, panicked := of.call(blas.Implementation{}, p, false)
			if panicked != nil || !slices.EqualFunc(got, want, sameBits) {
				t.Fatalf("%v at %v differs from the same call on separate slices (panic: %v)", p, offsets, panicked)
			}
		}
	})
}

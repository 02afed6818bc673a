package sums

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// ChunkSize bounds the terms of one assembly call, which cannot be preempted.
// Each chunk starts from zero, so no lane takes more than 256 steps, and the
// roundings of its Lo never count.
const ChunkSize = 16384

// chunk returns the terms of the chunk that starts at from.
func (t *terms[E]) chunk(from int) terms[E] {
	to := from + min(ChunkSize, len(t.x)-from)
	return terms[E]{t.x[from:to], t.y[from:to], t.products}
}

// group is the terms of one step of a fold kernel, in all lanes.
const group = abi.FoldRows * abi.PartialLanes

// fold adds the terms of a chunk to p. Zeros fill up the last group.
func fold[E abi.Float](k *abi.FoldKernel[E], p *abi.Partials, t *terms[E]) {
	whole := len(t.x) / group * group
	if whole > 0 {
		foldGroups(k, p, t.x[:whole], t.y[:whole])
	}
	if whole < len(t.x) {
		var x, y [group]E
		copy(x[:], t.x[whole:])
		copy(y[:], t.y[whole:])
		foldGroups(k, p, x[:], y[:])
	}
}

// foldGroups is not inlined, so that its stack check lets the scheduler and the
// garbage collector in between two chunks.
//
//go:noinline
func foldGroups[E abi.Float](k *abi.FoldKernel[E], p *abi.Partials, x, y []E) {
	if k.Loop != nil {
		k.Loop(abi.Hide(&x[0]), abi.Hide(&y[0]), len(x)/group, abi.Hide(p))
		return
	}
	for lane := range abi.PartialLanes {
		sum := abi.Partial{Hi: p.Hi[lane], Mid: p.Mid[lane], Lo: p.Lo[lane], Doubt: p.Doubt[lane]}
		for first := lane; first < len(x); first += group {
			sum = k.Step(sum, column(x[first:], abi.PartialLanes), column(y[first:], abi.PartialLanes))
		}
		p.Hi[lane], p.Mid[lane], p.Lo[lane], p.Doubt[lane] = sum.Hi, sum.Mid, sum.Lo, sum.Doubt
	}
}

// column returns what one lane takes of a group.
func column[E abi.Float](x []E, lanes int) [abi.FoldRows]E {
	return [...]E{x[0], x[lanes], x[2*lanes], x[3*lanes], x[4*lanes], x[5*lanes], x[6*lanes], x[7*lanes]}
}

// specialTerms returns the sum of those terms of a chunk that have an infinity or
// a NaN in them, or 0 if there are none. It searches only the lanes whose Hi is
// not finite, and each until its Hi is explained.
func specialTerms[E abi.Float](p *abi.Partials, t *terms[E]) (total float64) {
	for lane, hi := range p.Hi {
		if finite(hi) {
			continue
		}
		for i := lane; i < len(t.x) && total != hi && !math.IsNaN(total); i += abi.PartialLanes {
			if x, y := t.factors(i); !finite(x) || !finite(y) {
				total += x * y
			}
		}
	}
	return total
}

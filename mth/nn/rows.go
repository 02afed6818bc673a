package nn

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Softmax and its relatives take a row at a time, or many short rows side by side,
// one in each lane. Both ways add in the same order, and so give the same bits.

const (
	// lanes is how many short rows go side by side, and the most columns that they have.
	lanes = abi.MaxBlock
	// piece is how many terms are summed at once. Across pieces the sum is
	// kept to about 106 bits, so its error does not grow with the length of a row.
	piece = 1024
)

// rows is one call's state. E is the kernels' type, and T the caller's.
type rows[E op.Float, T Float] struct {
	site     call.Site
	cols     int
	max, add *abi.Binary[E, E, E]
	term     *abi.Ternary[E, E, E, E]
	// lowest is the peak of a row of -Inf. Being finite, it makes all their terms zero.
	lowest      E
	peak, scale call.Block[E]
}

// short reports whether x has enough short rows to pay for the idle lanes of a group.
func (r *rows[E, T]) short(x []T) bool {
	return r.cols <= lanes && len(x) >= r.cols*(6+r.cols/2)
}

// findPeak fills r.peak with the row's largest entry.
func (r *rows[E, T]) findPeak(row []T) {
	const scalars = 16
	peak := r.lowest
	if len(row) <= scalars {
		for _, x := range row {
			peak = max(peak, E(x))
		}
	} else {
		p := &r.peak
		p.Fill(peak)
		call.Accumulate(r.max, r.site, p, row)
		call.Accumulate(r.max, r.site, p, p[2*scalars:])
		call.Accumulate(r.max, r.site, p, p[scalars:2*scalars])
		for i := 0; i < scalars; i += 4 {
			peak = max(peak, max(max(p[i], p[i+1]), max(p[i+2], p[i+3])))
		}
	}
	r.peak.Fill(peak)
}

// sumOf adds a piece of terms, so that none goes through more than 11 roundings.
func sumOf[E op.Float, T Float](add *abi.Binary[E, E, E], site call.Site, room *[piece / 2]T, terms []T) E {
	var partial call.Block[E]
	call.Accumulate(add, site, &partial, halve(add, site, room[:], terms, piece/4))
	return partial.Sum()
}

// halve adds the upper half of the terms to the lower, in room, until at most so many are left.
func halve[E op.Float, T Float](add *abi.Binary[E, E, E], site call.Site, room, terms []T, most int) []T {
	for len(terms) > most {
		half := 1 << (bits.Len(uint(len(terms)-1)) - 1)
		pairs := len(terms) - half
		call.Map2(add, site, room[:pairs], terms[:pairs], terms[half:], call.Mask{})
		copy(room[pairs:half], terms[pairs:half])
		terms = room[:half]
	}
	return terms
}

// group is the room for short rows, transposed: column j of row i is at j*lanes + i.
type group[E op.Float] struct {
	entries [lanes * lanes]E
	partial [lanes * lanes / 2]E
}

// groupTerms returns the terms of up to lanes rows, and leaves their peaks in r.peak.
func (r *rows[E, T]) groupTerms(g *group[E], x []T) []E {
	terms := g.entries[:lanes*r.cols]
	gather(terms, x, r.cols)
	r.peak.Fill(r.lowest)
	call.Accumulate(r.max, r.site, &r.peak, terms)
	call.MapBlocks(r.term, r.site, terms, terms, &r.peak, &r.scale)
	return terms
}

// sums returns the sum of each row.
func (g *group[E]) sums(add *abi.Binary[E, E, E], site call.Site, terms []E) *call.Block[E] {
	copy(g.partial[:], halve(add, site, g.partial[:], terms, lanes))
	return (*call.Block[E])(g.partial[:])
}

func gather[E op.Float, T Float](columns []E, x []T, cols int) {
	for j := range cols {
		column := (*[lanes]E)(columns[j*lanes:])
		for i, at := 0, uint(j); at < uint(len(x)); i, at = i+1, at+uint(cols) {
			column[i&(lanes-1)] = E(x[at])
		}
	}
}

func scatter[E op.Float, T Float](dst []T, columns []E, cols int) {
	for j := range cols {
		column := (*[lanes]E)(columns[j*lanes:])
		for i, at := 0, uint(j); at < uint(len(dst)); i, at = i+1, at+uint(cols) {
			dst[at] = T(column[i&(lanes-1)])
		}
	}
}

package sums

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Stream is a sum whose elements come a slice at a time. It promises what Sum does
// in its mode, however they are cut into slices. In the fast modes its
// bits depend on the cuts, but not on the level.
type Stream[E abi.Float] struct {
	mode isa.Mode
	// The sum is ordinary + exact, unless special is an infinity or a NaN. A fast
	// sum puts only those chunks in exact that could overflow.
	ordinary Running
	exact    exactSum
	special  float64
	// These two decide the sign of a precise sum of zero.
	hasElements, hasOtherThanMinusZero bool
}

// NewStream returns an empty sum.
func NewStream[E abi.Float](mode isa.Mode) Stream[E] { return Stream[E]{mode: mode} }

// Add adds the elements of x.
func (s *Stream[E]) Add(x []E) {
	abi.RaceRead(x)
	for len(x) > 0 {
		chunk := x[:min(ChunkSize, len(x))]
		s.addChunk(chunk)
		x = x[len(chunk):]
	}
}

func (s *Stream[E]) addChunk(x []E) {
	o := sumOps[E]()
	if isPrecise(s.mode) {
		t := terms[E]{x: x, y: x}
		s.hasElements, s.hasOtherThanMinusZero = true, s.hasOtherThanMinusZero || !t.allMinusZero()
		var p abi.Partials
		fold(foldKernel(o.triple, s.mode), &p, &t)
		if doubtOf(&p) == 0 {
			s.exact.addPartials(&p)
			return
		}
	} else {
		// No number of sums below this size can overflow.
		const huge = 0x1p900
		if sum := o.fastChunk(o.fastKernel(s.mode), x, x); math.Abs(sum) < huge {
			s.ordinary.Add(sum)
			return
		}
	}
	for _, element := range x {
		if x := float64(element); finite(x) {
			s.exact.addProduct(x, 1)
		} else {
			s.special += x
		}
	}
}

// Total returns the sum of all elements so far.
func (s *Stream[E]) Total() E {
	switch {
	case s.special != 0:
		return E(s.special)
	case s.hasElements && !s.hasOtherThanMinusZero:
		return minusZero[E]()
	case s.exact.untouched():
		return E(s.ordinary.Value())
	}
	all := s.exact
	all.addProduct(s.ordinary.Value(), 1)
	return rounded[E](&all)
}

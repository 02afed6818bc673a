package sums

import (
	"math"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// A precise sum has three stages, each of which reads all the terms. The first
// two run kernels, and give an interval that holds the true sum. If both its ends
// round alike, that is the result. The third is exact, and runs in Go.

// marginPerDoubt is twice the unit of abi.Partial's Doubt, which allows for the
// roundings of Doubt itself.
const marginPerDoubt = 0x1p-52

// fewTerms is the most that a plain loop adds sooner than a fold kernel.
const fewTerms = 15

func (o *ops[E]) precise(mode isa.Mode, x, y []E) E {
	t := terms[E]{x, y, o.products}
	first := foldKernel(o.bounded, mode)
	var sum E
	var decided bool
	if len(t.x) <= fewTerms {
		sum, decided = roundEstimate[E](t.estimateFew())
	}
	if !decided {
		e, special := t.estimate(first)
		if special != 0 {
			return E(special)
		}
		sum, decided = roundEstimate[E](e)
	}
	if !decided {
		sum, decided = t.secondStage(foldKernel(o.triple, mode))
	}
	if !decided {
		sum = t.exactly()
	}
	if sum == 0 && t.allMinusZero() {
		return minusZero[E]()
	}
	return sum
}

// estimate is a sum hi + lo, whose error is within doubt * 2^-53.
type estimate struct{ hi, lo, doubt float64 }

// estimate runs the first stage, and also returns the sum of the special terms.
func (t *terms[E]) estimate(k *abi.FoldKernel[E]) (e estimate, special float64) {
	for from := 0; from < len(t.x) && !math.IsNaN(special); from += ChunkSize {
		chunk := t.chunk(from)
		var p abi.Partials
		fold(k, &p, &chunk)
		for lane := range abi.PartialLanes {
			hi, err := op.TwoSum(e.hi, p.Hi[lane])
			low := err + p.Lo[lane]
			e.hi, e.lo = hi, e.lo+low
			e.doubt += p.Doubt[lane] + (math.Abs(low) + math.Abs(e.lo))
		}
		if !finite(e.hi) {
			special += specialTerms(&p, &chunk)
		}
	}
	return e, special
}

// estimateFew is the first stage as a plain loop. Ties are common among few
// terms, so its doubt is zero while it is exact.
func (t *terms[E]) estimateFew() (e estimate) {
	for i := range t.x {
		x, y := t.factors(i)
		term := float64(x * y)
		hi, err := op.TwoSum(e.hi, term)
		lo, lost := op.TwoSum(e.lo, err)
		e.hi, e.lo, e.doubt = hi, lo, e.doubt+float64(math.Abs(lost)*0x1p53)
		if inexact := t.products && !abi.Narrow[E]() && x != 0 && y != 0; inexact {
			_, productErr := op.TwoProd(x, y)
			e.lo += productErr
			e.doubt += math.Abs(e.lo) + impl.UnderflowDoubt
		}
	}
	return e
}

// roundEstimate returns the float nearest to the true sum, if e decides it.
func roundEstimate[E abi.Float](e estimate) (sum E, decided bool) {
	hi, lo := op.TwoSum(e.hi, e.lo)
	margin := float64(e.doubt * marginPerDoubt)
	if !finite(hi + lo + margin) {
		return 0, false
	}
	if margin == 0 && (lo == 0 || !abi.Narrow[E]()) {
		return E(hi), true
	}
	// The margin must outlast the roundings on the way to the interval's ends.
	margin += float64(math.Abs(lo) * 0x1p-51)
	if abi.Narrow[E]() {
		margin += float64(math.Abs(hi) * 0x1p-51)
	}
	below, above := E(hi+(lo-margin)), E(hi+(lo+margin))
	return below, identical(below, above)
}

func (t *terms[E]) secondStage(k *abi.FoldKernel[E]) (sum E, decided bool) {
	var total exactSum
	var doubt float64
	for from := 0; from < len(t.x); from += ChunkSize {
		chunk := t.chunk(from)
		var p abi.Partials
		fold(k, &p, &chunk)
		// An overflow anywhere in a lane reaches its Doubt.
		if doubt += doubtOf(&p); !finite(doubt) {
			return 0, false
		}
		total.addPartials(&p)
	}
	if doubt == 0 {
		return rounded[E](&total), true
	}
	total.addProduct(doubt, -marginPerDoubt)
	below := rounded[E](&total)
	total.addProduct(doubt, 2*marginPerDoubt)
	return below, identical(below, rounded[E](&total))
}

func doubtOf(p *abi.Partials) (doubt float64) {
	for _, ofLane := range &p.Doubt {
		doubt += ofLane
	}
	return doubt
}

func (s *exactSum) addPartials(p *abi.Partials) {
	for lane := range abi.PartialLanes {
		s.addProduct(p.Hi[lane], 1)
		s.addProduct(p.Mid[lane], 1)
		s.addProduct(p.Lo[lane], 1)
	}
}

// exactly is the third stage. The terms must have no infinity or NaN in them.
func (t *terms[E]) exactly() E {
	var total exactSum
	for i := range t.x {
		total.addProduct(t.factors(i))
	}
	return rounded[E](&total)
}

// allMinusZero reports whether there are terms, and each is -0. Only such terms
// have an exact sum of -0.
func (t *terms[E]) allMinusZero() bool {
	for i := range t.x {
		if x, y := t.factors(i); x != 0 && y != 0 || math.Signbit(x) == math.Signbit(y) {
			return false
		}
	}
	return len(t.x) > 0
}

func minusZero[E abi.Float]() E { return E(math.Copysign(0, -1)) }

// identical tells the two zeros apart.
func identical[E abi.Float](a, b E) bool {
	return math.Float64bits(float64(a)) == math.Float64bits(float64(b))
}

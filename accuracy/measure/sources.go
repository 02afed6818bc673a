package measure

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Failed returns inputs that consist of an error.
func Failed(err error) iter.Seq2[ulp.Input, error] {
	return func(yield func(ulp.Input, error) bool) { yield(ulp.Input{}, err) }
}

// List yields these inputs.
func List(inputs ...ulp.Input) Source {
	return func(Subject) iter.Seq2[ulp.Input, error] {
		return drawn(int64(len(inputs)), 0, func(i int64, _ *rand.Rand) ulp.Input { return inputs[i] })
	}
}

func drawn(n int64, seed uint64, draw func(i int64, r *rand.Rand) ulp.Input) iter.Seq2[ulp.Input, error] {
	if n < 0 {
		return Failed(fmt.Errorf("the number of inputs is %d", n))
	}
	return func(yield func(ulp.Input, error) bool) {
		r := rand.New(rand.NewPCG(seed, 0))
		for i := int64(0); i < n && yield(draw(i, r), nil); i++ {
		}
	}
}

// quietBits is DrawBits without signalling NaNs, which have rules of their own.
func quietBits(shape ulp.Shape, r *rand.Rand) ulp.Input {
	in := DrawBits(shape, r)
	for i, x := range in.X {
		if math.IsNaN(x) {
			in.X[i] = math.NaN()
		}
	}
	return in
}

// RandomBits yields n inputs with every bit pattern equally likely.
func RandomBits(n int64, seed uint64) Source {
	return func(s Subject) iter.Seq2[ulp.Input, error] {
		return drawn(n, seed, func(_ int64, r *rand.Rand) ulp.Input { return quietBits(s.Shape, r) })
	}
}

// Domain yields n inputs from the whole domain. Most bit patterns are so large
// or small that results are trivial, so every second input has a moderate
// size: mostly an everyday one, else one at which series still have a second term.
func Domain(n int64, seed uint64) Source {
	const everyday, moderate, exponents = 10, 64, 40 // binades on each side of 1; powers on each side of 0
	return func(s Subject) iter.Seq2[ulp.Input, error] {
		return drawn(n, seed, func(i int64, r *rand.Rand) (in ulp.Input) {
			if i%2 == 0 {
				return quietBits(s.Shape, r)
			}
			binades := everyday
			if i%8 == 7 {
				binades = moderate
			}
			for i := range s.Floats {
				size := math.Ldexp(1+r.Float64(), r.IntN(2*binades)-binades)
				in.X[i] = ulp.Round(s.Elem, math.Copysign(size, r.Float64()-0.5))
			}
			if s.ExponentBits > 0 {
				in.N = r.Int64N(2*exponents+1) - exponents
			}
			return in
		})
	}
}

// Interval is the numbers from Lo to Hi, both included.
type Interval struct{ Lo, Hi float64 }

// Floats returns the interval with its ends moved inward to floats of the type.
func (v Interval) Floats(elem isa.Elem) (Interval, error) {
	lo, hi := ulp.Round(elem, v.Lo), ulp.Round(elem, v.Hi)
	if lo < v.Lo {
		lo = ulp.Next(elem, lo, math.Inf(1))
	}
	if hi > v.Hi {
		hi = ulp.Next(elem, hi, math.Inf(-1))
	}
	if !(lo <= hi) {
		return v, fmt.Errorf("no %s lies in the range from %g to %g", elem, v.Lo, v.Hi)
	}
	return Interval{min(lo, hi), max(lo, hi)}, nil // -0 before +0
}

// Wide reports whether even steps would miss most binades that matter.
func (v Interval) Wide() bool {
	const ratio = 1 << 20
	small, large := min(math.Abs(v.Lo), math.Abs(v.Hi)), max(math.Abs(v.Lo), math.Abs(v.Hi))
	if v.Lo <= 0 && v.Hi >= 0 {
		small = 1
	}
	return large > small*ratio
}

func (v Interval) draw(elem isa.Elem, r *rand.Rand) float64 {
	if math.IsInf(v.Lo, 0) || math.IsInf(v.Hi, 0) || v.Wide() && r.IntN(2) == 0 {
		first := ulp.Rank(elem, v.Lo)
		return ulp.AtRank(elem, first+int64(r.Uint64N(uint64(ulp.Rank(elem, v.Hi)-first)+1)))
	}
	// The second term fills the low bits of values near zero, which the first leaves empty.
	t, half := r.Float64(), v.Hi/2-v.Lo/2
	x := float64(v.Lo*(1-t)) + float64(v.Hi*t) + float64(half*0x1p-52*r.Float64())
	return min(max(ulp.Round(elem, x), v.Lo), v.Hi)
}

// Range yields n inputs: the ends, then evenly drawn values. There is one
// interval for each argument, or one for all. Complex arguments have one for each
// part, and two of them may share theirs.
func Range(n int64, seed uint64, intervals ...Interval) Source {
	return func(s Subject) iter.Seq2[ulp.Input, error] {
		if len(intervals) != 1 && len(intervals) != s.Arguments() && (len(intervals) != 2 || s.Floats != 4) {
			return Failed(fmt.Errorf("%d ranges are given, but %s takes %d", len(intervals), s.Function, s.Arguments()))
		}
		each := make([]Interval, s.Floats)
		for i := range each {
			var err error
			if each[i], err = intervals[i%len(intervals)].Floats(s.Elem); err != nil {
				return Failed(err)
			}
		}
		var least, most int64
		if s.ExponentBits > 0 {
			v, limit := intervals[len(intervals)-1], math.Ldexp(1, s.ExponentBits-1)
			lo, hi := max(math.Ceil(v.Lo), -limit), math.Floor(min(v.Hi, math.Nextafter(limit, 0)))
			if !(lo <= hi) {
				return Failed(fmt.Errorf("no exponent lies in the range from %g to %g", v.Lo, v.Hi))
			}
			least, most = int64(lo), int64(hi)
		}
		return drawn(n, seed, func(i int64, r *rand.Rand) (in ulp.Input) {
			for j, v := range each {
				if in.X[j] = v.draw(s.Elem, r); i < 2 {
					in.X[j] = [...]float64{v.Lo, v.Hi}[i]
				}
			}
			in.N = least + int64(r.Uint64N(uint64(most-least)+1))
			return in
		})
	}
}

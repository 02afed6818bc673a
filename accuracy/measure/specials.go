package measure

import (
	"iter"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Specials yields the special values in every combination, and the inputs
// around each place where the true result overflows, underflows, reaches 1 or
// stops being a number. It finds those places by bisection, so it needs to know
// nothing about the function.
func Specials(s Subject) iter.Seq2[ulp.Input, error] {
	oracle, err := newOracle(s)
	if err != nil {
		return Failed(err)
	}
	marks, bases := landmarks(s.Elem), []float64{-3, 0.75, 2}
	if s.Complex && s.Arguments() > 2 { // all of them would make millions of combinations
		largest := ulp.Next(s.Elem, math.Inf(1), 0)
		marks, bases = mirrored(0, ulp.Next(s.Elem, 0, 1), 1, 2.5, largest, math.Inf(1)), []float64{0.75}
	}
	// Bisection is slow, so inputs are yielded as they are found, and a run can stop between them.
	return func(yield func(ulp.Input, error) bool) {
		yieldAll := func(inputs []ulp.Input) bool {
			return !slices.ContainsFunc(inputs, func(in ulp.Input) bool { return !yield(in, nil) })
		}
		if !yieldAll(combinations(s.Shape, append(marks, math.NaN()), -1)) {
			return
		}
		for axis := range s.Floats {
			for _, base := range combinations(s.Shape, bases, axis) {
				line := line{oracle, s.Elem, base, axis}
				for i := range len(marks) - 1 {
					if !yieldAll(line.thresholds(ulp.Rank(s.Elem, marks[i]), ulp.Rank(s.Elem, marks[i+1]))) {
						return
					}
				}
			}
		}
	}
}

// landmarks returns the special numbers in rising order.
func landmarks(elem isa.Elem) []float64 {
	format, inf := ulp.FormatOf(elem), math.Inf(1)
	normal, allEven := math.Ldexp(1, format.MinExp), math.Ldexp(1, format.Precision)
	return mirrored(
		0, ulp.Next(elem, 0, 1), ulp.Next(elem, normal, 0), normal, 0.5, ulp.Next(elem, 1, 0), 1, ulp.Next(elem, 1, 2), 1.5,
		ulp.Round(elem, math.Pi/2), 2, 2.5, 3, ulp.Round(elem, math.Pi), 10, allEven-1, allEven, ulp.Next(elem, inf, 0), inf,
	)
}

// mirrored puts the negatives of rising numbers before them.
func mirrored(marks ...float64) []float64 {
	for _, x := range slices.Clone(marks) {
		marks = slices.Insert(marks, 0, -x)
	}
	return marks
}

// combinations gives each argument but the skipped one each of the values.
func combinations(shape ulp.Shape, values []float64, skipped int) []ulp.Input {
	inputs := []ulp.Input{{}}
	if shape.ExponentBits > 0 {
		least := int64(-1) << (shape.ExponentBits - 1)
		for _, n := range []int64{1, -1, 2, -2, 3, -3, 100, -101, least, ^least} {
			inputs = append(inputs, ulp.Input{N: n})
		}
	}
	for axis := range shape.Floats {
		if axis == skipped {
			continue
		}
		var product []ulp.Input
		for _, x := range values {
			for _, in := range inputs {
				in.X[axis] = x
				product = append(product, in)
			}
		}
		inputs = product
	}
	return inputs
}

// line is the inputs that differ from base in one argument, by its rank.
type line struct {
	oracle oracle
	elem   isa.Elem
	base   ulp.Input
	axis   int
}

func (l line) at(rank int64) ulp.Input {
	l.base.X[l.axis] = ulp.AtRank(l.elem, rank)
	return l.base
}

type resultClass int

const (
	ordinary resultClass = iota
	zero
	subnormal
	one
	infinite
	notANumber
)

func (l line) class(rank int64) resultClass {
	switch size := math.Abs(l.oracle(l.at(rank)).want()); {
	case size == 0:
		return zero
	case size < math.Ldexp(1, ulp.FormatOf(l.elem).MinExp):
		return subnormal
	case size == 1:
		return one
	case math.IsInf(size, 0):
		return infinite
	case math.IsNaN(size):
		return notANumber
	}
	return ordinary
}

// thresholds returns inputs at growing distances from each change of class
// between two ranks of the same sign.
func (l line) thresholds(first, last int64) (inputs []ulp.Input) {
	const mostChanges = 4 // a periodic function has no end of them
	from, final := first, l.class(last)
	for range mostChanges {
		start, to := l.class(from), last
		if start == final {
			break
		}
		for to-from > 1 {
			if middle := from + (to-from)/2; l.class(middle) == start {
				from = middle
			} else {
				to = middle
			}
		}
		for step := int64(1); step < 1<<ulp.FormatOf(l.elem).Precision; step *= 4 {
			if to-first >= step {
				inputs = append(inputs, l.at(to-step))
			}
			if last-from >= step {
				inputs = append(inputs, l.at(from+step))
			}
		}
		from = to
	}
	return inputs
}

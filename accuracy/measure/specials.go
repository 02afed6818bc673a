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
	values, bases := landmarks(s.Elem), []float64{-3, 0.75, 2}
	if s.Complex && s.Arguments() > 2 { // all of them would make millions of combinations
		values, bases = SpecialValues(s.Elem, 1, 2.5), []float64{0.75}
	}
	var marks []int64
	for _, x := range values {
		if !math.IsNaN(x) {
			marks = append(marks, ulp.Rank(s.Elem, x))
		}
	}
	slices.Sort(marks)
	// Bisection is slow, so inputs are yielded as they are found, and a run can stop between them.
	return func(yield func(ulp.Input, error) bool) {
		yieldAll := func(inputs []ulp.Input) bool {
			return !slices.ContainsFunc(inputs, func(in ulp.Input) bool { return !yield(in, nil) })
		}
		if !yieldAll(Grid(s.Shape, values)) {
			return
		}
		for axis := range s.Floats {
			for _, base := range gridAcross(s.Shape, axis, bases) {
				line := line{oracle, s.Elem, base, axis}
				for i := range len(marks) - 1 {
					if !yieldAll(line.thresholds(marks[i], marks[i+1])) {
						return
					}
				}
			}
		}
	}
}

// landmarks returns the special values, and the numbers at which some function changes its behaviour.
func landmarks(elem isa.Elem) []float64 {
	format := ulp.FormatOf(elem)
	normal, allEven := math.Ldexp(1, format.MinExp), math.Ldexp(1, format.Precision)
	return SpecialValues(elem,
		ulp.Next(elem, normal, 0), normal, 0.5, ulp.Next(elem, 1, 0), 1, ulp.Next(elem, 1, 2), 1.5,
		ulp.Round(elem, math.Pi/2), 2, 2.5, 3, ulp.Round(elem, math.Pi), 10, allEven-1, allEven,
	)
}

// gridAcross is Grid in every argument but the axis.
func gridAcross(shape ulp.Shape, axis int, values []float64) []ulp.Input {
	inputs := specialExponents(shape)
	for argument := range shape.Floats {
		if argument != axis {
			inputs = vary(inputs, argument, values)
		}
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

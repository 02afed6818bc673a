package measure

import (
	"math"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// oracle works out the true results for an input. It is not safe for concurrent use.
type oracle func(ulp.Input) judge

// judge appends a case for each result that a subject gave, or none if the
// input is one of which nothing is promised.
type judge func(cases []Case, got [2]float64, unit ulp.Unit) []Case

// want returns the true value of the first result, or NaN if nothing is promised.
func (j judge) want() float64 {
	cases := j(nil, [2]float64{math.NaN(), math.NaN()}, ulp.OwnPart)
	if len(cases) == 0 {
		return math.NaN()
	}
	return cases[0].Want
}

func newOracle(s Subject) (oracle, error) {
	if s.Complex {
		return newComplexOracle(s)
	}
	f, err := mpfr.New(s.Function)
	return func(in ulp.Input) judge {
		var truths [2]ulp.Truth
		for i := range s.Results {
			truths[i] = f.Truth(i, s.Elem, in)
		}
		return func(cases []Case, got [2]float64, _ ulp.Unit) []Case {
			for i := range s.Results {
				cases = append(cases, Judge(in, i, got[i], truths[i]))
			}
			return cases
		}
	}, err
}

func newComplexOracle(s Subject) (oracle, error) {
	f, err := mpfr.NewComplex(s.Function)
	return func(in ulp.Input) judge {
		truth := f.Truth(s.Elem, in)
		return func(cases []Case, got [2]float64, unit ulp.Unit) []Case {
			if truth.Rule == ulp.Unspecified {
				return cases
			}
			errors, want := truth.Errors(complex(got[0], got[1]), unit), [2]float64{real(truth.Nearest()), imag(truth.Nearest())}
			for i := range s.Results {
				if errors[i] == 0 { // one of several right answers
					want[i] = got[i]
				}
				cases = append(cases, Case{Input: in, Result: i, Got: got[i], Want: want[i], ULP: errors[i]})
			}
			return cases
		}
	}, err
}

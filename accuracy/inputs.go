package accuracy

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/sweep"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Inputs is a set of arguments to try. It fits any [Func] and can be used again.
// The zero value is the empty set.
type Inputs struct {
	source func(ctx context.Context, seed uint64) measure.Source
	seed   uint64
	every  bool
}

func (in Inputs) run(ctx context.Context, e sweep.Entrant) (measure.Tally, error) {
	switch {
	case in.every:
		tallies, err := sweep.Run(ctx, sweep.All, measure.Watcher{}, e)
		return tallies[0], err
	case in.source == nil:
		return measure.Tally{}, nil
	}
	return measure.Run(ctx, e.Subject, measure.Watcher{}, in.source(ctx, in.seed))
}

func random(source func(seed uint64) measure.Source) Inputs {
	return Inputs{source: func(_ context.Context, seed uint64) measure.Source { return source(seed) }, seed: 1}
}

func fixed(source measure.Source) Inputs {
	return Inputs{source: func(context.Context, uint64) measure.Source { return source }}
}

// Seed returns random inputs drawn with another seed than the default, 1.
func (in Inputs) Seed(seed uint64) Inputs {
	in.seed = seed
	return in
}

// Range is n inputs with every argument from lo to hi: both ends, then values
// drawn evenly. If the range spans more than 20 binades (counted from 1 if it
// holds zero), half are drawn evenly among its floats, and all if an end is infinite.
func Range(lo, hi float64, n int) Inputs { return ranges(n, measure.Interval{Lo: lo, Hi: hi}) }

// Range2 is [Range] with a range for each of two arguments, or for the real and
// the imaginary parts of complex ones.
func Range2(xLo, xHi, yLo, yHi float64, n int) Inputs {
	return ranges(n, measure.Interval{Lo: xLo, Hi: xHi}, measure.Interval{Lo: yLo, Hi: yHi})
}

func ranges(n int, intervals ...measure.Interval) Inputs {
	return random(func(seed uint64) measure.Source { return measure.Range(int64(n), seed, intervals...) })
}

// RandomBits is n inputs with every bit pattern equally likely.
func RandomBits(n int) Inputs {
	return random(func(seed uint64) measure.Source { return measure.RandomBits(int64(n), seed) })
}

// Domain is n inputs from the whole domain: half are random bit patterns, and
// half have either sign and a moderate size, mostly from 2^-10 to 2^10.
func Domain(n int) Inputs {
	return random(func(seed uint64) measure.Source { return measure.Domain(int64(n), seed) })
}

// Specials is zeros, infinities, NaN, the extremes of the type and a few plain
// numbers, in every combination, and the inputs around each place where the true
// result overflows, underflows, reaches 1 or stops being a number.
func Specials() Inputs { return fixed(measure.Specials) }

// Values is these arguments, rounded to the function's type. A function of two
// arguments takes them in pairs, and a complex argument is its two parts.
func Values(arguments ...float64) Inputs {
	arguments = slices.Clone(arguments)
	return fixed(func(s measure.Subject) iter.Seq2[ulp.Input, error] {
		if len(arguments)%s.Floats != 0 {
			group := map[int]string{2: "pairs", 4: "fours"}[s.Floats]
			return measure.Failed(fmt.Errorf("%s takes its arguments in %s, but there are %d", s.Function, group, len(arguments)))
		}
		inputs := make([]ulp.Input, len(arguments)/s.Floats)
		for i, x := range arguments {
			inputs[i/s.Floats].X[i%s.Floats] = ulp.Round(s.Elem, x)
		}
		return measure.List(inputs...)(s)
	})
}

// File is the inputs in a text file, one a line: decimal or hex floats, inf or
// nan, with spaces, tabs, commas or semicolons between arguments. A complex one is
// its two parts, or written like 1+2i. The file may have # comments, blank lines
// and one header line. Anything else is an error that names the line. The file is
// streamed; a line may have up to 64 KiB.
func File(path string) Inputs {
	return Inputs{source: func(ctx context.Context, _ uint64) measure.Source { return measure.File(ctx, path) }}
}

// EveryFloat32 is all 2^32 inputs of a float32 function of one argument, which
// is called from several goroutines at once. Results are screened against a
// float64 reference that is audited on the way, and MPFR judges those too close
// to call. Errors in the report are right to 2^-21 ULP.
func EveryFloat32() Inputs { return Inputs{every: true} }

package catalogue

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// BestOf runs the contestants in turn, round after round, and returns each one's
// best time in nanoseconds for one of its elements. Before each round it calls
// another, which is not timed and says whether to go on.
func BestOf(another func(round int) bool, elements int, contestants ...func()) []float64 {
	best := make([]float64, len(contestants))
	for round := 0; another(round); round++ {
		// The first to run finds the caches cold, so the order turns.
		for turn := range contestants {
			i := (round + turn) % len(contestants)
			start := time.Now()
			contestants[i]()
			if ns := float64(time.Since(start)) / float64(elements); round == 0 || ns < best[i] {
				best[i] = ns
			}
		}
	}
	return best
}

// Rounds makes BestOf run n rounds.
func Rounds(n int) func(round int) bool {
	return func(round int) bool { return round < n }
}

// Race is BestOf for so many rounds on these operands. They are shuffled every
// round, since a branch predictor would learn them.
func Race[T measure.Element](s *measure.Slices[T], rounds int, r *rand.Rand, contestants ...func(*measure.Slices[T])) []float64 {
	return RaceContext(context.Background(), s, rounds, r, contestants...)
}

// RaceContext is Race, but starts no round once ctx has ended.
func RaceContext[T measure.Element](ctx context.Context, s *measure.Slices[T], rounds int, r *rand.Rand, contestants ...func(*measure.Slices[T])) []float64 {
	var calls []func()
	for _, contestant := range contestants {
		calls = append(calls, func() { contestant(s) })
	}
	another := func(round int) bool {
		if round >= rounds || ctx.Err() != nil {
			return false
		}
		shuffle(s, r)
		return true
	}
	return BestOf(another, len(s.Args[0]), calls...)
}

func shuffle[T measure.Element](s *measure.Slices[T], r *rand.Rand) {
	r.Shuffle(len(s.Args[0]), func(i, j int) {
		for _, x := range s.Args {
			x[i], x[j] = x[j], x[i]
		}
		s.N32[i], s.N32[j], s.N64[i], s.N64[j] = s.N32[j], s.N32[i], s.N64[j], s.N64[i]
	})
}

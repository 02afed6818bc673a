package mach

import (
	"math"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// A Simulator is a Counter that may have a model of its cores.
type Simulator interface {
	Counter
	// HasModel reports whether Cycles may be called.
	HasModel() bool
	// Cycles returns the time of one pass of a loop over the instructions so far.
	Cycles() float64
}

func hasModel(backend Counter) bool {
	s, is := backend.(Simulator)
	return is && s.HasModel()
}

// skews are the values of Loop.Skew to try.
var skews = []int{0, 3, 8, 20}

// tune returns the variant of the layouts that a Simulator finds fastest. emit prints a
// block of the results on a new one. It settles the share of estimated roots first, and then the skew.
func tune(layouts []Loop, results []*ir.Value, emit func(Loop) Counter) (best Loop) {
	// The model is rough, so the later layouts, which are the less plain ones, must win clearly.
	const clearGain = 0.99
	takesRoots, fastest := uses(results, ir.FSqrt), math.Inf(1)
	try := func(l Loop) {
		if time := emit(l).(Simulator).Cycles() / float64(l.Copies); time < clearGain*fastest {
			best, fastest = l, time
		}
	}
	for _, l := range layouts {
		try(l)
		l.Scheduled = true
		for l.EstimatedRoots = max(1, l.Copies/2); takesRoots && l.EstimatedRoots <= l.Copies; l.EstimatedRoots++ {
			try(l)
		}
	}
	estimatedShare := float64(best.EstimatedRoots) / float64(best.Copies)
	for _, l := range layouts {
		l.EstimatedRoots = int(math.Ceil(estimatedShare * float64(l.Copies)))
		l.Scheduled = true
		for _, l.Skew = range skews {
			try(l)
		}
	}
	return best
}

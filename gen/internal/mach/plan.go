package mach

import (
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Plan is how a kernel's routines are laid out.
type Plan struct {
	Body Order
	// Main runs the hot path. After an unusual block, Warm runs the Unlikely code
	// too, without a branch, for a stretch in which more such lanes may follow.
	Main, Warm Loop
}

// Loop is the layout of a loop over blocks.
type Loop struct {
	Order Order
	// Copies is the number of vectors in a block, or 0 for no such loop.
	Copies int
}

// WarmStretch is how many vectors the warm loop takes before the main loop gets another try.
const WarmStretch = 32

// A Counter is a Backend that can tell how many instructions it has printed.
type Counter interface {
	Backend
	Count() int
}

// Budget bounds the instructions in a block of each loop, for the size of the
// code and of the cores' decoded-instruction caches.
type Budget struct{ Main, Warm int }

// The budgets for the levels of today's CPUs, and for those of older ones.
var (
	Ample  = Budget{Main: 560, Warm: 280}
	Frugal = Budget{Main: 400}
)

// Choose tries the orders and interleave depths on throw-away back ends, and
// returns those with the lowest estimated time. Depths are powers of two, so
// that blocks never straddle the end of a wrapped operand.
func Choose(p *ir.Program, budget Budget, fresh func() Counter) Plan {
	plan := Plan{Main: chooseLoop(p, []int{2, 4}, budget.Main, fresh)}
	shortest := math.MaxInt
	for order := range numOrders {
		backend := fresh()
		if Body(backend, p, order); backend.Count() < shortest {
			plan.Body, shortest = order, backend.Count()
		}
	}
	if budget.Warm > 0 && plan.Main.Copies > 0 && gainsFromWarm(p) {
		// A failed block must leave room for the warm one.
		depths := slices.DeleteFunc([]int{1, 2, 4}, func(copies int) bool { return copies > plan.Main.Copies })
		plan.Warm = chooseLoop(p.Warmed(), depths, budget.Warm, fresh)
	}
	return plan
}

// gainsFromWarm reports whether the warm program serves more lanes than the hot
// one, and without a loop of its own.
func gainsFromWarm(p *ir.Program) bool {
	if p.Warm == nil || p.Exotic == p.Unusual {
		return false
	}
	straight := true
	ir.Walk(append(slices.Clone(p.Warm), p.Exotic), func(v *ir.Value) { straight = straight && v.Op != ir.Repeat })
	return straight
}

func chooseLoop(p *ir.Program, depths []int, limit int, fresh func() Counter) (best Loop) {
	fastest, critical := math.Inf(1), float64(readyTimes{}.ofAll(p.Hot...))
	for order := range numOrders {
		for _, copies := range depths {
			backend := fresh()
			if Block(backend, p, Loop{order, copies}, Unusual); backend.Count() > limit {
				break
			}
			if time := cycles(float64(backend.Count()), critical) / float64(copies); time < fastest {
				best, fastest = Loop{order, copies}, time
			}
		}
	}
	return best
}

// cycles estimates a block's time from its two limits: issuing its
// instructions, and its longest chain, less what the core's window overlaps
// with the next block.
func cycles(instructions, critical float64) float64 {
	const perCycle, window = 3.3, 64
	return math.Hypot(instructions/perCycle, critical*instructions/(instructions+window))
}

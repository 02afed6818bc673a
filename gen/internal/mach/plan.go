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
	// Scheduled lets the vectors leave lockstep. Each then runs about Skew instructions behind the one before it.
	Scheduled bool
	Skew      int
	// EstimatedRoots is how many of the vectors take their square roots without the divider.
	EstimatedRoots int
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
type Budget struct {
	Main, Warm int
	// Deep allows a block of deep vectors of 64-bit lanes, if it seldom spills and leaves the divider alone.
	Deep bool
	// Widened allows such a block where float32 results are computed in float64, if deepened finds one.
	Widened bool
}

// deep is how many short vectors it takes to fill four pipes.
const deep = 8

// The budgets for the levels of today's CPUs, and for those of older ones.
var (
	Ample  = Budget{Main: 560, Warm: 280}
	Frugal = Budget{Main: 400}
)

// Choose tries the orders and interleave depths on throw-away back ends, and
// returns those with the lowest estimated time. Depths are powers of two, so
// that blocks never straddle the end of a wrapped operand.
func Choose(p *ir.Program, budget Budget, fresh func() Counter) Plan {
	depths := []int{2, 4}
	if budget.Deep && p.Widest() == 64 && !uses(p.Hot, ir.FDiv, ir.FSqrt) {
		depths = append(depths, deep)
	}
	plan := Plan{Main: chooseLoop(p, depths, budget.Main, fresh)}
	isWidened := p.Widest() == 64 && len(p.Hot) == 1 && p.Hot[0].Width == 32
	if budget.Widened && isWidened && plan.Main.Copies == deep/2 {
		plan.Main = deepened(p, plan.Main, fresh)
	}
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

// deepened returns the shortest deep loop, unless that takes clearly more instructions for a vector
// than the shallow one. It spills more, but loads each constant for twice as many vectors, and
// has enough chains to hide the latency of a polynomial.
func deepened(p *ir.Program, shallow Loop, fresh func() Counter) Loop {
	perVector := func(l Loop) float64 {
		backend := fresh()
		Block(backend, p, l, Unusual)
		return float64(backend.Count()) / float64(l.Copies)
	}
	const allowance = 1.025
	best, fewest := shallow, allowance*perVector(shallow)
	for order := range numOrders {
		l := Loop{Order: order, Copies: deep}
		if instructions := perVector(l); instructions <= fewest {
			best, fewest = l, instructions
		}
	}
	return best
}

// gainsFromWarm reports whether the warm program serves more lanes than the hot
// one, and without a loop of its own.
func gainsFromWarm(p *ir.Program) bool {
	if p.Warm == nil || p.Exotic == p.Unusual {
		return false
	}
	return !uses(append(slices.Clone(p.Warm), p.Exotic), ir.Repeat)
}

// uses reports whether the roots need any of the operations.
func uses(roots []*ir.Value, operations ...ir.Op) (found bool) {
	ir.Walk(roots, func(v *ir.Value) { found = found || slices.Contains(operations, v.Op) })
	return found
}

func chooseLoop(p *ir.Program, depths []int, limit int, fresh func() Counter) (best Loop) {
	var affordable []Loop
	fastest, critical := math.Inf(1), float64(readyTimes{}.ofAll(p.Hot...))
	for order := range numOrders {
		for _, copies := range depths {
			l, backend := Loop{Order: order, Copies: copies}, fresh()
			spills := Block(backend, p, l, Unusual).Spills
			count := backend.Count()
			if count > limit || copies == deep && spills >= copies {
				break
			}
			affordable = append(affordable, l)
			if time := cycles(float64(count), critical) / float64(copies); time < fastest {
				best, fastest = l, time
			}
		}
	}
	if len(affordable) == 0 || !hasModel(fresh()) {
		return best
	}
	// The model leaves out what a pass costs besides its block, so the deepest come first.
	slices.SortStableFunc(affordable, func(a, b Loop) int { return b.Copies - a.Copies })
	return tune(affordable, p.Hot, func(l Loop) Counter {
		backend := fresh()
		Block(backend, p, l, Unusual)
		return backend
	})
}

// cycles estimates a block's time from its two limits: issuing its
// instructions, and its longest chain, less what the core's window overlaps
// with the next block.
func cycles(instructions, critical float64) float64 {
	const perCycle, window = 3.3, 64
	return math.Hypot(instructions/perCycle, critical*instructions/(instructions+window))
}

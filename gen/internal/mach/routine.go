package mach

import (
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Body emits the routine for one vector, with arguments and results in
// registers. It returns early unless a lane is unusual. Tails, scalar calls and
// blocks that hold an unusual lane all call it.
func Body(backend Backend, p *ir.Program, order Order) Usage {
	t := newTrace(backend, 1, order)
	var arguments []*Value
	for _, input := range p.Inputs {
		t.bind(input, func() *Value { return &Value{} })
		arguments = append(arguments, t.Of(input))
	}
	t.compute(append(slices.Clone(p.Hot), p.Unusual)...)
	if p.Unusual.IsConst(0) {
		t.leave(p.Hot, nil, func(Place) { backend.Status(Place{}, 0, false) })
		return allocate(backend, t.insts, arguments)
	}
	// The test and the early return are one Inst, so that no spill or load
	// falls between the branch and its target.
	t.effect(Inst{Src: t.all(append(slices.Clone(p.Hot), p.Unusual)), Emit: func(o Operands) {
		backend.Branch(o.Src[len(p.Hot)], p.Unusual.Width, true, Cold)
		backend.Status(Place{}, 0, false)
		t.deliver(o.Src[:len(p.Hot)])
		backend.Label(Cold)
	}})
	rare := p.Rare
	if rare.IsConst(0) {
		rare = nil
	}
	t.leave(p.Full, rare, func(mask Place) { backend.Status(mask, p.Rare.Width, true) })
	return allocate(backend, t.insts, arguments)
}

func (t *Trace) all(values []*ir.Value) (lowered []*Value) {
	for _, v := range values {
		t.eachCopy(func() { lowered = append(lowered, t.Of(v)) })
	}
	return lowered
}

func (t *Trace) leave(results []*ir.Value, rare *ir.Value, status func(rare Place)) {
	needs := slices.Clone(results)
	if rare != nil {
		needs = append(needs, rare)
	}
	t.compute(needs...)
	t.effect(Inst{Src: t.all(needs), Emit: func(o Operands) {
		status(append(o.Src, Place{})[len(results)])
		t.deliver(o.Src[:len(results)])
	}})
}

// deliver moves one or two results into place and returns.
func (t *Trace) deliver(results []Place) {
	move := func(index int, src Place) Place {
		dst := Place{Kind: Register, Index: index}
		if dst != src {
			t.backend.Move(dst, src)
		}
		return dst
	}
	if len(results) == 2 && results[1].Index == FirstOperand {
		spare := FirstOperand + 2
		if results[0].Index == spare {
			spare++
		}
		results = []Place{results[0], move(spare, results[1])}
	}
	for i, result := range results {
		move(FirstOperand+i, result)
	}
	t.backend.Return()
}

// Block emits one pass of the main loop: the hot path on several vectors.
func Block(backend Backend, p *ir.Program, copies int, order Order) Usage {
	t := newTrace(backend, copies, order)
	inputs := p.Inputs
	for i, o := range operands(p.Arguments, p.Inputs) {
		for part := range o.Parts() {
			t.bind(inputs[part], func() *Value {
				v := backend.Argument(i, t.copy)
				v.Home.Part = part
				return v
			})
		}
		inputs = inputs[o.Parts():]
	}
	var stored []*ir.Value
	for _, result := range p.Hot {
		stored = append(stored, backend.Stored(result))
	}
	if !p.Unusual.IsConst(0) {
		// A test that is ready early goes first, where it wastes least work.
		// A late one takes its turn, so that it keeps no values waiting.
		if ready := (readyTimes{}); 2*ready.of(p.Unusual) > ready.ofAll(p.Hot...) {
			t.compute(append(slices.Clone(stored), p.Unusual)...)
		}
		t.branch(p.Unusual, true, Unusual)
	}
	t.compute(stored...)
	t.effect(Inst{Src: t.all(stored), Temps: 2, Emit: func(o Operands) {
		backend.StoreBlock(p.Hot, slices.Collect(slices.Chunk(o.Src, copies)), o.Temp)
	}})
	return allocate(backend, t.insts, nil)
}

// Plan is how a kernel's routines are laid out.
type Plan struct {
	Body, Block Order
	// Copies is the number of vectors in a block, or 0 for no main loop.
	Copies int
}

// A Counter is a Backend that can tell how many instructions it has printed.
type Counter interface {
	Backend
	Count() int
}

// maxBlock bounds a block's instructions, for the size of the code and of the
// cores' decoded-instruction caches.
const maxBlock = 560

// Choose tries the orders and interleave depths on throw-away back ends, and
// returns those with the lowest estimated time. Depths are powers of two, so
// that blocks never straddle the end of a wrapped operand.
func Choose(p *ir.Program, fresh func() Counter) Plan {
	var plan Plan
	shortest, fastest := math.MaxInt, math.Inf(1)
	critical := float64(readyTimes{}.ofAll(p.Hot...))
	for order := range numOrders {
		backend := fresh()
		Body(backend, p, order)
		if backend.Count() < shortest {
			plan.Body, shortest = order, backend.Count()
		}
		for _, copies := range []int{2, 4} {
			backend = fresh()
			Block(backend, p, copies, order)
			if backend.Count() > maxBlock {
				break
			}
			if time := cycles(float64(backend.Count()), critical) / float64(copies); time < fastest {
				plan.Block, plan.Copies, fastest = order, copies, time
			}
		}
	}
	return plan
}

// cycles estimates a block's time from its two limits: issuing its
// instructions, and its longest chain, less what the core's window overlaps
// with the next block.
func cycles(instructions, critical float64) float64 {
	const perCycle, window = 3.3, 64
	return math.Hypot(instructions/perCycle, critical*instructions/(instructions+window))
}

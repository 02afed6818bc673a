package mach

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Body emits the routine for one vector, with arguments and results in
// registers. It returns early unless a lane is unusual. Tails, scalar calls and
// blocks that hold an unusual lane all call it.
func Body(backend Backend, p *ir.Program, order Order) Usage {
	t := newTrace(backend, 1, order)
	arguments := t.bindRegisters(p.Inputs)
	t.compute(append(slices.Clone(p.Hot), p.Unusual)...)
	if p.Unusual.IsConst(0) {
		t.leave(p.Hot, nil, func(Place) { backend.Status(Place{}, 0, false) })
		return allocate(backend, t.insts, arguments)
	}
	// The test and the early return are one Inst, so that no spill or load
	// falls between the branch and its target.
	t.effect(Inst{Src: t.all(append(slices.Clone(p.Hot), p.Unusual)), Emit: func(o Operands) {
		backend.Branch(o.Src[len(p.Hot)], p.Unusual.Width, AnySet, Cold)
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

// HotPath emits the hot path on the body's arguments. It jumps to Cold if a lane is unusual, and otherwise has store take the results.
func HotPath(backend Backend, p *ir.Program, order Order, store func(results []Place)) Usage {
	t := newTrace(backend, 1, order)
	arguments := t.bindRegisters(p.Inputs)
	if !p.Unusual.IsConst(0) {
		t.branch(p.Unusual, true, Cold)
	}
	t.compute(p.Hot...)
	t.effect(Inst{Src: t.all(p.Hot), Emit: func(o Operands) { store(o.Src) }})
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

// Block emits one pass of a loop: the hot path on several vectors. If a lane is
// unusual it stores nothing, and jumps to exit.
func Block(backend Backend, p *ir.Program, l Loop, exit Label) Usage {
	t := newBlockTrace(backend, l)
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
		t.branch(p.Unusual, true, exit)
	}
	t.compute(stored...)
	t.effect(Inst{Src: t.all(stored), Temps: 2, Emit: func(o Operands) {
		backend.StoreBlock(p.Hot, slices.Collect(slices.Chunk(o.Src, l.Copies)), o.Temp)
	}})
	return allocate(backend, scheduled(backend, t.insts, l), nil)
}

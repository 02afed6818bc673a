package mach

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// loop keeps its variables in scratch slots, and nothing in registers at its
// head, so that the allocator can treat it as straight-line code.
func (t *Trace) loop(repeat *ir.Value) {
	loop := repeat.Loop
	head, exit := t.name+Label(fmt.Sprint("repeat", t.loops)), t.name+Label(fmt.Sprint("repeated", t.loops))
	t.loops++
	slots := make([][]*Value, len(loop.Variables))
	t.carried[loop] = slots
	for i, v := range loop.Variables {
		slots[i] = t.forCopies(v, func() *Value { return t.Store(t.Of(repeat.Args[i])) })
	}
	t.effect(Inst{flush: true, Emit: func(Operands) { t.backend.Label(head) }})
	start := len(t.insts)
	t.backend.Forget()
	for i, v := range loop.Variables {
		t.bind(v, func() *Value { return t.carriedIn(slots[i][t.copy], slices.ContainsFunc(loop.Next, v.MayStandFor)) })
	}
	t.branch(loop.Active, false, exit)
	body := len(t.insts)
	t.compute(loop.Next...)
	for i, next := range loop.Next {
		t.EachCopyOf(loop.Variables[i], func() { t.storeEarly(slots[i][t.copy], t.Of(loop.Variables[i]), t.Of(next), body) })
	}
	t.effect(Inst{flush: true, keeps: readFromOutside(t.insts[start:]), Emit: func(Operands) {
		if t.endPass != nil {
			t.endPass(head)
		}
		t.backend.Jump(head)
		t.backend.Label(exit)
	}})
	t.backend.Forget()
	t.done[repeat] = true
}

// storeEarly puts a variable's next value in its slot as soon as that is there and the old one is
// no longer needed, which frees a register. The body starts at an index of t.insts.
func (t *Trace) storeEarly(slot, old, next *Value, body int) {
	at := len(t.insts)
	for ; at > body; at-- {
		if before := t.insts[at-1]; before.flush || before.Dst == next || slices.Contains(before.Src, old) {
			break
		}
	}
	t.insts = slices.Insert(t.insts, at, &Inst{Src: []*Value{slot, next}, Emit: func(o Operands) { t.backend.Move(o.Src[0], o.Src[1]) }})
}

// carriedIn returns a variable as a pass finds it. Its slot is its home, since
// that changes only after its last use, unless it is the next value of a variable.
func (t *Trace) carriedIn(slot *Value, isNext bool) *Value {
	if isNext {
		return t.copyTo(Vector, slot)
	}
	v := &Value{reserved: true}
	t.effect(Inst{Src: []*Value{slot}, Emit: func(o Operands) { v.Home = o.Src[0] }})
	return v
}

func readFromOutside(body []*Inst) (outside []*Value) {
	inside := map[*Value]bool{}
	for _, inst := range body {
		for _, v := range inst.Src {
			if !inside[v] {
				outside = append(outside, v)
			}
		}
		inside[inst.Dst] = true
	}
	return outside
}

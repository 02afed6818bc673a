package mach

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// branch jumps if whether a mask is set in any lane of any copy equals ifAny.
func (t *Trace) branch(mask *ir.Value, ifAny bool, to Label) {
	t.compute(mask)
	tested, inverted := t.backend.Union(t, mask)
	if tested == nil {
		tested, inverted = t.setInAny(mask), false
	}
	whenAny, whenNone := AnySet, NoneSet
	if inverted {
		whenAny, whenNone = AnyClear, NoneClear
	}
	when := whenNone
	if ifAny {
		when = whenAny
	}
	t.effect(Inst{Src: []*Value{tested}, Emit: func(o Operands) { t.backend.Branch(o.Src[0], mask.Width, when, to) }})
}

func (t *Trace) setInAny(mask *ir.Value) *Value {
	union := &ir.Value{Op: ir.MaskOr, Width: mask.Width, Mask: true, Args: []*ir.Value{{}, {}}}
	t.copy = 0
	all := t.Of(mask)
	for _, values := range t.values[1:] {
		if !mask.Varies {
			break
		}
		t.values[0][union.Args[0]], t.values[0][union.Args[1]] = all, values[mask]
		all = t.backend.Lower(t, union)
	}
	return all
}

// Joined folds the copies of v into one, by a join of one instruction.
func (t *Trace) Joined(v *ir.Value, join func(x, y *Value) *Value) (all *Value) {
	t.EachCopyOf(v, func() {
		if all == nil {
			all = t.Of(v)
			return
		}
		all = join(all, t.Of(v))
		t.hastenLast()
	})
	return all
}

// hastenLast moves the last instruction up behind its sources, so that those need not wait
// in their registers. It passes no effect, such as a label.
func (t *Trace) hastenLast() {
	at := len(t.insts) - 1
	last := t.insts[at]
	for ; at > 0 && t.insts[at-1].Dst != nil && !slices.Contains(last.Src, t.insts[at-1].Dst); at-- {
		t.insts[at] = t.insts[at-1]
	}
	t.insts[at] = last
}

package mach

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// branch jumps if whether a mask is set in any lane of any copy equals ifAny.
func (t *Trace) branch(mask *ir.Value, ifAny bool, to Label) {
	t.compute(mask)
	tested, inverted := t.backend.Union(t, mask)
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

// Joined folds into one what of returns for each copy of v.
func (t *Trace) Joined(v *ir.Value, of func() *Value, join func(x, y *Value) *Value) (all *Value) {
	t.EachCopyOf(v, func() {
		if all == nil {
			all = of()
		} else {
			all = join(all, of())
		}
	})
	return all
}

// HastenLast moves the last instruction up behind its sources, so that those need not wait
// in their registers. It passes no effect, such as a label.
func (t *Trace) HastenLast() {
	at := len(t.insts) - 1
	last := t.insts[at]
	for ; at > 0 && t.insts[at-1].Dst != nil && !slices.Contains(last.Src, t.insts[at-1].Dst); at-- {
		t.insts[at] = t.insts[at-1]
	}
	t.insts[at] = last
}

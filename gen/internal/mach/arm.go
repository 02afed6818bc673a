package mach

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// arm is the values of one ir.Arm that some roots need.
type arm struct {
	exports []*ir.Value
	// inside holds what the roots need only through the exports.
	inside map[*ir.Value]bool
}

func (a *arm) taken() *ir.Value { return a.exports[0].Args[0] }

func (a *arm) results() (values []*ir.Value) {
	for _, export := range a.exports {
		values = append(values, export.Args[1])
	}
	return values
}

// needed returns what the roots need and the trace lacks. It does not look into the arms that isClosed names.
func (t *Trace) needed(roots []*ir.Value, isClosed func(export *ir.Value) bool) map[*ir.Value]bool {
	seen := map[*ir.Value]bool{}
	var visit func(values []*ir.Value)
	visit = func(values []*ir.Value) {
		for _, v := range values {
			if seen[v] || t.done[v] {
				continue
			}
			if seen[v] = true; v.Op == ir.FromArm && isClosed(v) {
				visit(v.Args[:1])
			} else {
				visit(v.Args)
			}
		}
	}
	visit(roots)
	return seen
}

func byID(values map[*ir.Value]bool) []*ir.Value {
	return slices.SortedFunc(maps.Keys(values), func(a, b *ir.Value) int { return cmp.Compare(a.ID, b.ID) })
}

// armsToSkip returns the outermost arms that are worth it, each after those that it reads.
func (t *Trace) armsToSkip(roots []*ir.Value) (outermost []*arm) {
	all, arms := t.needed(roots, func(*ir.Value) bool { return false }), map[uint64]*arm{}
	for _, v := range byID(all) {
		if v.Op == ir.FromArm {
			arms[v.Imm] = cmp.Or(arms[v.Imm], &arm{})
			arms[v.Imm].exports = append(arms[v.Imm].exports, v)
		}
	}
	// An arm is numbered when it ends, and so after those within it.
	skipped := map[*ir.Value]bool{}
	for _, id := range slices.Sorted(maps.Keys(arms)) {
		a, operations := arms[id], 0
		outside := t.needed(roots, func(export *ir.Value) bool { return export.Imm == id })
		a.inside = map[*ir.Value]bool{}
		for v := range all {
			if !outside[v] {
				a.inside[v] = true
				if v.Varies && !skipped[v] && v.Op != ir.FromArm {
					operations++
				}
			}
		}
		if a.exports[0].Arm.IsWorthSkipping(operations) {
			maps.Copy(skipped, a.inside)
			outermost = append(slices.DeleteFunc(outermost, func(inner *arm) bool { return a.inside[inner.exports[0]] }), a)
		}
	}
	return outermost
}

// skippable lowers an arm behind a jump. As in a loop, all values are in memory where the two ways part and meet.
func (t *Trace) skippable(a *arm) {
	before := map[*ir.Value]bool{a.taken(): true}
	for v := range t.needed(a.results(), func(*ir.Value) bool { return false }) {
		if !a.inside[v] {
			before[v] = true
		}
	}
	t.compute(byID(before)...)
	t.arms++
	end, slots := t.name+Label(fmt.Sprint("skipped", t.arms)), make([][]*Value, len(a.exports))
	for i, export := range a.exports {
		slots[i] = t.forCopies(export, func() *Value { return t.Store(t.Constant(export.Width, 0)) })
	}
	t.effect(Inst{flush: true, Emit: func(Operands) {}})
	t.backend.Forget()
	t.branch(a.taken(), false, end)
	done, body := maps.Clone(t.done), len(t.insts)
	t.compute(a.results()...)
	for i, result := range a.results() {
		t.eachCopy(func() { t.storeEarly(slots[i][t.copy], nil, t.Of(result), body) })
	}
	t.effect(Inst{flush: true, Emit: func(Operands) { t.backend.Label(end) }})
	t.backend.Forget()
	t.done = done
	for i, export := range a.exports {
		t.bind(export, func() *Value { return t.copyTo(Vector, slots[i][t.copy]) })
	}
}

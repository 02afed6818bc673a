package togo

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// A branch that depends on the input is often mispredicted. So a choice
// gets one only if that spares at least so many operations.
const worthABranch = 16

// missing returns the values that the roots need and that have no name yet, oldest first. It
// does not look into those arguments of a Select that isHidden names by their position.
func (w *writer) missing(roots []*ir.Value, isHidden func(choice *ir.Value, position int) bool) []*ir.Value {
	seen := map[*ir.Value]bool{}
	var visit func(v *ir.Value)
	visit = func(v *ir.Value) {
		if seen[v] || w.names[v] != "" || v.Op == ir.Const {
			return
		}
		seen[v] = true
		for i, arg := range v.Args {
			if v.Op != ir.Select || isHidden == nil || !isHidden(v, i) {
				visit(arg)
			}
		}
	}
	for _, root := range roots {
		visit(root)
	}
	return slices.SortedFunc(maps.Keys(seen), func(a, b *ir.Value) int { return cmp.Compare(a.ID, b.ID) })
}

// compute declares the roots. What the later values need too stays outside of branches.
func (w *writer) compute(roots, later []*ir.Value) {
	all := w.missing(roots, nil)
	for _, v := range slices.Backward(all) {
		if v.Op == ir.Select && w.names[v] == "" && w.tryBranch(v, all, slices.Concat(roots, later)) {
			w.compute(roots, later)
			return
		}
	}
	for _, v := range all {
		if v.Op == ir.Select {
			w.choose(v)
		} else {
			text, isFloat := w.expression(v)
			w.printf("%s := %s\n", w.name(v, isFloat), text)
		}
	}
}

// choose selects between integers, which Go does without a branch where the CPU can.
func (w *writer) choose(v *ir.Value) {
	yes, no := w.bits(v.Args[1]), w.bits(v.Args[2])
	name := w.name(v, false)
	w.printf("%[1]s, %[1]sIfSet := %[2]s, %[3]s\nif %[4]s {\n%[1]s = %[1]sIfSet\n}\n", name, no, yes, w.names[v.Args[0]])
}

// tryBranch writes a Select, with the others on its mask that do not feed it, as an if statement.
func (w *writer) tryBranch(last *ir.Value, all, roots []*ir.Value) bool {
	mask, choices := last.Args[0], []*ir.Value{last}
	for _, v := range slices.Backward(all) {
		if v.Op == ir.Select && v.Args[0] == mask && v.ID < last.ID && !slices.Contains(w.missing(choices, nil), v) {
			choices = append(choices, v)
		}
	}
	var arms [2][]*ir.Value
	var exclusive []*ir.Value
	for i := range arms {
		for _, choice := range choices {
			arms[i] = append(arms[i], choice.Args[1+i])
		}
		elsewhere := w.missing(roots, func(choice *ir.Value, position int) bool { return position == 1+i && slices.Contains(choices, choice) })
		exclusive = append(exclusive, slices.DeleteFunc(w.missing(arms[i], nil), func(v *ir.Value) bool { return slices.Contains(elsewhere, v) })...)
	}
	if len(exclusive) < worthABranch {
		return false
	}
	shared := slices.DeleteFunc(w.missing(slices.Concat(arms[0], arms[1]), nil), func(v *ir.Value) bool { return slices.Contains(exclusive, v) })
	w.compute(append(shared, mask), roots)
	choices = slices.DeleteFunc(choices, func(choice *ir.Value) bool { return w.names[choice] != "" })
	var names []string
	for _, choice := range choices {
		names = append(names, w.name(choice, true))
		w.printf("var %s float%d\n", w.names[choice], choice.Width)
	}
	for i, opening := range []string{"if " + w.names[mask] + " {\n", "} else {\n"} {
		w.printf("%s", opening)
		outer := maps.Clone(w.names)
		for j, choice := range choices {
			w.compute(choice.Args[1+i:][:1], arms[i])
			w.printf("%s = %s\n", names[j], w.float(choice.Args[1+i]))
		}
		w.names = outer
	}
	w.printf("}\n")
	return true
}

package ir

import "slices"

// Hoist moves the values that are the same for all elements into the Prologue,
// which a kernel computes once. The program's builder must not be used again.
func (p *Program) Hoist() {
	standIns := map[*Value]*Value{}
	standIn := func(v *Value) *Value {
		if !v.settled() || v.Op == Const || v.Op == Hoisted {
			return v
		}
		if standIns[v] == nil {
			standIns[v] = &Value{ID: v.ID, Op: Hoisted, Width: v.Width, Mask: v.Mask, Imm: uint64(len(p.Prologue))}
			p.Prologue = append(p.Prologue, v)
		}
		return standIns[v]
	}
	replace := func(values []*Value) {
		for i, v := range values {
			values[i] = standIn(v)
		}
	}
	seen := map[*Value]bool{}
	var visit func(values ...*Value)
	visit = func(values ...*Value) {
		for _, v := range values {
			if seen[v] || v.settled() {
				continue
			}
			seen[v] = true
			replace(v.Args)
			visit(v.Args...)
			if v.Op == Repeat {
				replace(v.Loop.Next)
				v.Loop.Active = standIn(v.Loop.Active)
				visit(append(slices.Clone(v.Loop.Next), v.Loop.Active)...)
			}
		}
	}
	visit(p.Roots()...)
	replace(p.Hot)
	replace(p.Warm)
	replace(p.Full)
	p.Unusual, p.Exotic, p.Rare = standIn(p.Unusual), standIn(p.Exotic), standIn(p.Rare)
}

// settled reports whether v is the same in all lanes and at all times.
func (v *Value) settled() bool { return !v.Varies && v.In == nil }

package front

import (
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// A repeated loop runs until its last lane has left. Its variables change in all
// lanes, and so hold garbage in those that are out. That keeps selects off the
// chain from pass to pass, and a counter the same in all lanes. What a lane holds
// as it leaves is kept in variables of its own.
//
// Which variables change is found by trial: a pass is run again, with more of them
// unknown, until it changes no other.

// change is what the passes so far have done to a value.
type change struct {
	// width and varies describe the variable that carries a scalar.
	width    ir.Width
	varies   bool
	variable *ir.Value
	parts    map[int]*change
	// lost is set for a change that no variable can carry.
	lost bool
}

const lostInLoop = "a pointer, a function or the array under a slice cannot change from pass to pass of this loop; keep an index instead"

// repetition is one trial of a loop.
type repetition struct {
	*frame
	loop    *ir.Loop
	initial []*ir.Value
	// settled is set while the trial has found no new change.
	settled bool
}

func (f *frame) repeat(l loopParts) outcome {
	b, path, left, outer := f.b, f.path, f.left, f.loop
	entering := b.Both(path, b.Not(left))
	// The lanes that have not left the loop, and those that were given up in it.
	staying, givenUp := f.newCell(boolean(b.Bool(true))), f.newCell(boolean(b.Bool(false)))
	entry, changes, operations := f.store, map[*cell]*change{}, f.operations
	for {
		r := &repetition{frame: f, loop: &ir.Loop{Outer: outer}, settled: true}
		head := store{}
		for _, c := range entry.inOrder() {
			head[c] = r.enter(changes[c], entry[c])
		}
		stays := head[staying].node
		inside := b.Both(entering, b.Not(head[givenUp].node))
		r.loop.Active = b.Both(inside, stays)
		if !stays.Varies { // then no pass runs after it is cleared
			stays = b.Bool(true)
		}

		var pass outcome
		f.store, f.path, f.left, f.loop, f.operations = maps.Clone(head), b.Both(inside, stays), b.Bool(false), r.loop, operations
		_, abandoned := catching[abandonedPath](func() { pass = f.pass(l, func(*ir.Value) {}) })
		givenUpNow := f.left
		f.path, f.left, f.loop = path, left, outer
		if abandoned {
			f.abandon()
		}
		if len(changes) == 0 && pass.away.IsConst(1) { // the first pass is the last
			f.giveUp(givenUpNow)
			return pass
		}
		f.store[staying] = boolean(b.Both(stays, b.Not(pass.away)))
		f.store[givenUp] = boolean(b.Either(head[givenUp].node, givenUpNow))
		for _, c := range entry.inOrder() {
			if next, alive := f.store[c]; alive {
				if found := r.compare(changes[c], head[c], next); found != nil {
					changes[c] = found
				}
			}
		}
		if r.settled {
			return r.finish(entry, pass.jumps, stays, changes[givenUp])
		}
	}
}

// enter returns v as it is at the start of any pass.
func (r *repetition) enter(c *change, v value) value {
	switch {
	case c == nil:
		return v
	case c.lost:
		return value{unusable: lostInLoop}
	case v.node != nil:
		c.variable = r.carry(r.encode(v.node, c.width), c.varies)
		return r.decode(c.variable, v)
	}
	entered := value{target: v.target, parts: slices.Clone(r.partsOf(v))}
	for i := range entered.parts {
		entered.parts[i] = r.enter(c.parts[i], entered.parts[i])
	}
	return entered
}

func (r *repetition) carry(initial *ir.Value, varies bool) *ir.Value {
	variable := r.b.Carry(r.loop, initial.Width, varies)
	r.initial, r.loop.Next = append(r.initial, initial), append(r.loop.Next, variable)
	return variable
}

// compare adds to c what a pass has done to a value, and returns that.
func (r *repetition) compare(c *change, head, next value) *change {
	if c == nil && head.same(next) || c != nil && c.lost {
		return c
	}
	isTooLarge := max(head.count, next.count) > maxHeld
	if !head.alike(next) || head.target != next.target || isTooLarge {
		r.settled = false
		return &change{lost: true}
	}
	if head.node != nil {
		width, varies := max(32, head.node.Width, next.node.Width), head.node.Varies || next.node.Varies
		if c == nil || c.width < width || varies && !c.varies {
			r.settled = false
			return &change{width: width, varies: varies}
		}
		r.loop.Next[c.variable.Imm] = r.encode(next.node, c.width)
		return c
	}
	nextParts := r.partsOf(next)
	for i, part := range r.partsOf(head) {
		var known *change
		if c != nil {
			known = c.parts[i]
		}
		if found := r.compare(known, part, nextParts[i]); found != nil {
			if c == nil {
				c = &change{parts: map[int]*change{}}
			}
			c.parts[i] = found
		}
	}
	return c
}

// encode turns a mask or a narrow integer into what a variable can hold.
func (r *repetition) encode(node *ir.Value, w ir.Width) *ir.Value {
	if node.Mask {
		return r.b.Fill(node, w)
	}
	return r.b.Resize(node, false, w)
}

// decode is the inverse of encode, for a value like the original.
func (r *repetition) decode(node *ir.Value, original value) value {
	if original.node.Mask {
		return original.with(r.b.Filled(node))
	}
	return original.with(r.b.Resize(node, false, original.node.Width))
}

// finish builds the loop, and returns its jumps as they are seen from outside.
func (r *repetition) finish(entry store, jumps []jump, stays *ir.Value, givenUp *change) outcome {
	b := r.b
	if len(jumps) == 0 || r.loop.Active.IsConst(0) { // no lane ever leaves
		r.abandon()
	}
	variables := map[*ir.Value]int{}
	r.eachExit(entry, jumps, func(leaf value) value {
		if _, known := variables[leaf.node]; !known {
			variables[leaf.node] = r.keep(leaf.node, stays)
		}
		return leaf
	})
	final := b.Repeat(r.loop, r.initial)
	ended := outcome{b.Bool(true), r.eachExit(entry, jumps, func(leaf value) value { return r.decode(final[variables[leaf.node]], leaf) })}
	r.store = entry
	if givenUp != nil {
		r.giveUp(r.decode(final[givenUp.variable.Imm], boolean(stays)).node)
	}
	return ended
}

// keep returns the index of a variable that ends with what node was in each lane's last pass.
func (r *repetition) keep(node, stays *ir.Value) int {
	encoded := r.encode(node, max(32, node.Width))
	if i := slices.Index(r.loop.Next, encoded); i >= 0 && !stays.Varies {
		return i
	}
	kept := r.carry(r.b.Const(encoded.Width, 0), node.Varies || stays.Varies)
	r.loop.Next[kept.Imm] = r.b.Select(stays, encoded, kept)
	return int(kept.Imm)
}

// eachExit returns the jumps with the scalars that depend on the loop replaced.
func (r *repetition) eachExit(entry store, jumps []jump, replace func(value) value) (replaced []jump) {
	for _, j := range jumps {
		exit := jump{j.to, r.b.Bool(true), store{}, r.export(value{}, j.result, replace)}
		if len(jumps) > 1 {
			exit.mask = r.export(value{}, boolean(j.mask), replace).node
		}
		for _, c := range entry.inOrder() {
			if v, alive := j.store[c]; alive {
				exit.store[c] = r.export(entry[c], v, replace)
			}
		}
		replaced = append(replaced, exit)
	}
	return replaced
}

// export takes a value out of the loop. A reference may point into a pass, unless it is as it was before.
func (r *repetition) export(before, v value, replace func(value) value) value {
	switch {
	case v.same(before) || v.unusable != "" || v.node != nil && v.node.In != r.loop:
		return v
	case v.node != nil:
		return replace(v)
	case v.callee != nil || v.count > maxHeld || v.target != nil && v.target != before.target && v.target != nowhere{}:
		return value{unusable: lostInLoop}
	}
	exported := value{target: v.target, parts: slices.Clone(r.partsOf(v))}
	earlier := make([]value, len(exported.parts))
	if v.alike(before) {
		earlier = r.partsOf(before)
	}
	for i, part := range exported.parts {
		exported.parts[i] = r.export(earlier[i], part, replace)
	}
	return exported
}

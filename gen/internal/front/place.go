package front

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// place is where a value is: a variable or a part of one.
type place interface {
	load(*frame) value
	assign(*frame, value)
	// part returns a field or an element. In lanes that are given up or not on
	// the path, the index may be anything.
	part(f *frame, index *ir.Value) place
	// isNil returns the lanes in which there is no such place.
	isNil(*frame) *ir.Value
}

func (f *frame) index(i int) *ir.Value { return f.integer(i).node }

// cell is one lifetime of a local variable.
type cell struct {
	id int
	// escapes is set once a pointer, a slice or a closure refers to the cell.
	escapes bool
}

// store holds the value of each cell.
type store map[*cell]value

func (f *frame) newCell(v value) *cell {
	f.cells++
	c := &cell{id: f.cells}
	f.store[c] = v
	return c
}

// allocate returns a new variable that has no name.
func (f *frame) allocate(v value) place {
	if f.body == nil { // in the initial value of a package variable
		return &fixed{v}
	}
	c := f.newCell(v)
	c.escapes = true
	return &local{cell: c}
}

// inOrder keeps the generated code independent of map order.
func (s store) inOrder() []*cell {
	return slices.SortedFunc(maps.Keys(s), func(a, b *cell) int { return cmp.Compare(a.id, b.id) })
}

// merge returns the store that is yes in the lanes of mask and no in the others.
func (f *frame) merge(mask *ir.Value, yes, no store) store {
	merged, changed := store{}, store{}
	for c, v := range no {
		if other, shared := yes[c]; shared && !other.same(v) {
			changed[c] = v
		} else if shared || c.escapes {
			merged[c] = v
		}
	}
	for c, v := range yes {
		if _, shared := no[c]; !shared && c.escapes {
			merged[c] = v
		}
	}
	for _, c := range changed.inOrder() {
		merged[c] = f.choose(mask, yes[c], no[c])
	}
	return merged
}

// local is a cell, or the part of it that the steps lead to.
type local struct {
	cell  *cell
	steps []*ir.Value
}

func (l *local) part(_ *frame, i *ir.Value) place {
	return &local{l.cell, append(slices.Clip(l.steps), i)}
}
func (l *local) isNil(f *frame) *ir.Value { return f.b.Bool(false) }

func (l *local) load(f *frame) value {
	f.unordered = append(f.unordered, l)
	v := f.store[l.cell]
	for _, step := range l.steps {
		v = f.pick(v, step)
	}
	return v
}

func (l *local) assign(f *frame, v value) {
	if slices.ContainsFunc(f.unordered[:f.firstUnordered], l.mayOverlap) {
		f.fail("this changes a variable that a caller reads in the same expression, and Go does not say which comes first; give the call a statement of its own")
	}
	if f.store[l.cell].unusable == sharedByPasses {
		f.fail(sharedByPasses)
	}
	f.store[l.cell] = f.replace(f.store[l.cell], l.steps, v)
}

func (l *local) mayOverlap(other *local) bool {
	for i := range min(len(l.steps), len(other.steps)) {
		if a, b := l.steps[i], other.steps[i]; a.Op == ir.Const && b.Op == ir.Const && a.Imm != b.Imm {
			return false
		}
	}
	return l.cell == other.cell
}

// fixed is a value that nothing changes: a constant table, or a result that has no variable.
type fixed struct{ value }

// placeOf returns a place that holds v.
func placeOf(v value) place {
	if v.held != nil {
		return v.held
	}
	return &fixed{v}
}

func (p *fixed) load(*frame) value                { return p.value }
func (p *fixed) assign(f *frame, _ value)         { f.refuseSideEffect() }
func (p *fixed) part(f *frame, i *ir.Value) place { return &fixed{f.pick(p.value, i)} }
func (p *fixed) isNil(f *frame) *ir.Value         { return f.b.Bool(false) }

func (f *frame) refuseSideEffect() {
	f.fail("this assignment is a side effect: only local variables may be assigned; return the value as a result instead")
}

// nowhere is the target of a nil pointer or slice. Go panics before it gets there.
type nowhere struct{}

func (nowhere) load(f *frame) value          { f.abandon(); return value{} }
func (nowhere) assign(f *frame, _ value)     { f.abandon() }
func (nowhere) part(*frame, *ir.Value) place { return nowhere{} }
func (nowhere) isNil(f *frame) *ir.Value     { return f.b.Bool(true) }

// either is one place in the lanes of mask, and another in the rest.
type either struct {
	mask    *ir.Value
	yes, no place
}

func (p *either) part(f *frame, i *ir.Value) place {
	// A constant index may be beyond the shorter of two slices' arrays.
	parts := [2]place{nowhere{}, nowhere{}}
	f.under(p.mask, func() { parts[0] = p.yes.part(f, i) })
	f.under(f.b.Not(p.mask), func() { parts[1] = p.no.part(f, i) })
	return &either{p.mask, parts[0], parts[1]}
}

func (p *either) isNil(f *frame) *ir.Value { return f.b.Select(p.mask, p.yes.isNil(f), p.no.isNil(f)) }

func (p *either) load(f *frame) value {
	var yes, no value
	yesSurvived := f.under(p.mask, func() { yes = p.yes.load(f) })
	noSurvived := f.under(f.b.Not(p.mask), func() { no = p.no.load(f) })
	switch {
	case yesSurvived && noSurvived:
		return f.choose(p.mask, yes, no)
	case yesSurvived:
		return yes
	case !noSurvived:
		f.abandon()
	}
	return no
}

func (p *either) assign(f *frame, v value) {
	to := func(target place) func() outcome {
		return func() outcome {
			target.assign(f, v)
			return f.fellThrough()
		}
	}
	f.branch(p.mask, to(p.yes), to(p.no))
}

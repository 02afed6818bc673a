package mach

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Trace is a routine under construction: straight-line code with side exits,
// for one or more vectors in lockstep.
type Trace struct {
	backend   Backend
	order     Order
	insts     []*Inst
	values    []map[*ir.Value]*Value // by copy
	copy      int
	done      map[*ir.Value]bool
	constants map[string]*Value
	carried   map[*ir.Loop][][]*Value // the slot of each variable in each copy
	// loops and arms count those that have labels.
	loops, arms int
	// name starts those labels, and endPass, unless nil, ends each pass of a loop.
	name    Label
	endPass func(head Label)
}

func newTrace(backend Backend, copies int, order Order) *Trace {
	t := &Trace{
		backend: backend, order: order, done: map[*ir.Value]bool{},
		constants: map[string]*Value{}, carried: map[*ir.Loop][][]*Value{},
	}
	for range copies {
		t.values = append(t.values, map[*ir.Value]*Value{})
	}
	return t
}

// Of returns the lowered form of v for the vector being lowered.
func (t *Trace) Of(v *ir.Value) *Value { return t.values[t.copy][v] }

// Define appends an instruction and returns its result.
func (t *Trace) Define(class Class, inst Inst) *Value {
	inst.Dst = &Value{Class: class}
	t.insts = append(t.insts, &inst)
	return inst.Dst
}

func (t *Trace) effect(inst Inst) { t.insts = append(t.insts, &inst) }

// Constant returns a vector of the given lanes, or of one repeated lane.
func (t *Trace) Constant(width ir.Width, lanes ...uint64) *Value {
	key := fmt.Sprint(width, lanes)
	if t.constants[key] == nil {
		t.constants[key] = &Value{Home: Place{Kind: Pool, Const: &Constant{width, lanes}}}
	}
	return t.constants[key]
}

// Store returns a copy of v in a scratch slot.
func (t *Trace) Store(v *Value) *Value { return t.copyTo(Memory, v) }

func (t *Trace) copyTo(class Class, v *Value) *Value {
	return t.Define(class, Inst{Src: []*Value{v}, Emit: func(o Operands) { t.backend.Move(o.Dst, o.Src[0]) }})
}

func (t *Trace) eachCopy(f func()) {
	for t.copy = range t.values {
		f()
	}
}

func (t *Trace) bind(v *ir.Value, lower func() *Value) {
	for copy, lowered := range t.forCopies(v, lower) {
		t.values[copy][v] = lowered
	}
	t.done[v] = true
}

// forCopies returns what each copy makes for v. They share the first's if v does not vary.
func (t *Trace) forCopies(v *ir.Value, make func() *Value) (made []*Value) {
	t.eachCopy(func() {
		if t.copy == 0 || v.Varies {
			made = append(made, make())
		} else {
			made = append(made, made[0])
		}
	})
	return made
}

// compute lowers whatever roots need and the trace does not have yet.
func (t *Trace) compute(roots ...*ir.Value) {
	for _, a := range t.armsToSkip(roots) {
		if !slices.ContainsFunc(a.exports, func(export *ir.Value) bool { return t.done[export] }) {
			t.skippable(a)
		}
	}
	for _, v := range t.order.sort(roots, t.done) {
		switch v.Op {
		case ir.FromArm:
			t.bind(v, func() *Value { return t.Of(v.Args[1]) })
		case ir.Const:
			t.bind(v, func() *Value { return t.Constant(v.Width, v.Imm) })
		case ir.Hoisted:
			t.bind(v, func() *Value { return t.hoisted(v) })
		case ir.Repeat:
			t.loop(v)
		case ir.LoopResult:
			t.bind(v, func() *Value { return t.copyTo(Vector, t.carried[v.Args[0].Loop][v.Imm][t.copy]) })
		default:
			t.bind(v, func() *Value { return t.lower(v) })
		}
	}
}

func (t *Trace) lower(v *ir.Value) *Value {
	if (v.IsFill() || v.IsFilled()) && len(t.backend.Registers(Mask)) == 0 {
		return t.Of(v.Args[0])
	}
	return t.backend.Lower(t, v)
}

// branch jumps on the union of a mask over all copies.
func (t *Trace) branch(mask *ir.Value, ifAny bool, to Label) {
	t.compute(mask)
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
	t.effect(Inst{Src: []*Value{all}, Emit: func(o Operands) { t.backend.Branch(o.Src[0], mask.Width, ifAny, to) }})
}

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
	readers   map[*ir.Value]int
	constants map[string]*Value
	carried   map[*ir.Loop][][]*Value // the slot of each variable in each copy
	// estimatedRoots is that of the Loop.
	estimatedRoots int
	// loops and arms count those that have labels.
	loops, arms int
	// name starts those labels, and endPass, unless nil, ends each pass of a loop.
	name    Label
	endPass func(head Label)
}

func newTrace(backend Backend, copies int, order Order) *Trace {
	t := &Trace{
		backend: backend, order: order, done: map[*ir.Value]bool{}, readers: map[*ir.Value]int{},
		constants: map[string]*Value{}, carried: map[*ir.Loop][][]*Value{},
	}
	for range copies {
		t.values = append(t.values, map[*ir.Value]*Value{})
	}
	return t
}

func newBlockTrace(backend Backend, l Loop) *Trace {
	t := newTrace(backend, l.Copies, l.Order)
	t.estimatedRoots = l.EstimatedRoots
	return t
}

// EstimatesRoots reports whether the vector being lowered is to leave the divider to the others.
func (t *Trace) EstimatesRoots() bool { return t.copy >= len(t.values)-t.estimatedRoots }

// IsShared reports whether several operations are known to read v, or whether all copies have
// the one v. Stores and branches do not count. Otherwise a back end gains by folding v into its reader.
func (t *Trace) IsShared(v *ir.Value) bool { return t.readers[v] > 1 || !v.Varies }

// Copies returns the number of interleaved vectors.
func (t *Trace) Copies() int { return len(t.values) }

// Of returns the lowered form of v for the vector being lowered.
func (t *Trace) Of(v *ir.Value) *Value { return t.values[t.copy][v] }

// Define appends an instruction and returns its result.
func (t *Trace) Define(class Class, inst Inst) *Value {
	inst.Dst, inst.copy = &Value{Class: class, definition: &inst}, t.copy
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

// EachCopyOf calls f with each interleaved vector as the one being lowered, or only the first if v does not vary.
func (t *Trace) EachCopyOf(v *ir.Value, f func()) {
	t.forCopies(v, func() *Value {
		f()
		return nil
	})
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
	sorted := t.order.sort(roots, t.done)
	for _, v := range sorted {
		for _, arg := range slices.Compact(slices.Clone(v.Args)) {
			t.readers[arg]++
		}
	}
	for _, v := range sorted {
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

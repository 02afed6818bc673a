package mach

import (
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Screen is the tests that stand before a main path.
type Screen struct {
	// Outside is the mask that is tested first, or nil. It may come from another
	// ir.Builder than the program.
	Outside *ir.Value
	// Replaced has what the program reads in the place of some of its values, from that builder too.
	Replaced map[*ir.Value]*ir.Value
	// Sufficient says that the hot path is right in every lane that is not Outside,
	// so that the program's own test is left out.
	Sufficient bool
	// KeepsArguments leaves the arguments in their registers at every jump to Cold.
	KeepsArguments bool
}

// MainPath emits Body without its Unlikely part: if a lane is unusual, it jumps
// to Cold, which it leaves undefined. The test comes before all that it does not
// need, so that little arithmetic ever sees an unusual value.
//
// It runs on one vector, or on two if the program has one result. Both copies of
// an argument come before the next argument.
func MainPath(backend Backend, p *ir.Program, copies int, order Order) Usage {
	return ScreenedPath(backend, p, Screen{}, copies, order)
}

// ScreenedPath is MainPath behind a screen.
func ScreenedPath(backend Backend, p *ir.Program, screen Screen, copies int, order Order) Usage {
	// Values of two builders have no common order as written.
	t := newTrace(backend, copies, DeepestFirst)
	arguments := t.bindRegisters(p.Inputs)
	exitIf := func(mask *ir.Value) {
		if t.branch(mask, true, Cold); screen.KeepsArguments {
			t.insts[len(t.insts)-1].keeps = arguments
		}
	}
	if screen.Outside != nil {
		exitIf(screen.Outside)
	}
	for _, v := range slices.SortedFunc(maps.Keys(screen.Replaced), func(a, b *ir.Value) int { return a.ID - b.ID }) {
		t.compute(screen.Replaced[v])
		t.bind(v, func() *Value { return t.Of(screen.Replaced[v]) })
	}
	t.order = order
	if !screen.Sufficient && !p.Unusual.IsConst(0) {
		exitIf(p.Unusual)
		if screen.KeepsArguments {
			backend = reserving{backend, len(arguments)}
		}
	}
	t.compute(p.Hot...)
	t.effect(Inst{Src: t.all(p.Hot), Emit: func(o Operands) { t.deliver(o.Src) }})
	return allocate(backend, t.insts, arguments)
}

// reserving hides the registers of so many arguments from the allocator. It could
// else hand one to another value, and keep the argument in a slot.
type reserving struct {
	Backend
	arguments int
}

func (r reserving) Registers(class Class) []int {
	return slices.DeleteFunc(r.Backend.Registers(class), func(index int) bool {
		return class == Vector && index >= FirstOperand && index < FirstOperand+r.arguments
	})
}

// bindRegisters returns the values of inputs that arrive in registers.
func (t *Trace) bindRegisters(inputs []*ir.Value) []*Value {
	for _, input := range inputs {
		t.bind(input, func() *Value { return &Value{} })
	}
	return t.all(inputs)
}

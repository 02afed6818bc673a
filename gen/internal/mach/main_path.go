package mach

import "github.com/mthintrin/mthintrin/gen/internal/ir"

// MainPath emits Body without its Unlikely part: if a lane is unusual, it jumps
// to Cold, which it leaves undefined. The test comes before all that it does not
// need, so that little arithmetic ever sees an unusual value.
//
// It runs on one vector, or on two if the program has one result. Both copies of
// an argument come before the next argument.
func MainPath(backend Backend, p *ir.Program, copies int, order Order) Usage {
	t := newTrace(backend, copies, order)
	arguments := t.bindRegisters(p.Inputs)
	if !p.Unusual.IsConst(0) {
		t.branch(p.Unusual, true, Cold)
	}
	t.compute(p.Hot...)
	t.effect(Inst{Src: t.all(p.Hot), Emit: func(o Operands) { t.deliver(o.Src) }})
	return allocate(backend, t.insts, arguments)
}

// bindRegisters returns the values of inputs that arrive in registers.
func (t *Trace) bindRegisters(inputs []*ir.Value) []*Value {
	for _, input := range inputs {
		t.bind(input, func() *Value { return &Value{} })
	}
	return t.all(inputs)
}

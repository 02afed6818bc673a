package x86

import (
	"cmp"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Target is the mach.Target for an x86 level.
type Target struct{ Level isa.Level }

// Features implements mach.Target.
func (t Target) Features() ir.Features {
	evex := t.Level >= isa.AVX512KNL
	return ir.Features{
		Fused: t.Level.Fused(), Half: t.Level >= isa.AVX2, MinMax: true, Round: t.Level >= isa.SSE4, Less64: t.Level >= isa.AVX,
		Scale: evex, LessUnsigned: evex, Sar64: evex, WidthFreeMasks: evex,
	}
}

func (t Target) budget() mach.Budget {
	if t.Level < isa.AVX2 {
		return mach.Frugal
	}
	budget := mach.Ample
	budget.Widened = t.Level == isa.AVX2
	return budget
}

func (t Target) plan(p *ir.Program, budget mach.Budget) (*emitter, mach.Plan) {
	layout := mach.LayoutOf(p, t.Level.Widest().Bytes())
	if layout.Widest == 16 {
		// AVX has no 256-bit integers, and the status word no room for 32 lanes.
		if layout.VectorBytes = 32; t.Level < isa.AVX2 {
			layout.VectorBytes = 16
		}
	}
	return newEmitter(t.Level, layout), mach.Choose(p, budget, func() mach.Counter { return newEmitter(t.Level, layout) })
}

// Kernel implements mach.Target.
func (t Target) Kernel(name string, p *ir.Program) (*mach.Kernel, error) {
	e, plan := t.plan(p, t.budget())
	return mach.Assemble(e, e.Layout, name, p, plan)
}

// SetUp implements mach.Assembler.
func (e *emitter) SetUp(poolSymbol string) {
	e.SetUpPool(poolSymbol)
	e.emit("LEAQ", at("SP", e.VectorBytes-1), scratch)
	e.emit("ANDQ", imm(-e.VectorBytes), scratch)
}

// SetUpPool implements mach.FoldMachine.
func (e *emitter) SetUpPool(poolSymbol string) {
	if !e.pool.Empty() {
		e.emit("LEAQ", symbolic(poolSymbol+"(SB)"), pool)
	}
}

// EnterLoop implements mach.Assembler.
func (e *emitter) EnterLoop(poolSymbol, body string) {
	e.emit("MOVQ", symbolic("job+0(FP)"), job)
	e.SetUp(poolSymbol)
	e.emit("LEAQ", symbolic(body), bodyAddress)
}

// FrameSize implements mach.Assembler. One slot more than needed lets scratch be aligned.
func (e *emitter) FrameSize(slots int) int { return (max(slots, e.TailSlots()) + 1) * e.VectorBytes }

// Finish implements mach.Assembler.
func (e *emitter) Finish(header string, returnsToCaller bool) string {
	code, err := e.finish(returnsToCaller)
	e.err = cmp.Or(e.err, err)
	return plan9(header, code)
}

// Data implements mach.Assembler.
func (e *emitter) Data() (*mach.ConstantPool, []*ir.Table) { return e.pool, e.tables }

// Err implements mach.Assembler.
func (e *emitter) Err() error { return e.err }

// maxScale is the largest factor of an index. A complex128 adds its index twice.
const maxScale = 8

// locate returns the address of the current element of the Job operand at
// offset, using the register into and overwriting ax.
func (e *emitter) locate(offset int, w ir.Width, into gpr) memory {
	e.emit("MOVQ", at(job, offset), into)
	element := memory{base: into, index: position, scale: min(w.Bytes(), maxScale)}
	if e.Wraps() {
		e.emit("MOVQ", at(job, offset+mach.OperandWrap), ax)
		e.emit("ANDQ", position, ax)
		element.index = ax
	}
	if w.Bytes() > maxScale {
		e.emit("LEAQ", element, into)
	}
	if !e.Wraps() {
		return element
	}
	e.emit("LEAQ", element, into)
	return at(into, 0)
}

// blockArgument returns the address that the main loop has set up for an argument.
func (e *emitter) blockArgument(i int) memory {
	if e.inFormula {
		return e.column(len(e.Results)+i, e.Arguments[i].Width)
	}
	if e.Wraps() {
		return at(argumentRegisters[i], 0)
	}
	return memory{base: si, index: position, scale: min(e.Arguments[i].Bytes(), maxScale)}
}

func (e *emitter) returnToCaller() {
	if e.vex() {
		e.emit("VZEROUPPER")
	}
	e.Return()
}

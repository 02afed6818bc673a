package x86

import (
	"errors"
	"fmt"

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
	return mach.Ample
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
	poolSymbol, bodySymbol := name+"Pool<>", name+"Body<>(SB)"

	usage := mach.Body(e, p, plan.Body)
	k := &mach.Kernel{Layout: e.Layout, Copies: plan.Main.Copies, Instructions: e.Count(), Spills: usage.Spills}
	body, bodyErr := e.finish(false)
	setUp := func() {
		if !e.pool.Empty() {
			e.emit("LEAQ", symbolic(poolSymbol+"(SB)"), pool)
		}
		e.emit("LEAQ", at("SP", e.VectorBytes-1), scratch)
		e.emit("ANDQ", imm(-e.VectorBytes), scratch)
	}
	// One slot more than needed lets scratch be aligned.
	frame := func(slots int) int { return (max(slots, e.TailSlots()) + 1) * e.VectorBytes }

	e.emit("MOVQ", symbolic("job+0(FP)"), job)
	setUp()
	e.emit("LEAQ", symbolic(bodySymbol), bodyAddress)
	instructions, blocks := e.loop(p, plan)
	if plan.Main.Copies > 0 {
		k.Instructions, k.Spills = instructions, blocks.Spills
	}
	loop, loopErr := e.finish(true)

	setUp()
	argumentBytes := e.scalar(symbolic(bodySymbol))
	scalar, scalarErr := e.finish(true)

	k.Tables = e.tables
	k.Text = plan9(fmt.Sprintf("·%s(SB), 0, $%d-8", name, frame(max(usage.Slots, blocks.Slots))), loop) +
		plan9(fmt.Sprintf("·%sScalar(SB), 0, $%d-%d", name, frame(usage.Slots), argumentBytes), scalar) +
		plan9(bodySymbol+", NOSPLIT|NOFRAME, $0", body) + e.pool.Text(poolSymbol)
	return k, errors.Join(bodyErr, loopErr, scalarErr)
}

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

package neon

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// Target is the mach.Target for the neon level.
type Target struct{}

// Features implements mach.Target. FMIN and FMAX treat NaN and zeros otherwise
// than ir does.
func (Target) Features() ir.Features {
	return ir.Features{Fused: true, Half: true, Round: true, Less64: true, LessUnsigned: true, Sar64: true}
}

// Kernel implements mach.Target.
func (Target) Kernel(name string, p *ir.Program) (*mach.Kernel, error) {
	layout := mach.LayoutOf(p, vectorBytes)
	plan := mach.Choose(p, func() mach.Counter { return newEmitter(layout) })
	e := newEmitter(layout)
	poolSymbol, bodySymbol := name+"Pool<>", name+"Body<>(SB)"

	var body, entries strings.Builder
	usage := mach.Body(e, p, plan.Body)
	k := &mach.Kernel{Layout: layout, Copies: plan.Copies, Instructions: e.Count(), Spills: usage.Spills}
	e.finish(&body, bodySymbol+", NOSPLIT|NOFRAME, $0")
	setUp := func() {
		if !e.pool.Empty() {
			e.emit("MOVD $%s(SB), %s", poolSymbol, pool)
		}
		e.emit("ADD $%d, RSP, %s", vectorBytes, scratch) // past the saved link register
	}
	frame := func(slots int) int { return (max(slots, 1) + 1) * vectorBytes }

	e.emit("MOVD job+0(FP), %s", job)
	setUp()
	e.emit("MOVD $%s, %s", bodySymbol, bodyAddress)
	slots := usage.Slots
	e.loop(plan.Copies, func() {
		start := e.Count()
		block := mach.Block(e, p, plan.Copies, plan.Block)
		k.Instructions, k.Spills, slots = e.Count()-start, block.Spills, max(slots, block.Slots)
	})
	e.finish(&entries, fmt.Sprintf("·%s(SB), 0, $%d-8", name, frame(slots)))

	setUp()
	argumentBytes := e.scalar(bodySymbol)
	e.finish(&entries, fmt.Sprintf("·%sScalar(SB), 0, $%d-%d", name, frame(usage.Slots), argumentBytes))

	k.Text, k.Tables = entries.String()+body.String()+e.pool.Text(poolSymbol), e.tables
	return k, e.err
}

// locate puts the address of the current element of the Job operand at offset
// in a register, and overwrites R0.
func (e *emitter) locate(offset int, w ir.Width, into string) {
	index := position
	e.emit("MOVD %d(%s), %s", offset, job, into)
	if e.Wraps() {
		index = "R0"
		e.emit("MOVD %d(%s), R0", offset+mach.OperandWrap, job)
		e.emit("AND %s, R0", position)
	}
	e.emit("ADD %s<<%d, %s", index, bits.TrailingZeros(uint(w.Bytes())), into)
}

// loop runs whole blocks, and hands tails and unusual stretches to the steps routine.
func (e *emitter) loop(copies int, block func()) {
	e.emit("MOVD %d(%s), %s", mach.JobPos, job, position)
	if copies > 0 {
		e.emit("MOVD %d(%s), %s", mach.JobEnd, job, lastBlock)
		e.emit("SUB $%d, %s", copies*e.Lanes(), lastBlock)
	}
	e.Label("resume")
	if copies > 0 {
		e.emit("CMP %s, %s", lastBlock, position)
		e.emit("BGT %s", mach.Unusual)
		for i, o := range e.Arguments {
			e.locate(mach.JobArgument(i), o.Width, argumentRegisters[i])
		}
		block()
		e.emit("ADD $%d, %s", copies*e.Lanes(), position)
		e.Jump("resume")
		e.Label(mach.Unusual)
	}
	e.emit("CALL ·%s(SB)", e.stepsName())
	e.emit("CBNZ R0, resume")
	e.Return()
}

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(_ []*ir.Value, places [][]mach.Place, temps []mach.Place) {
	if e.Masks() {
		e.emit("MOVD %d(%s), R1", mach.JobMask, job)
		e.emit("CBNZ R1, masked")
	}
	for i, o := range e.Results {
		e.locate(mach.JobResult(i), o.Width, "R2")
		for copy, p := range places[i] {
			e.store(o, copy*e.Lanes()*o.Bytes(), p.Index, places[i+o.Parts()-1][copy].Index)
		}
	}
	if !e.Masks() {
		return
	}
	e.Label("stored")
	start := len(e.code)
	e.Label("masked")
	e.maskBits(chosen)
	for i, o := range e.Results {
		e.locate(mach.JobResult(i), o.Width, "R2")
		for copy, p := range places[i] {
			e.storeLanes(p.Index, o.Width, copy*e.Lanes(), temps[0].Index, temps[1].Index)
		}
	}
	e.Jump("stored")
	e.later, e.code = append(e.later, e.code[start:]...), e.code[:start]
}

// maskBits loads the mask at R1 from the current element on, and overwrites R0 and R3.
func (e *emitter) maskBits(into string) {
	e.emit("MOVD %d(%s), R0", mach.JobMaskOffset, job)
	e.emit("ADD %s, R0", position)
	e.emit("LSR $3, R0, R3")
	e.emit("MOVD (R1)(R3), %s", into)
	e.emit("AND $7, R0")
	e.emit("LSR R0, %s", into)
}

// storeLanes blends the chosen lanes of a register into the elements at R2,
// from the first one named on.
func (e *emitter) storeLanes(from int, w ir.Width, first, mask, old int) {
	e.emit("MOVD $%s(SB), R1", mach.LaneMasks(w))
	e.emit("UBFX $%d, %s, $%d, R0", first, chosen, e.Lanes())
	e.emit("ADD R0<<%d, R1", mach.LaneMaskShift)
	e.emit("FMOVQ (R1), F%d", mask)
	e.emit("%s %d(R2), F%d", e.moveOp(w), first*w.Bytes(), old)
	e.vector(bit, w, old, from, mask)
	e.emit("%s F%d, %d(R2)", e.moveOp(w), old, first*w.Bytes())
}

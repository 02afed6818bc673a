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
	plan := mach.Choose(p, mach.Ample, func() mach.Counter { return newEmitter(layout) })
	e := newEmitter(layout)
	poolSymbol, bodySymbol := name+"Pool<>", name+"Body<>(SB)"

	var body, entries strings.Builder
	usage := mach.Body(e, p, plan.Body)
	k := &mach.Kernel{Layout: layout, Copies: plan.Main.Copies, Instructions: e.Count(), Spills: usage.Spills}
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
	instructions, blocks := e.loop(p, plan)
	if plan.Main.Copies > 0 {
		k.Instructions, k.Spills = instructions, blocks.Spills
	}
	e.finish(&entries, fmt.Sprintf("·%s(SB), 0, $%d-8", name, frame(max(usage.Slots, blocks.Slots))))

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

// loop runs whole blocks, and hands tails and what its blocks cannot do to the
// steps routine. It returns the main loop's instructions, and what all need.
func (e *emitter) loop(p *ir.Program, plan mach.Plan) (instructions int, usage mach.Usage) {
	const resume, step mach.Label = "resume", "step"
	lastBlockOf := func(l mach.Loop) {
		e.emit("MOVD %d(%s), %s", mach.JobEnd, job, lastBlock)
		e.emit("SUB $%d, %s", l.Copies*e.Lanes(), lastBlock)
	}
	e.emit("MOVD %d(%s), %s", mach.JobPos, job, position)
	e.Label(resume)
	if plan.Main.Copies > 0 {
		exit := step
		if plan.Warm.Copies > 0 {
			exit = mach.Unusual
		}
		lastBlockOf(plan.Main)
		e.emit("CMP %s, %s", lastBlock, position)
		e.emit("BGT %s", step)
		instructions, usage = e.blocks(p, plan.Main, "block", exit)
	}
	e.Label(step)
	e.emit("CALL ·%s(SB)", e.stepsName())
	e.emit("CBNZ R0, %s", resume)
	e.Return()
	if plan.Warm.Copies > 0 {
		e.Label(mach.Unusual)
		lastBlockOf(plan.Warm)
		e.emit("ADD $%d, %s, R0", mach.WarmStretch*e.Lanes()-1, position)
		e.emit("CMP %s, R0", lastBlock)
		e.emit("CSEL LT, R0, %[1]s, %[1]s", lastBlock)
		_, warm := e.blocks(p.Warmed(), plan.Warm, "warm", step)
		usage.Slots = max(usage.Slots, warm.Slots)
		e.Jump(resume)
	}
	return instructions, usage
}

// blocks repeats a block up to lastBlock, at least once.
func (e *emitter) blocks(p *ir.Program, l mach.Loop, head, exit mach.Label) (instructions int, usage mach.Usage) {
	e.Label(head)
	for i, o := range e.Arguments {
		e.locate(mach.JobArgument(i), o.Width, argumentRegisters[i])
	}
	e.head = head
	e.Forget()
	start := e.Count()
	usage = mach.Block(e, p, l, exit)
	instructions = e.Count() - start
	e.emit("ADD $%d, %s", l.Copies*e.Lanes(), position)
	e.emit("CMP %s, %s", lastBlock, position)
	e.emit("BLE %s", head)
	return instructions, usage
}

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(_ []*ir.Value, places [][]mach.Place, temps []mach.Place) {
	if e.Masks() {
		e.emit("MOVD %d(%s), R1", mach.JobMask, job)
		e.emit("CBNZ R1, %sMasked", e.head)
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
	e.Label(e.head + "Stored")
	start := len(e.code)
	e.Label(e.head + "Masked")
	e.maskBits(chosen)
	for i, o := range e.Results {
		e.locate(mach.JobResult(i), o.Width, "R2")
		for copy, p := range places[i] {
			e.storeLanes(p.Index, o.Width, copy*e.Lanes(), temps[0].Index, temps[1].Index)
		}
	}
	e.Jump(e.head + "Stored")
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

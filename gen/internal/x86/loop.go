package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

var argumentRegisters = [...]gpr{si, di, cleanSteps}

const mainLoop mach.Label = "block"

// loop runs whole blocks, and hands tails and what its blocks cannot do to the
// steps routine. It returns the main loop's instructions, and what all need.
func (e *emitter) loop(p *ir.Program, plan mach.Plan) (instructions int, usage mach.Usage) {
	const resume, step mach.Label = "resume", "step"
	e.emit("MOVQ", at(job, mach.JobPos), position)
	e.Label(resume)
	if plan.Main.Copies > 0 {
		exit := step
		if plan.Warm.Copies > 0 {
			exit = mach.Unusual
		}
		e.lastBlockOf(plan.Main)
		e.emit("CMPQ", position, lastBlock)
		e.emit("JGT", label(step))
		instructions, usage = e.blocks(p, plan.Main, mainLoop, exit)
	}
	e.Label(step)
	e.emit("CALL", symbolic("·"+e.stepsName()+"(SB)"))
	e.emit("TESTL", ax, ax)
	e.emit("JNE", label(resume))
	e.returnToCaller()
	if plan.Warm.Copies > 0 {
		e.Label(mach.Unusual)
		e.lastBlockOf(plan.Warm)
		e.emit("LEAQ", at(position, mach.WarmStretch*e.Lanes()-1), ax)
		e.emit("CMPQ", ax, lastBlock)
		e.emit("CMOVQLT", ax, lastBlock)
		_, warm := e.blocks(p.Warmed(), plan.Warm, "warm", step)
		usage.Slots = max(usage.Slots, warm.Slots)
		e.Jump(resume)
	}
	return instructions, usage
}

func (e *emitter) lastBlockOf(l mach.Loop) {
	e.emit("MOVQ", at(job, mach.JobEnd), lastBlock)
	e.emit("SUBQ", imm(l.Copies*e.Lanes()), lastBlock)
}

// prefetch asks for an operand of a later block. The hardware's own prefetcher
// stops at each page, so memory and arithmetic would take turns.
func (e *emitter) prefetch(current memory, o ir.Operand, copies int) {
	const ahead, cacheLine = 2048, 64
	for offset := 0; offset < copies*e.Lanes()*o.Bytes() && e.vex(); offset += cacheLine {
		e.emit("PREFETCHT0", current.plus(ahead+offset))
	}
}

// blocks repeats a block up to lastBlock, at least once.
func (e *emitter) blocks(p *ir.Program, l mach.Loop, head, exit mach.Label) (instructions int, usage mach.Usage) {
	locateArguments := func() {
		for i, o := range e.Arguments {
			e.locate(mach.JobArgument(i), o.Width, argumentRegisters[i])
		}
	}
	everyBlock := e.Wraps() || e.Arguments[0].Bytes() > maxScale
	if !everyBlock {
		locateArguments()
	}
	e.emit("PCALIGN", imm(32))
	e.Label(head)
	if everyBlock {
		locateArguments()
	}
	e.head = head
	e.Forget()
	start := e.Count()
	for i, o := range e.Arguments {
		e.prefetch(e.blockArgument(i), o, l.Copies)
	}
	usage = mach.Block(e, p, l, exit)
	instructions = e.Count() - start
	e.emit("ADDQ", imm(l.Copies*e.Lanes()), position)
	e.emit("CMPQ", position, lastBlock)
	e.emit("JLE", label(head))
	return instructions, usage
}

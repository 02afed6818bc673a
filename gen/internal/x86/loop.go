package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

var argumentRegisters = [...]gpr{si, di, cleanSteps}

// LoadPosition implements mach.LoopMachine.
func (e *emitter) LoadPosition() { e.emit("MOVQ", at(job, mach.JobPos), position) }

// SetLimit implements mach.LoopMachine.
func (e *emitter) SetLimit(elements int) {
	e.emit("MOVQ", at(job, mach.JobEnd), lastBlock)
	e.emit("SUBQ", imm(elements), lastBlock)
}

// TightenLimit implements mach.LoopMachine.
func (e *emitter) TightenLimit(elements int) {
	e.emit("LEAQ", at(position, elements), ax)
	e.emit("CMPQ", ax, lastBlock)
	e.emit("CMOVQLT", ax, lastBlock)
}

// JumpPastLimit implements mach.LoopMachine.
func (e *emitter) JumpPastLimit(to mach.Label) {
	e.emit("CMPQ", position, lastBlock)
	e.emit("JGT", label(to))
}

// Head implements mach.LoopMachine.
func (e *emitter) Head(head mach.Label) {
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
}

// Prefetch implements mach.LoopMachine.
func (e *emitter) Prefetch(copies int) {
	for i, o := range e.Arguments {
		e.prefetch(e.blockArgument(i), o, copies)
	}
}

// prefetch asks for an operand of a later block. The hardware's own prefetcher
// stops at each page, so memory and arithmetic would take turns.
func (e *emitter) prefetch(current memory, o ir.Operand, copies int) {
	const ahead, cacheLine = 2048, 64
	for offset := 0; offset < copies*e.Lanes()*o.Bytes() && e.vex(); offset += cacheLine {
		e.emit("PREFETCHT0", current.plus(ahead+offset))
	}
}

// Advance implements mach.LoopMachine.
func (e *emitter) Advance(elements int, to mach.Label) {
	e.emit("ADDQ", imm(elements), position)
	e.emit("CMPQ", position, lastBlock)
	e.emit("JLE", label(to))
}

// CallSteps implements mach.LoopMachine.
func (e *emitter) CallSteps(to mach.Label) {
	e.emit("CALL", symbolic("·"+e.stepsName()+"(SB)"))
	e.emit("TESTL", ax, ax)
	e.emit("JNE", label(to))
	e.returnToCaller()
}

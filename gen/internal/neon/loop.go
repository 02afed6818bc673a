package neon

import (
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// LoadPosition implements mach.LoopMachine.
func (e *emitter) LoadPosition() { e.emit("MOVD %d(%s), %s", mach.JobPos, job, position) }

// SetLimit implements mach.LoopMachine.
func (e *emitter) SetLimit(elements int) {
	e.emit("MOVD %d(%s), %s", mach.JobEnd, job, lastBlock)
	e.emit("SUB $%d, %s", elements, lastBlock)
}

// TightenLimit implements mach.LoopMachine.
func (e *emitter) TightenLimit(elements int) {
	e.emit("ADD $%d, %s, R0", elements, position)
	e.emit("CMP %s, R0", lastBlock)
	e.emit("CSEL LT, R0, %[1]s, %[1]s", lastBlock)
}

// JumpPastLimit implements mach.LoopMachine.
func (e *emitter) JumpPastLimit(to mach.Label) {
	e.emit("CMP %s, %s", lastBlock, position)
	e.emit("BGT %s", to)
}

// Head implements mach.LoopMachine.
func (e *emitter) Head(head mach.Label) {
	e.Label(head)
	for i, o := range e.Arguments {
		e.locate(mach.JobArgument(i), o.Width, argumentRegisters[i])
	}
	e.head = head
}

// Prefetch implements mach.LoopMachine. It leaves that to the hardware.
func (e *emitter) Prefetch(int) {}

// Advance implements mach.LoopMachine.
func (e *emitter) Advance(elements int, to mach.Label) {
	e.emit("ADD $%d, %s", elements, position)
	e.emit("CMP %s, %s", lastBlock, position)
	e.emit("BLE %s", to)
}

// CallSteps implements mach.LoopMachine.
func (e *emitter) CallSteps(to mach.Label) {
	e.emit("CALL ·%s(SB)", e.stepsName())
	e.emit("CBNZ R0, %s", to)
	e.Return()
}

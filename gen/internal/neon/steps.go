package neon

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

func (e *emitter) stepsName() string { return "steps_neon_" + e.Name() }

// Steps implements mach.Target. The routine calls bodyAddress on one vector
// after another. It returns with R0 zero when the kernel must return to Go, or
// nonzero after mach.CleanRun ordinary vectors.
func (Target) Steps(layout mach.Layout) (name, text string, err error) {
	const remaining = "R6"
	e := newEmitter(layout)
	eachOperand := func(operands []ir.Operand, offset func(int) int, move func(register int, o ir.Operand)) {
		for i, o := range operands {
			e.locate(offset(i), o.Width, "R2")
			move(mach.RegisterOf(operands, i), o)
		}
	}

	e.emit("MOVD $%d, %s", mach.CleanRun, cleanSteps)
	e.Label("step")
	e.emit("MOVD %d(%s), %s", mach.JobEnd, job, remaining)
	e.emit("SUBS %s, %s", position, remaining)
	e.emit("BLE finished")
	e.emit("CMP $%d, %s", e.Lanes(), remaining)
	e.emit("BLT tail")
	eachOperand(e.Arguments, mach.JobArgument, func(v int, o ir.Operand) {
		for part := range o.Parts() {
			e.load(o, part, noOffset, "R2", v+part)
		}
	})
	e.emit("MOVD $%d, %s", e.AllLanes(), chosen)
	e.Label("loaded")
	e.emit("MOVD %d(%s), R1", mach.JobMask, job)
	e.emit("CBZ R1, compute")
	e.maskBits("R2")
	e.emit("AND R2, %s", chosen)
	e.Label("compute")
	e.emit("CALL (%s)", bodyAddress)
	e.emit("SUB $1, %s", cleanSteps)
	e.emit("MOVD $%d, R1", mach.CleanRun)
	e.emit("TST $%d, R0", 1<<mach.ColdBit)
	e.emit("CSEL NE, R1, %s, %s", cleanSteps, cleanSteps)
	e.emit("AND R0, %s, %s", chosen, rare)
	e.emit("EOR %s, %s", rare, chosen)
	e.emit("CMP $%d, %s", e.AllLanes(), chosen)
	e.emit("BNE some")
	eachOperand(e.Results, mach.JobResult, func(v int, o ir.Operand) { e.store(o, noOffset, v, v+1) })
	e.Label("stored")
	e.emit("ADD $%d, %s", e.Lanes(), position)
	e.emit("CBNZ %s, rare", rare)
	e.emit("CBNZ %s, step", cleanSteps)
	e.emit("MOVD $1, R0")
	e.Return()

	e.Label("rare")
	e.emit("MOVD %s, %d(%s)", rare, mach.JobRare, job)
	e.emit("SUB $%d, %s, R0", e.Lanes(), position)
	e.emit("MOVD R0, %d(%s)", mach.JobRareAt, job)
	e.Label("finished")
	e.emit("MOVD %s, %d(%s)", position, mach.JobPos, job)
	e.emit("MOVD $0, R0")
	e.Return()

	// Idle lanes repeat the first element, so that they make no vector unusual.
	e.Label("tail")
	e.emit("MOVD $1, %s", chosen)
	e.emit("LSL %s, %s", remaining, chosen)
	e.emit("SUB $1, %s", chosen)
	eachOperand(e.Arguments, mach.JobArgument, func(v int, o ir.Operand) {
		if o.Parts() == 2 {
			e.emit("VLD2R (R2), [V%d.D2, V%d.D2]", v, v+1) // of two lanes, a tail has one
			return
		}
		e.emit("VLD1R (R2), [V%d.%s]", v, arrangement(o.Width))
		e.eachChosenLane("load", e.Lanes()-1, v, o, "VLD1 (R2), %s")
	})
	e.Jump("loaded")

	e.Label("some")
	eachOperand(e.Results, mach.JobResult, func(v int, o ir.Operand) { e.eachChosenLane("store", e.Lanes(), v, o, "VST1 %s, (R2)") })
	e.Jump("stored")

	return e.stepsName(), e.Finish("·"+e.stepsName()+"(SB), NOSPLIT, $0", false), e.err
}

// eachChosenLane walks R2 over the first elements of a vector, and for those
// chosen emits move, a format that takes a register's lane.
func (e *emitter) eachChosenLane(verb string, lanes, first int, o ir.Operand, move string) {
	for lane := range lanes {
		for register := first; register < first+o.Parts(); register++ {
			skip := mach.Label(fmt.Sprintf("%s%d_%d", verb, register, lane))
			e.emit("TBZ $%d, %s, %s", lane, chosen, skip)
			e.emit(move, fmt.Sprintf("V%d.%s[%d]", register, laneNames[o.Lane()], lane))
			e.Label(skip)
			e.emit("ADD $%d, R2", o.Lane().Bytes())
		}
	}
}

package neon

import (
	"fmt"
	"strings"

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
	eachOperand := func(widths []ir.Width, offset func(int) int, move func(register int, w ir.Width)) {
		for i, w := range widths {
			e.locate(offset(i), w, "R2")
			move(mach.FirstOperand+i, w)
		}
	}

	e.emit("MOVD $%d, %s", mach.CleanRun, cleanSteps)
	e.Label("step")
	e.emit("MOVD %d(%s), %s", mach.JobEnd, job, remaining)
	e.emit("SUBS %s, %s", position, remaining)
	e.emit("BLE finished")
	e.emit("CMP $%d, %s", e.Lanes(), remaining)
	e.emit("BLT tail")
	eachOperand(e.Arguments, mach.JobArgument, func(v int, w ir.Width) { e.emit("%s (R2), F%d", e.moveOp(w), v) })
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
	e.emit("CMP $%d, %s", e.Lanes(), remaining)
	e.emit("BLT ragged")
	e.emit("CMP $%d, %s", e.AllLanes(), chosen)
	e.emit("BNE some")
	eachOperand(e.Results, mach.JobResult, func(v int, w ir.Width) { e.emit("%s F%d, (R2)", e.moveOp(w), v) })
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
	eachOperand(e.Arguments, mach.JobArgument, func(v int, w ir.Width) {
		e.emit("VLD1R (R2), [V%d.%s]", v, pick(w, "S4", "D2"))
		e.eachChosenLane("load", v, w, func(lane string) { e.emit("VLD1 (R2), %s", lane) })
	})
	e.Jump("loaded")

	e.Label("some")
	eachOperand(e.Results, mach.JobResult, func(v int, w ir.Width) { e.storeLanes(v, w, 0, 4, 5) })
	e.Jump("stored")
	e.Label("ragged")
	eachOperand(e.Results, mach.JobResult, func(v int, w ir.Width) {
		e.eachChosenLane("store", v, w, func(lane string) { e.emit("VST1 %s, (R2)", lane) })
	})
	e.Jump("stored")

	var routine strings.Builder
	e.finish(&routine, "·"+e.stepsName()+"(SB), NOSPLIT, $0")
	return e.stepsName(), routine.String(), e.err
}

// eachChosenLane walks R2 over the elements of a tail, which lacks at least
// the last lane, and emits move for those chosen.
func (e *emitter) eachChosenLane(verb string, register int, w ir.Width, move func(lane string)) {
	for lane := range e.Lanes() - 1 {
		skip := mach.Label(fmt.Sprintf("%s%d_%d", verb, register, lane))
		e.emit("TBZ $%d, %s, %s", lane, chosen, skip)
		move(fmt.Sprintf("V%d.%s[%d]", register, pick(w, "S", "D"), lane))
		e.Label(skip)
		e.emit("ADD $%d, R2", w.Bytes())
	}
}

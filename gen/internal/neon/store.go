package neon

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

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

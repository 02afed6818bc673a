package neon

import (
	"fmt"
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(_ []*ir.Value, places [][]mach.Place, _ []mach.Place) {
	if e.Masks() {
		e.emit("MOVD %d(%s), R1", mach.JobMask, job)
		e.emit("CBNZ R1, %sMasked", e.head)
		e.Label(e.head + "Whole")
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
	all := 1<<(len(places[0])*e.Lanes()) - 1
	e.emit("AND $%d, %s", all, chosen)
	e.emit("MOVD $%d, R0", all)
	e.emit("CMP R0, %s", chosen)
	e.emit("BEQ %sWhole", e.head)
	for i, o := range e.Results {
		for copy, p := range places[i] {
			e.emit("%s F%d, %d(%s)", e.moveOp(o.Width), p.Index, copy*e.Lanes()*o.Bytes(), scratch)
		}
		e.locate(mach.JobResult(i), o.Width, "R2")
		e.emit("CALL ·%s(SB)", mach.StoreChosen(o.Width))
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

// StoreChosen implements mach.Target. The routine copies the chosen elements from
// the scratch area to R2. It overwrites R0 to R3, R5 and R6.
func (Target) StoreChosen(w ir.Width) string {
	const lane, row, element, from, to, table = "R0", "R1", "R3", "R5", "R2", "R6"
	e, shift := &emitter{}, bits.TrailingZeros(uint(w.Bytes()))
	e.emit("MOVD %s, %s", scratch, from)
	e.emit("MOVD $%s(SB), %s", mach.ChosenLanes, table)
	for first := 0; first < mostLanes; first += 8 {
		next := mach.Label(fmt.Sprint("from", first+8))
		e.emit("UBFX $%d, %s, $8, %s", first, chosen, row)
		e.emit("CBZ %s, %s", row, next)
		e.emit("MOVD (%s)(%s<<3), %[2]s", table, row)
		for i := range 8 {
			if i == mach.UsualChosen {
				e.emit("CMP %s>>%d, %s", row, 56, lane)
				e.emit("BEQ %s", next)
			}
			e.emit("UBFX $%d, %s, $8, %s", 8*i, row, lane)
			e.emit("%s (%s)(%s<<%d), %s", pick(w, "MOVWU", "MOVD"), from, lane, shift, element)
			e.emit("%s %s, (%s)(%s<<%d)", pick(w, "MOVW", "MOVD"), element, to, lane, shift)
		}
		e.Label(next)
		e.emit("ADD $%d, %s", 8*w.Bytes(), from)
		e.emit("ADD $%d, %s", 8*w.Bytes(), to)
	}
	e.Return()
	return e.Finish("·"+mach.StoreChosen(w)+"(SB), NOSPLIT|NOFRAME, $0", false)
}

// mostLanes is the elements of the longest block that can be masked.
const mostLanes = 16

package x86

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(results []*ir.Value, places [][]mach.Place, temps []mach.Place) {
	if !e.Masks() {
		e.storeUnmasked(results, places, vector{temps[0].Index, e.VectorBytes})
		return
	}
	each := func(store func(from vector, w ir.Width, to memory, copy int)) {
		for i, result := range results {
			w := result.Width
			to := e.locate(mach.JobResult(i), w, dx)
			for copy, p := range places[i] {
				store(vector{p.Index, e.bytes(w)}, w, to.plus(copy*e.Lanes()*w.Bytes()), copy)
			}
		}
	}
	masked, whole, stored := e.head+"Masked", e.head+"Whole", e.head+"Stored"
	e.emit("CMPQ", at(job, mach.JobMask), imm(0))
	e.emit("JNE", label(masked))
	if streamed := e.head + "Streamed"; e.streams() {
		e.emit("CMPQ", at(job, mach.JobStream), imm(0))
		e.emit("JNE", label(streamed))
		e.outOfLine(func() {
			e.Label(streamed)
			each(func(from vector, _ ir.Width, to memory, _ int) { e.emit("VMOVNTPS", from, to) })
			e.Jump(stored)
		})
	}
	e.Label(whole)
	each(func(from vector, w ir.Width, to memory, copy int) {
		if copy == 0 {
			e.prefetch(to, ir.Operand{Width: w}, len(places[0]))
		}
		e.store(from, w, to)
	})
	e.Label(stored)
	e.outOfLine(func() {
		e.Label(masked)
		if e.evex() {
			// Sixty-four bits at a bit offset span nine bytes, so each vector reads its own.
			each(func(from vector, w ir.Width, to memory, copy int) {
				e.maskBits(copy*e.Lanes(), chosen)
				e.emit("ANDL", imm(e.AllLanes()), chosen)
				e.storeByOpmask(from, w, to)
			})
			e.Jump(stored)
			return
		}
		all := imm(int32(1<<(len(places[0])*e.Lanes()) - 1))
		e.maskBits(0, chosen)
		e.emit("ANDL", all, chosen)
		e.emit("CMPL", chosen, all)
		e.emit("JEQ", label(whole))
		for i, result := range results {
			e.storeChosen(i, result.Width, places[i])
		}
		e.Jump(stored)
	})
}

// streams reports whether the loop being emitted honours abi.Job.Stream. Its
// results must fill their registers.
func (e *emitter) streams() bool {
	return e.vex() && e.head == mach.MainLoop && !slices.ContainsFunc(e.Results, func(o ir.Operand) bool {
		return e.Lanes()*o.Bytes() != e.bytes(o.Width)
	})
}

// storeUnmasked is StoreBlock for results of any kind, and no mask.
func (e *emitter) storeUnmasked(results []*ir.Value, places [][]mach.Place, temp vector) {
	for i, o := range e.Results {
		first := e.locate(mach.JobResult(i), o.Width, dx)
		e.prefetch(first, o, len(places[i]))
		for copy, p := range places[i] {
			from, to := vector{p.Index, e.VectorBytes}, first.plus(copy*e.Lanes()*o.Bytes())
			switch {
			case o.Parts() == 2:
				e.storeParts(from, vector{places[1][copy].Index, e.VectorBytes}, temp, e.blockOrder(), to)
			case e.Stored(results[i]) != results[i]:
				e.emit("VCVTPS2PH", nearestEven, from.as(e.bytes(32)), to)
			default:
				e.store(from, o.Width, to)
			}
		}
	}
}

// maskBits loads at least 32 bits of the job's mask, from the element that is
// ahead of the current one by so many. It overwrites ax and cx.
func (e *emitter) maskBits(ahead int, into gpr) {
	e.emit("LEAQ", at(position, ahead), cx)
	e.emit("ADDQ", at(job, mach.JobMaskOffset), cx)
	e.emit("MOVQ", cx, ax)
	e.emit("SHRQ", imm(3), ax)
	e.emit("ADDQ", at(job, mach.JobMask), ax)
	e.emit("ANDL", imm(7), cx)
	e.emit("MOVQ", at(ax, 0), into)
	e.emit("SHRQ", cx, into)
}

// storeByOpmask stores the chosen lanes of a register with AVX-512.
func (e *emitter) storeByOpmask(from vector, w ir.Width, to memory) {
	e.emit("KMOVW", chosen, opmask(1))
	e.emit("VMOVU"+pick(w, "PS", "PD"), from, opmask(1), to)
}

// storeChosen stores the chosen lanes of a result's vectors below AVX-512. It
// overwrites ax, cx and dx.
func (e *emitter) storeChosen(result int, w ir.Width, vectors []mach.Place) {
	for i, p := range vectors {
		e.store(vector{p.Index, e.bytes(w)}, w, at(scratch, i*e.Lanes()*w.Bytes()))
	}
	if to := e.locate(mach.JobResult(result), w, dx); to != at(dx, 0) {
		e.emit("LEAQ", to, dx)
	}
	e.emit("CALL", symbolic("·"+mach.StoreChosen(w)+"(SB)"))
}

// StoreChosen implements mach.Target.
func (Target) StoreChosen(w ir.Width) string {
	return plan9("·"+mach.StoreChosen(w)+"(SB), NOSPLIT|NOFRAME, $0", storeChosenCode(w))
}

// storeChosenCode copies the chosen elements from the scratch area to dx.
func storeChosenCode(w ir.Width) []instr {
	const lane, row, element = ax, cx, si
	e, move := &emitter{}, "MOV"+integerSizes[w]
	e.emit("PUSHQ", element)
	for first := 0; first < mach.MaxChosen; first += 8 {
		next := mach.Label(fmt.Sprint("from", first+8))
		e.emit("MOVL", chosen, row)
		if first > 0 {
			e.emit("SHRL", imm(first), row)
			e.emit("JEQ", label("done"))
		}
		e.emit("ANDL", imm(0xff), row)
		e.emit("JEQ", label(next))
		e.emit("LEAQ", symbolic(mach.ChosenLanes+"(SB)"), lane)
		e.emit("LEAQ", memory{base: lane, index: row, scale: 8}, row)
		for i := range 8 {
			e.emit("MOVBLZX", at(row, i), lane)
			if i == mach.UsualChosen {
				e.emit("MOVBLZX", at(row, i-1), element)
				e.emit("CMPL", lane, element)
				e.emit("JEQ", label(next))
			}
			from := memory{base: scratch, index: lane, scale: w.Bytes(), offset: first * w.Bytes()}
			to := from
			to.base = dx
			e.emit(move, from, element)
			e.emit(move, element, to)
		}
		e.Label(next)
	}
	e.Label("done")
	e.emit("POPQ", element)
	e.Return()
	return e.code
}

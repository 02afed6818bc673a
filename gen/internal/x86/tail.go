package x86

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// overlappedTail finishes an unmasked job whose last cx elements are less than a
// vector. It takes them as two pieces of one size, which overlap unless they fit
// exactly. If a lane is rare it stores nothing, and goes on below with cx as it was.
func (e *emitter) overlappedTail(done mach.Label) {
	if e.evex() || slices.ContainsFunc(slices.Concat(e.Arguments, e.Results), func(o ir.Operand) bool { return !o.Maskable() }) {
		return
	}
	const count, laneByLane = di, "lanes"
	e.emit("CMPQ", at(job, mach.JobMask), imm(0))
	e.emit("JNE", label(laneByLane))
	e.emit("MOVQ", cx, count)
	for piece := e.Lanes() / 2; piece > 0; piece /= 2 {
		shorter := mach.Label(fmt.Sprint("below", piece))
		each := func(operands []ir.Operand, offset func(int) int, move func(v vector, w ir.Width, piece int, first, last memory)) {
			for i, o := range operands {
				e.emit("LEAQ", e.locate(offset(i), o.Width, dx), dx)
				last := memory{base: dx, index: count, scale: o.Bytes(), offset: -piece * o.Bytes()}
				move(vector{mach.RegisterOf(operands, i), e.bytes(o.Width)}, o.Width, piece, at(dx, 0), last)
			}
		}
		if piece > 1 {
			e.emit("CMPL", count, imm(piece))
			e.emit("JLT", label(shorter))
		}
		each(e.Arguments, mach.JobArgument, e.loadPieces)
		e.emit("CALL", bodyAddress)
		e.emit("TESTL", imm(e.AllLanes()), ax)
		e.emit("JNE", label("again"))
		each(e.Results, mach.JobResult, e.storePieces)
		e.emit("ADDQ", count, position)
		e.Jump(done)
		if piece > 1 {
			e.Label(shorter)
		}
	}
	e.Label("again")
	e.emit("MOVQ", count, cx)
	e.Label(laneByLane)
}

// loadPieces fills every lane, so that no idle one is unusual.
func (e *emitter) loadPieces(to vector, w ir.Width, piece int, first, last memory) {
	low := to.as(16)
	switch {
	case piece == 1:
		e.broadcast(first, w, to)
	case piece*w.Bytes() == 16:
		e.emit("VMOVUPS", first, low)
		e.emit("VINSERTF128", imm(1), last, to, to)
	default:
		e.plain("VMOVSD", first, low)
		e.merge("VMOVHPD", last, low, low)
		if to.bytes == 32 {
			e.emit("VINSERTF128", imm(1), low, to, to)
		}
	}
}

func (e *emitter) storePieces(from vector, w ir.Width, piece int, first, last memory) {
	low := from.as(16)
	switch {
	case piece == 1:
		e.plain("VMOV"+pick(w, "SS", "SD"), low, first)
	case piece*w.Bytes() == 16:
		e.emit("VMOVUPS", low, first)
		e.emit("VEXTRACTF128", imm(1), from, last)
	default:
		e.plain("VMOVSD", low, first)
		e.plain("VMOVHPD", low, last)
	}
}

// loadTail reads elements 0 to cx from dx. The other lanes repeat one of them,
// so that they make no vector unusual.
func (e *emitter) loadTail(to vector, w ir.Width) {
	if e.evex() {
		e.emit("KMOVW", chosen, opmask(1))
		e.emit("VBROADCAST"+pick(w, "SS", "SD"), at(dx, 0), to)
		e.emit("VMOVU"+pick(w, "PS", "PD"), at(dx, 0), opmask(1), to)
		return
	}
	const firstTemp = 4
	var gather func(first, count int, into vector)
	gather = func(first, count int, into vector) {
		if count == 1 {
			e.emit("MOVL", imm(first), ax)
			e.emit("CMPL", ax, cx)
			e.emit("CMOVLGT", cx, ax)
			e.plain("VMOV"+pick(w, "SS", "SD"), memory{base: dx, index: ax, scale: w.Bytes()}, into)
			return
		}
		upper := vector{max(into.index+1, firstTemp), 16}
		gather(first, count/2, into)
		gather(first+count/2, count/2, upper)
		switch count * w.Bytes() {
		case 8:
			e.merge("VUNPCKLPS", upper, into, into)
		case 16:
			e.merge("VUNPCKLPD", upper, into, into)
		default:
			e.emit("VINSERTF128", imm(1), upper, into.as(32), into.as(32))
		}
	}
	gather(0, e.Lanes(), to.as(16))
}

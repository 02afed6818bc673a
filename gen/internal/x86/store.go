package x86

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(results []*ir.Value, places [][]mach.Place, temps []mach.Place) {
	if !e.Masks() {
		e.storeUnmasked(results, places, vector{temps[0].Index, e.VectorBytes})
		return
	}
	each := func(located func(w ir.Width), store func(from vector, w ir.Width, to memory, copy int)) {
		for i, result := range results {
			w := result.Width
			located(w)
			to := e.locate(mach.JobResult(i), w, dx)
			for copy, p := range places[i] {
				store(vector{p.Index, e.bytes(w)}, w, to.plus(copy*e.Lanes()*w.Bytes()), copy)
			}
		}
	}
	masked, stored := e.head+"Masked", e.head+"Stored"
	e.emit("CMPQ", at(job, mach.JobMask), imm(0))
	e.emit("JNE", label(masked))
	if streamed := e.head + "Streamed"; e.streams() {
		e.emit("CMPQ", at(job, mach.JobStream), imm(0))
		e.emit("JNE", label(streamed))
		e.outOfLine(func() {
			e.Label(streamed)
			each(func(ir.Width) {}, func(from vector, _ ir.Width, to memory, _ int) { e.emit("VMOVNTPS", from, to) })
			e.Jump(stored)
		})
	}
	each(func(ir.Width) {}, func(from vector, w ir.Width, to memory, copy int) {
		if copy == 0 {
			e.prefetch(to, ir.Operand{Width: w}, len(places[0]))
		}
		e.store(from, w, to)
	})
	e.Label(stored)
	e.outOfLine(func() {
		e.Label(masked)
		switch {
		case e.evex():
			// Sixty-four bits at a bit offset span nine bytes, so each vector reads its own.
			each(func(ir.Width) {}, func(from vector, w ir.Width, to memory, copy int) {
				e.maskBits(copy*e.Lanes(), di)
				e.emit("ANDL", imm(e.AllLanes()), di)
				e.storeLanes(from, w, to, di, nil)
			})
		case e.level == isa.AVX2:
			// Each lane shifts its own bit of the inverted mask into its sign.
			kept, signs := vector{temps[0].Index, 32}, vector{temps[1].Index, 32}
			e.maskBits(0, di)
			e.emit("NOTL", di)
			e.emit("VMOVD", di, kept.as(16))
			e.emit("VPBROADCASTD", kept.as(16), kept)
			each(func(w ir.Width) { e.emit("LEAQ", symbolic(mach.LaneMasks(w)+"(SB)"), cx) }, func(from vector, w ir.Width, to memory, copy int) {
				e.emit("VPSLLVD", at(cx, mach.LaneShifts+copy*from.bytes), kept.as(from.bytes), signs.as(from.bytes))
				e.emit("VBLENDV"+pick(w, "PS", "PD"), signs.as(from.bytes), to, from, signs.as(from.bytes))
				e.store(signs, w, to)
			})
		default:
			each(func(ir.Width) { e.maskBits(0, di) }, func(from vector, w ir.Width, to memory, _ int) { e.storeLanes(from, w, to, di, temps) })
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

// storeLanes stores the lanes of from that the low bits of chosen select. Below
// AVX-512 it rewrites the others, shifts the bits out of chosen, and overwrites
// ax, cx and two temps. (VMASKMOV stores are microcoded on AMD's cores.)
func (e *emitter) storeLanes(from vector, w ir.Width, to memory, chosen gpr, temps []mach.Place) {
	packed := pick(w, "PS", "PD")
	if e.evex() {
		e.emit("KMOVW", chosen, opmask(1))
		e.emit("VMOVU"+packed, from, opmask(1), to)
		return
	}
	mask, old := vector{temps[0].Index, from.bytes}, vector{temps[1].Index, from.bytes}
	e.emit("LEAQ", symbolic(mach.LaneMasks(w)+"(SB)"), cx)
	row := func() memory {
		e.emit("MOVL", chosen, ax)
		e.emit("ANDL", imm(15), ax)
		e.emit("SHLL", imm(mach.LaneMaskShift), ax)
		e.emit("SHRQ", imm(min(4, e.Lanes())), chosen)
		return memory{base: cx, index: ax, scale: 1}
	}
	if e.Lanes() == 8 {
		e.emit("VMOVUPS", row(), mask.as(16))
		e.emit("VINSERTF128", imm(1), row(), mask, mask)
	} else {
		e.plain("VMOVUPS", row(), mask)
	}
	e.load(to, w, old)
	if e.vex() {
		e.emit("VBLENDV"+packed, mask, from, old, mask)
	} else {
		e.emit("XORPS", from, old)
		e.emit("ANDNPS", old, mask)
		e.emit("XORPS", from, mask)
	}
	e.store(mask, w, to)
}

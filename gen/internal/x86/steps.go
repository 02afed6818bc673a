package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

func (e *emitter) stepsName() string { return "steps_" + e.target.String() + "_" + e.Name() }

// Steps implements mach.Target. The routine calls bodyAddress on one vector
// after another. It returns with ax zero when the kernel must return to Go, or
// nonzero after mach.CleanRun ordinary vectors.
func (t Target) Steps(layout mach.Layout) (name, text string, err error) {
	e := newEmitter(t.Level, layout)
	e.steps()
	code, err := e.finish(false)
	return e.stepsName(), plan9("·"+e.stepsName()+"(SB), NOSPLIT|NOFRAME, $0", code), err
}

func (e *emitter) steps() {
	const chosen, rare = di, si
	lanes := imm(e.Lanes())
	eachArgument := func(load func(from memory, o ir.Operand, to vector)) {
		for i, o := range e.Arguments {
			load(e.locate(mach.JobArgument(i), o.Width, dx), o, vector{mach.RegisterOf(e.Arguments, i), e.bytes(o.Lane())})
		}
	}
	eachResult := func(store func(from vector, o ir.Operand, to memory)) {
		for i, o := range e.Results {
			store(vector{mach.RegisterOf(e.Results, i), e.bytes(o.Lane())}, o, e.locate(mach.JobResult(i), o.Width, dx))
		}
	}

	e.emit("MOVL", imm(mach.CleanRun), cleanSteps)
	e.Label("step")
	e.emit("MOVQ", at(job, mach.JobEnd), cx)
	e.emit("SUBQ", position, cx)
	e.emit("JLE", label("finished"))
	e.emit("CMPQ", cx, lanes)
	e.emit("JLT", label("tail"))
	eachArgument(e.loadOperand)
	e.emit("MOVL", imm(e.AllLanes()), chosen)
	e.Label("loaded")
	e.emit("CMPQ", at(job, mach.JobMask), imm(0))
	e.emit("JEQ", label("compute"))
	e.maskBits(0, dx)
	e.emit("ANDL", dx, chosen)
	e.Label("compute")
	e.emit("CALL", bodyAddress)
	e.emit("DECL", cleanSteps)
	e.emit("MOVL", imm(mach.CleanRun), dx)
	e.emit("TESTL", imm(1<<mach.ColdBit), ax)
	e.emit("CMOVLNE", dx, cleanSteps)
	e.emit("ANDL", chosen, ax)
	e.emit("MOVL", ax, rare)
	e.emit("XORL", ax, chosen)
	e.emit("CMPL", chosen, imm(e.AllLanes()))
	e.emit("JNE", label("some"))
	eachResult(e.storeOperand)
	e.Label("stored")
	e.emit("ADDQ", lanes, position)
	e.emit("TESTL", rare, rare)
	e.emit("JNE", label("rare"))
	e.emit("TESTL", cleanSteps, cleanSteps)
	e.emit("JNE", label("step"))
	e.emit("MOVL", imm(1), ax)
	e.Return()

	e.Label("rare")
	e.emit("MOVQ", rare, at(job, mach.JobRare))
	e.emit("LEAQ", at(position, -e.Lanes()), ax)
	e.emit("MOVQ", ax, at(job, mach.JobRareAt))
	e.Label("finished")
	e.emit("MOVQ", position, at(job, mach.JobPos))
	e.emit("XORL", ax, ax)
	e.Return()

	e.Label("tail")
	e.emit("MOVL", imm(1), chosen)
	e.emit("SHLL", cx, chosen)
	e.emit("DECL", chosen)
	e.emit("DECL", cx)
	eachArgument(func(from memory, o ir.Operand, to vector) {
		e.emit("LEAQ", from, dx)
		if o.Maskable() {
			e.loadTail(to, o.Width, chosen)
		} else {
			e.gatherTail(to, o)
		}
	})
	e.Jump("loaded")

	e.Label("some")
	if !e.Masks() {
		eachResult(func(from vector, o ir.Operand, to memory) { e.scatter(from, o, to, chosen) })
		e.Jump("stored")
		return
	}
	if !e.evex() {
		e.emit("LEAQ", at(position, e.Lanes()), ax)
		e.emit("CMPQ", ax, at(job, mach.JobEnd))
		e.emit("JGT", label("ragged"))
	}
	// Each result needs the chosen lanes anew, and storing them shifts them out.
	keep := at(scratch, 0)
	e.emit("MOVL", chosen, keep)
	eachResult(func(from vector, o ir.Operand, to memory) {
		e.emit("MOVL", keep, chosen)
		e.storeLanes(from, o.Width, to, chosen, []mach.Place{{Index: 4}, {Index: 5}})
	})
	e.Jump("stored")
	if !e.evex() {
		e.Label("ragged")
		eachResult(func(from vector, o ir.Operand, to memory) { e.storeTail(from, o.Width, to, chosen) })
		e.Jump("stored")
	}
}

// loadTail reads elements 0 to cx from dx. The other lanes repeat one of them,
// so that they make no vector unusual.
func (e *emitter) loadTail(to vector, w ir.Width, chosen gpr) {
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

// storeTail copies the chosen lanes one by one, through the scratch area.
func (e *emitter) storeTail(from vector, w ir.Width, to memory, chosen gpr) {
	next, done := mach.Label("copy"+from.String()), mach.Label("copied"+from.String())
	element := vector{from.index, 16}
	e.emit("LEAQ", to, dx)
	e.plain("VMOVAPS", from, at(scratch, 0))
	e.emit("MOVL", chosen, cx)
	e.Label(next)
	e.emit("BSFL", cx, ax)
	e.emit("JEQ", label(done))
	e.plain("VMOV"+pick(w, "SS", "SD"), memory{base: scratch, index: ax, scale: w.Bytes()}, element)
	e.plain("VMOV"+pick(w, "SS", "SD"), element, memory{base: dx, index: ax, scale: w.Bytes()})
	e.emit("BTRL", ax, cx)
	e.Jump(next)
	e.Label(done)
}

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
	const rare = si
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
	if e.vex() {
		e.emit("CMPQ", at(job, mach.JobStream), imm(0))
		e.emit("JEQ", label("ordered"))
		e.emit("SFENCE")
		e.Label("ordered")
	}
	e.emit("MOVQ", position, at(job, mach.JobPos))
	e.emit("XORL", ax, ax)
	e.Return()

	e.Label("tail")
	e.overlappedTail("finished")
	e.emit("MOVL", imm(1), chosen)
	e.emit("SHLL", cx, chosen)
	e.emit("DECL", chosen)
	e.emit("DECL", cx)
	eachArgument(func(from memory, o ir.Operand, to vector) {
		e.emit("LEAQ", from, dx)
		if o.Maskable() {
			e.loadTail(to, o.Width)
		} else {
			e.gatherTail(to, o)
		}
	})
	e.Jump("loaded")

	e.Label("some")
	if !e.Masks() {
		eachResult(func(from vector, o ir.Operand, to memory) { e.scatter(from, o, to) })
		e.Jump("stored")
		return
	}
	if e.evex() {
		eachResult(func(from vector, o ir.Operand, to memory) { e.storeByOpmask(from, o.Width, to) })
	} else {
		for i, o := range e.Results {
			e.storeChosen(i, o.Width, []mach.Place{{Index: mach.RegisterOf(e.Results, i)}})
		}
	}
	e.Jump("stored")
}

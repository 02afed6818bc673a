package x86

import (
	"errors"
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Target is the mach.Target for an x86 level.
type Target struct{ Level isa.Level }

// Features implements mach.Target.
func (t Target) Features() ir.Features {
	evex := t.Level >= isa.AVX512KNL
	return ir.Features{
		Fused: t.Level.Fused(), Half: t.Level >= isa.AVX2, MinMax: true, Round: t.Level >= isa.SSE4, Less64: t.Level >= isa.AVX,
		Scale: evex, LessUnsigned: evex, Sar64: evex, WidthFreeMasks: evex,
	}
}

func (t Target) plan(p *ir.Program) (*emitter, mach.Plan) {
	layout := mach.LayoutOf(p, t.Level.Widest().Bytes())
	if layout.Widest == 16 {
		// AVX has no 256-bit integers, and the status word no room for 32 lanes.
		if layout.VectorBytes = 32; t.Level < isa.AVX2 {
			layout.VectorBytes = 16
		}
	}
	return newEmitter(t.Level, layout), mach.Choose(p, func() mach.Counter { return newEmitter(t.Level, layout) })
}

// Kernel implements mach.Target.
func (t Target) Kernel(name string, p *ir.Program) (*mach.Kernel, error) {
	e, plan := t.plan(p)
	poolSymbol, bodySymbol := name+"Pool<>", name+"Body<>(SB)"

	usage := mach.Body(e, p, plan.Body)
	k := &mach.Kernel{Layout: e.Layout, Copies: plan.Copies, Instructions: e.Count(), Spills: usage.Spills}
	body, bodyErr := e.finish(false)
	setUp := func() {
		if !e.pool.Empty() {
			e.emit("LEAQ", symbolic(poolSymbol+"(SB)"), pool)
		}
		e.emit("LEAQ", at("SP", e.VectorBytes-1), scratch)
		e.emit("ANDQ", imm(-e.VectorBytes), scratch)
	}
	// One slot more than needed lets scratch be aligned.
	frame := func(slots int) int { return (max(slots, e.TailSlots()) + 1) * e.VectorBytes }

	e.emit("MOVQ", symbolic("job+0(FP)"), job)
	setUp()
	e.emit("LEAQ", symbolic(bodySymbol), bodyAddress)
	slots := usage.Slots
	e.loop(plan.Copies, func() {
		start := e.Count()
		block := mach.Block(e, p, plan.Copies, plan.Block)
		k.Instructions, k.Spills, slots = e.Count()-start, block.Spills, max(slots, block.Slots)
	})
	loop, loopErr := e.finish(true)

	setUp()
	argumentBytes := e.scalar(symbolic(bodySymbol))
	scalar, scalarErr := e.finish(true)

	k.Tables = e.tables
	k.Text = plan9(fmt.Sprintf("·%s(SB), 0, $%d-8", name, frame(slots)), loop) +
		plan9(fmt.Sprintf("·%sScalar(SB), 0, $%d-%d", name, frame(usage.Slots), argumentBytes), scalar) +
		plan9(bodySymbol+", NOSPLIT|NOFRAME, $0", body) + e.pool.Text(poolSymbol)
	return k, errors.Join(bodyErr, loopErr, scalarErr)
}

var argumentRegisters = [...]gpr{si, di, cleanSteps}

// maxScale is the largest factor of an index. A complex128 adds its index twice.
const maxScale = 8

// locate returns the address of the current element of the Job operand at
// offset, using the register into and overwriting ax.
func (e *emitter) locate(offset int, w ir.Width, into gpr) memory {
	e.emit("MOVQ", at(job, offset), into)
	element := memory{base: into, index: position, scale: min(w.Bytes(), maxScale)}
	if e.Wraps() {
		e.emit("MOVQ", at(job, offset+mach.OperandWrap), ax)
		e.emit("ANDQ", position, ax)
		element.index = ax
	}
	if w.Bytes() > maxScale {
		e.emit("LEAQ", element, into)
	}
	if !e.Wraps() {
		return element
	}
	e.emit("LEAQ", element, into)
	return at(into, 0)
}

// blockArgument returns the address that the main loop has set up for an argument.
func (e *emitter) blockArgument(i int) memory {
	if e.Wraps() {
		return at(argumentRegisters[i], 0)
	}
	return memory{base: si, index: position, scale: min(e.Arguments[i].Bytes(), maxScale)}
}

// loop runs whole blocks, and hands tails and unusual stretches to the steps routine.
func (e *emitter) loop(copies int, block func()) {
	e.emit("MOVQ", at(job, mach.JobPos), position)
	locateArguments := func() {
		for i, o := range e.Arguments {
			e.locate(mach.JobArgument(i), o.Width, argumentRegisters[i])
		}
	}
	everyBlock := e.Wraps() || e.Arguments[0].Bytes() > maxScale
	if copies > 0 {
		e.emit("MOVQ", at(job, mach.JobEnd), lastBlock)
		e.emit("SUBQ", imm(copies*e.Lanes()), lastBlock)
	}
	e.Label("resume")
	if copies > 0 {
		e.emit("CMPQ", position, lastBlock)
		e.emit("JGT", label(mach.Unusual))
		if !everyBlock {
			locateArguments()
		}
		e.emit("PCALIGN", imm(32))
		e.Label("block")
		if everyBlock {
			locateArguments()
		}
		block()
		e.emit("ADDQ", imm(copies*e.Lanes()), position)
		e.emit("CMPQ", position, lastBlock)
		e.emit("JLE", label("block"))
		e.Label(mach.Unusual)
	}
	e.emit("CALL", symbolic("·"+e.stepsName()+"(SB)"))
	e.emit("TESTL", ax, ax)
	e.emit("JNE", label("resume"))
	e.returnToCaller()
}

func (e *emitter) returnToCaller() {
	if e.vex() {
		e.emit("VZEROUPPER")
	}
	e.Return()
}

// StoreBlock implements mach.Backend.
func (e *emitter) StoreBlock(results []*ir.Value, places [][]mach.Place, temps []mach.Place) {
	if !e.Masks() {
		e.storeUnmasked(results, places, vector{temps[0].Index, e.VectorBytes})
		return
	}
	each := func(located func(), store func(from vector, w ir.Width, to memory)) {
		for i, result := range results {
			w := result.Width
			located()
			to := e.locate(mach.JobResult(i), w, dx)
			for copy, p := range places[i] {
				store(vector{p.Index, e.bytes(w)}, w, to.plus(copy*e.Lanes()*w.Bytes()))
			}
		}
	}
	e.emit("CMPQ", at(job, mach.JobMask), imm(0))
	e.emit("JNE", label("masked"))
	each(func() {}, e.store)
	e.Label("stored")
	e.outOfLine(func() {
		e.Label("masked")
		if e.evex() {
			// Sixty-four bits at a bit offset span nine bytes, so each vector reads its own.
			copy := 0
			each(func() { copy = 0 }, func(from vector, w ir.Width, to memory) {
				e.maskBits(copy*e.Lanes(), di)
				e.emit("ANDL", imm(e.AllLanes()), di)
				e.storeLanes(from, w, to, di, nil)
				copy++
			})
		} else {
			each(func() { e.maskBits(0, di) }, func(from vector, w ir.Width, to memory) { e.storeLanes(from, w, to, di, temps) })
		}
		e.Jump("stored")
	})
}

// storeUnmasked is StoreBlock for results of any kind, and no mask.
func (e *emitter) storeUnmasked(results []*ir.Value, places [][]mach.Place, temp vector) {
	for i, o := range e.Results {
		first := e.locate(mach.JobResult(i), o.Width, dx)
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

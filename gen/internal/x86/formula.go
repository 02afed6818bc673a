package x86

import (
	"cmp"
	"math"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// The registers of a formula's kernel, beside those of every kernel.
const (
	columns, memories = si, di
	fuel              = bodyAddress
)

// Formula implements mach.Target.
func (t Target) Formula(name string, p *ir.Program) (*mach.FormulaKernel, error) {
	layout, budget := mach.FormulaLayout(p, t.Level.Widest().Bytes()), mach.AmpleFormula
	if t.Level < isa.AVX2 {
		budget = mach.FrugalFormula
	}
	return mach.AssembleFormula(name, p, budget, func() mach.FormulaMachine {
		e := newEmitter(t.Level, layout)
		e.inFormula = true
		return &formulaEmitter{emitter: e}
	})
}

// formulaEmitter is the mach.FormulaMachine.
type formulaEmitter struct {
	*emitter
	poolSymbol string
}

// EnterFormula implements mach.FormulaMachine.
func (e *formulaEmitter) EnterFormula(poolSymbol string) {
	e.poolSymbol = poolSymbol
	e.pool.Offset(&mach.Constant{Width: 64, Lanes: []uint64{0}}) // so that there is a pool to point to
	e.Label(mach.Entry)
	e.loadRegisters()
}

func (e *formulaEmitter) loadRegisters() {
	e.emit("MOVQ", symbolic("job+0(FP)"), job)
	e.SetUp(e.poolSymbol)
	e.emit("MOVQ", at(job, mach.FormulaPos), position)
	e.emit("MOVQ", at(job, mach.FormulaColumns), columns)
	e.emit("MOVQ", at(job, mach.FormulaMemories), memories)
	e.emit("MOVL", imm(mach.FuelPasses), fuel)
}

// SetLimit implements mach.LoopMachine.
func (e *formulaEmitter) SetLimit(elements int) {
	e.emit("MOVQ", at(job, mach.FormulaEnd), lastBlock)
	e.emit("SUBQ", imm(elements), lastBlock)
}

// Head implements mach.LoopMachine.
func (e *formulaEmitter) Head(head mach.Label) {
	e.emit("PCALIGN", imm(32))
	e.Label(head)
}

// StoreColumn implements mach.FormulaMachine.
func (e *formulaEmitter) StoreColumn(index, copy int, from mach.Place) {
	w := e.Results[index].Width
	e.store(vector{from.Index, e.bytes(w)}, w, e.column(index, w).plus(copy*e.Lanes()*w.Bytes()))
}

// SpendFuel implements mach.FormulaMachine.
func (e *formulaEmitter) SpendFuel(head mach.Label) {
	oldJob, oldLimit := at(scratch, mach.SpareSlot), at(scratch, mach.SpareSlot+8)
	e.emit("DECL", fuel)
	e.emit("JNE", label(head))
	e.emit("MOVQ", position, at(job, mach.FormulaPos))
	e.emit("MOVQ", job, oldJob)
	e.emit("MOVQ", lastBlock, oldLimit)
	if e.vex() {
		e.emit("VZEROUPPER")
	}
	e.emit("CALL", symbolic(mach.PauseSymbol))
	e.loadRegisters()
	e.emit("MOVQ", oldLimit, lastBlock)
	e.emit("CMPQ", job, oldJob)
	e.emit("JNE", label(mach.Entry))
}

// LeaveFormula implements mach.FormulaMachine.
func (e *formulaEmitter) LeaveFormula() {
	e.emit("MOVQ", position, at(job, mach.FormulaPos))
	e.returnToCaller()
}

// Finish implements mach.Assembler. Users have no GNU as for asm2plan9s to run.
func (e *formulaEmitter) Finish(header string, returnsToCaller bool) string {
	code, err := e.finish(returnsToCaller)
	e.err = cmp.Or(e.err, err)
	for i, in := range code {
		if isFMA4(in) {
			code[i] = instr{op: fma4Directives(in)}
		}
	}
	return plan9(header, code)
}

// fetch loads an entry of one of the job's lists of addresses, and returns its register.
func (e *emitter) fetch(list gpr, index int) gpr {
	if entry := at(list, 8*index); e.addressInCX != entry {
		e.emit("MOVQ", entry, cx)
		e.addressInCX = entry
	}
	return cx
}

// column returns the address of the current element of a formula's operand.
func (e *emitter) column(index int, w ir.Width) memory {
	return memory{base: e.fetch(columns, index), index: position, scale: w.Bytes()}
}

// loadMemory reads the lanes one by one, and then merges neighbours until one register is left.
func (e *emitter) loadMemory(v *ir.Value) *mach.Value {
	w, offset := v.Width, v.Args[0]
	var offsets *mach.Value
	if offset.Op != ir.Const || offset.Imm > math.MaxInt32 {
		offsets = e.trace.Store(e.trace.Of(offset))
	}
	if !offset.Varies {
		return e.loadLane(v, offsets, 0, true)
	}
	var pieces []*mach.Value
	for lane := range e.Lanes() {
		pieces = append(pieces, e.loadLane(v, offsets, lane, e.evex()))
	}
	for e.evex() && len(pieces)*w.Bytes() < e.VectorBytes {
		pieces = append(pieces, pieces...) // the last merge puts the quarters in order
	}
	for filled := w.Bytes(); len(pieces) > 1; filled *= 2 {
		for i := range len(pieces) / 2 {
			pieces[i] = e.mergePieces(filled, pieces[2*i], pieces[2*i+1])
		}
		pieces = pieces[:len(pieces)/2]
	}
	return pieces[0]
}

// mergePieces puts the first bytes of y after those of x. With AVX-512, a piece of
// up to 16 bytes fills its register, and one of 32 has each half twice.
func (e *emitter) mergePieces(filled int, x, y *mach.Value) *mach.Value {
	const firstQuarters, evenQuarters = 0x00, 0x88
	bytes := 16
	if e.evex() {
		bytes = 64
	}
	switch {
	case filled == 4:
		return e.binary("VUNPCKLPS", bytes, x, y)
	case filled == 8:
		return e.binary("VUNPCKLPD", bytes, x, y)
	case !e.evex():
		return e.join(x, y)
	case filled == 32:
		return e.binary("VSHUFF64X2", 64, x, y, imm(evenQuarters))
	}
	return e.binary("VSHUFF64X2", 64, x, y, imm(firstQuarters))
}

// loadLane reads the element of one lane into the first lane of a register, or into all.
func (e *emitter) loadLane(v *ir.Value, offsets *mach.Value, lane int, everywhere bool) *mach.Value {
	inst := mach.Inst{Emit: func(o mach.Operands) {
		from, to := at(e.fetch(memories, v.Memory.Index), 0), vector{o.Dst.Index, e.VectorBytes}
		if offset := v.Args[0]; offsets == nil {
			from.offset = int(offset.Imm)
		} else {
			e.emit("MOV"+integerSizes[offset.Width], e.operand(o.Src[0], 0).(memory).plus(lane*offset.Width.Bytes()), ax)
			from.index, from.scale = ax, 1
		}
		if bits := ir.Width(8 * v.Imm); bits < 32 {
			e.emit("MOV"+integerSizes[bits]+"LZX", from, ax)
			from = at(scratch, mach.SpareSlot)
			e.emit("MOVL", ax, from)
		}
		if everywhere {
			e.broadcast(from, v.Width, to)
		} else {
			e.plain("VMOV"+pick(v.Width, "SS", "SD"), from, to.as(16))
		}
	}}
	if offsets != nil {
		inst.Src = []*mach.Value{offsets}
	}
	return e.trace.Define(mach.Vector, inst)
}

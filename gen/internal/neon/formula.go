package neon

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// The registers of a formula's kernel, beside those of every kernel.
const (
	columns, memories = "R19", "R20"
	fuel              = bodyAddress
)

// Formula implements mach.Target.
func (Target) Formula(name string, p *ir.Program) (*mach.FormulaKernel, error) {
	layout := mach.FormulaLayout(p, vectorBytes)
	return mach.AssembleFormula(name, p, mach.AmpleFormula, func() mach.FormulaMachine {
		e := newEmitter(layout)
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
	e.emit("MOVD job+0(FP), %s", job)
	e.SetUp(e.poolSymbol)
	e.emit("MOVD %d(%s), %s", mach.FormulaPos, job, position)
	e.emit("MOVD %d(%s), %s", mach.FormulaColumns, job, columns)
	e.emit("MOVD %d(%s), %s", mach.FormulaMemories, job, memories)
	e.emit("MOVD $%d, %s", mach.FuelPasses, fuel)
}

// SetLimit implements mach.LoopMachine.
func (e *formulaEmitter) SetLimit(elements int) {
	e.emit("MOVD %d(%s), %s", mach.FormulaEnd, job, lastBlock)
	e.emit("SUB $%d, %s", elements, lastBlock)
}

// Head implements mach.LoopMachine.
func (e *formulaEmitter) Head(head mach.Label) { e.Label(head) }

// StoreColumn implements mach.FormulaMachine.
func (e *formulaEmitter) StoreColumn(index, copy int, from mach.Place) {
	w := e.Results[index].Width
	e.emit("%s F%d, %d(%s)", e.moveOp(w), from.Index, copy*e.Lanes()*w.Bytes(), e.column(index, w))
}

// SpendFuel implements mach.FormulaMachine.
func (e *formulaEmitter) SpendFuel(head mach.Label) {
	e.emit("SUB $1, %s", fuel)
	e.emit("CBNZ %s, %s", fuel, head)
	e.emit("MOVD %s, %d(%s)", position, mach.FormulaPos, job)
	e.emit("STP (%s, %s), %d(%s)", job, lastBlock, mach.SpareSlot, scratch)
	e.emit("CALL %s", mach.PauseSymbol)
	e.loadRegisters()
	e.emit("LDP %d(%s), (R0, %s)", mach.SpareSlot, scratch, lastBlock)
	e.emit("CMP R0, %s", job)
	e.emit("BNE %s", mach.Entry)
}

// LeaveFormula implements mach.FormulaMachine.
func (e *formulaEmitter) LeaveFormula() {
	e.emit("MOVD %s, %d(%s)", position, mach.FormulaPos, job)
	e.Return()
}

// column points a register at the current element of a formula's operand, and returns it.
func (e *emitter) column(index int, w ir.Width) string {
	if e.columnInR6 != index+1 {
		e.emit("MOVD %d(%s), R6", 8*index, columns)
		e.emit("ADD %s<<%d, R6", position, bits.TrailingZeros(uint(w.Bytes())))
		e.columnInR6 = index + 1
	}
	return "R6"
}

var unsignedLoads = map[uint64]string{1: "MOVBU", 2: "MOVHU", 4: "MOVWU", 8: "MOVD"}

// loadMemory takes each lane through a general register.
func (e *emitter) loadMemory(v *ir.Value, offsets *mach.Value) *mach.Value {
	offset, registers := v.Args[0], []string{"R0", "R1", "R4", "R5"}[:e.Lanes()]
	if !offset.Varies {
		registers = registers[:1]
	}
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{offsets}, Emit: func(o mach.Operands) {
		e.emit("MOVD %d(%s), R2", 8*v.Memory.Index, memories)
		e.tableInR2 = nil
		for lane, r := range registers {
			e.emit("VMOV V%d.%s[%d], %s", o.Src[0].Index, laneNames[offset.Width], lane, r)
			e.emit("%s (R2)(%s), %[2]s", unsignedLoads[v.Imm], r)
		}
		e.emit("VDUP R0, V%d.%s", o.Dst.Index, arrangement(v.Width))
		for lane := 1; lane < len(registers); lane++ {
			e.emit("VMOV %s, V%d.%s[%d]", registers[lane], o.Dst.Index, laneNames[v.Width], lane)
		}
	}})
}

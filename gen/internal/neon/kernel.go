package neon

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// Target is the mach.Target for the neon level.
type Target struct{}

// Features implements mach.Target. FMIN and FMAX differ from ir's only for two zeros, for a NaN
// in the first place, and in that they quiet a signalling NaN.
func (Target) Features() ir.Features {
	return ir.Features{Fused: true, Half: true, Clamp: true, Round: true, Less64: true, LessUnsigned: true, Sar64: true}
}

var budget = mach.Budget{Main: mach.Ample.Main, Warm: mach.Ample.Warm, Deep: true}

// Kernel implements mach.Target.
func (Target) Kernel(name string, p *ir.Program) (*mach.Kernel, error) {
	layout := mach.LayoutOf(p, vectorBytes)
	plan := mach.Choose(p, budget, func() mach.Counter { return newEmitter(layout) })
	return mach.Assemble(newEmitter(layout), layout, name, p, plan)
}

// SetUp implements mach.Assembler.
func (e *emitter) SetUp(poolSymbol string) {
	e.SetUpPool(poolSymbol)
	e.emit("ADD $%d, RSP, %s", vectorBytes, scratch) // past the saved link register
}

// SetUpPool implements mach.FoldMachine.
func (e *emitter) SetUpPool(poolSymbol string) {
	if !e.pool.Empty() {
		e.emit("MOVD $%s(SB), %s", poolSymbol, pool)
	}
}

// EnterLoop implements mach.Assembler.
func (e *emitter) EnterLoop(poolSymbol, body string) {
	e.emit("MOVD job+0(FP), %s", job)
	e.SetUp(poolSymbol)
	e.emit("MOVD $%s, %s", body, bodyAddress)
}

// FrameSize implements mach.Assembler.
func (e *emitter) FrameSize(slots int) int { return (max(slots, 1) + 1) * vectorBytes }

// Data implements mach.Assembler.
func (e *emitter) Data() (*mach.ConstantPool, []*ir.Table) { return e.pool, e.tables }

// Err implements mach.Assembler.
func (e *emitter) Err() error { return e.err }

// locate puts the address of the current element of the Job operand at offset
// in a register, and overwrites R0.
func (e *emitter) locate(offset int, w ir.Width, into string) {
	index := position
	e.emit("MOVD %d(%s), %s", offset, job, into)
	if e.Wraps() {
		index = "R0"
		e.emit("MOVD %d(%s), R0", offset+mach.OperandWrap, job)
		e.emit("AND %s, R0", position)
	}
	e.emit("ADD %s<<%d, %s", index, bits.TrailingZeros(uint(w.Bytes())), into)
}

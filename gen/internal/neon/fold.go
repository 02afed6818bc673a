package neon

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// foldMachine is the mach.FoldMachine of the neon level.
type foldMachine struct{ *emitter }

var foldCounters = [...]string{mach.GroupsLeft: position, mach.PiecesLeft: lastBlock}

// VectorBytes implements mach.FoldTarget.
func (Target) VectorBytes() int { return vectorBytes }

// FoldMachine implements mach.FoldTarget.
func (Target) FoldMachine(layout mach.Layout) mach.FoldMachine {
	return foldMachine{newEmitter(layout)}
}

func (m foldMachine) LoadParameters() {
	for i := range m.Arguments {
		m.emit("MOVD %s, %s", mach.FoldAddresses[i], argumentRegisters[i])
	}
	m.emit("MOVD %s, %s", mach.FoldCount, foldCounters[mach.GroupsLeft])
}

func (m foldMachine) StoreArgument(to, from mach.Place) {
	m.emit("FMOVQ F%d, %d(%s)", from.Index, to.Copy*vectorBytes, argumentRegisters[to.Index])
}

func (m foldMachine) AdvanceArgument(argument, bytes int) {
	m.emit("ADD $%d, %s", bytes, argumentRegisters[argument])
}

// PrefetchArgument leaves that to the hardware, as the other loops of this level do.
func (foldMachine) PrefetchArgument(_, _ int) {}

func (m foldMachine) SetCounter(c mach.FoldCounter, to int) {
	m.emit("MOVD $%d, %s", to, foldCounters[c])
}

func (m foldMachine) SplitCount() {
	groups, rows := foldCounters[mach.GroupsLeft], foldCounters[mach.PiecesLeft]
	m.emit("AND $%d, %s, %s", abi.FoldRows-1, groups, rows)
	m.emit("LSR $%d, %s", bits.TrailingZeros(abi.FoldRows), groups)
}

func (m foldMachine) JumpIfZero(c mach.FoldCounter, to mach.Label) {
	m.emit("CBZ %s, %s", foldCounters[c], to)
}

func (m foldMachine) CountDown(c mach.FoldCounter, to mach.Label) {
	m.emit("SUBS $1, %s", foldCounters[c])
	m.emit("BNE %s", to)
}

func (m foldMachine) AddVector(sum, x mach.Place) {
	m.vector(fadd, m.Widest, sum.Index, sum.Index, x.Index)
}

func (m foldMachine) MoveUpperHalf(dst, src mach.Place, bytes int) {
	tileMachine{emitter: m.emitter}.UpperHalf(tiles.Vec{Index: dst.Index}, tiles.Vec{Index: src.Index, Bytes: bytes})
}

func (m foldMachine) StoreResult(register mach.Place) {
	m.emit("FMOV%s F%d, %s", pick(m.Widest, "S", "D"), register.Index, mach.FoldResult)
}

func (m foldMachine) ReturnToGo() { m.Return() }

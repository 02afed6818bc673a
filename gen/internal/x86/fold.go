package x86

import (
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// foldMachine is the mach.FoldMachine of the x86 levels.
type foldMachine struct{ *emitter }

var foldCounters = [...]gpr{mach.GroupsLeft: position, mach.PiecesLeft: lastBlock}

// VectorBytes implements mach.FoldTarget.
func (t Target) VectorBytes() int { return t.Level.Widest().Bytes() }

// FoldMachine implements mach.FoldTarget.
func (t Target) FoldMachine(layout mach.Layout) mach.FoldMachine {
	return foldMachine{newEmitter(t.Level, layout)}
}

func (m foldMachine) LoadParameters() {
	for i := range m.Arguments {
		m.emit("MOVQ", symbolic(mach.FoldAddresses[i]), argumentRegisters[i])
	}
	m.emit("MOVQ", symbolic(mach.FoldCount), foldCounters[mach.GroupsLeft])
}

func (m foldMachine) StoreArgument(to, from mach.Place) {
	m.store(m.whole(from), m.Widest, m.operand(to, m.VectorBytes).(memory))
}

func (m foldMachine) AdvanceArgument(argument, bytes int) {
	m.emit("ADDQ", imm(bytes), argumentRegisters[argument])
}

func (m foldMachine) PrefetchArgument(argument, vectors int) {
	m.prefetch(at(argumentRegisters[argument], 0), m.Arguments[argument], vectors)
}

func (m foldMachine) SetCounter(c mach.FoldCounter, to int) { m.emit("MOVL", imm(to), foldCounters[c]) }

func (m foldMachine) SplitCount() {
	groups, rows := foldCounters[mach.GroupsLeft], foldCounters[mach.PiecesLeft]
	m.emit("MOVQ", groups, rows)
	m.emit("SHRQ", imm(bits.TrailingZeros(abi.FoldRows)), groups)
	m.emit("ANDQ", imm(abi.FoldRows-1), rows)
}

func (m foldMachine) JumpIfZero(c mach.FoldCounter, to mach.Label) {
	m.emit("TESTQ", foldCounters[c], foldCounters[c])
	m.emit("JEQ", label(to))
}

func (m foldMachine) CountDown(c mach.FoldCounter, to mach.Label) {
	m.emit("DECQ", foldCounters[c])
	m.emit("JNE", label(to))
}

func (m foldMachine) whole(register mach.Place) vector { return vector{register.Index, m.VectorBytes} }

func (m foldMachine) AddVector(sum, x mach.Place) {
	m.merge("VADD"+pick(m.Widest, "PS", "PD"), m.whole(x), m.whole(sum), m.whole(sum))
}

func (m foldMachine) MoveUpperHalf(dst, src mach.Place, bytes int) {
	tileMachine{emitter: m.emitter}.UpperHalf(tiles.Vec{Index: dst.Index, Bytes: bytes / 2}, tiles.Vec{Index: src.Index, Bytes: bytes})
}

func (m foldMachine) StoreResult(register mach.Place) {
	m.plain(moveOf(m.Widest.Bytes()), vector{register.Index, 16}, symbolic(mach.FoldResult))
}

func (m foldMachine) ReturnToGo() { m.returnToCaller() }

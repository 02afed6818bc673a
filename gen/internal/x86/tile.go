package x86

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// tileMachine is the tiles.Machine of the x86 levels. Only a tall tile goes beyond the first
// 16 vector registers, as the narrow forms of the others need AVX512VL.
type tileMachine struct {
	*emitter
	step tiles.Step
}

// tileTemp is the vector register that tiles.Machine keeps for itself. The routines that fill a tall tile need none.
const tileTemp = 15

var tileRegisters = [...]gpr{ax, "BX", cx, dx, si, di, "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", framePointer}

// framePointer is free in a routine with a frame, for which the assembler saves it.
const framePointer gpr = "BP"

// TileMachine returns the machine that builds a step's matrix kernels.
func (t Target) TileMachine(step tiles.Step) tiles.Machine {
	bytes := t.Level.Widest().Bytes()
	if step.Arithmetic == tiles.Pairs && t.Level != isa.AVX2 && t.Level != isa.AVX512 {
		bytes = max(16, bytes/2) // the widest vectors have no 16-bit integers
	}
	return tileMachine{newEmitter(t.Level, mach.Layout{VectorBytes: bytes, Widest: step.Width}), step}
}

// Geometry gives 12 sums, which keep two FMA ports busy for up to 6 cycles of latency. With 32
// registers the tile is twice as tall, so that it reads B half as often, and leaves the load ports some room.
func (m tileMachine) Geometry() tiles.Geometry {
	if m.level == isa.AVX512 && m.step.Arithmetic == tiles.Fused {
		return tiles.Geometry{Rows: 12, RowsPerBase: 6, VectorBytes: m.VectorBytes, Registers: len(tileRegisters), Scaled: true}
	}
	const withoutFramePointer = len(tileRegisters) - 1
	return tiles.Geometry{Rows: 6, RowsPerBase: 6, VectorBytes: m.VectorBytes, Registers: withoutFramePointer, Scaled: true}
}

func (m tileMachine) Begin()  { m.emit("MOVQ", symbolic("job+0(FP)"), tileRegisters[tiles.Job]) }
func (m tileMachine) Return() { m.returnToCaller() }
func (m tileMachine) Align()  { m.emit("PCALIGN", imm(64)) }

func (m tileMachine) End(symbol string) (string, error) {
	code, err := m.finish(true)
	frame := "$0-8"
	if slices.ContainsFunc(code, func(in instr) bool { return slices.Contains(in.args, operand(framePointer)) }) {
		frame = "$8-8"
	}
	return plan9("·"+symbol+"(SB), NOSPLIT, "+frame, code), err
}

func tileMemory(a tiles.Address) memory {
	address := at(tileRegisters[a.Base], a.Offset)
	if a.Scale != 0 {
		address.index, address.scale = tileRegisters[a.Index], a.Scale
	}
	return address
}

func (m tileMachine) Load(dst tiles.Reg, from tiles.Address) {
	m.emit("MOVQ", tileMemory(from), tileRegisters[dst])
}

func (m tileMachine) Locate(dst tiles.Reg, of tiles.Address) {
	switch to := tileRegisters[dst]; of {
	case tiles.Address{Base: of.Base}:
		m.emit("MOVQ", tileRegisters[of.Base], to)
	case tiles.Address{Base: dst, Offset: of.Offset}:
		m.emit("ADDQ", imm(of.Offset), to)
	case tiles.Address{Base: dst, Index: of.Index, Scale: 1}:
		m.emit("ADDQ", tileRegisters[of.Index], to)
	default:
		m.emit("LEAQ", tileMemory(of), to)
	}
}

func (m tileMachine) Subtract(dst, src tiles.Reg) {
	m.emit("SUBQ", tileRegisters[src], tileRegisters[dst])
}

func (m tileMachine) Min(dst, src tiles.Reg) {
	m.emit("CMPQ", tileRegisters[dst], tileRegisters[src])
	m.emit("CMOVQGT", tileRegisters[src], tileRegisters[dst])
}

func (m tileMachine) Branch(r tiles.Reg, c tiles.Condition, with int, to mach.Label) {
	m.emit("CMPQ", tileRegisters[r], imm(with))
	m.emit("J"+c.String(), label(to))
}

func (m tileMachine) Count(r tiles.Reg, by int, c tiles.Condition, to mach.Label) {
	m.emit("SUBQ", imm(by), tileRegisters[r])
	m.emit("J"+c.String(), label(to))
}

func (m tileMachine) Prefetch(a tiles.Address) { m.emit("PREFETCHT0", tileMemory(a)) }

func tileVector(v tiles.Vec) vector { return vector{v.Index, max(16, v.Bytes)} }

func moveOf(bytes int) string {
	switch bytes {
	case 4:
		return "VMOVSS"
	case 8:
		return "VMOVSD"
	}
	return "VMOVUPS"
}

func (m tileMachine) LoadVector(dst tiles.Vec, from tiles.Address) {
	m.plain(moveOf(dst.Bytes), tileMemory(from), tileVector(dst))
}

func (m tileMachine) StoreVector(to tiles.Address, src tiles.Vec) {
	m.plain(moveOf(src.Bytes), tileVector(src), tileMemory(to))
}

func (m tileMachine) LoadFactor(dst tiles.Vec, from tiles.Address) {
	switch w, to := m.step.Width, tileVector(dst); {
	case dst.Bytes == w.Bytes():
		m.LoadVector(dst, from)
	case w == 64 && to.bytes == 16 && m.level >= isa.SSE4:
		m.plain("VMOVDDUP", tileMemory(from), to)
	case m.vex():
		m.emit("VBROADCAST"+pick(w, "SS", "SD"), tileMemory(from), to)
	case w == 64:
		m.emit("MOVSD", tileMemory(from), to)
		m.emit("UNPCKLPD", to, to)
	default:
		m.emit("MOVSS", tileMemory(from), to)
		m.emit("PSHUFD", imm(0), to, to)
	}
}

func (m tileMachine) LoadRepeated(dst tiles.Vec, from tiles.Address) {
	m.plain(map[int]string{16: "VMOVUPS", 32: "VBROADCASTF128", 64: "VBROADCASTF32X4"}[dst.Bytes], tileMemory(from), tileVector(dst))
}

func (m tileMachine) Zero(v tiles.Vec) {
	low := vector{v.Index, 16}
	m.merge("VXORPS", low, low, low)
}

// binary sets dst to x op y, with the copy that SSE needs.
func (m tileMachine) binary(op string, dst, x, y vector, immediate ...operand) {
	if !m.vex() && dst != x {
		m.emit("MOVAPS", x, dst)
		x = dst
	}
	m.merge(op, append(immediate, y, x, dst)...)
}

func (m tileMachine) packed(op string) string { return op + pick(m.step.Width, "PS", "PD") }

func (m tileMachine) Compute(op tiles.Op, dst, x, y tiles.Vec) {
	name := [...]string{
		tiles.Add: m.packed("VADD"), tiles.Mul: m.packed("VMUL"),
		tiles.ZipLow32: "VUNPCKLPS", tiles.ZipHigh32: "VUNPCKHPS", tiles.ZipLow64: "VUNPCKLPD", tiles.ZipHigh64: "VUNPCKHPD",
	}[op]
	if m.step.Arithmetic == tiles.Pairs && op <= tiles.Mul {
		name = [...]string{tiles.Add: "VPADDD", tiles.Mul: "VPMADDWD"}[op]
	}
	if !m.vex() && name == "VPMADDWD" {
		name = "VPMADDWL" // as Go spells its SSE form
	}
	m.binary(name, tileVector(dst), tileVector(x), tileVector(y))
}

func (m tileMachine) MulAdd(sum, x, y tiles.Vec) {
	switch {
	case m.step.Arithmetic != tiles.Fused:
		m.mulThenAdd(sum, tiles.Vec{Index: tileTemp, Bytes: sum.Bytes}, x, y)
	case m.level == isa.AVXFMA4:
		m.emit(m.packed("VFMADD"), tileVector(sum), tileVector(y), tileVector(x), tileVector(sum))
	default:
		m.emit(m.packed("VFMADD231"), tileVector(y), tileVector(x), tileVector(sum))
	}
}

func (m tileMachine) mulThenAdd(sum, product, x, y tiles.Vec) {
	m.Compute(tiles.Mul, product, x, y)
	m.Compute(tiles.Add, sum, sum, product)
}

// MulAddRow spares SSE a copy, by putting the second product in the factor's place.
func (m tileMachine) MulAddRow(sums, row [2]tiles.Vec, factor tiles.Vec) {
	m.MulAdd(sums[0], row[0], factor)
	if m.vex() {
		m.MulAdd(sums[1], row[1], factor)
	} else {
		m.mulThenAdd(sums[1], factor, factor, row[1])
	}
}

func (tileMachine) Arrange([2]tiles.Vec) {}

func (m tileMachine) UpperHalf(dst, src tiles.Vec) {
	const secondWord, secondPair = 0x55, 0xee
	switch from, to := tileVector(src), tileVector(dst); src.Bytes {
	case 64:
		m.emit("VEXTRACTF64X4", imm(1), from, to)
	case 32:
		m.emit("VEXTRACTF128", imm(1), from, to)
	case 16:
		m.plain("VPSHUFD", imm(secondPair), from, to)
	default:
		m.plain("VPSHUFD", imm(secondWord), from, to)
	}
}

func (m tileMachine) SwapPairs(dst, src tiles.Vec) {
	order := imm(0b10_11_00_01)
	if m.step.Width == 64 {
		order = 0b01_00_11_10
	}
	m.binary("VSHUFPS", tileVector(dst), tileVector(src), tileVector(src), order)
}

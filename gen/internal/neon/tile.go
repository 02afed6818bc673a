package neon

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
)

// tileMachine is the tiles.Machine of the neon level. A tiles.Reg is the
// register of that number.
type tileMachine struct {
	*emitter
	step tiles.Step
}

const (
	// tileRegisters stops short of R18, which is the platform's.
	tileRegisters           = 18
	addressTemp   tiles.Reg = 19
	tileTemp                = 31
)

// The forms with a factor take it from the first lane of their last register.
var (
	fmulFactor = map[ir.Width]opcode{32: {"fmul", 0x4f809000, false}, 64: {"fmul", 0x4fc09000, false}}
	fmlaFactor = map[ir.Width]opcode{32: {"fmla", 0x4f801000, false}, 64: {"fmla", 0x4fc01000, false}}
	// smlalFactor has the lower and the upper four int16, by a factor's first and second.
	smlalFactor = [2][2]opcode{
		{{"smlal", 0x0f402000, false}, {"smlal", 0x0f502000, false}},
		{{"smlal2", 0x4f402000, false}, {"smlal2", 0x4f502000, false}},
	}
)

// TileMachine returns the machine that builds a step's matrix kernels.
func (Target) TileMachine(step tiles.Step) tiles.Machine {
	return tileMachine{newEmitter(mach.Layout{VectorBytes: vectorBytes, Widest: step.Width}), step}
}

// Geometry gives 16 sums, which keep four FMA pipes busy for 4 cycles of latency.
func (tileMachine) Geometry() tiles.Geometry {
	return tiles.Geometry{Rows: 8, RowsPerBase: 8, VectorBytes: vectorBytes, Registers: tileRegisters}
}

func (m tileMachine) Begin() { m.emit("MOVD job+0(FP), R%d", tiles.Job) }
func (m tileMachine) Align() { m.emit("PCALIGN $32") }

func (m tileMachine) End(symbol string) (string, error) {
	return m.Finish("·"+symbol+"(SB), NOSPLIT, $0-8", true), m.err
}

// memory returns an operand for an address, which has an index or an offset but not both.
func (m tileMachine) memory(a tiles.Address) string {
	if a.Scale == 1 && a.Offset == 0 {
		return fmt.Sprintf("(R%d)(R%d)", a.Base, a.Index)
	}
	return m.based(a)
}

// based returns an operand without an index.
func (m tileMachine) based(a tiles.Address) string {
	if a.Scale != 0 {
		m.Locate(addressTemp, tiles.Address{Base: a.Base, Index: a.Index, Scale: a.Scale})
		a.Base = addressTemp
	}
	return fmt.Sprintf("%d(R%d)", a.Offset, a.Base)
}

func (m tileMachine) Load(dst tiles.Reg, from tiles.Address) {
	m.emit("MOVD %s, R%d", m.memory(from), dst)
}

func (m tileMachine) Locate(dst tiles.Reg, of tiles.Address) {
	if of.Scale != 0 {
		m.emit("ADD R%d<<%d, R%d, R%d", of.Index, bits.TrailingZeros(uint(of.Scale)), of.Base, dst)
		of.Base = dst
	}
	switch {
	case of.Offset < 0:
		m.emit("SUB $%d, R%d, R%d", -of.Offset, of.Base, dst)
	case of.Offset > 0:
		m.emit("ADD $%d, R%d, R%d", of.Offset, of.Base, dst)
	case of.Base != dst:
		m.emit("MOVD R%d, R%d", of.Base, dst)
	}
}

func (m tileMachine) Subtract(dst, src tiles.Reg) { m.emit("SUB R%d, R%d", src, dst) }

func (m tileMachine) Min(dst, src tiles.Reg) {
	m.emit("CMP R%d, R%d", src, dst)
	m.emit("CSEL GT, R%d, R%d, R%[2]d", src, dst)
}

func (m tileMachine) Branch(r tiles.Reg, c tiles.Condition, with int, to mach.Label) {
	if with < 0 {
		m.emit("CMN $%d, R%d", -with, r)
	} else {
		m.emit("CMP $%d, R%d", with, r)
	}
	m.emit("B%s %s", c, to)
}

func (m tileMachine) Count(r tiles.Reg, by int, c tiles.Condition, to mach.Label) {
	if by < 0 {
		m.emit("ADDS $%d, R%d", -by, r)
	} else {
		m.emit("SUBS $%d, R%d", by, r)
	}
	m.emit("B%s %s", c, to)
}

// Prefetch rounds the offset down to what the instruction can hold.
func (m tileMachine) Prefetch(a tiles.Address) {
	a.Offset &^= 7
	m.emit("PRFM %s, PLDL1KEEP", m.based(a))
}

var tileMoves = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}

// movedByIndex emits the load or store of 16 bytes at an indexed address, which
// Go's assembler lacks, and reports whether the move is one of those.
func (m tileMachine) movedByIndex(name string, word uint32, v tiles.Vec, a tiles.Address) bool {
	if v.Bytes != vectorBytes || a.Scale != 1 || a.Offset != 0 {
		return false
	}
	word |= uint32(a.Index)<<16 | uint32(a.Base)<<5 | uint32(v.Index)
	want := fmt.Sprintf("%s q%d, [x%d,x%d]", name, v.Index, a.Base, a.Index)
	if decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word)); err != nil || arm64asm.GNUSyntax(decoded) != want {
		m.err = cmp.Or(m.err, fmt.Errorf("%s encodes as %#08x, which is %s", want, word, decoded))
	}
	m.emit("WORD $%#08x // %s", word, want)
	return true
}

func (m tileMachine) LoadVector(dst tiles.Vec, from tiles.Address) {
	if !m.movedByIndex("ldr", 0x3ce06800, dst, from) {
		m.emit("%s %s, F%d", tileMoves[dst.Bytes], m.memory(from), dst.Index)
	}
}

func (m tileMachine) StoreVector(to tiles.Address, src tiles.Vec) {
	if !m.movedByIndex("str", 0x3ca06800, src, to) {
		m.emit("%s F%d, %s", tileMoves[src.Bytes], src.Index, m.memory(to))
	}
}

func (m tileMachine) LoadFactor(dst tiles.Vec, from tiles.Address) {
	m.LoadVector(tiles.Vec{Index: dst.Index, Bytes: m.step.Width.Bytes()}, from)
}

func (m tileMachine) LoadRepeated(dst tiles.Vec, from tiles.Address) { m.LoadVector(dst, from) }

func (m tileMachine) Zero(v tiles.Vec) { m.emit("VMOVI $0, V%d.B16", v.Index) }

func (m tileMachine) Compute(op tiles.Op, dst, x, y tiles.Vec) {
	code, w := [...]opcode{
		tiles.Add: fadd, tiles.Mul: fmul, tiles.ZipLow32: zip1, tiles.ZipHigh32: zip2, tiles.ZipLow64: zip1, tiles.ZipHigh64: zip2,
	}[op], m.step.Width
	switch {
	case y.Factor:
		code = fmulFactor[w]
	case op == tiles.Add && m.step.Arithmetic == tiles.Pairs:
		code = add
	}
	m.vector(code, w, dst.Index, x.Index, y.Index)
}

func (m tileMachine) MulAdd(sum, x, y tiles.Vec) {
	switch w := m.step.Width; {
	case m.step.Arithmetic == tiles.Unfused:
		product := tiles.Vec{Index: tileTemp}
		m.Compute(tiles.Mul, product, x, y)
		m.Compute(tiles.Add, sum, sum, product)
	case y.Factor:
		m.vector(fmlaFactor[w], w, sum.Index, x.Index, y.Index)
	default:
		m.vector(fmla, w, sum.Index, x.Index, y.Index)
	}
}

// Arrange gathers the first int16 of all eight pairs in tileTemp, and the second in row[1].
func (m tileMachine) Arrange(row [2]tiles.Vec) {
	if m.step.Arithmetic == tiles.Pairs {
		m.emit("VUZP1 V%d.H8, V%d.H8, V%d.H8", row[1].Index, row[0].Index, tileTemp)
		m.emit("VUZP2 V%d.H8, V%d.H8, V%[1]d.H8", row[1].Index, row[0].Index)
	}
}

func (m tileMachine) MulAddRow(sums, row [2]tiles.Vec, factor tiles.Vec) {
	for i, sum := range sums {
		if m.step.Arithmetic != tiles.Pairs {
			m.MulAdd(sum, row[i], factor)
			continue
		}
		m.vector(smlalFactor[i][0], 32, sum.Index, tileTemp, factor.Index)
		m.vector(smlalFactor[i][1], 32, sum.Index, row[1].Index, factor.Index)
	}
}

func (m tileMachine) UpperHalf(dst, src tiles.Vec) {
	m.emit("VEXT $%d, V%d.B16, V%[2]d.B16, V%d.B16", src.Bytes/2, src.Index, dst.Index)
}

func (m tileMachine) SwapPairs(dst, src tiles.Vec) {
	if m.step.Width == 64 {
		m.UpperHalf(dst, src)
	} else {
		m.emit("VREV64 V%d.S4, V%d.S4", src.Index, dst.Index)
	}
}

func (m tileMachine) Widen(to, from tiles.Address) {
	m.LoadVector(tiles.Vec{Index: 1, Bytes: 8}, from)
	m.emit("VUXTL V1.B8, V1.H8")
	m.emit("VSUB V0.H8, V1.H8, V1.H8")
	m.StoreVector(to, tiles.Vec{Index: 1, Bytes: vectorBytes})
}

// Requantize needs no upper bound, since the conversion and every narrowing saturate.
func (m tileMachine) Requantize(to, from tiles.Address) {
	const x = 4
	for half, narrow := range []opcode{{"sqxtn", 0x0ea14800, false}, {"sqxtn2", 0x4ea14800, false}} {
		m.LoadVector(tiles.Vec{Index: x + half, Bytes: 8}, tiles.Address{Base: from.Base, Offset: from.Offset + 8*half})
		m.vector(sxtl, 32, x+half, x+half)
		m.vector(scvtf, 64, x+half, x+half)
		for constant, op := range []opcode{fadd, fmul, fadd} {
			m.vector(op, 64, x+half, x+half, constant)
		}
		m.vector(fcvtzs, 64, x+half, x+half)
		m.vector(narrow, 32, x, x+half)
	}
	m.vector(opcode{"sqxtun", 0x2e612800, false}, 32, x, x)
	m.vector(opcode{"uqxtn", 0x2e214800, false}, 32, x, x)
	m.StoreVector(to, tiles.Vec{Index: x, Bytes: 4})
}

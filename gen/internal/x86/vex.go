package x86

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// fma4Opcodes holds those of the forms on float32. Those on float64 are one higher.
var fma4Opcodes = map[string]byte{"VFMADD": 0x68, "VFMSUB": 0x6c, "VFNMADD": 0x78, "VFNMSUB": 0x7c}

var registerNumbers = []gpr{ax, cx, dx, "BX", "SP", "BP", si, di, "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}

// encodeFMA4 returns the bytes of dst = a*b + c, where b or c may be in memory.
func encodeFMA4(in instr) []byte {
	c, b, a, dst := in.args[0], in.args[1], in.args[2].(vector), in.args[3].(vector)
	const threeByteVEX, map0F3A, prefix66 = 0xc4, 0x03, 0x01
	opcode := fma4Opcodes[in.op[:len(in.op)-2]]
	if strings.HasSuffix(in.op, "PD") {
		opcode++
	}
	// VEX.W says which of the two is the ModRM operand. The other is named by the last byte.
	wide, modRM, last := 1, c, b
	if _, inMemory := b.(memory); inMemory {
		wide, modRM, last = 0, b, c
	}
	address, base, index := encodeAddress(dst.index, modRM)
	extensions := dst.index>>3<<2 | index>>3<<1 | base>>3
	return slices.Concat([]byte{
		threeByteVEX, byte(^extensions<<5 | map0F3A), byte(wide<<7 | ^a.index&15<<3 | dst.bytes/32<<2 | prefix66), opcode,
	}, address, []byte{byte(last.(vector).index << 4)})
}

// encodeAddress returns the ModRM byte and what follows it, and the registers that it names.
func encodeAddress(register int, o operand) (bytes []byte, base, index int) {
	const direct, byteOffset, longOffset, hasSIB, noIndex = 3, 1, 2, 4, 4
	field := func(top, middle, bottom int) byte { return byte(top<<6 | middle&7<<3 | bottom&7) }
	m, inMemory := o.(memory)
	if !inMemory {
		return []byte{field(direct, register, o.(vector).index)}, o.(vector).index, 0
	}
	base, index = slices.Index(registerNumbers, m.base), noIndex
	scale := 0
	if m.index != "" {
		index, scale = slices.Index(registerNumbers, m.index), slices.Index([]int{1, 2, 4, 8}, m.scale)
	}
	if m.offset == int(int8(m.offset)) {
		return []byte{field(byteOffset, register, hasSIB), field(scale, index, base), byte(m.offset)}, base, index
	}
	return binary.LittleEndian.AppendUint32([]byte{field(longOffset, register, hasSIB), field(scale, index, base)}, uint32(m.offset)), base, index
}

// fma4Directives returns a line that Go's assembler takes, with the instruction in a comment.
func fma4Directives(in instr) string {
	bytes := encodeFMA4(in)
	directives := []string{fmt.Sprintf("LONG $%#08x", binary.LittleEndian.Uint32(bytes))}
	for _, b := range bytes[4:] {
		directives = append(directives, fmt.Sprintf("BYTE $%#02x", b))
	}
	return strings.Join(directives, "; ") + " // " + strings.TrimSpace(in.String())
}

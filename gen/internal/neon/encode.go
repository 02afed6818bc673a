// Package neon is the back end for ARMv8.0 Advanced SIMD.
package neon

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// opcode is a vector instruction with zeros in its register fields. Go's
// assembler lacks nearly all of them, so they are emitted as words.
type opcode struct {
	name  string
	bits  uint32 // for 32-bit lanes
	sized bool   // bits 22 and 23 select other lanes
}

var (
	fadd, fsub   = opcode{"fadd", 0x4e20d400, true}, opcode{"fsub", 0x4ea0d400, true}
	fmul, fdiv   = opcode{"fmul", 0x6e20dc00, true}, opcode{"fdiv", 0x6e20fc00, true}
	fmla, fmls   = opcode{"fmla", 0x4e20cc00, true}, opcode{"fmls", 0x4ea0cc00, true}
	fneg, fsqrt  = opcode{"fneg", 0x6ea0f800, true}, opcode{"fsqrt", 0x6ea1f800, true}
	fcmeq, fcmge = opcode{"fcmeq", 0x4e20e400, true}, opcode{"fcmge", 0x6e20e400, true}
	fcmgt, fabs  = opcode{"fcmgt", 0x6ea0e400, true}, opcode{"fabs", 0x4ea0f800, true}
	facge, facgt = opcode{"facge", 0x6e20ec00, true}, opcode{"facgt", 0x6ea0ec00, true}
	fmin, fmax   = opcode{"fmin", 0x4ea0f400, true}, opcode{"fmax", 0x4e20f400, true}
	fmaxnm       = opcode{"fmaxnm", 0x4e20c400, true}
	fminnm       = opcode{"fminnm", 0x4ea0c400, true}
	fcvtl, fcvtn = opcode{"fcvtl", 0x0e617800, false}, opcode{"fcvtn", 0x0e616800, false}
	scvtf        = opcode{"scvtf", 0x4e21d800, true}
	fcvtzs       = opcode{"fcvtzs", 0x4ea1b800, true}
	frint        = [...]opcode{
		ir.ToEven: {"frintn", 0x4e218800, true}, ir.Down: {"frintm", 0x4e219800, true},
		ir.Up: {"frintp", 0x4ea18800, true}, ir.ToZero: {"frintz", 0x4ea19800, true},
	}

	add, sub   = opcode{"add", 0x4ea08400, true}, opcode{"sub", 0x6ea08400, true}
	and, bic   = opcode{"and", 0x4e201c00, false}, opcode{"bic", 0x4e601c00, false}
	orr, eor   = opcode{"orr", 0x4ea01c00, false}, opcode{"eor", 0x6e201c00, false}
	bsl, mvn   = opcode{"bsl", 0x6e601c00, false}, opcode{"mvn", 0x6e205800, false}
	bit, bif   = opcode{"bit", 0x6ea01c00, false}, opcode{"bif", 0x6ee01c00, false}
	cmgt, cmhi = opcode{"cmgt", 0x4ea03400, true}, opcode{"cmhi", 0x6ea03400, true}
	cmeq, cmlt = opcode{"cmeq", 0x6ea08c00, true}, opcode{"cmlt", 0x4ea0a800, true}
	cmtst      = opcode{"cmtst", 0x4ea08c00, true}
	uxtl, sxtl = opcode{"uxtl", 0x2f20a400, false}, opcode{"sxtl", 0x0f20a400, false}
	zip1, zip2 = opcode{"zip1", 0x4e803800, true}, opcode{"zip2", 0x4e807800, true}
	xtn, uzp2  = opcode{"xtn", 0x0ea12800, false}, opcode{"uzp2", 0x4e805800, true}

	mul, umull = opcode{"mul", 0x4ea09c00, true}, opcode{"umull", 0x2ea0c000, false}

	// shorts have 16-bit lanes on one side at least.
	shorts = map[ir.Op]opcode{
		ir.HalfToFloat: {"fcvtl", 0x0e217800, false}, ir.FloatToHalf: {"fcvtn", 0x0e216800, false},
		ir.ZeroExtend: {"uxtl", 0x2f10a400, false}, ir.SignExtend: {"sxtl", 0x0f10a400, false},
		ir.Truncate: {"xtn", 0x0e612800, false}, ir.MulShort: mul,
		ir.AddSaturated: {"sqadd", 0x4ea00c00, true}, ir.AddSaturatedUnsigned: {"uqadd", 0x6ea00c00, true},
		ir.SubSaturated: {"sqsub", 0x4ea02c00, true}, ir.SubSaturatedUnsigned: {"uqsub", 0x6ea02c00, true},
		ir.Min: {"smin", 0x4ea06c00, true}, ir.MinUnsigned: {"umin", 0x6ea06c00, true},
		ir.Max: {"smax", 0x4ea06400, true}, ir.MaxUnsigned: {"umax", 0x6ea06400, true},
	}
	xtnToBytes = opcode{"xtn", 0x0e212800, false}
)

func shiftOpcode(op ir.Op, w ir.Width, count uint64) opcode {
	right := uint32(2*uint64(w)-count) << 16
	switch op {
	case ir.Shl:
		return opcode{"shl", 0x4f005400 | uint32(uint64(w)+count)<<16, false}
	case ir.Shr:
		return opcode{"ushr", 0x6f000400 | right, false}
	}
	return opcode{"sshr", 0x4f000400 | right, false}
}

// shiftAndAddOpcode adds an unsigned shift to the right to its destination.
func shiftAndAddOpcode(w ir.Width, count uint64) opcode {
	const accumulates = 0x1000
	return opcode{"usra", shiftOpcode(ir.Shr, w, count).bits | accumulates, false}
}

var registerName = regexp.MustCompile(`\bv(\d+)\.`)

// encode returns the WORD for op on the registers d, n and perhaps m, with its
// disassembly beside it. It fails unless that is the instruction that was meant.
func encode(op opcode, w ir.Width, registers ...int) (string, error) {
	word := op.bits
	if op.sized {
		word ^= map[ir.Width]uint32{16: 3, 64: 1}[w] << 22
	}
	for i, r := range registers {
		word |= uint32(r) << [...]int{0, 5, 16}[i]
	}
	decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
	if err != nil {
		return "", fmt.Errorf("%s encodes as %#08x: %w", op.name, word, err)
	}
	text := arm64asm.GNUSyntax(decoded)
	if op == orr && registers[1] == registers[2] {
		op.name, registers = "mov", registers[:2]
	}
	var named []int
	for _, match := range registerName.FindAllStringSubmatch(text, -1) {
		r, _ := strconv.Atoi(match[1])
		named = append(named, r)
	}
	if !strings.HasPrefix(text, op.name+" ") || !slices.Equal(named, registers) || op.sized && !strings.Contains(text, fmt.Sprintf(".%d%s", 128/w, strings.ToLower(laneNames[w]))) {
		return "", fmt.Errorf("%s on %v encodes as %s", op.name, registers, text)
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, text), nil
}

var laneNames = map[ir.Width]string{8: "B", 16: "H", 32: "S", 64: "D"}

// arrangement names a whole register of lanes, as in "S4".
func arrangement(w ir.Width) string { return fmt.Sprint(laneNames[w], 128/int(w)) }

func pick(w ir.Width, single, double string) string {
	if w == 32 {
		return single
	}
	return double
}

// encoded holds the line of each encodeKey. Checking an encoding takes most of a kernel's time, and few are new.
var encoded sync.Map

type encodeKey struct {
	op        opcode
	width     ir.Width
	registers [3]int
}

func encodeOnce(op opcode, w ir.Width, registers []int) (string, error) {
	key := encodeKey{op: op, width: w}
	copy(key.registers[:], registers)
	if line, known := encoded.Load(key); known {
		return line.(string), nil
	}
	line, err := encode(op, w, registers...)
	if err == nil {
		encoded.Store(key, line)
	}
	return line, err
}

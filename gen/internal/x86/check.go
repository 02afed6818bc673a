package x86

import (
	"fmt"
	"slices"
	"strings"

	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// introducedAt gives the first level with each extension, by avo's names.
var introducedAt = map[string]isa.Level{
	"SSE": isa.EM64T, "SSE2": isa.EM64T, "SSE3": isa.SSE4, "SSSE3": isa.SSE4, "SSE4.1": isa.SSE4,
	"SSE4.2": isa.AVX, "AVX": isa.AVX, "FMA4": isa.AVXFMA4, "AVX2": isa.AVX2, "FMA3": isa.AVX2, "F16C": isa.AVX2,
	"AVX512F": isa.AVX512KNL, "AVX512VL": isa.AVX512, "AVX512DQ": isa.AVX512, "AVX512BW": isa.AVX512,
}

// check rejects an instruction above the level, legacy SSE in AVX code, and a
// return from the kernel with the upper register halves dirty. The last two slow down
// the code around them.
func check(level isa.Level, code []instr, returnsToCaller bool) error {
	for i, in := range code {
		extensions, err := extensionsOf(in)
		if err != nil {
			return fmt.Errorf("%s: %w", strings.TrimSpace(in.String()), err)
		}
		for _, extension := range extensions {
			first, known := introducedAt[extension]
			if !known || !level.Runs(first) {
				return fmt.Errorf("%s needs %s, which is above level %s", strings.TrimSpace(in.String()), extension, level)
			}
			if level >= isa.AVX && strings.Contains(extension, "SSE") {
				return fmt.Errorf("%s is legacy SSE in a kernel for %s", strings.TrimSpace(in.String()), level)
			}
		}
		if returnsToCaller && level >= isa.AVX && in.op == "RET" && (i == 0 || code[i-1].op != "VZEROUPPER") {
			return fmt.Errorf("a kernel for %s returns without VZEROUPPER", level)
		}
	}
	return nil
}

// extensionsOf returns what a vector instruction requires. The generator's
// integer instructions are all in the baseline.
func extensionsOf(in instr) ([]string, error) {
	if isFMA4(in) {
		return []string{"FMA4"}, nil
	}
	var operands []avo.Op
	widest, evexOnly, isVector := 0, false, in.op == "VZEROUPPER"
	for _, arg := range in.args {
		switch arg := arg.(type) {
		case vector:
			operands = append(operands, vectorRegister(arg))
			widest, evexOnly, isVector = max(widest, arg.bytes), evexOnly || arg.index >= 16, true
		case opmask:
			operands, isVector = append(operands, reg.Opmask.Lookup(reg.Index(arg), reg.S64)), true
		case imm:
			operands = append(operands, avo.U8(arg))
		case gpr:
			operands = append(operands, reg.EAX)
		default:
			operands = append(operands, avo.Mem{Base: reg.RAX})
		}
	}
	if !isVector {
		return nil, nil
	}
	// Every instruction that can merge into a register under a mask can also clear the other lanes.
	form, err := avoInstruction(strings.TrimSuffix(in.op, zeroing), operands)
	if err != nil {
		return nil, err
	}
	// avo matches the VEX form even for registers that only EVEX can name. Scalar
	// instructions have no vector length, and those that narrow 64 bytes may read them from memory.
	if evexOnly && widest < 64 && !slices.Contains([]string{"VMOVSD", "VCVTPD2PS", "VCVTTPD2DQ"}, in.op) {
		return append(slices.Clone(form.ISA), "AVX512VL"), nil
	}
	return form.ISA, nil
}

func vectorRegister(v vector) reg.Physical {
	return reg.Vector.Lookup(reg.Index(v.index), map[int]reg.Spec{16: reg.S128, 32: reg.S256, 64: reg.S512}[v.bytes])
}

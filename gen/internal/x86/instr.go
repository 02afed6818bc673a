// Package x86 is the back end for the levels from em64t to avx512.
package x86

import (
	"fmt"
	"strconv"
	"strings"
)

// instr is one line of assembly, with its operands in Plan 9 order.
type instr struct {
	op   string // ends in ":" for a label
	args []operand
}

func (in instr) String() string {
	if strings.HasSuffix(in.op, ":") {
		return in.op
	}
	args := make([]string, len(in.args))
	for i, arg := range in.args {
		args[i] = arg.String()
	}
	return strings.TrimRight("\t"+in.op+" "+strings.Join(args, ", "), " ")
}

// isMasked reports whether an opmask chooses the lanes that a vector instruction writes.
func (in instr) isMasked() bool {
	if len(in.args) < 3 || in.op[0] != 'V' {
		return false
	}
	_, is := in.args[len(in.args)-2].(opmask)
	return is
}

type operand interface{ fmt.Stringer }

type (
	gpr    string
	opmask int
	imm    int
	label  string
	// symbolic is memory that the assembler resolves: "pool<>(SB)", "x0+0(FP)".
	symbolic string
	vector   struct{ index, bytes int }
	memory   struct {
		base, index   gpr
		scale, offset int
		broadcast     bool // one element, repeated by the instruction
	}
)

// The general registers and their roles. The body uses only ax, cx and dx
// besides pool and scratch, which are all caller-saved under System V too.
const (
	ax, cx, dx, si, di gpr = "AX", "CX", "DX", "SI", "DI"

	chosen = di // a bit for each lane to store

	bodyAddress gpr = "BX"
	job         gpr = "R8"
	position    gpr = "R9"
	pool        gpr = "R10"
	scratch     gpr = "R11"
	cleanSteps  gpr = "R12" // in the main loop, the third argument instead
	lastBlock   gpr = "R13"
)

func (r gpr) String() string      { return string(r) }
func (k opmask) String() string   { return "K" + strconv.Itoa(int(k)) }
func (i imm) String() string      { return "$" + strconv.Itoa(int(i)) }
func (l label) String() string    { return string(l) }
func (s symbolic) String() string { return string(s) }

func (v vector) String() string { return string("XY?Z"[v.bytes/16-1]) + strconv.Itoa(v.index) }

func (v vector) as(bytes int) vector { return vector{v.index, bytes} }

func (m memory) String() string {
	text := "(" + string(m.base) + ")"
	if m.offset != 0 {
		text = strconv.Itoa(m.offset) + text
	}
	if m.index != "" {
		text += "(" + string(m.index) + "*" + strconv.Itoa(m.scale) + ")"
	}
	return text
}

func (m memory) plus(bytes int) memory {
	m.offset += bytes
	return m
}

func at(base gpr, offset int) memory { return memory{base: base, offset: offset} }

// legacyNames holds the SSE instructions that Go does not spell as their AVX
// forms less the V.
var legacyNames = map[string]string{
	"VPADDD": "PADDL", "VPSUBD": "PSUBL", "VPSLLD": "PSLLL", "VPSRLD": "PSRLL", "VPSRAD": "PSRAL",
	"VPCMPEQD": "PCMPEQL", "VPCMPGTD": "PCMPGTL", "VCVTDQ2PS": "CVTPL2PS", "VCVTDQ2PD": "CVTPL2PD",
	"VCVTTPS2DQ": "CVTTPS2PL", "VCVTTPD2DQ": "CVTTPD2PL", "VPUNPCKLWD": "PUNPCKLWL", "VPACKSSDW": "PACKSSLW",
	"VPMULUDQ": "PMULULQ",
}

func legacyName(avx string) string {
	if name, differs := legacyNames[avx]; differs {
		return name
	}
	return avx[1:]
}

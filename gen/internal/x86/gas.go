package x86

import (
	"fmt"
	"slices"
	"strings"
)

// gasNames holds the instructions that GNU as spells otherwise than Go.
var gasNames = func() map[string]string {
	names := map[string]string{"JEQ": "JE", "JGT": "JG", "JLT": "JL", "JCC": "JNC", "CMOVLNE": "CMOVNEL", "CMOVLGT": "CMOVGL", "CMOVQLT": "CMOVLQ", "MOVBLZX": "MOVZBL"}
	for avx, legacy := range legacyNames {
		names[legacy] = avx[1:]
	}
	return names
}()

// gas prints a routine in AT&T syntax, whose operand order is nearly Plan 9's.
func gas(routine string, code []instr) string {
	var text strings.Builder
	for _, in := range code {
		switch {
		case strings.HasSuffix(in.op, ":"):
			fmt.Fprintf(&text, ".L%s_%s\n", routine, in.op)
		case in.op == "PCALIGN":
			text.WriteString("\t.p2align 5\n")
		default:
			text.WriteString("\t" + strings.TrimSpace(gasInstruction(routine, in)) + "\n")
		}
	}
	return text.String()
}

func gasInstruction(routine string, in instr) string {
	op, _, _ := strings.Cut(in.op, ".")
	var args []string
	for i, arg := range in.args {
		args = append(args, gasOperand(routine, in, i, arg))
	}
	last := len(args) - 1
	switch {
	case op == "CMPQ" || op == "CMPL":
		slices.Reverse(args)
	case op == "CMPPS" || op == "CMPPD":
		args = []string{args[2], args[0], args[1]}
	case op == "CALL" && in.args[0] == bodyAddress:
		args[0] = "*" + args[0]
	case op == "CALL":
		args[0] = strings.TrimSuffix(args[0], "(%rip)")
	case in.isMasked():
		args = append(args[:last-1], args[last]+"{"+args[last-1]+"}")
		if strings.HasSuffix(in.op, zeroing) {
			args[last-1] += "{z}"
		}
	}
	if name, differs := gasNames[op]; differs {
		op = name
	}
	return strings.ToLower(op) + " " + strings.Join(args, ", ")
}

func gasOperand(routine string, in instr, position int, arg operand) string {
	switch arg := arg.(type) {
	case gpr:
		if arg == cx && position == 0 && strings.HasPrefix(in.op, "SH") {
			return "%cl"
		}
		if in.op == "MOVW" || in.op == "MOVB" {
			return "%" + strings.ToLower(map[string]string{"MOVW": string(arg), "MOVB": string(arg[0]) + "L"}[in.op])
		}
		return gasRegister(arg, strings.HasSuffix(in.op, "Q") || in.op == "CALL" || in.op == "CMOVQLT")
	case vector:
		return fmt.Sprintf("%%%cmm%d", strings.ToLower(arg.String())[0], arg.index)
	case opmask:
		return "%" + strings.ToLower(arg.String())
	case label:
		return fmt.Sprintf(".L%s_%s", routine, arg)
	case symbolic:
		return strings.NewReplacer("·", "", "(SB)", "(%rip)").Replace(string(arg))
	case memory:
		address := gasRegister(arg.base, true)
		if arg.index != "" {
			address += fmt.Sprintf(",%s,%d", gasRegister(arg.index, true), arg.scale)
		}
		return fmt.Sprintf("%d(%s)%s", arg.offset, address, gasBroadcast(in, arg))
	}
	return arg.String()
}

func gasRegister(r gpr, wide bool) string {
	name := strings.ToLower(intelName(r))
	switch {
	case wide:
		return "%" + name
	case name[1] <= '9':
		return "%" + name + "d"
	}
	return "%e" + name[1:]
}

func gasBroadcast(in instr, m memory) string {
	if !m.broadcast {
		return ""
	}
	element := 4
	if op, _, _ := strings.Cut(in.op, "."); strings.HasSuffix(op, "Q") || strings.HasSuffix(op, "PD") && op != "VPCMPD" {
		element = 8
	}
	register := in.args[slices.IndexFunc(in.args, func(arg operand) bool { _, ok := arg.(vector); return ok })].(vector)
	return fmt.Sprintf("{1to%d}", register.bytes/element)
}

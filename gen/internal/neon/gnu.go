package neon

import (
	"fmt"
	"regexp"
	"strings"
)

// spelling turns one form of an instruction from Go's syntax into that of GNU as.
type spelling struct {
	inGo  *regexp.Regexp
	inGNU string
}

// operandPatterns has the placeholders that a spelling may use. Each is one group.
var operandPatterns = strings.NewReplacer(
	"{R}", `R(\d+)`, "{F}", `F(\d+)`, "{V}", `V(\d+)`, "{n}", `(\d+)`, "{$n}", `\$(\d+)`,
	"{symbol}", `·(\w+)\(SB\)`, "{label}", `(\w+)`,
)

// spell takes a regular expression with placeholders. In inGNU, @ starts a label.
func spell(inGo, inGNU string) spelling {
	return spelling{regexp.MustCompile("^" + operandPatterns.Replace(inGo) + "$"), inGNU}
}

// spellings has every form that kernels use. GNU as ignores the case of mnemonics,
// of conditions and of the names of registers and lanes.
var spellings = []spelling{
	spell(`WORD \$(0x[0-9a-f]{8}) (//.*)`, ".inst $1 $2"),

	spell(`FMOV([SDQ]) {n}\({R}\), {F}`, "ldr $1$4, [x$3, #$2]"),
	spell(`FMOV([SDQ]) {F}, {n}\({R}\)`, "str $1$2, [x$4, #$3]"),
	spell(`FMOV([SDQ]) \({R}\), {F}`, "ldr $1$3, [x$2]"),
	spell(`FMOV([SDQ]) {F}, \({R}\)`, "str $1$2, [x$3]"),
	spell(`FLDPQ {n}\({R}\), \({F}, {F}\)`, "ldp q$3, q$4, [x$2, #$1]"),
	spell(`FLDPQ \({R}\), \({F}, {F}\)`, "ldp q$2, q$3, [x$1]"),
	spell(`VLD1 \({R}\), {V}\.([SD])\[{n}\]`, "ld1 {v$2.$3}[$4], [x$1]"),
	spell(`VST1 {V}\.([SD])\[{n}\], \({R}\)`, "st1 {v$1.$2}[$3], [x$4]"),
	spell(`VLD1R \({R}\), \[{V}\.([SD]){n}\]`, "ld1r {v$2.$4$3}, [x$1]"),
	spell(`VLD2R \({R}\), \[{V}\.D2, {V}\.D2\]`, "ld2r {v$2.2d, v$3.2d}, [x$1]"),
	spell(`VMOV {V}\.D\[{n}\], {R}`, "mov x$3, v$1.d[$2]"),
	spell(`VMOV {V}\.S\[{n}\], {R}`, "mov w$3, v$1.s[$2]"),
	spell(`FMOVD {F}, {R}`, "fmov x$2, d$1"),

	spell(`MOVD {$n}, {R}`, "mov x$2, #$1"),
	spell(`MOVD {R}, {R}`, "mov x$2, x$1"),
	spell(`MOVD \${symbol}, {R}`, "adrp x$2, $1\n\tadd x$2, x$2, :lo12:$1"),
	spell(`MOVD {n}\({R}\), {R}`, "ldr x$3, [x$2, #$1]"),
	spell(`MOVD {R}, {n}\({R}\)`, "str x$1, [x$3, #$2]"),
	spell(`MOVD \({R}\)\({R}\), {R}`, "ldr x$3, [x$1, x$2]"),
	spell(`MOVD \({R}\)\({R}<<{n}\), {R}`, "ldr x$4, [x$1, x$2, lsl #$3]"),
	spell(`MOVD {R}, \({R}\)\({R}<<{n}\)`, "str x$1, [x$2, x$3, lsl #$4]"),
	spell(`MOVWU \({R}\)\({R}<<{n}\), {R}`, "ldr w$4, [x$1, x$2, lsl #$3]"),
	spell(`MOVW {R}, \({R}\)\({R}<<{n}\)`, "str w$1, [x$2, x$3, lsl #$4]"),

	spell(arithmetic+` {$n}, {R}`, "$1 x$3, x$3, #$2"),
	spell(arithmetic+` {$n}, {R}, {R}`, "$1 x$4, x$3, #$2"),
	spell(arithmetic+` {R}, {R}`, "$1 x$3, x$3, x$2"),
	spell(arithmetic+` {R}, {R}, {R}`, "$1 x$4, x$3, x$2"),
	spell(`MVN {R}, {R}`, "mvn x$2, x$1"),
	spell(`ADD {R}<<{n}, {R}`, "add x$3, x$3, x$1, lsl #$2"),
	spell(`ADD {R}<<{n}, {R}, {R}`, "add x$4, x$3, x$1, lsl #$2"),
	spell(`(BFI|UBFX) {$n}, {R}, {$n}, {R}`, "$1 x$5, x$3, #$2, #$4"),
	spell(`(CMP|TST) {$n}, {R}`, "$1 x$3, #$2"),
	spell(`CMP {R}, {R}`, "cmp x$2, x$1"),
	spell(`CMP {R}>>{n}, {R}`, "cmp x$3, x$1, lsr #$2"),
	spell(`CSEL `+condition+`, {R}, {R}, {R}`, "csel x$4, x$2, x$3, $1"),

	spell(`B {label}`, "b @$1"),
	spell(`B`+condition+` {label}`, "b.$1 @$2"),
	spell(`(CBZ|CBNZ) {R}, {label}`, "$1 x$2, @$3"),
	spell(`(TBZ|TBNZ) {$n}, {R}, {label}`, "$1 x$3, #$2, @$4"),
	spell(`CALL {symbol}`, "bl $1"),
	spell(`CALL \({R}\)`, "blr x$1"),
}

const (
	arithmetic = "(ADD|SUB|SUBS|AND|ORR|EOR|LSL|LSR)"
	condition  = "(EQ|NE|LT|LE|GT|GE)"
)

// inGNUSyntax prints lines of Go's assembly for GNU as. Their labels get a prefix,
// and leave takes the place of each RET.
func inGNUSyntax(lines []string, prefix, leave string) (string, error) {
	var text strings.Builder
	for _, line := range lines {
		instruction, isInstruction := strings.CutPrefix(line, "\t")
		switch {
		case !isInstruction:
			text.WriteString(localLabel(prefix, line) + "\n")
		case instruction == "RET":
			text.WriteString(leave)
		default:
			respelled, err := respell(instruction)
			if err != nil {
				return "", err
			}
			text.WriteString("\t" + strings.Replace(respelled, "@", localLabel(prefix, ""), 1) + "\n")
		}
	}
	return text.String(), nil
}

func localLabel(prefix, label string) string { return ".L" + prefix + "_" + label }

func respell(instruction string) (string, error) {
	for _, s := range spellings {
		if match := s.inGo.FindStringSubmatchIndex(instruction); match != nil {
			return string(s.inGo.ExpandString(nil, s.inGNU, instruction, match)), nil
		}
	}
	return "", fmt.Errorf("%q needs a spelling for GNU as in gen/internal/neon/gnu.go", instruction)
}

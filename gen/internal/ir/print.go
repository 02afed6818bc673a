package ir

import (
	"fmt"
	"strings"
)

var opNames = strings.Fields(`
	Const Input Hoisted
	FAdd FSub FMul FDiv FMA FNeg FSqrt FMin FMax FRound FScale FExponent FMantissa
	FResize IntToFloat FloatToInt HalfToFloat FloatToHalf ZeroExtend SignExtend UpperHalf Join Truncate
	Add Sub And AndNot Or Xor Shl Shr Sar Mul MulHalves
	MulShort AddSaturated SubSaturated Min Max AddSaturatedUnsigned SubSaturatedUnsigned MinUnsigned MaxUnsigned
	FLess FLessEq FEqual Less LessUnsigned Equal Negative
	MaskAnd MaskAndNot MaskOr MaskNot MaskResize Select
	Lookup Load FromArm Repeat Carried LoopResult`)

// String returns the name of the constant.
func (op Op) String() string { return opNames[op] }

// String returns the value's definition, as in "v7 = Shl.64 v3 [52]". A mask's
// width starts with m.
func (v *Value) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "v%d = %s.", v.ID, v.Op)
	if v.Mask {
		text.WriteString("m")
	}
	fmt.Fprint(&text, v.Width, names(v.Args...))
	switch v.Op {
	case Const:
		fmt.Fprintf(&text, " [%#x]", v.Imm)
	case Input, Hoisted, FRound, Shl, Shr, Sar, Carried, LoopResult:
		fmt.Fprintf(&text, " [%d]", v.Imm)
	case Lookup:
		fmt.Fprintf(&text, " [column %d of %s]", v.Imm, v.Table.Name)
	case Load:
		fmt.Fprintf(&text, " [%q of variable %d]", v.Memory.Path, v.Memory.Variable)
	case Repeat:
		fmt.Fprintf(&text, " [while%s, set%s to%s]", names(v.Loop.Active), names(v.Loop.Variables...), names(v.Loop.Next...))
	}
	return text.String()
}

func names(values ...*Value) (text string) {
	for _, v := range values {
		text += fmt.Sprintf(" v%d", v.ID)
	}
	return text
}

// String lists the values, each after its arguments and indented by the loops
// that it is in, and then the results of the three versions.
func (p *Program) String() string {
	var text strings.Builder
	Walk(p.Roots(), func(v *Value) { fmt.Fprintf(&text, "%s%s\n", strings.Repeat("\t", v.In.depth()), v) })
	if p.Prologue != nil {
		fmt.Fprintf(&text, "prologue:%s\n", names(p.Prologue...))
	}
	fmt.Fprintf(&text, "hot:%s unless%s\n", names(p.Hot...), names(p.Unusual))
	fmt.Fprintf(&text, "warm:%s unless%s\n", names(p.Warm...), names(p.Exotic))
	fmt.Fprintf(&text, "full:%s unless%s\n", names(p.Full...), names(p.Rare))
	return text.String()
}

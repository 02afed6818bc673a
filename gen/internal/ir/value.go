// Package ir is the generator's branch-free form of an algorithm: a graph of
// operations on lanes, with no notion of vector width or registers.
//
// A value is only bits. The operation decides whether they are a float or an
// integer, so bit casts cost nothing.
package ir

import "slices"

// Op is an operation. It has one meaning on every target.
type Op uint8

// The operations. Imm is the value's immediate field.
const (
	Const   Op = iota // Imm is the bits; for a mask 0 or 1
	Input             // argument number Imm
	Hoisted           // value number Imm of a Program's Prologue

	FAdd
	FSub
	FMul
	FDiv
	FMA
	FNeg
	FSqrt
	FMin   // a < b ? a : b
	FMax   // a > b ? a : b
	FRound // Imm is a Rounding
	FScale
	FExponent
	FMantissa

	FResize    // float32 to float64, or back
	IntToFloat // from int32
	FloatToInt // to int32, toward zero; out of range, the result is unspecified
	HalfToFloat
	FloatToHalf
	ZeroExtend
	SignExtend
	UpperHalf // of 64 bits
	Join      // two 32-bit halves, the lower first
	Truncate

	Add
	Sub
	And
	AndNot // a &^ b
	Or
	Xor
	Shl // by Imm
	Shr
	Sar
	Mul       // of 32-bit lanes: the low half of the product
	MulHalves // of 64-bit lanes: the whole product of their low halves

	MulShort // only the low 16 bits are specified
	AddSaturated
	SubSaturated
	Min
	Max
	AddSaturatedUnsigned
	SubSaturatedUnsigned
	MinUnsigned
	MaxUnsigned

	FLess
	FLessEq
	FEqual
	Less // signed
	LessUnsigned
	Equal
	Negative // the sign bit; Imm is 1 if all bits of a lane are the same

	MaskAnd
	MaskAndNot
	MaskOr
	MaskNot
	MaskResize
	Select // mask, then the values for true and false

	Lookup // column Imm of a Table's row
	Load   // Imm bytes of a Memory, at an offset in bytes, extended with zeros

	FromArm // a mask, then a value of Arm number Imm, which may be zero if no lane is set

	Repeat     // runs a Loop; its arguments are the initial values, then what the body reads from outside
	Carried    // variable Imm of a Loop, within it
	LoopResult // variable Imm of a Loop, after it
)

// Rounding is the direction of FRound, numbered as x86 does.
type Rounding uint64

// The directions.
const (
	ToEven Rounding = iota
	Down
	Up
	ToZero
)

// Width is the size of a lane in bits: 8, 16, 32 or 64.
type Width int

// Bytes returns the size of a lane in bytes.
func (w Width) Bytes() int { return int(w) / 8 }

// Ones returns a lane with every bit set.
func (w Width) Ones() uint64 { return ^uint64(0) >> (64 - w) }

// Sign returns a lane with only the top bit set.
func (w Width) Sign() uint64 { return 1 << (w - 1) }

// Value is a node of the graph.
type Value struct {
	ID     int // in order of creation, so above those of its arguments
	Op     Op
	Width  Width // of a mask: that of the lanes it selects
	Mask   bool
	Args   []*Value
	Imm    uint64
	Table  *Table
	Memory *Memory
	Arm    *Arm  // of a FromArm
	Loop   *Loop // of a Repeat
	In     *Loop // the innermost loop whose variables the value depends on
	// Varies is set unless all lanes of all vectors hold the same.
	Varies bool
}

// IsConst reports whether v is the constant with these bits.
func (v *Value) IsConst(bits uint64) bool { return v.Op == Const && v.Imm == bits }

// Table is a constant array with a power-of-two number of rows.
type Table struct {
	Name  string
	Width Width
	Rows  [][]uint64
}

// Stride returns the bytes from one row to the next in memory: a power of two.
func (t *Table) Stride() int {
	stride := t.Width.Bytes()
	for stride < len(t.Rows[0])*t.Width.Bytes() {
		stride *= 2
	}
	return stride
}

// Memory is data of the caller's that a formula reads: a number, or the same
// number in each element of an array or a slice.
type Memory struct {
	// Path leads there from a variable, in the notation of formula.Reads.
	Variable int
	Path     string
	// Index is the place of its address among those that the kernel is given.
	Index int
}

// Program is an algorithm in three versions that share their common values.
type Program struct {
	// Arguments describes Inputs, and Results both Hot and Full, with an entry for
	// each operand. Nil stands for a real operand for each value.
	Arguments, Results []Operand

	Inputs []*Value
	// Hot is the results, unless Unusual is set in the lane.
	Hot     []*Value
	Unusual *Value
	// Warm is the results with the Unlikely code, unless Exotic is set.
	Warm   []*Value
	Exotic *Value
	// Full is the results, unless Rare is set: Go computes those lanes.
	Full []*Value
	Rare *Value
	// Prologue holds the values that Hoist has taken out of the three versions.
	Prologue []*Value
	// AsksFused is set if the results may depend on Features.Fused.
	AsksFused bool
}

// Warmed returns the program with Warm in the place of Hot.
func (p *Program) Warmed() *Program {
	warmed := *p
	warmed.Hot, warmed.Unusual = p.Warm, p.Exotic
	return &warmed
}

// Roots returns the values that all others serve.
func (p *Program) Roots() []*Value {
	roots := slices.Concat([]*Value{p.Unusual, p.Rare, p.Exotic}, p.Inputs, p.Hot, p.Full, p.Warm, p.Prologue)
	return slices.DeleteFunc(roots, func(v *Value) bool { return v == nil })
}

// Widest returns the width that decides how many lanes fit a register.
func (p *Program) Widest() Width {
	widest := Width(16)
	Walk(p.Roots(), func(v *Value) {
		if !v.Mask {
			widest = max(widest, v.Width)
		}
	})
	return widest
}

// Walk visits everything that roots depend on, loop bodies too, once each.
func Walk(roots []*Value, visit func(*Value)) {
	seen := map[*Value]bool{}
	var walk func(values ...*Value)
	walk = func(values ...*Value) {
		for _, v := range values {
			if seen[v] {
				continue
			}
			seen[v] = true
			walk(v.Args...)
			if v.Op == Repeat {
				walk(v.Loop.Active)
				walk(v.Loop.Next...)
			}
			visit(v)
		}
	}
	walk(roots...)
}

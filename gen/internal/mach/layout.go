package mach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Layout is the operands of a kernel, which is all that its loops depend on.
type Layout struct {
	VectorBytes        int
	Widest             ir.Width
	Arguments, Results []ir.Operand
}

// LayoutOf returns the layout of a program in registers of this size.
func LayoutOf(p *ir.Program, vectorBytes int) Layout {
	return Layout{vectorBytes, p.Widest(), operands(p.Arguments, p.Inputs), operands(p.Results, p.Hot)}
}

func operands(described []ir.Operand, values []*ir.Value) []ir.Operand {
	if described == nil {
		for _, v := range values {
			described = append(described, ir.Operand{Width: v.Width})
		}
	}
	return described
}

// Lanes returns the elements in one vector. Narrower values than the widest
// fill the low end of a register.
func (l Layout) Lanes() int { return l.VectorBytes / l.Widest.Bytes() }

// AllLanes returns a word with a bit for each lane.
func (l Layout) AllLanes() int { return 1<<l.Lanes() - 1 }

// Wraps reports whether the loops honour abi.Operand.Wrap.
func (l Layout) Wraps() bool { return len(l.Arguments) > 1 }

// Masks reports whether the loops honour abi.Job.Mask. Otherwise it must be nil.
func (l Layout) Masks() bool {
	return !slices.ContainsFunc(l.Results, func(o ir.Operand) bool { return !o.Maskable() })
}

// TailSlots returns the scratch slots that hold one vector of any operand.
func (l Layout) TailSlots() int {
	slots := 1
	for _, o := range slices.Concat(l.Arguments, l.Results) {
		slots = max(slots, o.Parts())
	}
	return slots
}

// Name spells the layout for use in a symbol, as in "4x_32_to_32_32".
func (l Layout) Name() string {
	join := func(operands []ir.Operand) string {
		var widths []string
		for _, o := range operands {
			widths = append(widths, fmt.Sprint(o.Width))
		}
		return strings.Join(widths, "_")
	}
	return fmt.Sprintf("%dx_%s_to_%s", l.Lanes(), join(l.Arguments), join(l.Results))
}

// RegisterOf returns the first of the body's registers that hold operands[i].
func RegisterOf(operands []ir.Operand, i int) int {
	register := FirstOperand
	for _, o := range operands[:i] {
		register += o.Parts()
	}
	return register
}

// Field is a number, or a part of a complex one, in Go's ABI0 frame.
type Field struct {
	Address string // as "name+offset(FP)"
	Width   ir.Width
	// Register is where the body has it, in lanes of the width Lane.
	Register int
	Lane     ir.Width
	// Upper is set for the imaginary part of a complex64, which shares its lane
	// with the field before it.
	Upper bool
}

// ScalarFrame returns the scalar form's arguments and results, the address of
// its rare flag, and the frame's size.
func (l Layout) ScalarFrame() (arguments, results []Field, rare string, size int) {
	place := func(name string, bytes int) string {
		size += -size & (bytes - 1)
		size += bytes
		return fmt.Sprintf("%s+%d(FP)", name, size-bytes)
	}
	fieldsOf := func(prefix string, operands []ir.Operand) (fields []Field) {
		for i, o := range operands {
			name, register := fmt.Sprint(prefix, i), RegisterOf(operands, i)
			if !o.Complex {
				fields = append(fields, Field{place(name, o.Bytes()), o.Width, register, o.Lane(), false})
				continue
			}
			part := o.Width / 2
			fields = append(fields,
				Field{place(name+"_real", part.Bytes()), part, register, o.Lane(), false},
				Field{place(name+"_imag", part.Bytes()), part, register + o.Parts() - 1, o.Lane(), o.Parts() == 1})
		}
		return fields
	}
	arguments = fieldsOf("x", l.Arguments)
	size += -size & 7
	results = fieldsOf("y", l.Results)
	rare = place("rare", 1)
	return arguments, results, rare, size
}

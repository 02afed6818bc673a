package front

import (
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) operandOf(v *types.Var) ir.Operand {
	kind := f.kindOf(v.Type())
	if part, isComplex := partKinds[kind]; isComplex {
		return ir.Operand{Width: 2 * f.widthOf(part), Complex: true}
	}
	if kind == types.Bool || kind == types.Int || kind == types.Uint {
		f.fail("an algorithm's operands have one size on every architecture, so they cannot be of type %s", v.Type())
	}
	return ir.Operand{Width: f.widthOf(kind)}
}

// bindOperands describes an algorithm's operands in p, and returns its arguments.
func (f *frame) bindOperands(signature *types.Signature, p *ir.Program) (arguments []value) {
	if isFoldStep(signature) {
		return f.bindLeaves(signature, p)
	}
	for parameter := range signature.Params().Variables() {
		o := f.operandOf(parameter)
		if o.Width == 8 {
			f.fail("8-bit arguments are outside the subset")
		}
		first := len(p.Inputs)
		for range o.Parts() {
			p.Inputs = append(p.Inputs, f.b.Input(len(p.Inputs), o.Lane()))
		}
		p.Arguments = append(p.Arguments, o)
		arguments = append(arguments, f.unpack(f.kindOf(parameter.Type()), p.Inputs[first:]))
	}
	registers := 0
	for result := range signature.Results().Variables() {
		o := f.operandOf(result)
		p.Results, registers = append(p.Results, o), registers+o.Parts()
	}
	if registers > 2 {
		f.fail("an algorithm returns at most two values, and a complex128 counts as two")
	}
	return arguments
}

// isFoldStep reports whether an algorithm returns a struct, as the steps of
// abi.FoldKernel alone do.
func isFoldStep(signature *types.Signature) bool {
	if signature.Results().Len() != 1 {
		return false
	}
	_, isStruct := signature.Results().At(0).Type().Underlying().(*types.Struct)
	return isStruct
}

// bindLeaves makes each field and element of a step's operands an operand of its own.
func (f *frame) bindLeaves(signature *types.Signature, p *ir.Program) (arguments []value) {
	for parameter := range signature.Params().Variables() {
		arguments = append(arguments, f.zero(parameter.Type()).mapLeaves(func(leaf value) *ir.Value {
			input := f.b.Input(len(p.Inputs), leaf.node.Width)
			p.Inputs, p.Arguments = append(p.Inputs, input), append(p.Arguments, ir.Operand{Width: input.Width})
			return input
		}))
	}
	for _, leaf := range f.zero(signature.Results().At(0).Type()).leaves() {
		p.Results = append(p.Results, ir.Operand{Width: leaf.node.Width})
	}
	return arguments
}

func (f *frame) unpack(kind types.BasicKind, inputs []*ir.Value) value {
	part, isComplex := partKinds[kind]
	if !isComplex {
		return value{node: inputs[0], kind: kind}
	}
	if kind == types.Complex64 {
		inputs = []*ir.Value{f.b.Convert(ir.Truncate, 32, inputs[0]), f.b.Convert(ir.UpperHalf, 32, inputs[0])}
	}
	return value{parts: []value{{node: inputs[0], kind: part}, {node: inputs[1], kind: part}}}
}

// pack returns the values that hold an algorithm's results.
func (f *frame) pack(operands []ir.Operand, results value) (nodes []*ir.Value) {
	leaves := results.leaves()
	next := func() *ir.Value {
		node := leaves[0].node
		leaves = leaves[1:]
		return node
	}
	for _, o := range operands {
		switch {
		case o.Parts() == 2:
			nodes = append(nodes, next(), next())
		case o.Complex:
			nodes = append(nodes, f.b.Join(next(), next()))
		default:
			nodes = append(nodes, next())
		}
	}
	return nodes
}

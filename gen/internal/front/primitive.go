package front

import (
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

var (
	bitCasts = map[string]types.BasicKind{
		"math.Float32bits": types.Uint32, "math.Float32frombits": types.Float32,
		"math.Float64bits": types.Uint64, "math.Float64frombits": types.Float64,
	}
	arithmetic = map[string]ir.Op{
		"FMA": ir.FMA, "Sqrt": ir.FSqrt, "Min": ir.FMin, "Max": ir.FMax,
		"Scale": ir.FScale, "Exponent": ir.FExponent, "Mantissa": ir.FMantissa,
	}
	roundings = map[string]ir.Rounding{"RoundToEven": ir.ToEven, "Floor": ir.Down, "Ceil": ir.Up, "Trunc": ir.ToZero}
	// shorts holds the operations on int16 and on uint16.
	shorts = map[string][2]ir.Op{
		"AddSaturated": {ir.AddSaturated, ir.AddSaturatedUnsigned}, "MinShort": {ir.Min, ir.MinUnsigned},
		"SubSaturated": {ir.SubSaturated, ir.SubSaturatedUnsigned}, "MaxShort": {ir.Max, ir.MaxUnsigned},
	}
)

// primitive lowers the calls that are instructions rather than source.
func (f *frame) primitive(callee *types.Func, arguments []value) (result value, ok bool) {
	if kind, ok := bitCasts[callee.FullName()]; ok {
		return value{node: arguments[0].node, kind: kind}, true
	}
	if callee.Pkg().Path() != Primitives {
		return value{}, false
	}
	name := callee.Name()
	if op, ok := arithmetic[name]; ok && (op < ir.FScale || f.b.Scale) {
		if op == ir.FMA && !f.fused {
			f.fail("this level has no instruction for op.%s", name)
		}
		var nodes []*ir.Value
		for _, argument := range arguments {
			nodes = append(nodes, argument.node)
		}
		return arguments[0].with(f.b.Arith(op, nodes...)), true
	}
	if direction, ok := roundings[name]; ok {
		return arguments[0].with(f.b.Round(direction, arguments[0].node)), true
	}
	if ops, ok := shorts[name]; ok {
		op := ops[0]
		if !isSigned(arguments[0].kind) {
			op = ops[1]
		}
		return arguments[0].with(f.b.Short(op, arguments[0].node, arguments[1].node)), true
	}
	switch name {
	case "HalfToFloat":
		if f.b.Half {
			return value{node: f.b.Convert(ir.HalfToFloat, 32, arguments[0].node), kind: types.Float32}, true
		}
	case "FloatToHalf":
		if f.b.Half {
			return value{node: f.b.Convert(ir.FloatToHalf, 16, arguments[0].node), kind: types.Uint16}, true
		}
	case "Abs":
		return arguments[0].with(f.b.Abs(arguments[0].node)), true
	case "Single":
		return boolean(f.b.Bool(arguments[0].kind == types.Float32)), true
	case "Fused":
		f.asksFused = true
		return boolean(f.b.Bool(f.fused)), true
	case "Unlikely", "Exotic":
		// A constant costs nothing, as when a formula squares by math.Pow.
		if arguments[0].node.Op == ir.Const || f.run == fullRun || f.run == warmRun && name == "Unlikely" {
			return arguments[0], true
		}
		f.giveUp(arguments[0].node)
		return boolean(f.b.Bool(false)), true
	}
	return value{}, false
}

package front

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

const maxCallDepth = 64

func (f *frame) call(call *ast.CallExpr) value {
	if f.info.Types[call.Fun].IsType() {
		return f.convert(call, f.eval(call.Args[0]), f.kindOf(call, f.info.TypeOf(call)))
	}
	object := typeutil.Callee(f.info, call)
	if builtin, ok := object.(*types.Builtin); ok {
		switch builtin.Name() {
		case "len":
			return f.integer(len(f.eval(call.Args[0]).parts))
		case "real":
			return f.eval(call.Args[0]).parts[0]
		case "imag":
			return f.eval(call.Args[0]).parts[1]
		case "complex":
			return value{parts: f.evalList(call.Args)}
		}
	}
	callee, ok := object.(*types.Func)
	if !ok {
		f.fail(call, "calling %s is outside the subset", types.ExprString(call.Fun))
	}
	callee = callee.Origin()
	if decl := f.source.functions[callee].decl; decl != nil && IsLanewise(decl) {
		f.giveUp(call, f.b.Bool(true))
		panic(abandonedPath{})
	}
	arguments := f.evalList(call.Args)
	if result, ok := f.primitive(call, callee, arguments); ok {
		return result
	}
	signature := callee.Signature()
	if fixed := signature.Params().Len() - 1; signature.Variadic() && !call.Ellipsis.IsValid() {
		arguments = append(arguments[:fixed:fixed], value{parts: arguments[fixed:]})
	}
	if signature.Recv() != nil {
		arguments = append([]value{f.eval(ast.Unparen(call.Fun).(*ast.SelectorExpr).X)}, arguments...)
	}
	return f.inline(call, callee, f.typeArgumentsOf(call, signature), arguments)
}

// Instantiation returns the type parameters of a callee, or of its receiver, and
// the arguments that a call gives them.
func Instantiation(info *types.Info, call *ast.CallExpr, signature *types.Signature) (*types.TypeParamList, *types.TypeList) {
	parameters, name := signature.TypeParams(), ast.Unparen(call.Fun)
	switch indexed := name.(type) {
	case *ast.IndexExpr:
		name = indexed.X
	case *ast.IndexListExpr:
		name = indexed.X
	}
	var arguments *types.TypeList
	switch name := name.(type) {
	case *ast.Ident:
		arguments = info.Instances[name].TypeArgs
	case *ast.SelectorExpr:
		arguments = info.Instances[name.Sel].TypeArgs
		if receiver, ok := types.Unalias(info.TypeOf(name.X)).(*types.Named); ok {
			parameters, arguments = signature.RecvTypeParams(), receiver.TypeArgs()
		}
	}
	return parameters, arguments
}

func (f *frame) typeArgumentsOf(call *ast.CallExpr, signature *types.Signature) map[*types.TypeParam]types.BasicKind {
	parameters, arguments := Instantiation(f.info, call, signature)
	kinds := map[*types.TypeParam]types.BasicKind{}
	for i := range parameters.Len() {
		kinds[parameters.At(i)] = f.kindOf(call, arguments.At(i))
	}
	return kinds
}

func (f *frame) inline(at ast.Node, callee *types.Func, typeArguments map[*types.TypeParam]types.BasicKind, arguments []value) value {
	target, ok := f.source.functions[callee]
	if !ok {
		f.fail(at, "%s is outside the subset: only a lanewise function may call it", callee.FullName())
	}
	if f.depth++; f.depth > maxCallDepth {
		f.fail(at, "recursion is outside the subset")
	}
	signature := callee.Signature()
	inner := &frame{f.execution, target.info, typeArguments, map[*types.Var]value{}, signature.Results()}
	if receiver := signature.Recv(); receiver != nil {
		inner.variables[receiver], arguments = arguments[0], arguments[1:]
	}
	for i, argument := range arguments {
		inner.variables[signature.Params().At(i)] = argument
	}
	for result := range signature.Results().Variables() {
		inner.variables[result] = inner.zero(target.decl, result.Type())
	}
	result := inner.block(target.decl.Body.List).result
	f.depth--
	return result
}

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
func (f *frame) primitive(call *ast.CallExpr, callee *types.Func, arguments []value) (result value, ok bool) {
	if kind, ok := bitCasts[callee.FullName()]; ok {
		return value{node: arguments[0].node, kind: kind}, true
	}
	if callee.Pkg().Path() != Primitives {
		return value{}, false
	}
	name := callee.Name()
	if op, ok := arithmetic[name]; ok {
		if op == ir.FMA && !f.b.Fused || op >= ir.FScale && !f.b.Scale {
			f.fail(call, "this level has no instruction for op.%s", name)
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
		return boolean(f.b.Bool(f.b.Fused)), true
	case "Unlikely", "Exotic":
		if f.run == fullRun || f.run == warmRun && name == "Unlikely" {
			return arguments[0], true
		}
		f.giveUp(call, arguments[0].node)
		return boolean(f.b.Bool(false)), true
	}
	return value{}, false
}

package front

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) builtin(name string, call *ast.CallExpr) value {
	switch name {
	case "panic":
		f.abandon()
	case "len":
		return f.elements(call.Args[0]).parts[sliceLength]
	case "real":
		return f.eval(call.Args[0]).parts[0]
	case "imag":
		return f.eval(call.Args[0]).parts[1]
	case "complex":
		return value{parts: f.evalList(call.Args)}
	case "min", "max":
		arguments := f.evalList(call.Args)
		best := f.usable(arguments[0])
		for _, next := range arguments[1:] {
			best = f.counted(f.extreme(name == "max", best, f.usable(next)))
		}
		return best
	case "new":
		if f.info.Types[call.Args[0]].IsType() {
			return f.pointer(f.allocate(f.zero(f.typeOf(call.Args[0]))))
		}
		return f.pointer(f.allocate(f.eval(call.Args[0])))
	case "make":
		return f.make(call)
	case "append", "copy", "cap", "clear":
		f.fail("%s cannot be compiled; use an array of fixed length, and a loop over it", name)
	}
	f.fail("%s is a side effect, or cannot be compiled; do that outside the formula", name)
	return value{}
}

func (f *frame) extreme(greatest bool, x, y value) value {
	if x.node.Op == ir.Const {
		x, y = y, x
	}
	op, helper, beats := ir.FMin, "Min", token.LSS
	if greatest {
		op, helper, beats = ir.FMax, "Max", token.GTR
	}
	if !isFloat(x.kind) {
		return f.choose(f.compare(beats, x.kind, x.node, y.node), x, y)
	}
	// Against a constant other than a zero or NaN, the instruction is right.
	if f.b.Compare(ir.FLess, f.b.Const(y.node.Width, 0), f.b.Abs(y.node)).IsConst(1) {
		return x.with(f.b.Arith(op, y.node, x.node))
	}
	return f.helper(helper, x, y)
}

func (f *frame) make(call *ast.CallExpr) value {
	shape, isSlice := f.typeOf(call).Underlying().(*types.Slice)
	if !isSlice {
		f.fail("%s", unsupported(f.typeOf(call)))
	}
	length := f.convert(f.eval(call.Args[1]), types.Int).node
	if length.Op != ir.Const || len(call.Args) > 2 {
		f.fail("make needs a constant length and no capacity; use an array that is long enough, and slice it")
	}
	if length.Signed() < 0 {
		f.abandon()
	}
	return f.slice(f.allocate(f.zeros(shape.Elem(), length.Signed())), int(length.Signed()))
}

// helper inlines a function of package builtin. A type parameter is the first argument's type.
func (f *frame) helper(name string, arguments ...value) value {
	if f.source.builtins == nil {
		f.fail("this operation is outside the subset of algorithms: it is no instruction, and needs builtin.%s", name)
	}
	c := &callee{function: f.source.builtins.Scope().Lookup(name).(*types.Func), typeArguments: map[*types.TypeParam]types.Type{}}
	for _, parameter := range TypeParameters(c.function) {
		c.typeArguments[parameter] = types.Typ[arguments[0].kind]
	}
	return f.inline(c, arguments)
}

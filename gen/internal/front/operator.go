package front

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) unary(e *ast.UnaryExpr) value {
	x := f.eval(e.X)
	switch e.Op {
	case token.ADD:
		return x
	case token.AND:
		// Nothing can write through the pointer, so for a table it is as good as a copy.
		if _, local := f.variables[f.rootVariable(e.X)]; !local {
			return x
		}
	case token.NOT:
		return x.with(f.b.Not(x.node))
	case token.XOR:
		return x.with(f.b.Logic(ir.Xor, x.node, f.b.Const(x.node.Width, x.node.Width.Ones())))
	case token.SUB:
		if x.node == nil {
			f.fail(e, "complex operators are outside the subset")
		}
		if isFloat(x.kind) {
			return x.with(f.b.Arith(ir.FNeg, x.node))
		}
		return x.with(f.b.Logic(ir.Sub, f.b.Const(x.node.Width, 0), x.node))
	}
	f.fail(e, "%s is outside the subset", types.ExprString(e))
	return value{}
}

var (
	floatOperators   = map[token.Token]ir.Op{token.ADD: ir.FAdd, token.SUB: ir.FSub, token.MUL: ir.FMul, token.QUO: ir.FDiv}
	integerOperators = map[token.Token]ir.Op{
		token.ADD: ir.Add, token.SUB: ir.Sub, token.AND: ir.And, token.AND_NOT: ir.AndNot, token.OR: ir.Or, token.XOR: ir.Xor,
	}
)

func (f *frame) binary(at ast.Node, operator token.Token, x, y value) value {
	if x.node == nil {
		f.fail(at, "operators on complex numbers, structs or arrays are outside the subset")
	}
	if operator.Precedence() == token.EQL.Precedence() {
		return boolean(f.compare(operator, x.kind, x.node, y.node))
	}
	if isFloat(x.kind) {
		return x.with(f.b.Arith(floatOperators[operator], x.node, y.node))
	}
	if op, ok := integerOperators[operator]; ok {
		return x.with(f.b.Logic(op, x.node, y.node))
	}
	if operator == token.MUL && x.node.Width == 16 {
		return x.with(f.b.Short(ir.MulShort, x.node, y.node))
	}
	if operator == token.MUL && x.node.Op == ir.Const {
		x, y = y, x
	}
	if y.node.Op == ir.Const {
		switch count, known := y.node.Imm, x.node.Op == ir.Const && y.node.Imm != 0; {
		case operator == token.MUL:
			return x.with(f.b.MulConst(x.node, count))
		case operator == token.SHL:
			return x.with(f.b.Shift(ir.Shl, x.node, count))
		case operator == token.SHR && isSigned(x.kind):
			return x.with(f.b.Shift(ir.Sar, x.node, count))
		case operator == token.SHR:
			return x.with(f.b.Shift(ir.Shr, x.node, count))
		case operator == token.QUO && known && isSigned(x.kind):
			return x.with(f.b.Const(x.node.Width, uint64(x.node.Signed()/y.node.Signed())))
		case operator == token.REM && known && isSigned(x.kind):
			return x.with(f.b.Const(x.node.Width, uint64(x.node.Signed()%y.node.Signed())))
		}
	}
	f.fail(at, "integer %s of these operands is outside the subset: shift and multiply by constants only", operator)
	return value{}
}

func (f *frame) compare(operator token.Token, kind types.BasicKind, x, y *ir.Value) *ir.Value {
	b := f.b
	switch {
	case operator == token.NEQ:
		return b.Not(f.compare(token.EQL, kind, x, y))
	case operator == token.GTR:
		return f.compare(token.LSS, kind, y, x)
	case operator == token.GEQ:
		return f.compare(token.LEQ, kind, y, x)
	case kind == types.Bool:
		return b.Select(x, y, b.Not(y))
	case isFloat(kind):
		return b.Compare(map[token.Token]ir.Op{token.EQL: ir.FEqual, token.LSS: ir.FLess, token.LEQ: ir.FLessEq}[operator], x, y)
	case operator == token.EQL:
		return b.Compare(ir.Equal, x, y)
	case operator == token.LEQ:
		return b.Not(f.compare(token.LSS, kind, y, x))
	case isSigned(kind):
		return b.Compare(ir.Less, x, y)
	}
	return b.Compare(ir.LessUnsigned, x, y)
}

func (f *frame) convert(at ast.Node, x value, to types.BasicKind) value {
	if part, isComplex := partKinds[to]; isComplex {
		return value{parts: []value{f.convert(at, x.parts[0], part), f.convert(at, x.parts[1], part)}}
	}
	result := value{node: x.node, kind: to}
	from, width := x.kind, widthOf(to)
	var op ir.Op
	switch {
	case from == to:
		return x
	case (to == types.Int || to == types.Uint) && x.node.Op != ir.Const:
		f.fail(at, "the width of int and uint varies, so they may hold only constants")
	case isFloat(from) && isFloat(to):
		op = ir.FResize
	case isFloat(from) && to == types.Int32:
		op = ir.FloatToInt
	case isFloat(to) && (from == types.Int32 || x.node.Op == ir.Const && isSigned(from)):
		op = ir.IntToFloat
	case isFloat(from) && width < 32, isFloat(to) && widthOf(from) < 32:
		return f.convert(at, f.convert(at, x, types.Int32), to)
	case isFloat(from) || isFloat(to):
		f.fail(at, "floats convert only to and from int32 and narrower integers")
	default:
		return result.with(f.b.Resize(x.node, isSigned(from), width))
	}
	return result.with(f.b.Convert(op, width, x.node))
}

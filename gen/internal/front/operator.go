package front

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) unary(e *ast.UnaryExpr) value {
	switch e.Op {
	case token.AND:
		if literal, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return f.pointer(f.allocate(f.eval(literal)))
		}
		return f.address(f.locate(e.X))
	case token.ARROW:
		f.fail("%s", unsupported(f.typeOf(e.X)))
	}
	x := f.usable(f.eval(e.X))
	switch {
	case e.Op == token.NOT:
		return x.with(f.b.Not(x.node))
	case e.Op == token.XOR:
		return x.with(f.b.Logic(ir.Xor, x.node, f.b.Const(x.node.Width, x.node.Width.Ones())))
	case e.Op == token.ADD:
		return x
	case x.node == nil || isFloat(x.kind):
		return x.mapLeaves(func(part value) *ir.Value { return f.b.Arith(ir.FNeg, part.node) })
	}
	return f.integerOperator(token.SUB, f.small(x.kind, 0), x)
}

var floatOperators = map[token.Token]ir.Op{token.ADD: ir.FAdd, token.SUB: ir.FSub, token.MUL: ir.FMul, token.QUO: ir.FDiv}

func (f *frame) binary(operator token.Token, x, y value) value {
	x, y = f.usable(x), f.usable(y)
	switch {
	case operator == token.EQL:
		return f.counted(boolean(f.equal(x, y)))
	case operator == token.NEQ:
		return f.counted(boolean(f.b.Not(f.equal(x, y))))
	case operator.Precedence() == token.EQL.Precedence():
		return f.counted(boolean(f.compare(operator, x.kind, x.node, y.node)))
	case x.node == nil:
		return f.complexOperator(operator, x, y)
	case isFloat(x.kind):
		return f.counted(x.with(f.b.Arith(floatOperators[operator], x.node, y.node)))
	}
	return f.counted(f.integerOperator(operator, x, y))
}

func (f *frame) complexOperator(operator token.Token, z, w value) value {
	switch {
	case operator == token.QUO && z.parts[0].kind == types.Float32:
		return f.helper("Divide64", z, w)
	case operator == token.QUO:
		return f.helper("Divide128", z, w)
	case operator == token.MUL && z.parts[0].kind == types.Float32:
		return f.helper("Multiply64", z, w)
	case operator == token.MUL:
		return f.helper("Multiply128", z, w)
	}
	return value{parts: []value{f.binary(operator, z.parts[0], w.parts[0]), f.binary(operator, z.parts[1], w.parts[1])}}
}

func (f *frame) equal(x, y value) *ir.Value {
	switch x, y = f.usable(x), f.usable(y); {
	case x.node != nil && x.kind == y.kind:
		return f.compare(token.EQL, x.kind, x.node, y.node)
	case x.callee != nil || y.callee != nil: // which Go compares only with nil
		return f.b.Bool(false)
	case y.target == nowhere{} && x.target != nil:
		return x.target.isNil(f)
	case x.target == nowhere{} && y.target != nil:
		return y.target.isNil(f)
	case x.target != nil || !x.alike(y):
		f.fail("pointers and interfaces cannot be compared; compare what they hold")
	}
	all, others := f.b.Bool(true), f.partsOf(y)
	for i, part := range f.partsOf(x) {
		all = f.b.Both(all, f.equal(part, others[i]))
	}
	return all
}

var floatComparisons = map[token.Token]ir.Op{token.EQL: ir.FEqual, token.LSS: ir.FLess, token.LEQ: ir.FLessEq}

func (f *frame) compare(operator token.Token, kind types.BasicKind, x, y *ir.Value) *ir.Value {
	b := f.b
	switch {
	case operator == token.GTR:
		return f.compare(token.LSS, kind, y, x)
	case operator == token.GEQ:
		return f.compare(token.LEQ, kind, y, x)
	case kind == types.Bool:
		return b.Select(x, y, b.Not(y))
	case isFloat(kind):
		return b.Compare(floatComparisons[operator], x, y)
	case operator == token.EQL:
		return b.Compare(ir.Equal, x, y)
	case operator == token.LEQ:
		return b.Not(f.compare(token.LSS, kind, y, x))
	case isSigned(kind):
		return b.Compare(ir.Less, x, y)
	}
	return b.Compare(ir.LessUnsigned, x, y)
}

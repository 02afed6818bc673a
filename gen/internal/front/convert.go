package front

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"reflect"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// conversion runs T(x).
func (f *frame) conversion(to types.Type, operand ast.Expr) value {
	x := f.eval(operand)
	if kind := basicKind(to); kind != types.Invalid {
		return f.counted(f.convert(f.usable(x), kind))
	}
	if from := f.typeOf(operand); f.info.Types[operand].IsNil() || reflect.TypeOf(from.Underlying()) == reflect.TypeOf(to.Underlying()) {
		if _, isBasic := to.Underlying().(*types.Basic); !isBasic {
			return x
		}
	}
	if _, fromSlice := f.typeOf(operand).Underlying().(*types.Slice); fromSlice {
		f.fail("a slice cannot be converted to %s; index the slice itself", to)
	}
	return value{unusable: unsupported(to)}
}

func (f *frame) convert(x value, to types.BasicKind) value {
	from := x.kind
	part, isComplex := partKinds[to]
	switch {
	case isComplex:
		return value{parts: []value{f.convert(x.parts[0], part), f.convert(x.parts[1], part)}}
	case from == to:
		return x
	case isFloat(from) && isFloat(to):
		return value{node: f.b.Convert(ir.FResize, f.widthOf(to), x.node), kind: to}
	case isFloat(from):
		return f.floatToInteger(x, to)
	case isFloat(to):
		return f.integerToFloat(x, to)
	}
	if f.isNarrow(to) && x.node.Width == 64 {
		panic(needsWideInt{})
	}
	if f.isNarrow(to) && from == types.Uint32 {
		f.giveUp(f.b.Compare(ir.Less, x.node, f.b.Const(32, 0)))
	}
	return value{node: f.b.Resize(x.node, isSigned(from), f.widthOf(to)), kind: to}
}

func (f *frame) integerToFloat(n value, to types.BasicKind) value {
	b, node, signed := f.b, n.node, isSigned(n.kind)
	switch {
	case node.Op == ir.Const && signed:
		return f.constant(to, constant.MakeInt64(node.Signed()))
	case node.Op == ir.Const:
		return f.constant(to, constant.MakeUint64(node.Imm))
	case node.Width < 32 || node.Width == 32 && signed || node.Fits(31):
		return value{node: b.Convert(ir.IntToFloat, f.widthOf(to), b.Resize(node, signed, 32)), kind: to}
	case node.Op == ir.SignExtend && signed:
		return value{node: b.Convert(ir.IntToFloat, f.widthOf(to), node.Args[0]), kind: to}
	case signed:
		return f.helper(fmt.Sprint("Int64ToFloat", f.widthOf(to)), f.convert(n, types.Int64))
	}
	return f.helper(fmt.Sprint("Uint64ToFloat", f.widthOf(to)), f.convert(n, types.Uint64))
}

// floatToInteger leaves what is out of range to Go, whose result there depends on the architecture.
func (f *frame) floatToInteger(x value, to types.BasicKind) value {
	b, w, signed := f.b, f.widthOf(to), isSigned(to)
	if !f.own {
		low, limit := 0.0, math.Ldexp(1, int(w))
		if signed {
			low, limit = -limit/2, limit/2
		}
		bound := func(n float64) *ir.Value { return b.Float(x.node.Width, n) }
		f.giveUp(b.Not(b.Both(b.Compare(ir.FLess, bound(low-1), x.node), b.Compare(ir.FLess, x.node, bound(limit)))))
	}
	if w < 32 || w == 32 && signed {
		return value{node: b.Resize(b.Convert(ir.FloatToInt, 32, x.node), true, w), kind: to}
	}
	return f.convert(f.helper("Float64ToInt64", f.convert(x, types.Float64)), to)
}

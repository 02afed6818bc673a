package front

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// value is a Go value during symbolic execution: a scalar, or the parts of a
// complex number, struct, array, slice or list of results. Values are immutable.
type value struct {
	node  *ir.Value
	kind  types.BasicKind
	parts []value
	table *types.Var // the package-level variable that this is the whole of
}

func boolean(node *ir.Value) value { return value{node: node, kind: types.Bool} }

func (v value) with(node *ir.Value) value { return value{node: node, kind: v.kind} }

// leaves lists the scalars in v.
func (v value) leaves() []value {
	if v.node != nil {
		return []value{v}
	}
	var all []value
	for _, part := range v.parts {
		all = append(all, part.leaves()...)
	}
	return all
}

// mapLeaves returns v with each scalar replaced, in the order of leaves.
func (v value) mapLeaves(replace func(value) *ir.Value) value {
	if v.node != nil {
		return v.with(replace(v))
	}
	parts := make([]value, len(v.parts))
	for i, part := range v.parts {
		parts[i] = part.mapLeaves(replace)
	}
	return value{parts: parts}
}

func (v value) same(other value) bool {
	if v.node != nil || len(v.parts) != len(other.parts) || len(v.parts) == 0 {
		return v.node == other.node && len(v.parts) == len(other.parts)
	}
	return &v.parts[0] == &other.parts[0]
}

// choose is ir's Select on whole values.
func (f *frame) choose(at ast.Node, mask *ir.Value, x, y value) value {
	if x.same(y) {
		return x
	}
	others := y.leaves()
	if len(others) != len(x.leaves()) {
		f.fail(at, "the length of a slice may not depend on the data")
	}
	return x.mapLeaves(func(leaf value) *ir.Value {
		other := others[0]
		others = others[1:]
		return f.b.Select(mask, leaf.node, other.node)
	})
}

func isFloat(kind types.BasicKind) bool  { return types.Typ[kind].Info()&types.IsFloat != 0 }
func isSigned(kind types.BasicKind) bool { return types.Typ[kind].Info()&types.IsUnsigned == 0 }

func widthOf(kind types.BasicKind) ir.Width {
	switch kind {
	case types.Int8, types.Uint8:
		return 8
	case types.Int16, types.Uint16:
		return 16
	case types.Float32, types.Int32, types.Uint32:
		return 32
	}
	return 64
}

// kindOf returns the scalar type that t stands for in this frame.
func (f *frame) kindOf(at ast.Node, t types.Type) types.BasicKind {
	if parameter, ok := t.(*types.TypeParam); ok {
		return f.typeArguments[parameter]
	}
	if basic, ok := types.Default(t).Underlying().(*types.Basic); ok {
		if basic.Info()&(types.IsBoolean|types.IsNumeric) != 0 && basic.Kind() != types.Uintptr {
			return basic.Kind()
		}
	}
	f.fail(at, "type %s is outside the subset", t)
	return types.Invalid
}

func (f *frame) constant(kind types.BasicKind, c constant.Value) value {
	v := value{kind: kind}
	switch kind {
	case types.Bool:
		return boolean(f.b.Bool(constant.BoolVal(c)))
	case types.Complex64, types.Complex128:
		return value{parts: []value{f.constant(partKinds[kind], constant.Real(c)), f.constant(partKinds[kind], constant.Imag(c))}}
	case types.Float32:
		x, _ := constant.Float32Val(constant.ToFloat(c))
		return v.with(f.b.Float(32, float64(x)))
	case types.Float64:
		x, _ := constant.Float64Val(constant.ToFloat(c))
		return v.with(f.b.Float(64, x))
	}
	if signed, exact := constant.Int64Val(constant.ToInt(c)); exact {
		return v.with(f.b.Const(widthOf(kind), uint64(signed)))
	}
	bits, _ := constant.Uint64Val(constant.ToInt(c))
	return v.with(f.b.Const(widthOf(kind), bits))
}

func (f *frame) integer(n int) value { return f.constant(types.Int, constant.MakeInt64(int64(n))) }

func (f *frame) zero(at ast.Node, t types.Type) value {
	var v value
	switch shape := t.Underlying().(type) {
	case *types.Struct:
		for field := range shape.Fields() {
			v.parts = append(v.parts, f.zero(at, field.Type()))
		}
	case *types.Array:
		for range shape.Len() {
			v.parts = append(v.parts, f.zero(at, shape.Elem()))
		}
	case *types.Slice:
	default:
		kind := f.kindOf(at, t)
		if kind == types.Bool {
			return boolean(f.b.Bool(false))
		}
		return f.constant(kind, constant.MakeInt64(0))
	}
	return v
}

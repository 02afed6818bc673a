package front

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// value is a Go value during symbolic execution. Values are immutable.
type value struct {
	// node and kind are those of a number or a bool.
	node *ir.Value
	kind types.BasicKind
	// parts are those of a complex number, a struct, an array or a list of results.
	// For a slice or a pointer they are its bounds.
	parts []value
	// target is what a pointer points to, or the array under a slice.
	target place
	// held is the read-only place of a struct or an array with so many parts, none loaded yet.
	held  place
	count int

	callee *callee
	// unusable says why the value can only be copied.
	unusable string
	// name is the package-level variable that this is the whole of.
	name string
}

// The parts of a slice. Those of a pointer are zeros.
const (
	sliceOffset = iota
	sliceLength
	sliceCapacity
)

func boolean(node *ir.Value) value { return value{node: node, kind: types.Bool} }

func (v value) with(node *ir.Value) value { return value{node: node, kind: v.kind} }

func (f *frame) pointer(to place) value { return f.slice(to, 0) }

func (f *frame) slice(array place, length int) value {
	return value{target: array, parts: []value{f.integer(0), f.integer(length), f.integer(length)}}
}

// usable returns v, unless it is of a kind that the subset cannot look into.
func (f *frame) usable(v value) value {
	if v.unusable != "" {
		f.fail("%s", v.unusable)
	}
	return v
}

// maxHeld is the most parts of a held value that are loaded so that one of them can change.
const maxHeld = 256

// partsOf returns the parts of v, and loads them if they are held.
func (f *frame) partsOf(v value) []value {
	if f.usable(v).held == nil {
		return v.parts
	}
	if v.count > maxHeld {
		f.fail("a copy of an array of more than %d elements cannot be changed; read the original, or make it smaller", maxHeld)
	}
	parts := make([]value, v.count)
	for i := range parts {
		parts[i] = v.held.part(f, f.index(i)).load(f)
	}
	return parts
}

// leaves lists the scalars in v, which holds nothing else.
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

// same reports whether two values are known to be equal, without a look at their parts.
func (v value) same(other value) bool {
	sameParts := len(v.parts) == len(other.parts) && (len(v.parts) == 0 || &v.parts[0] == &other.parts[0])
	return sameParts && v.node == other.node && v.target == other.target && v.held == other.held &&
		v.callee == other.callee && v.unusable == other.unusable
}

// alike reports whether two values of one type can be merged part by part. Only
// those of an interface type may differ in kind.
func (v value) alike(other value) bool {
	size := func(v value) int { return max(len(v.parts), v.count) }
	return v.kind == other.kind && size(v) == size(other) && (v.target == nil) == (other.target == nil) &&
		v.callee == nil && other.callee == nil && v.unusable == "" && other.unusable == ""
}

// unmergeable stands for a choice between two values that are not alike.
func unmergeable(x, y value) value {
	return value{unusable: cmp.Or(x.unusable, y.unusable, "a function value or an interface that depends on the data cannot be compiled; make the call in each branch")}
}

// choose is ir's Select on whole values.
func (f *frame) choose(mask *ir.Value, x, y value) value {
	switch {
	case x.same(y) || mask.IsConst(1):
		return x
	case mask.IsConst(0):
		return y
	case !x.alike(y):
		return unmergeable(x, y)
	case x.node != nil:
		return x.with(f.b.Select(mask, x.node, y.node))
	case x.held != nil || y.held != nil:
		return value{held: &either{mask, placeOf(x), placeOf(y)}, count: max(x.count, y.count)}
	}
	chosen := value{target: x.target, parts: make([]value, len(x.parts))}
	if x.target != y.target {
		chosen.target = &either{mask, x.target, y.target}
	}
	for i := range chosen.parts {
		chosen.parts[i] = f.choose(mask, x.parts[i], y.parts[i])
	}
	return chosen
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
		return v.with(f.b.Float(32, withoutSignedZero(float64(x))))
	case types.Float64:
		x, _ := constant.Float64Val(constant.ToFloat(c))
		return v.with(f.b.Float(64, withoutSignedZero(x)))
	}
	if signed, exact := constant.Int64Val(constant.ToInt(c)); exact {
		if f.isNarrow(kind) && signed != int64(int32(signed)) {
			panic(needsWideInt{})
		}
		return v.with(f.b.Const(f.widthOf(kind), uint64(signed)))
	}
	bits, _ := constant.Uint64Val(constant.ToInt(c))
	return v.with(f.b.Const(f.widthOf(kind), bits))
}

// withoutSignedZero applies Go's rule that a constant which underflows is +0.
func withoutSignedZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

func (f *frame) small(kind types.BasicKind, n int) value {
	return f.constant(kind, constant.MakeInt64(int64(n)))
}

func (f *frame) integer(n int) value { return f.small(types.Int, n) }

// maxArray is the most elements of an array that a formula makes itself.
const maxArray = 1 << 16

func (f *frame) zeros(element types.Type, length int64) value {
	if length > maxArray {
		f.fail("an array of more than %d elements cannot be made in a formula; make it a uniform", maxArray)
	}
	return value{parts: slices.Repeat([]value{f.zero(element)}, int(length))}
}

func (f *frame) zero(t types.Type) value {
	var v value
	switch shape := f.concrete(t).Underlying().(type) {
	case *types.Struct:
		for field := range shape.Fields() {
			v.parts = append(v.parts, f.zero(field.Type()))
		}
		return v
	case *types.Array:
		return f.zeros(shape.Elem(), shape.Len())
	case *types.Slice, *types.Pointer:
		return f.pointer(nowhere{})
	}
	switch kind := basicKind(f.concrete(t)); kind {
	case types.Invalid:
		return value{unusable: unsupported(t)}
	case types.Bool:
		return boolean(f.b.Bool(false))
	default:
		return f.small(kind, 0)
	}
}

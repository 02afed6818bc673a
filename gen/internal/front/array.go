package front

import (
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// maxSelected is the most elements among which a chain of selects chooses.
const maxSelected = 256

// pick returns a field or an element of v.
func (f *frame) pick(v value, i *ir.Value) value {
	switch {
	case f.usable(v).held != nil:
		return v.held.part(f, i).load(f)
	case len(v.parts) == 0 || i.Op == ir.Const && i.Imm >= uint64(len(v.parts)):
		f.abandon()
	case i.Op == ir.Const:
		return v.parts[i.Imm]
	case len(v.parts) == 1:
		return v.parts[0] // a table's index needs at least one bit
	}
	if table := f.tableOf(v); table != nil {
		column := -1
		return v.parts[0].mapLeaves(func(leaf value) *ir.Value {
			column++
			return f.b.Resize(f.b.Lookup(table, i, column), false, leaf.node.Width)
		})
	}
	f.checkSelectable(v.parts)
	picked := v.parts[0]
	for position, part := range v.parts[1:] {
		picked = f.choose(f.is(i, position+1), part, picked)
		f.operations++
	}
	return picked
}

func (f *frame) is(i *ir.Value, position int) *ir.Value {
	return f.b.Compare(ir.Equal, i, f.b.Const(i.Width, uint64(position)))
}

func (f *frame) checkSelectable(parts []value) {
	if len(parts) > maxSelected {
		f.fail("a local array that the data indexes may have at most %d elements; make it a uniform or a package variable", maxSelected)
	}
}

// replace returns whole with v in the place that the steps lead to.
func (f *frame) replace(whole value, steps []*ir.Value, v value) value {
	if len(steps) == 0 {
		return v
	}
	parts, step := slices.Clone(f.partsOf(whole)), steps[0]
	if step.Op == ir.Const {
		if step.Imm >= uint64(len(parts)) {
			f.abandon()
		}
		parts[step.Imm] = f.replace(parts[step.Imm], steps[1:], v)
		return value{parts: parts}
	}
	f.checkSelectable(parts)
	for position, part := range parts {
		parts[position] = f.choose(f.is(step, position), f.replace(part, steps[1:], v), part)
		f.operations++
	}
	return value{parts: parts}
}

// tableOf returns an array of constant numbers of one width as a table, and
// otherwise nil. Narrow entries take 32 bits.
func (f *frame) tableOf(array value) *ir.Table {
	if table, known := f.tables[&array.parts[0]]; known {
		return table
	}
	f.tables[&array.parts[0]] = nil
	if !isConstant(array) || len(array.leaves()) == 0 {
		return nil
	}
	table := &ir.Table{Name: array.name, Width: max(32, array.leaves()[0].node.Width)}
	for _, row := range array.parts {
		var entries []uint64
		for _, leaf := range row.leaves() {
			if max(32, leaf.node.Width) != table.Width {
				return nil
			}
			entries = append(entries, leaf.node.Imm)
		}
		table.Rows = append(table.Rows, entries)
	}
	if table.Name == "" && f.formula == nil {
		f.fail("an algorithm's table must be a package variable, which gives it its name")
	}
	for bits.OnesCount(uint(len(table.Rows))) > 1 {
		table.Rows = append(table.Rows, table.Rows[0])
	}
	f.tables[&array.parts[0]] = table
	return table
}

// isConstant reports whether v holds only constant numbers.
func isConstant(v value) bool {
	if v.node != nil {
		return v.node.Op == ir.Const && !v.node.Mask
	}
	isAggregate := v.target == nil && v.held == nil && v.callee == nil && v.unusable == ""
	return isAggregate && !slices.ContainsFunc(v.parts, func(part value) bool { return !isConstant(part) })
}

// indexBelow returns i as an index, and gives up the lanes where it is not from 0 up to limit.
func (f *frame) indexBelow(i value, limit *ir.Value) *ir.Value {
	b, signed := f.b, isSigned(i.kind)
	node := b.Resize(i.node, signed, max(32, i.node.Width))
	var valid *ir.Value
	switch fitsIndex := limit.Op == ir.Const && limit.Imm <= math.MaxInt32; {
	case fitsIndex && node.Below(limit.Imm):
		valid = b.Bool(true)
	case fitsIndex:
		valid = b.Compare(ir.LessUnsigned, node, b.Const(node.Width, limit.Imm))
	default:
		w := max(node.Width, limit.Width)
		valid = b.Compare(ir.LessUnsigned, b.Resize(node, signed, w), b.Resize(limit, true, w))
	}
	f.giveUp(b.Not(valid))
	return node
}

// element returns the place of s[i].
func (f *frame) element(s, i value) place {
	return f.elementInRange(s, i.with(f.indexBelow(i, s.parts[sliceLength].node)))
}

func (f *frame) elementInRange(s, i value) place {
	index := i.node
	if offset := s.parts[sliceOffset].node; !offset.IsConst(0) {
		index = f.b.Logic(ir.Add, f.b.Resize(index, false, offset.Width), offset)
	}
	return s.target.part(f, index)
}

// elements returns the operand of an index, slice or range expression as a slice.
func (f *frame) elements(e ast.Expr) value {
	if text := f.info.Types[e].Value; text != nil {
		var array value
		for _, character := range []byte(constant.StringVal(text)) {
			array.parts = append(array.parts, f.small(types.Uint8, int(character)))
		}
		return f.slice(&fixed{array}, len(array.parts))
	}
	switch t := f.typeOf(e).Underlying().(type) {
	case *types.Array:
		return f.slice(f.locate(e), int(t.Len()))
	case *types.Pointer:
		return f.slice(f.dereference(f.eval(e)), int(t.Elem().Underlying().(*types.Array).Len()))
	case *types.Slice:
		return f.usable(f.eval(e))
	}
	f.fail("%s", unsupported(f.typeOf(e)))
	return value{}
}

func (f *frame) reslice(e *ast.SliceExpr) value {
	s := f.elements(e.X)
	escape(s.target)
	bound := func(e ast.Expr, otherwise value) value {
		if e == nil {
			return otherwise
		}
		return f.convert(f.eval(e), types.Int)
	}
	b, capacity := f.b, s.parts[sliceCapacity]
	low, high, limit := bound(e.Low, f.integer(0)), bound(e.High, s.parts[sliceLength]), bound(e.Max, capacity)
	wrong := b.Bool(false)
	for _, pair := range [][2]value{{low, high}, {high, limit}, {limit, capacity}} {
		if pair[0].node != pair[1].node && !pair[0].node.IsConst(0) {
			wrong = b.Either(wrong, b.Compare(ir.LessUnsigned, pair[1].node, pair[0].node))
		}
	}
	f.giveUp(wrong)
	from := func(end value) value { return end.with(b.Logic(ir.Sub, end.node, low.node)) }
	offset := low.with(b.Logic(ir.Add, s.parts[sliceOffset].node, low.node))
	return value{target: s.target, parts: []value{offset, from(high), from(limit)}}
}

package front

import (
	"fmt"
	"go/types"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// memory is a place in the caller's data, which a formula reads and never writes.
//
// The kernel is given the address that each path leads to, when all indexes on it
// are zero, and adds an offset. A pointer that an index leads to differs from lane
// to lane, so what lies behind it is reached from the anchor instead: a word that
// holds its own address. See formula.Reads.
type memory struct {
	variable int
	path     string
	typ      types.Type
	offset   *ir.Value
	// null and valid are the lanes in which the pointer that led here is nil, and
	// those in which the place can be read.
	null, valid *ir.Value
	// indexed is set behind an index, and anchored behind a pointer after that.
	indexed, anchored bool
	// elements is the slice whose array this is, or nil.
	elements *types.Slice
	length   *ir.Value
}

// uniform returns the place of a variable that the kernel reads at each call.
func (f *frame) uniform(v *types.Var) place {
	return &memory{
		variable: f.formula.variableIndex(v), typ: Substitute(v.Type(), f.formula.TypeArguments),
		offset: f.integer(0).node, null: f.b.Bool(false), valid: f.b.Bool(true),
	}
}

func (m *memory) assign(f *frame, _ value) { f.refuseSideEffect() }
func (m *memory) isNil(*frame) *ir.Value   { return m.null }

func (m *memory) part(f *frame, i *ir.Value) place {
	b, part := f.b, *m
	part.null, part.elements = b.Bool(false), nil
	var length *ir.Value
	switch shape := m.typ.Underlying().(type) {
	case *types.Struct:
		field := shape.Field(int(i.Imm))
		offset := Sizes.Offsetsof(slices.Collect(shape.Fields()))[i.Imm]
		part.typ, part.path = field.Type(), fmt.Sprintf("%s%s@%d ", m.path, field.Name(), offset)
		if m.anchored {
			part.offset = b.Logic(ir.Add, m.offset, b.Const(64, uint64(offset)))
		}
		return &part
	case *types.Array:
		part.typ, length = shape.Elem(), f.integer(int(shape.Len())).node
		part.path = fmt.Sprintf("%s[%d]%d ", m.path, shape.Len(), Sizes.Sizeof(part.typ))
		f.integer(int(Sizes.Sizeof(shape))) // its offsets must fit an int
	default:
		part.typ, length = m.elements.Elem(), m.length
		part.path = fmt.Sprintf("%s[]%d ", m.path, Sizes.Sizeof(part.typ))
	}
	// The index is checked here, against the array itself, whatever slices of it the
	// lanes hold: those that are given up or have left a loop hold any bounds at all.
	node := b.Resize(i, false, f.intWidth)
	if length.Op != ir.Const || !node.Below(length.Imm) {
		part.valid = b.Both(m.valid, b.Compare(ir.LessUnsigned, node, length))
	}
	part.offset = b.Logic(ir.Add, m.offset, b.Multiply(node, f.integer(int(Sizes.Sizeof(part.typ))).node))
	part.indexed = true
	return &part
}

func (m *memory) load(f *frame) value {
	switch shape := m.typ.Underlying().(type) {
	case *types.Struct:
		return value{held: m, count: shape.NumFields()}
	case *types.Array:
		return value{held: m, count: int(shape.Len())}
	case *types.Pointer:
		target := m.behind(f, "ptr")
		target.path, target.typ = m.path+"* ", shape.Elem()
		return f.pointer(target)
	case *types.Slice:
		return m.loadSlice(f, shape)
	}
	kind := basicKind(m.typ)
	if kind == types.Invalid {
		return value{unusable: unsupported(m.typ)}
	}
	name, bytes := types.Typ[kind].Name(), int(Sizes.Sizeof(m.typ))
	if part, isComplex := partKinds[kind]; isComplex {
		return value{parts: []value{{node: m.read(f, name, 0, bytes/2), kind: part}, {node: m.read(f, name, bytes/2, bytes/2), kind: part}}}
	}
	switch kind {
	case types.Bool:
		return boolean(f.b.Not(f.isZero(m.read(f, name, 0, bytes))))
	case types.Int:
		return m.readInt(f, name, 0)
	}
	return value{node: f.b.Resize(m.read(f, name, 0, bytes), false, f.widthOf(kind)), kind: kind}
}

func (m *memory) loadSlice(f *frame, shape *types.Slice) value {
	const lengthOffset = 8
	b, length := f.b, m.readInt(f, "slice", lengthOffset)
	if f.intWidth == 32 {
		longest := f.integer(math.MaxInt32 / max(1, int(Sizes.Sizeof(shape.Elem()))))
		tooLong := b.Compare(ir.LessUnsigned, longest.node, length.node)
		f.giveUp(tooLong)
		length = f.choose(tooLong, f.integer(0), length)
	}
	array := m.behind(f, "slice")
	array.elements, array.length, array.valid = shape, length.node, m.valid
	// Go reslices beyond the length: the checks of a call cover no more.
	return value{target: array, parts: []value{f.integer(0), length, length}}
}

// behind returns the place that the pointer at m points to, without its type.
func (m *memory) behind(f *frame, kind string) *memory {
	b, target := f.b, *m
	target.null = f.isZero(b.Logic(ir.Or, m.read(f, kind, 0, 4), m.read(f, kind, 4, 4)))
	target.valid = b.Both(m.valid, b.Not(target.null))
	if m.indexed {
		if f.intWidth == 32 {
			panic(needsWideInt{})
		}
		anchor := b.Load(f.intern(ir.Memory{Variable: Anchor}), b.Const(64, 0), 8)
		target.offset, target.anchored = b.Logic(ir.Sub, m.read(f, kind, 0, 8), anchor), true
	}
	return &target
}

// Anchor is the ir.Memory.Variable of the word that holds its own address.
const Anchor = -1

func (m *memory) readInt(f *frame, kind string, from int) value {
	if f.intWidth == 64 {
		return value{node: m.read(f, kind, from, 8), kind: types.Int}
	}
	lower, upper := m.read(f, kind, from, 4), m.read(f, kind, from+4, 4)
	f.giveUp(f.b.Not(f.b.Compare(ir.Equal, upper, f.b.Shift(ir.Sar, lower, 31))))
	return value{node: lower, kind: types.Int}
}

// read loads some bytes of the place, which is of the named kind. The lanes that
// are not valid read the path's own address, which always can be.
func (m *memory) read(f *frame, kind string, from, bytes int) *ir.Value {
	b := f.b
	offset := b.Select(m.valid, b.Logic(ir.Add, m.offset, f.integer(from).node), f.integer(0).node)
	return f.counted(value{node: b.Load(f.intern(ir.Memory{Variable: m.variable, Path: m.path + kind}), offset, bytes)}).node
}

func (e *execution) intern(m ir.Memory) *ir.Memory {
	if e.memories[m] == nil {
		e.memories[m] = new(m)
	}
	return e.memories[m]
}

func (f *frame) isZero(n *ir.Value) *ir.Value { return f.b.Compare(ir.Equal, n, f.b.Const(n.Width, 0)) }

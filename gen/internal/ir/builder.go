package ir

import "math"

// Features lists the optional operations of a target. The builder expands most
// that a target lacks into others, so back ends see only what they can encode.
type Features struct {
	Fused          bool // FMA, which has no expansion
	Scale          bool // FScale, FExponent and FMantissa, which the front end expands
	Half           bool // HalfToFloat and FloatToHalf, likewise
	Round          bool
	Less64         bool
	LessUnsigned   bool
	Sar64          bool
	MinMax         bool
	Clamp          bool // FMin and FMax whose first argument is a constant other than zero and NaN
	WidthFreeMasks bool // a mask is a bit per lane, whatever the lanes' width
}

// haveExtreme reports whether there is an FMin or FMax with this first argument.
func (f Features) haveExtreme(first *Value) bool {
	return f.MinMax || f.Clamp && first.Op == Const && math.Abs(first.float()) > 0
}

// Builder makes values, folding constants and sharing equal ones.
type Builder struct {
	Features
	// ShortLanes keeps 16-bit arithmetic in 16-bit lanes. Back ends accept that
	// only in a program with no wider value and no unusual lane.
	ShortLanes bool

	known map[valueKey]*Value
	count int
}

type valueKey struct {
	op     Op
	width  Width
	mask   bool
	args   [3]*Value
	imm    uint64
	table  *Table
	memory *Memory
}

// NewBuilder returns a builder for a target.
func NewBuilder(features Features) *Builder {
	return &Builder{Features: features, known: map[valueKey]*Value{}}
}

func (b *Builder) add(v Value) *Value {
	b.count++
	v.ID = b.count
	v.inherit()
	return &v
}

// inherit marks what v depends on through its arguments.
func (v *Value) inherit() {
	for _, arg := range v.Args {
		if arg.In.depth() > v.In.depth() {
			v.In = arg.In
		}
		v.Varies = v.Varies || arg.Varies
	}
}

func (b *Builder) intern(v Value) *Value {
	key := valueKey{op: v.Op, width: v.Width, mask: v.Mask, imm: v.Imm, table: v.Table, memory: v.Memory}
	copy(key.args[:], v.Args)
	if b.known[key] == nil {
		b.known[key] = b.add(v)
	}
	return b.known[key]
}

func (b *Builder) lanes(op Op, width Width, imm uint64, args ...*Value) *Value {
	v := Value{Op: op, Width: width, Imm: imm, Args: args}
	if bits, ok := fold(&v); ok {
		return b.Const(width, bits)
	}
	return b.intern(v)
}

func (b *Builder) mask(op Op, args ...*Value) *Value {
	v := Value{Op: op, Width: args[0].Width, Mask: true, Args: args}
	if bits, ok := fold(&v); ok {
		return b.Bool(bits != 0)
	}
	return b.intern(v)
}

// Input returns argument number index.
func (b *Builder) Input(index int, width Width) *Value {
	return b.intern(Value{Op: Input, Width: width, Imm: uint64(index), Varies: true})
}

// Const returns the low bits of bits in every lane.
func (b *Builder) Const(width Width, bits uint64) *Value {
	return b.intern(Value{Op: Const, Width: width, Imm: bits & width.Ones()})
}

// Float returns the float nearest to x in every lane.
func (b *Builder) Float(width Width, x float64) *Value { return b.Const(width, FloatBits(width, x)) }

// FloatBits returns the bits of the float of that width that is nearest to x.
func FloatBits(width Width, x float64) uint64 {
	if width == 32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// Convert applies one of the operations from FResize to Truncate, other than Join.
func (b *Builder) Convert(op Op, to Width, x *Value) *Value { return b.lanes(op, to, 0, x) }

// Join returns the 64-bit value with these halves.
func (b *Builder) Join(lower, upper *Value) *Value { return b.lanes(Join, 64, 0, lower, upper) }

// Load reads so many bytes of memory. The offset must be valid in every lane.
func (b *Builder) Load(memory *Memory, offset *Value, bytes int) *Value {
	return b.intern(Value{Op: Load, Width: max(32, Width(8*bytes)), Args: []*Value{offset}, Imm: uint64(bytes), Memory: memory})
}

// Lookup returns a column of the row that the low bits of index choose. Lanes
// on a branch not taken may hold any index, so it is always wrapped.
func (b *Builder) Lookup(table *Table, index *Value, column int) *Value {
	index = b.Logic(And, index, b.Const(index.Width, uint64(len(table.Rows)-1)))
	return b.intern(Value{Op: Lookup, Width: table.Width, Args: []*Value{index}, Imm: uint64(column), Table: table})
}

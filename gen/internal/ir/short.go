package ir

// promotes reports whether arithmetic of this width is done in 32-bit lanes.
// Back ends then see narrow values only as operands and in conversions.
func (b *Builder) promotes(w Width) bool { return w == 8 || w == 16 && !b.ShortLanes }

// loose widens x to 32 bits, of which the new ones may hold anything.
func (b *Builder) loose(x *Value) *Value {
	if x.Op == Truncate {
		return x.Args[0]
	}
	return b.Convert(ZeroExtend, 32, x)
}

// Resize converts an integer to another width.
func (b *Builder) Resize(x *Value, signed bool, to Width) *Value {
	from := x.Width
	switch {
	case from == to:
		return x
	case from != 32 && to != 32:
		return b.Resize(b.Resize(x, signed, 32), signed, to)
	case to == 16 && (x.Op == ZeroExtend || x.Op == SignExtend) && x.Args[0].Width == to:
		return x.Args[0]
	case to < from:
		return b.Convert(Truncate, to, x)
	case from < 32 && x.Op == Truncate && signed:
		return b.Shift(Sar, b.Shift(Shl, x.Args[0], uint64(to-from)), uint64(to-from))
	case from < 32 && x.Op == Truncate:
		return b.Logic(And, x.Args[0], b.Const(to, from.Ones()))
	case signed:
		return b.Convert(SignExtend, to, x)
	}
	return b.Convert(ZeroExtend, to, x)
}

// Short applies an operation from MulShort to MaxUnsigned to 16-bit integers.
func (b *Builder) Short(op Op, x, y *Value) *Value {
	if b.ShortLanes {
		return b.lanes(op, 16, 0, x, y)
	}
	if op == MulShort {
		return b.Resize(b.lanes(op, 32, 0, b.loose(x), b.loose(y)), false, 16)
	}
	signed := op < AddSaturatedUnsigned
	x, y = b.Resize(x, signed, 32), b.Resize(y, signed, 32)
	lesser := func(x, y *Value) *Value { return b.Select(b.Compare(Less, x, y), x, y) }
	greater := func(x, y *Value) *Value { return b.Select(b.Compare(Less, x, y), y, x) }
	clamp := func(x *Value) *Value {
		return greater(lesser(x, b.Const(32, 1<<15-1)), b.Const(32, 1<<32-1<<15))
	}
	switch op {
	case AddSaturated:
		x = clamp(b.Logic(Add, x, y))
	case SubSaturated:
		x = clamp(b.Logic(Sub, x, y))
	case AddSaturatedUnsigned:
		x = lesser(b.Logic(Add, x, y), b.Const(32, 1<<16-1))
	case SubSaturatedUnsigned:
		x = b.Logic(Sub, greater(x, y), y)
	case Min, MinUnsigned:
		x = lesser(x, y)
	default:
		x = greater(x, y)
	}
	return b.Resize(x, signed, 16)
}

// Below reports whether v, as an unsigned integer, is known to be less than limit.
func (v *Value) Below(limit uint64) bool { return possibleBits(v) < limit }

// Fits reports whether the bits of v above a width are known to be clear.
func (v *Value) Fits(w Width) bool { return possibleBits(v)&^w.Ones() == 0 }

package ir

// Bool returns the mask that is set in all lanes or in none.
func (b *Builder) Bool(set bool) *Value {
	return b.intern(Value{Op: Const, Width: 32, Mask: true, Imm: bit(set)})
}

// Compare applies a comparison from FLess to Equal.
func (b *Builder) Compare(op Op, x, y *Value) *Value {
	w := x.Width
	switch {
	case b.promotes(w):
		x, y = b.Resize(x, op == Less, 32), b.Resize(y, op == Less, 32)
		if op == LessUnsigned {
			op = Less
		}
		return b.Compare(op, x, y)
	case op == LessUnsigned && (!b.LessUnsigned || w == 16):
		sign := b.Const(w, w.Sign())
		return b.Compare(Less, b.Logic(Xor, x, sign), b.Logic(Xor, y, sign))
	case op == Less && y.IsConst(0):
		return b.mask(Negative, x)
	case op == Less && w == 64 && !b.Less64:
		// The sign of the difference, corrected where it overflows.
		difference := b.Logic(Sub, x, y)
		overflow := b.Logic(And, b.Logic(Xor, x, y), b.Logic(Xor, difference, x))
		return b.mask(Negative, b.Logic(Xor, difference, overflow))
	case op == Equal || op == FEqual:
		x, y = ordered(x, y)
	}
	return b.mask(op, x, y)
}

// Fill returns lanes with all bits set where a mask is, and none elsewhere.
func (b *Builder) Fill(m *Value, w Width) *Value {
	if m.IsFilled() && m.Args[0].Width == w {
		return m.Args[0]
	}
	return b.Select(m, b.Const(w, w.Ones()), b.Const(w, 0))
}

// Filled is the inverse of Fill.
func (b *Builder) Filled(x *Value) *Value {
	if x.Op == Const {
		return b.mask(Negative, x)
	}
	return b.intern(Value{Op: Negative, Width: x.Width, Mask: true, Args: []*Value{x}, Imm: 1})
}

// IsFilled reports whether v comes from Filled. Where masks are vectors, it is its argument.
func (v *Value) IsFilled() bool { return v.Op == Negative && v.Imm == 1 }

// IsFill reports whether v could come from Fill. Where masks are vectors, it is its first argument.
func (v *Value) IsFill() bool {
	return v.Op == Select && v.Width >= 32 && v.Args[1].IsConst(v.Width.Ones()) && v.Args[2].IsConst(0)
}

// Not inverts a mask.
func (b *Builder) Not(m *Value) *Value {
	if m.Op == MaskNot {
		return m.Args[0]
	}
	// Against a constant, the opposite integer comparison is as cheap.
	if m.Op == Less {
		x, y, w := m.Args[0], m.Args[1], m.Width
		if y.Op == Const && y.Imm != w.Sign() {
			return b.Compare(Less, b.Const(w, y.Imm-1), x)
		}
		if x.Op == Const && x.Imm != w.Sign()-1 {
			return b.Compare(Less, y, b.Const(w, x.Imm+1))
		}
	}
	return b.mask(MaskNot, m)
}

// Both returns the lanes that are set in m and n.
func (b *Builder) Both(m, n *Value) *Value {
	m, n = ordered(m, n)
	switch {
	case n.IsConst(1) || m == n:
		return m
	case n.IsConst(0):
		return n
	case n.Op == MaskNot && !invertsFreely(n):
		return b.mask(MaskAndNot, m, b.resize(n.Args[0], m.Width))
	case m.Op == MaskNot && !invertsFreely(m):
		return b.mask(MaskAndNot, n, b.resize(m.Args[0], n.Width))
	}
	return b.mask(MaskAnd, m, b.resize(n, m.Width))
}

// invertsFreely reports whether a MaskNot folds into a float comparison.
func invertsFreely(not *Value) bool { return not.Args[0].Op >= FLess && not.Args[0].Op <= FEqual }

// Either returns the lanes that are set in m or n.
func (b *Builder) Either(m, n *Value) *Value {
	m, n = ordered(m, n)
	switch {
	case n.IsConst(0) || m == n:
		return m
	case n.IsConst(1):
		return n
	}
	return b.mask(MaskOr, m, b.resize(n, m.Width))
}

func (b *Builder) resize(m *Value, to Width) *Value {
	switch {
	case m.Width == to || b.WidthFreeMasks:
		return m
	case m.Op == MaskResize:
		return m.Args[0]
	}
	return b.intern(Value{Op: MaskResize, Width: to, Mask: true, Args: []*Value{m}})
}

// Select returns x in the lanes of m and y in the others. They may be masks.
func (b *Builder) Select(m, x, y *Value) *Value {
	switch {
	case m.IsConst(1) || x == y:
		return x
	case m.IsConst(0):
		return y
	case x.Mask && x.IsConst(1):
		return b.Either(m, y)
	case x.Mask && y.IsConst(1):
		return b.Either(b.Not(m), x)
	case x.Mask:
		return b.Either(b.Both(m, x), b.Both(b.Not(m), y))
	case m.Op == MaskNot:
		return b.Select(m.Args[0], y, x)
	case b.promotes(x.Width):
		return b.Resize(b.Select(m, b.loose(x), b.loose(y)), false, x.Width)
	}
	return b.intern(Value{Op: Select, Width: x.Width, Args: []*Value{b.resize(m, x.Width), x, y}})
}

package ir

// Arm is an arm of a branch, which a kernel may skip when no lane takes it.
type Arm struct {
	// LeavesLoop is set if a lane takes the arm in only one pass of a loop.
	LeavesLoop bool

	b     *Builder
	taken *Value
	// start is the ID of the last value from before the arm, and id tells the arm from others.
	start, id int
}

// IsWorthSkipping reports whether the arm is, if it has so many operations.
func (a *Arm) IsWorthSkipping(operations int) bool {
	// In most branches on the data some lane takes each arm, so the jump must cost next to nothing.
	const often, seldom = 12, 100
	return a.taken.Op != Const && (operations >= seldom || operations >= often && (a.LeavesLoop || !a.taken.Varies))
}

// StartArm begins an arm that some lanes take.
func (b *Builder) StartArm(taken *Value) *Arm { return &Arm{b: b, taken: taken, start: b.count} }

// Export returns x as the code after the arm sees it: zero in all lanes, perhaps, if none took the arm.
func (a *Arm) Export(x *Value) *Value {
	if x.ID <= a.start || !x.Varies || x.Op == Input {
		return x
	}
	if x.Mask {
		return a.b.Filled(a.Export(a.b.Fill(x, max(32, x.Width))))
	}
	if x.Width < 32 {
		return a.b.Resize(a.Export(a.b.Resize(x, false, 32)), false, x.Width)
	}
	if a.id == 0 {
		a.b.count++
		a.id = a.b.count
	}
	return a.b.intern(Value{Op: FromArm, Width: x.Width, Args: []*Value{a.taken, x}, Imm: uint64(a.id), Arm: a})
}

// MayStandFor reports whether a back end may use v, as it is, in the place of another value.
func (v *Value) MayStandFor(other *Value) bool {
	switch {
	case other.Op == FromArm:
		return v.MayStandFor(other.Args[1])
	case other.IsFill() || other.IsFilled():
		return v.MayStandFor(other.Args[0])
	}
	return v == other
}

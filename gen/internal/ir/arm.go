package ir

// Arm is an arm of a branch, which a kernel may skip when no lane takes it.
type Arm struct {
	b     *Builder
	taken *Value
	// start is the ID of the last value from before the arm, and id tells the arm from others.
	start, id int
}

// The operations from which an arm is worth a test and a jump. If that depends on
// the data, it seldom pays off, so it must cost next to nothing.
const (
	longUniformArm = 12
	longVaryingArm = 100
)

// IsWorthSkipping reports whether an arm of so many operations is, given the lanes that take it.
func IsWorthSkipping(taken *Value, operations int) bool {
	return operations >= longVaryingArm || !taken.Varies && operations >= longUniformArm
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
	return a.b.intern(Value{Op: FromArm, Width: x.Width, Args: []*Value{a.taken, x}, Imm: uint64(a.id)})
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

package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify reports a value that breaks the rules of its operation, or that needs
// a feature which the target lacks. Either is a fault of the generator.
func (p *Program) Verify(target Features) (err error) {
	for _, root := range p.Roots() {
		if root.In != nil {
			return fmt.Errorf("%s: it is read outside its loop", root)
		}
	}
	for _, leaves := range []*Value{p.Unusual, p.Exotic, p.Rare} {
		if !leaves.Mask {
			return fmt.Errorf("%s: it chooses lanes, and is no mask", leaves)
		}
	}
	Walk(p.Roots(), func(v *Value) {
		if problem := v.verify(target); problem != nil && err == nil {
			err = fmt.Errorf("%s: %w", v, problem)
		}
	})
	return err
}

func (v *Value) verify(target Features) error {
	for _, arg := range v.Args {
		switch {
		case arg.ID >= v.ID:
			return errors.New("it is older than its argument")
		case !arg.In.encloses(v.In):
			return errors.New("it reads a value of a loop from outside")
		case arg.Varies && !v.Varies:
			return errors.New("it varies, and is not marked so")
		}
	}
	switch {
	case !v.wellTyped(target):
		return errors.New("the widths or masks do not fit the operation")
	case !target.have(v):
		return errors.New("the target lacks the operation")
	}
	return nil
}

func (l *Loop) encloses(inner *Loop) bool {
	return l == inner || inner != nil && l.encloses(inner.Outer)
}

func (v *Value) wellTyped(target Features) bool {
	w := v.Width
	lanes := func(width Width, count int, values ...*Value) bool {
		return len(values) == count && !slices.ContainsFunc(values, func(x *Value) bool { return x.Mask || x.Width != width })
	}
	masks := func(count int, values ...*Value) bool {
		fits := func(m *Value) bool { return m.Mask && m.Op != Const && (m.Width == w || target.WidthFreeMasks) }
		return len(values) == count && !slices.ContainsFunc(values, func(m *Value) bool { return !fits(m) })
	}
	if yieldsMask := v.Op >= FLess && v.Op <= MaskResize; v.Mask != yieldsMask && v.Op != Const && v.Op != Hoisted {
		return false
	}
	switch v.Op {
	case Const, Input, Hoisted, Carried:
		return len(v.Args) == 0
	case FMA:
		return lanes(w, 3, v.Args...)
	case FNeg, FSqrt, FRound, FExponent, FMantissa, Negative:
		return lanes(w, 1, v.Args...)
	case Shl, Shr, Sar:
		return lanes(w, 1, v.Args...) && v.Imm > 0 && v.Imm < uint64(w)
	case FResize:
		return lanes(32+64-w, 1, v.Args...)
	case IntToFloat, FloatToHalf:
		return lanes(32, 1, v.Args...)
	case HalfToFloat:
		return lanes(16, 1, v.Args...)
	case UpperHalf:
		return lanes(64, 1, v.Args...)
	case Join:
		return lanes(32, 2, v.Args...)
	case ZeroExtend, SignExtend:
		return lanes(w/2, 1, v.Args...)
	case Truncate:
		return lanes(max(32, 2*w), 1, v.Args...)
	case FloatToInt, Lookup, Load:
		return lanes(32, 1, v.Args...) || lanes(64, 1, v.Args...)
	case MaskNot:
		return masks(1, v.Args...)
	case MaskAnd, MaskAndNot, MaskOr:
		return masks(2, v.Args...)
	case MaskResize:
		return v.Args[0].Mask && v.Args[0].Width != w
	case Select:
		return masks(1, v.Args[0]) && lanes(w, 2, v.Args[1:]...)
	case FromArm:
		return v.Args[0].Mask && v.Args[0].Op != Const && lanes(w, 1, v.Args[1:]...)
	case LoopResult:
		return v.Args[0].Op == Repeat && v.Args[0].Loop.Variables[v.Imm].Width == w
	case Repeat:
		for i, variable := range v.Loop.Variables {
			initial, next := v.Args[i], v.Loop.Next[i]
			if !lanes(variable.Width, 2, initial, next) || (initial.Varies || next.Varies) && !variable.Varies {
				return false
			}
		}
		return v.Loop.Active.Mask && v.Loop.Active.Op != Const
	}
	return lanes(w, 2, v.Args...)
}

func (f Features) have(v *Value) bool {
	switch v.Op {
	case FMA:
		return f.Fused
	case FScale, FExponent, FMantissa:
		return f.Scale
	case HalfToFloat, FloatToHalf:
		return f.Half
	case FRound:
		return f.Round
	case FMin, FMax:
		return f.haveExtreme(v.Args[0])
	case LessUnsigned:
		return f.LessUnsigned
	case Less:
		return f.Less64 || v.Width < 64
	case Sar:
		return f.Sar64 || v.Width < 64
	}
	return true
}

package neon

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// This file holds the instructions that stand for more than one operation, and the selections.

// isSign reports whether v keeps only the sign of a float.
func isSign(v *ir.Value) bool { return v.Op == ir.And && v.Args[1].IsConst(v.Width.Sign()) }

// signed returns a float whose magnitude is v, or nil if none is at hand.
func signed(v *ir.Value) *ir.Value {
	switch {
	case v.IsMagnitude():
		return v.Args[0]
	case v.Op == ir.Const && v.Signed() >= 0:
		return v
	}
	return nil
}

// folded lowers an operation together with those that give its operands, or returns nil.
func (e *emitter) folded(v *ir.Value) *mach.Value {
	t, w := e.trace, v.Width
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	sparesMagnitude := signed(x) != nil && signed(y) != nil && (!t.IsShared(x) || !t.IsShared(y))
	switch {
	case v.Op == ir.FLess && sparesMagnitude:
		return e.apply(facgt, w, t.Of(signed(y)), t.Of(signed(x)))
	case v.Op == ir.FLessEq && sparesMagnitude:
		return e.apply(facge, w, t.Of(signed(y)), t.Of(signed(x)))
	case v.Op == ir.Negative && x.Op == ir.Shl && !t.IsShared(x):
		return e.apply(cmtst, w, t.Of(x.Args[0]), t.Constant(w, w.Sign()>>x.Imm))
	case v.Op == ir.Xor && x.IsMagnitude() && isSign(y):
		return e.blend(t.Of(y.Args[1]), t.Of(y.Args[0]), t.Of(x.Args[0]))
	case v.Op == ir.Xor && y.IsMagnitude() && isSign(x):
		return e.blend(t.Of(x.Args[1]), t.Of(x.Args[0]), t.Of(y.Args[0]))
	case v.Op == ir.Or && x.Op == ir.Shr && !t.IsShared(x) && y.Op == ir.Const && y.Imm&(w.Ones()>>x.Imm) == 0:
		// The two have no bit in common, so their sum will do.
		sources := []*mach.Value{t.Of(x.Args[0]), reloaded(t.Of(y))}
		return t.Define(mach.Vector, mach.Inst{Src: sources, Ties: []int{1}, Emit: func(o mach.Operands) {
			e.vector(shiftAndAddOpcode(w, x.Imm), w, o.Dst.Index, o.Src[0].Index)
		}})
	}
	return nil
}

func (e *emitter) choose(v *ir.Value) *mach.Value {
	mask, yes, no := e.trace.Of(v.Args[0]), e.trace.Of(v.Args[1]), e.trace.Of(v.Args[2])
	switch {
	case v.Args[2].IsConst(0):
		return e.apply(and, 32, yes, mask)
	case v.Args[1].IsConst(0):
		return e.apply(bic, 32, no, mask)
	}
	if e.trace.IsShared(v.Args[0]) {
		yes, no = reloaded(yes), reloaded(no)
	}
	return e.blend(mask, yes, no)
}

// blend picks among the three selects by which operand it may overwrite.
func (e *emitter) blend(mask, yes, no *mach.Value) *mach.Value {
	sources := []*mach.Value{reloaded(mask), yes, no}
	return e.trace.Define(mach.Vector, mach.Inst{Src: sources, Ties: []int{0, 1, 2}, Emit: func(o mach.Operands) {
		mask, yes, no := o.Src[0].Index, o.Src[1].Index, o.Src[2].Index
		switch o.Dst.Index {
		case mask:
			e.vector(bsl, 32, mask, yes, no)
		case yes:
			e.vector(bif, 32, yes, no, mask)
		default:
			e.vector(bit, 32, no, yes, mask)
		}
	}})
}

package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Union implements mach.Backend.
func (e *emitter) Union(t *mach.Trace, mask *ir.Value) (lanes *mach.Value, inverted bool) {
	e.trace = t
	each := func() *mach.Value { return t.Of(mask) }
	if e.evex() {
		if usual := e.clearInAll(mask); usual != nil {
			return usual, true
		}
		return t.Joined(mask, each, func(x, y *mach.Value) *mach.Value { return e.onOpmasks("KORW", x, y) }), false
	}
	// Below avx2 most of the instructions for setInAny are missing, and the rest gains nothing.
	if e.level < isa.AVX2 || t.Copies() == 1 {
		return t.Joined(mask, each, func(x, y *mach.Value) *mach.Value { return e.logic(ir.Or, mask.Width, x, y) }), false
	}
	return e.setInAny(mask), false
}

// joinedEarly folds the copies of v by one instruction each, as soon as they are there.
func (e *emitter) joinedEarly(v *ir.Value, join func(x, y *mach.Value) *mach.Value) *mach.Value {
	return e.trace.Joined(v, func() *mach.Value { return e.trace.Of(v) }, func(x, y *mach.Value) *mach.Value {
		both := join(x, y)
		e.trace.HastenLast()
		return both
	})
}

// setInAny is the union where masks are vectors. It joins the copies as early as it can, so
// that a block pays only once for a comparison or for a change of width.
func (e *emitter) setInAny(mask *ir.Value) *mach.Value {
	or := func(x, y *mach.Value) *mach.Value { return e.logic(ir.Or, mask.Width, x, y) }
	switch threshold, isThreshold := ir.ThresholdOf(mask); {
	case e.trace.IsShared(mask): // each copy is computed anyway
	case mask.Op == ir.MaskOr:
		return or(e.setInAny(mask.Args[0]), e.setInAny(mask.Args[1]))
	case mask.Op == ir.MaskResize:
		return e.convert(mask, e.setInAny(mask.Args[0]))
	case isThreshold && canTestExtreme(threshold):
		return e.testExtreme(threshold)
	}
	return e.joinedEarly(mask, or)
}

// canTestExtreme needs one word to decide, since AVX2 has no extremes of 64 bits.
func canTestExtreme(t ir.Threshold) bool {
	alwaysSet := !t.Below && uint64(t.Limit)&t.Tested.Width.Ones() == t.Tested.Width.Sign()
	return t.OneWordDecides() && !alwaysSet
}

// testExtreme compares only the least or the greatest of the copies.
func (e *emitter) testExtreme(t ir.Threshold) *mach.Value {
	w, bytes := t.Tested.Width, e.bytes(t.Tested.Width)
	extreme := func(join string) *mach.Value {
		return e.joinedEarly(t.Tested, func(x, y *mach.Value) *mach.Value { return e.commutative(join, bytes, x, y) })
	}
	constant := func(n int64) *mach.Value { return e.trace.Constant(w, uint64(n)&w.Ones()) }
	if t.Below {
		return e.binary("VPCMPGT"+laneSizes[w], bytes, constant(t.Limit), extreme("VPMINSD"))
	}
	return e.binary("VPCMPGT"+laneSizes[w], bytes, extreme("VPMAXSD"), constant(t.Limit-1))
}

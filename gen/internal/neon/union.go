package neon

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// Union implements mach.Backend.
func (e *emitter) Union(t *mach.Trace, mask *ir.Value) (lanes *mach.Value, inverted bool) {
	e.trace = t
	if lanes, inverted := e.testExtreme(mask); lanes != nil {
		return lanes, inverted
	}
	switch args := mask.Args; {
	case mask.Op == ir.MaskOr && !t.IsShared(args[0]) && !t.IsShared(args[1]):
		return e.unionOfEither(args[0], args[1])
	case mask.Op == ir.MaskNot:
		return e.combineCopies(mask, and, func() *mach.Value { return t.Of(args[0]) }), true
	case mask.Op == ir.Equal && args[1].IsConst(0) && args[0].Op == ir.And && !t.IsShared(args[0]):
		shareBits := func() *mach.Value { return e.apply(cmtst, mask.Width, t.Of(args[0].Args[0]), t.Of(args[0].Args[1])) }
		return e.combineCopies(mask, and, shareBits), true
	}
	return e.combineCopies(mask, orr, func() *mach.Value { return t.Of(mask) }), false
}

func (e *emitter) unionOfEither(one, other *ir.Value) (lanes *mach.Value, inverted bool) {
	x, xInverted := e.Union(e.trace, one)
	y, yInverted := e.Union(e.trace, other)
	switch {
	case xInverted && yInverted:
		return e.apply(and, 32, x, y), true
	case xInverted:
		return e.apply(bic, 32, x, y), true
	case yInverted:
		return e.apply(bic, 32, y, x), true
	}
	return e.apply(orr, 32, x, y), false
}

// combineCopies joins what of returns for each copy of v.
func (e *emitter) combineCopies(v *ir.Value, join opcode, of func() *mach.Value) *mach.Value {
	return e.trace.Joined(v, of, func(x, y *mach.Value) *mach.Value { return e.apply(join, v.Width, x, y) })
}

// testExtreme is Union for a mask that is set beyond a constant: it compares only the greatest
// or the least copy. For other masks it returns nil.
func (e *emitter) testExtreme(mask *ir.Value) (lanes *mach.Value, inverted bool) {
	test := mask
	if inverted = mask.Op == ir.MaskNot; inverted {
		test = mask.Args[0]
	}
	compare, isOrder := swapped[test.Op]
	if !isOrder {
		return nil, false
	}
	x, limit := test.Args[0], test.Args[1]
	limitIsFirst := x.Op == ir.Const
	if limitIsFirst {
		x, limit = limit, x
	}
	// A comparison of magnitudes would need no FABS.
	if limit.Op != ir.Const || x.IsMagnitude() && !e.trace.IsShared(x) {
		return nil, false
	}
	var greater, lesser opcode
	switch isFloat := test.Op == ir.FLess || test.Op == ir.FLessEq; {
	case test.Op == ir.LessUnsigned && x.Width == 32:
		greater, lesser = shorts[ir.MaxUnsigned], shorts[ir.MinUnsigned]
	case isFloat && inverted:
		greater, lesser = fmax, fmin // a NaN sets the mask, and these hand it on
	case isFloat && x.Op >= ir.FAdd && x.Op <= ir.FMA:
		greater, lesser = fmaxnm, fminnm // a NaN does not, and these drop the quiet ones that arithmetic gives
	default:
		return nil, false
	}
	join := lesser
	if isSetAbove := limitIsFirst != inverted; isSetAbove {
		join = greater
	}
	extreme := e.combineCopies(x, join, func() *mach.Value { return e.trace.Of(x) })
	if limitIsFirst {
		return e.apply(compare, x.Width, extreme, e.trace.Of(limit)), inverted
	}
	return e.apply(compare, x.Width, e.trace.Of(limit), extreme), inverted
}

package x86

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// This file holds AVX-512's masks. Most instructions can run under one, so a
// comparison takes in the AND with another mask, and arithmetic takes in a selection.

// zeroing is the suffix of an instruction that clears the lanes outside its mask.
const zeroing = ".Z"

var integerPredicates = map[ir.Op]predicate{ir.Equal: {0, 0}, ir.Less: {1, 6}, ir.LessUnsigned: {1, 6}}

// literal is a mask or its complement.
type literal struct {
	mask     *ir.Value
	inverted bool
}

func (e *emitter) lowerToOpmask(v *ir.Value) *mach.Value {
	if isComparison(v) {
		return e.comparison(literal{v, false})
	}
	if v.Op == ir.MaskOr {
		return e.onOpmasks("KORW", e.trace.Of(v.Args[0]), e.trace.Of(v.Args[1]))
	}
	return e.intersect(nil, e.factors(literal{v, false}))
}

// clearInAll returns the lanes in which no copy of a mask is set, as one chain of comparisons,
// each under the mask of the last. It returns nil if the mask holds no comparison to repeat.
func (e *emitter) clearInAll(mask *ir.Value) (lanes *mach.Value) {
	factors := e.factors(literal{mask, true})
	if !slices.ContainsFunc(factors, e.recompares) {
		return nil
	}
	slices.SortStableFunc(factors, func(a, b literal) int { return mach.Depth(a.mask) - mach.Depth(b.mask) })
	for _, factor := range factors {
		e.trace.EachCopyOf(factor.mask, func() { lanes = e.intersect(lanes, []literal{factor}) })
	}
	return lanes
}

func isComparison(v *ir.Value) bool { return v.Op >= ir.FLess && v.Op <= ir.Negative }

// recompares reports whether l is best had from a comparison of its own.
func (e *emitter) recompares(l literal) bool {
	return isComparison(l.mask) && !e.trace.IsShared(l.mask)
}

// factors returns masks whose intersection is l.
func (e *emitter) factors(l literal) []literal {
	var parts []literal
	switch m := l.mask; {
	case m.Op == ir.MaskNot:
		parts = []literal{{m.Args[0], !l.inverted}}
	case m.Op == ir.MaskAnd && !l.inverted, m.Op == ir.MaskOr && l.inverted:
		parts = []literal{{m.Args[0], l.inverted}, {m.Args[1], l.inverted}}
	case m.Op == ir.MaskAndNot && !l.inverted:
		parts = []literal{{m.Args[0], false}, {m.Args[1], true}}
	default:
		return []literal{l}
	}
	var all []literal
	for _, part := range parts {
		if e.trace.IsShared(part.mask) {
			all = append(all, part)
		} else {
			all = append(all, e.factors(part)...)
		}
	}
	return all
}

// intersect returns the lanes of among that are in all the factors. A nil among stands for all lanes.
func (e *emitter) intersect(among *mach.Value, factors []literal) *mach.Value {
	// A mask that is there already costs nothing as the first.
	isReady := func(l literal) bool { return !l.inverted && !e.recompares(l) }
	if i := slices.IndexFunc(factors, isReady); among == nil && i >= 0 {
		among, factors = e.trace.Of(factors[i].mask), slices.Delete(slices.Clone(factors), i, i+1)
	}
	for _, l := range factors {
		switch mask := e.trace.Of(l.mask); {
		case e.recompares(l) && among == nil:
			among = e.comparison(l)
		case e.recompares(l):
			among = e.under(among, mach.Mask, e.comparison(l).Definition(), "")
		case among == nil:
			among = e.onOpmasks("KNOTW", mask)
		case l.inverted:
			among = e.onOpmasks("KANDNW", among, mask)
		default:
			among = e.onOpmasks("KANDW", among, mask)
		}
	}
	return among
}

func (e *emitter) onOpmasks(name string, sources ...*mach.Value) *mach.Value {
	return e.trace.Define(mach.Mask, mach.Inst{Src: sources, Cost: costOf(name), Emit: func(o mach.Operands) {
		var args []operand
		for _, p := range append(o.Src, o.Dst) {
			args = append(args, opmask(p.Index))
		}
		e.emit(name, args...)
	}})
}

// comparison lowers a comparison or its complement to one instruction.
func (e *emitter) comparison(l literal) *mach.Value {
	v, t := l.mask, e.trace
	w, x, y := v.Width, v.Args[0], v.Args[len(v.Args)-1]
	switch {
	case v.Op == ir.Negative && x.Op == ir.Shl && !t.IsShared(x):
		return e.testBits(w, t.Of(x.Args[0]), t.Constant(w, w.Sign()>>x.Imm), !l.inverted)
	case v.Op == ir.Negative:
		return e.testBits(w, t.Of(x), t.Constant(w, w.Sign()), !l.inverted)
	case v.Op == ir.Equal && y.IsConst(0) && x.Op == ir.And && !t.IsShared(x):
		return e.testBits(w, t.Of(x.Args[0]), t.Of(x.Args[1]), l.inverted)
	}
	name, p := "VPCMP"+laneSizes[w], integerPredicates[v.Op]
	if ofFloats, isFloat := floatPredicates[v.Op]; isFloat {
		name, p = "VCMP"+pick(w, "PS", "PD"), ofFloats
	} else if v.Op == ir.LessUnsigned {
		name = "VPCMPU" + laneSizes[w]
	}
	if l.inverted {
		p = p.inverse()
	}
	return e.compare(name, w, p, t.Of(x), t.Of(y))
}

// testBits returns the lanes in which whether x and y share a bit equals shared.
func (e *emitter) testBits(w ir.Width, x, y *mach.Value, shared bool) *mach.Value {
	name := "VPTESTNM"
	if shared {
		name = "VPTESTM"
	}
	return e.trace.Define(mach.Mask, e.commutative(name+laneSizes[w], e.bytes(w), x, y).Definition())
}

// under defines a variant of a single instruction that writes only the lanes of a mask.
func (e *emitter) under(mask *mach.Value, class mach.Class, inst mach.Inst, suffix string) *mach.Value {
	unmasked := inst.Emit
	inst.Src = append(slices.Clone(inst.Src), mask)
	inst.Emit = func(o mach.Operands) {
		unmasked(o)
		in := &e.code[len(e.code)-1]
		in.op += suffix
		in.args = slices.Insert(in.args, len(in.args)-1, e.operand(o.Src[len(o.Src)-1], 0))
	}
	return e.trace.Define(class, inst)
}

// orZero returns the result of a single instruction in the lanes of a mask, and zero in the others.
func (e *emitter) orZero(mask, result *mach.Value) *mach.Value {
	return e.under(mask, mach.Vector, result.Definition(), zeroing)
}

// orElse is orZero with another value for the other lanes. If the instruction overwrites
// any one of its sources, that value must be among them.
func (e *emitter) orElse(mask, result, other *mach.Value) *mach.Value {
	inst := result.Definition()
	if len(inst.Ties) == 0 {
		inst.Src, inst.Ties = append(slices.Clone(inst.Src), other), []int{len(inst.Src)}
	} else {
		inst.Ties = []int{slices.Index(inst.Src, other)}
	}
	return e.under(mask, mach.Vector, inst, "")
}

// maskable holds the operations that become one cheap instruction on lanes of their own width.
var maskable = []ir.Op{
	ir.FAdd, ir.FSub, ir.FMul, ir.FMA, ir.FNeg, ir.FMin, ir.FMax, ir.FRound, ir.FScale, ir.FExponent, ir.FMantissa,
	ir.Add, ir.Sub, ir.And, ir.AndNot, ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.Sar,
}

// absorbs reports whether the instruction for chosen can also select between itself and other.
func (e *emitter) absorbs(chosen, other *ir.Value) bool {
	if !slices.Contains(maskable, chosen.Op) || e.trace.IsShared(chosen) {
		return false
	}
	inst := e.trace.Of(chosen).Definition()
	if isMasked := slices.ContainsFunc(inst.Src, func(v *mach.Value) bool { return v.Class == mach.Mask }); isMasked {
		return false
	}
	return other.IsConst(0) || len(inst.Ties) == 0 || slices.Contains(inst.Src, e.trace.Of(other))
}

// selectByMasking lowers a Select without an instruction of its own, or returns nil.
func (e *emitter) selectByMasking(v *ir.Value) *mach.Value {
	condition, chosen, other := v.Args[0], v.Args[1], v.Args[2]
	mask := e.trace.Of(condition)
	if !e.absorbs(chosen, other) {
		complement := literal{condition, true}
		if chosen, other = other, chosen; !e.recompares(complement) || !e.absorbs(chosen, other) {
			return nil
		}
		mask = e.comparison(complement)
	}
	if other.IsConst(0) {
		return e.orZero(mask, e.trace.Of(chosen))
	}
	return e.orElse(mask, e.trace.Of(chosen), e.trace.Of(other))
}

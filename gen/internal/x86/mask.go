package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// predicate is the immediate of a comparison, and that for swapped operands.
type predicate struct{ straight, swapped imm }

// inverse returns the predicate that holds where p does not.
func (p predicate) inverse() predicate {
	const negated = 4
	return predicate{p.straight ^ negated, p.swapped ^ negated}
}

var (
	floatPredicates = map[ir.Op]predicate{ir.FEqual: {0, 0}, ir.FLess: {1, 14}, ir.FLessEq: {2, 13}}
	maskLogic       = map[ir.Op]ir.Op{ir.MaskAnd: ir.And, ir.MaskAndNot: ir.AndNot, ir.MaskOr: ir.Or}
)

// mask lowers the operations that yield a mask. Below AVX-512, that is a vector
// with all bits of each chosen lane set.
func (e *emitter) mask(v *ir.Value, x, y *mach.Value) *mach.Value {
	if e.evex() {
		return e.lowerToOpmask(v)
	}
	w := v.Width
	if p, ok := floatPredicates[v.Op]; ok {
		return e.compare("VCMP"+pick(w, "PS", "PD"), w, p, x, y)
	}
	if inner := v.Args[0]; v.Op == ir.MaskNot {
		if p, ok := floatPredicates[inner.Op]; ok {
			return e.compare("VCMP"+pick(w, "PS", "PD"), w, p.inverse(), e.trace.Of(inner.Args[0]), e.trace.Of(inner.Args[1]))
		}
	}
	if op, ok := maskLogic[v.Op]; ok {
		return e.logic(op, w, x, y)
	}
	const swapWords, upperWords = 0xb1, 0xf5
	switch {
	case v.Op == ir.MaskNot:
		return e.logic(ir.Xor, w, x, e.trace.Constant(w, w.Ones()))
	case v.Op == ir.Negative && w <= 32:
		return e.shift(ir.Sar, w, x, int(w)-1)
	case v.Op == ir.Negative && !e.vex():
		return e.unary("VPSHUFD", 16, 16, e.shift(ir.Sar, 32, x, 31), imm(upperWords))
	case v.Op == ir.Negative:
		y = e.trace.Constant(w, 0)
	case v.Op == ir.Equal && w == 64 && e.level == isa.EM64T:
		words := e.commutative("VPCMPEQD", 16, x, y)
		return e.logic(ir.And, w, words, e.unary("VPSHUFD", 16, 16, words, imm(swapWords)))
	case v.Op == ir.Equal:
		return e.integer(w, x, y, func(bytes int, x, y *mach.Value) *mach.Value {
			return e.commutative("VPCMPEQ"+laneSizes[w], bytes, x, y)
		})
	}
	return e.integer(w, x, y, func(bytes int, x, y *mach.Value) *mach.Value {
		return e.binary("VPCMPGT"+laneSizes[w], bytes, y, x)
	})
}

func (e *emitter) compare(op string, w ir.Width, p predicate, x, y *mach.Value) *mach.Value {
	bytes, class := e.bytes(w), mach.Vector
	if e.evex() {
		class = mach.Mask
	}
	if !e.vex() {
		return e.trace.Define(class, mach.Inst{Src: []*mach.Value{x, y}, Ties: []int{0}, Mem: []int{1}, Emit: func(o mach.Operands) {
			e.plain(op, e.operand(o.Src[1], bytes), e.operand(o.Dst, bytes), p.straight)
		}})
	}
	return e.trace.Define(class, mach.Inst{Src: []*mach.Value{x, y}, Mem: []int{0, 1}, Cost: costOf(op), Emit: func(o mach.Operands) {
		first, second, test := o.Src[0], o.Src[1], p.straight
		if first.Kind != mach.Register {
			first, second, test = second, first, p.swapped
		}
		e.emit(op, test, e.operand(second, bytes), e.operand(first, bytes), e.operand(o.Dst, bytes))
	}})
}

func (e *emitter) blend(v *ir.Value) *mach.Value {
	w, bytes, packed := v.Width, e.bytes(v.Width), pick(v.Width, "PS", "PD")
	mask, yes, no := e.trace.Of(v.Args[0]), e.trace.Of(v.Args[1]), e.trace.Of(v.Args[2])
	switch {
	case e.evex():
		if masked := e.selectByMasking(v); masked != nil {
			return masked
		}
	case v.Args[0].Op == ir.Negative && e.level != isa.EM64T && w > 16:
		mask = e.trace.Of(v.Args[0].Args[0]) // BLENDV reads only the sign
	case v.Args[2].IsConst(0):
		return e.logic(ir.And, w, mask, yes)
	case v.Args[1].IsConst(0):
		return e.logic(ir.AndNot, w, no, mask)
	case e.level == isa.EM64T, w == 16 && !e.vex():
		return e.logic(ir.Or, w, e.logic(ir.And, w, mask, yes), e.logic(ir.AndNot, w, no, mask))
	}
	inst := mach.Inst{Src: []*mach.Value{mask, yes, no}, Mem: []int{1}, Cost: costOf("VBLEND"), Emit: func(o mach.Operands) {
		mask, yes, no, dst := e.operand(o.Src[0], bytes), e.operand(o.Src[1], bytes), e.operand(o.Src[2], bytes), e.operand(o.Dst, bytes)
		switch {
		case e.evex():
			e.emit("VBLENDM"+packed, yes, no, mask, dst)
		case w == 16:
			e.emit("VPBLENDVB", mask, yes, no, dst)
		case e.vex():
			e.emit("VBLENDV"+packed, mask, yes, no, dst)
		default:
			e.emit("MOVAPS", mask, vector{0, 16})
			e.emit("BLENDV"+packed, vector{0, 16}, yes, dst)
		}
	}}
	if !e.vex() {
		inst.Ties = []int{2}
	}
	return e.trace.Define(mach.Vector, inst)
}

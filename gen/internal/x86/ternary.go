package x86

import (
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// foldLogic lowers two bitwise operations as one instruction of AVX-512, or returns nil.
func (e *emitter) foldLogic(v *ir.Value) *mach.Value {
	if !e.evex() {
		return nil
	}
	t := e.trace
	for i, inner := range v.Args {
		other := v.Args[1-i]
		switch {
		case t.IsShared(inner) || inner == other:
		case logicNames[inner.Op] != "":
			return e.ternary(v.Width, []*mach.Value{t.Of(inner.Args[0]), t.Of(inner.Args[1]), t.Of(other)}, func(a, b, c uint8) uint8 {
				if i == 0 {
					return bitwise(v.Op, bitwise(inner.Op, a, b), c)
				}
				return bitwise(v.Op, c, bitwise(inner.Op, a, b))
			})
		case inner.Op == ir.Select && inner.Args[2].IsConst(0) && (v.Op == ir.Or || v.Op == ir.Xor):
			// Outside the mask, the operation changes nothing.
			return e.orElse(t.Of(inner.Args[0]), e.logic(v.Op, v.Width, t.Of(other), t.Of(inner.Args[1])), t.Of(other))
		}
	}
	return nil
}

func bitwise(op ir.Op, x, y uint8) uint8 {
	switch op {
	case ir.And:
		return x & y
	case ir.AndNot:
		return x &^ y
	case ir.Or:
		return x | y
	}
	return x ^ y
}

// ternary applies a bitwise function to three sources. It may overwrite any of them.
func (e *emitter) ternary(w ir.Width, sources []*mach.Value, f func(a, b, c uint8) uint8) *mach.Value {
	all := []int{0, 1, 2}
	return e.trace.Define(mach.Vector, mach.Inst{Src: sources, Ties: all, Mem: all, Cost: costOf("VPTERNLOG"), Emit: func(o mach.Operands) {
		places := o.Src[:len(sources)]
		first := slices.Index(places, o.Dst)
		second, third := (first+1)%3, (first+2)%3
		if places[second].Kind != mach.Register {
			second, third = third, second
		}
		// The immediate is f's truth table, whose rows count through the operands' bits.
		var columns [3]uint8
		columns[first], columns[second], columns[third] = 0xf0, 0xcc, 0xaa
		table, bytes := imm(f(columns[0], columns[1], columns[2])), e.bytes(w)
		e.emit("VPTERNLOG"+laneSizes[w], table, e.operand(places[third], bytes), e.operand(places[second], bytes), e.operand(o.Dst, bytes))
	}})
}

package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func (e *emitter) convert(v *ir.Value, x *mach.Value) *mach.Value {
	from := v.Args[0].Width
	wide, half := e.VectorBytes, max(16, e.VectorBytes/2)
	narrowing := map[int]string{32: "Y"}[wide] // Go's suffix for the size of the source
	if wide == 16 && e.vex() {
		narrowing = "X"
	}
	switch {
	case from < 32:
		return e.widen(v.Op, x)
	case v.Width < 32:
		return e.narrow(v, x)
	case v.Op == ir.IntToFloat && v.Width == 32:
		return e.unary("VCVTDQ2PS", e.bytes(32), e.bytes(32), x)
	case v.Op == ir.FloatToInt && from == 32:
		return e.unary("VCVTTPS2DQ", e.bytes(32), e.bytes(32), x)
	case v.Op == ir.IntToFloat:
		return e.unary("VCVTDQ2PD", half, wide, x)
	case v.Op == ir.FloatToInt:
		return e.unary("VCVTTPD2DQ"+narrowing, wide, half, x)
	case v.Op == ir.FResize && from == 32:
		return e.unary("VCVTPS2PD", half, wide, x)
	case v.Op == ir.FResize:
		return e.unary("VCVTPD2PS"+narrowing, wide, half, x)
	case from == 64:
		return e.words(x, v.Op == ir.UpperHalf)
	case e.level < isa.AVX2:
		return e.extend(v.Op, x)
	case v.Op == ir.ZeroExtend:
		return e.unary("VPMOVZXDQ", half, wide, x)
	}
	return e.unary("VPMOVSXDQ", half, wide, x)
}

// words packs one half of each 64-bit lane.
func (e *emitter) words(x *mach.Value, upper bool) *mach.Value {
	const evenWords, oddWords = 0x88, 0xdd
	chosen := imm(evenWords)
	if upper {
		chosen = oddWords
	}
	switch e.VectorBytes {
	case 16:
		return e.unary("VPSHUFD", 16, 16, x, chosen)
	case 32:
		halves := e.split(x)
		return e.binary("VSHUFPS", 16, halves[0], halves[1], chosen)
	}
	if upper {
		x = e.shift(ir.Shr, 64, x, 32)
	}
	return e.shrink("VPMOVQD", 64, 32, x)
}

// extend widens 32-bit lanes by interleaving them with their upper halves.
func (e *emitter) extend(op ir.Op, x *mach.Value) *mach.Value {
	upper := x
	switch op {
	case ir.ZeroExtend:
		upper = e.trace.Constant(32, 0)
	case ir.SignExtend:
		upper = e.shift(ir.Sar, 32, x, 31)
	}
	return e.interleave(x, upper)
}

// interleave makes 64-bit lanes of two 32-bit ones.
func (e *emitter) interleave(x, upper *mach.Value) *mach.Value {
	if e.evex() {
		var indexes []uint64
		for lane := range uint64(e.Lanes()) {
			indexes = append(indexes, lane, 16+lane)
		}
		sources := []*mach.Value{e.trace.Constant(32, indexes...), x, upper}
		return e.trace.Define(mach.Vector, mach.Inst{Src: sources, Ties: []int{0}, Emit: func(o mach.Operands) {
			e.emit("VPERMI2PS", e.operand(o.Src[2], 64), e.operand(o.Src[1], 64), e.operand(o.Dst, 64))
		}})
	}
	low := e.binary("VUNPCKLPS", 16, x, upper)
	if e.VectorBytes == 16 {
		return low
	}
	return e.join(low, e.binary("VUNPCKHPS", 16, x, upper))
}

package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// nearestEven is the immediate of VCVTPS2PH that ignores MXCSR's direction.
const nearestEven = imm(0)

var shortNames = map[ir.Op]string{
	ir.MulShort: "VPMULLW", ir.AddSaturated: "VPADDSW", ir.SubSaturated: "VPSUBSW", ir.Min: "VPMINSW", ir.Max: "VPMAXSW",
	ir.AddSaturatedUnsigned: "VPADDUSW", ir.SubSaturatedUnsigned: "VPSUBUSW", ir.MinUnsigned: "VPMINUW", ir.MaxUnsigned: "VPMAXUW",
}

// short lowers the operations of shortNames.
func (e *emitter) short(v *ir.Value, x, y *mach.Value) *mach.Value {
	return e.integer(v.Width, x, y, func(bytes int, x, y *mach.Value) *mach.Value {
		switch {
		case e.evex(): // only a promoted product; AVX512F has no 16-bit one
			return e.commutative("VPMULLD", bytes, x, y)
		case v.Op == ir.SubSaturated || v.Op == ir.SubSaturatedUnsigned:
			return e.binary(shortNames[v.Op], bytes, x, y)
		case v.Op == ir.MinUnsigned && e.level == isa.EM64T:
			return e.binary("VPSUBW", bytes, x, e.binary("VPSUBUSW", bytes, x, y))
		case v.Op == ir.MaxUnsigned && e.level == isa.EM64T:
			return e.commutative("VPADDW", bytes, y, e.binary("VPSUBUSW", bytes, x, y))
		}
		return e.commutative(shortNames[v.Op], bytes, x, y)
	})
}

// narrowBytes returns the size of the register that a conversion from 32 bits fills.
func (e *emitter) narrowBytes(w ir.Width) int { return max(16, e.bytes(32)*w.Bytes()/4) }

// convertsInMemory reports whether conversions between 16 and 32 bits can take
// an operand's array, because they touch exactly one vector of it.
func (e *emitter) convertsInMemory() bool { return e.level >= isa.AVX2 && e.bytes(32) == 4*e.Lanes() }

var widenNames = map[ir.Op]string{ir.HalfToFloat: "VCVTPH2PS", ir.ZeroExtend: "VPMOVZXWD", ir.SignExtend: "VPMOVSXWD"}

// widen converts from 16 bits to 32.
func (e *emitter) widen(op ir.Op, x *mach.Value) *mach.Value {
	if e.level >= isa.AVX2 || e.level >= isa.SSE4 && e.bytes(32) == 16 {
		return e.unary(widenNames[op], e.narrowBytes(16), e.bytes(32), x)
	}
	upper := x
	if op == ir.ZeroExtend {
		upper = e.trace.Constant(32, 0)
	}
	wide := e.binary("VPUNPCKLWD", 16, x, upper)
	if e.bytes(32) == 32 {
		wide = e.join(wide, e.binary("VPUNPCKHWD", 16, x, upper))
	}
	if op == ir.SignExtend {
		return e.shift(ir.Sar, 32, wide, 16)
	}
	return wide
}

// narrow converts from 32 bits to 16 or 8.
func (e *emitter) narrow(v *ir.Value, x *mach.Value) *mach.Value {
	w := v.Width
	switch {
	case v.Op == ir.FloatToHalf:
		return e.shrink("VCVTPS2PH", e.bytes(32), e.narrowBytes(w), x, nearestEven)
	case e.evex():
		return e.shrink("VPMOVD"+laneSizes[w], e.bytes(32), e.narrowBytes(w), x)
	}
	// The packing instructions saturate, so the values must be in their range.
	pack := "VPACKSSDW"
	if w == 16 && e.level == isa.EM64T {
		x = e.shift(ir.Sar, 32, e.shift(ir.Shl, 32, x, 16), 16)
	} else {
		if !v.Args[0].Fits(w) {
			x = e.logic(ir.And, 32, x, e.trace.Constant(32, w.Ones()))
		}
		if w == 16 {
			pack = "VPACKUSDW"
		}
	}
	halves := [2]*mach.Value{x, x}
	if e.bytes(32) == 32 {
		halves = e.split(x)
	}
	if x = e.binary(pack, 16, halves[0], halves[1]); w == 8 {
		return e.binary("VPACKUSWB", 16, x, x)
	}
	return x
}

// shrink is unary for an instruction whose source must be a register.
func (e *emitter) shrink(op string, from, to int, x *mach.Value, immediate ...operand) *mach.Value {
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{x}, Emit: func(o mach.Operands) {
		e.emit(op, append(immediate, e.operand(o.Src[0], from), e.operand(o.Dst, to))...)
	}})
}

// Stored implements mach.Backend.
func (e *emitter) Stored(result *ir.Value) *ir.Value {
	if result.Op == ir.FloatToHalf && e.convertsInMemory() {
		return result.Args[0]
	}
	return result
}

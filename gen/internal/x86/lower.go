package x86

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

var floatNames = map[ir.Op]string{
	ir.FAdd: "VADD", ir.FSub: "VSUB", ir.FMul: "VMUL", ir.FDiv: "VDIV", ir.FMin: "VMIN", ir.FMax: "VMAX",
	ir.FScale: "VSCALEF", ir.FExponent: "VGETEXP",
}

// Forget implements mach.Backend.
func (e *emitter) Forget() {
	e.halves, e.indexes, e.columns = map[*mach.Value][2]*mach.Value{}, map[indexKey]*mach.Value{}, map[columnKey]*mach.Value{}
}

// Lower implements mach.Backend.
func (e *emitter) Lower(t *mach.Trace, v *ir.Value) *mach.Value {
	e.trace = t
	w, bytes := v.Width, e.bytes(v.Width)
	x, y, packed := t.Of(v.Args[0]), t.Of(v.Args[len(v.Args)-1]), pick(w, "PS", "PD")
	if shortNames[v.Op] != "" {
		return e.short(v, x, y)
	}
	switch v.Op {
	case ir.FAdd, ir.FMul:
		return e.commutative(floatNames[v.Op]+packed, bytes, x, y)
	case ir.FSub, ir.FDiv, ir.FMin, ir.FMax, ir.FScale:
		return e.binary(floatNames[v.Op]+packed, bytes, x, y)
	case ir.FSqrt:
		return e.root(v, x)
	case ir.FExponent:
		return e.unary(floatNames[v.Op]+packed, bytes, bytes, x)
	case ir.FMantissa:
		const positiveFrom1To2 = 4
		return e.unary("VGETMANT"+packed, bytes, bytes, x, imm(positiveFrom1To2))
	case ir.FRound:
		const quiet = 8
		if e.evex() {
			return e.unary("VRNDSCALE"+packed, bytes, bytes, x, imm(v.Imm|quiet))
		}
		return e.unary("VROUND"+packed, bytes, bytes, x, imm(v.Imm|quiet))
	case ir.FMA:
		return e.fma(v)
	case ir.FNeg:
		return e.logic(ir.Xor, w, x, t.Constant(w, w.Sign()))
	case ir.And, ir.AndNot, ir.Or, ir.Xor:
		if folded := e.foldLogic(v); folded != nil {
			return folded
		}
		return e.logic(v.Op, w, x, y)
	case ir.Add:
		return e.integer(w, x, y, func(bytes int, x, y *mach.Value) *mach.Value {
			return e.commutative("VPADD"+laneSizes[w], bytes, x, y)
		})
	case ir.Sub:
		return e.integer(w, x, y, func(bytes int, x, y *mach.Value) *mach.Value {
			return e.binary("VPSUB"+laneSizes[w], bytes, x, y)
		})
	case ir.Mul, ir.MulHalves:
		return e.integer(w, x, y, func(bytes int, x, y *mach.Value) *mach.Value { return e.multiply(v.Op, bytes, x, y) })
	case ir.Load:
		return e.loadMemory(v)
	case ir.Shl, ir.Shr, ir.Sar:
		return e.shift(v.Op, w, x, int(v.Imm))
	case ir.FResize, ir.IntToFloat, ir.FloatToInt, ir.HalfToFloat, ir.FloatToHalf,
		ir.ZeroExtend, ir.SignExtend, ir.UpperHalf, ir.Truncate, ir.MaskResize:
		return e.convert(v, x)
	case ir.Join:
		return e.interleave(x, y)
	case ir.Select:
		return e.blend(v)
	case ir.Lookup:
		return e.lookup(v)
	}
	return e.mask(v, x, y)
}

// unary lowers an instruction of one source that may change the size.
func (e *emitter) unary(op string, from, to int, x *mach.Value, immediate ...operand) *mach.Value {
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{x}, Mem: e.foldable(x, 0), Cost: costOf(op), Emit: func(o mach.Operands) {
		e.plain(op, append(immediate, e.operand(o.Src[0], from), e.operand(o.Dst, to))...)
	}})
}

// foldable lets source i be in memory unless it is a constant, which not every
// instruction can broadcast.
func (e *emitter) foldable(x *mach.Value, i int) []int {
	if x.Home.Kind == mach.Pool && e.evex() {
		return nil
	}
	return []int{i}
}

func (e *emitter) binary(op string, bytes int, x, y *mach.Value, immediate ...operand) *mach.Value {
	return e.twoSources(op, bytes, x, y, []int{0}, []int{1}, immediate)
}

func (e *emitter) commutative(op string, bytes int, x, y *mach.Value) *mach.Value {
	return e.twoSources(op, bytes, x, y, []int{0, 1}, []int{0, 1}, nil)
}

func (e *emitter) twoSources(op string, bytes int, x, y *mach.Value, ties, mem []int, immediate []operand) *mach.Value {
	if e.vex() {
		ties = nil
	}
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{x, y}, Ties: ties, Mem: mem, Cost: costOf(op), Emit: func(o mach.Operands) {
		first, second := o.Src[0], o.Src[1]
		if first.Kind != mach.Register || !e.vex() && first != o.Dst {
			first, second = second, first
		}
		e.merge(op, append(immediate, e.operand(second, bytes), e.operand(first, bytes), e.operand(o.Dst, bytes))...)
	}})
}

var logicNames = map[ir.Op]string{ir.And: "AND", ir.AndNot: "ANDN", ir.Or: "OR", ir.Xor: "XOR"}

func (e *emitter) logic(op ir.Op, w ir.Width, x, y *mach.Value) *mach.Value {
	name := "V" + logicNames[op] + "PS"
	if e.evex() {
		name = "VP" + logicNames[op] + pick(w, "D", "Q")
	}
	if op == ir.AndNot {
		return e.binary(name, e.bytes(w), y, x)
	}
	return e.commutative(name, e.bytes(w), x, y)
}

var shiftNames = map[ir.Op]string{ir.Shl: "VPSLL", ir.Shr: "VPSRL", ir.Sar: "VPSRA"}

func (e *emitter) shift(op ir.Op, w ir.Width, x *mach.Value, count int) *mach.Value {
	return e.integer(w, x, x, func(bytes int, x, _ *mach.Value) *mach.Value {
		inst := mach.Inst{Src: []*mach.Value{x}, Cost: costOf(shiftNames[op]), Emit: func(o mach.Operands) {
			e.merge(shiftNames[op]+laneSizes[w], imm(count), e.operand(o.Src[0], bytes), e.operand(o.Dst, bytes))
		}}
		if !e.vex() {
			inst.Ties = []int{0}
		}
		return e.trace.Define(mach.Vector, inst)
	})
}

func (e *emitter) multiply(op ir.Op, bytes int, x, y *mach.Value) *mach.Value {
	const oddWords, evenWords = 0xf5, 0x08
	if op == ir.MulHalves {
		return e.commutative("VPMULUDQ", bytes, x, y)
	}
	if e.level > isa.EM64T {
		return e.commutative("VPMULLD", bytes, x, y)
	}
	shuffle := func(x *mach.Value, words imm) *mach.Value { return e.unary("VPSHUFD", 16, 16, x, words) }
	even, odd := e.multiply(ir.MulHalves, 16, x, y), e.multiply(ir.MulHalves, 16, shuffle(x, oddWords), shuffle(y, oddWords))
	return e.binary("VUNPCKLPS", 16, shuffle(even, evenWords), shuffle(odd, evenWords))
}

// integer applies an integer instruction, in two halves where AVX2 is missing.
// Chains of these stay split, since the joins that nothing reads are dropped.
func (e *emitter) integer(w ir.Width, x, y *mach.Value, lower func(bytes int, x, y *mach.Value) *mach.Value) *mach.Value {
	if e.bytes(w) == 16 || e.level >= isa.AVX2 {
		return lower(e.bytes(w), x, y)
	}
	xs, ys := e.split(x), e.split(y)
	return e.join(lower(16, xs[0], ys[0]), lower(16, xs[1], ys[1]))
}

func (e *emitter) split(x *mach.Value) [2]*mach.Value {
	if x.Home.Kind == mach.Pool {
		return [2]*mach.Value{x, x}
	}
	if _, known := e.halves[x]; !known {
		e.halves[x] = [2]*mach.Value{x, e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{x}, Emit: func(o mach.Operands) {
			e.emit("VEXTRACTF128", imm(1), e.operand(o.Src[0], 32), e.operand(o.Dst, 16))
		}})}
	}
	return e.halves[x]
}

func (e *emitter) join(low, high *mach.Value) *mach.Value {
	whole := e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{low, high}, Mem: []int{1}, Emit: func(o mach.Operands) {
		e.emit("VINSERTF128", imm(1), e.operand(o.Src[1], 16), e.operand(o.Src[0], 32), e.operand(o.Dst, 32))
	}})
	e.halves[whole] = [2]*mach.Value{low, high}
	return whole
}

// fma folds negated operands into the instruction.
func (e *emitter) fma(v *ir.Value) *mach.Value {
	var sources []*mach.Value
	var negated [3]bool
	for i, arg := range v.Args {
		if negated[i] = arg.Op == ir.FNeg; negated[i] {
			arg = arg.Args[0]
		}
		sources = append(sources, e.trace.Of(arg))
	}
	name := "VFM"
	if negated[0] != negated[1] {
		name = "VFNM"
	}
	if negated[2] {
		return e.fused(name+"SUB", v.Width, sources...)
	}
	return e.fused(name+"ADD", v.Width, sources...)
}

// fused picks among FMA3's forms by which operand the allocator lets it overwrite.
func (e *emitter) fused(name string, w ir.Width, sources ...*mach.Value) *mach.Value {
	packed := pick(w, "PS", "PD")
	inst := mach.Inst{Src: sources, Ties: []int{2, 0, 1}, Mem: []int{0, 1, 2}, Cost: costOf(name)}
	if e.level == isa.AVXFMA4 {
		inst.Ties = nil
	}
	inst.Emit = func(o mach.Operands) {
		a, b, c := o.Src[0], o.Src[1], o.Src[2]
		if a.Kind != mach.Register {
			a, b = b, a
		}
		put := func(form string, places ...mach.Place) {
			var args []operand
			for _, p := range places {
				args = append(args, e.operand(p, e.bytes(w)))
			}
			e.emit(fmt.Sprint(name, form, packed), args...)
		}
		switch {
		case inst.Ties == nil:
			put("", c, b, a, o.Dst)
		case c == o.Dst:
			put("231", b, a, o.Dst)
		case b.Kind != mach.Register:
			put("132", b, c, o.Dst)
		case a == o.Dst:
			put("213", c, b, o.Dst)
		default:
			put("213", c, a, o.Dst)
		}
	}
	return e.trace.Define(mach.Vector, inst)
}

package neon

import (
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

var (
	direct = map[ir.Op]opcode{
		ir.FAdd: fadd, ir.FSub: fsub, ir.FMul: fmul, ir.FDiv: fdiv, ir.FNeg: fneg, ir.FSqrt: fsqrt, ir.FMin: fmin, ir.FMax: fmax,
		ir.Mul: mul, ir.Add: add, ir.Sub: sub, ir.And: and, ir.AndNot: bic, ir.Or: orr, ir.Xor: eor,
		ir.ZeroExtend: uxtl, ir.SignExtend: sxtl, ir.Truncate: xtn,
		ir.FEqual: fcmeq, ir.Equal: cmeq, ir.Negative: cmlt,
		ir.MaskAnd: and, ir.MaskAndNot: bic, ir.MaskOr: orr, ir.MaskNot: mvn,
	}
	swapped = map[ir.Op]opcode{ir.FLess: fcmgt, ir.FLessEq: fcmge, ir.Less: cmgt, ir.LessUnsigned: cmhi}
)

// Lower implements mach.Backend.
func (e *emitter) Lower(t *mach.Trace, v *ir.Value) *mach.Value {
	e.trace = t
	var args []*mach.Value
	for _, arg := range v.Args {
		args = append(args, t.Of(arg))
	}
	w, x, from := v.Width, args[0], v.Args[0].Width
	if v.IsMagnitude() {
		return e.apply(fabs, w, x)
	}
	if folded := e.folded(v); folded != nil {
		return folded
	}
	if op, ok := shorts[v.Op]; ok && (min(w, from) < 32 || v.Op == ir.MulShort) {
		if x = e.apply(op, w, args...); w == 8 {
			return e.apply(xtnToBytes, w, x)
		}
		return x
	}
	if op, ok := direct[v.Op]; ok {
		return e.apply(op, w, args...)
	}
	if op, ok := swapped[v.Op]; ok {
		return e.apply(op, w, args[1], x)
	}
	switch v.Op {
	case ir.Shl, ir.Shr, ir.Sar:
		return e.apply(shiftOpcode(v.Op, w, v.Imm), w, x)
	case ir.FRound:
		return e.apply(frint[v.Imm], w, x)
	case ir.FResize:
		return e.apply(map[ir.Width]opcode{32: fcvtn, 64: fcvtl}[w], w, x)
	case ir.UpperHalf:
		return e.apply(uzp2, 32, x, x)
	case ir.Join:
		return e.apply(zip1, 32, args...)
	case ir.MaskResize:
		return e.apply(map[ir.Width]opcode{32: xtn, 64: sxtl}[w], w, x)
	case ir.IntToFloat:
		if w == 64 {
			x = e.apply(sxtl, w, x)
		}
		return e.apply(scvtf, w, x)
	case ir.FloatToInt:
		if x = e.apply(fcvtzs, from, x); from == 64 {
			return e.apply(xtn, w, x)
		}
		return x
	case ir.MulHalves:
		return e.apply(umull, w, e.apply(xtn, 32, x), e.apply(xtn, 32, args[1]))
	case ir.Load:
		return e.loadMemory(v, x)
	case ir.FMA:
		return e.fma(v, args)
	case ir.Select:
		return e.choose(v)
	}
	return e.lookup(v)
}

func (e *emitter) apply(op opcode, w ir.Width, args ...*mach.Value) *mach.Value {
	return e.trace.Define(mach.Vector, mach.Inst{Src: args, Emit: func(o mach.Operands) {
		registers := []int{o.Dst.Index}
		for _, p := range o.Src {
			registers = append(registers, p.Index)
		}
		e.vector(op, w, registers...)
	}})
}

func (e *emitter) fma(v *ir.Value, args []*mach.Value) *mach.Value {
	op, other := fmla, fmls
	for i, factor := range v.Args[:2] {
		if factor.Op == ir.FNeg {
			args[i], op, other = e.trace.Of(factor.Args[0]), other, op
		}
	}
	args[2] = reloaded(args[2])
	return e.trace.Define(mach.Vector, mach.Inst{Src: args, Ties: []int{2}, Emit: func(o mach.Operands) {
		e.vector(op, v.Width, o.Dst.Index, o.Src[0].Index, o.Src[1].Index)
	}})
}

// reloaded returns a constant as a value of its own, for an instruction that overwrites it.
// It is then loaded each time. A copy of a register would take the turn of arithmetic.
func reloaded(v *mach.Value) *mach.Value {
	if v.Home.Kind == mach.Pool {
		return &mach.Value{Home: v.Home}
	}
	return v
}

type (
	columnKey struct {
		index  *mach.Value
		table  *ir.Table
		column int
	}
	laneOf struct {
		// The row is the bits of source from shift on.
		source *mach.Value
		shift  uint64
		table  *ir.Table
		lane   int
	}
)

// lookup loads the 32 bytes of each lane's row that hold the column, and
// transposes them.
func (e *emitter) lookup(v *ir.Value) *mach.Value {
	table, w := v.Table, v.Width
	key := columnKey{e.trace.Of(v.Args[0]), table, int(v.Imm)}
	if e.columns[key] != nil {
		return e.columns[key]
	}
	if !slices.Contains(e.tables, table) {
		e.tables = append(e.tables, table)
	}
	perChunk := vectorBytes / w.Bytes()
	first := key.column &^ (2*perChunk - 1)
	// General registers cut out the index, as their ports are idle.
	source, shift := v.Args[0], uint64(0)
	if source.Op == ir.And && source.Args[1].IsConst(uint64(len(table.Rows)-1)) {
		source = source.Args[0]
	}
	if source.Op == ir.Shr && int(source.Imm)+indexBits(table) <= int(source.Width) {
		source, shift = source.Args[0], source.Imm
	}
	var chunks [2][4]*mach.Value
	for row := range perChunk {
		for c := range chunks {
			chunks[c][row] = e.loadRow(laneOf{e.trace.Of(source), shift, table, row % e.Lanes()}, v.Args[0].Width, first*w.Bytes()+c*vectorBytes)
		}
	}
	zip := func(w ir.Width, x, y *mach.Value) []*mach.Value {
		return []*mach.Value{e.apply(zip1, w, x, y), e.apply(zip2, w, x, y)}
	}
	for c, rows := range chunks {
		columns := zip(w, rows[0], rows[1])
		if w == 32 {
			bottom := zip(w, rows[2], rows[3])
			columns = append(zip(64, columns[0], bottom[0]), zip(64, columns[1], bottom[1])...)
		}
		for i, column := range columns {
			e.columns[columnKey{key.index, table, first + c*perChunk + i}] = column
		}
	}
	return e.columns[key]
}

func indexBits(table *ir.Table) int { return bits.TrailingZeros(uint(len(table.Rows))) }

func (e *emitter) loadRow(row laneOf, indexWidth ir.Width, offset int) *mach.Value {
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{row.source}, Emit: func(o mach.Operands) {
		if e.tableInR2 != row.table {
			e.emit("MOVD $%s(SB), R2", mach.TableSymbol(row.table))
		}
		if e.rowInR3 != row {
			e.emit("VMOV V%d.%s[%d], R3", o.Src[0].Index, pick(indexWidth, "S", "D"), row.lane)
			e.emit("UBFX $%d, R3, $%d, R3", row.shift, indexBits(row.table))
			e.emit("ADD R3<<%d, R2, R3", bits.TrailingZeros(uint(row.table.Stride())))
		}
		e.tableInR2, e.rowInR3 = row.table, row
		e.emit("FMOVQ %d(R3), F%d", offset, o.Dst.Index)
	}})
}

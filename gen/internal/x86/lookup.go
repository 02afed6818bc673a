package x86

import (
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

type (
	// indexKey names an index prepared for rows of one size; 0 is for a permute.
	indexKey struct {
		index  *mach.Value
		stride int
	}
	columnKey struct {
		index  *mach.Value
		table  *ir.Table
		column int
	}
	laneOf struct {
		indexes *mach.Value
		lane    int
	}
)

// lookup uses a permute for a table that fits registers. Otherwise it loads 16
// bytes of each lane's row and transposes them, which beats a gather on AMD's
// cores and on Intel's with the Downfall microcode.
func (e *emitter) lookup(v *ir.Value) *mach.Value {
	if e.lanesAreEqual {
		return e.lookupOne(v)
	}
	if permuted := e.permute(v); permuted != nil {
		return permuted
	}
	key := columnKey{e.trace.Of(v.Args[0]), v.Table, int(v.Imm)}
	if e.columns[key] == nil {
		e.loadColumns(key, v.Args[0].Width)
	}
	return e.columns[key]
}

func (e *emitter) permute(v *ir.Value) *mach.Value {
	t, w, lanes, rows := e.trace, v.Width, e.Lanes(), len(v.Table.Rows)
	index := v.Args[0]
	if e.level < isa.AVX2 || w != e.Widest || index.Width != w || rows > 2*lanes || rows > lanes && !e.evex() {
		return nil
	}
	// A permute wraps the index by itself.
	if index.Op == ir.And && index.Args[1].IsConst(uint64(rows-1)) {
		index = index.Args[0]
	}
	column := func(first int) *mach.Value {
		entries := make([]uint64, lanes)
		for i := range entries {
			entries[i] = v.Table.Rows[(first+i)%rows][v.Imm]
		}
		return t.Constant(w, entries...)
	}
	packed := pick(w, "PS", "PD")
	switch {
	case rows > lanes:
		return t.Define(mach.Vector, mach.Inst{
			Src: []*mach.Value{t.Of(index), column(0), column(lanes)}, Ties: []int{0}, Mem: []int{2}, Cost: costOf("VPERMI2"),
			Emit: func(o mach.Operands) {
				e.emit("VPERMI2"+packed, e.operand(o.Src[2], 64), e.operand(o.Src[1], 64), e.operand(o.Dst, 64))
			},
		})
	case w == 32 || e.evex():
		return e.binary("VPERM"+packed, e.VectorBytes, t.Of(index), column(0))
	}
	// AVX2 permutes only 32-bit lanes by a vector, so index i becomes 2i, 2i+1.
	key := indexKey{t.Of(index), 0}
	if e.indexes[key] == nil {
		const lowWordsTwice = 0xa0
		doubled := e.unary("VPSHUFD", 32, 32, e.shift(ir.Shl, 64, key.index, 1), imm(lowWordsTwice))
		e.indexes[key] = e.logic(ir.Or, 64, doubled, t.Constant(64, 1<<32))
	}
	return e.binary("VPERMPS", 32, e.indexes[key], column(0))
}

// loadColumns fetches the 32 bytes of the rows that hold the wanted column.
// Longer runs would hold too many registers; shorter ones reload the indexes.
func (e *emitter) loadColumns(want columnKey, indexWidth ir.Width) {
	table, w := want.table, want.table.Width
	if !slices.Contains(e.tables, table) {
		e.tables = append(e.tables, table)
	}
	scale := min(table.Stride(), 8)
	key := indexKey{want.index, table.Stride()}
	if e.indexes[key] == nil {
		scaled := want.index
		if scale < table.Stride() {
			scaled = e.shift(ir.Shl, indexWidth, scaled, bits.TrailingZeros(uint(table.Stride()/scale)))
		}
		e.indexes[key] = e.storeIndexes(scaled, indexWidth)
	}
	perChunk := 16 / w.Bytes()
	first := want.column &^ (2*perChunk - 1)
	var chunks [2][4]*mach.Value
	for row := range perChunk {
		for quarter := range max(1, e.Lanes()/perChunk) {
			index := laneOf{e.indexes[key], (quarter*perChunk + row) % e.Lanes()}
			for c := range chunks {
				from := memory{base: dx, index: ax, scale: scale, offset: first*w.Bytes() + 16*c}
				chunks[c][row] = e.loadQuarter(chunks[c][row], quarter, table, index, indexWidth, from)
			}
		}
	}
	for c, rows := range chunks {
		for i, column := range e.transpose(w, rows) {
			e.columns[columnKey{want.index, table, first + c*perChunk + i}] = column
		}
	}
}

// storeIndexes puts a vector in a slot, from which its lanes are read one by one. Intel's
// cores seem to stall on such reads from a store of 64 bytes, so no store is wider than 32.
func (e *emitter) storeIndexes(indexes *mach.Value, w ir.Width) *mach.Value {
	const throughMemory = 12 // cycles until a row can be had
	if !e.evex() {
		return e.trace.Store(indexes)
	}
	return e.trace.Define(mach.Memory, mach.Inst{Src: []*mach.Value{indexes}, Cost: mach.Cost{Latency: throughMemory}, Emit: func(o mach.Operands) {
		from, to := vector{o.Src[0].Index, 64}, e.operand(o.Dst, 0).(memory)
		for half := range e.Lanes() * w.Bytes() / 32 {
			if half == 0 && from.index < 16 {
				e.emit("VMOVAPS", from.as(32), to)
			} else {
				e.emit("VEXTRACTF64X4", imm(half), from, to.plus(32*half))
			}
		}
	}})
}

// loadQuarter puts 16 bytes of one lane's row into a 128-bit part of into.
func (e *emitter) loadQuarter(into *mach.Value, quarter int, table *ir.Table, index laneOf, indexWidth ir.Width, from memory) *mach.Value {
	sources := []*mach.Value{index.indexes}
	if into != nil {
		sources = append(sources, into)
	}
	return e.trace.Define(mach.Vector, mach.Inst{Src: sources, Cost: costOf("VINSERT"), Emit: func(o mach.Operands) {
		if e.tableInDX != table {
			e.emit("LEAQ", symbolic(mach.TableSymbol(table)+"(SB)"), dx)
			e.tableInDX = table
		}
		if e.indexInAX != index {
			e.emit("MOVL", e.operand(o.Src[0], 0).(memory).plus(index.lane*indexWidth.Bytes()), ax)
			e.indexInAX = index
		}
		dst := vector{o.Dst.Index, e.VectorBytes}
		switch {
		case into == nil && e.evex():
			e.emit("VBROADCASTF32X4", from, dst)
		case into == nil:
			e.plain("VMOVUPS", from, dst.as(16))
		case e.evex():
			e.emit("VINSERTF32X4", imm(quarter), from, e.operand(o.Src[1], 64), dst)
		default:
			e.emit("VINSERTF128", imm(quarter), from, e.operand(o.Src[1], 32), dst)
		}
	}})
}

// transpose turns rows into columns within each 128 bits.
func (e *emitter) transpose(w ir.Width, rows [4]*mach.Value) []*mach.Value {
	unpack := func(packed string, x, y *mach.Value) []*mach.Value {
		return []*mach.Value{e.binary("VUNPCKL"+packed, e.bytes(w), x, y), e.binary("VUNPCKH"+packed, e.bytes(w), x, y)}
	}
	if w == 64 {
		return unpack("PD", rows[0], rows[1])
	}
	top, bottom := unpack("PS", rows[0], rows[1]), unpack("PS", rows[2], rows[3])
	return append(unpack("PD", top[0], bottom[0]), unpack("PD", top[1], bottom[1])...)
}

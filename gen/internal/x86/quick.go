package x86

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// QuickScalar implements mach.Assembler. One call is mostly latency, and a core overlaps only as
// many as fit its window, so each instruction saved counts. The older levels do without, for its size.
func (e *emitter) QuickScalar(p *ir.Program, order mach.Order, symbols mach.ScalarSymbols) string {
	isPlain := func(o ir.Operand) bool { return !o.Complex && o.Width >= 32 }
	if e.target != isa.AVX2 || slices.ContainsFunc(slices.Concat(e.Arguments, e.Results), func(o ir.Operand) bool { return !isPlain(o) }) {
		return ""
	}
	q := newEmitter(e.target, mach.LayoutOf(p, 16))
	q.pool, q.lanesAreEqual = e.pool, true
	arguments, results, rare, size := q.ScalarFrame()
	for _, field := range arguments {
		q.broadcast(symbolic(field.Address), field.Width, vector{field.Register, 16})
	}
	usage := mach.HotPath(q, p, order, func(places []mach.Place) {
		for i, field := range results {
			q.plain("VMOV"+pick(field.Width, "SS", "SD"), vector{places[i].Index, 16}, symbolic(field.Address))
		}
	})
	q.emit("MOVB", imm(0), symbolic(rare))
	q.returnToCaller()
	if !p.Unusual.IsConst(0) {
		q.Label(mach.Cold)
		q.emit("RET", symbolic(symbols.Whole))
	}
	body, frame := q.code, "NOSPLIT|NOFRAME, $0"
	if q.code = nil; usage.Slots > 0 {
		q.SetUp(symbols.Pool)
		frame = fmt.Sprint("NOSPLIT, $", q.FrameSize(usage.Slots))
	} else {
		q.SetUpPool(symbols.Pool)
	}
	q.code = append(q.code, body...)
	text := q.Finish(fmt.Sprintf("%s, %s-%d", symbols.Entry, frame, size), false)
	e.err = cmp.Or(e.err, q.err)
	return text
}

// lookupOne loads a table's entry into all lanes, which hold one index.
func (e *emitter) lookupOne(v *ir.Value) *mach.Value {
	table, index := v.Table, e.trace.Of(v.Args[0])
	scale := min(table.Stride(), 8)
	return e.trace.Define(mach.Vector, mach.Inst{Src: []*mach.Value{index}, Emit: func(o mach.Operands) {
		if e.tableInDX != table {
			e.emit("LEAQ", symbolic(mach.TableSymbol(table)+"(SB)"), dx)
			e.tableInDX = table
		}
		if scaled := (laneOf{index, table.Stride()}); e.indexInAX != scaled {
			e.emit("VMOVD", e.operand(o.Src[0], 16), ax)
			if scale < table.Stride() {
				e.emit("SHLL", imm(bits.TrailingZeros(uint(table.Stride()/scale))), ax)
			}
			e.indexInAX = scaled
		}
		e.broadcast(memory{base: dx, index: ax, scale: scale, offset: int(v.Imm) * table.Width.Bytes()}, table.Width, vector{o.Dst.Index, 16})
	}})
}

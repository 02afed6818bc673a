package x86

import (
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// emitter is the mach.Backend for one routine.
type emitter struct {
	mach.Layout
	target isa.Level
	level  isa.Level // of the instructions, which may be below the target
	pool   *mach.ConstantPool
	code   []instr
	later  []instr // out-of-line code, placed after the routine's return
	tables []*ir.Table
	head   mach.Label // of the loop being emitted
	roots  int        // that have labels
	err    error

	trace   *mach.Trace
	halves  map[*mach.Value][2]*mach.Value
	indexes map[indexKey]*mach.Value
	columns map[columnKey]*mach.Value
	// What a run of table loads has left in dx and ax.
	tableInDX *ir.Table
	indexInAX laneOf
	// lanesAreEqual is set in a routine for one element.
	lanesAreEqual bool
	// inFormula is set if the job is an abi.FormulaJob, whose last used address is then in cx.
	inFormula   bool
	addressInCX memory
}

func newEmitter(level isa.Level, layout mach.Layout) *emitter {
	e := &emitter{Layout: layout, target: level, level: level, pool: &mach.ConstantPool{SplatBytes: layout.VectorBytes}}
	if layout.Widest == 16 {
		e.level = min(level, isa.AVX2)
	}
	if e.evex() {
		e.pool.SplatBytes = 8
	}
	e.Forget()
	return e
}

func (e *emitter) vex() bool  { return e.level >= isa.AVX }
func (e *emitter) evex() bool { return e.level >= isa.AVX512KNL }

// bytes returns the register size for values of a width. AVX512F alone has no
// narrower arithmetic, so there half of the register idles.
func (e *emitter) bytes(w ir.Width) int {
	if e.level == isa.AVX512KNL {
		return 64
	}
	return max(16, e.Lanes()*w.Bytes())
}

func pick(w ir.Width, single, double string) string {
	if w == 32 {
		return single
	}
	return double
}

// laneSizes holds the suffixes of vector instructions on integers.
var laneSizes = map[ir.Width]string{8: "B", 16: "W", 32: "D", 64: "Q"}

func (e *emitter) emit(op string, args ...operand) {
	for _, arg := range args {
		if m, ok := arg.(memory); ok && m.broadcast {
			op += ".BCST"
		}
	}
	if len(args) > 0 {
		switch args[len(args)-1] {
		case dx:
			e.tableInDX = nil
		case ax:
			e.indexInAX = laneOf{}
		case cx:
			e.addressInCX = memory{}
		}
	}
	e.code = append(e.code, instr{op, args})
}

// plain emits an AVX instruction whose SSE form has the same operands.
func (e *emitter) plain(op string, args ...operand) {
	if !e.vex() {
		op = legacyName(op)
	}
	e.emit(op, args...)
}

// merge emits an AVX instruction whose SSE form overwrites its first source,
// the last operand but one, which must then be the destination.
func (e *emitter) merge(op string, args ...operand) {
	if !e.vex() {
		args = args[:len(args)-1]
	}
	e.plain(op, args...)
}

// outOfLine moves what write emits behind the routine's return.
func (e *emitter) outOfLine(write func()) {
	start := len(e.code)
	write()
	e.later, e.code = append(e.later, e.code[start:]...), e.code[:start]
}

// operand returns a place as seen by an instruction of the given size.
func (e *emitter) operand(p mach.Place, bytes int) operand {
	switch p.Kind {
	case mach.Register:
		if p.Class == mach.Mask {
			return opmask(p.Index)
		}
		return vector{p.Index, bytes}
	case mach.Slot:
		return at(scratch, p.Index*e.VectorBytes)
	case mach.Pool:
		return memory{base: pool, offset: e.pool.Offset(p.Const), broadcast: e.evex() && len(p.Const.Lanes) == 1}
	}
	w := e.Arguments[p.Index]
	return e.blockArgument(p.Index).plus(p.Copy * e.Lanes() * w.Bytes())
}

// Registers implements mach.Backend.
func (e *emitter) Registers(class mach.Class) []int {
	first, last := 0, 15
	switch {
	case class == mach.Mask && !e.evex():
		return nil
	case class == mach.Mask:
		first, last = 1, 7
	case e.evex():
		last = 31
	case e.level == isa.SSE4:
		first = 1 // BLENDV takes its mask in X0
	}
	var all []int
	for r := first; r <= last; r++ {
		all = append(all, r)
	}
	return all
}

// Count implements mach.Counter.
func (e *emitter) Count() int { return len(e.code) }

// Argument implements mach.Backend. SSE's memory operands must be aligned.
func (e *emitter) Argument(index, copy int) *mach.Value {
	o := e.Arguments[index]
	inPlace := e.vex() && e.Lanes()*o.Bytes() == e.bytes(o.Lane())
	if o.Width == 16 && e.Widest > 16 {
		inPlace = e.convertsInMemory()
	}
	// Unpacking a complex64 reads it twice, in pieces.
	return &mach.Value{Home: mach.Place{Kind: mach.Argument, Index: index, Copy: copy}, MustLoad: !inPlace || o.Complex}
}

// Move implements mach.Backend.
func (e *emitter) Move(dst, src mach.Place) {
	to := e.operand(dst, e.VectorBytes)
	if src.Kind == mach.Pool && slices.Equal(src.Const.Lanes, []uint64{0}) {
		if e.evex() {
			e.emit("VPXORD", to, to, to)
		} else {
			e.merge("VXORPS", to, to, to)
		}
		return
	}
	from := e.operand(src, e.VectorBytes)
	switch m, _ := from.(memory); {
	case dst.Class == mach.Mask:
		e.emit("KMOVW", from, to)
	case src.Kind == mach.Argument && e.Arguments[src.Index].Parts() == 2:
		e.loadPart(m, src.Part, e.blockOrder(), to.(vector))
	case src.Kind == mach.Argument:
		e.load(m, e.Arguments[src.Index].Width, to.(vector))
	case m.broadcast:
		e.emit("VBROADCASTSD", at(m.base, m.offset), to)
	case src.Kind == mach.Pool && e.evex():
		e.emit("VMOVUPS", from, to)
	default:
		e.plain("VMOVAPS", from, to)
	}
}

// Label implements mach.Backend.
func (e *emitter) Label(l mach.Label) {
	e.tableInDX, e.indexInAX, e.addressInCX = nil, laneOf{}, memory{}
	e.emit(string(l) + ":")
}

// Jump implements mach.Backend.
func (e *emitter) Jump(to mach.Label) { e.emit("JMP", label(to)) }

// Return implements mach.Backend.
func (e *emitter) Return() { e.emit("RET") }

// laneBits puts a bit for each lane of a mask in ax. Idle lanes leave garbage
// above those.
func (e *emitter) laneBits(mask mach.Place, w ir.Width) {
	if e.evex() {
		e.emit("KMOVW", opmask(mask.Index), ax)
	} else {
		e.plain("VMOVMSK"+pick(w, "PS", "PD"), vector{mask.Index, e.bytes(w)}, ax)
	}
}

// Branch implements mach.Backend.
func (e *emitter) Branch(mask mach.Place, w ir.Width, when mach.Lanes, to mach.Label) {
	e.laneBits(mask, w)
	if when == mach.AnyClear || when == mach.NoneClear {
		e.emit("NOTL", ax)
	}
	e.emit("TESTL", imm(e.AllLanes()), ax)
	if when == mach.AnySet || when == mach.AnyClear {
		e.emit("JNE", label(to))
	} else {
		e.emit("JEQ", label(to))
	}
}

// Status implements mach.Backend: the status word is ax.
func (e *emitter) Status(rare mach.Place, w ir.Width, cold bool) {
	switch {
	case rare.Kind != mach.Nowhere:
		e.laneBits(rare, w)
		e.emit("ORL", imm(1<<mach.ColdBit), ax)
	case cold:
		e.emit("MOVL", imm(1<<mach.ColdBit), ax)
	default:
		e.emit("XORL", ax, ax)
	}
}

// finish checks and returns the routine, and makes room for the next.
func (e *emitter) finish(returnsToCaller bool) ([]instr, error) {
	code := append(e.code, e.later...)
	e.code, e.later, e.tableInDX, e.indexInAX = nil, nil, nil, laneOf{}
	e.Forget()
	return code, check(e.level, code, returnsToCaller)
}

// plan9 prints a routine under a TEXT line.
func plan9(header string, code []instr) string {
	var text strings.Builder
	text.WriteString("TEXT " + header + "\n")
	for _, in := range code {
		if isFMA4(in) {
			text.WriteString(fma4Line(in) + "\n")
		} else {
			text.WriteString(in.String() + "\n")
		}
	}
	return text.String() + "\n"
}

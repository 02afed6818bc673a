package neon

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

const vectorBytes = 16

// The general registers and their roles. R0 to R3 are temporaries, and R0
// is the body's status word.
const (
	chosen      = "R4"
	rare        = "R5"
	bodyAddress = "R7"
	job         = "R8"
	position    = "R9"
	pool        = "R10"
	scratch     = "R11"
	cleanSteps  = "R12"
	lastBlock   = "R13"
)

var argumentRegisters = [...]string{"R19", "R20", "R21"}

// emitter is the mach.Backend for one routine.
type emitter struct {
	mach.Layout
	pool        *mach.ConstantPool
	code, later []string
	tables      []*ir.Table
	head        mach.Label // of the loop being emitted
	err         error

	trace     *mach.Trace
	columns   map[columnKey]*mach.Value
	tableInR2 *ir.Table
	rowInR3   laneOf
	// inFormula is set if the job is an abi.FormulaJob. columnInR6 is then 1 + the column that R6 points into, or 0.
	inFormula  bool
	columnInR6 int
}

func newEmitter(layout mach.Layout) *emitter {
	e := &emitter{Layout: layout, pool: &mach.ConstantPool{SplatBytes: vectorBytes}}
	e.Forget()
	return e
}

func (e *emitter) emit(format string, args ...any) {
	e.code = append(e.code, "\t"+fmt.Sprintf(format, args...))
}

func (e *emitter) vector(op opcode, w ir.Width, registers ...int) {
	line, err := encodeOnce(op, w, registers)
	e.err = cmp.Or(e.err, err)
	e.emit("%s", line)
}

// Registers implements mach.Backend.
func (e *emitter) Registers(class mach.Class) (all []int) {
	for r := 0; r < 32 && class == mach.Vector; r++ {
		if r != spare || e.TailSlots() == 1 {
			all = append(all, r)
		}
	}
	return all
}

// Count implements mach.Counter.
func (e *emitter) Count() int { return len(e.code) }

// Forget implements mach.Backend.
func (e *emitter) Forget() { e.columns = map[columnKey]*mach.Value{} }

// Argument implements mach.Backend.
func (e *emitter) Argument(index, copy int) *mach.Value {
	return &mach.Value{Home: mach.Place{Kind: mach.Argument, Index: index, Copy: copy}}
}

// Move implements mach.Backend.
func (e *emitter) Move(dst, src mach.Place) {
	switch {
	case dst.Kind == mach.Slot:
		e.emit("FMOVQ F%d, %d(%s)", src.Index, dst.Index*vectorBytes, scratch)
	case src.Kind == mach.Register:
		e.vector(orr, 32, dst.Index, src.Index, src.Index)
	case src.Kind == mach.Slot:
		e.emit("FMOVQ %d(%s), F%d", src.Index*vectorBytes, scratch, dst.Index)
	case src.Kind == mach.Pool:
		e.emit("FMOVQ %d(%s), F%d", e.pool.Offset(src.Const), pool, dst.Index)
	default:
		o := e.Arguments[src.Index]
		e.load(o, src.Part, src.Copy*e.Lanes()*o.Bytes(), e.blockArgument(src.Index), dst.Index)
	}
}

// blockArgument returns the register that points to an argument's current element.
func (e *emitter) blockArgument(i int) string {
	if e.inFormula {
		return e.column(len(e.Results)+i, e.Arguments[i].Width)
	}
	return argumentRegisters[i]
}

// Label implements mach.Backend.
func (e *emitter) Label(l mach.Label) {
	e.tableInR2, e.rowInR3, e.columnInR6 = nil, laneOf{}, 0
	e.code = append(e.code, string(l)+":")
}

// Jump implements mach.Backend.
func (e *emitter) Jump(to mach.Label) { e.emit("B %s", to) }

// Return implements mach.Backend.
func (e *emitter) Return() { e.emit("RET") }

// Branch implements mach.Backend.
func (e *emitter) Branch(mask mach.Place, w ir.Width, when mach.Lanes, to mach.Label) {
	join, testsClear := "ORR", when == mach.AnyClear || when == mach.NoneClear
	if testsClear {
		join = "AND"
	}
	e.emit("VMOV V%d.D[0], R0", mask.Index)
	if w == e.Widest {
		e.emit("VMOV V%d.D[1], R1", mask.Index)
		e.emit("%s R1, R0", join)
	}
	if testsClear {
		e.emit("MVN R0, R0")
	}
	if when == mach.AnySet || when == mach.AnyClear {
		e.emit("CBNZ R0, %s", to)
	} else {
		e.emit("CBZ R0, %s", to)
	}
}

// Status implements mach.Backend.
func (e *emitter) Status(rare mach.Place, w ir.Width, cold bool) {
	status := 0
	if cold {
		status = 1 << mach.ColdBit
	}
	e.emit("MOVD $%d, R0", status)
	for lane := 0; lane < e.Lanes() && rare.Kind != mach.Nowhere; lane++ {
		e.emit("VMOV V%d.%s[%d], R1", rare.Index, pick(w, "S", "D"), lane)
		e.emit("BFI $%d, R1, $1, R0", lane)
	}
}

// Finish implements mach.Assembler.
func (e *emitter) Finish(header string, _ bool) string {
	text := fmt.Sprintf("TEXT %s\n%s\n\n", header, strings.Join(append(e.code, e.later...), "\n"))
	e.code, e.later, e.tableInR2, e.rowInR3 = nil, nil, nil, laneOf{}
	e.Forget()
	return text
}

// QuickScalar implements mach.Assembler. The body's vectors are short already, and there is none.
func (e *emitter) QuickScalar(*ir.Program, mach.Order, mach.ScalarSymbols) string { return "" }

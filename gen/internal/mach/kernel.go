package mach

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Layout is the operands of a kernel, which is all that its loops depend on.
type Layout struct {
	VectorBytes        int
	Widest             ir.Width
	Arguments, Results []ir.Width
}

// LayoutOf returns the layout of a program in registers of this size.
func LayoutOf(p *ir.Program, vectorBytes int) Layout {
	l := Layout{VectorBytes: vectorBytes, Widest: p.Widest()}
	for _, v := range p.Inputs {
		l.Arguments = append(l.Arguments, v.Width)
	}
	for _, v := range p.Hot {
		l.Results = append(l.Results, v.Width)
	}
	return l
}

// Lanes returns the elements in one vector. Narrower values than the widest
// fill the low half of a register.
func (l Layout) Lanes() int { return l.VectorBytes / l.Widest.Bytes() }

// AllLanes returns a word with a bit for each lane.
func (l Layout) AllLanes() int { return 1<<l.Lanes() - 1 }

// Wraps reports whether the loops honour abi.Operand.Wrap.
func (l Layout) Wraps() bool { return len(l.Arguments) > 1 }

// Name spells the layout for use in a symbol, as in "4x_32_to_32_32".
func (l Layout) Name() string {
	join := func(widths []ir.Width) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(widths), "[]"), " ", "_")
	}
	return fmt.Sprintf("%dx_%s_to_%s", l.Lanes(), join(l.Arguments), join(l.Results))
}

// ScalarFrame returns where the scalar form's arguments, results and rare flag
// are in Go's ABI0 frame, as "name+offset(FP)", and the frame's size.
func (l Layout) ScalarFrame() (arguments, results []string, rare string, size int) {
	place := func(name string, bytes int) string {
		size += -size & (bytes - 1)
		size += bytes
		return fmt.Sprintf("%s+%d(FP)", name, size-bytes)
	}
	for i, w := range l.Arguments {
		arguments = append(arguments, place(fmt.Sprint("x", i), w.Bytes()))
	}
	size += -size & 7
	for i, w := range l.Results {
		results = append(results, place(fmt.Sprint("y", i), w.Bytes()))
	}
	rare = place("rare", 1)
	return arguments, results, rare, size
}

// Offsets into abi.Job, for a 64-bit target.
const (
	JobPos        = int(unsafe.Offsetof(abi.Job{}.Pos))
	JobEnd        = int(unsafe.Offsetof(abi.Job{}.End))
	JobMask       = int(unsafe.Offsetof(abi.Job{}.Mask))
	JobMaskOffset = int(unsafe.Offsetof(abi.Job{}.MaskOffset))
	JobRare       = int(unsafe.Offsetof(abi.Job{}.Rare))
	JobRareAt     = int(unsafe.Offsetof(abi.Job{}.RareAt))
	OperandWrap   = int(unsafe.Offsetof(abi.Operand{}.Wrap))
)

// JobResult returns the offset of a result's abi.Operand.
func JobResult(i int) int {
	return int(unsafe.Offsetof(abi.Job{}.Results)) + i*int(unsafe.Sizeof(abi.Operand{}))
}

// JobArgument returns the offset of an argument's abi.Operand.
func JobArgument(i int) int {
	return int(unsafe.Offsetof(abi.Job{}.Arguments)) + i*int(unsafe.Sizeof(abi.Operand{}))
}

// CleanRun is how many vectors in a row must be free of unusual lanes before
// a kernel goes back to its main loop, which would waste its work on them.
const CleanRun = 6

// Kernel is the assembly of one algorithm at one level.
type Kernel struct {
	Text   string
	Layout Layout
	// Tables are those that Text refers to by TableSymbol.
	Tables []*ir.Table
	// Copies, Instructions and Spills describe the main loop, or else the body.
	Copies, Instructions, Spills int
}

// Target is a back end for one level.
type Target interface {
	Features() ir.Features
	// Kernel returns the loop form called name, the scalar form called
	// name+"Scalar", and their body and constants.
	Kernel(name string, p *ir.Program) (*Kernel, error)
	// Steps returns the routine that kernels of this layout share, which runs
	// a body on one vector after another, and its name.
	Steps(Layout) (name, text string, err error)
}

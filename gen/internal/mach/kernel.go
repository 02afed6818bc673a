package mach

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Offsets into abi.Job, for a 64-bit target.
const (
	JobPos        = int(unsafe.Offsetof(abi.Job{}.Pos))
	JobEnd        = int(unsafe.Offsetof(abi.Job{}.End))
	JobMask       = int(unsafe.Offsetof(abi.Job{}.Mask))
	JobMaskOffset = int(unsafe.Offsetof(abi.Job{}.MaskOffset))
	JobStream     = int(unsafe.Offsetof(abi.Job{}.Stream))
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
	// Kernel plans a program, and returns what Assemble makes of it.
	Kernel(name string, p *ir.Program) (*Kernel, error)
	// Formula returns what AssembleFormula makes of a program.
	Formula(name string, p *ir.Program) (*FormulaKernel, error)
	// Steps returns the routine that kernels of this layout share, which runs
	// a body on one vector after another, and its name.
	Steps(Layout) (name, text string, err error)
	// StoreChosen returns the routine of that name, which all levels of the
	// architecture share.
	StoreChosen(ir.Width) string
}

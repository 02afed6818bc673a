package clib

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/neon"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// neonAdapter is the routine that takes one entry's calls to one kernel on AArch64.
//
// If the arguments are in their quiet ranges, it runs the kernel's main path in
// the registers that a vector function need not preserve, and so saves none. It leaves
// any other call, and one with an unusual lane, to clib/aarch64/guard.c.
type neonAdapter struct {
	entry
	name   string
	kernel *neonKernel
	ranges []floatRange
	code   strings.Builder
}

// fpcrTraps has the bits of FPCR that enable traps. Each of the others can change a result.
const fpcrTraps = 0xff00

func (a *neonAdapter) emit(format string, args ...any) {
	fmt.Fprintf(&a.code, "\t"+format+"\n", args...)
}

func (a *neonAdapter) label(name string) string { return ".L" + a.name + "_" + name }

func (a *neonAdapter) place(label string) { a.code.WriteString(label + ":\n") }

func (a *neonAdapter) address(register, symbol string) {
	a.emit("adrp %s, %s", register, symbol)
	a.emit("add %[1]s, %[1]s, :lo12:%[2]s", register, symbol)
}

// operate emits an instruction whose registers, the destination first, all have one arrangement.
func (a *neonAdapter) operate(instruction, arrangement string, registers ...int) {
	var operands []string
	for _, register := range registers {
		operands = append(operands, fmt.Sprintf("v%d.%s", register, arrangement))
	}
	a.emit("%s %s", instruction, strings.Join(operands, ", "))
}

func (a *neonAdapter) copyVector(to, from int) { a.operate("mov", "16b", to, from) }

// arrangements names a register as lanes of a width.
var arrangements = map[ir.Width]string{32: "4s", 64: "2d"}

// arrayCall spreads the parameters of an array call over those of mthintrin_run_arrays.
func (a *neonAdapter) arrayCall() {
	a.emit("bti c")
	for from, to := range slices.Backward(runParameters(a.kernel.Layout)) {
		if to != from {
			a.emit("mov x%d, x%d", to, from)
		}
	}
	a.address("x5", a.kernel.String()+"_kernel")
	a.emit("b mthintrin_run_arrays")
}

// runParameters returns the place among mthintrin_run's of each parameter of an array call.
func runParameters(layout mach.Layout) []int {
	const firstResult, secondResult, x, y, count = 0, 1, 2, 3, 4
	return slices.Concat([]int{firstResult, secondResult}[:len(layout.Results)], []int{x, y}[:len(layout.Arguments)], []int{count})
}

// registerCall serves a scalar or a vector.
func (a *neonAdapter) registerCall() {
	otherSettings, unusual, guarded := a.label("other_settings"), a.label("unusual_lane"), a.label("guarded")
	path := a.kernel.Main
	if a.inHalves() {
		path = a.kernel.Halves
	}
	moveStack := func(instruction string, depthAfter int) {
		if path.ScratchBytes > 0 {
			a.emit("%s sp, sp, #%d", instruction, path.ScratchBytes)
			a.emit(".cfi_def_cfa_offset %d", depthAfter)
		}
	}

	a.emit("bti c")
	if a.likeArrays {
		a.emit("mrs x12, fpcr")
		a.emit("tst x12, #~%#x", fpcrTraps)
		a.emit("b.ne %s", otherSettings)
	}
	a.keepArguments()
	a.jumpUnlessQuiet(guarded)
	a.address("x10", a.kernel.String()+"_pool")
	if path.ScratchBytes > 0 {
		moveStack("sub", path.ScratchBytes)
		a.emit("mov x11, sp")
	}
	a.passArguments()
	a.code.WriteString(path.Text(a.name, unusual))
	if a.inHalves() {
		a.operate("zip1", "2d", 0, mach.FirstOperand, mach.FirstOperand+1)
	} else {
		a.copyVector(0, mach.FirstOperand)
	}
	moveStack("add", 0)
	a.emit("ret")

	a.place(unusual)
	a.emit(".cfi_def_cfa_offset %d", path.ScratchBytes)
	moveStack("add", 0)
	a.place(guarded)
	a.jumpToGuard()

	if a.likeArrays {
		a.place(otherSettings)
		a.emit("and x13, x12, #%#x", fpcrTraps)
		a.emit("adr x17, %s", a.name)
		a.emit("b with_other_settings")
	}
}

// inHalves reports whether the call has twice the lanes of the kernel.
func (a *neonAdapter) inHalves() bool { return a.lanes() > a.kernel.Layout.Lanes() }

// keepArguments moves them to neon.KeptArguments. A scalar fills all lanes, so
// that the idle ones make no vector unusual.
func (a *neonAdapter) keepArguments() {
	for i, argument := range a.kernel.Layout.Arguments {
		kept, lanes := neon.KeptArguments[i], arrangements[argument.Width]
		switch isExponent := i == 1 && a.op.Signature.ExponentBits() > 0; {
		case a.shape == isa.Scalar && isExponent:
			a.emit("dup v%d.%s, %s", kept, lanes, map[ir.Width]string{32: "w0", 64: "x0"}[argument.Width])
		case a.shape == isa.Scalar:
			a.emit("dup v%d.%s, v%d.%s[0]", kept, lanes, i, lanes[1:])
		case kept != i:
			a.copyVector(kept, i)
		}
	}
}

// passArguments copies them to where the main path wants them.
func (a *neonAdapter) passArguments() {
	for i, kept := range neon.KeptArguments[:len(a.kernel.Layout.Arguments)] {
		if !a.inHalves() {
			a.copyVector(mach.FirstOperand+i, kept)
			continue
		}
		for half := range 2 {
			a.emit("dup v%d.2d, v%d.d[%d]", mach.FirstOperand+2*i+half, kept, half)
		}
	}
}

// jumpToGuard hands the kept arguments to mthintrin_guard.
func (a *neonAdapter) jumpToGuard() {
	yIsFloat := 0
	if a.op.Signature == tables.Binary {
		yIsFloat = 1
	}
	if len(a.kernel.Layout.Arguments) == 2 {
		a.copyVector(1, neon.KeptArguments[1])
	}
	a.address("x0", a.kernel.String()+"_kernel")
	a.emit("mov w1, #%d", a.lanes())
	a.emit("mov w2, #%d", yIsFloat)
	a.emit("mov w3, #%d", polesOf(a.op.Name))
	a.emit("b mthintrin_guard")
}

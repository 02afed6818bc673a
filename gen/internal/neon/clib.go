package neon

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// CKernel is a kernel for the C library, in the syntax of GNU as. Its instructions
// are those of the Go kernel, so the two give the same bits.
type CKernel struct {
	Layout mach.Layout
	// Loop is the code of a C function of an abi.Job. It wants Body under the
	// name NAME_body, Pool under NAME_pool, and the routine of CSteps.
	Loop, Body string
	Pool       []uint64
	Tables     []*ir.Table

	// Main is the body without its Unlikely part.
	Main MainPath
	// Halves is Main on two vectors at once, for a kernel that widens its lanes
	// and so needs both to fill a register with results. It is empty for others.
	Halves MainPath
}

// MainPath is the code of mach.MainPath, to be placed inline. It wants the pool in
// x10 and ScratchBytes at x11. It overwrites x0 to x3, and keeps the vector registers
// that a vector function must preserve, as well as KeptArguments.
type MainPath struct {
	ScratchBytes int
	code         string
}

// KeptArguments has a vector register for each argument, in which it outlasts a MainPath.
var KeptArguments = [2]int{0, 7}

// inlinePrefix stands for the prefix of a MainPath's labels, until that is known.
const inlinePrefix = "INLINE"

// Text prints the code. It jumps to exit if a lane is unusual, and its own labels begin with prefix.
func (m MainPath) Text(prefix, exit string) string {
	return strings.NewReplacer(localLabel(inlinePrefix, string(mach.Cold)), exit, inlinePrefix, prefix).Replace(m.code)
}

// inlineEmitter emits a MainPath.
type inlineEmitter struct{ *emitter }

// Registers implements mach.Backend.
func (e inlineEmitter) Registers(class mach.Class) []int {
	const firstPreserved, lastPreserved = 8, 23
	return slices.DeleteFunc(e.emitter.Registers(class), func(r int) bool {
		return firstPreserved <= r && r <= lastPreserved || slices.Contains(KeptArguments[:len(e.Arguments)], r)
	})
}

func (e *emitter) mainPath(p *ir.Program, copies int, order mach.Order) (MainPath, error) {
	usage := mach.MainPath(inlineEmitter{e}, p, copies, order)
	if slices.Index(e.code, "\tRET") != len(e.code)-1 {
		return MainPath{}, errors.New("the main path has code after its return, and cannot be placed inline")
	}
	code, err := e.finishForGNU(inlinePrefix, "")
	return MainPath{usage.Slots * vectorBytes, code}, err
}

// ForC builds a kernel for the C library. Only one of real numbers has a main path.
func ForC(name string, p *ir.Program, isReal bool) (*CKernel, error) {
	layout := mach.LayoutOf(p, vectorBytes)
	plan := mach.Choose(p, budget, func() mach.Counter { return newEmitter(layout) })
	e, k := newEmitter(layout), &CKernel{Layout: layout}

	bodyUsage := mach.Body(e, p, plan.Body)
	body, bodyErr := e.finishForGNU(name+"_body", "\tret\n")
	k.Body = "\tbti c\n" + body

	e.emit("MOVD R0, %s", job)
	e.emit("MOVD $·%s_pool(SB), %s", name, pool)
	e.emit("MOVD $·%s_body(SB), %s", name, bodyAddress)
	_, loopUsage := mach.Loops(e, p, plan)
	frame := frame{savedByLoop, max(bodyUsage.Slots, loopUsage.Slots) * vectorBytes}
	loop, loopErr := e.finishForGNU(name+"_loop", frame.leave())
	k.Loop = frame.enter() + "\tmov x11, sp\n" + loop

	var mainErr, halvesErr error
	if isReal {
		k.Main, mainErr = e.mainPath(p, 1, plan.Body)
		if widens := layout.Arguments[0].Width < layout.Widest; widens && len(p.Hot) == 1 {
			k.Halves, halvesErr = e.mainPath(p, 2, plan.Main.Order)
		}
	}
	k.Pool, k.Tables = e.pool.Words(), e.tables
	return k, errors.Join(bodyErr, loopErr, mainErr, halvesErr, e.err)
}

// CSteps is Target.Steps for the C library.
func CSteps(layout mach.Layout) (name, code string, err error) {
	name, text, err := Target{}.Steps(layout)
	if err != nil {
		return "", "", err
	}
	code, err = inGNUSyntax(linesOf(text), name, frame{}.leave())
	return name, frame{}.enter() + code, err
}

// CStoreChosen is Target.StoreChosen for the C library.
func CStoreChosen(w ir.Width) (code string, err error) {
	return inGNUSyntax(linesOf(Target{}.StoreChosen(w)), mach.StoreChosen(w), "\tret\n")
}

// finishForGNU is Finish in the syntax of GNU as.
func (e *emitter) finishForGNU(prefix, leave string) (string, error) {
	return inGNUSyntax(linesOf(e.Finish("", false)), prefix, leave)
}

// linesOf returns those of a routine that follow its TEXT line.
func linesOf(routine string) []string { return strings.Split(strings.TrimSpace(routine), "\n")[1:] }

// frame is the stack frame of a routine that calls others.
type frame struct {
	saved        [][2]string
	scratchBytes int
}

// savedByLoop has the registers that a C function must preserve and a loop may use.
var savedByLoop = [][2]string{{"x19", "x20"}, {"x21", "x22"}, {"d8", "d9"}, {"d10", "d11"}, {"d12", "d13"}, {"d14", "d15"}}

const pairBytes = 16

func (f frame) savedBytes() int { return pairBytes * (1 + len(f.saved)) }

// enter leaves sp at the scratch area. Signing the return address also marks the
// routine as a target of calls for BTI.
func (f frame) enter() string {
	size := f.savedBytes()
	code := fmt.Sprintf(`	paciasp
	.cfi_negate_ra_state
	stp x29, x30, [sp, #-%[1]d]!
	.cfi_def_cfa_offset %[1]d
	.cfi_offset x29, -%[1]d
	.cfi_offset x30, -%[1]d+8
	mov x29, sp
	.cfi_def_cfa_register x29
`, size)
	for i, pair := range f.saved {
		at := pairBytes * (i + 1)
		code += fmt.Sprintf("\tstp %[1]s, %[2]s, [sp, #%[3]d]\n\t.cfi_offset %[1]s, %[4]d\n\t.cfi_offset %[2]s, %[4]d+8\n", pair[0], pair[1], at, at-size)
	}
	if f.scratchBytes > 0 {
		code += fmt.Sprintf("\tsub sp, sp, #%d\n", f.scratchBytes)
	}
	return code
}

// leave undoes enter and returns. Code after it is within the frame again.
func (f frame) leave() string {
	code := "\t.cfi_remember_state\n"
	if f.scratchBytes > 0 {
		code += "\tmov sp, x29\n"
	}
	for i, pair := range f.saved {
		code += fmt.Sprintf("\tldp %[1]s, %[2]s, [sp, #%[3]d]\n\t.cfi_restore %[1]s\n\t.cfi_restore %[2]s\n", pair[0], pair[1], pairBytes*(i+1))
	}
	return code + fmt.Sprintf(`	ldp x29, x30, [sp], #%d
	.cfi_def_cfa sp, 0
	.cfi_restore x29
	.cfi_restore x30
	autiasp
	.cfi_negate_ra_state
	ret
	.cfi_restore_state
`, f.savedBytes())
}

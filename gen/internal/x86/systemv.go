package x86

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// SystemV is a kernel for the C library, in the syntax of GNU as. Its
// instructions are those of the Go kernel, so the two give the same bits.
//
// Its symbols are local. NAME_loop is a C function of an abi.Job. NAME_body
// wants NAME_pool in r10, Slots aligned vectors at r11, and its arguments from
// mach.FirstOperand on; it leaves its status in eax, and keeps rsi and rdi.
type SystemV struct {
	Text   string
	Layout mach.Layout
	// Slots serves the body and the main paths so far.
	Slots int
	// Tables are all that the program looks up.
	Tables []*ir.Table

	name    string
	target  Target
	program *ir.Program
	plan    mach.Plan
	pool    *mach.ConstantPool
}

// MainPath is the instructions of mach.MainPath, to be placed inline.
type MainPath []instr

// Text prints them. They jump to exit if a lane is unusual, and their own labels
// begin with prefix.
func (m MainPath) Text(prefix, exit string) string {
	cold := gasOperand(prefix, instr{}, 0, label(mach.Cold))
	return strings.ReplaceAll(gas(prefix, m), cold, exit)
}

// latencyOrder starts the longest chain first. A call for one vector mostly waits on that.
const latencyOrder = mach.DeepestFirst

// inlinePath finishes a main path, without its return.
func (e *emitter) inlinePath() (MainPath, error) {
	code, err := e.finish(false)
	last := len(code) - 1
	if code[last].op != "RET" {
		return nil, errors.New("the main path has code after its return, and cannot be placed inline")
	}
	return code[:last], err
}

// MainPath returns the body without its Unlikely part, with the body's registers.
func (k *SystemV) MainPath(screen mach.Screen) (MainPath, error) {
	return k.mainPath(screen, 1, latencyOrder)
}

// Halves is MainPath on two vectors at once, for a kernel that widens its lanes
// and so needs both to fill a register with results. It is nil for others.
func (k *SystemV) Halves(screen mach.Screen) (MainPath, error) {
	if !k.runsInHalves() {
		return nil, nil
	}
	return k.mainPath(screen, 2, k.plan.Main.Order)
}

func (k *SystemV) runsInHalves() bool {
	widens := !slices.ContainsFunc(k.Layout.Arguments, func(o ir.Operand) bool { return o.Width == k.Layout.Widest })
	return widens && len(k.program.Hot) == 1 && k.plan.Main.Copies >= 2 && k.target.Level >= isa.AVX
}

func (k *SystemV) mainPath(screen mach.Screen, copies int, order mach.Order) (MainPath, error) {
	e := k.newEmitter(k.Layout)
	k.Slots = max(k.Slots, mach.ScreenedPath(e, k.program, screen, copies, order).Slots)
	return e.inlinePath()
}

// newEmitter returns one that shares the kernel's constants.
func (k *SystemV) newEmitter(layout mach.Layout) *emitter {
	e := newEmitter(k.target.Level, layout)
	e.pool = k.pool
	return e
}

// Pool defines NAME_pool. Main paths and leaves add to it, so it must come after them.
func (k *SystemV) Pool() string { return ReadOnly(k.name+"_pool", k.pool.Words()) }

// SystemV builds a kernel for C.
func (t Target) SystemV(name string, p *ir.Program) (*SystemV, error) {
	e, plan := t.plan(p, t.budget())
	k := &SystemV{Layout: e.Layout, Slots: mach.Body(e, p, plan.Body).Slots, name: name, target: t, program: p, plan: plan, pool: e.pool}
	body, bodyErr := e.finish(false)

	_, blocks := mach.Loops(e, p, plan)
	slots := max(k.Slots, e.TailSlots(), blocks.Slots)
	loop, loopErr := e.finish(true)
	enter := EnterFrame(slots*e.VectorBytes, "rbx", "r12", "r13") + fmt.Sprintf(`	movq %%rdi, %%r8
	leaq %[1]s_pool(%%rip), %%r10
	movq %%rsp, %%r11
	leaq %[1]s_body(%%rip), %%rbx
`, name)
	loopText := enter + strings.Replace(gas(name+"_loop", loop), "\tret\n", LeaveFrame("rbx", "r12", "r13"), 1)

	k.Text = IndirectRoutine(name+"_loop", loopText) + IndirectRoutine(name+"_body", gas(name+"_body", body))
	ir.Walk(p.Roots(), func(v *ir.Value) {
		if v.Op == ir.Lookup && !slices.Contains(k.Tables, v.Table) {
			k.Tables = append(k.Tables, v.Table)
		}
	})
	return k, errors.Join(bodyErr, loopErr)
}

// SystemVSteps is Steps in the syntax of GNU as.
func (t Target) SystemVSteps(layout mach.Layout) (name, text string, err error) {
	e := newEmitter(t.Level, layout)
	e.steps()
	code, err := e.finish(false)
	return e.stepsName(), Routine(e.stepsName(), gas(e.stepsName(), code)), err
}

// SystemVStoreChosen is Target.StoreChosen in the syntax of GNU as.
func SystemVStoreChosen(w ir.Width) string {
	code := gas(mach.StoreChosen(w), storeChosenCode(w))
	code = strings.NewReplacer("\tpushq %rsi\n", "\tpushq %rsi\n\t.cfi_adjust_cfa_offset 8\n", "\tret\n", "\t.cfi_adjust_cfa_offset -8\n\tret\n").Replace(code)
	return Routine(mach.StoreChosen(w), code)
}

// Routine wraps code in the directives that debuggers and profilers need.
func Routine(name, code string) string {
	return fmt.Sprintf("\t.text\n\t.p2align 5\n\t.type %[1]s, @function\n%[1]s:\n\t.cfi_startproc\n%[2]s\t.cfi_endproc\n\t.size %[1]s, .-%[1]s\n\n", name, code)
}

// IndirectRoutine is Routine for code that is reached through a pointer. Under CET,
// such a jump or call faults unless it lands on this instruction.
func IndirectRoutine(name, code string) string { return Routine(name, "\tendbr64\n"+code) }

// EnterFrame saves registers, and leaves rsp at so many bytes aligned to 64.
func EnterFrame(bytes int, saved ...string) string {
	code := "\tpushq %rbp\n\t.cfi_def_cfa_offset 16\n\t.cfi_offset %rbp, -16\n\tmovq %rsp, %rbp\n\t.cfi_def_cfa_register %rbp\n"
	for i, register := range saved {
		code += fmt.Sprintf("\tpushq %%%[1]s\n\t.cfi_offset %%%[1]s, %[2]d\n", register, -24-8*i)
	}
	return code + fmt.Sprintf("\tsubq $%d, %%rsp\n\tandq $-64, %%rsp\n", bytes)
}

// LeaveFrame undoes EnterFrame and returns. Code after it is within the frame again.
func LeaveFrame(saved ...string) (code string) {
	for i, register := range saved {
		code += fmt.Sprintf("\tmovq %d(%%rbp), %%%s\n", -8-8*i, register)
	}
	return code + "\t.cfi_remember_state\n\tleave\n\t.cfi_def_cfa %rsp, 8\n\tret\n\t.cfi_restore_state\n"
}

// ReadOnly defines constant data.
func ReadOnly(symbol string, words []uint64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\t.section .rodata\n\t.p2align 6\n%s:\n", symbol)
	for line := range slices.Chunk(words, 4) {
		fmt.Fprintf(&text, "\t.quad %s\n", strings.ReplaceAll(strings.Trim(fmt.Sprintf("%#x", line), "[]"), " ", ", "))
	}
	return text.String() + "\n"
}

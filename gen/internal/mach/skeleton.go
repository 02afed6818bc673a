package mach

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// The labels of a kernel's loop form.
const (
	// MainLoop is the head of the loop over the hot path.
	MainLoop Label = "block"

	warmLoop Label = "warm"
	resume   Label = "resume"
	step     Label = "step"
)

// LoopMachine emits the control flow around blocks. It has two registers for
// that: the position, which is the index of a block's first element, and the
// limit, which is the last position at which a block may start.
type LoopMachine interface {
	Counter
	// Lanes returns the elements of one vector.
	Lanes() int
	// LoadPosition reads the position from the job.
	LoadPosition()
	// SetLimit leaves room for so many elements before the job's end.
	SetLimit(elements int)
	// TightenLimit lowers the limit to so many elements past the position.
	TightenLimit(elements int)
	// JumpPastLimit jumps if the position is beyond the limit.
	JumpPastLimit(to Label)
	// Head starts a loop, and finds the arguments of its current block.
	Head(Label)
	// Prefetch asks for the arguments of a later block of so many vectors.
	Prefetch(copies int)
	// Advance moves the position on, and jumps unless it is then beyond the limit.
	Advance(elements int, to Label)
	// CallSteps runs the steps routine, then jumps or returns to the caller, as that asks.
	CallSteps(to Label)
}

// Assembler is a LoopMachine that prints whole routines for Go's assembler.
type Assembler interface {
	LoopMachine
	// SetUp points the registers at the scratch area and at the pool of this name.
	SetUp(pool string)
	// EnterLoop starts the loop form, which calls the body of this name.
	EnterLoop(pool, body string)
	// CallScalar runs the body with the arguments in every lane, and returns the
	// size of the arguments and results in Go's frame.
	CallScalar(body string) int
	// QuickScalar returns a scalar entry that holds the hot path itself, and hands an
	// unusual input on to the one that calls the body. It may return "" for none.
	QuickScalar(p *ir.Program, order Order, symbols ScalarSymbols) string
	// FrameSize returns the bytes of a frame with so many scratch slots.
	FrameSize(slots int) int
	// Finish returns what was emitted as a routine under a TEXT line, and makes
	// room for the next.
	Finish(header string, returnsToCaller bool) string
	// Data returns the constants and tables that the routines so far have used.
	Data() (*ConstantPool, []*ir.Table)
	// Err returns the first instruction that could not be encoded.
	Err() error
}

// ScalarSymbols names a quick scalar entry, the routine that it hands on to, and their constants.
type ScalarSymbols struct{ Entry, Whole, Pool string }

// maxUncheckedFrame is the most bytes of stack that the routine behind a quick entry may take. It has
// no declaration in Go, without which the stack cannot grow under it.
const maxUncheckedFrame = 480

// Assemble builds the loop form called name, the scalar form called
// name+"Scalar", and the body and constants that the two share.
func Assemble(a Assembler, layout Layout, name string, p *ir.Program, plan Plan) (*Kernel, error) {
	poolSymbol, bodySymbol := name+"Pool<>", name+"Body<>(SB)"

	bodyUsage := Body(a, p, plan.Body)
	k := &Kernel{Layout: layout, Copies: plan.Main.Copies, Instructions: a.Count(), Spills: bodyUsage.Spills}
	body := a.Finish(bodySymbol+", NOSPLIT|NOFRAME, $0", false)

	if pool, _ := a.Data(); pool.Empty() {
		// EnterLoop must know whether there are constants, and the loops may have some of their own.
		Loops(a, p, plan)
		a.Finish("", true)
	}
	a.EnterLoop(poolSymbol, bodySymbol)
	instructions, loopUsage := Loops(a, p, plan)
	if plan.Main.Copies > 0 {
		k.Instructions, k.Spills = instructions, loopUsage.Spills
	}
	loop := a.Finish(fmt.Sprintf("·%s(SB), 0, $%d-8", name, a.FrameSize(max(bodyUsage.Slots, loopUsage.Slots))), true)

	a.SetUp(poolSymbol)
	argumentBytes := a.CallScalar(bodySymbol)
	symbols, frame, quick := ScalarSymbols{"·" + name + "Scalar(SB)", name + "Whole<>(SB)", poolSymbol}, a.FrameSize(bodyUsage.Slots), ""
	if frame <= maxUncheckedFrame {
		quick = a.QuickScalar(p, plan.Body, symbols)
	}
	header := symbols.Entry + ", 0"
	if quick != "" {
		header = symbols.Whole + ", NOSPLIT"
	}
	scalar := quick + a.Finish(fmt.Sprintf("%s, $%d-%d", header, frame, argumentBytes), true)
	if quick != "" && p.Unusual.IsConst(0) {
		scalar = quick
	}

	pool, tables := a.Data()
	k.Text, k.Tables = loop+scalar+body+pool.Text(poolSymbol), tables
	return k, a.Err()
}

// Loops runs whole blocks, and hands tails and what its blocks cannot do to the
// steps routine. It returns the main loop's instructions, and what all loops need.
func Loops(m LoopMachine, p *ir.Program, plan Plan) (instructions int, usage Usage) {
	m.LoadPosition()
	m.Label(resume)
	if plan.Main.Copies > 0 {
		exit := step
		if plan.Warm.Copies > 0 {
			exit = Unusual
		}
		m.SetLimit(plan.Main.Copies * m.Lanes())
		m.JumpPastLimit(step)
		instructions, usage = repeatBlock(m, plan.Main, MainLoop, func() Usage { return Block(m, p, plan.Main, exit) })
	}
	m.Label(step)
	m.CallSteps(resume)
	if plan.Warm.Copies > 0 {
		m.Label(Unusual)
		m.SetLimit(plan.Warm.Copies * m.Lanes())
		m.TightenLimit(WarmStretch*m.Lanes() - 1)
		_, warm := repeatBlock(m, plan.Warm, warmLoop, func() Usage { return Block(m, p.Warmed(), plan.Warm, step) })
		usage.Slots = max(usage.Slots, warm.Slots)
		m.Jump(resume)
	}
	return instructions, usage
}

// repeatBlock repeats what block emits up to the limit, at least once.
func repeatBlock(m LoopMachine, l Loop, head Label, block func() Usage) (instructions int, usage Usage) {
	m.Head(head)
	m.Forget()
	start := m.Count()
	m.Prefetch(l.Copies)
	usage = block()
	usage.Slots = max(usage.Slots, l.Copies) // a masked store passes through them
	instructions = m.Count() - start
	m.Advance(l.Copies*m.Lanes(), head)
	return instructions, usage
}

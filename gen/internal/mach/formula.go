package mach

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Offsets into abi.FormulaJob, for a 64-bit target.
const (
	FormulaPos      = 0
	FormulaEnd      = 8
	FormulaColumns  = 16
	FormulaMemories = 24
)

// The layout is that of the struct, wherever the generator has pointers of that size.
var _ = [1]bool{}[unsafe.Offsetof(abi.FormulaJob{}.Memories)*8/unsafe.Sizeof(0)-FormulaMemories]

// Passes through a formula's own loops may go on for any time, and Go cannot
// interrupt assembly. So after FuelPasses of them a kernel calls PauseRoutine, whose
// stack check lets the scheduler and the garbage collector in. If the stack has
// then moved, addresses in the kernel's vectors may be stale, and it starts its
// block again from Entry.
const (
	FuelPasses         = 1024
	PauseSymbol        = "pause<>(SB)"
	PauseRoutine       = "TEXT " + PauseSymbol + ", 0, $256-0\n\tNO_LOCAL_POINTERS\n\tRET\n\n"
	Entry        Label = "entry"
)

// SpareSlot is the scratch slot that a back end may use within one Inst of a formula.
const SpareSlot = 0

// FormulaMachine is a back end for the kernel of a formula. Its loops run over an abi.FormulaJob.
type FormulaMachine interface {
	Assembler
	// EnterFormula starts the kernel at Entry.
	EnterFormula(pool string)
	// StoreColumn stores one interleaved vector of a result.
	StoreColumn(index, copy int, from Place)
	// SpendFuel ends a pass of the loop with this head, with no value in a vector register.
	SpendFuel(head Label)
	// LeaveFormula writes the position to the job, and returns.
	LeaveFormula()
}

// FormulaKernel is the assembly of one formula at one level.
type FormulaKernel struct {
	Text   string
	Tables []*ir.Table
	// Lanes and Block are the elements of one vector, and of one pass of the main loop.
	Lanes, Block int
}

// FormulaLayout returns the operands of a formula in registers of this size.
func FormulaLayout(p *ir.Program, vectorBytes int) Layout {
	return Layout{vectorBytes, max(32, p.Widest()), operands(nil, p.Inputs), operands(nil, p.Full)}
}

// The budgets for formulas. They are larger than the library's, since a long
// formula loses more by too little interleaving than by spills.
var (
	AmpleFormula  = Budget{Main: 2400, Warm: 1400}
	FrugalFormula = Budget{Main: 1000}
)

// version is one of a program's three, with the layout of its loop.
type version struct {
	Loop
	head    Label
	results []*ir.Value
	leaves  *ir.Value
}

const (
	exactLoop Label = "exact"
	single    Label = "single"
	finished  Label = "finished"
)

// AssembleFormula builds a kernel from a hoisted program. Blocks run the hot version.
// After one with an unusual lane the warm version takes a stretch, and the full
// version takes what that cannot, one vector at a time.
func AssembleFormula(name string, p *ir.Program, budget Budget, fresh func() FormulaMachine) (*FormulaKernel, error) {
	hot := version{head: MainLoop, results: p.Hot, leaves: p.Unusual}
	warm := version{head: warmLoop, results: p.Warm, leaves: p.Exotic}
	full := version{head: exactLoop, results: p.Full, leaves: p.Rare}
	if hot.leaves.IsConst(1) {
		hot.results, hot.leaves = warm.results, warm.leaves
	}
	if !hot.leaves.IsConst(1) {
		hot.choose(p, maxFormulaCopies, budget.Main, fresh)
	}
	if budget.Warm > 0 && hot.Copies > 0 && !warm.leaves.IsConst(1) && warm.size() > hot.size() {
		warm.choose(p, hot.Copies, budget.Warm, fresh)
	}
	full.choose(p, 1, 0, fresh)

	m, poolSymbol := fresh(), name+"Pool<>"
	block := max(1, hot.Copies) * m.Lanes()
	m.EnterFormula(poolSymbol)
	slots := prologue(m, p).Slots
	repeat := func(v version, exit Label) {
		_, usage := repeatBlock(m, v.Loop, v.head, func() Usage { return v.block(m, p, exit) })
		slots = max(slots, usage.Slots)
	}
	m.Label(resume)
	if hot.Copies > 0 {
		exit := single
		if warm.Copies > 0 {
			exit = Unusual
		}
		m.SetLimit(block)
		m.JumpPastLimit(single)
		repeat(hot, exit)
	}
	m.Label(single)
	m.SetLimit(m.Lanes())
	m.JumpPastLimit(finished)
	m.TightenLimit(block - 1)
	repeat(full, finished)
	m.Jump(resume)
	if warm.Copies > 0 {
		m.Label(Unusual)
		m.SetLimit(warm.Copies * m.Lanes())
		m.TightenLimit(WarmStretch*m.Lanes() - 1)
		repeat(warm, single)
		m.Jump(resume)
	}
	m.Label(finished)
	m.LeaveFormula()
	text := m.Finish(fmt.Sprintf("·%s(SB), 0, $%d-8\n\tNO_LOCAL_POINTERS", name, m.FrameSize(slots)), true)
	pool, tables := m.Data()
	return &FormulaKernel{text + pool.Text(poolSymbol), tables, m.Lanes(), block}, m.Err()
}

const maxFormulaCopies = 4

// size returns the number of values in the version.
func (v *version) size() (count int) {
	ir.Walk(append([]*ir.Value{v.leaves}, v.results...), func(*ir.Value) { count++ })
	return count
}

// choose sets the layout with the lowest estimated time. One copy is always within the limit.
func (v *version) choose(p *ir.Program, maxCopies, limit int, fresh func() FormulaMachine) {
	fastest, critical := math.Inf(1), float64(readyTimes{}.ofAll(v.results...))
	for order := range numOrders {
		count := 0
		for copies := 1; copies <= maxCopies && (copies == 1 || 3*count <= 2*limit); copies *= 2 {
			trial, m := *v, fresh()
			trial.Loop = Loop{Order: order, Copies: copies}
			trial.block(m, p, finished)
			if count = m.Count(); copies > 1 && count > limit {
				break
			}
			const loopInstructions = 4
			if time := cycles(float64(count+loopInstructions), critical) / float64(copies); time < fastest {
				v.Loop, fastest = trial.Loop, time
			}
		}
		// The version with no budget seldom runs, and is not worth the time for more trials.
		if limit == 0 {
			return
		}
	}
	if hasModel(fresh()) {
		v.Loop = tune([]Loop{v.Loop}, v.results, func(l Loop) Counter {
			trial, m := *v, fresh()
			trial.Loop = l
			trial.block(m, p, finished)
			return m
		})
	}
}

// hoisted returns a value of the prologue, which is in the slots after the spare one.
func (t *Trace) hoisted(v *ir.Value) *Value {
	class := Vector
	if v.Mask && len(t.backend.Registers(Mask)) > 0 {
		class = Mask
	}
	return &Value{Class: class, Home: Place{Kind: Slot, Class: class, Index: SpareSlot + 1 + int(v.Imm)}, reserved: true}
}

func newFormulaTrace(m FormulaMachine, l Loop, name Label) *Trace {
	t := newBlockTrace(m, l)
	t.name, t.endPass = name, m.SpendFuel
	return t
}

func reservedSlots(p *ir.Program) int { return SpareSlot + 1 + len(p.Prologue) }

func prologue(m FormulaMachine, p *ir.Program) Usage {
	t := newFormulaTrace(m, Loop{Order: AsWritten, Copies: 1}, "prologue")
	for i, v := range p.Prologue {
		t.compute(v)
		t.effect(Inst{Src: []*Value{t.Of(v)}, Emit: func(o Operands) {
			m.Move(Place{Kind: Slot, Class: o.Src[0].Class, Index: SpareSlot + 1 + i}, o.Src[0])
		}})
	}
	return allocateAbove(reservedSlots(p), m, t.insts, nil)
}

// block emits one pass of the version's loop. If a lane leaves the version, it stores nothing and jumps to exit.
func (v *version) block(m FormulaMachine, p *ir.Program, exit Label) Usage {
	t := newFormulaTrace(m, v.Loop, v.head)
	for i, input := range p.Inputs {
		t.bind(input, func() *Value { return m.Argument(i, t.copy) })
	}
	t.compute(append([]*ir.Value{v.leaves}, v.results...)...)
	if !v.leaves.IsConst(0) {
		t.branch(v.leaves, true, exit)
	}
	// A result's array may be an argument's, so nothing is read after the first store.
	results := t.all(v.results)
	for i, result := range results {
		if result.Home.Kind == Argument {
			results[i] = t.copyTo(Vector, result)
		}
	}
	for i, result := range results {
		t.effect(Inst{Src: []*Value{result}, Emit: func(o Operands) { m.StoreColumn(i/v.Copies, i%v.Copies, o.Src[0]) }})
	}
	return allocateAbove(reservedSlots(p), m, scheduled(m, t.insts, v.Loop), nil)
}

package mach

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// The arguments in the Layout of a sum's kernel.
const (
	FoldX = iota
	FoldY
	FoldPartials
)

// Where the kernel finds its count and its result in Go's frame.
const FoldCount, FoldResult = "count+16(FP)", "ret+24(FP)"

// FoldAddresses is the same for the address of each argument.
var FoldAddresses = [...]string{FoldX: "x+0(FP)", FoldY: "y+8(FP)", FoldPartials: "partials+24(FP)"}

// FoldCounter names one of the two loop counters of a sum's kernel.
type FoldCounter int

// The counters.
const (
	GroupsLeft FoldCounter = iota
	PiecesLeft             // strips of a group, or single rows
)

// FoldMachine is an Assembler that can also print the kernels of sums.
type FoldMachine interface {
	Assembler
	// LoadParameters loads the arguments' addresses, and the count into GroupsLeft.
	LoadParameters()
	// SetUpPool is SetUp for a routine without scratch slots.
	SetUpPool(pool string)
	// StoreArgument writes a register to a place of kind Argument.
	StoreArgument(to, from Place)
	// AdvanceArgument moves an argument's address by so many bytes.
	AdvanceArgument(argument, bytes int)
	// PrefetchArgument asks for so many vectors, some way ahead of an argument's address.
	PrefetchArgument(argument, vectors int)
	SetCounter(c FoldCounter, to int)
	// SplitCount divides GroupsLeft by abi.FoldRows, and leaves the remainder in PiecesLeft.
	SplitCount()
	JumpIfZero(c FoldCounter, to Label)
	// CountDown takes one from a counter, and jumps unless it is then zero.
	CountDown(c FoldCounter, to Label)
	// AddVector adds a register of floats to another.
	AddVector(sum, x Place)
	// MoveUpperHalf copies the upper half of the first bytes of src to the start of dst.
	MoveUpperHalf(dst, src Place, bytes int)
	// StoreResult makes the first lane of a register the result.
	StoreResult(Place)
	// ReturnToGo ends the kernel.
	ReturnToGo()
}

// FoldTarget is a Target that also builds the kernels of sums.
type FoldTarget interface {
	Target
	VectorBytes() int
	FoldMachine(Layout) FoldMachine
}

// folder prints the steps of a sum. A row of the operands is some vectors wide,
// and a strip is those of them that are interleaved.
type folder struct {
	FoldMachine
	layout           Layout
	order            Order
	perRow, perStrip int
	// operands is x, and y if the step reads it.
	operands []int
	// held is the registers of the partial sums that stay out of memory, by their
	// place in memory. free is the other vector registers.
	held map[Place]Place
	free []int
}

// Registers keeps the allocator off those that hold partial sums.
func (f *folder) Registers(class Class) []int {
	if class == Vector {
		return f.free
	}
	return f.FoldMachine.Registers(class)
}

// FoldKernel returns the Loop of an abi.FoldKernel, and its constants.
func FoldKernel(target FoldTarget, name string, step *ir.Program) (string, error) {
	const parameterBytes = 32
	return assembleFold(target, layoutOfFold(target, step, FoldPartials), name, parameterBytes, step, func(f *folder) Usage { return f.fold(step) })
}

func layoutOfFold(target FoldTarget, step *ir.Program, lastArgument int) Layout {
	partial, element := ir.Operand{Width: step.Hot[0].Width}, ir.Operand{Width: step.Inputs[len(step.Hot)].Width}
	return Layout{VectorBytes: target.VectorBytes(), Widest: partial.Width, Arguments: []ir.Operand{element, element, partial}[:lastArgument+1]}
}

// assembleFold returns what loops prints, in the order that makes it shortest.
func assembleFold(target FoldTarget, layout Layout, name string, parameterBytes int, step *ir.Program, loops func(*folder) Usage) (string, error) {
	if err := checkStep(step); err != nil {
		return "", err
	}
	var best *folder
	var usage Usage
	for order := range numOrders {
		f := newFolder(target.FoldMachine(layout), layout, order, step)
		if needs := loops(f); best == nil || f.Count() < best.Count() {
			best, usage = f, needs
		}
	}
	// The trial has filled the pool, which SetUp must know.
	m, poolSymbol, frame := best.FoldMachine, name+"Pool<>", 0
	m.Finish("", true)
	m.LoadParameters()
	if usage.Slots > 0 {
		frame = m.FrameSize(usage.Slots)
		m.SetUp(poolSymbol)
	} else {
		m.SetUpPool(poolSymbol)
	}
	loops(newFolder(m, layout, best.order, step))
	text := m.Finish(fmt.Sprintf("·%s(SB), 0, $%d-%d", name, frame, parameterBytes), true)
	pool, _ := m.Data()
	return text + pool.Text(poolSymbol), m.Err()
}

func checkStep(step *ir.Program) error {
	if !step.Unusual.IsConst(0) || step.Widest() != step.Hot[0].Width {
		return errors.New("the step of a sum may have no Unlikely or lanewise part, and no value wider than its partial sums")
	}
	return nil
}

func newFolder(m FoldMachine, layout Layout, order Order, step *ir.Program) *folder {
	f := &folder{
		FoldMachine: m, layout: layout, order: order, perRow: abi.FoldBytes / layout.VectorBytes, perStrip: 1,
		operands: []int{FoldX}, held: map[Place]Place{}, free: m.Registers(Vector),
	}
	_, _, y := inputsOf(step)
	operations, readsY := 0, false
	ir.Walk(step.Hot, func(v *ir.Value) {
		readsY = readsY || slices.Contains(y, v)
		if len(v.Args) > 0 {
			operations++
		}
	})
	if readsY {
		f.operands = append(f.operands, FoldY)
	}
	// A long step keeps the core busy alone, and a second copy of it would spill.
	const longStep = 100
	if operations < longStep {
		f.perStrip = min(2, f.perRow)
	}
	return f
}

// inputsOf returns the fields of a step's partial sum, and its rows of each operand.
func inputsOf(step *ir.Program) (fields, x, y []*ir.Value) {
	fields, rows := step.Inputs[:len(step.Hot)], step.Inputs[len(step.Hot):]
	return fields, rows[:len(rows)/2], rows[len(rows)/2:]
}

// fold keeps the partial sums in registers if a row is one strip.
func (f *folder) fold(step *ir.Program) (usage Usage) {
	const group, strip Label = "group", "strip"
	if f.perRow == f.perStrip {
		places := f.hold(step)
		for _, inMemory := range places {
			f.Move(f.held[inMemory], inMemory)
		}
		usage = f.groups(step)
		for _, inMemory := range places {
			f.StoreArgument(inMemory, f.held[inMemory])
		}
	} else {
		f.Label(group)
		f.prefetchGroup()
		f.SetCounter(PiecesLeft, f.perRow/f.perStrip)
		f.Label(strip)
		usage = f.strip(step, 0)
		f.AdvanceArgument(FoldPartials, f.perStrip*f.layout.VectorBytes)
		f.advance(f.perStrip)
		f.CountDown(PiecesLeft, strip)
		f.AdvanceArgument(FoldPartials, -abi.FoldBytes)
		f.advance((abi.FoldRows - 1) * f.perRow)
		f.CountDown(GroupsLeft, group)
	}
	f.ReturnToGo()
	return usage
}

// hold gives a register to each vector of the fields that a step changes, and
// returns their places in memory.
func (f *folder) hold(step *ir.Program) (places []Place) {
	for field, result := range step.Hot {
		for vector := 0; vector < f.perRow && result != step.Inputs[field]; vector++ {
			inMemory := f.fieldPlace(field, vector)
			f.held[inMemory], f.free = Place{Kind: Register, Index: f.free[0]}, f.free[1:]
			places = append(places, inMemory)
		}
	}
	return places
}

// fieldPlace returns where abi.Partials has one vector of a field.
func (f *folder) fieldPlace(field, vector int) Place {
	return Place{Kind: Argument, Index: FoldPartials, Copy: field*f.perRow + vector}
}

// groups prints the loop over groups, for partial sums that are held.
func (f *folder) groups(step *ir.Program) Usage {
	const group Label = "group"
	f.Label(group)
	f.prefetchGroup()
	usage := f.allStrips(step)
	f.advance(abi.FoldRows * f.perRow)
	f.CountDown(GroupsLeft, group)
	return usage
}

func (f *folder) prefetchGroup() {
	for _, operand := range f.operands {
		f.PrefetchArgument(operand, abi.FoldRows*f.perRow)
	}
}

func (f *folder) advance(vectors int) {
	for _, operand := range f.operands {
		f.AdvanceArgument(operand, vectors*f.Lanes()*f.layout.Arguments[operand].Bytes())
	}
}

func (f *folder) allStrips(step *ir.Program) (usage Usage) {
	for first := 0; first < f.perRow; first += f.perStrip {
		usage.Slots = max(usage.Slots, f.strip(step, first).Slots)
	}
	return usage
}

// strip prints a step for the strip that starts at a vector of the row.
func (f *folder) strip(step *ir.Program, first int) Usage {
	f.Forget()
	t := newTrace(f, f.perStrip, f.order)
	fields, x, y := inputsOf(step)
	for field, input := range fields {
		t.bind(input, func() *Value {
			inMemory := f.fieldPlace(field, first+t.copy)
			if register, isHeld := f.held[inMemory]; isHeld {
				return &Value{Home: register}
			}
			return f.Argument(FoldPartials, inMemory.Copy)
		})
	}
	for row := range x {
		t.bind(x[row], func() *Value { return f.Argument(FoldX, row*f.perRow+first+t.copy) })
		t.bind(y[row], func() *Value { return f.Argument(FoldY, row*f.perRow+first+t.copy) })
	}
	t.compute(step.Hot...)
	var results []*Value
	var homes []Place
	for field, result := range step.Hot {
		if result != fields[field] {
			t.eachCopy(func() {
				results, homes = append(results, t.Of(result)), append(homes, f.fieldPlace(field, first+t.copy))
			})
		}
	}
	t.effect(Inst{Src: results, Emit: func(o Operands) {
		for i, inMemory := range homes {
			if register, isHeld := f.held[inMemory]; isHeld {
				f.Move(register, o.Src[i])
			} else {
				f.StoreArgument(inMemory, o.Src[i])
			}
		}
	}})
	return allocate(f, t.insts, nil)
}

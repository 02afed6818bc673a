package formula

import (
	"math/bits"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/bitmap"
)

// call takes a kernel over the elements.
//
// A kernel knows only whole vectors of plain numbers. Whatever else there is goes
// through the stage, a buffer with a row for each operand: structs, bools, the last
// few elements, and those that a mask picks here and there. So a kernel never sees an
// element that is not selected, on which it could loop for ever.
type call struct {
	kernel  *Kernel
	columns []Column
	results int
	mask    mth.Mask
	loop    func(from, to int)
	// memories and operands are the lists of the kernel's job.
	memories, operands []unsafe.Pointer

	// The stage has one row more than there are operands, for the list of elements that are waiting.
	stage              []uint64
	rowLength, waiting int
}

const (
	// chunkSize bounds the elements of one assembly call, which cannot be preempted.
	chunkSize = 4096
	// A stage on the stack is cleared on every call, so there is a small one too. The
	// large one leaves half of the first cache to the columns.
	smallStage, largeStage = 256, 2048
	// group is the elements whose bits in the mask are looked at together.
	group = bitmap.Word
)

func (c *call) runInGo(n int) {
	if c.mask.Bits == nil {
		c.loop(0, n)
		return
	}
	for first := 0; first < n; first += group {
		for selected := bitsAt(c.mask, first, min(group, n-first)); selected != 0; selected &= selected - 1 {
			i := first + bits.TrailingZeros64(selected)
			c.loop(i, i+1)
		}
	}
}

func (c *call) allPlain() bool {
	for i := range c.columns {
		if !c.columns[i].isPlain() {
			return false
		}
	}
	return true
}

// grain divides the length of a row: whole blocks, and the bools that are spread at once.
func (c *call) grain() int { return max(c.kernel.Block, 16) }

func roundUp(n, power int) int { return (n + power - 1) &^ (power - 1) }

func (c *call) run(n int) {
	done := 0
	if c.mask.Bits == nil && c.allPlain() {
		done = n &^ (c.kernel.Block - 1)
		c.runInPlace(0, done)
	}
	switch rows := len(c.operands) + 1; {
	case done == n:
	case rows*roundUp(n-done, c.grain()) <= smallStage:
		runOnStack[[smallStage]uint64](c, done, n)
	case rows*c.grain() <= largeStage:
		runOnStack[[largeStage]uint64](c, done, n)
	default:
		c.runStaged(make([]uint64, rows*c.grain()), done, n)
	}
}

//go:noinline
func runOnStack[Stage [smallStage]uint64 | [largeStage]uint64](c *call, from, to int) {
	var stage Stage
	c.runStaged(unsafe.Slice((*uint64)(unsafe.Pointer(&stage)), len(stage)), from, to)
}

// runStaged has a copy of the call, so that the stage does not escape.
func (c call) runStaged(stage []uint64, from, to int) {
	c.stage, c.rowLength = stage, len(stage)/(len(c.operands)+1)&^(c.grain()-1)
	for from < to {
		if end := c.denseUntil(from, to); end > from {
			c.runDense(from, end)
			from = end
			continue
		}
		count := min(group, to-from)
		c.enlist(from, bitsAt(c.mask, from, count))
		from += count
	}
	c.runWaiting()
}

// denseUntil returns the end of the whole grains from an element on in which all are selected.
func (c *call) denseUntil(from, to int) int {
	if c.mask.Bits == nil {
		return from + (to-from)&^(c.grain()-1)
	}
	for from+group <= to && bitsAt(c.mask, from, group) == 1<<group-1 {
		from += group
	}
	return from
}

func (c *call) row(operand int) row { return c.stage[operand*c.rowLength:][:c.rowLength] }

// advance runs the kernel on the lanes from one up to another, and returns where it stopped.
// It is not inlined, so that its stack check lets the scheduler and the garbage collector in.
//
//go:noinline
func (c *call) advance(from, to int) int {
	job := Job{Pos: from, End: to, Columns: unsafe.SliceData(c.operands), Memories: unsafe.SliceData(c.memories)}
	c.kernel.Run(abi.Hide(&job))
	return job.Pos
}

// runInPlace computes whole blocks of plain columns.
func (c *call) runInPlace(from, to int) {
	for i := range c.columns {
		c.operands[i] = hide(c.columns[i].base)
	}
	for from < to {
		end := min(to, from+chunkSize)
		if from = c.advance(from, end); from < end {
			c.loop(from, from+c.kernel.Lanes)
			from += c.kernel.Lanes
		}
	}
}

// runDense computes whole grains, and stages only the columns that need it.
func (c *call) runDense(from, to int) {
	if c.allPlain() {
		c.runInPlace(from, to)
		return
	}
	for first := from; first < to; first += c.rowLength {
		count := min(c.rowLength, to-first)
		c.eachOperand(len(c.columns), func(column *Column, number, operand int, isResult bool) {
			if column.isPlain() {
				c.operands[operand] = hide(unsafe.Add(column.base, first*column.size))
				return
			}
			if c.aimAtRow(operand); !isResult {
				column.load(c.row(operand)[:count], number, first)
			}
		})
		for lane := 0; lane < count; {
			stop := c.advance(lane, count)
			c.eachOperand(c.results, func(column *Column, number, operand int, _ bool) {
				if !column.isPlain() {
					column.store(c.row(operand), number, first, lane, stop)
				}
			})
			lane = min(count, stop+c.kernel.Lanes)
			c.loop(first+stop, first+lane)
		}
	}
}

// eachOperand visits the numbers of the first few columns.
func (c *call) eachOperand(columns int, visit func(column *Column, number, operand int, isResult bool)) {
	operand := 0
	for i := range columns {
		for number := range c.columns[i].numbers {
			visit(abi.Hide(&c.columns[i]), number, operand, i < c.results)
			operand++
		}
	}
}

func (c *call) aimAtRow(operand int) {
	c.operands[operand] = hide(unsafe.Pointer(&c.row(operand)[0]))
}

// enlist makes the selected elements of a group wait until a row of them is together.
func (c *call) enlist(first int, selected uint64) {
	list, waiting := c.row(len(c.operands)), c.waiting
	for ; selected != 0; selected &= selected - 1 {
		list[waiting] = uint64(first + bits.TrailingZeros64(selected))
		if waiting++; waiting == len(list) {
			c.waiting, waiting = waiting, 0
			c.runWaiting()
		}
	}
	c.waiting = waiting
}

// runWaiting fills the last block with copies of the last element.
func (c *call) runWaiting() {
	count := c.waiting
	elements := c.row(len(c.operands))[:roundUp(count, c.kernel.Block)]
	for lane := count; lane < len(elements); lane++ {
		elements[lane] = elements[count-1]
	}
	c.waiting = 0
	c.eachOperand(len(c.columns), func(column *Column, number, operand int, isResult bool) {
		if c.aimAtRow(operand); !isResult {
			column.gather(c.row(operand), number, elements)
		}
	})
	for lane := 0; lane < count; {
		stop := min(count, c.advance(lane, len(elements)))
		c.eachOperand(c.results, func(column *Column, number, operand int, _ bool) {
			column.scatter(c.row(operand), number, elements[:stop], lane, c.mask)
		})
		lane = min(count, stop+c.kernel.Lanes)
		for _, element := range elements[stop:lane] {
			c.loop(int(element), int(element)+1)
		}
	}
}

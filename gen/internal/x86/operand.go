package x86

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// load reads exactly one vector of elements, at any alignment.
func (e *emitter) load(from memory, w ir.Width, to vector) {
	switch bytes := e.Lanes() * w.Bytes(); {
	case bytes == 4:
		e.plain("VMOVSS", from, to.as(16))
	case bytes == 8:
		e.plain("VMOVSD", from, to.as(16))
	case e.level == isa.AVX512KNL && bytes < 64:
		e.emit("VBROADCAST"+pieces[bytes], from, to.as(64))
	default:
		e.plain("VMOVUPS", from, to.as(bytes))
	}
}

// store writes exactly one vector of elements, at any alignment. It may overwrite ax.
func (e *emitter) store(from vector, w ir.Width, to memory) {
	switch bytes := e.Lanes() * w.Bytes(); {
	case bytes == 2:
		e.plain("VMOVD", from.as(16), ax)
		e.emit("MOVW", ax, to)
	case bytes == 4:
		e.plain("VMOVSS", from.as(16), to)
	case bytes == 8:
		e.plain("VMOVSD", from.as(16), to)
	case e.level == isa.AVX512KNL && bytes < 64:
		e.emit("VEXTRACT"+pieces[bytes], imm(0), from.as(64), to)
	default:
		e.plain("VMOVUPS", from.as(bytes), to)
	}
}

// pieces names the parts of a 512-bit register by their size.
var pieces = map[int]string{16: "F32X4", 32: "F64X4"}

// laneOrder says which element of a vector of complex128 each lane holds.
type laneOrder bool

const (
	inOrder laneOrder = false
	// unpacked is the order that unpacking two registers gives: 0, n/2, 1, ...
	unpacked laneOrder = true
)

// blockOrder returns the order within the main loop. It tells no lanes apart,
// so any will do that all operands share.
func (e *emitter) blockOrder() laneOrder {
	return laneOrder(!slices.ContainsFunc(slices.Concat(e.Arguments, e.Results), func(o ir.Operand) bool { return o.Parts() == 1 }))
}

var unpackParts = [2]string{"VUNPCKLPD", "VUNPCKHPD"}

// loadPart reads the real or the imaginary parts of a vector of complex128. It
// needs no second register, so the allocator can repeat it rather than spill.
func (e *emitter) loadPart(from memory, part int, order laneOrder, to vector) {
	const swapMiddle = 0xd8
	switch {
	case !e.vex():
		e.emit("MOVSD", from.plus(8*part), to)
		e.emit("MOVHPD", from.plus(8*part+16), to)
	case order == inOrder && e.level < isa.AVX2:
		e.emit("VMOVUPS", from.plus(8*part), to)
		for lane := 1; lane < e.Lanes(); lane++ {
			e.emit("VBLENDPD", imm(1<<lane), from.plus(8*(part+lane)), to, to)
		}
	default:
		e.emit("VMOVUPS", from, to)
		e.emit(unpackParts[part], from.plus(e.VectorBytes), to, to)
		if order == inOrder {
			e.emit("VPERMPD", imm(swapMiddle), to, to)
			if e.evex() {
				e.emit("VSHUFF64X2", imm(swapMiddle), to, to, to)
			}
		}
	}
}

// storeParts writes a vector of complex128.
func (e *emitter) storeParts(re, im, temp vector, order laneOrder, to memory) {
	for half, unpack := range unpackParts {
		if !e.vex() {
			e.emit("MOVAPS", re, temp)
			e.plain(unpack, im, temp)
		} else {
			e.emit(unpack, im, re, temp)
		}
		if order == unpacked || !e.vex() {
			e.plain("VMOVUPS", temp, to.plus(half*e.VectorBytes))
			continue
		}
		extract := "VEXTRACTF128"
		if e.evex() {
			extract = "VEXTRACTF32X4"
		}
		for piece := range e.VectorBytes / 16 {
			e.emit(extract, imm(piece), temp, to.plus(32*piece+16*half))
		}
	}
}

// spare is a vector register above those of any body's operands.
const spare = mach.FirstOperand + 6

// loadOperand reads one vector of an operand into the registers from first on.
func (e *emitter) loadOperand(from memory, o ir.Operand, first vector) {
	if o.Parts() == 1 {
		e.load(from, o.Width, first)
		return
	}
	for part := range o.Parts() {
		e.loadPart(from, part, inOrder, vector{first.index + part, first.bytes})
	}
}

// storeOperand is the inverse of loadOperand.
func (e *emitter) storeOperand(first vector, o ir.Operand, to memory) {
	if o.Parts() == 1 {
		e.store(first, o.Width, to)
		return
	}
	e.storeParts(first, vector{first.index + 1, first.bytes}, vector{spare, first.bytes}, inOrder, to)
}

// gatherTail is loadTail for any operand, through the scratch area. It
// overwrites ax and si.
func (e *emitter) gatherTail(first vector, o ir.Operand) {
	e.eachLane(fmt.Sprint("gather", first.index), func() {
		e.emit("MOVL", ax, si)
		e.emit("CMPL", si, cx)
		e.emit("CMOVLGT", cx, si)
		e.copyElement(o, memory{base: dx, index: si}, memory{base: scratch, index: ax}, si)
	})
	e.loadOperand(at(scratch, 0), o, first)
}

// scatter stores the chosen lanes of any operand, through the scratch area. It
// overwrites ax, cx and dx.
func (e *emitter) scatter(first vector, o ir.Operand, to memory) {
	skip := mach.Label(fmt.Sprint("skip", first.index))
	e.emit("LEAQ", to, dx)
	e.storeOperand(first, o, at(scratch, 0))
	e.eachLane(fmt.Sprint("scatter", first.index), func() {
		e.emit("BTL", ax, chosen)
		e.emit("JCC", label(skip))
		e.copyElement(o, memory{base: scratch, index: ax}, memory{base: dx, index: ax}, cx)
		e.Label(skip)
	})
}

// eachLane emits a loop with the lane in ax.
func (e *emitter) eachLane(name string, body func()) {
	e.emit("MOVL", imm(e.Lanes()-1), ax)
	e.Label(mach.Label(name))
	body()
	e.emit("DECL", ax)
	e.emit("JGE", label(name))
}

// copyElement scales the two indexes itself. temp may be the first of them.
func (e *emitter) copyElement(o ir.Operand, from, to memory, temp gpr) {
	if o.Parts() == 1 {
		from.scale, to.scale = o.Bytes(), o.Bytes()
		e.emit("MOV"+integerSizes[o.Width], from, temp)
		e.emit("MOV"+integerSizes[o.Width], temp, to)
		return
	}
	scaled := func(m memory) memory {
		e.emit("LEAQ", memory{base: m.index, index: m.index, scale: 1}, temp)
		return memory{base: m.base, index: temp, scale: 8}
	}
	e.plain("VMOVUPS", scaled(from), vector{spare, 16})
	e.plain("VMOVUPS", vector{spare, 16}, scaled(to))
}

// integerSizes holds the suffixes of instructions on general registers.
var integerSizes = map[ir.Width]string{8: "B", 16: "W", 32: "L", 64: "Q"}

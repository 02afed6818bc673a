package x86

import (
	"fmt"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Leaf describes a call that a main path serves by itself, with no frame. Its
// arguments and results are floats of one type, in the first vector registers.
type Leaf struct {
	Name string
	// Otherwise is the routine that it jumps to if a lane fails the screen, with the arguments untouched.
	Otherwise string
	Lanes     int
	Screen    mach.Screen
	// VectorRegisters and MaskRegisters are the first of their kinds that it must not change.
	VectorRegisters, MaskRegisters int
}

// HasLeaf reports whether Leaf can serve a call of so many lanes. The levels
// without AVX have none, since SSE4 blends by the register of the first argument.
func (k *SystemV) HasLeaf(lanes int) bool {
	return k.target.Level >= isa.AVX && (lanes <= k.Layout.Lanes() || lanes == 2*k.Layout.Lanes() && k.runsInHalves())
}

// Leaf returns the instructions of a routine.
func (k *SystemV) Leaf(leaf Leaf) (string, error) {
	e := k.leafEmitter(leaf.Lanes)
	elem := k.Layout.Arguments[0].Width
	copies, order := 1, latencyOrder
	if leaf.Lanes > e.Lanes() {
		copies, order = 2, k.plan.Main.Order
	}
	callBytes, pieceBytes := leaf.Lanes*elem.Bytes(), e.Lanes()*elem.Bytes()

	leaf.Screen.KeepsArguments = true
	limited := limitedEmitter{e, [...]int{mach.Vector: leaf.VectorRegisters, mach.Mask: leaf.MaskRegisters}}
	slots := mach.ScreenedPath(limited, k.program, leaf.Screen, copies, order).Slots
	path, err := e.inlinePath()
	if err != nil {
		return "", err
	}

	for i := range e.Arguments {
		argument := vector{mach.FirstOperand + copies*i, callBytes}
		if copies == 2 {
			e.emit("VEXTRACT"+halfSuffixes[callBytes], imm(1), argument, vector{argument.index + 1, pieceBytes})
		} else {
			e.repeat(argument.index, callBytes, pieceBytes)
		}
	}
	e.code = append(e.code, dropLastMove(path)...)
	if copies == 2 {
		whole := vector{mach.FirstOperand, callBytes}
		e.emit("VINSERT"+halfSuffixes[callBytes], imm(1), vector{whole.index + 1, pieceBytes}, whole, whole)
	}
	if callBytes <= 16 && e.VectorBytes > 16 {
		e.emit("VZEROUPPER")
	}
	return k.wrapLeaf(leaf, asSystemVPasses(e.code, copies), slots*e.VectorBytes, e.VectorBytes), nil
}

// halfSuffixes names half of a register by the size of the whole.
var halfSuffixes = map[int]string{32: "F128", 64: "F64X4"}

// leafEmitter works in 128 bits where those hold the call. That saves repeating
// the arguments, and clearing the upper halves afterwards.
func (k *SystemV) leafEmitter(lanes int) *emitter {
	layout := k.Layout
	fits := lanes*layout.Widest.Bytes() <= 16 && k.target.Level < isa.AVX512KNL
	if fits && (lanes == 1 || !k.permutes()) {
		layout.VectorBytes = 16
	}
	e := k.newEmitter(layout)
	e.lanesAreEqual = fits && lanes == 1
	return e
}

// permutes reports whether the main path has a table that only a whole register holds.
func (k *SystemV) permutes() (found bool) {
	ir.Walk(append(slices.Clone(k.program.Hot), k.program.Unusual), func(v *ir.Value) {
		found = found || v.Op == ir.Lookup && len(v.Table.Rows) <= k.Layout.Lanes()
	})
	return found
}

// repeat fills a register with copies of its first bytes, so that its idle lanes pass the screen too.
func (e *emitter) repeat(index, have, want int) {
	const firstWord, firstPair = 0, 0x44
	v := vector{index, 16}
	if have < min(want, 16) {
		e.emit("VPSHUFD", map[int]imm{4: firstWord, 8: firstPair}[have], v, v)
	}
	for bytes := max(have, 16); bytes < want; bytes *= 2 {
		e.emit("VINSERT"+halfSuffixes[2*bytes], imm(1), v.as(bytes), v.as(2*bytes), v.as(2*bytes))
	}
}

// limitedEmitter uses only the registers below a limit for each class.
type limitedEmitter struct {
	*emitter
	limits [2]int
}

func (e limitedEmitter) Registers(class mach.Class) []int {
	return slices.DeleteFunc(e.emitter.Registers(class), func(index int) bool { return index >= e.limits[class] })
}

// lastWriters holds instructions that often end a path, and whose destination is no source.
var lastWriters = []string{"VXORPS", "VORPS", "VPADDD", "VPADDQ", "VADDPS", "VADDPD", "VSUBPS", "VSUBPD", "VMULPS", "VMULPD", "VMAXPS", "VMAXPD"}

// dropLastMove lets the instruction that computes a result put it in its place.
func dropLastMove(code []instr) []instr {
	last := len(code) - 1
	if last < 1 || code[last].op != "VMOVAPS" || !slices.Contains(lastWriters, code[last-1].op) {
		return code
	}
	move, written := code[last], &code[last-1].args[2]
	if move.args[1] != (vector{mach.FirstOperand, move.args[1].(vector).bytes}) || *written != move.args[0] {
		return code
	}
	*written = move.args[1]
	return code[:last]
}

// asSystemVPasses renames the vector registers, so that the first copies of the operands are in 0 and 1.
func asSystemVPasses(code []instr, copies int) []instr {
	// Each is the new name of its index.
	names := []int{2, 0, 1}
	if copies == 2 {
		names = []int{3, 0, 2, 1}
	}
	for _, in := range code {
		for i, arg := range in.args {
			if v, isVector := arg.(vector); isVector && v.index < len(names) {
				in.args[i] = vector{names[v.index], v.bytes}
			}
		}
	}
	return code
}

// wrapLeaf adds the pool, the scratch area and the ways out.
func (k *SystemV) wrapLeaf(leaf Leaf, code MainPath, scratchBytes, alignment int) string {
	// A function may use so many bytes below the stack pointer without moving it.
	const redZone = 128
	text := fmt.Sprintf("\tleaq %s_pool(%%rip), %%r10\n", k.name)
	if scratchBytes == 0 {
		return text + code.Text(leaf.Name, leaf.Otherwise) + "\tret\n"
	}
	align := fmt.Sprintf("\tandq $%d, %%r11\n", -alignment)
	if scratchBytes+alignment <= redZone {
		return text + fmt.Sprintf("\tleaq %d(%%rsp), %%r11\n", -scratchBytes) + align + code.Text(leaf.Name, leaf.Otherwise) + "\tret\n"
	}
	grow := func(bytes int) string {
		return fmt.Sprintf("\tsubq $%d, %%rsp\n\t.cfi_adjust_cfa_offset %[1]d\n", bytes)
	}
	bytes := scratchBytes + alignment
	text += grow(bytes) + fmt.Sprintf("\tleaq %d(%%rsp), %%r11\n", alignment) + align + code.Text(leaf.Name, "1f")
	return text + "\t.cfi_remember_state\n" + grow(-bytes) + "\tret\n\t.cfi_restore_state\n1:\n" + grow(-bytes) + "\tjmp " + leaf.Otherwise + "\n"
}

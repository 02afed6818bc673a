package clib

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// An adapter's frame has an array for each operand, then the body's scratch area.
const (
	argumentsAt = 0 // 128 bytes each: sixteen 64-bit exponents
	resultsAt   = 256
	maskAt      = 384
	pointersAt  = 448 // sixteen for each of two results
	scratchAt   = 704
)

func argumentAt(i int) int { return argumentsAt + 128*i }
func resultAt(i int) int   { return resultsAt + 64*i }

// adapter is the routine that takes one entry's calls to one kernel. It runs the
// body once, or on pieces if the call has more lanes. Should a lane be rare, it
// has C redo the call from the copies of the arguments in its frame.
type adapter struct {
	entry
	kernel *kernel
	code   strings.Builder
	// nextRegister is the first vector register that holds no operand yet.
	nextRegister int
}

func (a *adapter) emit(format string, args ...any) { fmt.Fprintf(&a.code, "\t"+format+"\n", args...) }

func register(index, bytes int) string {
	return fmt.Sprintf("%%%cmm%d", "xy?z"[max(bytes, 16)/16-1], index)
}

func frame(offset int) string { return fmt.Sprintf("%d(%%rsp)", offset) }

func (a *adapter) elementBytes() int { return a.op.Elem.Bits() / 8 }
func (a *adapter) callBytes() int    { return a.lanes() * a.elementBytes() }

// callerAVX reports whether the operands may be handled with AVX: a caller that
// passes wide vectors has it, whatever the active level.
func (a *adapter) callerAVX() bool { return a.kernel.avx() || a.callBytes() > 16 }

func vex(avx bool) string {
	if avx {
		return "v"
	}
	return ""
}

// move copies so many bytes between a register and memory.
func (a *adapter) move(avx bool, bytes int, from, to string) {
	name := "movups"
	if bytes < 16 {
		name = map[int]string{4: "movss", 8: "movsd"}[bytes]
	}
	a.emit("%s%s %s, %s", vex(avx), name, from, to)
}

// save copies an operand from as many registers as it takes, or from the stack
// once those run out.
func (a *adapter) save(offset, bytes, registerBytes int) {
	const argumentRegisters = 8
	size := min(bytes, registerBytes)
	for at := offset; at < offset+bytes; at += size {
		if a.nextRegister == argumentRegisters {
			a.move(true, size, "16(%rbp)", register(a.nextRegister, size))
		}
		a.move(a.callerAVX(), size, register(a.nextRegister, size), frame(at))
		a.nextRegister++
	}
}

// sharedExponent reports whether one exponent comes in a general register.
func (a *adapter) sharedExponent() bool {
	return a.op.Signature.ExponentBits() > 0 && (a.lanes() == 1 || !a.op.Forms.Has(tables.To))
}

func (a *adapter) saveOperands() {
	for i, w := range a.kernel.Layout.Arguments {
		if w.Parts() == 2 && a.shape == isa.Scalar {
			a.saveParts(i)
			continue
		}
		if i == 0 || !a.sharedExponent() {
			a.save(argumentAt(i), a.lanes()*w.Bytes(), a.callBytes())
			continue
		}
		for lane := range a.lanes() {
			a.emit("mov %s, %s", map[int]string{4: "%edi", 8: "%rdi"}[w.Bytes()], frame(argumentAt(i)+lane*w.Bytes()))
		}
	}
	switch {
	case a.shape.IsMasked():
		a.save(maskAt, a.callBytes(), a.callBytes())
	case a.convention == resultPointers:
		a.save(pointersAt, 16*a.lanes(), a.callBytes())
	case a.convention == shortPointers:
		a.save(pointersAt, 16*a.lanes(), 16)
	}
}

// loadPiece fills the lanes that the body reads. Where the call has fewer, they
// repeat, so that the idle ones make no vector unusual.
func (a *adapter) loadPiece(i, first, lanes int) {
	layout := a.kernel.Layout
	width, to := layout.Arguments[i].Bytes(), mach.RegisterOf(layout.Arguments, i)
	have, want := lanes*width, layout.Lanes()*width
	from := frame(argumentAt(i) + first*width)
	if i == 1 && a.sharedExponent() {
		have = width
	}
	if layout.Arguments[i].Parts() == 2 {
		a.loadParts(argumentAt(i)+first*width, lanes, to)
		return
	}
	inRegister := have == a.callBytes() && have >= 16 && lanes == a.lanes() && (i == 0 || layout.Arguments[0] == layout.Arguments[1])
	switch {
	case inRegister && have == want:
		a.emit("%smovaps %s, %s", vex(a.kernel.avx()), register(i, have), register(to, have))
	case inRegister && have == 16 && want == 32:
		a.emit("vinsertf128 $1, %s, %s, %s", register(i, 16), register(i, 32), register(to, 32))
	default:
		a.loadRepeated(from, have, want, to)
	}
}

// loadRepeated fills so many bytes of a register with copies of those in memory.
func (a *adapter) loadRepeated(from string, have, want, to int) {
	layout := a.kernel.Layout
	switch {
	case have == want:
		a.move(a.kernel.avx(), have, from, register(to, have))
	case !a.kernel.avx():
		a.move(false, have, from, register(to, 16))
		a.emit("pshufd $%d, %s, %[2]s", map[int]int{4: 0, 8: 0x44}[have], register(to, 16))
	default:
		name := map[int]string{4: "ss", 8: "sd", 16: "f128", 32: "f64x4"}[have]
		if have == 16 && layout.VectorBytes == 64 {
			name = "f32x4"
		}
		a.emit("vbroadcast%s %s, %s", name, from, register(to, layout.VectorBytes))
	}
}

// loadResult gathers a result from pieces, in loads no wider than their stores.
func (a *adapter) loadResult(i, pieceBytes int) {
	bytes := a.callBytes()
	if a.op.Elem == isa.Complex128 && a.shape == isa.Scalar {
		for part := range 2 {
			a.move(a.callerAVX(), 8, frame(resultAt(0)+8*part), register(part, 16))
		}
		return
	}
	if pieceBytes < 16 || pieceBytes == bytes {
		a.move(a.callerAVX(), bytes, frame(resultAt(i)), register(i, bytes))
		return
	}
	a.move(true, pieceBytes, frame(resultAt(i)), register(i, pieceBytes))
	insert := map[int]string{16: "f32x4", 32: "f64x4"}[pieceBytes]
	if bytes == 32 {
		insert = "f128"
	}
	for piece := 1; piece < bytes/pieceBytes; piece++ {
		a.emit("vinsert%s $%d, %s, %s, %[4]s", insert, piece, frame(resultAt(i)+piece*pieceBytes), register(i, bytes))
	}
}

// leave returns the results, which are in the first registers, or for libmvec's
// sincos in the frame.
func (a *adapter) leave() {
	bytes, v := a.callBytes(), vex(a.callerAVX())
	for i := range a.kernel.Layout.Results {
		r := register(i, bytes)
		switch {
		case a.convention != inRegisters:
			value := map[int]string{4: "%ecx", 8: "%rcx"}[a.elementBytes()]
			for lane := range a.lanes() {
				a.emit("mov %s, %%rax", frame(pointersAt+8*(i*a.lanes()+lane)))
				a.emit("mov %s, %s", frame(resultAt(i)+lane*a.elementBytes()), value)
				a.emit("mov %s, (%%rax)", value)
			}
		case a.shape.IsMasked():
			// r = x ^ (r ^ x) & mask leaves the first argument in the lanes that are off.
			for _, step := range [][2]string{{"xor", frame(argumentAt(0))}, {"and", frame(maskAt)}, {"xor", frame(argumentAt(0))}} {
				if bytes == 64 {
					a.emit("vp%sd %s, %s, %[3]s", step[0], step[1], r)
				} else {
					a.emit("%s%sps %s%s", v, step[0], step[1], strings.Repeat(", "+r, 1+len(v)))
				}
			}
		}
	}
	if a.kernel.avx() && (bytes <= 16 || a.convention != inRegisters) {
		a.emit("vzeroupper")
	}
	a.code.WriteString(x86.LeaveFrame())
}

func (a *adapter) write() string {
	k := a.kernel
	a.code.WriteString(x86.EnterFrame(scratchAt + k.Slots*k.Layout.VectorBytes))
	a.saveOperands()
	if a.callerAVX() && !k.avx() {
		a.emit("vzeroupper")
	}
	if a.op.Elem.IsComplex() {
		a.redoIfFlushing()
	}
	a.emit("leaq %s_pool(%%rip), %%r10", k.Cell)
	if k.Slots > 0 {
		a.emit("leaq %s, %%r11", frame(scratchAt))
	}
	lanes := min(a.lanes(), k.Layout.Lanes())
	pieceBytes, used, inParts := lanes*a.elementBytes(), 1<<lanes-1, a.op.Elem == isa.Complex128
	if inParts {
		pieceBytes, used = halfBytes(lanes), k.Layout.AllLanes()
	}
	throughFrame := lanes < a.lanes() || a.convention != inRegisters || inParts
	for first := 0; first < a.lanes(); first += lanes {
		for i := len(k.Layout.Arguments) - 1; i >= 0; i-- {
			a.loadPiece(i, first, lanes)
		}
		a.emit("call %s_body", k.Cell)
		if k.mayGiveUp() {
			a.emit("testl $%#x, %%eax", 1<<x86.FlushedBit|used)
			a.emit("jnz 2f")
		}
		for i := range k.Layout.Results {
			if from := register(mach.FirstOperand+i, pieceBytes); inParts {
				a.storeParts(resultAt(i)+first*a.elementBytes(), lanes)
			} else if throughFrame {
				a.move(k.avx(), pieceBytes, from, frame(resultAt(i)+first*a.elementBytes()))
			} else {
				a.emit("%smovaps %s, %s", vex(k.avx()), from, register(i, pieceBytes))
			}
		}
	}
	if throughFrame {
		a.loadResults(pieceBytes)
	}
	a.code.WriteString("1:\n")
	a.leave()
	if k.mayGiveUp() || a.op.Elem.IsComplex() {
		a.code.WriteString("2:\n")
		a.redo()
	}
	return a.code.String()
}

func (a *adapter) loadResults(pieceBytes int) {
	for i := 0; i < len(a.kernel.Layout.Results) && a.convention == inRegisters; i++ {
		a.loadResult(i, pieceBytes)
	}
}

func (a *adapter) redo() {
	if a.kernel.avx() {
		a.emit("vzeroupper")
	}
	for i, offset := range []int{resultAt(0), resultAt(1), argumentAt(0), argumentAt(1)} {
		a.emit("leaq %s, %s", frame(offset), runRegisters[i])
	}
	a.emit("movl $%d, %%r8d", a.lanes())
	a.emit("leaq %s_kernel(%%rip), %%r9", a.kernel.Cell)
	a.emit("call mthintrin_run")
	a.loadResults(a.callBytes())
	a.emit("jmp 1b")
}

// runRegisters hold mthintrin_run's two results, two arguments and length.
var runRegisters = [...]string{"%rdi", "%rsi", "%rdx", "%rcx", "%r8"}

// arrayAdapter spreads the parameters of an array call over mthintrin_run's.
func arrayAdapter(k *kernel) string {
	var a adapter
	slots := []int{0, 1}[:len(k.Layout.Results)]
	slots = append(append(slots, []int{2, 3}[:len(k.Layout.Arguments)]...), 4)
	for i := len(slots) - 1; i >= 0; i-- {
		if slots[i] != i {
			a.emit("movq %s, %s", runRegisters[i], runRegisters[slots[i]])
		}
	}
	a.emit("leaq %s_kernel(%%rip), %%r9", k.Cell)
	a.emit("jmp mthintrin_run")
	return a.code.String()
}

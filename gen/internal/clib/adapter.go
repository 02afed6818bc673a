package clib

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// An adapter's frame has an array for each operand, a few words, the body's
// scratch area, and last the registers that it preserves.
const (
	argumentsAt = 0 // 128 bytes each: sixteen 64-bit exponents
	resultsAt   = 256
	maskAt      = 384
	offLanesAt  = 448 // what the lanes that are off return
	pointersAt  = 512 // sixteen for each of two results
	controlAt   = 768 // the caller's MXCSR
	scratchAt   = 832
)

func argumentAt(i int) int { return argumentsAt + 128*i }
func resultAt(i int) int   { return resultsAt + 64*i }

// adapter is a routine with a frame that takes one entry's calls to one kernel.
// It runs the kernel's main path once, or on pieces if the call has more lanes. A call
// that the main path cannot serve is redone from the copies of the arguments in its
// frame: see guard.go.
type adapter struct {
	entry
	name   string
	kernel *kernel
	// onlyGuarded leaves out the main path, as behind a leaf.
	onlyGuarded bool
	code        strings.Builder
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
			registerBytes := a.callBytes()
			if i == 1 && a.convention == shortExponents {
				registerBytes = 16
			}
			a.save(argumentAt(i), a.lanes()*w.Bytes(), registerBytes)
			continue
		}
		for lane := range a.lanes() {
			a.emit("mov %s, %s", map[int]string{4: "%edi", 8: "%rdi"}[w.Bytes()], frame(argumentAt(i)+lane*w.Bytes()))
		}
	}
	switch {
	case a.shape.IsMasked():
		a.save(maskAt, a.callBytes(), a.callBytes())
		a.quietOffLanes()
	case a.convention == resultPointers:
		a.save(pointersAt, 16*a.lanes(), a.callBytes())
	case a.convention == shortPointers:
		a.save(pointersAt, 16*a.lanes(), 16)
	}
}

// blend keeps the lanes of a register that the mask has on, and takes the
// others from memory: r = other ^ (r ^ other) & mask.
func (a *adapter) blend(index int, other string) {
	r, xor, and := register(index, a.callBytes()), "xorps", "andps"
	if a.callBytes() == 64 {
		xor, and = "pxord", "pandd" // AVX512F has only the integer forms
	}
	a.combine(a.callerAVX(), xor, other, r, r)
	a.combine(a.callerAVX(), and, frame(maskAt), r, r)
	a.combine(a.callerAVX(), xor, other, r, r)
}

// combine emits an instruction with two sources. second must not be to.
func (a *adapter) combine(avx bool, name, second, first, to string) {
	if avx {
		a.emit("v%s %s, %s, %s", name, second, first, to)
		return
	}
	if first != to {
		a.emit("movaps %s, %s", first, to)
	}
	a.emit("%s %s, %s", name, second, to)
}

// loadPiece fills the lanes that the body reads. Where the call has fewer, they
// repeat, so that the idle ones make no vector unusual.
func (a *adapter) loadPiece(i, first, lanes int, registersIntact bool) {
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
	inRegister := registersIntact && have == a.callBytes() && have >= 16 && lanes == a.lanes() && (i == 0 || layout.Arguments[0] == layout.Arguments[1])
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

// storesResults reports whether the results go through the caller's pointers.
func (e entry) storesResults() bool {
	return e.convention == resultPointers || e.convention == shortPointers
}

// leave returns the results, which are in the first registers, or for libmvec's
// sincos in the frame.
func (a *adapter) leave() {
	for i := range a.kernel.Layout.Results {
		switch {
		case a.storesResults():
			value := map[int]string{4: "%ecx", 8: "%rcx"}[a.elementBytes()]
			for lane := range a.lanes() {
				a.emit("mov %s, %%rax", frame(pointersAt+8*(i*a.lanes()+lane)))
				a.emit("mov %s, %s", frame(resultAt(i)+lane*a.elementBytes()), value)
				a.emit("mov %s, (%%rax)", value)
			}
		case a.shape.IsMasked():
			a.blend(i, frame(offLanesAt))
		}
	}
	if a.kernel.avx() && (a.callBytes() <= 16 || a.storesResults()) {
		a.emit("vzeroupper")
	}
	a.code.WriteString(x86.LeaveFrame())
}

// The labels of an adapter.
const (
	done     = "1" // the results are in place
	redo     = "2" // the first attempt failed
	rareLane = "3" // the guarded attempt failed too
)

func (a *adapter) label(name string) { a.code.WriteString(name + ":\n") }

// capture returns what write emits, and leaves it out of the routine.
func (a *adapter) capture(write func()) string {
	before := a.code.String()
	a.code.Reset()
	write()
	captured := a.code.String()
	a.code.Reset()
	a.code.WriteString(before)
	return captured
}

func (a *adapter) write() string {
	attempt := a.capture(a.firstAttempt)
	usedAtOnce, usedLater := a.toPreserve(attempt)
	a.code.WriteString(x86.EnterFrame(a.frameBytes()))
	a.preserve(usedAtOnce)
	a.code.WriteString(attempt)
	leave := func() {
		a.restore(usedAtOnce)
		a.leave()
	}
	if !a.onlyGuarded {
		a.label(done)
		leave()
		leave = func() { a.emit("jmp %sb", done) }
		a.label(redo)
	}

	a.preserve(usedLater)
	finish := func() {
		a.loadResults(a.pieceBytes())
		a.restore(usedLater)
		leave()
	}
	if a.op.Elem.IsComplex() {
		a.runInC()
		finish()
	} else {
		a.guardedAttempt(finish)
	}
	return a.code.String()
}

// firstAttempt leaves the results where leave wants them, or jumps to redo. An
// adapter that is only guarded ends it with the set-up.
func (a *adapter) firstAttempt() {
	k := a.kernel
	a.saveOperands()
	if a.callerAVX() && !k.avx() {
		a.emit("vzeroupper")
	}
	if a.op.Elem.IsComplex() {
		a.saveControl()
		a.emit("jne %sf", redo)
	}
	a.emit("leaq %s_pool(%%rip), %%r10", k.Cell)
	if k.Slots > 0 {
		a.emit("leaq %s, %%r11", frame(scratchAt))
	}
	if a.onlyGuarded {
		return
	}
	if k.halves != nil && a.callBytes() == k.Layout.VectorBytes && !a.sharedExponent() {
		a.bothHalves()
		return
	}
	throughFrame := a.pieceLanes() < a.lanes() || a.storesResults() || a.op.Elem == isa.Complex128
	for first := 0; first < a.lanes(); first += a.pieceLanes() {
		a.loadArguments(first, true)
		if a.op.Elem.IsComplex() {
			a.callBody(redo)
		} else {
			a.mainPath(first)
		}
		if throughFrame {
			a.storeResults(first)
			continue
		}
		for i := range k.Layout.Results {
			a.emit("%smovaps %s, %s", vex(k.avx()), register(mach.FirstOperand+i, a.pieceBytes()), register(i, a.pieceBytes()))
		}
	}
	if throughFrame {
		a.loadResults(a.pieceBytes())
	}
}

// bothHalves runs the main path on the call's two pieces in lockstep. One after
// the other, they would mostly wait on their own latency.
func (a *adapter) bothHalves() {
	whole, half := a.callBytes(), a.pieceBytes()
	halves := map[int]string{32: "f128", 64: "f64x4"}[whole]
	for i := len(a.kernel.Layout.Arguments) - 1; i >= 0; i-- {
		lower := mach.FirstOperand + 2*i
		a.emit("vextract%s $1, %s, %s", halves, register(i, whole), register(lower+1, half))
		a.emit("vmovaps %s, %s", register(i, half), register(lower, half))
	}
	a.code.WriteString(a.kernel.halves.Text(a.name, redo+"f"))
	a.emit("vinsert%s $1, %s, %s, %s", halves, register(mach.FirstOperand+1, half), register(mach.FirstOperand, whole), register(0, whole))
}

// pieceLanes returns the lanes of the call that the kernel takes at a time.
func (a *adapter) pieceLanes() int { return min(a.lanes(), a.kernel.Layout.Lanes()) }

// pieceBytes returns the size of each store of a piece's results.
func (a *adapter) pieceBytes() int {
	if a.op.Elem == isa.Complex128 {
		return halfBytes(a.pieceLanes())
	}
	return a.pieceLanes() * a.elementBytes()
}

func (a *adapter) loadArguments(first int, registersIntact bool) {
	for i := len(a.kernel.Layout.Arguments) - 1; i >= 0; i-- {
		a.loadPiece(i, first, a.pieceLanes(), registersIntact)
	}
}

func (a *adapter) storeResults(first int) {
	for i := range a.kernel.Layout.Results {
		to := resultAt(i) + first*a.elementBytes()
		if a.op.Elem == isa.Complex128 {
			a.storeParts(to, a.pieceLanes())
		} else {
			a.move(a.kernel.avx(), a.pieceBytes(), register(mach.FirstOperand+i, a.pieceBytes()), frame(to))
		}
	}
}

// mainPath runs the kernel's main path on a piece. Only a forced level makes a
// call wider than the kernel's registers, and such calls share one copy of it.
func (a *adapter) mainPath(first int) {
	if a.callBytes() <= a.kernel.Layout.VectorBytes {
		a.code.WriteString(a.kernel.main.Text(fmt.Sprint(a.name, "_", first), redo+"f"))
		return
	}
	a.emit("call %s_main", a.kernel.Cell)
	a.emit("jc %sf", redo)
}

// sharedMainPath returns NAME_main, which sets the carry flag if a lane is unusual.
func sharedMainPath(k *kernel) string {
	name := k.Cell.String() + "_main"
	return x86.Routine(name, k.main.Text(name, "1f")+"\tclc\n\tret\n1:\n\tstc\n\tret\n")
}

// callBody runs the whole kernel on a piece, and jumps forward if a lane is rare.
func (a *adapter) callBody(ifRare string) {
	a.emit("call %s_body", a.kernel.Cell)
	if !a.kernel.hasRareLanes() {
		return
	}
	used := 1<<a.pieceLanes() - 1
	if a.op.Elem == isa.Complex128 {
		used = a.kernel.Layout.AllLanes() // unpacking has reordered them
	}
	a.emit("testl $%#x, %%eax", used)
	a.emit("jnz %sf", ifRare)
}

func (a *adapter) loadResults(pieceBytes int) {
	for i := 0; i < len(a.kernel.Layout.Results) && !a.storesResults(); i++ {
		a.loadResult(i, pieceBytes)
	}
}

// callC calls a function whose first parameters are addresses in the frame.
func (a *adapter) callC(function string, offsets ...int) {
	if a.kernel.avx() {
		a.emit("vzeroupper")
	}
	for i, offset := range offsets {
		a.emit("leaq %s, %s", frame(offset), runRegisters[i])
	}
	a.emit("call %s", function)
}

// runInC computes all lanes, rare ones too, from and into the frame.
func (a *adapter) runInC() {
	a.emit("movl $%d, %%r8d", a.lanes())
	a.emit("leaq %s_kernel(%%rip), %%r9", a.kernel.Cell)
	a.callC("mthintrin_run", resultAt(0), resultAt(1), argumentAt(0), argumentAt(1))
}

// runRegisters hold mthintrin_run's two results, two arguments and length.
var runRegisters = [...]string{"%rdi", "%rsi", "%rdx", "%rcx", "%r8"}

// arrayAdapter spreads the parameters of an array call over those of
// mthintrin_run_arrays, which are mthintrin_run's.
func arrayAdapter(k *kernel) string {
	var a adapter
	slots := runParameters(k.Layout)
	for i := len(slots) - 1; i >= 0; i-- {
		if slots[i] != i {
			a.emit("movq %s, %s", runRegisters[i], runRegisters[slots[i]])
		}
	}
	a.emit("leaq %s_kernel(%%rip), %%r9", k.Cell)
	a.emit("jmp mthintrin_run_arrays")
	return a.code.String()
}

package clib

import (
	"fmt"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// A kernel computes every branch in every lane, so it raises floating-point
// exceptions that its results do not deserve. A C caller may trap them. Reading
// MXCSR can take as long as a whole call, so a real call first tests its arguments
// with integer instructions: see screen.go. In their quiet range the main path raises
// none of invalid, divide-by-zero and overflow, and runs under the caller's MXCSR.
//
// Any other call, and one with an unusual lane, is guarded: it runs the whole body
// under the default MXCSR, puts the caller's back, and raises what its results deserve.

// The fields of MXCSR, as in clib/run.c.
const (
	defaultControl = 0x1f80
	exceptionFlags = 0x3f
	inexactFlag    = 0x20
)

// temporary is the first vector register above all arguments and results of a real kernel.
const temporary = mach.FirstOperand + 2

// addGuardData adds the constants that the adapters of real functions read.
func (l *library) addGuardData() {
	// Nearly every program has raised inexact, and leaving a flag as it is costs least.
	l.define("default_control", data("default_control", []uint64{defaultControl | inexactFlag}))
	for _, elem := range []isa.Elem{isa.Float32, isa.Float64} {
		w := ir.Width(elem.Bits())
		vector := func(name string, bits uint64) {
			symbol := fmt.Sprint(name, "_", elem)
			l.define(symbol, data(symbol, mach.Words(w, slices.Repeat([]uint64{bits}, 64/w.Bytes()))))
		}
		vector("infinity", bitsOf(w, math.Inf(1)))
		vector("one", bitsOf(w, 1))
		vector("half", bitsOf(w, 0.5))
	}
}

// constant returns the address of a vector of addGuardData.
func (a *adapter) constant(name string) string { return fmt.Sprintf("%s_%s(%%rip)", name, a.op.Elem) }

// nonFiniteLanes sets a bit of eax for each of the first lanes of a register whose exponent
// is all ones. The bits above them are garbage. No instruction here can raise an exception.
func (a *adapter) nonFiniteLanes(operand, lanes int) {
	bytes, avx, infinity := max(lanes*a.elementBytes(), 16), a.kernel.avx(), a.constant("infinity")
	work := register(temporary, bytes)
	if bytes == 64 {
		a.combine(avx, "pandd", infinity, register(operand, bytes), work)
		a.emit("vpcmpeq%c %s, %s, %%k1", "dq"[a.op.Elem], infinity, work)
		a.emit("kmovw %%k1, %%eax")
		return
	}
	a.combine(avx, "andps", infinity, register(operand, bytes), work)
	a.combine(avx, fmt.Sprintf("cmpeqp%c", "sd"[a.op.Elem]), infinity, work, work)
	a.emit("%smovmskp%c %s, %%eax", vex(avx), "sd"[a.op.Elem], work)
}

// floatArguments returns how many arguments are not integer exponents.
func (a *adapter) floatArguments() int {
	if a.op.Signature == tables.Binary {
		return 2
	}
	return 1
}

// quietOffLanes replaces the arguments of the lanes that are off, which may hold
// anything, in their registers and in the frame. They get 1, which no power
// takes out of range, unless that would take the call off the main path.
func (a *adapter) quietOffLanes() {
	bytes, harmless := a.callBytes(), a.constant("one")
	if quietRanges(a.op.Name, a.op.Elem)[0].limit <= 1 {
		harmless = a.constant("half")
	}
	a.move(a.callerAVX(), bytes, register(0, bytes), frame(offLanesAt))
	for i := range a.floatArguments() {
		a.blend(i, harmless)
		a.move(a.callerAVX(), bytes, register(i, bytes), frame(argumentAt(i)))
	}
}

// saveControl keeps the caller's MXCSR, and compares all but its flags with the default.
func (a *adapter) saveControl() {
	a.emit("%sstmxcsr %s", vex(a.kernel.avx()), frame(controlAt))
	a.emit("movl %s, %%eax", frame(controlAt))
	a.emit("andl $%d, %%eax", ^exceptionFlags)
	a.emit("cmpl $%#x, %%eax", defaultControl)
}

// poles says which of a function's infinite results are exact, and which overflow. It is enum poles of clib/run.h.
type poles uint8

const (
	polesAtZero poles = iota
	polesUpToZero
	onlyPoles
)

func polesOf(function string) poles {
	switch function {
	case "lgamma":
		return polesUpToZero
	case "atanh", "log1p", "log2p1", "log10p1", "tanpi", "erfinv", "erfcinv", "norminv":
		return onlyPoles
	}
	return polesAtZero
}

// mostGuardedPieces keeps the library small. Only a forced level splits a call
// into more, and C's loop serves those.
const mostGuardedPieces = 2

// guardedAttempt computes the results into the frame. finish emits what follows, and must jump away.
func (a *adapter) guardedAttempt(finish func()) {
	const computed, raised, raise = "4", "5", "6"
	allInC := func() {
		a.runInC()
		a.emit("movl $%#x, %%ecx", 1<<a.lanes()-1)
	}
	raiseDeserved := func() {
		a.emit("movl $%d, %%r8d", polesOf(a.op.Name))
		a.callC(fmt.Sprint("mthintrin_raise_", a.op.Elem), resultAt(0), argumentAt(0), argumentAt(a.floatArguments()-1))
	}
	if a.lanes() > mostGuardedPieces*a.pieceLanes() {
		allInC()
		raiseDeserved()
		finish()
		return
	}

	a.guardedPieces()
	a.label(computed)
	a.emit("%sldmxcsr %s", vex(a.kernel.avx()), frame(controlAt))
	a.emit("testl %%ecx, %%ecx")
	a.emit("jnz %sf", raise)
	a.label(raised)
	finish()

	a.label(raise)
	raiseDeserved()
	a.emit("jmp %sb", raised)

	if a.kernel.hasRareLanes() {
		a.label(rareLane)
		allInC()
		a.emit("jmp %sb", computed)
	}
}

// guardedPieces runs the body under the default MXCSR. It sets a bit of ecx for
// each lane whose first result is not finite, or jumps to rareLane.
func (a *adapter) guardedPieces() {
	const isDefault, nonFinite = "7", "%esi" // the body keeps rsi
	a.saveControl()
	a.emit("je %sf", isDefault)
	a.emit("%sldmxcsr default_control(%%rip)", vex(a.kernel.avx()))
	a.label(isDefault)
	a.emit("xorl %s, %[1]s", nonFinite)
	for first := 0; first < a.lanes(); first += a.pieceLanes() {
		a.loadArguments(first, false)
		a.callBody(rareLane)
		a.storeResults(first)
		a.nonFiniteLanes(mach.FirstOperand, a.pieceLanes())
		a.emit("andl $%#x, %%eax", 1<<a.pieceLanes()-1)
		if first > 0 {
			a.emit("shll $%d, %%eax", first)
		}
		a.emit("orl %%eax, %s", nonFinite)
	}
	a.emit("movl %s, %%ecx", nonFinite)
}

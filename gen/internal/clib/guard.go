package clib

import (
	"fmt"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// A kernel computes every branch in every lane, so it raises floating-point
// exceptions that its results do not deserve. A C caller may trap them. Reading
// MXCSR can take as long as a whole call, so a real call first tests its arguments
// with integer instructions. In their quiet range the main path raises none of
// invalid, divide-by-zero and overflow, and runs under the caller's MXCSR.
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

// addGuardData adds the constants that the adapters of a real function read.
func (l *library) addGuardData(e entry) error {
	op := e.op
	// Nearly every program has raised inexact, and leaving a flag as it is costs least.
	l.define("default_control", data("default_control", []uint64{defaultControl | inexactFlag}))
	l.define(finiteSymbol(op.Elem), finite.data(finiteSymbol(op.Elem), op.Elem))
	ranges := quietRanges(op.Name, op.Elem)
	if ranges == nil && !e.likeArrays {
		return fmt.Errorf("%s needs a quiet range in gen/internal/clib/quiet.go", op.Name)
	}
	for i, r := range ranges {
		l.define(quietSymbol(op, i), r.data(quietSymbol(op, i), op.Elem))
	}
	return nil
}

func finiteSymbol(elem isa.Elem) string { return fmt.Sprint("finite_", elem) }

func quietSymbol(op *build.Op, argument int) string {
	return fmt.Sprintf("quiet_%s_%s_%d", op.Name, op.Elem, argument)
}

// The vectors in the data of a range. With top for the upper 32 bits of a float,
// it is outside if (top & magnitude) + bias > last, as signed integers.
const (
	magnitudeAt = 64 * iota
	biasAt
	lastAt
	memberAt // 1, or a smaller float if the range ends there
)

func (r floatRange) data(symbol string, elem isa.Elem) string {
	// top returns the upper 32 bits of a float, and vector puts such bits in every lane.
	top := func(x float64) uint32 { return uint32(math.Float64bits(x) >> 32) }
	vector := func(bits uint32) []uint64 { return slices.Repeat([]uint64{uint64(bits) << 32}, 8) }
	if elem == isa.Float32 {
		top = func(x float64) uint32 { return math.Float32bits(float32(x)) }
		vector = func(bits uint32) []uint64 { return slices.Repeat([]uint64{uint64(bits)<<32 | uint64(bits)}, 8) }
	}
	var bias uint32
	if r.needsBias() {
		bias = 1<<31 - top(r.least)
	}
	member := 1.0
	if r.limit <= member {
		member = r.limit / 2
	}
	last := vector(top(r.limit) - 1 + bias)
	for i := range last {
		if elem == isa.Float64 {
			last[i] |= math.MaxUint32 // AVX-512 compares whole lanes
		}
	}
	return data(symbol, slices.Concat(vector(math.MaxInt32), vector(bias), last, vector(top(member))))
}

// needsBias reports whether there is a lower end to test.
func (r floatRange) needsBias() bool { return r.least > 0 || r.positive }

// lanesOutside sets a bit of eax for each of the first lanes of a register that is
// outside a range. The bits above them are garbage.
func (a *adapter) lanesOutside(r floatRange, symbol string, operand, lanes int) {
	bytes, operands := max(lanes*a.elementBytes(), 16), []int{operand}
	if r.ofLarger {
		operands = append(operands, operand+1)
	}
	if bytes != 32 || a.kernel.Level >= isa.AVX2 {
		a.compareRange(r, symbol, operands, bytes, "%eax")
		return
	}
	// AVX has no 256-bit integers.
	a.compareRange(r, symbol, operands, 16, "%eax")
	for i, whole := range operands {
		operands[i] = temporary + i
		a.emit("vextractf128 $1, %s, %s", register(whole, 32), register(operands[i], 16))
	}
	a.compareRange(r, symbol, operands, 16, "%edx")
	a.emit("shll $%d, %%edx", lanes/2)
	a.emit("orl %%edx, %%eax")
}

func (a *adapter) compareRange(r floatRange, symbol string, operands []int, bytes int, into string) {
	avx, work := a.kernel.avx(), register(temporary, bytes)
	constant := func(offset int) string { return fmt.Sprintf("%s+%d(%%rip)", symbol, offset) }
	and, larger := "pand", "pmaxsw" // SSE2 has no wider maximum, and an exponent fits 16 bits
	if bytes == 64 {
		and, larger = "pandd", "pmaxsd"
	}
	for i, operand := range operands {
		if r.positive {
			a.combine(avx, "paddd", constant(biasAt), register(operand, bytes), work)
		} else {
			a.combine(avx, and, constant(magnitudeAt), register(operand, bytes), register(temporary+i, bytes))
		}
	}
	if r.ofLarger {
		a.combine(avx, larger, register(temporary+1, bytes), work, work)
	}
	if r.needsBias() && !r.positive {
		a.combine(avx, "paddd", constant(biasAt), work, work)
	}
	if bytes == 64 {
		a.emit("vpcmpgt%c %s, %s, %%k1", "dq"[a.op.Elem], constant(lastAt), work)
		a.emit("kmovw %%k1, %s", into)
		return
	}
	a.combine(avx, "pcmpgtd", constant(lastAt), work, work)
	a.emit("%smovmskp%c %s, %s", vex(avx), "sd"[a.op.Elem], work, into)
}

// redoUnlessQuiet jumps to redo if an argument is outside its quiet range. The
// arguments are in the registers from first on.
func (a *adapter) redoUnlessQuiet(first, lanes int) {
	for i, r := range quietRanges(a.op.Name, a.op.Elem) {
		a.lanesOutside(r, quietSymbol(a.op, i), first+i, lanes)
		a.emit("testl $%#x, %%eax", 1<<lanes-1)
		a.emit("jnz %sf", redo)
	}
}

// floatArguments returns how many arguments are not integer exponents.
func (a *adapter) floatArguments() int {
	if a.op.Signature == tables.Binary {
		return 2
	}
	return 1
}

// quietOffLanes replaces the arguments of the lanes that are off, which may hold
// anything, in their registers and in the frame.
func (a *adapter) quietOffLanes() {
	bytes := a.callBytes()
	a.move(a.callerAVX(), bytes, register(0, bytes), frame(offLanesAt))
	for i := range a.floatArguments() {
		a.blend(i, fmt.Sprintf("%s+%d(%%rip)", quietSymbol(a.op, 0), memberAt))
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
		a.lanesOutside(finite, finiteSymbol(a.op.Elem), mach.FirstOperand, a.pieceLanes())
		a.emit("andl $%#x, %%eax", 1<<a.pieceLanes()-1)
		if first > 0 {
			a.emit("shll $%d, %%eax", first)
		}
		a.emit("orl %%eax, %s", nonFinite)
	}
	a.emit("movl %s, %%ecx", nonFinite)
}

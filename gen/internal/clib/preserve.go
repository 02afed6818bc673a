package clib

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Intel's compilers keep values in more registers across a call of SVML than
// System V preserves:
//
//	all calls          rsi and rdi
//	128 and 256 bits   vector registers 8 to 15, at the width of the call; and all
//	                   that AVX-512 adds, which Intel's narrow routines never touch
//	512 bits           zmm16 to zmm31, and k4 to k7
//
// An adapter saves at once only those that its first attempt uses.

type registerClass uint8

const (
	general registerClass = iota
	vector
	opmask
)

// kept is a register that a call preserves.
type kept struct {
	class registerClass
	name  string
	bytes int
	at    int // its place in the frame
}

// firstEVEXRegister is the lowest vector register that only AVX-512 has.
const firstEVEXRegister = 16

// firstKeptRegisters returns the lowest vector and mask registers that one of SVML's names preserves.
func (e entry) firstKeptRegisters() (vector, mask int) {
	if e.shape == isa.V512 {
		return firstEVEXRegister, 4
	}
	return 8, 1
}

// keptRegisters returns those that the entry must preserve and its kernel, or C, could change.
func (a *adapter) keptRegisters() (all []kept) {
	if !a.intelRegisters {
		return nil
	}
	at := a.scratchEnd()
	add := func(class registerClass, name string, bytes int) {
		all = append(all, kept{class, name, bytes, at})
		at += bytes
	}
	evex := a.kernel.Level >= isa.AVX512KNL
	firstVector, firstMask := a.firstKeptRegisters()
	for i := firstEVEXRegister; evex && i < 32; i++ {
		add(vector, register(i, 64), 64)
	}
	for i := firstVector; i < firstEVEXRegister; i++ {
		add(vector, register(i, a.callBytes()), a.callBytes())
	}
	for i := firstMask; evex && i < 8; i++ {
		add(opmask, fmt.Sprint("%k", i), 8)
	}
	add(general, "%rsi", 8)
	add(general, "%rdi", 8)
	return all
}

func (a *adapter) scratchEnd() int { return scratchAt + a.kernel.Slots*a.kernel.Layout.VectorBytes }

func (a *adapter) frameBytes() int {
	bytes := a.scratchEnd()
	for _, r := range a.keptRegisters() {
		bytes += r.bytes
	}
	return bytes
}

// registerOrSharedCode matches a register without the letter for its width, and
// the instructions whose changes of registers the text does not show.
var registerOrSharedCode = regexp.MustCompile(`(mm\d+|k\d|[sd]i)\b|vzeroupper|call`)

// toPreserve splits the kept registers into those that some code may change, and the rest.
func (a *adapter) toPreserve(code string) (used, unused []kept) {
	all := a.keptRegisters()
	if all == nil {
		return nil, nil
	}
	named := registerOrSharedCode.FindAllString(code, -1)
	changesAny := slices.Contains(named, "call") || slices.Contains(named, "vzeroupper")
	for _, r := range all {
		if changesAny || slices.Contains(named, registerOrSharedCode.FindString(r.name)) {
			used = append(used, r)
		} else {
			unused = append(unused, r)
		}
	}
	return used, unused
}

func (a *adapter) preserve(registers []kept) {
	for _, r := range registers {
		a.copyKept(r, r.name, frame(r.at))
	}
}

func (a *adapter) restore(registers []kept) {
	for _, r := range registers {
		a.copyKept(r, frame(r.at), r.name)
	}
}

func (a *adapter) copyKept(r kept, from, to string) {
	switch r.class {
	case general:
		a.emit("movq %s, %s", from, to)
	case vector:
		a.move(a.callerAVX(), r.bytes, from, to)
	case opmask:
		// The CPU decides a mask's size, whatever the level in use.
		a.emit("kmovw %s, %s", from, to)
		a.emit("cmpb $0, mthintrin_wide_masks(%%rip)")
		a.emit("je 9f")
		a.emit("kmovq %s, %s", from, to)
		a.label("9")
	}
}

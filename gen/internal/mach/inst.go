// Package mach is the part of code generation that all back ends share: it
// orders and interleaves a program, and allocates registers with spilling.
package mach

import "github.com/mthintrin/mthintrin/gen/internal/ir"

// Class is the kind of storage that a value needs.
type Class uint8

// The classes.
const (
	Vector Class = iota
	Mask         // an AVX-512 mask register
	Memory       // always a scratch slot
)

// Kind says where a Place is.
type Kind uint8

// The kinds of place.
const (
	Nowhere Kind = iota
	Register
	Slot     // a vector-sized piece of the scratch area
	Pool     // the kernel's constants
	Argument // the caller's array
)

// Place is where a value is at one instruction.
type Place struct {
	Kind  Kind
	Class Class
	Index int // of the register, slot or argument
	Copy  int // which interleaved vector of an argument
	Part  int // of a complex128 argument
	Const *Constant
}

// Constant is a vector known at generation time.
type Constant struct {
	Width ir.Width
	Lanes []uint64 // one entry stands for all lanes
}

// Value is a virtual register, assigned once.
type Value struct {
	Class Class
	// Home is memory that holds the value, so that it need never be spilled.
	Home Place
	// MustLoad forbids using Home as a memory operand.
	MustLoad bool

	// reserved is set if Home is a slot that outlives the routine's values.
	reserved   bool
	definition *Inst
	register   int // 1 + the index of the register that holds it, or 0
	uses       []int
}

// Definition returns a copy of the instruction that computes v, from which a back end may make a variant.
func (v *Value) Definition() Inst { return *v.definition }

// Inst is one instruction, or a short fixed sequence, with its constraints.
type Inst struct {
	Dst *Value // nil for an instruction that is kept for its effect
	Src []*Value
	// Ties lists the sources, any one of which must share Dst's register.
	Ties []int
	// Mem lists the sources, any one of which may be a memory operand.
	Mem []int
	// Temps is the number of extra vector registers that Emit overwrites.
	Temps int
	Cost  Cost
	Emit  func(Operands)

	// copy is the interleaved vector that it serves.
	copy int
	// flush leaves every value in memory, as both ways into a loop's head must.
	flush bool
	// keeps lists values that must stay available without being read.
	keeps []*Value
}

// Operands is the places that the allocator chose for an Inst.
type Operands struct {
	Dst       Place
	Src, Temp []Place
}

// Label names a branch target within a routine.
type Label string

// The labels that mach and the back ends share.
const (
	// Unusual is where a block goes, with nothing stored, if a lane needs the body.
	Unusual Label = "unusual"
	// Cold is where the body goes on with its Unlikely part.
	Cold Label = "cold"
)

// ColdBit is set in the body's status word if it ran its Unlikely part. The
// bits below it are the lanes left to Go.
const ColdBit = 16

// FirstOperand is the vector register of the body's first argument and of its
// first result; the others follow it. A complex128 takes two, the real parts first.
const FirstOperand = 1

// Lanes is a condition on the lanes of a mask.
type Lanes uint8

// The conditions.
const (
	AnySet Lanes = iota
	NoneSet
	AnyClear
	NoneClear
)

// Backend lowers and prints one routine.
type Backend interface {
	// Registers lists those that the allocator may use for a class, if the level has any.
	Registers(Class) []int
	// Lower appends to the trace the instructions that compute v.
	Lower(t *Trace, v *ir.Value) *Value
	// Forget drops what Lower has cached: it is not valid across a loop's edge.
	Forget()
	// Argument returns one interleaved vector of an argument in memory.
	Argument(index, copy int) *Value

	// Move copies any place to a register, or a register to a slot.
	Move(dst, src Place)
	Label(Label)
	Jump(Label)
	// Union returns the lanes in which any copy of a mask is set, or if inverted the other lanes.
	Union(t *Trace, mask *ir.Value) (lanes *Value, inverted bool)
	Branch(mask Place, width ir.Width, when Lanes, to Label)
	// Status sets the status word to the lanes of a mask, which may be Nowhere.
	Status(rare Place, width ir.Width, cold bool)
	Return()
	// Stored returns what StoreBlock needs for a result: that, or its argument if
	// the store itself converts.
	Stored(result *ir.Value) *ir.Value
	// StoreBlock ends a block. places[i][copy] is the register of Stored(results[i]),
	// and there are two temps.
	StoreBlock(results []*ir.Value, places [][]Place, temps []Place)
}

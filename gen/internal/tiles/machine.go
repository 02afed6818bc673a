// Package tiles writes the matrix micro-kernels of abi.TileKernels, once, for
// a small machine that each back end implements.
//
// No kernel needs a mask. One on tiles covers w bytes of a row with two vectors of the
// largest size that fits, one at each end. Where they overlap they compute the
// same values, and both are loaded before either is stored.
package tiles

import "github.com/mthintrin/mthintrin/gen/internal/mach"

// Reg numbers a general register. Job holds the address of the abi.Tile or abi.Vectors.
type Reg int

// Job is the register that Machine.Begin sets.
const Job Reg = 0

// Vec is the low Bytes of a vector register. The bytes above them hold anything.
type Vec struct {
	Index, Bytes int
	// Factor marks an operand that Machine.LoadFactor has filled.
	Factor bool
}

// Address is Base + Index*Scale + Offset. A Scale of 0 means no index.
type Address struct {
	Base, Index   Reg
	Scale, Offset int
}

// Condition is a signed comparison.
type Condition uint8

// The conditions.
const (
	Less Condition = iota
	Equal
	AtLeast
	Greater
)

// String returns the condition's suffix in Go's assemblers.
func (c Condition) String() string { return [...]string{"LT", "EQ", "GE", "GT"}[c] }

// Op is a vector operation on two operands.
type Op uint8

// The operations. The zips interleave the halves of 16 bytes, by lanes of so many bits.
const (
	Add Op = iota
	Mul
	ZipLow32
	ZipHigh32
	ZipLow64
	ZipHigh64
)

// Geometry is what the kernels are fitted to.
type Geometry struct {
	// Rows is the height of a tile, which is two vectors wide.
	Rows, VectorBytes int
	// RowsPerBase is how many rows of A are addressed from one register. It is Rows or half of it.
	RowsPerBase int
	// Registers counts the general registers.
	Registers int
	// Scaled is set if an index costs nothing to scale by 2 or 4.
	Scaled bool
}

// Machine prints routines for one level and Step. It offers 2*Rows+3 vector
// registers, and keeps its own temporaries apart from them.
type Machine interface {
	VectorMachine
	Geometry() Geometry
	// Begin starts a function of one pointer, the job, and End returns its text.
	Begin()
	End(symbol string) (string, error)
	Return()
	Label(mach.Label)
	Jump(mach.Label)
	// Align puts the head of a hot loop where the core fetches it best.
	Align()

	Load(dst Reg, from Address)
	Locate(dst Reg, of Address)
	Subtract(dst, src Reg)
	// Branch jumps if r compares so with a constant.
	Branch(r Reg, c Condition, with int, to mach.Label)
	// Count subtracts a constant from r, and jumps if r then compares so with 0.
	Count(r Reg, by int, c Condition, to mach.Label)
	// Min lowers dst to src.
	Min(dst, src Reg)
	// Prefetch never faults.
	Prefetch(Address)

	// LoadVector and StoreVector touch exactly the vector's bytes. A load clears the rest of its register.
	LoadVector(dst Vec, from Address)
	StoreVector(to Address, src Vec)
	// LoadFactor loads one element, to stand in every lane as the last operand
	// of Mul or MulAdd.
	LoadFactor(dst Vec, from Address)
	// LoadRepeated fills a vector with copies of 16 bytes.
	LoadRepeated(dst Vec, from Address)
	Zero(Vec)
	// Compute sets dst, which is not y unless it is x too, to x op y.
	Compute(op Op, dst, x, y Vec)
	// MulAdd takes one Step in each lane.
	MulAdd(sum, x, y Vec)
	// MulAddRow is MulAdd on both vectors of a row, and may overwrite the
	// factor. A row of Pairs goes through Arrange first.
	MulAddRow(sums, row [2]Vec, factor Vec)
	Arrange(row [2]Vec)
	// UpperHalf moves the upper half of src to the start of dst.
	UpperHalf(dst, src Vec)
	// SwapPairs exchanges each even element with the next.
	SwapPairs(dst, src Vec)

	// Widen and Requantize do one block of the kernels of their names, with the
	// constants in the first registers and the next two free.
	Widen(to, from Address)
	Requantize(to, from Address)
}

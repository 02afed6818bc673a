// Package matvec runs the kernels for vectors, and for a matrix and vectors. It cuts long
// operations into short calls, copies the vectors that a kernel cannot read in place, and
// shares large products among goroutines.
//
// It trusts its callers: sizes are positive, slices hold their operands, alpha is not
// zero, and no output overlaps an input. An operation that returns false has done
// nothing, and is left to the caller. At level generic all do.
//
// Throughout, T is the type of an element, and F that of its parts.
package matvec

import (
	"math"
	"unsafe"

	"github.com/mthintrin/mthintrin/asm/blasasm"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// Float is the type of a real element, or of a complex one's parts.
type Float interface{ float32 | float64 }

// Element is the type of an element.
type Element interface {
	Float | complex64 | complex128
}

// callBytes bounds what one call of a kernel reads of an operand, since it cannot be preempted.
const callBytes = 1 << 18

// kernels returns those of the active level. At level generic their functions are nil.
func kernels[F Float]() *abi.TileKernels {
	op := &blasasm.GemmF64
	if unsafe.Sizeof(F(0)) == 4 {
		op = &blasasm.GemmF32
	}
	return call.BoundTiles(op)
}

// run is not inlined, so that its stack check lets the scheduler in between two calls.
//
//go:noinline
func run(kernel func(*abi.Vectors), job *abi.Vectors) { kernel(abi.Hide(job)) }

// rowsPerCall returns how many rows of so many bytes go into one call.
func rowsPerCall(rows, rowBytes int) int {
	if int64(rows)*int64(rowBytes) <= callBytes {
		return rows
	}
	return max(1, callBytes/abi.VectorRows/rowBytes) * abi.VectorRows
}

// bitsOf returns a factor as the kernels take it.
func bitsOf[F Float](x F) uint64 {
	if unsafe.Sizeof(x) == 4 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(float64(x))
}

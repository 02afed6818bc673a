// Package sums adds up slices, and the products of two, with the kernels of the
// family sum.
//
// A term is an element of x in a sum, and x[i]*y[i] in a dot product.
package sums

import (
	"fmt"
	"unsafe"

	"github.com/mthintrin/mthintrin/asm/sumasm"
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ops is the kernels of one kind of sum: the fast ones, and the two vector
// stages of correct rounding.
type ops[E abi.Float] struct {
	fast            *abi.Total[E]
	bounded, triple *abi.Fold[E]
	products        bool
	// The fast kernels' sum is boost times the true one, and unboost is 1/boost.
	boost, unboost float64
}

var (
	sum32 = ops[float32]{&sumasm.SumF32, &sumasm.SumBoundedF32, &sumasm.SumTripleF32, false, 1, 1}
	sum64 = ops[float64]{&sumasm.SumF64, &sumasm.SumBoundedF64, &sumasm.SumTripleF64, false, 1, 1}
	dot32 = ops[float32]{&sumasm.DotF32, &sumasm.DotBoundedF32, &sumasm.DotTripleF32, true, impl.DotBoost32, 1 / impl.DotBoost32}
	dot64 = ops[float64]{&sumasm.DotF64, &sumasm.DotBoundedF64, &sumasm.DotTripleF64, true, impl.DotBoost64, 1 / impl.DotBoost64}
)

// sumOps and dotOps also serve a named type, which has the layout of its underlying one.
func sumOps[E abi.Float]() *ops[E] {
	if unsafe.Sizeof(E(0)) == 4 {
		return (*ops[E])(unsafe.Pointer(&sum32))
	}
	return (*ops[E])(unsafe.Pointer(&sum64))
}

func dotOps[E abi.Float]() *ops[E] {
	if unsafe.Sizeof(E(0)) == 4 {
		return (*ops[E])(unsafe.Pointer(&dot32))
	}
	return (*ops[E])(unsafe.Pointer(&dot64))
}

// Sum and Dot spell out fastChunk for a call of one chunk. On a short slice, each
// further call would cost about as much as the kernel.

// Sum returns the sum of x.
func Sum[E abi.Float](mode isa.Mode, x []E) E {
	abi.RaceRead(x)
	o := sumOps[E]()
	if loop := o.plainLoop(mode); loop != nil && len(x) <= ChunkSize {
		rows, inRows := wholeRows(x)
		sum := plainSum(x[inRows:])
		if rows > 0 {
			sum += float64(loop(abi.Hide(&x[0]), abi.Hide(&x[0]), rows))
		}
		if sum := E(sum); finite(sum) {
			return sum
		}
	}
	return o.total(mode, x, x)
}

// Dot returns the sum of the products of x and y. It panics, in the name of its
// caller, if their lengths differ.
func Dot[E abi.Float](mode isa.Mode, x, y []E, caller string) E {
	if len(x) != len(y) {
		panic(fmt.Sprintf("%s: the slices differ in length (lengths %d, %d)", caller, len(x), len(y)))
	}
	abi.RaceRead(x)
	abi.RaceRead(y)
	o := dotOps[E]()
	if loop := o.plainLoop(mode); loop != nil && len(x) <= ChunkSize {
		rows, inRows := wholeRows(x)
		boosted := plainDot(x, y, inRows, o.boost)
		if rows > 0 {
			boosted += float64(loop(abi.Hide(&x[0]), abi.Hide(&y[0]), rows))
		}
		if sum := E(boosted * o.unboost); finite(sum) {
			return sum
		}
	}
	return o.total(mode, x, y)
}

// plainLoop returns the fast kernel's assembly, if that serves the mode and the
// environment asks for nothing special.
func (o *ops[E]) plainLoop(mode isa.Mode) func(x, y *E, rows int) E {
	if !bind.AsInTables || mode >= isa.Precise {
		return nil
	}
	return o.fast.Kernels[bind.Bound[o.fast.ID][bind.Widest][mode]].Loop
}

// total leaves a fast sum that is not finite to the precise one, which tells an
// overflow on the way from an infinite result.
func (o *ops[E]) total(mode isa.Mode, x, y []E) E {
	if !isPrecise(mode) {
		if sum := E(o.fastChunks(o.fastKernel(mode), x, y) * o.unboost); finite(sum) {
			return sum
		}
	}
	return o.precise(mode, x, y)
}

func (o *ops[E]) fastKernel(mode isa.Mode) *abi.TotalKernel[E] {
	return &o.fast.Kernels[bind.Kernel(o.fast.ID, bind.Widest, mode)]
}

func isPrecise(mode isa.Mode) bool { return bind.Column(mode) == isa.Precise }

// terms is what a call adds up. Without products, y is x, and is not used.
type terms[E abi.Float] struct {
	x, y     []E
	products bool
}

// factors returns two numbers whose product is term i.
func (t *terms[E]) factors(i int) (x, y float64) {
	if t.products {
		return float64(t.x[i]), float64(t.y[i])
	}
	return float64(t.x[i]), 1
}

func foldKernel[E abi.Float](op *abi.Fold[E], mode isa.Mode) *abi.FoldKernel[E] {
	return &op.Kernels[bind.Kernel(op.ID, bind.Widest, mode)]
}

// finite relies on an infinity or a NaN giving NaN here.
func finite[E abi.Float](x E) bool { return x*0 == 0 }

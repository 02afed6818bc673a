package sums

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// In the fast mode a term meets at most 14 roundings that count: one in its
// product, six among the single rows or three in a group's tree, one between Hi and
// Lo, four among the lanes, and the last two. Each costs less than 1 ULP of the sum
// of the terms' sizes.

// Running is a sum of about 106 bits. Its zero value is 0.
type Running struct{ hi, lo float64 }

// Add adds x. After an overflow, an infinity or a NaN the sum stays NaN.
func (r *Running) Add(x float64) {
	hi, err := op.TwoSum(r.hi, x)
	r.hi, r.lo = op.TwoSum(hi, r.lo+err)
}

// Value returns the sum, rounded.
func (r *Running) Value() float64 { return r.hi }

// fastChunks returns the boosted sum of any number of terms. It stops early if that is not finite.
func (o *ops[E]) fastChunks(k *abi.TotalKernel[E], x, y []E) float64 {
	var total Running
	for len(x) > 0 && finite(total.Value()) {
		n := min(ChunkSize, len(x))
		total.Add(o.fastChunk(k, x[:n], y[:n]))
		x, y = x[n:], y[n:]
	}
	return total.Value()
}

// fastChunk returns the boosted sum of a chunk. The kernel takes its whole rows, and
// the rest is added in float64. It is not inlined, so that its stack check lets the
// scheduler and the garbage collector in between two chunks.
//
//go:noinline
func (o *ops[E]) fastChunk(k *abi.TotalKernel[E], x, y []E) float64 {
	rows, inRows := wholeRows(x)
	var rest float64
	if o.products {
		rest = plainDot(x, y, inRows, o.boost)
	} else {
		rest = plainSum(x[inRows:])
	}
	switch {
	case rows == 0:
		return rest
	case k.Loop == nil:
		return rest + float64(totalPortably(k, x[:inRows], y))
	}
	return rest + float64(k.Loop(abi.Hide(&x[0]), abi.Hide(&y[0]), rows))
}

// wholeRows returns how many rows x fills, and their elements.
func wholeRows[E abi.Float](x []E) (rows, elements int) {
	lanes := abi.FoldBytes / uint(unsafe.Sizeof(x[0]))
	return int(uint(len(x)) / lanes), int(uint(len(x)) / lanes * lanes)
}

func plainSum[E abi.Float](x []E) (sum float64) {
	for _, x := range x {
		sum += float64(x)
	}
	return sum
}

func plainDot[E abi.Float](x, y []E, from int, boost float64) (sum float64) {
	for i := from; i < len(x); i++ {
		sum += float64(float64(x[i]) * boost * float64(y[i]))
	}
	return sum
}

// totalPortably does what abi.TotalKernel says of Loop.
func totalPortably[E abi.Float](k *abi.TotalKernel[E], x, y []E) E {
	const mostLanes = abi.FoldBytes / 4
	var ofLane [mostLanes]E
	lanes := abi.FoldLanes[E]()
	inSingleRows := len(x) % (abi.FoldRows * lanes)
	for lane := range lanes {
		var p abi.Compensated[E]
		i := lane
		for ; i < inSingleRows; i += lanes {
			p.Hi = k.Row(p.Hi, x[i], y[i])
		}
		for ; i < len(x); i += abi.FoldRows * lanes {
			p = k.Step(p, column(x[i:], lanes), column(y[i:], lanes))
		}
		ofLane[lane] = p.Hi + p.Lo
	}
	for half := lanes / 2; half > 0; half /= 2 {
		for lane := range half {
			ofLane[lane] += ofLane[half+lane]
		}
	}
	return ofLane[0]
}

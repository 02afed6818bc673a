package formula

import (
	"math/bits"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// SumChunk is how many results a Sum call computes before it adds them.
const SumChunk = 1024

// Chunk returns the elements of a Sum call's next chunk, if so many are left.
func Chunk(left int) int { return min(left, SumChunk) }

// Total adds up floats, as accurately as Sum does.
type Total[E mth.Float] struct {
	narrow sums.Stream[float32]
	wide   sums.Stream[float64]
}

// NewTotal returns an empty total, which is correctly rounded if precise is set.
func NewTotal[E mth.Float](precise bool) Total[E] {
	mode := isa.Fast
	if precise {
		mode = isa.Precise
	}
	return Total[E]{sums.NewStream[float32](mode), sums.NewStream[float64](mode)}
}

// Add adds the elements of x.
func (t *Total[E]) Add(x []E) {
	if first := unsafe.Pointer(unsafe.SliceData(x)); abi.Narrow[E]() {
		t.narrow.Add(unsafe.Slice((*float32)(first), len(x)))
	} else {
		t.wide.Add(unsafe.Slice((*float64)(first), len(x)))
	}
}

// Value returns the total so far.
func (t *Total[E]) Value() E {
	if abi.Narrow[E]() {
		return E(t.narrow.Total())
	}
	return E(t.wide.Total())
}

// Totals adds up structs or arrays of type T, each of which holds up to eight floats of type E.
type Totals[T any, E mth.Float] struct{ of [8]Total[E] }

// NewTotals is NewTotal for each of the floats.
func NewTotals[T any, E mth.Float](precise bool) (t Totals[T, E]) {
	for i := range t.of {
		t.of[i] = NewTotal[E](precise)
	}
	return t
}

func floatsOf[E mth.Float, T any](x *T) []E {
	return unsafe.Slice((*E)(unsafe.Pointer(x)), unsafe.Sizeof(*x)/unsafe.Sizeof(E(0)))
}

// Add adds up to SumChunk elements.
func (t *Totals[T, E]) Add(x []T) {
	var terms [SumChunk]E
	for number := range floatsOf[E](new(T)) {
		for i := range x {
			terms[i] = floatsOf[E](&x[i])[number]
		}
		t.of[number].Add(terms[:len(x)])
	}
}

// Value returns the totals so far.
func (t *Totals[T, E]) Value() (totals T) {
	floats := floatsOf[E](&totals)
	for number := range floats {
		floats[number] = t.of[number].Value()
	}
	return totals
}

// SumOf returns the sum of integers, which wraps around as Go's does.
func SumOf[T ~int | ~int32 | ~int64](x []T) (sum T) {
	for _, n := range x {
		sum += n
	}
	return sum
}

// lastBytes holds a mask for each length modulo 8, since only package mth can say where in a byte one ends.
var lastBytes = [8]mth.Mask{mth.NewMask(0), mth.NewMask(1), mth.NewMask(2), mth.NewMask(3), mth.NewMask(4), mth.NewMask(5), mth.NewMask(6), mth.NewMask(7)}

// MaskOver returns a mask of n elements in a buffer.
func MaskOver(buffer []byte, n int) mth.Mask {
	m := lastBytes[n%8]
	m.Bits = buffer[:(n+7)/8]
	return m
}

// Count returns how many elements a mask selects.
func Count(m mth.Mask) (count int) {
	for first, n := 0, m.Len(); first < n; first += group {
		count += bits.OnesCount64(bitsAt(m, first, min(group, n-first)))
	}
	return count
}

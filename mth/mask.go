package mth

import "math"

// Float is the type of an element.
type Float interface{ ~float32 | ~float64 }

// Complex is the type of a complex element.
type Complex interface{ ~complex64 | ~complex128 }

// Mask selects element i by bit Offset+i of Bits, lowest bit first, as an Arrow
// validity bitmap does. Nil Bits select everything.
//
// A Where call never writes an element that its mask does not select, so
// goroutines may share a dst if their masks select different elements.
type Mask struct {
	Bits   []byte
	Offset int
	// padding is the bits at the end of Bits that belong to no element.
	padding int
}

// NewMask returns a mask of n elements, with none selected. It panics if n is negative.
func NewMask(n int) Mask {
	if n < 0 {
		panic("mth.NewMask: the length is negative")
	}
	return Mask{Bits: make([]byte, (uint(n)+7)/8), padding: -n & 7}
}

// MaskOf returns the mask of len(on) elements that selects element i if on[i].
func MaskOf(on []bool) Mask {
	m := NewMask(len(on))
	for i, selected := range on {
		if selected {
			m.Bits[i/8] |= 1 << (i % 8)
		}
	}
	return m
}

// Len returns the number of elements that m covers. A call on more elements
// panics. A mask from [NewMask] or [MaskOf] knows its length, and any other covers
// all its bits from Offset on. With nil Bits the length is [math.MaxInt].
func (m Mask) Len() int {
	if m.Bits == nil {
		return math.MaxInt
	}
	bits := 8*int64(len(m.Bits)) - int64(m.padding)
	if m.Offset < 0 || int64(m.Offset) > bits {
		return 0
	}
	return int(min(bits-int64(m.Offset), math.MaxInt))
}

// At reports whether m selects element i. It panics unless m covers that element.
func (m Mask) At(i int) bool {
	if i < 0 || i >= m.Len() {
		panic("mth.Mask.At: the mask does not cover the element")
	}
	bit := uint(m.Offset) + uint(i)
	return m.Bits == nil || m.Bits[bit/8]>>(bit%8)&1 != 0
}

// From returns the mask of x[i:], if m is the mask of x.
func (m Mask) From(i int) Mask {
	m.Offset += i
	return m
}

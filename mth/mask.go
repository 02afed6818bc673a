package mth

// Float is the type of an element.
type Float interface{ ~float32 | ~float64 }

// Complex is the type of a complex element.
type Complex interface{ ~complex64 | ~complex128 }

// Mask selects element i by bit Offset+i of Bits, lowest bit first, as an Arrow
// validity bitmap does. Nil Bits select everything.
//
// A Where call may rewrite an unselected element of dst with its own value, so
// two goroutines must not share a dst, whatever their masks.
type Mask struct {
	Bits   []byte
	Offset int
}

// MaskOf returns the mask that selects element i if on[i].
func MaskOf(on []bool) Mask {
	bits := make([]byte, (len(on)+7)/8)
	for i, selected := range on {
		if selected {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return Mask{Bits: bits}
}

// From returns the mask of x[i:], if m is the mask of x.
func (m Mask) From(i int) Mask { return Mask{m.Bits, m.Offset + i} }

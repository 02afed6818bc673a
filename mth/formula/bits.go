package formula

import (
	"sync"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/bitmap"
)

// sharedBytes guards the bytes of destination masks under Where. Goroutines may share
// a destination if they select different elements, and those may lie in one byte.
var sharedBytes sync.Mutex

// Set sets element i of a destination mask, in a call whose own mask is where.
func Set(dst mth.Mask, i int, on bool, where mth.Mask) {
	bit := uint16(0)
	if on {
		bit = 1
	}
	scatterBits(dst, []uint16{bit}, []uint64{uint64(i)}, where)
}

func setBit(m mth.Mask, i int, bit uint16) {
	at := uint(m.Offset + i)
	m.Bits[at/8] = m.Bits[at/8]&^(1<<(at%8)) | byte(bit)<<(at%8)
}

func scatterBits(dst mth.Mask, lanes []uint16, elements []uint64, where mth.Mask) {
	if where.Bits != nil {
		sharedBytes.Lock()
		defer sharedBytes.Unlock()
	}
	for i, element := range elements {
		setBit(dst, int(element), lanes[i])
	}
}

func gatherBits(lanes []uint16, m mth.Mask, elements []uint64) {
	for i, element := range elements {
		lanes[i] = uint16(bitsAt(m, int(element), 1))
	}
}

func bitsAt(m mth.Mask, first, count int) uint64 { return bitmap.At(m.Bits, m.Offset+first, count) }

// collect returns a bit for each of the four bools in a word of a row. Each term of the
// factor shifts all four, and the copies that are not wanted land apart from those that are.
func collect(word uint64) byte { return byte(word*(1<<48|1<<33|1<<18|1<<3)>>48) & 15 }

// storeBits needs the first element to start a byte.
func storeBits(r row, m mth.Mask, first, from, to int) {
	lanes, bytes := lanesOf[uint16](r), m.Bits[(m.Offset+first)/8:]
	for ; from < to && from%8 != 0; from++ {
		setBit(m, first+from, lanes[from])
	}
	for i := from / 8; from+8 <= to; i, from = i+1, from+8 {
		bytes[i] = collect(r[2*i]) | collect(r[2*i+1])<<4
	}
	for ; from < to; from++ {
		setBit(m, first+from, lanes[from])
	}
}

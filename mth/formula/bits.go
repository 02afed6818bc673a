package formula

import (
	"encoding/binary"
	"sync"

	"github.com/mthintrin/mthintrin/mth"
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

// bitsAt returns up to 64 elements of a mask, and reads no byte without one of them.
func bitsAt(m mth.Mask, first, count int) uint64 {
	wanted := ^uint64(0) >> (64 - count)
	if m.Bits == nil {
		return wanted
	}
	at := uint(m.Offset + first)
	bytes, shift := m.Bits[at/8:(at+uint(count)+7)/8], at%8
	if len(bytes) >= 8 {
		bits := binary.LittleEndian.Uint64(bytes) >> shift
		if len(bytes) > 8 {
			bits |= uint64(bytes[8]) << (64 - shift)
		}
		return bits & wanted
	}
	var bits uint64
	for i, b := range bytes {
		bits |= uint64(b) << (8 * i)
	}
	return bits >> shift & wanted
}

// A word of a row holds four bools. One product moves each to its place: every term of
// these factors shifts all four, and the copies that are not wanted land apart from those that are.
const (
	spreadFactor  = 1 | 1<<15 | 1<<30 | 1<<45
	spreadBits    = 1 | 1<<16 | 1<<32 | 1<<48
	collectFactor = 1<<48 | 1<<33 | 1<<18 | 1<<3
	boolsInWord   = 8 / boolBytes
)

func spread(four uint64) uint64 { return four & 15 * spreadFactor & spreadBits }
func collect(word uint64) byte  { return byte(word*collectFactor>>48) & 15 }

// loadBits fills a row whose length is a multiple of 8.
func loadBits(r row, m mth.Mask, first int) {
	for lane := 0; lane < len(r); lane += 64 {
		count := min(64, len(r)-lane)
		bits, words := bitsAt(m, first+lane, count), r[lane/boolsInWord:][:count/boolsInWord]
		for i := range words {
			words[i] = spread(bits)
			bits >>= boolsInWord
		}
	}
}

// storeBits needs the first element to start a byte.
func storeBits(r row, m mth.Mask, first, from, to int) {
	lanes, bytes := lanesOf[uint16](r), m.Bits[(m.Offset+first)/8:]
	for ; from < to && from%8 != 0; from++ {
		setBit(m, first+from, lanes[from])
	}
	for i := from / 8; from+8 <= to; i, from = i+1, from+8 {
		bytes[i] = collect(r[2*i]) | collect(r[2*i+1])<<boolsInWord
	}
	for ; from < to; from++ {
		setBit(m, first+from, lanes[from])
	}
}

// Package bitmap moves bools between the bits of a mask and the small integers in which kernels take and give them.
package bitmap

import "encoding/binary"

// Word is the most bits that At returns.
const Word = 64

// At returns count bits from the first on, and reads no byte without one of them. A nil bitmap has all bits set.
func At(bitmap []byte, first, count int) uint64 {
	wanted := ^uint64(0) >> (Word - count)
	if bitmap == nil {
		return wanted
	}
	at := uint(first)
	bytes, shift := bitmap[at/8:(at+uint(count)+7)/8], at%8
	if len(bytes) >= 8 {
		bits := binary.LittleEndian.Uint64(bytes) >> shift
		if len(bytes) > 8 {
			bits |= uint64(bytes[8]) << (Word - shift)
		}
		return bits & wanted
	}
	var bits uint64
	for i, b := range bytes {
		bits |= uint64(b) << (8 * i)
	}
	return bits >> shift & wanted
}

// fours holds the flags of every four bits.
var fours = [16][4]uint16{
	{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
	{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
}

// Spread sets a flag, 0 or 1, for each of count bits from the first on. It needs room for
// a multiple of 16 flags, and reports whether any is set.
func Spread(flags []uint16, bitmap []byte, first, count int) (anySet bool) {
	for done := 0; done < count; done += Word {
		n := min(Word, count-done)
		bits := At(bitmap, first+done, n)
		anySet = anySet || bits != 0
		for i := 0; i < n; i += 16 {
			sixteen := (*[16]uint16)(flags[done+i:])
			*(*[4]uint16)(sixteen[0:]) = fours[bits&15]
			*(*[4]uint16)(sixteen[4:]) = fours[bits>>4&15]
			*(*[4]uint16)(sixteen[8:]) = fours[bits>>8&15]
			*(*[4]uint16)(sixteen[12:]) = fours[bits>>12&15]
			bits >>= 16
		}
	}
	return anySet
}

// collect returns a bit for each of eight flags. Each term of the factor shifts all
// eight, and the copies that are not wanted land apart from those that are.
func collect(flags []uint8) byte {
	return byte(binary.LittleEndian.Uint64(flags) * 0x0102040810204080 >> 56)
}

// Collect sets a bit for each flag, from the first of the bitmap on, and leaves the bits after them as they are.
// A flag is 0 or 1, and negated says that 0 sets its bit.
func Collect(bitmap []byte, flags []uint8, negated bool) {
	var flip byte
	if negated {
		flip = 0xff
	}
	whole := len(flags) / 8
	for i := range bitmap[:whole] {
		bitmap[i] = collect(flags[8*i:8*i+8]) ^ flip
	}
	if rest := flags[8*whole:]; len(rest) > 0 {
		var last [8]uint8
		written := byte(1)<<copy(last[:], rest) - 1
		bitmap[whole] = bitmap[whole]&^written | (collect(last[:])^flip)&written
	}
}

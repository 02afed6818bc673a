package formula

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/bitmap"
)

// Column is a parameter or a result of a formula, for all elements of a call.
type Column struct {
	base unsafe.Pointer
	// length counts elements. Each has size bytes, and holds so many numbers.
	length, size, numbers int

	isMask bool
	mask   mth.Mask
}

// Slice returns the column of a slice, each of whose elements holds so many numbers of one type.
func Slice[T any](s []T, numbers int) Column {
	return Column{base: unsafe.Pointer(unsafe.SliceData(s)), length: len(s), size: int(unsafe.Sizeof(s[0])), numbers: numbers}
}

// Bools returns the column of a mask.
func Bools(m mth.Mask) Column {
	return Column{length: m.Len(), numbers: 1, isMask: true, mask: m}
}

// isPlain reports whether a kernel can use the column where it is.
func (c *Column) isPlain() bool { return !c.isMask && c.numbers == 1 }

// Reading and writing go through integers, since a float's bits must not change on the way.
type word interface{ uint32 | uint64 }

// numbersOf returns all numbers of a column that is no mask.
func numbersOf[W word](c *Column) []W { return unsafe.Slice((*W)(c.base), c.length*c.numbers) }

func (c *Column) isWide() bool { return c.size == 8*c.numbers }

// row is one number of each of some elements, side by side as a kernel wants them. A bool is a uint16, 0 or 1.
type row []uint64

func lanesOf[W uint16 | word](r row) []W {
	return unsafe.Slice((*W)(unsafe.Pointer(unsafe.SliceData(r))), len(r))
}

// load copies one number of the elements from the first on to a row.
func (c *Column) load(r row, number, first int) {
	switch {
	case c.isMask:
		bitmap.Spread(lanesOf[uint16](r), c.mask.Bits, c.mask.Offset+first, len(r))
	case c.isWide():
		loadStrided(lanesOf[uint64](r), numbersOf[uint64](c)[first*c.numbers+number:], c.numbers)
	default:
		loadStrided(lanesOf[uint32](r), numbersOf[uint32](c)[first*c.numbers+number:], c.numbers)
	}
}

func loadStrided[W word](lanes, numbers []W, stride int) {
	for i := range lanes {
		lanes[i] = numbers[i*stride]
	}
}

// store is the inverse of load, for the lanes from one up to another.
func (c *Column) store(r row, number, first, from, to int) {
	switch start := (first+from)*c.numbers + number; {
	case c.isMask:
		storeBits(r, c.mask, first, from, to)
	case c.isWide():
		storeStrided(numbersOf[uint64](c)[start:], lanesOf[uint64](r)[from:to], c.numbers)
	default:
		storeStrided(numbersOf[uint32](c)[start:], lanesOf[uint32](r)[from:to], c.numbers)
	}
}

func storeStrided[W word](numbers, lanes []W, stride int) {
	for i, lane := range lanes {
		numbers[i*stride] = lane
	}
}

// gather copies one number of the listed elements to a row.
func (c *Column) gather(r row, number int, elements []uint64) {
	switch {
	case c.isMask:
		gatherBits(lanesOf[uint16](r), c.mask, elements)
	case c.isWide():
		gatherNumbers(lanesOf[uint64](r), numbersOf[uint64](c)[number:], uint64(c.numbers), elements)
	default:
		gatherNumbers(lanesOf[uint32](r), numbersOf[uint32](c)[number:], uint64(c.numbers), elements)
	}
}

func gatherNumbers[W word](lanes, numbers []W, stride uint64, elements []uint64) {
	lanes = lanes[:len(elements)]
	for i, element := range elements {
		lanes[i] = numbers[element*stride]
	}
}

// scatter is the inverse of gather, for the lanes from one on.
func (c *Column) scatter(r row, number int, elements []uint64, from int, where mth.Mask) {
	switch {
	case c.isMask:
		scatterBits(c.mask, lanesOf[uint16](r)[from:], elements[from:], where)
	case c.isWide():
		scatterNumbers(numbersOf[uint64](c)[number:], lanesOf[uint64](r)[from:], uint64(c.numbers), elements[from:])
	default:
		scatterNumbers(numbersOf[uint32](c)[number:], lanesOf[uint32](r)[from:], uint64(c.numbers), elements[from:])
	}
}

func scatterNumbers[W word](numbers, lanes []W, stride uint64, elements []uint64) {
	lanes = lanes[:len(elements)]
	for i, element := range elements {
		numbers[element*stride] = lanes[i]
	}
}

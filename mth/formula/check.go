package formula

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/mth"
)

// Len returns the number of elements of a call: the length of its slices, or else
// of its first mask that has one. It panics if a column does not have that many.
func Len(name string, columns []Column) int {
	n, hasSlice := math.MaxInt, false
	for i := range columns {
		c := &columns[i]
		switch {
		case c.isMask && n == math.MaxInt, !c.isMask && !hasSlice:
			n, hasSlice = c.length, !c.isMask
		case !c.isMask && c.length != n:
			refuse(name, "the slices differ in length", columns)
		}
	}
	if len(columns) == 0 {
		return 0
	}
	if n == math.MaxInt {
		panic(name + ": no slice or mask gives the number of elements")
	}
	for i := range columns {
		if columns[i].isMask {
			checkCovers(name, columns[i].mask, n)
		}
	}
	return n
}

func refuse(name, problem string, columns []Column) {
	var lengths []string
	for i := range columns {
		if !columns[i].isMask {
			lengths = append(lengths, strconv.Itoa(columns[i].length))
		}
	}
	if lengths != nil {
		problem += " (lengths " + strings.Join(lengths, ", ") + ")"
	}
	panic(name + ": " + problem)
}

func checkCovers(name string, m mth.Mask, n int) {
	if m.Len() < n {
		panic(fmt.Sprintf("%s: the mask covers %d elements from its offset %d, and the call has %d", name, m.Len(), m.Offset, n))
	}
}

// span is where some data lies. Spans that are compared are taken with no call
// between them that could move the stack.
type span struct{ start, end uintptr }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

func spanAt(p unsafe.Pointer, bytes int) span { return span{uintptr(p), uintptr(p) + uintptr(bytes)} }

// extent returns the first byte of a column of n elements, and its number of bytes.
func (c *Column) extent(n int) (start unsafe.Pointer, bytes int) {
	if !c.isMask {
		return c.base, n * c.size
	}
	if c.mask.Bits == nil {
		return nil, 0
	}
	return unsafe.Pointer(&c.mask.Bits[c.mask.Offset/8]), (c.mask.Offset%8 + n + 7) / 8
}

// meets reports whether two columns share a byte, and whether they are the same.
func (c *Column) meets(other *Column, n int) (overlap, same bool) {
	start, bytes := c.extent(n)
	otherStart, otherBytes := other.extent(n)
	same = start == otherStart && c.size == other.size && c.mask.Offset%8 == other.mask.Offset%8
	return spanAt(start, bytes).overlaps(spanAt(otherStart, otherBytes)), same
}

func (f *Formula) checkDestinations(name string, columns []Column, uniforms []unsafe.Pointer, where mth.Mask, n int) {
	if n == 0 {
		return
	}
	for i := range f.spec.Results {
		dst := &columns[i]
		if dst.isMask {
			checkDestinationMask(name, dst, where, n)
		}
		for j := i + 1; j < len(columns); j++ {
			switch overlap, same := dst.meets(&columns[j], n); {
			case overlap && j < f.spec.Results:
				refuse(name, "the destinations overlap", columns)
			case overlap && !same:
				refuse(name, "a destination overlaps another column without being the same", columns)
			}
		}
		start, bytes := dst.extent(n)
		for j := range f.spec.Uniforms {
			if f.spec.Uniforms[j].overlaps(uniforms[j], start, bytes) {
				refuse(name, "a destination overlaps a uniform or a package variable that the formula reads", columns)
			}
		}
	}
}

func checkDestinationMask(name string, dst *Column, where mth.Mask, n int) {
	selection := Bools(where)
	switch {
	case dst.mask.Bits == nil:
		panic(name + ": a destination mask has no bits; make it with mth.NewMask")
	case dst.mask.Offset%8 != 0:
		panic(fmt.Sprintf("%s: a destination mask must start on a byte, and its offset is %d", name, dst.mask.Offset))
	}
	if overlap, same := dst.meets(&selection, n); overlap && !same {
		panic(name + ": a destination overlaps the mask without being the same")
	}
}

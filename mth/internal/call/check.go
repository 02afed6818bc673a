package call

import (
	"fmt"
	"strconv"
	"strings"
)

// Mask is mth.Mask, which this package cannot import.
type Mask struct {
	Bits   []byte
	Offset int
	// Len is the elements that Bits cover, unless they are nil.
	Len int
}

func (m Mask) selects(i int) bool {
	bit := uint(m.Offset) + uint(i)
	return m.Bits == nil || m.Bits[bit/8]>>(bit%8)&1 != 0
}

// span is where a slice lies. The spans of one call are taken together, with
// no function call between them that could move the stack.
type span struct {
	start, end uintptr
	length     int
}

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// check panics unless each input has the length of dst, and either is dst or
// lies apart from it.
func (site Site) check(dst span, inputs ...span) {
	for _, x := range inputs {
		if x.length != dst.length || x != dst && x.overlaps(dst) {
			site.refuse(dst, inputs)
		}
	}
}

func (site Site) refuse(dst span, inputs []span) {
	problem, lengths := "a destination overlaps another slice without being the same", []string{strconv.Itoa(dst.length)}
	for _, x := range inputs {
		lengths = append(lengths, strconv.Itoa(x.length))
		if x.length != dst.length {
			problem = "the slices differ in length"
		}
	}
	panic(fmt.Sprintf("%s: %s (lengths %s)", site.Name, problem, strings.Join(lengths, ", ")))
}

func (site Site) checkApart(first, second span) {
	if first.overlaps(second) {
		panic(fmt.Sprintf("%s: the destinations overlap (lengths %d, %d)", site.Name, first.length, second.length))
	}
}

func (site Site) checkMask(m Mask, n int) {
	if m.Bits != nil && m.Len < n {
		site.refuseMask(m.Len, m.Offset, n)
	}
}

func (site Site) refuseMask(covered, offset, n int) {
	panic(fmt.Sprintf("%s: the mask covers %d elements from its offset %d, and the slices have %d", site.Name, covered, offset, n))
}

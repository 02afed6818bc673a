package call

import (
	"bytes"
	"fmt"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/bitmap"
)

// flagCount is how many elements a kernel compares or selects at a time. Their flags are on the stack.
const flagCount = 1024

// Side is an operand that is a slice, or one value for all elements.
type Side[T abi.Float] struct {
	elements []T
	value    T
	isValue  bool
}

// Each returns the side of a slice.
func Each[T abi.Float](x []T) Side[T] { return Side[T]{elements: x} }

// One returns the side of one value.
func One[T abi.Float](x T) Side[T] { return Side[T]{value: x, isValue: true} }

func (s *Side[T]) at(i int) T {
	if s.isValue {
		return s.value
	}
	return s.elements[i]
}

// part returns n elements from the first on.
func (s Side[T]) part(first, n int) Side[T] {
	if !s.isValue {
		s.elements = s.elements[first:][:n]
	}
	return s
}

// operand may need a block to repeat the value in.
func (s *Side[T]) operand(block *[abi.MaxBlock]T, n int) abi.Operand {
	if s.isValue {
		return repeated(block, s.value, n)
	}
	return operand(s.elements)
}

type comparer[E abi.Float] = abi.Kernel[func(E, E) uint8, func(E, E) (uint8, bool)]

// compare needs at least one side to be a slice.
func compare[E, T abi.Float](k *comparer[E], flags []uint8, x, y Side[T]) {
	var block [abi.MaxBlock]T
	r := runner{loop: k.Loop, n: len(flags)}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(flags), x.operand(&block, r.n), y.operand(&block, r.n)
	for r.next() {
		flags[r.lane] = k.Lane(E(x.at(r.lane)), E(y.at(r.lane)))
	}
}

// Compare selects in dst the elements for which f holds, or if negated is set those for which it does not.
func Compare[E, T abi.Float](f *abi.Binary[E, E, uint8], site Site, dst Mask, x, y Side[T], negated bool) {
	n := max(len(x.elements), len(y.elements))
	if !x.isValue && !y.isValue && len(x.elements) != len(y.elements) {
		site.refuse(spanOf(x.elements), []span{spanOf(y.elements)})
	}
	if n == 0 {
		return
	}
	site.checkDestinationMask(dst, n)
	bits := dst.Bits[dst.Offset/8:]
	abi.RaceRead(x.elements)
	abi.RaceRead(y.elements)
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var buffer [flagCount]uint8
	for first := 0; first < n; first += flagCount {
		flags := buffer[:min(flagCount, n-first)]
		compare(k, flags, x.part(first, len(flags)), y.part(first, len(flags)))
		bitmap.Collect(bits[first/8:], flags, negated)
	}
}

// checkDestinationMask panics unless n elements can be written to m. It must start
// on a byte, so that calls on neighbouring elements share none.
func (site Site) checkDestinationMask(m Mask, n int) {
	switch {
	case m.Bits == nil:
		panic(site.Name + ": a destination mask has no bits; make it with NewMask")
	case m.Offset%8 != 0:
		panic(fmt.Sprintf("%s: a destination mask must start on a byte, and its offset is %d", site.Name, m.Offset))
	}
	site.checkMask(m, n)
}

type selector[E abi.Float] = abi.Kernel[func(E, E, uint16) E, func(E, E, uint16) (E, bool)]

// choose takes up to flagCount elements, whose bits start at the first of the mask. It reports whether any is selected.
func choose[E, T abi.Float](k *selector[E], flags *[flagCount]uint16, dst, x []T, y Side[T], mask Mask, first int) bool {
	anySelected := bitmap.Spread(flags[:], mask.Bits, mask.Offset+first, len(dst))
	var block [abi.MaxBlock]T
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments = operand(dst), [...]abi.Operand{operand(x), y.operand(&block, r.n), operand(flags[:])}
	for r.next() {
		dst[r.lane] = T(k.Lane(E(x[r.lane]), E(y.at(r.lane)), flags[r.lane]))
	}
	return anySelected
}

// Select sets dst[i] to x[i] where the mask selects i, and to y[i] elsewhere.
func Select[E, T abi.Float](f *abi.Ternary[E, E, uint16, E], site Site, dst, x, y []T, mask Mask) {
	site.check(spanOf(dst), spanOf(x), spanOf(y))
	site.checkMask(mask, len(dst))
	touches(dst, x, Mask{})
	abi.RaceRead(y)
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var flags [flagCount]uint16
	for first := 0; first < len(dst); first += flagCount {
		n := min(flagCount, len(dst)-first)
		choose(k, &flags, dst[first:][:n], x[first:][:n], Each(y).part(first, n), mask, first)
	}
}

// EachSelection passes x to use a part at a time, with the filler in the place of each
// element that is not selected. It leaves out the parts that hold nothing else.
func EachSelection[E, T abi.Float](f *abi.Ternary[E, E, uint16, E], site Site, x []T, mask Mask, filler T, use func(part []T)) {
	site.checkMask(mask, len(x))
	for i := 0; abi.RaceEnabled && i < len(x); i++ {
		if mask.selects(i) {
			abi.RaceRead(x[i : i+1])
		}
	}
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var flags [flagCount]uint16
	var buffer [flagCount]T
	for first := 0; first < len(x); first += flagCount {
		n := min(flagCount, len(x)-first)
		if choose(k, &flags, buffer[:n], x[first:][:n], One(filler), mask, first) {
			use(abi.Hide(&buffer)[:n])
		}
	}
}

// ReduceSelected is Reduce for the elements that the mask selects.
func ReduceSelected[E, T abi.Float](f *abi.Binary[E, E, E], selection *abi.Ternary[E, E, uint16, E], site Site, identity E, x []T, mask Mask) T {
	k := cyclingKernel(f, site)
	var partial Block[E]
	partial.Fill(identity)
	EachSelection(selection, site, x, mask, T(identity), func(part []T) { accumulate(k, &partial, part) })
	return T(fold(k, &partial, len(x)))
}

// Locate returns the first index of what Reduce gives, which must be an element, or -1 if there is none.
func Locate[E, T abi.Float](f *abi.Binary[E, E, E], identical *abi.Binary[E, E, uint8], site Site, identity E, x []T) int {
	// Only the stretch that holds the result is read twice, and that from the cache.
	const stretch = 8 * flagCount
	combine, same := cyclingKernel(f, site), &identical.Kernels[bind.Kernel(identical.ID, site.Shape, site.Mode)]
	best, from := identity, 0
	for first := 0; first < len(x); first += stretch {
		if next := combine.Lane(best, E(Reduce(f, site, identity, x[first:min(len(x), first+stretch)]))); same.Lane(next, best) == 0 {
			best, from = next, first
		}
	}
	var buffer [flagCount]uint8
	for ; from < len(x); from += flagCount {
		flags := buffer[:min(flagCount, len(x)-from)]
		compare(same, flags, Each(x[from:][:len(flags)]), One(T(best)))
		if i := bytes.IndexByte(flags, 1); i >= 0 {
			return from + i
		}
	}
	return -1
}

// MapScaled sets dst[i] = f(alpha, x[i], y[i]).
func MapScaled[E, T abi.Float](f *abi.Ternary[E, E, E, E], site Site, dst, y []T, alpha E, x []T) {
	site.check(spanOf(dst), spanOf(y), spanOf(x))
	touches(dst, x, Mask{})
	abi.RaceRead(y)
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var block [abi.MaxBlock]E
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments = operand(dst), [...]abi.Operand{repeated(&block, alpha, r.n), operand(x), operand(y)}
	for r.next() {
		dst[r.lane] = T(k.Lane(alpha, E(x[r.lane]), E(y[r.lane])))
	}
}

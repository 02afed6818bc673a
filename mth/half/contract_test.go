package half_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/half"
)

// The long ones pass a mixed FMA's block and a kernel's chunk.
func lengths() []int {
	if testing.Short() {
		return []int{1, 7, 29, 83}
	}
	all := []int{511, 512, 513, 1029, 4096 + 77}
	for n := range 2*64 + 34 {
		all = append(all, n)
	}
	return all
}

func TestEveryLengthBetweenGuardsAndInPlace(t *testing.T) {
	const margin, filler = 64, 0xa5
	longest := slices.Max(lengths())
	var regions [4]guard.Region
	for i := range regions {
		regions[i] = guard.New(4*longest + margin)
	}
	forEach(t, everything(), func(t *testing.T, s subject) {
		all := random(s.arguments(), longest)
		for turn, n := range lengths() {
			for _, atEnd := range []bool{false, true} {
				// On its other side, a column has a margin in place of a guard.
				var c []column
				var margins [][]byte
				for i, width := range s.widths {
					room := guard.Slice[byte](regions[i], width*n+margin, atEnd)
					bytes, rest := room[:width*n], room[width*n:]
					if atEnd {
						rest, bytes = room[:margin], room[margin:]
					}
					copy(rest, slices.Repeat([]byte{filler}, margin))
					c, margins = append(c, column{bytes, width}), append(margins, rest)
				}
				s.checkTo(t, s.load(c, all[:n]), s.scalar)
				// The pairs of a result and an argument take turns.
				dst, argument := turn%s.results, s.results+turn%len(s.arguments())
				if c[dst].width == c[argument].width {
					c[dst] = c[argument]
					s.checkTo(t, c, s.scalar)
				}
				if slices.ContainsFunc(slices.Concat(margins...), func(b byte) bool { return b != filler }) {
					t.Fatalf("wrote outside %d elements", n)
				}
			}
		}
	})
}

func TestOneSliceForEveryOperand(t *testing.T) {
	forEach(t, everything(), func(t *testing.T, s subject) {
		if s.results == 1 && slices.Min(s.widths) == slices.Max(s.widths) {
			c := s.load(s.newColumns(77), random(s.arguments(), 77))
			s.checkTo(t, slices.Repeat(c[1:2], len(c)), s.scalar)
		}
		s.to(s.newColumns(0))
	})
}

// refuses checks that a call panics with all the words, and leaves its columns alone.
func refuses(t *testing.T, s subject, c []column, words ...string) {
	t.Helper()
	var operands [][]byte
	for _, operand := range c {
		operands = append(operands, operand.bytes)
	}
	testkit.Refuses(t, func() { s.to(c) }, append(words, "half."+s.name+"To:"), operands...)
}

func TestBadSlicesPanicBeforeAnyWrite(t *testing.T) {
	n := testkit.Effort(600, 20)
	forEach(t, everything(), func(t *testing.T, s subject) {
		good := s.load(s.newColumns(n), random(s.arguments(), n))
		for i, operand := range good {
			c := slices.Clone(good)
			c[i].bytes = operand.bytes[:operand.width*(n-1)]
			refuses(t, s, c, "differ in length", fmt.Sprint(n), fmt.Sprint(n-1))
			for dst := range min(i, s.results) {
				// Only the last element of the destination is shared.
				c, shared := slices.Clone(good), make([]byte, 8*n)
				end := c[dst].width * n
				c[dst].bytes, c[i].bytes = shared[:end], shared[end-4:][:operand.width*n]
				refuses(t, s, c, "overlap")
				if c[dst].width != operand.width {
					c[i].bytes = shared[:operand.width*n]
					refuses(t, s, c, "overlap")
				}
			}
		}
	})
}

func TestBadControlsPanic(t *testing.T) {
	const unknown = 2 * half.Clamp
	for words, subjects := range map[string][]subject{
		"unknown modifiers 0x80": slices.Concat(mixedTo[float32](unknown|half.NegX), packed([3]half.Selector{}, unknown)),
		"unknown selector 3":     slices.Concat(packed([3]half.Selector{3, 0, 0}, 0), packed([3]half.Selector{0, 3, 0}, 0), packed([3]half.Selector{0, 0, 3}, 0)),
	} {
		for _, s := range subjects {
			refuses(t, s, s.load(s.newColumns(9), random(s.arguments(), 9)), words)
			func() {
				defer func() {
					if got, want := fmt.Sprint(recover()), "half."+s.name+": "+words; got != want {
						t.Errorf("the panic is %q, want %q", got, want)
					}
				}()
				s.scalar(inputs{})
			}()
		}
	}
}

func TestNoCallAllocates(t *testing.T) {
	forEach(t, everything(), func(t *testing.T, s subject) {
		c := s.newColumns(70)
		if n := testing.AllocsPerRun(2, func() { s.to(c); s.scalar(inputs{}) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestStackArraysStayOnTheStack(t *testing.T) {
	if n := testing.AllocsPerRun(2, func() {
		var (
			h [9]half.Float16
			f [9]float32
			n [9]int16
			u [9]uint16
			b [9]half.BFloat16
			w [9]uint32
			d [9]float64
		)
		half.FromFloat32To(h[:], f[:])
		half.Float32To(f[:], h[:])
		half.BFloat16FromFloat32To(b[:], f[:])
		half.Float32FromBFloat16To(f[:], b[:])
		half.FromFloat64To(h[:], d[:])
		half.BFloat16FromFloat64To(b[:], d[:])
		half.FromInt16To(h[:], n[:])
		half.Int16To(n[:], h[:])
		half.FromUint16To(h[:], u[:])
		half.Uint16To(u[:], h[:])
		half.LdexpTo(h[:], h[:], n[:])
		half.ExpTo(h[:], h[:])
		half.AddTo(h[:], h[:], h[:])
		half.FMATo(h[:], h[:], h[:], h[:])
		half.FrexpTo(h[:], n[:], h[:])
		half.IntMinTo(n[:], n[:], n[:])
		half.MixedFMATo(f[:], h[:], f[:], f[:], half.NegY)
		half.MixHiTo(w[:], w[:], w[:], w[:], [3]half.Selector{half.Low}, half.Clamp)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

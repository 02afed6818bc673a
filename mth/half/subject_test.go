package half_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/half"
)

type (
	// inputs is the bits of the arguments, and last those that dst had.
	inputs  [4]uint32
	outputs [2]uint32
	model   func(inputs) outputs
)

const oldDst = 3

type element interface {
	~int16 | ~uint16 | ~uint32 | ~float32
}

// column is a slice of any element type.
type column struct {
	bytes []byte
	width int
}

func newColumn(width, n int) column { return column{make([]byte, width*n), width} }

func (c column) len() int { return len(c.bytes) / c.width }

func (c column) get(i int) uint32 {
	if c.width == 2 {
		return uint32(binary.NativeEndian.Uint16(c.bytes[2*i:]))
	}
	return binary.NativeEndian.Uint32(c.bytes[4*i:])
}

func (c column) set(i int, bits uint32) {
	if c.width == 2 {
		binary.NativeEndian.PutUint16(c.bytes[2*i:], uint16(bits))
	} else {
		binary.NativeEndian.PutUint32(c.bytes[4*i:], bits)
	}
}

func view[T element](c column) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(c.bytes))), c.len())
}

func widthOf[T element]() int { return int(unsafe.Sizeof(T(0))) }

func fromBits[T element](bits uint32) T {
	if short := uint16(bits); widthOf[T]() == 2 {
		return *(*T)(unsafe.Pointer(&short))
	}
	return *(*T)(unsafe.Pointer(&bits))
}

func bitsOf[T element](x T) uint32 {
	if widthOf[T]() == 2 {
		return uint32(*(*uint16)(unsafe.Pointer(&x)))
	}
	return *(*uint32)(unsafe.Pointer(&x))
}

// subject is both forms of an operation, and what they must give.
type subject struct {
	name, variant string // the name of the To form lacks its suffix
	results       int
	widths        []int // of the results, then the arguments
	to            func(c []column)
	scalar, want  model
}

func unary[D, X element](name string, to func([]D, []X), scalar func(X) D, want model) subject {
	return subject{
		name: name, results: 1, widths: []int{widthOf[D](), widthOf[X]()}, want: want,
		to:     func(c []column) { to(view[D](c[0]), view[X](c[1])) },
		scalar: func(in inputs) outputs { return outputs{bitsOf(scalar(fromBits[X](in[0])))} },
	}
}

func dyadic[X, Y element](name string, to func([]X, []X, []Y), scalar func(X, Y) X, want model) subject {
	return subject{
		name: name, variant: fmt.Sprintf("%T", X(0)), results: 1, widths: []int{2, 2, 2}, want: want,
		to:     func(c []column) { to(view[X](c[0]), view[X](c[1]), view[Y](c[2])) },
		scalar: func(in inputs) outputs { return outputs{bitsOf(scalar(fromBits[X](in[0]), fromBits[Y](in[1])))} },
	}
}

func ternary[D, X, Y, Z element](name string, to func([]D, []X, []Y, []Z), scalar func(X, Y, Z) D, want model) subject {
	return subject{
		name: name, results: 1, widths: []int{widthOf[D](), widthOf[X](), widthOf[Y](), widthOf[Z]()}, want: want,
		to: func(c []column) { to(view[D](c[0]), view[X](c[1]), view[Y](c[2]), view[Z](c[3])) },
		scalar: func(in inputs) outputs {
			return outputs{bitsOf(scalar(fromBits[X](in[0]), fromBits[Y](in[1]), fromBits[Z](in[2])))}
		},
	}
}

func frexp() subject {
	return subject{
		name: "Frexp", results: 2, widths: []int{2, 2, 2}, want: frexpModel,
		to: func(c []column) { half.FrexpTo(view[half.Float16](c[0]), view[int16](c[1]), view[half.Float16](c[2])) },
		scalar: func(in inputs) outputs {
			frac, exp := half.Frexp(half.Float16(in[0]))
			return outputs{bitsOf(frac), bitsOf(exp)}
		},
	}
}

func (s subject) arguments() []int { return s.widths[s.results:] }

func (s subject) newColumns(n int) (c []column) {
	for _, width := range s.widths {
		c = append(c, newColumn(width, n))
	}
	return c
}

// row returns the inputs at an index.
func (s subject) row(c []column, i int) (in inputs) {
	for j, argument := range c[s.results:] {
		in[j] = argument.get(i)
	}
	in[oldDst] = c[0].get(i)
	return in
}

// load puts the inputs in the columns, and returns those.
func (s subject) load(c []column, all []inputs) []column {
	for i, in := range all {
		c[0].set(i, in[oldDst])
		for j, argument := range c[s.results:] {
			argument.set(i, in[j])
		}
	}
	return c
}

// checkTo runs the To form, and compares its results with those of want.
func (s subject) checkTo(t *testing.T, c []column, want model) {
	t.Helper()
	before := slices.Clone(c)
	for i := range before {
		before[i].bytes = slices.Clone(c[i].bytes)
	}
	s.to(c)
	for i := range c[0].len() {
		var got outputs
		for j := range s.results {
			got[j] = c[j].get(i)
		}
		if in := s.row(before, i); got != want(in) {
			t.Fatalf("%sTo %s: element %d of %d, of %#x, is %#x, want %#x", s.name, s.variant, i, c[0].len(), in, got, want(in))
		}
	}
	for i := s.results; i < len(c); i++ {
		written := slices.ContainsFunc(c[:s.results], func(dst column) bool { return unsafe.SliceData(dst.bytes) == unsafe.SliceData(c[i].bytes) })
		if !written && !slices.Equal(c[i].bytes, before[i].bytes) {
			t.Fatalf("%sTo %s changed operand %d", s.name, s.variant, i)
		}
	}
}

// check tries the inputs on the To form, and every so many on the scalar form.
func (s subject) check(t *testing.T, all []inputs) {
	t.Helper()
	s.checkTo(t, s.load(s.newColumns(len(all)), all), s.want)
	for i := 0; i < len(all); i += testkit.Effort(1, 61) {
		if got, want := s.scalar(all[i]), s.want(all[i]); got != want {
			t.Fatalf("%s %s of %#x is %#x, want %#x", s.name, s.variant, all[i], got, want)
		}
	}
}

func forEach(t *testing.T, subjects []subject, test func(*testing.T, subject)) {
	for _, s := range subjects {
		t.Run(s.name+"/"+s.variant, func(t *testing.T) { test(t, s) })
	}
}

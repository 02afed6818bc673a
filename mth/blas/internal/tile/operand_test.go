package tile_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

var (
	random  = rand.New(rand.NewPCG(1, 2))
	regions = [...]guard.Region{guard.New(1 << 21), guard.New(1 << 21), guard.New(1 << 21)}
)

func coin() bool { return random.IntN(2) == 0 }

// operand is a matrix of random elements and strides against a guard page. The
// gaps between its rows are random too.
type operand[T comparable] struct {
	data            []T
	row, col, panel int
	// at finds an element, and want is what data should hold.
	at   func(i, j int) int
	want []T
}

func (o *operand[T]) fill(region, m, n int, element func() T) *operand[T] {
	size := 0
	for i := 0; i < m && n > 0; i++ {
		size = max(size, o.at(i, n-1)+1)
	}
	o.data = guard.Slice[T](regions[region], size, coin())
	for i := range o.data {
		o.data[i] = element()
	}
	o.want = slices.Clone(o.data)
	return o
}

// newMatrix returns an m×n operand, which may be in panels unless width is 0.
func newMatrix[T comparable](region, m, n, width int, element func() T) *operand[T] {
	o := &operand[T]{row: n + random.IntN(3)}
	o.at = func(i, j int) int { return i*o.row + j }
	if width > 0 && coin() {
		o.row, o.panel = width, max(m, 1)*width+random.IntN(3)
		o.at = func(i, j int) int { return j/width*o.panel + i*o.row + j%width }
	}
	return o.fill(region, m, n, element)
}

func newLeft[T comparable](region, m, k, height int, element func() T) *operand[T] {
	o := &operand[T]{row: k + random.IntN(3), col: 1}
	o.at = func(i, l int) int { return i*o.row + l*o.col }
	switch random.IntN(3) {
	case 0:
		o.row, o.col = 1, m+random.IntN(3)
	case 1:
		o.row, o.col, o.panel = 1, height, k*height+1
		o.at = func(i, l int) int { return i/height*o.panel + i%height + l*height }
	}
	return o.fill(region, m, k, element)
}

func (o *operand[T]) matrix() tile.Matrix[T] {
	return tile.Matrix[T]{Data: o.data, Row: o.row, Panel: o.panel}
}

func (o *operand[T]) left() tile.Left[T] {
	return tile.Left[T]{Data: o.data, Row: o.row, Col: o.col, Panel: o.panel}
}

// get and set work on the expected elements.
func (o *operand[T]) get(i, j int) T    { return o.want[o.at(i, j)] }
func (o *operand[T]) set(i, j int, x T) { o.want[o.at(i, j)] = x }

// expect sets all m×n expected elements.
func (o *operand[T]) expect(m, n int, element func(i, j int) T) {
	for i := range m {
		for j := range n {
			o.set(i, j, element(i, j))
		}
	}
}

// verify compares the bits of the elements, and of the gaps.
func (o *operand[T]) verify(t *testing.T, sizes ...int) {
	t.Helper()
	bits := func(s []T) string {
		return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
	}
	if bits(o.data) == bits(o.want) {
		return
	}
	for i := range o.data {
		if bits(o.data[i:i+1]) != bits(o.want[i:i+1]) {
			t.Fatalf("%T, sizes %s, row %d, panel %d: index %d holds %v, want %v", o.data, fmt.Sprint(sizes), o.row, o.panel, i, o.data[i], o.want[i])
		}
	}
}

// eachEdge calls f with every height and width of an edge tile, alone and after
// a whole tile. With -short it keeps each height for every size of vector.
func eachEdge(rows, cols int, f func(m, n int)) {
	for n := 1; n <= 2*cols+1; n++ {
		for m := 1; m <= 2*rows+1; m++ {
			if !testing.Short() || m <= rows && n&(n+1) == 0 && n < cols || m == 1+n%(2*rows+1) {
				f(m, n)
			}
		}
	}
}

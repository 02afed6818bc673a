package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// UpdateRows sets each element of a rows×cols matrix x to f of it and of y's.
// It checks no overlap, and costs less for each row than Map2.
func UpdateRows[E abi.Float](f *abi.Binary[E, E, E], site Site, rows, cols int, x []E, xStride int, y []E, yStride int) {
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: cols}
	for i := range rows {
		x, y := x[i*xStride:][:cols], y[i*yStride:][:cols]
		touches(x, y, Mask{})
		r.Pos, r.Results[0], r.Arguments[0], r.Arguments[1] = 0, operand(x), operand(x), operand(y)
		for r.next() {
			x[r.lane] = k.Lane(x[r.lane], y[r.lane])
		}
	}
}

// Overlap reports whether two slices share memory, and whether they are the same.
func Overlap[T, U abi.Number](x []T, y []U) (overlap, same bool) {
	first, second := spanOf(x), spanOf(y)
	return len(x) > 0 && len(y) > 0 && first.overlaps(second), first == second
}

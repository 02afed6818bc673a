package blas

import (
	"github.com/mthintrin/mthintrin/mth/blas/internal/matvec"
	"github.com/mthintrin/mthintrin/mth/half"
)

// runOneRow computes product i of a batch whose A has one row, or returns false. Each
// weight is then used once, so the kernels read B as it lies, even in float16.
func (f *fusedProduct[A, B, S, C]) runOneRow(i int) bool {
	if f.K == 0 || f.alpha == 0 || f.a.Planes.Pad != 0 || f.b.Planes.Pad != 0 {
		return false
	}
	a, finish := f.a.inBatch(i), f.finish
	finish.bias, finish.c = finish.bias.inBatch(i), finish.c.inBatch(i)
	room, buffer := matvec.Borrow[float32](f.N + f.K)
	defer buffer.Release()
	sums, x := room[:f.N], room[f.N:]
	if a.Transposed {
		for l := range x {
			loadRow(x[l:l+1], a.row(l, 0, 1))
		}
	} else {
		loadRow(x, a.row(0, 0, f.K))
	}

	p := matvec.Product[float32, float32]{Outputs: f.N, Terms: f.K, Alpha: f.alpha, Stride: f.b.Stride, Transposed: !f.b.Transposed}
	p.X, p.Y = matvec.VectorOf(x, f.K, 1), matvec.VectorOf(sums, f.N, 1)
	switch weights := any(f.b.inBatch(i).Data).(type) {
	case []float32:
		p.A = weights
	case []half.Float16:
		p.Halves = weights
	}
	if !p.Run() {
		return false
	}
	finish.Finish(sums, f.N, 0, 0, 1, f.N)
	return true
}

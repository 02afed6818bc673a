package tile

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// MultiplySmall is Multiply, with the same bits, for matrices that fit the first-level cache, have
// elements, and are not in panels. Multiply's checks and layers of calls would take as long as
// the smallest products. So this one method trusts its caller that the slices are long enough.
func (t Kernels[T]) MultiplySmall(m, n, k int, alpha T, a *Left[T], b *Matrix[T], beta T, c *Matrix[T]) {
	if t.code == &portable {
		multiply(m, n, k, alpha, *a, *b, beta, *c)
		return
	}
	size, height := int(unsafe.Sizeof(alpha)), t.code.Rows
	var job abi.Tile
	job.K, job.Width, job.PanelWidth, job.Alpha, job.Beta = k, n*size, t.code.Cols*size, bitsOf(alpha), bitsOrZero(beta)
	job.A.Row, job.Step = a.Row*size, a.Col*size
	job.B.Base, job.B.Row, job.B.Panel = unsafe.Pointer(&b.Data[0]), b.Row*size, job.PanelWidth
	job.C.Row, job.C.Panel, job.Old.Row = c.Row*size, job.PanelWidth, c.Row*size
	for i := 0; i < m; i += height {
		strip := unsafe.Pointer(&c.Data[i*c.Row])
		job.M, job.A.Base, job.C.Base, job.Old.Base = min(height, m-i), unsafe.Pointer(&a.Data[i*a.Row]), strip, strip
		t.code.Multiply(abi.Hide(&job))
	}
}

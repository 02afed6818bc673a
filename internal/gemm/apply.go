package gemm

import "github.com/mthintrin/mthintrin/internal/tile"

// apply replaces the m×n X with A*X, for a triangular A, a row at a time.
func (d *diagonal[F]) apply(t tile.Kernels[F], m, n int, a tile.Left[F], x tile.Matrix[F]) {
	for done := range m {
		i, _ := d.next(done, 1, m)
		from, k := d.others(i, 1, 0, m)
		if !d.a.Form.has(Unit) {
			from = min(from, i)
			t.Multiply(1, n, k+1, 1, shifted(a, i, from), below(x, from), 0, below(x, i))
		} else if k > 0 {
			t.Multiply(1, n, k, 1, shifted(a, i, from), below(x, from), 1, below(x, i))
		}
	}
}

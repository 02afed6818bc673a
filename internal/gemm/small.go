package gemm

import "github.com/mthintrin/mthintrin/internal/tile"

// runSmall computes a small product without buffers, if it can.
func (p *Product[F]) runSmall() bool {
	if (p.A.Form&^Transposed)|p.B.Form|p.C.Form != 0 || !small[F](p.M, p.K) || !small[F](p.K, p.N) || !small[F](p.M, p.N) {
		return false
	}
	down, across := p.A.steps()
	a := tile.Left[F]{Data: p.A.Data, Row: down, Col: across}
	tile.Bound[F]().Multiply(p.M, p.N, p.K, p.Alpha.Re, a, p.B.stored(0, 0), p.Beta.Re, p.C.stored(0, 0))
	return true
}

// runSmall does a small operation without buffers, if it can.
func (d *diagonal[F]) runSmall() bool {
	if d.x.Form != 0 || !small[F](d.order, d.order) || !small[F](d.order, d.vectors) {
		return false
	}
	down, across := d.a.steps()
	d.realStrips(tile.Bound[F](), tile.Left[F]{Data: d.a.Data, Row: down, Col: across}, d.x.stored(0, 0), d.vectors)
	return true
}

// small reports whether a matrix of that many reals is not worth packing.
func small[F Float](rows, cols int) bool {
	return int64(rows)*int64(cols) <= int64(tuned.smallBytes/sizeOf[F]())
}

package gemm

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// The list of a substitution's turns is on the stack, in one of two sizes.
const shortTurns, mostTurns = 8, 32

// substitutes reports whether the triangle is so small that X is best left unpacked.
func (d *diagonal[F]) substitutes() bool {
	limit := tuned.realInPlace
	if d.a.Form.has(Complex) {
		limit = tuned.complexInPlace
	}
	return d.order <= limit
}

// substituteCopy is substitute for a transposed X, through a copy that must be small.
func (d *diagonal[F]) substituteCopy() {
	w, parts := borrow[F](), d.a.Form.parts()
	x := w.packedB.plain(d.order, d.vectors*parts)
	w.transpose(d.order, d.vectors, parts, x, d.x.plain())
	d.substitute(x, d.vectors)
	w.transpose(d.vectors, d.order, parts, d.x.plain(), x)
	w.release()
}

// substitute works on the first columns of x, which holds X row by row.
func (d *diagonal[F]) substitute(x tile.Matrix[F], cols int) {
	var turns []abi.Turn[F]
	if d.order <= shortTurns {
		turns = make([]abi.Turn[F], shortTurns+1)
	} else {
		turns = make([]abi.Turn[F], mostTurns+1)
	}
	parts, sign := d.a.Form.parts(), signOf[F](d.a.Form, Conjugated)
	s := tile.Substitution{Upper: d.upper, Solve: d.solve, Complex: parts == 2}
	for turn := range d.order {
		own, factor := Scalar[F]{Re: 1}, d.alpha
		i := s.Row(turn, d.order)
		if parts == 2 {
			own = d.pivot(i)
		} else if !d.a.Form.has(Unit) {
			own.Re = d.a.Data[i*(d.a.Stride+1)]
		}
		if d.solve {
			inverse := Scalar[F]{Re: 1 / own.Re}
			if parts == 2 {
				inverse = own.reciprocal()
			}
			own, factor = Scalar[F]{-d.alpha.Re, -d.alpha.Im}, Scalar[F]{-inverse.Re, -inverse.Im}
		}
		// The kernel conjugates these along with A.
		t := &turns[turn]
		t.Own[0], t.Own[1], t.Factor[0], t.Factor[1] = own.Re, sign*own.Im, factor.Re, sign*factor.Im
	}
	down, across := d.a.steps()
	a := tile.Left[F]{Data: d.a.Data, Row: down, Col: across}
	tile.Bound[F]().Substitute(turns[:d.order+1], cols*parts, &a, s, sign, &x)
}

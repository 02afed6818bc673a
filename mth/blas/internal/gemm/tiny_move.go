package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// For matrices of a few rows, these plain loops are done before a kernel is set up.

func transposeElements[F Float](rows, cols, parts int, dst, src tile.Matrix[F]) {
	to, from := uncheck(dst.Data), uncheck(src.Data)
	for i := range rows {
		t, f := i*dst.Row, i*parts
		if parts == 1 {
			for end := t + cols; t < end; t, f = t+1, f+src.Row {
				*to.at(t) = *from.at(f)
			}
			continue
		}
		for end := t + 2*cols; t < end; t, f = t+2, f+src.Row {
			*to.pair(t) = *from.pair(f)
		}
	}
}

// unfoldSquare writes both triangles of the first order rows and columns of src,
// which has a Form with one triangle.
func unfoldSquare[F Float](dst, src tile.Matrix[F], order int, form Form) {
	to, from, parts := uncheck(dst.Data), uncheck(src.Data), form.parts()
	// Walk from the diagonal along what is stored, and along its mirror image.
	step, own, mirrored := parts, parts, dst.Row
	if form.has(Lower) {
		step, own, mirrored = src.Row, dst.Row, parts
	}
	sign := signOf[F](form, Hermitian)
	for i := range order {
		f, t := i*(src.Row+parts), i*(dst.Row+parts)
		switch {
		case form.has(Unit):
		case parts == 1:
			*to.at(t) = *from.at(f)
		case form.has(Hermitian):
			*to.pair(t) = Scalar[F]{Re: *from.at(f)}
		default:
			*to.pair(t) = *from.pair(f)
		}
		for u, left := t, order-1-i; left > 0; left-- {
			f, t, u = f+step, t+own, u+mirrored
			re := *from.at(f)
			*to.at(t), *to.at(u) = re, re
			if parts == 2 {
				im := *from.at(f + 1)
				*to.at(t + 1), *to.at(u + 1) = im, sign*im
			}
		}
	}
}

// expandElements fills dst with the rows of the k×n b, each followed by turn*i
// times itself.
func expandElements[F Float](dst []F, b *Matrix[F], k, n int, turn F) {
	down, across := b.steps()
	to, from, sign := uncheck(dst), uncheck(b.Data), signOf[F](b.Form, Conjugated)
	against := -turn * sign
	for l := range k {
		for t, f, end := 4*n*l, l*down, 4*n*l+2*n; t < end; t, f = t+2, f+across {
			x := *from.pair(f)
			*to.pair(t), *to.pair(t + 2*n) = Scalar[F]{x.Re, sign * x.Im}, Scalar[F]{against * x.Im, turn * x.Re}
		}
	}
}

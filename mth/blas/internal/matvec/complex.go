package matvec

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

// repeatedPair returns half of an abi.Multiplier. All levels with kernels are little-endian.
func repeatedPair[F Float](first, second F) [2]uint64 {
	if sizeOf[F]() == 4 {
		pair := bitsOf(first) | bitsOf(second)<<32
		return [2]uint64{pair, pair}
	}
	return [2]uint64{bitsOf(first), bitsOf(second)}
}

func setMultiplier[F Float, T Element](m *abi.Multiplier, alpha T) {
	re, im := partsOf[F](alpha)
	m.Straight, m.Crossed = repeatedPair(re, re), repeatedPair(-im, im)
}

// ComplexAxpy adds alpha*x to y, which may be x.
func ComplexAxpy[F Float, T Element](alpha T, x, y []T) bool {
	var multiplier abi.Multiplier
	setMultiplier[F](&multiplier, alpha)
	return along(kernels[F]().ComplexAxpy, 0, 0, &multiplier, x, y)
}

// partSums is what the kernel ComplexRowSums gives for a row a and a vector x.
type partSums[F Float] struct{ reRe, imIm, reIm, imRe F }

// dot returns the parts of the sum of a*x, or of conj(a)*x.
func (s *partSums[F]) dot(conjugate bool) (re, im F) {
	if conjugate {
		return s.reRe + s.imIm, s.reIm - s.imRe
	}
	return s.reRe - s.imIm, s.reIm + s.imRe
}

// ComplexDot returns the sum of x[i]*y[i], or of conj(x[i])*y[i]. It adds the sums of short
// parts with extra precision, so its error does not grow with the length.
func ComplexDot[F Float, T Element](conjugate bool, x, y []T) (dot T, ok bool) {
	const part = 1024
	kernel := kernels[F]().ComplexRowSums
	if kernel == nil {
		return 0, false
	}
	var ofPart partSums[F]
	var job abi.Vectors
	job.M, job.U = 1, addressOf(&ofPart)
	var totalRe, totalIm sums.Running
	for at := 0; at < len(x); at += part {
		job.A, job.X, job.Width = addressOf(&x[at]), addressOf(&y[at]), min(part, len(x)-at)*sizeOf[T]()
		run(kernel, &job)
		re, im := ofPart.dot(conjugate)
		if len(x) <= part {
			setParts(&dot, re, im)
			return dot, true
		}
		totalRe.Add(float64(re))
		totalIm.Add(float64(im))
	}
	setParts(&dot, F(totalRe.Value()), F(totalIm.Value()))
	// The extra precision turns an infinity into NaN, so those are left to the caller.
	return dot, dot-dot == 0
}

// complexRowSums is sumRows for complex numbers. The kernel only sums the products of parts.
func (p *Product[F, T]) complexRowSums(b block, alpha T, x Vector[T], beta T, y Vector[T]) {
	var ofRows [4 * abi.VectorRows]partSums[F]
	var job abi.Vectors
	job.X, job.Width, job.U, job.Step = x.address(), b.terms*sizeOf[T](), addressOf(&ofRows), sizeOf[partSums[F]]()
	alphaRe, alphaIm := partsOf[F](alpha)
	for first := 0; first < b.outputs; first += len(ofRows) {
		job.M = min(len(ofRows), b.outputs-first)
		job.A, job.Row = p.rowsFrom(b.firstOutput+first, b.firstTerm)
		run(kernels[F]().ComplexRowSums, &job)
		for i := range job.M {
			re, im := ofRows[i].dot(p.Conjugated)
			re, im = alphaRe*re-alphaIm*im, alphaRe*im+alphaIm*re
			result := y.at(first + i)
			if beta != 0 {
				oldRe, oldIm := partsOf[F](timesBeta(beta, *result))
				re, im = re+oldRe, im+oldIm
			}
			setParts(result, re, im)
		}
	}
}

// timesBeta spares a complex number the product with 1, which would turn an infinity into NaN.
func timesBeta[T Element](beta, y T) T {
	if beta == 1 {
		return y
	}
	return beta * y
}

// complexColumnSums is sumColumns for complex numbers.
func (p *Product[F, T]) complexColumnSums(b block, alpha T, x Vector[T], beta T, y Vector[T]) {
	if out := y.slice(b.outputs); beta == 0 {
		clear(out)
	} else if beta != 1 {
		for i := range out {
			out[i] *= beta
		}
	}
	var multipliers [2]abi.Multiplier
	if signs := &multipliers[0]; p.Conjugated {
		signs.Straight, signs.Crossed = repeatedPair[F](1, -1), repeatedPair[F](1, 1)
	} else {
		signs.Straight, signs.Crossed = repeatedPair[F](1, 1), repeatedPair[F](-1, 1)
	}
	setMultiplier[F](&multipliers[1], alpha)
	p.downColumns(kernels[F]().ComplexColumnSums, b, 0, 0, &multipliers, x, y)
}

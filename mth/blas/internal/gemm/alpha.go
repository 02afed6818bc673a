package gemm

import "math"

// Alpha multiplies finished sums, and not an operand, which it could push out of
// range. This file has the two exceptions, and why each is safe.

// split returns a power of two or a real number, and a factor, whose product is
// alpha. The kernels can multiply their sums only by a real number, so a complex
// B takes in the factor. The sizes of its parts add up to more than 1/2 and at
// most 1: it turns B's elements, but cannot make one overflow.
func (alpha Scalar[F]) split() (ofSums F, ofB Scalar[F]) {
	if alpha.Im == 0 {
		return alpha.Re, Scalar[F]{Re: 1}
	}
	size := math.Abs(float64(alpha.Re)) + math.Abs(float64(alpha.Im))
	fraction, exponent := math.Frexp(min(size, math.MaxFloat64))
	if fraction == 0.5 {
		exponent--
	}
	ofSums = F(math.Ldexp(1, min(exponent, maxExponent[F]())))
	return ofSums, Scalar[F]{alpha.Re / ofSums, alpha.Im / ofSums}
}

// Extreme reports whether alpha, which is not zero, takes up a quarter of F's range
// of exponents. The sums may then be far out of range although the results are not.
func (alpha Scalar[F]) Extreme() bool {
	square := float64(alpha.Re*alpha.Re + alpha.Im*alpha.Im)
	if sizeOf[F]() == 4 {
		return square < 0x1p-64 || square > 0x1p64
	}
	return square < 0x1p-512 || square > 0x1p512
}

// maxExponent returns the exponent of the largest power of two in F.
func maxExponent[F Float]() int {
	if sizeOf[F]() == 4 {
		return 127
	}
	return 1023
}

// Absorb moves as much of alpha's exponent into the rows×cols matrix b as leaves
// every element well within range, and returns the rest of alpha. That is exact,
// and brings the sums nearer to the size of the results.
func Absorb[F Float](b *Matrix[F], rows, cols int, alpha Scalar[F]) Scalar[F] {
	const margin = 32
	least, most := math.MaxFloat64, 0.0 // of the sizes that are finite and not zero
	for i := range rows {
		for _, x := range b.storedRow(i, cols) {
			if size := abs(x); size > 0 && size <= math.MaxFloat64 {
				least, most = min(least, size), max(most, size)
			}
		}
	}
	if most == 0 {
		return alpha
	}
	limit := maxExponent[F]() - margin
	down, up := min(-limit-math.Ilogb(least), 0), max(limit-math.Ilogb(most), 0)
	shift := min(max(alpha.Exponent(), down), up)
	factor := F(math.Ldexp(1, shift))
	for i := range rows {
		row := b.storedRow(i, cols)
		for j := range row {
			row[j] *= factor
		}
	}
	return alpha.TimesPowerOfTwo(-shift)
}

// absorbAlpha replaces B with a copy that has absorbed an extreme Alpha.
func (p *Product[F]) absorbAlpha() {
	rows, cols := p.K, p.N
	if p.B.Form.has(Transposed) {
		rows, cols = cols, rows
	}
	if p.SourceB == nil {
		p.B = p.B.Clone(rows, cols)
	} else {
		p.B.Data, p.B.Stride = make([]F, rows*cols), cols
		p.SourceB.Fill(p.B.Data, cols, 0, 0, rows, cols)
		p.SourceB = nil
	}
	p.Alpha = Absorb(&p.B, rows, cols, p.Alpha)
}

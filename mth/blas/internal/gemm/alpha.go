package gemm

import "math"

// Alpha multiplies finished sums, and not an operand, which it could push out of
// range. This file has the two exceptions, and why each is safe. The second is for
// sums that would be out of range although alpha times them is not.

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

// Rescales reports whether a sum could leave the range while alpha times it does
// not. A size from 1 to 2 hides no overflow, and at most doubles what underflow loses.
func (alpha Scalar[F]) Rescales() bool {
	return !alpha.is(1) && (alpha.shrinks() || alpha.magnifies()) // the first test spares the usual alpha the others
}

func (alpha Scalar[F]) shrinks() bool   { return abs(alpha.Re) < 1 && abs(alpha.Im) < 1 }
func (alpha Scalar[F]) magnifies() bool { return abs(alpha.Re) > 2 || abs(alpha.Im) > 2 }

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
	sizes := noSizes
	for i := range rows {
		sizes = withSizesOf(sizes, b.storedRow(i, cols))
	}
	if sizes == noSizes {
		return alpha
	}
	limit := maxExponent[F]() - margin
	down, up := min(-limit-math.Ilogb(sizes.least), 0), max(limit-math.Ilogb(sizes.most), 0)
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

// sizeRange spans the sizes of those of some numbers that are finite and not zero.
type sizeRange struct{ least, most float64 }

var noSizes = sizeRange{least: math.MaxFloat64}

func withSizesOf[F Float](r sizeRange, numbers []F) sizeRange {
	for _, x := range numbers {
		size := abs(x)
		// Few numbers widen the range, so this branch is quicker than min and max.
		if outside := size < r.least || size > r.most; outside && size > 0 && size <= math.MaxFloat64 {
			r.least, r.most = min(r.least, size), max(r.most, size)
		}
	}
	return r
}

// needsAbsorbing reports whether the sums could leave the range although Alpha
// times them does not. Finding that out takes a pass over A and B.
func (p *Product[F]) needsAbsorbing() bool {
	if !p.Alpha.Rescales() {
		return false
	}
	if p.Alpha.Extreme() {
		return true
	}
	least, most := SafeRange[F]()
	a, b := p.sizes()
	if p.Alpha.magnifies() {
		return a.least*b.least < least
	}
	return a.most*b.most*float64(p.K*p.C.Form.parts()) > most
}

// scalesSafely reports whether alpha leaves numbers of those sizes well within range.
func (alpha Scalar[F]) scalesSafely(sizes sizeRange) bool {
	const margin = 0x1p32
	least, most := SafeRange[F]()
	factor := abs(alpha.Re) + abs(alpha.Im)
	return factor*sizes.least >= least*margin && factor*sizes.most <= most/margin
}

// absorbAlpha replaces B with a copy that has absorbed Alpha, and A too if B
// cannot take in enough.
func (p *Product[F]) absorbAlpha() {
	a, b := p.operands()
	p.B, p.SourceB = b.clone(), nil
	p.Alpha = Absorb(&p.B, b.rows, b.cols, p.Alpha)
	if p.needsAbsorbing() {
		p.A, p.SourceA = a.clone(), nil
		p.Alpha = Absorb(&p.A, a.rows, a.cols, p.Alpha)
	}
}

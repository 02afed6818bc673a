package gemm

// The kernels solve by multiplying with the reciprocals of the diagonal. This file
// is the slower way, for a diagonal element whose reciprocal is out of range.

// needsDivision reports whether a solution meets such an element.
func (d *diagonal[F]) needsDivision() bool {
	if !d.solve || d.a.Form.has(Unit) {
		return false
	}
	least, most := SafeRange[F]()
	isComplex, step := d.a.Form.has(Complex), d.a.Stride+d.a.Form.parts()
	a := uncheck(d.a.Data)
	for i, end := 0, d.order*step; i < end; i += step {
		size := abs(*a.at(i))
		if isComplex {
			size += abs(*a.at(i + 1))
		}
		if size < least || size > most {
			return true
		}
	}
	return false
}

// divideElements solves by plain substitution.
func (d *diagonal[F]) divideElements() {
	for done := range d.order {
		i, _ := d.next(done, 1, d.order)
		from, count := d.others(i, 1, 0, d.order)
		pivot := d.a.at(i, i)
		for j := range d.vectors {
			rest := d.alpha.times(d.x.at(i, j))
			if !d.a.Form.has(Complex) {
				for l := from; l < from+count; l++ {
					rest.Re -= d.a.at(i, l).Re * d.x.at(l, j).Re
				}
				d.x.set(i, j, Scalar[F]{Re: rest.Re / pivot.Re})
				continue
			}
			for l := from; l < from+count; l++ {
				rest = rest.minus(d.a.at(i, l).times(d.x.at(l, j)))
			}
			d.x.set(i, j, rest.Over(pivot))
		}
	}
}

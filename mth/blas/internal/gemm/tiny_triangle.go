package gemm

// direction returns the sign with which other rows enter a row.
func (d *diagonal[F]) direction() F {
	if d.solve {
		return -1
	}
	return 1
}

// realElements works on four vectors at a time. The last of fewer stands for those missing.
func (d *diagonal[F]) realElements() {
	a, unit, direction := uncheck(d.a.Data), d.a.Form.has(Unit), d.direction()
	aDown, aAcross := d.a.steps()
	down, across := d.x.steps()
	for done := range d.order {
		i, _ := d.next(done, 1, d.order)
		from, count := d.others(i, 1, 0, d.order)
		own, factor := F(1), d.alpha.Re // the row becomes factor*(own*itself ± sum)
		if !unit {
			own = *a.at(i * (aDown + aAcross))
		}
		if d.solve {
			own, factor = factor, 1/own
		}
		for j, last := 0, (d.vectors-1)*across; j <= last; j += 4 * across {
			x := uncheck(d.x.Data)
			x0, x1, x2, x3 := x.from(j), x.from(min(j+across, last)), x.from(min(j+2*across, last)), x.from(min(j+3*across, last))
			at := i * down
			s0, s1, s2, s3 := own**x0.at(at), own**x1.at(at), own**x2.at(at), own**x3.at(at)
			for k, l, row := count, i*aDown+from*aAcross, from*down; k > 0; k, l, row = k-1, l+aAcross, row+down {
				f := direction * *a.at(l)
				s0, s1, s2, s3 = s0+f**x0.at(row), s1+f**x1.at(row), s2+f**x2.at(row), s3+f**x3.at(row)
			}
			*x0.at(at), *x1.at(at), *x2.at(at), *x3.at(at) = factor*s0, factor*s1, factor*s2, factor*s3
		}
	}
}

// complexElements is realElements for complex matrices, on two vectors at a time.
func (d *diagonal[F]) complexElements() {
	a, reSign := uncheck(d.a.Data), d.direction()
	imSign := reSign * signOf[F](d.a.Form, Conjugated)
	aDown, aAcross := d.a.steps()
	down, across := d.x.steps()
	for done := range d.order {
		i, _ := d.next(done, 1, d.order)
		from, count := d.others(i, 1, 0, d.order)
		own, factor := d.pivot(i), d.alpha
		if d.solve {
			own, factor = factor, own.reciprocal()
		}
		scalesOwn, scalesAll := !own.is(1), !factor.is(1)
		for j, last := 0, (d.vectors-1)*across; j <= last; j += 2 * across {
			x := uncheck(d.x.Data)
			x0, x1, at := x.from(j), x.from(min(j+across, last)), i*down
			s0, s1 := *x0.pair(at), *x1.pair(at)
			if scalesOwn {
				s0, s1 = own.times(s0), own.times(s1)
			}
			for k, l, row := count, i*aDown+from*aAcross, from*down; k > 0; k, l, row = k-1, l+aAcross, row+down {
				f := Scalar[F]{reSign * *a.at(l), imSign * *a.at(l + 1)}
				s0, s1 = s0.plus(f.times(*x0.pair(row))), s1.plus(f.times(*x1.pair(row)))
			}
			if scalesAll {
				s0, s1 = factor.times(s0), factor.times(s1)
			}
			*x0.pair(at), *x1.pair(at) = s0, s1
		}
	}
}

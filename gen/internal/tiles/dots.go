package tiles

// Dots takes dotRows rows of B at a time, with dotChains vectors of sums for each.
const dotRows, dotChains = 3, 4

// dotter is the registers of Dots.
type dotter struct {
	*writer
	x, count Reg
	y        [dotRows]Reg
}

func (w *writer) dots() {
	d := dotter{writer: w, x: w.register(), count: w.register()}
	for i := range d.y {
		d.y[i] = w.register()
	}
	b, bRow, c, cRow := w.loaded(jobB.base), w.loaded(jobB.row), w.loaded(jobC.base), w.loaded(jobC.row)
	left, beta := w.loaded(jobM), w.loaded(jobBeta)
	for rows := dotRows; rows > 0; rows-- {
		w.repeat(left, rows, func() {
			for _, y := range d.y[:rows] {
				w.move(y, b)
				w.advance(b, bRow)
			}
			d.sum(rows)
			s := span{bytes: w.element}
			for i := range rows {
				sum, old := dotSum(i, 0, w.element), s.operand()[0]
				w.LoadFactor(s.factor(), jobAlpha)
				w.Compute(Mul, sum, sum, s.factor())
				w.unless(beta, Equal, 0, func() {
					w.LoadVector(old, at(c, 0))
					w.LoadFactor(s.factor(), jobBeta)
					w.MulAdd(sum, old, s.factor())
				})
				w.StoreVector(at(c, 0), sum)
				w.advance(c, cRow)
			}
		})
	}
}

func dotSum(row, chain, bytes int) Vec { return Vec{Index: 3 + row*dotChains + chain, Bytes: bytes} }

// sum leaves each row's dot product in its first chain. It folds the sums in
// two whenever too few elements are left to fill them.
func (d dotter) sum(rows int) {
	bytes := d.tile.VectorBytes
	for i := range rows {
		for chain := range dotChains {
			d.Zero(dotSum(i, chain, bytes))
		}
	}
	d.Load(d.x, jobA.base)
	d.Load(d.count, jobWidth)
	d.terms(rows, dotChains, bytes)
	for chains := dotChains / 2; chains > 0; chains /= 2 {
		for i := range rows {
			for chain := range chains {
				sum := dotSum(i, chain, bytes)
				d.Compute(Add, sum, sum, dotSum(i, chains+chain, bytes))
			}
		}
	}
	for d.terms(rows, 1, bytes); bytes > d.element; d.terms(rows, 1, bytes) {
		bytes /= 2
		for i := range rows {
			sum, upper := dotSum(i, 0, bytes), dotSum(i, 1, bytes)
			d.UpperHalf(upper, dotSum(i, 0, 2*bytes))
			d.Compute(Add, sum, sum, upper)
		}
	}
}

func (d dotter) terms(rows, chains, bytes int) {
	operands := span{bytes: bytes}.operand()
	d.repeat(d.count, chains*bytes, func() {
		for chain := range chains {
			d.LoadVector(operands[0], at(d.x, chain*bytes))
			for i, y := range d.y[:rows] {
				d.LoadVector(operands[1], at(y, chain*bytes))
				d.MulAdd(dotSum(i, chain, bytes), operands[0], operands[1])
			}
		}
		for _, pointer := range append([]Reg{d.x}, d.y[:rows]...) {
			d.Locate(pointer, at(pointer, chains*bytes))
		}
	})
}

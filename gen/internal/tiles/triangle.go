package tiles

func (w *writer) solve() {
	w.triangle(func(s span, i int, addEarlier func([2]Vec), scale func(dst [2]Vec)) [2]Vec {
		addEarlier(s.row(i))
		scale(s.row(i))
		return s.row(i)
	})
}

func (w *writer) apply() {
	w.triangle(func(s span, _ int, addEarlier func([2]Vec), scale func(dst [2]Vec)) [2]Vec {
		scale(s.operand())
		addEarlier(s.operand())
		return s.operand()
	})
}

// triangle loads one row of C after another into a tile, and stores what
// compute returns in its place. addEarlier adds the multiples of the tile's
// earlier rows, and scale multiplies the new row by the diagonal.
func (w *writer) triangle(compute func(s span, i int, addEarlier, scale func([2]Vec)) [2]Vec) {
	factors, stride, row, count := w.loaded(jobA.base), w.loaded(jobC.row), w.register(), w.register()
	w.eachPanel(w.element, count, func(s span, _, c Reg) {
		done := w.label("done")
		w.move(row, c)
		w.Load(count, jobM)
		for i := range w.tile.Rows {
			if i > 0 {
				w.Count(count, 1, Equal, done)
				w.advance(row, stride)
			}
			factor := func(j int) Vec {
				w.LoadFactor(s.factor(), at(factors, (i*(i+1)/2+j)*w.element))
				return s.factor()
			}
			addEarlier := func(sums [2]Vec) {
				for j := range i {
					w.MulAddRow(sums, s.row(j), factor(j))
				}
			}
			w.loadRow(s, s.row(i), row)
			w.storeRow(s, row, compute(s, i, addEarlier, func(dst [2]Vec) { w.scaleRow(dst, s.row(i), factor(i)) }))
		}
		w.Label(done)
	})
}

package tiles

// addOuters adds one or two outer products. Alpha multiplies their sum, and not a
// factor, which it could push out of range. The stores take longer than that extra product.
func (w *writer) addOuters(products int) {
	const alpha, sum, term, ofA, factors vectorRegister = 0, 1, 2, 3, 4
	a, width, left, shifted := w.loaded(vectorsA), w.loaded(vectorsWidth), w.loaded(vectorsM), w.loaded(vectorsX)
	row, count, entries, along := w.register(), w.register(), w.registers(products), w.registers(products)
	var yFromX Reg
	w.Load(entries[0], vectorsU)
	if products == 2 {
		w.Load(entries[1], vectorsV)
		yFromX = w.loaded(vectorsY)
		w.Subtract(yFromX, shifted)
	}
	advanceBy := func(field Address, pointers ...Reg) {
		w.Load(count, field)
		for _, pointer := range pointers {
			w.advance(pointer, count)
		}
	}
	w.loadFactor(alpha, vectorsAlpha)
	top := w.here("row")
	for i, entry := range entries {
		w.loadFactor(factors.plus(i), at(entry, 0))
	}
	w.move(row, a)
	w.move(count, width)
	w.move(along[0], shifted)
	if products == 2 {
		w.Locate(along[1], indexed(shifted, yFromX, 1))
	}
	w.eachVector(count, w.element, append(along, row), func(offset, bytes int) {
		w.LoadVector(sum.sized(bytes), at(along[0], offset))
		w.Compute(Mul, sum.sized(bytes), sum.sized(bytes), factors.factor(bytes))
		if products == 2 {
			w.LoadVector(term.sized(bytes), at(along[1], offset))
			w.MulAdd(sum.sized(bytes), term.sized(bytes), factors.plus(1).factor(bytes))
		}
		w.LoadVector(ofA.sized(bytes), at(row, offset))
		w.MulAdd(ofA.sized(bytes), sum.sized(bytes), alpha.factor(bytes))
		w.StoreVector(at(row, offset), ofA.sized(bytes))
	})
	advanceBy(vectorsRow, a)
	advanceBy(vectorsStep, entries...)
	advanceBy(vectorsShift, a, shifted)
	advanceBy(vectorsGrowth, width)
	w.Count(left, 1, Greater, top)
}

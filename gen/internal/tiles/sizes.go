package tiles

func (w *writer) largest() {
	const chains = 4
	const mask, value, largest vectorRegister = 0, 1, 2
	x := w.loaded(vectorsX)
	w.SizeMask(mask.sized(w.tile.VectorBytes))
	w.zero(largest, chains)
	w.walk(walk{
		count: w.loaded(vectorsWidth), vectors: chains, narrowest: w.element,
		body: func(p piece) {
			for i := range p.vectors {
				w.LoadVector(value.sized(p.bytes), at(x, i*p.bytes))
				w.Size(value.sized(p.bytes), mask.sized(p.bytes))
				w.Raise(largest.plus(i).sized(p.bytes), value.sized(p.bytes))
			}
			w.skip(p.size(), x)
		},
		narrow: func(from, to piece) { w.fold(largest, value, from, to, w.Raise) },
	})
	w.StoreVector(at(w.loaded(vectorsU), 0), largest.sized(w.element))
}

// sizes works on whole registers even at the end of a row: the zeros that fill them change nothing.
func (w *writer) sizes() {
	const chains = 4
	const mask, infinity, value, largest, least vectorRegister = 0, 1, 2, 3, 3 + chains
	whole := w.tile.VectorBytes
	a, width, left, row, count := w.loaded(vectorsA), w.loaded(vectorsWidth), w.loaded(vectorsM), w.register(), w.register()
	stride, growth := w.loaded(vectorsRow), w.loaded(vectorsGrowth)
	w.advance(stride, w.loaded(vectorsShift))
	w.SizeMask(mask.sized(whole))
	w.LoadRepeated(infinity.sized(whole), vectorsAlpha)
	w.zero(largest, chains)
	for i := range chains {
		w.LoadRepeated(least.plus(i).sized(whole), vectorsAlpha)
	}
	lower := func(least, size Vec) { w.Lower(least, size, infinity.sized(size.Bytes)) }
	top := w.here("row")
	w.move(row, a)
	w.move(count, width)
	w.walk(walk{count: count, vectors: chains, narrowest: w.element, body: func(p piece) {
		for i := range p.vectors {
			w.LoadVector(value.sized(p.bytes), at(row, i*p.bytes))
			w.Size(value.sized(whole), mask.sized(whole))
			w.Raise(largest.plus(i).sized(whole), value.sized(whole))
			lower(least.plus(i).sized(whole), value.sized(whole))
		}
		w.skip(p.size(), row)
	}})
	w.advance(a, stride)
	w.advance(width, growth)
	w.Count(left, 1, Greater, top)
	for p := (piece{chains, whole}); p.size() > w.element; p = p.half() {
		w.fold(largest, value, p, p.half(), w.Raise)
		w.fold(least, value, p, p.half(), lower)
	}
	results := w.loaded(vectorsU)
	w.StoreVector(at(results, 0), least.sized(w.element))
	w.StoreVector(at(results, w.element), largest.sized(w.element))
}

package tiles

// eachStrip walks along X, and keeps the sums of a strip of columns in registers. It
// runs term on the strip's part of each row and that row's entry of U, and then finish
// on its part of X. A column's sum runs from the first row to the last in any strip.
func (w *writer) eachStrip(s storage, vectors, narrowest int, start func(piece), term func(p piece, row, entry Reg), finish func(p piece, x Reg)) {
	a, stride, x, step := w.loaded(vectorsA), w.loaded(vectorsRow), w.loaded(vectorsX), w.loaded(vectorsStep)
	row, entry, left := w.register(), w.register(), w.register()
	w.walk(walk{count: w.loaded(vectorsWidth), vectors: vectors, narrowest: narrowest, body: func(p piece) {
		start(p)
		w.move(row, a)
		w.Load(entry, vectorsU)
		w.Load(left, vectorsM)
		top := w.here("row")
		term(p, row, entry)
		w.advance(row, stride)
		w.advance(entry, step)
		w.Count(left, 1, Greater, top)
		finish(p, x)
		w.skip(p.size(), x)
		w.skip(p.size()/int(s), a)
	}})
}

func (s storage) columnSums(w *writer) {
	const alpha, beta, ofU, ofA, sums vectorRegister = 0, 1, 2, 3, 4
	readsOld := w.loaded(vectorsBeta)
	w.loadFactor(alpha, vectorsAlpha)
	w.loadFactor(beta, vectorsBeta)
	term := func(p piece, row, entry Reg) {
		w.LoadFactor(ofU.factor(p.bytes), at(entry, 0))
		for i := range p.vectors {
			s.load(w, ofA.sized(p.bytes), row, i*p.bytes)
			w.MulAdd(sums.plus(i).sized(p.bytes), ofA.sized(p.bytes), ofU.factor(p.bytes))
		}
	}
	finish := func(p piece, x Reg) {
		each := func(do func(sum Vec, inX Address)) {
			for i := range p.vectors {
				do(sums.plus(i).sized(p.bytes), at(x, i*p.bytes))
			}
		}
		each(func(sum Vec, _ Address) { w.Compute(Mul, sum, sum, alpha.factor(p.bytes)) })
		w.unless(readsOld, Equal, 0, func() {
			each(func(sum Vec, inX Address) {
				w.LoadVector(ofA.sized(p.bytes), inX)
				w.MulAdd(sum, ofA.sized(p.bytes), beta.factor(p.bytes))
			})
		})
		each(func(sum Vec, inX Address) { w.StoreVector(inX, sum) })
	}
	w.eachStrip(s, sumChains, w.element, func(p piece) { w.zero(sums, p.vectors) }, term, finish)
}

func (w *writer) complexColumnSums() {
	const signs, alpha multiplier = 0, 2
	const realOfU, imagOfU, ofA, sums vectorRegister = 4, 5, 6, 7
	multipliers := w.loaded(vectorsV)
	w.loadMultiplier(signs, at(multipliers, 0))
	w.loadMultiplier(alpha, at(multipliers, multiplierBytes))
	term := func(p piece, row, entry Reg) {
		w.LoadFactor(realOfU.factor(p.bytes), at(entry, 0))
		w.LoadFactor(imagOfU.factor(p.bytes), at(entry, w.element))
		for i := range p.vectors {
			w.LoadVector(ofA.sized(p.bytes), at(row, i*p.bytes))
			w.MulAdd(sums.plus(2*i).sized(p.bytes), ofA.sized(p.bytes), realOfU.factor(p.bytes))
			w.MulAdd(sums.plus(2*i+1).sized(p.bytes), ofA.sized(p.bytes), imagOfU.factor(p.bytes))
		}
	}
	finish := func(p piece, x Reg) {
		for i := range p.vectors {
			byReal, byImag := sums.plus(2*i).sized(p.bytes), sums.plus(2*i+1).sized(p.bytes)
			w.Compute(Mul, byReal, byReal, signs.straight(p.bytes))
			w.SwapPairs(byImag, byImag)
			w.MulAdd(byReal, byImag, signs.crossed(p.bytes))
			w.addMultiple(at(x, i*p.bytes), alpha, byReal, ofA)
		}
	}
	w.eachStrip(floats, sumChains/2, 2*w.element, func(p piece) { w.zero(sums, 2*p.vectors) }, term, finish)
}

package tiles

const (
	unroll    = 4
	cacheLine = 64
	// lookAhead is how many of B's rows early they are prefetched.
	lookAhead = 8
)

// product is the registers of Multiply.
type product struct {
	*writer
	a, aStep, b, bRow, count Reg
	// ahead runs through the next strip of A, a row for each tile.
	ahead Reg
	aRows []Address
	// lowerA points to the lower rows of a tile that is too tall for one register.
	lowerA Reg
}

func (w *writer) multiply() {
	p := product{writer: w, a: w.loaded(jobA.base), aStep: w.register(), b: w.register(), count: w.register()}
	p.bRow, p.ahead = w.loaded(jobB.row), w.loaded(jobA.panel)
	p.aRows = w.rowsOf(p.a, w.loaded(jobA.row), w.tile.RowsPerBase)
	if w.tile.Rows > w.tile.RowsPerBase {
		p.lowerA = w.register()
		for _, upper := range p.aRows {
			p.aRows = append(p.aRows, indexed(p.lowerA, upper.Index, upper.Scale))
		}
	}
	w.advance(p.ahead, p.a)
	w.eachPanel(w.element, p.count, func(s span, b, c Reg) {
		summed := w.label("summed")
		w.move(p.b, b)
		w.Load(p.count, jobM)
		for rows := w.tile.Rows; rows > 1; rows-- {
			w.unless(p.count, Less, rows, func() {
				p.sum(s, rows, c)
				w.Jump(summed)
			})
		}
		p.sum(s, 1, c)
		w.Label(summed)
		p.update(s, c)
	})
}

// sum leaves A*B in the registers of a tile of so many rows.
func (p product) sum(s span, rows int, c Reg) {
	for i := range rows {
		p.Zero(s.row(i)[0])
		p.Zero(s.row(i)[1])
	}
	start := func() {
		p.Load(p.a, jobA.base)
		p.Load(p.aStep, jobStep)
		if upper := p.tile.RowsPerBase; rows > upper {
			p.Locate(p.lowerA, p.aRows[upper-1])
			p.advance(p.lowerA, p.aRows[1].Index)
		}
	}
	p.Load(p.count, jobK)
	if rows == p.tile.Rows && s.bytes == p.tile.VectorBytes {
		p.prefetchTile(c)
		start()
		p.mainLoop(s)
	} else {
		start()
	}
	p.repeat(p.count, 1, func() { p.term(s, rows) })
}

// prefetchTile asks for C's tile, unless the sum is too short to hide the wait.
func (p product) prefetchTile(c Reg) {
	const shortest = 16
	p.unless(p.count, Less, shortest, func() {
		row, stride, width := p.a, p.aStep, 2*p.tile.VectorBytes
		p.move(row, c)
		p.Load(stride, jobC.row)
		for range p.tile.Rows {
			for offset := 0; offset < width; offset += cacheLine {
				p.Prefetch(at(row, offset))
			}
			p.Prefetch(at(row, width-p.element))
			p.advance(row, stride)
		}
	})
}

func (p product) mainLoop(s span) {
	done := p.label("done")
	p.Count(p.count, unroll, Less, done)
	p.Align()
	top := p.here("main")
	p.Prefetch(at(p.ahead, 0))
	p.Locate(p.ahead, at(p.ahead, unroll*p.element))
	for i := range unroll {
		for offset := 0; offset < 2*s.bytes && i*2*s.bytes%cacheLine == 0; offset += cacheLine {
			p.Prefetch(Address{p.b, p.bRow, lookAhead, offset})
		}
		p.term(s, p.tile.Rows)
	}
	p.Count(p.count, unroll, AtLeast, top)
	p.Label(done)
	p.Locate(p.count, at(p.count, unroll))
	p.Load(p.aStep, jobSkip)
	p.advance(p.ahead, p.aStep)
	p.Load(p.aStep, jobStep)
}

// term adds the product of one column of A and one row of B.
func (p product) term(s span, rows int) {
	p.loadRow(s, s.operand(), p.b)
	p.Arrange(s.operand())
	for i := range rows {
		p.LoadFactor(s.factor(), p.aRows[i])
		p.MulAddRow(s.row(i), s.operand(), s.factor())
	}
	p.advance(p.a, p.aStep)
	if rows > p.tile.RowsPerBase {
		p.advance(p.lowerA, p.aStep)
	}
	p.advance(p.b, p.bRow)
}

// update writes the tile to C. All heights share it.
func (p product) update(s span, c Reg) {
	row, stride, beta := p.a, p.aStep, p.b
	floats, done := p.step.Arithmetic != Pairs, p.label("done")
	eachRow := func(addOld func(sums [2]Vec)) {
		for i := range p.tile.Rows {
			if i > 0 {
				p.Count(p.count, 1, Equal, done)
				p.advance(row, stride)
			}
			if floats {
				p.LoadFactor(s.factor(), jobAlpha)
				p.scaleRow(s.row(i), s.row(i), s.factor())
			}
			addOld(s.row(i))
			p.storeRow(s, row, s.row(i))
		}
	}
	p.move(row, c)
	p.Load(stride, jobC.row)
	p.Load(p.count, jobM)
	p.Load(beta, jobBeta)
	p.unless(beta, Equal, 0, func() {
		old := beta
		p.Load(old, jobOld.base)
		p.advance(old, c)
		p.Load(stride, jobC.base)
		p.Subtract(old, stride)
		eachRow(func(sums [2]Vec) {
			p.loadRow(s, s.operand(), old)
			p.Load(stride, jobOld.row)
			p.advance(old, stride)
			p.Load(stride, jobC.row)
			if floats {
				p.LoadFactor(s.factor(), jobBeta)
				p.MulAddRow(sums, s.operand(), s.factor())
				return
			}
			for i, old := range s.operand() {
				p.Compute(Add, sums[i], sums[i], old)
			}
		})
		p.Jump(done)
	})
	eachRow(func([2]Vec) {})
	p.Label(done)
}

func (w *writer) scaleRow(dst, src [2]Vec, factor Vec) {
	w.Compute(Mul, dst[0], src[0], factor)
	w.Compute(Mul, dst[1], src[1], factor)
}

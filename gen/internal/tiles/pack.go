package tiles

import "github.com/mthintrin/mthintrin/internal/abi"

// eachPanelRow loads each row of each of B's panels into operand, and runs
// body, which calls put with one row of C after another.
func (w *writer) eachPanelRow(narrowest int, body func(s span, put func([2]Vec))) {
	from, to, count := w.register(), w.register(), w.register()
	bRow, cRow := w.loaded(jobB.row), w.loaded(jobC.row)
	w.eachPanel(narrowest, count, func(s span, b, c Reg) {
		w.move(from, b)
		w.move(to, c)
		w.Load(count, jobM)
		top := w.here("row")
		w.loadRow(s, s.operand(), from)
		w.advance(from, bRow)
		body(s, func(row [2]Vec) {
			w.storeRow(s, to, row)
			w.advance(to, cRow)
		})
		w.Count(count, 1, Greater, top)
	})
}

func (w *writer) copy() {
	w.eachPanelRow(w.element, func(s span, put func([2]Vec)) { put(s.operand()) })
}

// loadConstants fills n registers from the 16-byte patterns at A.
func (w *writer) loadConstants(first, n, bytes int) {
	patterns := w.loaded(jobA.base)
	for i := range n {
		w.LoadRepeated(Vec{Index: first + i, Bytes: bytes}, at(patterns, 16*i))
	}
}

func (w *writer) expand() {
	w.loadConstants(span{}.row(0)[0].Index, 4, w.tile.VectorBytes)
	w.eachPanelRow(2*w.element, func(s span, put func([2]Vec)) {
		swapped, result, term := s.row(2), s.row(3), s.row(4)
		for i, z := range s.operand() {
			w.SwapPairs(swapped[i], z)
		}
		for _, factors := range [][2]Vec{s.row(0), s.row(1)} {
			w.scaleRow(result, s.operand(), factors[0])
			w.scaleRow(term, swapped, factors[1])
			for i, sum := range result {
				w.Compute(Add, sum, sum, term[i])
			}
			put(result)
		}
	})
}

// stride is how far a pointer moves for one element: by a register if bytes is 0.
type stride struct {
	pointer, register Reg
	bytes             int
}

// eachBlock runs body on blocks of size elements, until they cover what a field
// counts in units for each element. The last block steps back to end with them.
func (w *writer) eachBlock(field Address, unit, size int, strides []stride, body func()) {
	left, done := w.loaded(field), w.label("done")
	w.Locate(left, at(left, -size*unit))
	top := w.here("block")
	body()
	for _, s := range strides {
		if s.bytes == 0 {
			w.Locate(s.pointer, indexed(s.pointer, s.register, size))
		} else {
			w.Locate(s.pointer, at(s.pointer, size*s.bytes))
		}
	}
	w.Count(left, size*unit, AtLeast, top)
	if size == 1 {
		return
	}
	w.Branch(left, Equal, -size*unit, done)
	back := w.here("back")
	for _, s := range strides {
		if s.bytes == 0 {
			w.Subtract(s.pointer, s.register)
		} else {
			w.Locate(s.pointer, at(s.pointer, -s.bytes))
		}
	}
	w.Count(left, -unit, Less, back)
	w.Jump(top)
	w.Label(done)
}

// transpose works on 16 bytes at a time: its loads and stores cost more than its shuffles.
func (w *writer) transpose() {
	const size = abi.TransposeBlock
	b, bRow, c, cRow := w.loaded(jobB.base), w.loaded(jobB.row), w.loaded(jobC.base), w.loaded(jobC.row)
	from, to := w.register(), w.register()
	sources, targets := w.rowsOf(from, bRow, size), w.rowsOf(to, cRow, size)
	w.eachBlock(jobM, 1, size, []stride{{pointer: b, register: bRow}, {pointer: c, bytes: w.element}}, func() {
		w.move(from, b)
		w.move(to, c)
		w.eachBlock(jobWidth, w.element, size, []stride{{pointer: from, bytes: w.element}, {pointer: to, register: cRow}}, func() {
			lanes := 16 / w.element
			for j := 0; j < size; j += lanes {
				for i := 0; i < size; i += lanes {
					w.transposeSquare(targets[j:j+lanes], i*w.element, sources[i:i+lanes], j*w.element)
				}
			}
		})
	})
}

// transposeSquare zips rows that are half the square apart, once for each
// halving of its side.
func (w *writer) transposeSquare(targets []Address, targetOffset int, sources []Address, sourceOffset int) {
	n, low, high := len(sources), ZipLow32, ZipHigh32
	if n == 2 {
		low, high = ZipLow64, ZipHigh64
	}
	first := 0
	row := func(i int) Vec { return Vec{Index: first + i, Bytes: 16} }
	for i, source := range sources {
		source.Offset += sourceOffset
		w.LoadVector(row(i), source)
	}
	for side := n; side > 1; side, first = side/2, first+n {
		for i := range n / 2 {
			w.Compute(low, row(n+2*i), row(i), row(n/2+i))
			w.Compute(high, row(n+2*i+1), row(i), row(n/2+i))
		}
	}
	for i, target := range targets {
		target.Offset += targetOffset
		w.StoreVector(target, row(i))
	}
}

// convert runs block along each row, on elements of these sizes.
func (w *writer) convert(size, toBytes, fromBytes int, block func(to, from Address)) {
	b, c, from, to := w.loaded(jobB.base), w.loaded(jobC.base), w.register(), w.register()
	rows := []stride{{pointer: b, register: w.loaded(jobB.row)}, {pointer: c, register: w.loaded(jobC.row)}}
	w.eachBlock(jobM, 1, 1, rows, func() {
		w.move(from, b)
		w.move(to, c)
		w.eachBlock(jobWidth, fromBytes, size, []stride{{pointer: from, bytes: fromBytes}, {pointer: to, bytes: toBytes}}, func() {
			block(at(to, 0), at(from, 0))
		})
	})
}

func (w *writer) widen() {
	w.loadConstants(0, 1, 16)
	w.convert(abi.WidenBlock, 2, 1, w.Widen)
}

func (w *writer) requantize() {
	w.loadConstants(0, 4, min(32, w.tile.VectorBytes))
	w.convert(abi.RequantizeBlock, 1, 4, w.Requantize)
}

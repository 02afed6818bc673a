package gemm

import "github.com/mthintrin/mthintrin/mth/blas/internal/tile"

// worker is one goroutine's state in a product.
type worker[F Float] struct {
	Product[F] // a copy, so that the original stays on its caller's stack
	*workspace[F]
	plan
}

// pass is one step along K for a block of C.
type pass[F Float] struct {
	a           tile.Left[F]
	b           tile.Matrix[F]
	k           int // in reals
	alpha, beta F
	bias        []F // from the block's first column on
}

// runBlock computes a block of C on this goroutine.
func (p *Product[F]) runBlock(c block) {
	w := worker[F]{*p, borrow[F](), p.plan()}
	parts := p.C.Form.parts()
	bytes := w.depth * parts * sizeOf[F]() // of a row of A's block
	height, width := tuned.bytesOfA/bytes, c.cols
	if sumsWaitInBuffer := p.C.Data == nil && p.K > w.depth; sumsWaitInBuffer {
		width = evenStep(c.cols, tuned.width, w.Cols())
		height = min(height, tuned.bytesOfA/sizeOf[F]()/width)
	}
	height = evenStep(c.rows, height, w.Rows())
	for i := 0; i < c.rows; i += height {
		for j := 0; j < c.cols; j += width {
			w.sum(block{c.row + i, c.col + j, min(height, c.rows-i), min(width, c.cols-j)})
		}
	}
	w.release()
}

// sum computes a block of C, whose rows of A fit the third-level cache a step at a time.
func (w *worker[F]) sum(c block) {
	form, parts := w.C.Form, w.C.Form.parts()
	c = trim(c, form, w.Rows(), w.Cols())
	if c.rows == 0 || c.cols == 0 {
		return
	}
	width := min(tuned.bytesOfB/(w.depth*parts*sizeOf[F]()), tuned.width) / parts
	width = evenStep(c.cols, width, w.Cols()/parts)
	var whole tile.Matrix[F]
	switch {
	case w.C.Data != nil:
		whole = w.C.stored(c.row, c.col)
	case w.K > w.depth:
		whole = w.sums.plain(c.rows, c.cols)
	}

	ofSums, ofB := w.Alpha.split()
	s := pass[F]{alpha: ofSums, beta: w.Beta.Re}
	if w.Beta.Im != 0 {
		scale(&w.C, c, w.Beta)
		s.beta = 1
	}
	// Without terms there is still one pass, which applies beta.
	for l := 0; l < max(w.K, 1); l += w.depth {
		depth := min(w.depth, w.K-l)
		s.k = depth * parts
		if depth > 0 {
			s.a = w.packA(block{c.row, l, c.rows, depth}, c.cols*parts)
		}
		for j := 0; j < c.cols; j += width {
			part := block{c.row, c.col + j, c.rows, min(width, c.cols-j)}
			if depth > 0 {
				s.b = w.packB(&w.Product, w.plan, block{l, part.col, depth, part.cols}, ofB)
			}
			s.bias = nil
			if l == 0 && w.Bias != nil {
				s.bias = w.Bias[part.col:]
			}
			dst := whole
			if dst.Data != nil {
				dst.Data = dst.Data[j*parts:]
			}
			switch {
			case form.has(triangle):
				w.updateTriangle(s, part, dst)
			case w.Sink != nil && l+depth == w.K:
				w.updateAndFinish(s, part, dst)
			default:
				w.update(&s, part.rows, 0, part.cols*parts, dst)
			}
		}
		s.beta = 1
	}
	if form.has(Hermitian) {
		for i := max(c.row, c.col); i < min(c.row+c.rows, c.col+c.cols); i++ {
			w.C.Data[i*w.C.Stride+2*i+1] = 0
		}
	}
}

// update runs the kernel on the pass's first rows, and on the columns of reals
// from lo, which starts a panel, to hi. dst starts at lo.
func (w *worker[F]) update(s *pass[F], rows, lo, hi int, dst tile.Matrix[F]) {
	b := s.b
	if w.dots {
		w.Dots(rows, hi-lo, s.k, s.alpha, tile.Matrix[F]{Data: s.a.Data, Row: s.a.Row}, below(b, lo), s.beta, dst)
		return
	}
	if b.Panel != 0 {
		b.Data = b.Data[lo*s.k:]
	} else if s.k > 0 {
		b.Data = b.Data[lo:]
	}
	if s.bias != nil {
		w.MultiplyBiased(rows, hi-lo, s.k, s.alpha, s.a, b, s.bias[lo:], dst)
		return
	}
	w.Multiply(rows, hi-lo, s.k, s.alpha, s.a, b, s.beta, dst)
}

// dropStrips drops the pass's first strips of A, each of a tile's height.
func (s *pass[F]) dropStrips(count, height int) {
	step := s.a.Panel
	if step == 0 {
		step = height * s.a.Row
	}
	s.a.Data = s.a.Data[min(count*step, len(s.a.Data)):]
}

// updateAndFinish makes the last pass, and hands the strips to the sink. If it
// is the only pass, dst may be empty.
func (w *worker[F]) updateAndFinish(s pass[F], c block, dst tile.Matrix[F]) {
	strips := max(1, tuned.sinkWidth/c.cols)
	height := strips * w.Rows()
	for i := 0; i < c.rows; i += height {
		rows, strip := min(height, c.rows-i), below(dst, i)
		if dst.Data == nil {
			strip = w.sums.plain(rows, c.cols)
		}
		w.update(&s, rows, 0, c.cols, strip)
		w.Sink.Finish(strip.Data[:(rows-1)*strip.Row+c.cols], strip.Row, c.row+i, c.col, rows, c.cols)
		s.dropStrips(strips, w.Rows())
	}
}

// updateTriangle makes a pass on the stored part of a block of C. The tiles that
// the diagonal cuts go through a buffer, and get the same arithmetic as others.
func (w *worker[F]) updateTriangle(s pass[F], c block, dst tile.Matrix[F]) {
	form, parts, height, panel := w.C.Form, w.C.Form.parts(), w.Rows(), w.Cols()
	n := c.cols * parts
	span := func(i int) (int, int) {
		lo, hi := form.span(c.row+i-c.col, 0, c.cols)
		return lo * parts, hi * parts
	}
	for i := 0; i < c.rows; i += height {
		rows, strip := min(height, c.rows-i), below(dst, i)
		topLo, topHi := span(i)
		bottomLo, bottomHi := span(i + rows - 1)
		// All rows have the columns from lo to hi, and some those from cutLo to cutHi.
		lo, hi, cutLo, cutHi := 0, n, 0, 0
		switch endsEarly, startsLate := topHi < n, bottomLo > 0; {
		case endsEarly:
			hi = panelStart(topHi, panel)
			cutLo, cutHi = hi, bottomHi
		case startsLate && topLo < n:
			lo = min(panelStart(bottomLo+panel-1, panel), n)
			cutLo, cutHi = panelStart(topLo, panel), lo
		case startsLate: // this strip and all later ones lie under an upper triangle
			return
		}
		if lo < hi {
			w.update(&s, rows, lo, hi, tile.Matrix[F]{Data: strip.Data[lo:], Row: strip.Row})
		}
		if cutLo < cutHi {
			corner := w.corner.plain(rows, cutHi-cutLo)
			stored := func(r int) (inC, inCorner []F) {
				lo, hi := span(i + r)
				lo = max(lo, cutLo)
				hi = max(min(hi, cutHi), lo)
				return strip.Data[r*strip.Row:][lo:hi], corner.Data[r*corner.Row+lo-cutLo:]
			}
			if s.beta != 0 {
				clear(corner.Data) // left-over subnormals would be slow
				for r := range rows {
					inC, inCorner := stored(r)
					copy(inCorner, inC)
				}
			}
			w.update(&s, rows, cutLo, cutHi, corner)
			for r := range rows {
				copy(stored(r))
			}
		}
		s.dropStrips(1, height)
	}
}

package tiles

// span is how two vectors cover a row of the current panel.
type span struct {
	bytes  int
	second Reg // the offset of the second vector
}

// vectors returns two registers from the first one named on.
func (s span) vectors(first int) [2]Vec {
	return [2]Vec{{Index: first, Bytes: s.bytes}, {Index: first + 1, Bytes: s.bytes}}
}

// factor, operand and row divide the vector registers among a tile's parts.
func (s span) factor() Vec      { return Vec{Bytes: s.bytes, Factor: true} }
func (s span) operand() [2]Vec  { return s.vectors(1) }
func (s span) row(i int) [2]Vec { return s.vectors(3 + 2*i) }

func (w *writer) loadRow(s span, row [2]Vec, from Reg) {
	w.LoadVector(row[0], at(from, 0))
	w.LoadVector(row[1], indexed(from, s.second, 1))
}

func (w *writer) storeRow(s span, to Reg, row [2]Vec) {
	w.StoreVector(at(to, 0), row[0])
	w.StoreVector(indexed(to, s.second, 1), row[1])
}

// eachPanel runs body with b and c at each panel of B and of C. It writes body
// once for every size of vector, down to the narrowest. temp is body's too.
func (w *writer) eachPanel(narrowest int, temp Reg, body func(s span, b, c Reg)) {
	b, c, left, second := w.loaded(jobB.base), w.loaded(jobC.base), w.loaded(jobWidth), w.register()
	top, next := w.here("panel"), w.label("next")
	w.Load(second, jobPanelWidth)
	w.Min(second, left)
	w.Subtract(left, second)
	for bytes := w.tile.VectorBytes; bytes >= narrowest; bytes /= 2 {
		write := func() {
			w.Locate(second, at(second, -bytes))
			body(span{bytes, second}, b, c)
		}
		if bytes == narrowest {
			write()
			break
		}
		w.unless(second, Less, bytes, func() {
			write()
			w.Jump(next)
		})
	}
	w.Label(next)
	w.Load(temp, jobB.panel)
	w.advance(b, temp)
	w.Load(temp, jobC.panel)
	w.advance(c, temp)
	w.Branch(left, Greater, 0, top)
}

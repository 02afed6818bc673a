package tiles

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

func (w *writer) substituteReal()    { w.substitute(1) }
func (w *writer) substituteComplex() { w.substitute(2) }

// substitute works on rows in memory, so the triangle may have any order. A
// complex sum is kept as p + i*q, with the real and the imaginary parts of A.
func (w *writer) substitute(parts int) {
	const (
		turnStart, turnOthers = int(unsafe.Offsetof(abi.Turn[float64]{}.Start)), int(unsafe.Offsetof(abi.Turn[float64]{}.Others))
		turnOwn               = int(unsafe.Offsetof(abi.Turn[float64]{}.Own))
	)
	turnFactor, turnBytes := turnOwn+2*w.element, turnOwn+4*w.element
	aStep, xStep := w.loaded(jobStep), w.loaded(jobB.row)
	turn, own, a, x, count := w.register(), w.register(), w.register(), w.register(), w.register()
	if parts == 2 {
		w.LoadRepeated(span{bytes: w.tile.VectorBytes}.row(2)[0], jobAlpha)
	}
	w.eachPanel(parts*w.element, count, func(s span, b, c Reg) {
		p, q, signs := s.row(0), s.row(1), s.row(2)[0]
		// scale sets p and q to a row times the parts of a number.
		scale := func(row [2]Vec, by Address) {
			for part := parts - 1; part >= 0; part-- {
				w.LoadFactor(s.factor(), at(by.Base, by.Offset+part*w.element))
				w.scaleRow(s.row(part), row, s.factor())
			}
		}
		join := func() {
			for i := range (parts - 1) * len(p) {
				w.SwapPairs(s.operand()[i], q[i])
				w.MulAdd(p[i], s.operand()[i], signs)
			}
		}
		w.Load(turn, jobTurns)
		w.move(own, c)
		w.Load(count, at(turn, turnOthers))
		top := w.here("turn")
		w.loadRow(s, s.operand(), own)
		scale(s.operand(), at(turn, turnOwn))
		w.Load(a, jobA.base)
		w.Load(x, at(turn, turnStart))
		w.advance(a, x)
		w.move(x, b)
		w.repeat(count, 1, func() {
			w.loadRow(s, s.operand(), x)
			for part := range parts {
				w.LoadFactor(s.factor(), at(a, part*w.element))
				w.MulAddRow(s.row(part), s.operand(), s.factor())
			}
			w.advance(a, aStep)
			w.advance(x, xStep)
		})
		join()
		scale(p, at(turn, turnFactor))
		join()
		w.storeRow(s, own, p)
		w.Load(x, jobC.row)
		w.advance(own, x)
		w.Locate(turn, at(turn, turnBytes))
		w.Load(count, at(turn, turnOthers))
		w.Branch(count, AtLeast, 0, top)
	})
}

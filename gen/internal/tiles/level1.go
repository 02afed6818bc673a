package tiles

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

func (w *writer) axpy() {
	const alpha, term, sum vectorRegister = 0, 1, 2
	x, y := w.loaded(vectorsX), w.loaded(vectorsY)
	w.loadFactor(alpha, vectorsAlpha)
	w.eachVector(w.loaded(vectorsWidth), w.element, []Reg{x, y}, func(offset, bytes int) {
		w.LoadVector(term.sized(bytes), at(x, offset))
		w.LoadVector(sum.sized(bytes), at(y, offset))
		w.MulAdd(sum.sized(bytes), term.sized(bytes), alpha.factor(bytes))
		w.StoreVector(at(y, offset), sum.sized(bytes))
	})
}

func (w *writer) scale() {
	const alpha, value vectorRegister = 0, 1
	x := w.loaded(vectorsX)
	w.loadFactor(alpha, vectorsAlpha)
	w.eachVector(w.loaded(vectorsWidth), w.element, []Reg{x}, func(offset, bytes int) {
		w.LoadVector(value.sized(bytes), at(x, offset))
		w.Compute(Mul, value.sized(bytes), value.sized(bytes), alpha.factor(bytes))
		w.StoreVector(at(x, offset), value.sized(bytes))
	})
}

func (w *writer) rotate() {
	const cos, sin, minusSin, first, second, result vectorRegister = 0, 1, 2, 3, 4, 5
	x, y, whole := w.loaded(vectorsX), w.loaded(vectorsY), w.tile.VectorBytes
	w.loadFactor(cos, vectorsAlpha)
	w.loadFactor(sin, vectorsBeta)
	w.zero(minusSin, 1)
	w.Minus(minusSin.sized(whole), minusSin.sized(whole), sin.sized(whole))
	w.eachVector(w.loaded(vectorsWidth), w.element, []Reg{x, y}, func(offset, bytes int) {
		turn := func(to Reg, own, other, factor vectorRegister) {
			w.Compute(Mul, result.sized(bytes), own.sized(bytes), cos.factor(bytes))
			w.MulAdd(result.sized(bytes), other.sized(bytes), factor.factor(bytes))
			w.StoreVector(at(to, offset), result.sized(bytes))
		}
		w.LoadVector(first.sized(bytes), at(x, offset))
		w.LoadVector(second.sized(bytes), at(y, offset))
		turn(x, first, second, sin)
		turn(y, second, first, minusSin)
	})
}

// multiplier is the first of the two registers of an abi.Multiplier.
type multiplier vectorRegister

const multiplierBytes = int(unsafe.Sizeof(abi.Multiplier{}))

func (m multiplier) straight(bytes int) Vec { return vectorRegister(m).sized(bytes) }
func (m multiplier) crossed(bytes int) Vec  { return vectorRegister(m + 1).sized(bytes) }

func (w *writer) loadMultiplier(m multiplier, from Address) {
	w.LoadRepeated(m.straight(w.tile.VectorBytes), from)
	w.LoadRepeated(m.crossed(w.tile.VectorBytes), at(from.Base, from.Offset+multiplierBytes/2))
}

// addMultiple adds m times the complex numbers in z, which it overwrites, to those in memory.
func (w *writer) addMultiple(to Address, m multiplier, z Vec, temp vectorRegister) {
	sum := temp.sized(z.Bytes)
	w.LoadVector(sum, to)
	w.MulAdd(sum, z, m.straight(z.Bytes))
	w.SwapPairs(z, z)
	w.MulAdd(sum, z, m.crossed(z.Bytes))
	w.StoreVector(to, sum)
}

func (w *writer) complexAxpy() {
	const alpha multiplier = 0
	const term, temp vectorRegister = 2, 3
	x, y := w.loaded(vectorsX), w.loaded(vectorsY)
	w.loadMultiplier(alpha, at(w.loaded(vectorsU), 0))
	w.eachVector(w.loaded(vectorsWidth), 2*w.element, []Reg{x, y}, func(offset, bytes int) {
		w.LoadVector(term.sized(bytes), at(x, offset))
		w.addMultiple(at(y, offset), alpha, term.sized(bytes), temp)
	})
}

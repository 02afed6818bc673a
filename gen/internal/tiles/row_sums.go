package tiles

import "github.com/mthintrin/mthintrin/internal/abi"

// storage is the type of A's elements, as the bytes of X that go with each of A's.
type storage int

const floats, halves storage = 1, 2

// load reads the part of a row of A that goes with an offset in X.
func (s storage) load(w *writer, dst Vec, row Reg, offset int) {
	if s == halves {
		w.LoadHalves(dst, at(row, offset/2))
	} else {
		w.LoadVector(dst, at(row, offset))
	}
}

// sumChains is how many vectors of sums hide the latency of adding.
const sumChains = 8

// eachRowGroup runs body on abi.VectorRows rows at a time, and then on single ones. It
// points rows at them, x at X, and count at the width. body returns what to do for each
// row's entry of U.
func (w *writer) eachRowGroup(body func(rows []Reg, stride, x, count Reg) (finish func(row int, entry Reg))) {
	a, stride, u, step := w.loaded(vectorsA), w.loaded(vectorsRow), w.loaded(vectorsU), w.loaded(vectorsStep)
	left, x, count, all := w.loaded(vectorsM), w.register(), w.register(), w.registers(abi.VectorRows)
	for _, rows := range [][]Reg{all, all[:1]} {
		w.repeat(left, len(rows), func() {
			for _, row := range rows {
				w.move(row, a)
				w.advance(a, stride)
			}
			w.Load(x, vectorsX)
			w.Load(count, vectorsWidth)
			finish := body(rows, stride, x, count)
			for i := range rows {
				finish(i, u)
				w.advance(u, step)
			}
		})
	}
}

func (s storage) rowSums(w *writer) {
	const alpha, beta, ofX, ofA, sums vectorRegister = 0, 1, 2, 3, 4
	readsOld := w.loaded(vectorsBeta)
	w.LoadFactor(alpha.factor(w.element), vectorsAlpha)
	w.LoadFactor(beta.factor(w.element), vectorsBeta)
	w.eachRowGroup(func(rows []Reg, stride, x, count Reg) func(int, Reg) {
		chains := sumChains / len(rows)
		w.zero(sums, sumChains)
		w.walk(walk{
			count: count, vectors: chains, narrowest: w.element,
			body: func(p piece) {
				// Rows of float16 end before the hardware has got far ahead, so this asks for the next group.
				if s == halves && len(rows) > 1 && p.vectors == chains {
					for _, row := range rows {
						w.Prefetch(indexed(row, stride, len(rows)))
					}
				}
				for chain := range p.vectors {
					w.LoadVector(ofX.sized(p.bytes), at(x, chain*p.bytes))
					for i, row := range rows {
						s.load(w, ofA.sized(p.bytes), row, chain*p.bytes)
						w.MulAdd(sums.plus(i*chains+chain).sized(p.bytes), ofA.sized(p.bytes), ofX.sized(p.bytes))
					}
				}
				w.skip(p.size(), x)
				w.skip(p.size()/int(s), rows...)
			},
			narrow: func(from, to piece) {
				for i := range rows {
					w.fold(sums.plus(i*chains), ofA, from, to, w.add)
				}
			},
		})
		return func(row int, entry Reg) {
			sum, old := sums.plus(row*chains).sized(w.element), ofA.sized(w.element)
			w.Compute(Mul, sum, sum, alpha.factor(w.element))
			w.unless(readsOld, Equal, 0, func() {
				w.LoadVector(old, at(entry, 0))
				w.MulAdd(sum, old, beta.factor(w.element))
			})
			w.StoreVector(at(entry, 0), sum)
		}
	})
}

// complexRowSums keeps two sums for each row: with X as it is, and with its parts swapped.
func (w *writer) complexRowSums() {
	const ofX, swapped, ofA, sums vectorRegister = 0, 1, 2, 3
	pair := 2 * w.element
	w.eachRowGroup(func(rows []Reg, _, x, count Reg) func(int, Reg) {
		chains := sumChains / 2 / len(rows)
		sum := func(row, kind int) vectorRegister { return sums.plus((2*row + kind) * chains) }
		w.zero(sums, sumChains)
		w.walk(walk{
			count: count, vectors: chains, narrowest: pair,
			body: func(p piece) {
				for chain := range p.vectors {
					w.LoadVector(ofX.sized(p.bytes), at(x, chain*p.bytes))
					w.SwapPairs(swapped.sized(p.bytes), ofX.sized(p.bytes))
					for i, row := range rows {
						w.LoadVector(ofA.sized(p.bytes), at(row, chain*p.bytes))
						w.MulAdd(sum(i, 0).plus(chain).sized(p.bytes), ofA.sized(p.bytes), ofX.sized(p.bytes))
						w.MulAdd(sum(i, 1).plus(chain).sized(p.bytes), ofA.sized(p.bytes), swapped.sized(p.bytes))
					}
				}
				w.skip(p.size(), x)
				w.skip(p.size(), rows...)
			},
			narrow: func(from, to piece) {
				for i := range rows {
					w.fold(sum(i, 0), ofA, from, to, w.add)
					w.fold(sum(i, 1), ofA, from, to, w.add)
				}
			},
		})
		return func(row int, entry Reg) {
			w.StoreVector(at(entry, 0), sum(row, 0).sized(pair))
			w.StoreVector(at(entry, pair), sum(row, 1).sized(pair))
		}
	})
}

package tiles

import "github.com/mthintrin/mthintrin/internal/abi"

// The kernels for a triangle and a vector take a group of rows at a time. A group is a
// small triangle on the diagonal, which goes element by element, and a rectangle beside
// it, which goes by vectors. The rectangle reaches to the side of the matrix.

func triangleRoutines() (routines []routine) {
	for _, side := range []string{"Lower", "Upper"} {
		// A routine needs the elements beside a group either finished or untouched, which sets its direction.
		add := func(name string, widening bool, write func(*rowGroup)) {
			routines = append(routines, routine{name, func(w *writer) { w.eachGroup(side == "Upper", widening, write) }})
		}
		add("Symmetric"+side, true, (*rowGroup).symmetric)
		add("Times"+side, false, (*rowGroup).times)
		add("Times"+side+"Transposed", true, (*rowGroup).timesTransposed)
		add("Solve"+side, true, (*rowGroup).solve)
		add("Solve"+side+"Transposed", false, (*rowGroup).solveTransposed)
	}
	return routines
}

// rowGroup is the registers of a group of rows.
type rowGroup struct {
	*writer
	upper bool
	// rows point to the first column of the group's triangle, and x to its first element of X.
	rows        []Reg
	x           Reg
	width       Reg // of the rectangle
	count, temp Reg
	inX, inY    Reg // run along the rectangle
}

// The vector registers of a group. Each row has an element of X, and two chains of sums.
const (
	groupA, groupX, groupAlpha vectorRegister = 0, 1, 2
	groupOwn                   vectorRegister = 3
	groupSums                                 = groupOwn + abi.VectorRows
	groupChains                               = 2
)

func ownOf(row int) vectorRegister { return groupOwn.plus(row) }
func sumOf(row int) vectorRegister { return groupSums.plus(row * groupChains) }

// eachGroup runs body on whole groups, and then on single rows. If widening, it starts at
// the narrow end of the triangle.
func (w *writer) eachGroup(upper, widening bool, body func(*rowGroup)) {
	corner, stride, left := w.loaded(vectorsA), w.loaded(vectorsRow), w.loaded(vectorsM)
	g := rowGroup{writer: w, upper: upper, x: w.loaded(vectorsX), width: w.loaded(vectorsWidth)}
	g.count, g.inX, g.inY = w.register(), w.register(), w.register()
	g.temp = w.register()
	all := w.registers(abi.VectorRows)
	downward := upper != widening
	pastAllRows := func(do func()) {
		w.move(g.count, left)
		w.repeat(g.count, 1, do)
	}
	if !downward || !widening {
		pastAllRows(func() {
			if !downward {
				w.advance(corner, stride)
				w.skip(w.element, corner, g.x)
			}
			if !widening {
				w.skip(w.element, g.width)
			}
		})
	}
	for _, g.rows = range [][]Reg{all, all[:1]} {
		side := len(g.rows) * w.element
		w.repeat(left, len(g.rows), func() {
			if !widening {
				w.skip(-side, g.width)
			}
			if downward {
				for _, row := range g.rows {
					w.move(row, corner)
					w.advance(corner, stride)
				}
			} else {
				w.skip(-side, corner, g.x)
				for i := len(g.rows) - 1; i >= 0; i-- {
					w.Subtract(corner, stride)
					w.move(g.rows[i], corner)
				}
			}
			body(&g)
			if downward {
				w.skip(side, corner, g.x)
			}
			if widening {
				w.skip(side, g.width)
			}
		})
	}
}

// overRectangle walks over the rectangle with the rows and the given pointers, which
// start at the triangle. It leaves the rows as they were.
func (g *rowGroup) overRectangle(vectors int, pointers []Reg, body func(chain, offset, bytes int), narrow func(from, to piece)) {
	all, side := append(pointers, g.rows...), len(g.rows)*g.element
	back := func(pointers []Reg) {
		for _, pointer := range pointers {
			g.Subtract(pointer, g.width)
		}
	}
	if g.upper {
		g.skip(side, all...)
	} else {
		back(all)
	}
	g.move(g.count, g.width)
	g.walk(walk{count: g.count, vectors: vectors, narrowest: g.element, narrow: narrow, body: func(p piece) {
		for i := range p.vectors {
			body(i, i*p.bytes, p.bytes)
		}
		g.skip(p.size(), all...)
	}})
	if g.upper {
		back(g.rows)
		g.skip(-side, g.rows...)
	}
}

func (g *rowGroup) foldSums(from, to piece) {
	for i := range g.rows {
		g.fold(sumOf(i), groupA, from, to, g.add)
	}
}

// sumRectangle sets each row's sum to the dot product of its rectangle and X.
func (g *rowGroup) sumRectangle() {
	g.zero(groupSums, len(g.rows)*groupChains)
	g.unless(g.width, Equal, 0, func() {
		g.move(g.inX, g.x)
		g.overRectangle(groupChains, []Reg{g.inX}, func(chain, offset, bytes int) {
			g.LoadVector(groupX.sized(bytes), at(g.inX, offset))
			for i, row := range g.rows {
				g.LoadVector(groupA.sized(bytes), at(row, offset))
				g.MulAdd(sumOf(i).plus(chain).sized(bytes), groupA.sized(bytes), groupX.sized(bytes))
			}
		}, g.foldSums)
	})
}

// spreadRectangle applies to X the sum of the rectangle's rows, each times its own element.
func (g *rowGroup) spreadRectangle(apply func(x, sum Vec)) {
	g.unless(g.width, Equal, 0, func() {
		for i := range g.rows {
			g.Spread(ownOf(i).factor(g.tile.VectorBytes), g.own(i))
		}
		g.move(g.inX, g.x)
		g.overRectangle(groupChains, []Reg{g.inX}, func(_, offset, bytes int) {
			sum := groupSums.sized(bytes)
			for i, row := range g.rows {
				g.LoadVector(groupA.sized(bytes), at(row, offset))
				g.accumulate(i == 0, sum, groupA.sized(bytes), ownOf(i).factor(bytes))
			}
			g.LoadVector(groupX.sized(bytes), at(g.inX, offset))
			apply(groupX.sized(bytes), sum)
			g.StoreVector(at(g.inX, offset), groupX.sized(bytes))
		}, nil)
	})
}

// accumulate adds a product to a sum, or starts the sum with it.
func (w *writer) accumulate(first bool, sum, x, y Vec) {
	if first {
		w.Compute(Mul, sum, x, y)
	} else {
		w.MulAdd(sum, x, y)
	}
}

// own and sum are one row's registers, as single elements.
func (g *rowGroup) own(row int) Vec { return ownOf(row).sized(g.element) }
func (g *rowGroup) sum(row int) Vec { return sumOf(row).sized(g.element) }

// entry loads an element of the group's triangle.
func (g *rowGroup) entry(row, col int) Vec {
	g.LoadVector(groupA.sized(g.element), at(g.rows[row], col*g.element))
	return groupA.sized(g.element)
}

// offDiagonal reports whether the triangle has that element beside its diagonal.
func (g *rowGroup) offDiagonal(row, col int) bool { return row != col && g.upper == (col > row) }

func (g *rowGroup) loadOwn() {
	for i := range g.rows {
		g.LoadVector(g.own(i), at(g.x, i*g.element))
	}
}

// unlessUnit runs body if the diagonal is stored. temp must hold the job's Beta.
func (g *rowGroup) unlessUnit(body func()) { g.unless(g.temp, Greater, 0, body) }

// multiplyTriangle stores in X the sums, plus the product of the triangle or its transpose
// and the own elements, which it keeps.
func (g *rowGroup) multiplyTriangle(transposed bool) {
	g.Load(g.temp, vectorsBeta)
	g.loadOwn()
	for i := range g.rows {
		for j := range g.rows {
			if transposed && g.offDiagonal(j, i) {
				g.MulAdd(g.sum(i), g.entry(j, i), g.own(j))
			} else if !transposed && g.offDiagonal(i, j) {
				g.MulAdd(g.sum(i), g.entry(i, j), g.own(j))
			}
		}
		result := groupX.sized(g.element)
		g.LoadVector(result, at(g.x, i*g.element))
		g.unlessUnit(func() { g.Compute(Mul, result, result, g.entry(i, i)) })
		g.add(result, g.sum(i))
		g.StoreVector(at(g.x, i*g.element), result)
	}
}

// solveTriangle solves for the own elements, less the sums, and stores them. It divides,
// and so takes a diagonal whose reciprocals are out of range.
func (g *rowGroup) solveTriangle(transposed bool) {
	g.Load(g.temp, vectorsBeta)
	g.loadOwn()
	for step := range g.rows {
		i := step
		if g.upper != transposed {
			i = len(g.rows) - 1 - step
		}
		g.Minus(g.own(i), g.own(i), g.sum(i))
		g.unlessUnit(func() { g.Over(g.own(i), g.entry(i, i)) })
		g.StoreVector(at(g.x, i*g.element), g.own(i))
		for j := range g.rows {
			if transposed && g.offDiagonal(i, j) {
				g.MulAdd(g.sum(j), g.entry(i, j), g.own(i))
			} else if !transposed && g.offDiagonal(j, i) {
				g.MulAdd(g.sum(j), g.entry(j, i), g.own(i))
			}
		}
	}
}

func (g *rowGroup) times() {
	g.sumRectangle()
	g.multiplyTriangle(false)
}

func (g *rowGroup) solve() {
	g.sumRectangle()
	g.solveTriangle(false)
}

func (g *rowGroup) zeroSums() {
	for i := range g.rows {
		g.Zero(g.sum(i))
	}
}

func (g *rowGroup) timesTransposed() {
	g.zeroSums()
	g.multiplyTriangle(true)
	g.spreadRectangle(g.add)
}

func (g *rowGroup) solveTransposed() {
	g.zeroSums()
	g.solveTriangle(true)
	g.spreadRectangle(func(x, sum Vec) { g.Minus(x, x, sum) })
}

// symmetric reads the rectangle once, for its rows' sums and for those of its mirror image.
// That is work enough to hide the latency of one chain, and the second's registers are free.
func (g *rowGroup) symmetric() {
	mirrored, y := sumOf(0).plus(1), g.temp
	g.Load(y, vectorsY)
	g.advance(y, g.x)
	g.Load(g.count, vectorsX)
	g.Subtract(y, g.count)
	g.loadFactor(groupAlpha, vectorsAlpha)
	g.zeroSums()
	g.unless(g.width, Equal, 0, func() {
		for i := range g.rows {
			g.loadFactor(ownOf(i), at(g.x, i*g.element))
		}
		g.move(g.inX, g.x)
		g.move(g.inY, y)
		g.overRectangle(2, []Reg{g.inX, g.inY}, func(_, offset, bytes int) {
			g.LoadVector(groupX.sized(bytes), at(g.inX, offset))
			for i, row := range g.rows {
				g.LoadVector(groupA.sized(bytes), at(row, offset))
				g.MulAdd(sumOf(i).sized(bytes), groupA.sized(bytes), groupX.sized(bytes))
				g.accumulate(i == 0, mirrored.sized(bytes), groupA.sized(bytes), ownOf(i).factor(bytes))
			}
			g.addScaled(at(g.inY, offset), mirrored.sized(bytes))
		}, func(from, to piece) {
			if from.vectors == 1 {
				g.foldSums(from, to)
			}
		})
	})
	g.loadOwn()
	for i := range g.rows {
		g.MulAdd(g.sum(i), g.entry(i, i), g.own(i))
		for j := range g.rows {
			if g.offDiagonal(i, j) {
				entry := g.entry(i, j)
				g.MulAdd(g.sum(i), entry, g.own(j))
				g.MulAdd(g.sum(j), entry, g.own(i))
			}
		}
	}
	for i := range g.rows {
		g.addScaled(at(y, i*g.element), g.sum(i))
	}
}

// addScaled adds Alpha times a sum to memory.
func (g *rowGroup) addScaled(to Address, sum Vec) {
	old := groupX.sized(sum.Bytes)
	g.LoadVector(old, to)
	g.MulAdd(old, sum, groupAlpha.factor(sum.Bytes))
	g.StoreVector(to, old)
}

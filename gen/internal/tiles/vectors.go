package tiles

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// VectorMachine is what the kernels on an abi.Vectors need beyond those on tiles.
// As in Compute, dst is not y unless it is x too.
type VectorMachine interface {
	// Minus sets dst to x - y, of which neither is a factor.
	Minus(dst, x, y Vec)
	// Over divides x by y, both of one element.
	Over(x, y Vec)
	// Spread makes a factor of src's first element.
	Spread(dst, src Vec)
	// Size replaces x by its absolute values, given a register that SizeMask has prepared.
	SizeMask(dst Vec)
	Size(x, mask Vec)
	// Raise raises each lane of largest to that of size, unless that is NaN.
	Raise(largest, size Vec)
	// Lower lowers each lane of least to that of size, unless that is NaN or 0. It may overwrite size.
	Lower(least, size, infinity Vec)
	// WidensHalves reports whether the level has LoadHalves, which fills dst from half as many bytes of float16.
	WidensHalves() bool
	LoadHalves(dst Vec, from Address)
}

// The fields of abi.Vectors, for a 64-bit target.
var (
	vectorsA      = field(unsafe.Offsetof(abi.Vectors{}.A))
	vectorsRow    = field(unsafe.Offsetof(abi.Vectors{}.Row))
	vectorsM      = field(unsafe.Offsetof(abi.Vectors{}.M))
	vectorsX      = field(unsafe.Offsetof(abi.Vectors{}.X))
	vectorsY      = field(unsafe.Offsetof(abi.Vectors{}.Y))
	vectorsWidth  = field(unsafe.Offsetof(abi.Vectors{}.Width))
	vectorsU      = field(unsafe.Offsetof(abi.Vectors{}.U))
	vectorsV      = field(unsafe.Offsetof(abi.Vectors{}.V))
	vectorsStep   = field(unsafe.Offsetof(abi.Vectors{}.Step))
	vectorsShift  = field(unsafe.Offsetof(abi.Vectors{}.Shift))
	vectorsGrowth = field(unsafe.Offsetof(abi.Vectors{}.Growth))
	vectorsAlpha  = field(unsafe.Offsetof(abi.Vectors{}.Alpha))
	vectorsBeta   = field(unsafe.Offsetof(abi.Vectors{}.Beta))
)

func vectorRoutines(withHalves bool) []routine {
	routines := []routine{
		{"Axpy", (*writer).axpy}, {"Scale", (*writer).scale}, {"Rotate", (*writer).rotate},
		{"Largest", (*writer).largest}, {"Sizes", (*writer).sizes},
		{"RowSums", floats.rowSums}, {"ColumnSums", floats.columnSums},
		{"AddOuter", func(w *writer) { w.addOuters(1) }}, {"AddOuters", func(w *writer) { w.addOuters(2) }},
		{"ComplexAxpy", (*writer).complexAxpy}, {"ComplexRowSums", (*writer).complexRowSums}, {"ComplexColumnSums", (*writer).complexColumnSums},
	}
	if withHalves {
		routines = append(routines, routine{"HalfRowSums", halves.rowSums}, routine{"HalfColumnSums", halves.columnSums})
	}
	return append(routines, triangleRoutines()...)
}

// vectorRegister numbers a vector register, which a kernel uses at several sizes.
type vectorRegister int

func (r vectorRegister) sized(bytes int) Vec { return Vec{Index: int(r), Bytes: bytes} }
func (r vectorRegister) factor(bytes int) Vec {
	return Vec{Index: int(r), Bytes: bytes, Factor: true}
}
func (r vectorRegister) plus(n int) vectorRegister { return r + vectorRegister(n) }

// loadFactor fills a whole register, which then serves at every size.
func (w *writer) loadFactor(r vectorRegister, from Address) {
	w.LoadFactor(r.factor(w.tile.VectorBytes), from)
}

// piece is a stretch of a row: so many vectors of a size.
type piece struct{ vectors, bytes int }

func (p piece) size() int { return p.vectors * p.bytes }

// half returns the next smaller piece.
func (p piece) half() piece {
	if p.vectors > 1 {
		return piece{p.vectors / 2, p.bytes}
	}
	return piece{1, p.bytes / 2}
}

// walk covers count bytes of a row: with a loop over pieces of several vectors, and then
// with at most one piece of each smaller size. So it needs no mask, and touches no
// element twice. It uses up count.
type walk struct {
	count     Reg
	vectors   int // in the largest piece, a power of two
	narrowest int // the bytes of the smallest
	// body does a piece, and moves its pointers on.
	body func(piece)
	// narrow, if set, runs before each smaller size, whether or not a piece of it follows.
	narrow func(from, to piece)
}

func (w *writer) walk(k walk) {
	p, done := piece{k.vectors, w.tile.VectorBytes}, w.label("done")
	w.repeat(k.count, p.size(), func() { k.body(p) })
	for ; p.size() > k.narrowest; p = p.half() {
		next := p.half()
		if k.narrow != nil {
			k.narrow(p, next)
		} else if p.vectors == k.vectors || p.size() == w.tile.VectorBytes {
			w.Branch(k.count, Equal, 0, done)
		}
		w.unless(k.count, Less, next.size(), func() {
			k.body(next)
			w.skip(-next.size(), k.count)
		})
	}
	w.Label(done)
}

// skip moves registers on by a constant.
func (w *writer) skip(bytes int, pointers ...Reg) {
	for _, pointer := range pointers {
		w.Locate(pointer, at(pointer, bytes))
	}
}

// eachVector walks over count bytes at the pointers, and runs body on each vector.
func (w *writer) eachVector(count Reg, narrowest int, pointers []Reg, body func(offset, bytes int)) {
	w.walk(walk{count: count, vectors: 4, narrowest: narrowest, body: func(p piece) {
		for i := range p.vectors {
			body(i*p.bytes, p.bytes)
		}
		w.skip(p.size(), pointers...)
	}})
}

// fold joins the sums of a larger piece, from first on, into those of the next smaller.
func (w *writer) fold(first, temp vectorRegister, from, to piece, join func(sum, other Vec)) {
	if from.vectors == 1 {
		w.UpperHalf(temp.sized(to.bytes), first.sized(from.bytes))
		join(first.sized(to.bytes), temp.sized(to.bytes))
		return
	}
	for i := range to.vectors {
		join(first.plus(i).sized(to.bytes), first.plus(to.vectors+i).sized(to.bytes))
	}
}

func (w *writer) add(sum, other Vec) { w.Compute(Add, sum, sum, other) }

// zero clears n whole registers.
func (w *writer) zero(first vectorRegister, n int) {
	for i := range n {
		w.Zero(first.plus(i).sized(w.tile.VectorBytes))
	}
}

func (w *writer) registers(n int) (all []Reg) {
	for range n {
		all = append(all, w.register())
	}
	return all
}

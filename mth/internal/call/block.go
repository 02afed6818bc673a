package call

import (
	"fmt"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Block is an operand that repeats: element i of a call meets entry i mod 64 on
// every level, which fixes the order of a reduction's operations.
type Block[E abi.Float] [abi.MaxBlock]E

// cyclingKernel returns the kernel for a call that cycles through a Block. One with an
// Unlikely part would resume in the middle of the Block, and run past its end. The
// generator rules that out for the functions whose tables declare that they cycle.
func cyclingKernel[Lane, Scalar any](f *abi.Op[Lane, Scalar], site Site) *abi.Kernel[Lane, Scalar] {
	if !f.Cycles {
		panic(site.Name + ": internal error: a function cycles through a block, and its table lacks the form cycling")
	}
	return &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
}

func (b *Block[E]) operand() abi.Operand {
	return abi.Operand{Base: operand(b[:]).Base, Wrap: len(b) - 1}
}

// Fill sets every entry to x.
func (b *Block[E]) Fill(x E) {
	eight := [...]E{x, x, x, x, x, x, x, x}
	for i := 0; i < len(b); i += len(eight) {
		*(*[len(eight)]E)(b[i:]) = eight
	}
}

// Sum adds the entries in the order of Reduce. For one block that is faster in
// Go than through kernels.
func (b *Block[E]) Sum() E {
	var s [8]E
	for i := range s {
		s[i] = ((b[i] + b[i+32]) + (b[i+16] + b[i+48])) + ((b[i+8] + b[i+40]) + (b[i+24] + b[i+56]))
	}
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}

// Accumulate sets b[i%64] = f(b[i%64], x[i]) for each i in turn.
func Accumulate[E, T abi.Float](f *abi.Binary[E, E, E], site Site, b *Block[E], x []T) {
	abi.RaceRead(x)
	accumulate(cyclingKernel(f, site), b, x)
}

// MapBlock sets x[i] = f(x[i], y[i%64]).
func MapBlock[E, T abi.Float](f *abi.Binary[E, E, E], site Site, x []T, y *Block[E]) {
	k := cyclingKernel(f, site)
	abi.RaceWrite(x)
	r := runner{loop: k.Loop, n: len(x)}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(x), operand(x), y.operand()
	for r.next() {
		x[r.lane] = T(k.Lane(E(x[r.lane]), y[r.lane%len(y)]))
	}
}

// MapBlocks sets dst[i] = f(x[i], y[i%64], z[i%64]).
func MapBlocks[E, D, T abi.Float](f *abi.Ternary[E, E, E, E], site Site, dst []D, x []T, y, z *Block[E]) {
	mapBlocks(cyclingKernel(f, site), site, dst, x, y, z, len(y)-1)
}

// MapParameters sets dst[i] = f(x[i], y, z). Its kernel may have an Unlikely part.
func MapParameters[E, T abi.Float](f *abi.Ternary[E, E, E, E], site Site, dst, x []T, y, z E) {
	var ys, zs Block[E]
	ys.Fill(y)
	zs.Fill(z)
	mapBlocks(&f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)], site, dst, x, &ys, &zs, 0)
}

func mapBlocks[E, D, T abi.Float](k *abi.Kernel[func(E, E, E) E, func(E, E, E) (E, bool)], site Site, dst []D, x []T, y, z *Block[E], wrap int) {
	site.check(spanOf(dst), spanOf(x))
	abi.RaceRead(x)
	abi.RaceWrite(dst)
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments = operand(dst), [...]abi.Operand{operand(x), y.operand(), z.operand()}
	r.Arguments[1].Wrap, r.Arguments[2].Wrap = wrap, wrap
	for r.next() {
		dst[r.lane] = D(k.Lane(E(x[r.lane]), y[r.lane&wrap], z[r.lane&wrap]))
	}
}

// Copy sets dst[i] = x[i]. Both types must have one size.
func Copy[D, T abi.Float](site Site, dst []D, x []T) {
	site.check(spanOf(dst), spanOf(x))
	copy(sliceAs[T](dst), x)
}

// CheckRows panics unless x is whole rows of cols elements, dst has width
// elements for each of them, and dst either is x or lies apart from it.
func CheckRows[T abi.Float](site Site, dst, x []T, cols, width int) {
	var problem string
	switch to, from := spanOf(dst), spanOf(x); {
	case cols == 0 && len(x) == 0 && len(dst) == 0:
		return
	case cols <= 0:
		problem = "cols is not positive"
	case len(x)%cols != 0:
		problem = "x is not a whole number of rows"
	case len(dst) != len(x)/cols*width:
		problem = fmt.Sprintf("dst needs %d elements", len(x)/cols*width)
	case to != from && to.overlaps(from):
		problem = "a destination overlaps another slice without being the same"
	default:
		return
	}
	panic(fmt.Sprintf("%s: %s (lengths %d, %d; cols %d)", site.Name, problem, len(dst), len(x), cols))
}

package call

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/bind"
)

// Map1 sets dst[i] = f(x[i]) where the mask selects i.
func Map1[E, T Float](f *Unary[E], site Site, dst, x []T, mask Mask) {
	site.check(spanOf(dst), spanOf(x))
	site.checkMask(mask, len(dst))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: len(dst), mask: mask}
	r.Results[0], r.Arguments[0] = operand(dst), operand(x)
	for r.next() {
		dst[r.lane] = T(k.Lane(E(x[r.lane])))
	}
}

// MapPair sets first[i], second[i] = f(x[i]) where the mask selects i.
func MapPair[E, T Float](f *Pair[E], site Site, first, second, x []T, mask Mask) {
	site.check(spanOf(first), spanOf(second), spanOf(x))
	site.check(spanOf(second), spanOf(x))
	site.checkApart(spanOf(first), spanOf(second))
	site.checkMask(mask, len(x))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: len(x), mask: mask}
	r.Results[0], r.Results[1], r.Arguments[0] = operand(first), operand(second), operand(x)
	for r.next() {
		a, b := k.Lane(E(x[r.lane]))
		first[r.lane], second[r.lane] = T(a), T(b)
	}
}

// Map2 sets dst[i] = f(x[i], y[i]) where the mask selects i.
func Map2[E, T Float, I, U Number](f *Binary[E, I], site Site, dst, x []T, y []U, mask Mask) {
	site.check(spanOf(dst), spanOf(x), spanOf(y))
	site.checkMask(mask, len(dst))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: len(dst), mask: mask}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(dst), operand(x), operand(y)
	for r.next() {
		dst[r.lane] = T(k.Lane(E(x[r.lane]), I(y[r.lane])))
	}
}

// MapRight sets dst[i] = f(x[i], y) where the mask selects i.
func MapRight[E, T Float, I Number](f *Binary[E, I], site Site, dst, x []T, y I, mask Mask) {
	site.check(spanOf(dst), spanOf(x))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var block [abi.MaxBlock]I
	r := runner{loop: k.Loop, n: len(dst), mask: mask}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(dst), operand(x), repeated(&block, y, len(dst))
	for r.next() {
		dst[r.lane] = T(k.Lane(E(x[r.lane]), y))
	}
}

// MapLeft sets dst[i] = f(x, y[i]).
func MapLeft[E, T Float](f *Binary[E, E], site Site, dst []T, x E, y []T) {
	site.check(spanOf(dst), spanOf(y))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var block [abi.MaxBlock]E
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(dst), repeated(&block, x, len(dst)), operand(y)
	for r.next() {
		dst[r.lane] = T(k.Lane(x, E(y[r.lane])))
	}
}

// Map3 sets dst[i] = f(x[i], y[i], z[i]).
func Map3[E, T Float](f *Ternary[E], site Site, dst, x, y, z []T) {
	site.check(spanOf(dst), spanOf(x), spanOf(y), spanOf(z))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments = operand(dst), [...]abi.Operand{operand(x), operand(y), operand(z)}
	for r.next() {
		dst[r.lane] = T(k.Lane(E(x[r.lane]), E(y[r.lane]), E(z[r.lane])))
	}
}

// MapPower is Map2 with the operation that fits the width of the exponents.
func MapPower[E, T Float, U Integer](narrow *Binary[E, int32], wide *Binary[E, int64], site Site, dst, x []T, n []U, mask Mask) {
	if Narrow[U]() {
		Map2(narrow, site, dst, x, n, mask)
	} else {
		Map2(wide, site, dst, x, n, mask)
	}
}

// MapPowerRight is MapRight with the narrowest operation that holds n.
func MapPowerRight[E, T Float](narrow *Binary[E, int32], wide *Binary[E, int64], site Site, dst, x []T, n int, mask Mask) {
	if int(int32(n)) == n {
		MapRight(narrow, site, dst, x, int32(n), mask)
	} else {
		MapRight(wide, site, dst, x, int64(n), mask)
	}
}

func repeated[E Number](block *[abi.MaxBlock]E, x E, n int) abi.Operand {
	for i := range min(n, len(block)) {
		block[i] = x
	}
	return abi.Operand{Base: operand(block[:]).Base}
}

package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// The drivers of most calls first try to finish them in one run of the kernel,
// with nothing but inlined code before it: that decides the time of a short slice.
// One element goes to the scalar form of the same kernel.

// Map1 sets dst[i] = f(x[i]) where the mask selects i.
func Map1[X, R, D, T abi.Number](f *abi.Unary[X, R], site Site, dst []D, x []T, mask Mask) {
	if !sameSize[D, R]() {
		panic(site.Name + ": the elements of dst are not as wide as the results")
	}
	if !fits(dst, x) {
		site.check(spanOf(dst), spanOf(x))
	}
	touches(dst, x, mask)
	if len(dst) == 1 && mask.Bits == nil {
		if k := ready(f, site.Shape, site.Mode); k != nil && k.Scalar != nil {
			if y, rare := k.Scalar(as[X](x[0])); !rare {
				dst[0] = as[D](y)
				return
			}
		}
	}
	var job abi.Job
	job.Results[0], job.Arguments[0] = operand(dst), operand(x)
	if k := ready(f, site.Shape, site.Mode); k != nil && mask.Bits == nil && finishes(k.Loop, &job, dst) {
		return
	}
	site.checkMask(mask, len(dst))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	if lane := k.Lane; k.Loop == nil && mask.Bits == nil {
		for i := range dst {
			dst[i] = as[D](lane(as[X](x[i])))
		}
		return
	}
	r := runner{Job: job, loop: k.Loop, n: len(dst), mask: mask, streamFrom: streamFrom(&job, dst)}
	for r.next() {
		dst[r.lane] = as[D](k.Lane(as[X](x[r.lane])))
	}
}

// MapPair sets first[i], second[i] = f(x[i]) where the mask selects i.
func MapPair[X, R, S, D, U, T abi.Number](f *abi.Pair[X, R, S], site Site, first []D, second []U, x []T, mask Mask) {
	if !fits(first, x) || !fits(second, x) || !apart(first, second) {
		site.check(spanOf(first), spanOf(second), spanOf(x))
		site.check(spanOf(second), spanOf(x))
		site.checkApart(spanOf(first), spanOf(second))
	}
	touches(first, x, mask)
	touches(second, x, mask)
	var job abi.Job
	job.Results[0], job.Results[1], job.Arguments[0] = operand(first), operand(second), operand(x)
	if k := ready(f, site.Shape, site.Mode); k != nil && mask.Bits == nil && finishes(k.Loop, &job, x) {
		return
	}
	site.checkMask(mask, len(x))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{Job: job, loop: k.Loop, n: len(x), mask: mask, streamFrom: streamFrom(&job, first)}
	for r.next() {
		a, b := k.Lane(as[X](x[r.lane]))
		first[r.lane], second[r.lane] = as[D](a), as[U](b)
	}
}

// Map2 sets dst[i] = f(x[i], y[i]) where the mask selects i.
func Map2[X, Y, R, D, T, U abi.Number](f *abi.Binary[X, Y, R], site Site, dst []D, x []T, y []U, mask Mask) {
	if !fits(dst, x) || !fits(dst, y) {
		site.check(spanOf(dst), spanOf(x), spanOf(y))
	}
	touches(dst, x, mask)
	touches(dst, y, mask)
	if len(dst) == 1 && mask.Bits == nil {
		if k := ready(f, site.Shape, site.Mode); k != nil && k.Scalar != nil {
			if z, rare := k.Scalar(as[X](x[0]), as[Y](y[0])); !rare {
				dst[0] = as[D](z)
				return
			}
		}
	}
	var job abi.Job
	job.Results[0], job.Arguments[0], job.Arguments[1] = operand(dst), operand(x), operand(y)
	if k := ready(f, site.Shape, site.Mode); k != nil && mask.Bits == nil && finishes(k.Loop, &job, dst) {
		return
	}
	site.checkMask(mask, len(dst))
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	if lane := k.Lane; k.Loop == nil && mask.Bits == nil {
		for i := range dst {
			dst[i] = as[D](lane(as[X](x[i]), as[Y](y[i])))
		}
		return
	}
	r := runner{Job: job, loop: k.Loop, n: len(dst), mask: mask, streamFrom: streamFrom(&job, dst)}
	for r.next() {
		dst[r.lane] = as[D](k.Lane(as[X](x[r.lane]), as[Y](y[r.lane])))
	}
}

// MapRight sets dst[i] = f(x[i], y) where the mask selects i.
func MapRight[X, Y, R, D, T abi.Number](f *abi.Binary[X, Y, R], site Site, dst []D, x []T, y Y, mask Mask) {
	site.check(spanOf(dst), spanOf(x))
	touches(dst, x, mask)
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var block [abi.MaxBlock]Y
	r := runner{loop: k.Loop, n: len(dst), mask: mask}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(dst), operand(x), repeated(&block, y, len(dst))
	for r.next() {
		dst[r.lane] = as[D](k.Lane(as[X](x[r.lane]), y))
	}
}

// MapLeft sets dst[i] = f(x, y[i]).
func MapLeft[E, T abi.Float](f *abi.Binary[E, E, E], site Site, dst []T, x E, y []T) {
	site.check(spanOf(dst), spanOf(y))
	touches(dst, y, Mask{})
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	var block [abi.MaxBlock]E
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments[0], r.Arguments[1] = operand(dst), repeated(&block, x, len(dst)), operand(y)
	for r.next() {
		dst[r.lane] = T(k.Lane(x, E(y[r.lane])))
	}
}

// Map3 sets dst[i] = f(x[i], y[i], z[i]).
func Map3[X, Y, Z, R, D, T, U, V abi.Number](f *abi.Ternary[X, Y, Z, R], site Site, dst []D, x []T, y []U, z []V) {
	site.check(spanOf(dst), spanOf(x), spanOf(y), spanOf(z))
	touches(dst, x, Mask{})
	abi.RaceRead(y)
	abi.RaceRead(z)
	k := &f.Kernels[bind.Kernel(f.ID, site.Shape, site.Mode)]
	r := runner{loop: k.Loop, n: len(dst)}
	r.Results[0], r.Arguments = operand(dst), [...]abi.Operand{operand(x), operand(y), operand(z)}
	for r.next() {
		dst[r.lane] = as[D](k.Lane(as[X](x[r.lane]), as[Y](y[r.lane]), as[Z](z[r.lane])))
	}
}

// MapPower is Map2 with the operation that fits the width of the exponents.
func MapPower[E, T abi.Number, U abi.Integer](narrow *abi.Binary[E, int32, E], wide *abi.Binary[E, int64, E], site Site, dst, x []T, n []U, mask Mask) {
	if abi.Narrow[U]() {
		Map2(narrow, site, dst, x, n, mask)
	} else {
		Map2(wide, site, dst, x, n, mask)
	}
}

// MapPowerRight is MapRight with the narrowest operation that holds n.
func MapPowerRight[E, T abi.Number](narrow *abi.Binary[E, int32, E], wide *abi.Binary[E, int64, E], site Site, dst, x []T, n int, mask Mask) {
	if int(int32(n)) == n {
		MapRight(narrow, site, dst, x, int32(n), mask)
	} else {
		MapRight(wide, site, dst, x, int64(n), mask)
	}
}

func repeated[E abi.Number](block *[abi.MaxBlock]E, x E, n int) abi.Operand {
	for i := range min(n, len(block)) {
		block[i] = x
	}
	return abi.Operand{Base: operand(block[:]).Base}
}

package blas

import (
	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
	"github.com/mthintrin/mthintrin/mth/half"
	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// Input is the element type of what [FusedGemm] reads.
type Input interface{ float32 | half.Float16 }

// Output is the element type of what [FusedGemm] writes.
type Output interface {
	Input | int8 | uint8 | int16 | uint16
}

// Shape is the sizes of a product of an M×K and a K×N matrix.
type Shape struct {
	M, N, K int
	// Batch is the number of products. Zero counts as one.
	Batch int
}

// Matrix says where the row-major matrices of a batch lie in a slice. Element j
// of row i of matrix b is Data[b*BatchStride + i*Stride + j], unless Planes pads
// the rows.
type Matrix[T Output] struct {
	Data []T
	// Stride is at least the length of a row. In a bias it may be zero, which
	// adds one row to all.
	Stride int
	// BatchStride may be zero in an input, which all products then share.
	BatchStride int
	// Transposed says that Data holds the transpose: for B, N rows of K elements,
	// as PyTorch stores a layer's weights. Only A and B may have it.
	Transposed bool
	// Planes is optional. A bias may not have it.
	Planes Planes
}

// Planes groups the stored rows of a matrix, and leaves unused rows between the
// groups, as in a padded image. Row i lies Pad*min(i/Rows, Count-1) rows further on.
type Planes struct {
	// Rows is the height of a plane, and Pad the rows to skip after each.
	Rows, Pad int
	// Count, unless it is zero, limits the planes: the last takes all further rows.
	Count int
}

// FusedGemm computes C = activation(alpha*A*B + beta*bias) for each product of a
// batch. It sums in float32, and finishes each block of C while it is in cache.
//
// If beta is zero, bias is ignored, and if alpha is zero, A and B are not read.
//
// activation is nil or any element-wise function, such as nn.GELUTo. It
// is called from several goroutines at once, on slices that it must not keep,
// and dst may be x. If it panics or calls [runtime.Goexit], so does FusedGemm,
// which leaves C partly written.
//
// A result beyond the range of a Float16 or integer C becomes the nearest finite
// value. Float16 rounds to nearest and keeps NaN. Integers drop the fraction,
// and NaN gives 0.
//
// If C shares elements with an input, the result is as if the input had been read
// first. That takes a copy, except for a bias that is exactly C.
//
// FusedGemm panics, before it writes anything, if a size or stride is bad or a
// slice is short.
func FusedGemm[A, B, S Input, C Output](shape Shape, alpha float32, a Matrix[A], b Matrix[B], beta float32, bias Matrix[S], activation func(dst, x []float32), c Matrix[C]) {
	if beta == 0 {
		bias = Matrix[S]{}
	}
	checkFused(&shape, &a, &b, &bias, beta != 0, &c)
	if shape.M == 0 || shape.N == 0 {
		return
	}
	p := fusedProduct[A, B, S, C]{Shape: shape, alpha: alpha, a: a, b: b, finish: finisher[S, C]{beta, bias, activation, c}}
	p.note()
	p.separateInputs()
	// A product that is worth several goroutines starts its own.
	work := float64(shape.M) * float64(shape.N) * float64(shape.K)
	if threads := gemm.Threads(work * float64(shape.Batch)); threads > 1 && gemm.Threads(work) == 1 {
		spread.Run(shape.Batch, threads, p.run)
		return
	}
	for i := range shape.Batch {
		p.run(i)
	}
}

// fusedProduct is the checked arguments of FusedGemm.
type fusedProduct[A, B, S Input, C Output] struct {
	Shape
	alpha   float32
	a       Matrix[A]
	b       Matrix[B]
	finish  finisher[S, C]
	inPlace bool // the bias is C
}

// cachedResults is the size up to which all of C stays in cache, and is finished as one block.
const cachedResults = 8192

// run computes product i of the batch.
func (f fusedProduct[A, B, S, C]) run(i int) {
	if f.M == 1 && f.runOneRow(i) {
		return
	}
	p := gemm.Product[float32]{M: f.M, N: f.N, K: f.K, Alpha: gemm.Scalar[float32]{Re: f.alpha}}
	p.A, p.SourceA = f.a.inBatch(i).factor()
	p.B, p.SourceB = f.b.inBatch(i).factor()
	finish := f.finish
	finish.bias, finish.c = finish.bias.inBatch(i), finish.c.inBatch(i)
	data, plain := finish.c.plain()
	c := gemm.Matrix[float32]{Data: data, Stride: finish.c.Stride}
	switch {
	case !plain || f.inPlace:
		p.Sink = new(finish)
	case finish.beta == 0 && finish.activation == nil:
		p.C = c
	case f.M*f.N <= cachedResults:
		p.C = c
		p.Run()
		finish.Finish(c.Data, c.Stride, 0, 0, f.M, f.N)
		return
	default:
		if row, plain := finish.bias.plain(); plain && finish.beta == 1 && finish.bias.Stride == 0 && p.TakesBias() {
			p.Bias, finish.beta = row[:f.N], 0
		}
		p.C, p.Sink = c, new(finish)
	}
	p.Run()
}

// inBatch returns matrix i of the batch. One without elements stays empty.
func (m Matrix[T]) inBatch(i int) Matrix[T] {
	if len(m.Data) > 0 {
		m.Data = m.Data[i*m.BatchStride:]
	}
	return m
}

// row returns n elements of stored row i, from column j on.
func (m *Matrix[T]) row(i, j, n int) []T {
	return m.Data[(i+m.Planes.before(i)*m.Planes.Pad)*m.Stride+j:][:n:n]
}

// before returns how many pads lie before row i.
func (p Planes) before(i int) int {
	switch {
	case p.Pad == 0:
		return 0
	case p.Count == 0:
		return i / p.Rows
	}
	return min(i/p.Rows, p.Count-1)
}

// plain returns the elements if the driver can use them as they lie.
func (m Matrix[T]) plain() (data []float32, ok bool) {
	data, ok = any(m.Data).([]float32)
	return data, ok && m.Planes.Pad == 0
}

// factor returns A or B as the driver takes it.
func (m Matrix[T]) factor() (stored gemm.Matrix[float32], source gemm.Source[float32]) {
	if m.Transposed {
		stored.Form = gemm.Transposed
	}
	if data, plain := m.plain(); plain {
		stored.Data, stored.Stride = data, m.Stride
		return stored, nil
	}
	return stored, &loader[T]{m}
}

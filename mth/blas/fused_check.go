package blas

import (
	"fmt"
	"math"
	"math/bits"
)

func refuseFused(format string, args ...any) {
	panic("blas: FusedGemm: " + fmt.Sprintf(format, args...))
}

// checkFused panics for any bad argument. It cuts each Data to the elements in
// use, and makes the batch positive.
func checkFused[A, B, S Input, C Output](s *Shape, a *Matrix[A], b *Matrix[B], bias *Matrix[S], biased bool, c *Matrix[C]) {
	switch {
	case min(s.M, s.N, s.K, s.Batch) < 0:
		refuseFused("a size is negative in %+v", *s)
	case c.Transposed || bias.Transposed:
		refuseFused("only A and B can be transposed")
	case bias.Planes != Planes{}:
		refuseFused("the bias cannot have planes")
	}
	s.Batch = max(s.Batch, 1)
	a.fit("A", s.M, s.K, s.Batch)
	b.fit("B", s.K, s.N, s.Batch)
	size := c.fit("C", s.M, s.N, s.Batch)
	if biased && bias.Stride == 0 {
		bias.Stride = s.N
		bias.fit("the bias", min(s.M, 1), s.N, s.Batch)
		bias.Stride = 0
	} else if biased {
		bias.fit("the bias", s.M, s.N, s.Batch)
	}

	stacked := c.BatchStride >= size
	sideBySide := c.BatchStride >= s.N && offsetOf(s.Batch-1, c.BatchStride, s.N) <= c.Stride
	if s.Batch > 1 && !stacked && !sideBySide {
		refuseFused("with a batch stride of %d, the matrices of C lie neither one after another nor side by side", c.BatchStride)
	}
}

// fit cuts Data to a batch of rows×cols matrices, and returns the span of one.
func (m *Matrix[T]) fit(name string, rows, cols, batch int) (size int) {
	if m.Transposed {
		rows, cols = cols, rows
	}
	switch p := m.Planes; {
	case m.Stride < cols:
		refuseFused("the stride of %s is %d, below its %d columns", name, m.Stride, cols)
	case m.BatchStride < 0:
		refuseFused("the batch stride of %s is negative", name)
	case min(p.Rows, p.Pad, p.Count) < 0 || p.Pad > 0 && p.Rows == 0:
		refuseFused("%s has bad planes %+v", name, p)
	case rows == 0 || cols == 0:
		m.Data = nil
		return 0
	}
	size = offsetOf(offsetOf(m.Planes.before(rows-1), m.Planes.Pad, rows-1), m.Stride, cols)
	need := offsetOf(batch-1, m.BatchStride, size)
	if need > len(m.Data) {
		refuseFused("%s has %d elements, but needs at least %d", name, len(m.Data), need)
	}
	m.Data = m.Data[:need]
	return size
}

// offsetOf returns n*stride + start, or the largest int if that overflows. None is negative.
func offsetOf(n, stride, start int) int {
	hi, lo := bits.Mul(uint(n), uint(stride))
	if hi != 0 || lo > uint(math.MaxInt-start) {
		return math.MaxInt
	}
	return int(lo) + start
}

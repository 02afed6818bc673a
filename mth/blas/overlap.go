package blas

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// Every routine gives its result as if it had read all inputs before writing. So it
// copies an input that shares an element with the output, and no other: LAPACK
// passes neighbouring blocks of one array all the time.

// rectangle is the elements of a slice that a matrix or vector takes up: rows runs
// of cols elements, each starting stride after the last. The slice must hold them.
type rectangle[T any] struct {
	data               []T
	rows, cols, stride int
}

// mayOverlap is a quick test of two whole slices.
func mayOverlap[T any](x, y []T) bool {
	distance := distanceOf(x, y)
	return distance < len(x) && -distance < len(y)
}

// distanceOf returns by how many elements y starts after x.
func distanceOf[T any](x, y []T) int {
	bytes := uintptr(unsafe.Pointer(unsafe.SliceData(y))) - uintptr(unsafe.Pointer(unsafe.SliceData(x)))
	return int(bytes) / int(unsafe.Sizeof(x[0]))
}

// overlaps reports whether two rectangles have an element in common.
func (r rectangle[T]) overlaps(other rectangle[T]) bool {
	if min(r.rows, r.cols, other.rows, other.cols) == 0 || !mayOverlap(r.data, other.data) {
		return false
	}
	r, other = r.joined(), other.joined()
	distance := distanceOf(r.data, other.data)
	sameStride := r.stride == other.stride
	// With one stride, if any row of the later rectangle meets the earlier, its first does.
	if sameStride && distance < 0 || !sameStride && other.rows > r.rows {
		r, other, distance = other, r, -distance
	}
	if sameStride {
		return r.meets(distance, other.cols)
	}
	for i := range other.rows {
		if r.meets(distance+i*other.stride, other.cols) {
			return true
		}
	}
	return false
}

// joined makes one run of rows that have no gaps between them.
func (r rectangle[T]) joined() rectangle[T] {
	if r.rows == 1 || r.cols == r.stride {
		return rectangle[T]{r.data, 1, r.rows * r.cols, r.rows * r.cols}
	}
	return r
}

// meets reports whether r has any of count elements from an index on, which may be negative.
func (r rectangle[T]) meets(index, count int) bool {
	row := 0 // the first that ends after index
	if index >= r.cols {
		row = (index-r.cols)/r.stride + 1
	}
	return row < r.rows && row*r.stride < index+count
}

// apartFrom returns r's slice or, if it overlaps the output, a copy with the same stride.
func (r rectangle[T]) apartFrom(output rectangle[T]) []T {
	if !r.overlaps(output) {
		return r.data
	}
	clone := make([]T, (r.rows-1)*r.stride+r.cols)
	for i := range r.rows {
		copy(clone[i*r.stride:][:r.cols], r.data[i*r.stride:])
	}
	return clone
}

// separate replaces a stored rows×cols input of the driver with a copy, if it
// overlaps the m×n output.
func separate[F gemm.Float](input *gemm.Matrix[F], rows, cols int, output *gemm.Matrix[F], m, n int) {
	parts := 1
	if input.Form&gemm.Complex != 0 {
		parts = 2
	}
	read := rectangle[F]{input.Data, rows, cols * parts, input.Stride}
	if read.overlaps(rectangle[F]{output.Data, m, n * parts, output.Stride}) {
		*input = input.Clone(rows, cols)
	}
}

package matvec

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// Sizes returns the least and the largest absolute value in a region of a matrix, of those that are
// neither zero nor NaN. Without any, they are infinity and 0. An element has so many parts, and the
// stride counts parts.
func Sizes[F Float](region Region, rows, cols, parts int, a []F, stride int) (least, most float64, ok bool) {
	kernel, size := kernels[F]().Sizes, sizeOf[F]()
	if kernel == nil {
		return 0, 0, false
	}
	cols *= parts
	if region == Whole && stride == cols {
		rows, cols = 1, rows*cols
	}
	var ofCall [2]F
	var job abi.Vectors
	infinities := repeatedPair(F(math.Inf(1)), F(math.Inf(1)))
	job.Alpha, job.Beta, job.U, job.Row = infinities[0], infinities[1], addressOf(&ofCall), stride*size
	job.Shift, job.Growth = region.slopes(parts * size)
	least, width := math.Inf(1), region.widthPerCall(cols, size)
	for row, step := 0, rowsPerCall(rows, width*size); row < rows; row += step {
		job.M = min(step, rows-row)
		for col, end := region.columns(row, cols, parts); col < end; col += width {
			job.A, job.Width = addressOf(&a[row*stride+col]), min(width, end-col)*size
			run(kernel, &job)
			least, most = min(least, float64(ofCall[0])), max(most, float64(ofCall[1]))
		}
	}
	return least, most, true
}

package matvec

import (
	"math"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// along runs a kernel on x and y, which are equally long, a part at a time.
func along[T Element](kernel func(*abi.Vectors), alpha, beta uint64, multiplier *abi.Multiplier, x, y []T) bool {
	if kernel == nil {
		return false
	}
	var job abi.Vectors
	job.Alpha, job.Beta, job.U = alpha, beta, addressOf(multiplier)
	part := callBytes / sizeOf[T]()
	for at := 0; at < len(x); at += part {
		job.X, job.Y, job.Width = addressOf(&x[at]), addressOf(&y[at]), min(part, len(x)-at)*sizeOf[T]()
		run(kernel, &job)
	}
	return true
}

// Axpy adds alpha*x to y, which may be x.
func Axpy[F Float](alpha F, x, y []F) bool {
	return along(kernels[F]().Axpy, bitsOf(alpha), 0, nil, x, y)
}

// Scale multiplies x by alpha.
func Scale[F Float](alpha F, x []F) bool {
	return along(kernels[F]().Scale, bitsOf(alpha), 0, nil, x, x)
}

// Rotate sets x to c*x + s*y, and y to c*y - s*x.
func Rotate[F Float](c, s F, x, y []F) bool {
	return along(kernels[F]().Rotate, bitsOf(c), bitsOf(s), nil, x, y)
}

// IndexOfLargest returns the index of the first element of the largest size. It passes over
// NaN, except in x[0], whose index it then returns.
//
// The kernel gives only a size. So the search finds the first part of x with the largest,
// and then halves that part until it is short.
func IndexOfLargest[F Float](x []F) (index int, ok bool) {
	const part, short = 1024, 24
	kernel := kernels[F]().Largest
	if kernel == nil || math.IsNaN(float64(x[0])) {
		return 0, kernel != nil
	}
	largest, n := F(-1), 0
	for at := 0; at < len(x); at += part {
		length := min(part, len(x)-at)
		if size := largestIn(kernel, x[at:at+length]); size > largest {
			largest, index, n = size, at, length
		}
	}
	for n > short {
		if half := n / 2; largestIn(kernel, x[index:index+half]) == largest {
			n = half
		} else {
			index, n = index+half, n-half
		}
	}
	for last := index + n - 1; index < last && x[index] != largest && x[index] != -largest; {
		index++
	}
	return index, true
}

func largestIn[F Float](kernel func(*abi.Vectors), x []F) (size F) {
	var job abi.Vectors
	job.X, job.Width, job.U = addressOf(&x[0]), len(x)*sizeOf[F](), addressOf(&size)
	kernel(abi.Hide(&job))
	return size
}

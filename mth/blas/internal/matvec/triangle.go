package matvec

import "github.com/mthintrin/mthintrin/internal/abi"

// Triangle is the upper or the lower triangle of a square matrix.
type Triangle[F Float] struct {
	A             []F
	Order, Stride int
	Upper         bool
}

// walk runs a kernel on all rows, some at a time. If widening, it starts at the narrow end.
func (t *Triangle[F]) walk(kernel func(*abi.Vectors), alpha, beta uint64, widening bool, x, y Vector[F]) {
	var job abi.Vectors
	job.Alpha, job.Beta, job.Row = alpha, beta, t.Stride*sizeOf[F]()
	step := rowsPerCall(t.Order, t.Order*sizeOf[F]())
	for done := 0; done < t.Order; done += step {
		job.M = min(step, t.Order-done)
		above, below := done, t.Order-done-job.M
		if t.Upper == widening {
			above, below = below, above
		}
		job.Width = above * sizeOf[F]()
		if t.Upper {
			job.Width = below * sizeOf[F]()
		}
		job.A, job.X, job.Y = addressOf(&t.A[above*(t.Stride+1)]), x.from(above).address(), y.from(above).address()
		run(kernel, &job)
	}
}

// Apply replaces x by op(A)*x or, if it solves, by op(A)⁻¹*x. With unit, it takes the diagonal for ones.
func (t *Triangle[F]) Apply(solves, transposed, unit bool, x Vector[F]) bool {
	kernel := triangleKernel(kernels[F](), solves, transposed, t.Upper)
	if kernel == nil {
		return false
	}
	widening := solves != transposed
	if x.inc == 1 {
		t.walk(kernel, 0, flagOf(unit), widening, x, x)
		return true
	}
	var small [onStack]F
	room, buffer := roomFor(&small, t.Order)
	staged := denseCopy(room, x)
	t.walk(kernel, 0, flagOf(unit), widening, staged, staged)
	copyBack(x, room)
	buffer.Release()
	return true
}

func triangleKernel(k *abi.TileKernels, solves, transposed, upper bool) func(*abi.Vectors) {
	onLower, onUpper := k.TimesLower, k.TimesUpper
	switch {
	case solves && transposed:
		onLower, onUpper = k.SolveLowerTransposed, k.SolveUpperTransposed
	case solves:
		onLower, onUpper = k.SolveLower, k.SolveUpper
	case transposed:
		onLower, onUpper = k.TimesLowerTransposed, k.TimesUpperTransposed
	}
	if upper {
		return onUpper
	}
	return onLower
}

// SymmetricTimes sets y to alpha*A*x + beta*y, where A is the triangle and its mirror image.
// If beta is zero, y is not read.
func (t *Triangle[F]) SymmetricTimes(alpha F, x Vector[F], beta F, y Vector[F]) bool {
	if kernels[F]().SymmetricLower == nil {
		return false
	}
	power, alpha := split[F](alpha)
	if power == 1 && x.inc == 1 && y.inc == 1 {
		t.symmetricTimes(alpha, x, beta, y)
		return true
	}
	var small [onStack]F
	room, buffer := roomFor(&small, 2*t.Order)
	ofX, ofY := room[:t.Order], room[t.Order:]
	exact := gather(ofX, power, x)
	if exact {
		t.symmetricTimes(alpha, dense(ofX), beta, denseCopy(ofY, y))
		copyBack(y, ofY)
	}
	buffer.Release()
	return exact
}

func (t *Triangle[F]) symmetricTimes(alpha F, x Vector[F], beta F, y Vector[F]) {
	applyBeta(beta, y.slice(t.Order))
	t.walk(symmetricKernel(kernels[F](), t.Upper), bitsOf(alpha), 0, true, x, y)
}

func applyBeta[F Float](beta F, y []F) {
	if beta == 0 {
		clear(y)
	} else if beta != 1 {
		Scale(beta, y)
	}
}

func symmetricKernel(k *abi.TileKernels, upper bool) func(*abi.Vectors) {
	if upper {
		return k.SymmetricUpper
	}
	return k.SymmetricLower
}

func flagOf(unit bool) uint64 {
	if unit {
		return 1
	}
	return 0
}

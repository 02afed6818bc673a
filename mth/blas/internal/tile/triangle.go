package tile

import "github.com/mthintrin/mthintrin/internal/abi"

// Triangle says which part of a square matrix counts.
type Triangle struct {
	Upper bool
	// Unit takes the diagonal for ones, without reading it.
	Unit bool
}

// Solve replaces the m×n X with A⁻¹X, for a triangular A of order m, at most
// Rows. It multiplies by the reciprocals of the diagonal, so the caller sees to it
// that those are in range.
func (t Kernels[T]) Solve(m, n int, a Left[T], part Triangle, x Matrix[T]) {
	t.triangle(true, m, n, &a, part, &x)
}

// Apply is like Solve, and replaces X with A*X.
func (t Kernels[T]) Apply(m, n int, a Left[T], part Triangle, x Matrix[T]) {
	t.triangle(false, m, n, &a, part, &x)
}

func (t Kernels[T]) triangle(invert bool, m, n int, a *Left[T], part Triangle, x *Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	if m > t.Rows() {
		panic("tile: the triangle is higher than a tile")
	}
	a.check(m, m, t.Rows())
	x.check(m, n, t.Cols())
	var factors triangleFactors[T]
	factors.fill(invert, m, a, part)
	if t.code == &portable {
		triangle(invert, m, n, &factors, part, x)
	} else {
		runTriangle(t.code, invert, m, n, &factors, part, x)
	}
}

// row returns which of m rows has its turn at a step.
func (part Triangle) row(step, m int) int {
	if part.Upper {
		return m - 1 - step
	}
	return step
}

// triangleFactors is a triangle as abi.TileKernels.Solve and Apply read it.
type triangleFactors[T Float] [abi.MaxTileRows * (abi.MaxTileRows + 1) / 2]T

func (f *triangleFactors[T]) fill(invert bool, m int, a *Left[T], part Triangle) {
	next := 0
	for step := range m {
		i := part.row(step, m)
		for earlier := range step {
			f[next] = a.Data[i*a.Row+part.row(earlier, m)*a.Col]
			if invert {
				f[next] = -f[next]
			}
			next++
		}
		switch {
		case part.Unit:
			f[next] = 1
		case invert:
			f[next] = 1 / a.Data[i*(a.Row+a.Col)]
		default:
			f[next] = a.Data[i*(a.Row+a.Col)]
		}
		next++
	}
}

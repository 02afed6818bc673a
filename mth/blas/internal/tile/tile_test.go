package tile_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

// suite checks the kernels of a type against plain loops over the step that
// the tables name, bit for bit. At level generic it checks the portable twins.
type suite[T tile.Float] struct {
	tile.Kernels[T]
	step func(sum, a, b T) T
}

func TestKernels(t *testing.T) {
	step32, step64 := impl.Gemm32, impl.Gemm64
	if bind.Level().Fused() {
		step32, step64 = fused.Gemm32, fused.Gemm64
	}
	t.Run("float32", suite[float32]{tile.Bound[float32](), step32}.run)
	t.Run("float64", suite[float64]{tile.Bound[float64](), step64}.run)
}

func (s suite[T]) run(t *testing.T) {
	for _, kernel := range []struct {
		name string
		test func(t *testing.T, m, n int)
	}{
		{"Multiply", s.multiply}, {"Dots", s.dots}, {"Solve", s.solve}, {"Apply", s.apply},
		{"Copy", s.copy}, {"Transpose", s.transpose}, {"Expand", s.expand},
	} {
		t.Run(kernel.name, func(t *testing.T) {
			eachEdge(s.Rows(), s.Cols(), func(m, n int) { kernel.test(t, m, n) })
			kernel.test(t, 35, 5)
			if !testing.Short() { // more than one call takes
				kernel.test(t, 5, 1100)
				kernel.test(t, 1100, 5)
			}
		})
	}
	t.Run("long", func(t *testing.T) {
		s.product(t, s.Rows(), s.Cols(), 23)
		if !testing.Short() {
			s.product(t, s.Rows()+1, 150, 1001)
			s.solve(t, s.Rows(), 30001)
			s.copy(t, 17, 9001)
		}
	})
	t.Run("short slices", s.shortSlices)
	t.Run("allocations", s.allocations)
}

func anyFloat[T tile.Float]() T   { return T(random.Float64()*2 - 1) }
func smallWhole[T tile.Float]() T { return T(random.IntN(15) + 1) }

// scales returns alpha, beta and a source of C, which is NaN if it must not be read.
func scales[T tile.Float](element func() T) (alpha, beta T, old func() T) {
	if coin() {
		return element(), element(), element
	}
	return element(), T(math.Copysign(0, anyFloat[float64]())), func() T { return T(math.NaN()) }
}

func (s suite[T]) updated(alpha, sum, beta, old T) T {
	if beta == 0 {
		return alpha * sum
	}
	return s.step(T(alpha*sum), old, beta)
}

func (s suite[T]) multiply(t *testing.T, m, n int) {
	s.product(t, m, n, random.IntN(10))
	if !testing.Short() {
		s.product(t, m, n, 16+random.IntN(4))
	}
}

func (s suite[T]) product(t *testing.T, m, n, k int) {
	alpha, beta, old := scales(anyFloat[T])
	a, b, c := newLeft(0, m, k, s.Rows(), anyFloat[T]), newMatrix(1, k, n, s.Cols(), anyFloat[T]), newMatrix(2, m, n, s.Cols(), old)
	c.expect(m, n, func(i, j int) (sum T) {
		for l := range k {
			sum = s.step(sum, a.get(i, l), b.get(l, j))
		}
		return s.updated(alpha, sum, beta, c.get(i, j))
	})
	s.Multiply(m, n, k, alpha, a.left(), b.matrix(), beta, c.matrix())
	c.verify(t, m, n, k)
}

// dots has whole numbers, whose sums are exact in any order. On others, an
// element must equal the same product taken alone.
func (s suite[T]) dots(t *testing.T, m, width int) {
	n, k := 1+random.IntN(5), 3*(width-1)+random.IntN(3)
	alpha, beta, old := scales(smallWhole[T])
	a, b, c := newMatrix(0, m, k, 0, smallWhole[T]), newMatrix(1, n, k, 0, smallWhole[T]), newMatrix(2, m, n, 0, old)
	c.expect(m, n, func(i, j int) (sum T) {
		for l := range k {
			sum += a.get(i, l) * b.get(j, l)
		}
		return s.updated(alpha, sum, beta, c.get(i, j))
	})
	s.Dots(m, n, k, alpha, a.matrix(), b.matrix(), beta, c.matrix())
	c.verify(t, m, n, k)

	for i := range a.data {
		a.data[i] /= 7
	}
	c.expect(m, n, func(i, j int) T {
		alone := make([]T, 1)
		if k > 0 {
			s.Dots(1, 1, k, 1, tile.Matrix[T]{Data: a.data[i*a.row:]}, tile.Matrix[T]{Data: b.data[j*b.row:]}, 0, tile.Matrix[T]{Data: alone})
		}
		return alone[0]
	})
	s.Dots(m, n, k, 1, a.matrix(), b.matrix(), 0, c.matrix())
	c.verify(t, m, n, k)
}

// triangle returns a random triangle with NaN where it must not be read, its
// rows in the order of substitution, and its diagonal.
func (s suite[T]) triangle(m int) (a *operand[T], part tile.Triangle, order []int, diagonal []T) {
	a, part = newLeft(0, m, m, s.Rows(), anyFloat[T]), tile.Triangle{Upper: coin(), Unit: coin()}
	order, diagonal = make([]int, m), make([]T, m)
	for i := range m {
		if order[i], diagonal[i] = i, a.get(i, i); part.Upper {
			order[i] = m - 1 - i
		}
		for l := range m {
			if l == i && part.Unit || l != i && l < i == part.Upper {
				a.data[a.at(i, l)] = T(math.NaN())
			}
		}
		if part.Unit {
			diagonal[i] = 1
		}
	}
	return a, part, order, diagonal
}

func (s suite[T]) solve(t *testing.T, m, n int) {
	m = min(m, s.Rows())
	a, part, order, diagonal := s.triangle(m)
	x := newMatrix(1, m, n, s.Cols(), anyFloat[T])
	for step, i := range order {
		for j := range n {
			sum := x.get(i, j)
			for _, l := range order[:step] {
				sum = s.step(sum, -a.get(i, l), x.get(l, j))
			}
			x.set(i, j, sum*(1/diagonal[i]))
		}
	}
	s.Solve(m, n, a.left(), part, x.matrix())
	x.verify(t, m, n)
}

func (s suite[T]) apply(t *testing.T, m, n int) {
	m = min(m, s.Rows())
	a, part, order, diagonal := s.triangle(m)
	x := newMatrix(1, m, n, s.Cols(), anyFloat[T])
	for step, i := range order {
		for j := range n {
			sum := T(x.get(i, j) * diagonal[i])
			for _, l := range order[:step] {
				sum = s.step(sum, a.get(i, l), x.data[x.at(l, j)])
			}
			x.set(i, j, sum)
		}
	}
	s.Apply(m, n, a.left(), part, x.matrix())
	x.verify(t, m, n)
}

func (s suite[T]) copy(t *testing.T, m, n int) {
	for _, width := range []int{s.Cols(), s.Rows(), 2} {
		dst, src := newMatrix(0, m, n, width, anyFloat[T]), newMatrix(1, m, n, width, anyFloat[T])
		dst.expect(m, n, src.get)
		s.CopyPanels(m, n, width, dst.matrix(), src.matrix())
		dst.verify(t, m, n, width)
	}
}

func (s suite[T]) transpose(t *testing.T, m, n int) {
	dst, src := newMatrix(0, m, n, s.Cols(), anyFloat[T]), newMatrix(1, n, m, s.Cols(), anyFloat[T])
	dst.expect(m, n, func(i, j int) T { return src.get(j, i) })
	s.Transpose(m, n, dst.matrix(), src.matrix())
	dst.verify(t, m, n)
}

func (s suite[T]) expand(t *testing.T, m, n int) {
	n += n % 2
	pairings := [2]tile.Pairing[T]{tile.Times(anyFloat[T](), anyFloat[T](), false), tile.Times(anyFloat[T](), anyFloat[T](), true)}
	dst, src := newMatrix(0, 2*m, n, s.Cols(), anyFloat[T]), newMatrix(1, m, n, s.Cols(), anyFloat[T])
	from := src.matrix()
	if inPlace := coin(); inPlace {
		src.expect(m, n, func(i, j int) T { return dst.get(2*i, j) })
		from = tile.Matrix[T]{Data: dst.data, Row: 2 * dst.row, Panel: dst.panel}
	}
	dst.expect(2*m, n, func(i, j int) T {
		p := pairings[i%2][j%2]
		return T(p[0]*src.get(i/2, j&^1)) + T(p[1]*src.get(i/2, j|1))
	})
	s.Expand(m, n, dst.matrix(), from, pairings[0], pairings[1])
	dst.verify(t, m, n)
}

func (s suite[T]) shortSlices(t *testing.T) {
	m, n, k := s.Rows()+1, s.Cols()+1, 3
	for trial := range 12 {
		a, b, c := newLeft(0, m, k, s.Rows(), anyFloat[T]), newMatrix(1, k, n, s.Cols(), anyFloat[T]), newMatrix(2, m, n, s.Cols(), anyFloat[T])
		left, right, result := a.left(), b.matrix(), c.matrix()
		short := [...]*[]T{&left.Data, &right.Data, &result.Data}[trial%3]
		*short = (*short)[:len(*short)-1]
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("no panic for a short operand %d", trial%3)
				}
			}()
			s.Multiply(m, n, k, 1, left, right, 0, result)
		}()
		c.verify(t, m, n, k)
	}
}

func (s suite[T]) allocations(t *testing.T) {
	if n := testing.AllocsPerRun(1, func() {
		var a, b, c [32]T
		left, right, result := tile.Left[T]{Data: a[:], Row: 4, Col: 1}, tile.Matrix[T]{Data: b[:], Row: 4}, tile.Matrix[T]{Data: c[:], Row: 4}
		s.Multiply(4, 4, 4, 1, left, right, 0, result)
		s.Dots(4, 4, 4, 1, right, right, 0, result)
		s.Solve(2, 4, left, tile.Triangle{}, result)
		s.Copy(4, 4, result, right)
		s.Transpose(4, 4, result, right)
		s.Expand(4, 4, result, right, tile.Pairing[T]{}, tile.Pairing[T]{})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

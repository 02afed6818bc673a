package tile

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// Substitution says how a triangle of any order meets the rows of X.
type Substitution struct {
	Upper bool
	// Solve takes the rows in the order in which each meets only finished ones.
	// Otherwise each meets only untouched ones.
	Solve bool
	// Complex makes A, X and the factors complex. Strides still count reals.
	Complex bool
}

// Row returns which of m rows has a turn.
func (s Substitution) Row(turn, m int) int {
	if s.Upper == s.Solve {
		return m - 1 - turn
	}
	return turn
}

// Substitute sets each row of X, n reals long, to Factor*(Own*itself + Σ a*other
// row), over the strict triangle of A. The caller sets Own and Factor of all
// turns but the last, which only ends the list. A sign of -1 conjugates A and
// both of those. No matrix may be in panels.
func (t Kernels[T]) Substitute(turns []abi.Turn[T], n int, a *Left[T], s Substitution, sign T, x *Matrix[T]) {
	m, kernel, parts := len(turns)-1, t.code.Substitute, 1
	if s.Complex {
		kernel, parts = t.code.SubstituteComplex, 2
	}
	if m == 0 || n == 0 {
		return
	}
	inPanels := a.Panel != 0 || x.Panel != 0
	tooShort := (m-1)*(a.Row+a.Col)+parts > len(a.Data) || (m-1)*x.Row+n > len(x.Data)
	if inPanels || anyNegative(a.Row, a.Col, x.Row) || n < 0 || n%parts != 0 || tooShort {
		panic(outside)
	}
	// The other rows run from the far one toward the diagonal.
	size, far, toward := sizeOf[T](), 0, 1
	if s.Upper {
		far, toward = m-1, -1
	}
	first := s.Row(0, m)
	onward := s.Row(1, m) - first
	for turn, row := 0, first; turn < m; turn, row = turn+1, row+onward {
		turns[turn].Start, turns[turn].Others = (row*a.Row+far*a.Col)*size, (row-far)*toward
	}
	turns[m].Others = -1
	if kernel == nil {
		substitute(turns[:m], n, parts, a, far, toward, sign, x)
		return
	}
	var job abi.Tile
	job.Width, job.PanelWidth = n*size, t.code.Cols*size
	job.Turns, job.A.Base, job.Step = unsafe.Pointer(&turns[0]), unsafe.Pointer(&a.Data[0]), toward*a.Col*size
	job.B = abi.Block{Base: unsafe.Pointer(&x.Data[far*x.Row]), Row: toward * x.Row * size, Panel: job.PanelWidth}
	job.C = abi.Block{Base: unsafe.Pointer(&x.Data[first*x.Row]), Row: onward * x.Row * size, Panel: job.PanelWidth}
	// The kernel reads Alpha and Beta together, as one vector of alternating signs.
	job.Alpha, job.Beta = bitsOf(-sign), bitsOf(sign)
	if size == 4 {
		job.Alpha |= job.Beta << 32
		job.Beta = job.Alpha
	}
	sweep(kernel, &job, m*m)
}

// substitute is the portable twin.
func substitute[T Float](turns []abi.Turn[T], n, parts int, a *Left[T], far, toward int, sign T, x *Matrix[T]) {
	for _, turn := range turns {
		own := x.Data[(far+turn.Others*toward)*x.Row:]
		for j := 0; j < n; j += parts {
			var p, q [2]T
			add := func(by, z []T) {
				for part := range parts {
					p[part] += T(by[0] * z[part])
					q[part] += T(by[parts-1] * z[part])
				}
			}
			join := func() (z [2]T) {
				z = p
				if parts == 2 {
					z = [2]T{p[0] - T(sign*q[1]), p[1] + T(sign*q[0])}
				}
				p, q = [2]T{}, [2]T{}
				return z
			}
			add(turn.Own[:], own[j:])
			for l := range turn.Others {
				add(a.Data[turn.Start/sizeOf[T]()+l*toward*a.Col:], x.Data[(far+l*toward)*x.Row+j:])
			}
			sum := join()
			add(turn.Factor[:], sum[:])
			result := join()
			copy(own[j:], result[:parts])
		}
	}
}

package tile

// Matrix is an operand whose rows are contiguous, at least within a panel.
//
// With Panel zero, element (i, j) is Data[i*Row+j]. Otherwise the columns are
// cut into panels of Cols, and it is Data[j/Cols*Panel + i*Row + j%Cols]: so
// a packed k×n matrix has Row = Cols and Panel = k*Cols.
type Matrix[T any] struct {
	Data       []T
	Row, Panel int
}

// Left is the left operand of a product, which is read an element at a time
// and so may have any strides.
//
// With Panel zero, element (i, l) is Data[i*Row+l*Col]. Otherwise the rows are
// cut into panels of Rows, and it is Data[i/Rows*Panel + i%Rows*Row + l*Col].
type Left[T any] struct {
	Data            []T
	Row, Col, Panel int
}

const outside = "tile: a matrix reaches outside its slice"

// anyNegative tests three sign bits with one branch.
func anyNegative(a, b, c int) bool { return a|b|c < 0 }

func (x *Matrix[T]) index(i, j, width int) int {
	if x.Panel == 0 || j < width {
		return i*x.Row + j
	}
	return j/width*x.Panel + i*x.Row + j%width
}

func (a *Left[T]) index(i, l, height int) int {
	if a.Panel == 0 || i < height {
		return i*a.Row + l*a.Col
	}
	return i/height*a.Panel + i%height*a.Row + l*a.Col
}

// check makes sure that all m×n elements are in the slice. The last is the
// furthest, as long as panels do not start within each other's rows.
func (x *Matrix[T]) check(m, n, width int) {
	panelsOverlap := x.Panel != 0 && x.Panel < min(n, width)
	if anyNegative(m, n, x.Row) || panelsOverlap {
		panic(outside)
	}
	if m > 0 && n > 0 && x.index(m-1, n-1, width) >= len(x.Data) {
		panic(outside)
	}
}

func (x *Matrix[T]) checkPlain(m, n int) {
	if x.Panel != 0 {
		panic("tile: this operand cannot be in panels")
	}
	x.check(m, n, 0)
}

// check makes sure that all m×k elements are in the slice. The furthest ends
// either the last row or the last full panel.
func (a *Left[T]) check(m, k, height int) {
	if m < 0 || k < 0 || anyNegative(a.Row, a.Col, a.Panel) {
		panic(outside)
	}
	if k == 0 {
		return
	}
	furthest := a.index(m-1, k-1, height)
	if a.Panel != 0 && m > height {
		furthest = max(furthest, a.index(m/height*height-1, k-1, height))
	}
	if furthest >= len(a.Data) {
		panic(outside)
	}
}

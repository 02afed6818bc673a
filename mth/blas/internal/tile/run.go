package tile

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/internal/call"
)

// This file turns checked matrices into jobs for the assembly kernels.

const (
	// callBytes bounds the bytes of B in one call, which cannot be preempted.
	callBytes = 1 << 19
	// band is how many rows a packing kernel reads side by side: few enough
	// for the hardware to prefetch each.
	band = 16
)

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func bitsOf[T Float](x T) uint64 {
	if sizeOf[T]() == 4 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(float64(x))
}

// bitsOrZero is bitsOf, with 0 for either zero.
func bitsOrZero[T Float](x T) uint64 {
	if x == 0 {
		return 0
	}
	return bitsOf(x)
}

// block returns the rows from i on, in panels of a width even if x has none.
func (x *Matrix[T]) block(i, width int) abi.Block {
	return abi.Block{Base: unsafe.Pointer(&x.Data[i*x.Row]), Row: x.Row * sizeOf[T](), Panel: cmp.Or(x.Panel, width) * sizeOf[T]()}
}

// sweep runs a kernel that reads so many rows, on some of the panels at a time.
func sweep(kernel func(*abi.Tile), job *abi.Tile, rows int) {
	if int64(job.Width)*int64(rows) <= callBytes {
		call.RunTile(kernel, job)
		return
	}
	part, panels := *job, max(1, callBytes/rows/job.PanelWidth)
	for left := job.Width; ; {
		part.Width = min(left, panels*job.PanelWidth)
		call.RunTile(kernel, &part)
		left -= part.Width
		if left == 0 {
			return
		}
		part.B.Base, part.C.Base = unsafe.Add(part.B.Base, panels*job.B.Panel), unsafe.Add(part.C.Base, panels*job.C.Panel)
		if part.Old.Base != nil {
			part.Old.Base = unsafe.Add(part.Old.Base, panels*job.C.Panel)
		}
	}
}

func runMultiply[F, S any](code *abi.TileKernels, m, n, k int, alpha uint64, a *Left[F], b *Matrix[F], beta uint64, old, c *Matrix[S]) {
	size := sizeOf[F]()
	var job abi.Tile
	job.K, job.Width, job.PanelWidth, job.Alpha, job.Beta = k, n*size, code.Cols*size, alpha, beta
	job.C = c.block(0, code.Cols)
	job.Old.Base, job.Old.Row = unsafe.Pointer(&old.Data[0]), old.Row*sizeOf[S]()
	if k > 0 {
		job.A = abi.Block{Base: unsafe.Pointer(&a.Data[0]), Row: a.Row * size, Panel: cmp.Or(a.Panel, code.Rows*a.Row) * size}
		job.B, job.Step = b.block(0, code.Cols), a.Col*size
	}
	if a.Col == 1 {
		job.Skip = (a.Row - k) * size
	}
	for {
		job.M = min(m, code.Rows)
		sweep(code.Multiply, &job, max(k, 1))
		m -= job.M
		if m == 0 {
			return
		}
		job.A.Base, job.C.Base = unsafe.Add(job.A.Base, job.A.Panel), unsafe.Add(job.C.Base, code.Rows*job.C.Row)
		job.Old.Base = unsafe.Add(job.Old.Base, code.Rows*job.Old.Row)
	}
}

// runDots takes each row of the smaller operand past a group of the other's
// rows, which stays in the first-level cache.
func runDots[T Float](code *abi.TileKernels, m, n, k int, alpha uint64, a, b *Matrix[T], beta uint64, c *Matrix[T]) {
	const groupBytes, rowsAtOnce = 16 << 10, 3
	var job abi.Tile
	job.Width, job.Alpha, job.Beta = k*sizeOf[T](), alpha, beta
	iStep, jStep := c.Row, 1
	if m > n {
		m, n, a, b, iStep, jStep = n, m, b, a, jStep, iStep
	}
	group := max(1, groupBytes/rowsAtOnce/job.Width) * rowsAtOnce
	for j := 0; j < n; j += group {
		job.B, job.M = b.block(j, 0), min(group, n-j)
		for i := range m {
			job.A, job.C = a.block(i, 0), abi.Block{Base: unsafe.Pointer(&c.Data[i*iStep+j*jStep]), Row: jStep * sizeOf[T]()}
			call.RunTile(code.Dots, &job)
		}
	}
}

func runTriangle[T Float](code *abi.TileKernels, invert bool, m, n int, factors *triangleFactors[T], part Triangle, x *Matrix[T]) {
	var job abi.Tile
	job.A.Base, job.C = unsafe.Pointer(factors), x.block(part.row(0, m), code.Cols)
	job.M, job.Width, job.PanelWidth = m, n*sizeOf[T](), code.Cols*sizeOf[T]()
	if part.Upper {
		job.C.Row = -job.C.Row
	}
	if invert {
		sweep(code.Solve, &job, m)
	} else {
		sweep(code.Apply, &job, m)
	}
}

// runBands runs a kernel that writes so many copies of each row of src.
func runBands[D, S any](kernel func(*abi.Tile), constants unsafe.Pointer, m, n, width, copies int, dst *Matrix[D], src *Matrix[S]) {
	var job abi.Tile
	job.A.Base, job.Width, job.PanelWidth = constants, n*sizeOf[S](), width*sizeOf[S]()
	for i := 0; i < m; i += band {
		job.B, job.C, job.M = src.block(i, width), dst.block(copies*i, width), min(band, m-i)
		sweep(kernel, &job, job.M)
	}
}

// runCopy goes over panels that are wider than a tile once for each slice of them.
func runCopy[T Float](code *abi.TileKernels, m, n, width int, dst, src *Matrix[T]) {
	if width <= code.Cols {
		runBands(code.Copy, nil, m, n, width, 1, dst, src)
		return
	}
	for j := 0; j < min(n, width); j += code.Cols {
		to, from := Matrix[T]{dst.Data[j:], dst.Row, cmp.Or(dst.Panel, width)}, Matrix[T]{src.Data[j:], src.Row, cmp.Or(src.Panel, width)}
		slice := min(code.Cols, width-j)
		inFullPanels, inLastPanel := n/width*slice, min(max(n%width-j, 0), slice)
		runBands(code.Copy, nil, m, inFullPanels+inLastPanel, slice, 1, &to, &from)
	}
}

func runExpand[T Float](code *abi.TileKernels, m, n int, dst, src *Matrix[T], even, odd *Pairing[T]) {
	var patterns [4 * 4]T
	lanes := 16 / sizeOf[T]()
	for i := range lanes {
		part, other := i%2, 1-i%2
		patterns[i], patterns[lanes+i] = even[part][part], even[part][other]
		patterns[2*lanes+i], patterns[3*lanes+i] = odd[part][part], odd[part][other]
	}
	runBands(code.Expand, unsafe.Pointer(&patterns), m, n, code.Cols, 2, dst, src)
}

// runTranspose goes by pieces that lie within one panel of each side.
func runTranspose[T any](code *abi.TileKernels, m, n int, dst, src *Matrix[T]) {
	if m == 0 || n == 0 {
		return
	}
	dst.check(m, n, code.Cols)
	src.check(n, m, code.Cols)
	height, width := 1024, 64
	if src.Panel != 0 {
		height = code.Cols
	}
	if dst.Panel != 0 {
		width = code.Cols
	}
	var job abi.Tile
	job.B.Row, job.C.Row = src.Row*sizeOf[T](), dst.Row*sizeOf[T]()
	for j := 0; j < n; j += width {
		for i := 0; i < m; i += height {
			rows, cols := min(height, m-i), min(width, n-j)
			to, from := dst.Data[dst.index(i, j, code.Cols):], src.Data[src.index(j, i, code.Cols):]
			if code == &portable || min(rows, cols) < abi.TransposeBlock {
				transpose(rows, cols, to, dst.Row, from, src.Row)
				continue
			}
			job.B.Base, job.C.Base, job.M, job.Width = unsafe.Pointer(&from[0]), unsafe.Pointer(&to[0]), cols, rows*sizeOf[T]()
			call.RunTile(code.Transpose, &job)
		}
	}
}

// runRows runs a kernel without panels, on rows that are short enough for one call.
func runRows[D, S any](kernel func(*abi.Tile), constants unsafe.Pointer, m, n int, dst *Matrix[D], src *Matrix[S]) {
	runBands(kernel, constants, m, n, n, 1, dst, src)
}

package matvec

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth/half"
)

// Product is Y = Alpha*op(A)*X + Beta*Y, where Y has Outputs elements and X has Terms.
// If Beta is zero, Y is not read.
//
// How an element of Y is summed depends on the whole product's shape, and never on the
// goroutine that it falls to, or on whether A is in float16.
type Product[F Float, T Element] struct {
	Outputs, Terms int
	Alpha, Beta    T
	A              []T
	// Halves, if set, replaces an A of float32.
	Halves []half.Float16
	Stride int
	// Transposed makes A's stored columns the rows of op(A), and Conjugated negates
	// their imaginary parts.
	Transposed, Conjugated bool
	X, Y                   Vector[T]
}

// block is a rectangle of op(A).
type block struct{ firstOutput, outputs, firstTerm, terms int }

// Run computes the product, or returns false.
func (p *Product[F, T]) Run() bool {
	k := kernels[F]()
	if k.RowSums == nil || p.Halves != nil && k.HalfRowSums == nil {
		return false
	}
	power, alpha := split[F](p.Alpha)
	// The kernels take any increment for the vector that has an element for each stored row.
	alongRows := p.X
	if p.Transposed {
		alongRows = p.Y
	}
	switch inPlace := power == 1 && alongRows.inc == 1; {
	case inPlace && p.fitsOneCall():
		p.sum(block{0, p.Outputs, 0, p.Terms}, alpha, p.X, p.Beta, p.Y)
		return true
	case p.Terms+p.Outputs <= onStack:
		return p.runOnStack(power, alpha)
	}
	return p.runInBuffer(power, alpha)
}

func (p *Product[F, T]) fitsOneCall() bool {
	return p.Terms <= longestSum && int64(p.Outputs)*int64(p.Terms*sizeOf[T]()) <= callBytes
}

func (p *Product[F, T]) runOnStack(power F, alpha T) bool {
	var room [onStack]T
	x, y, exact := p.stage(room[:], power)
	if exact {
		p.sum(block{0, p.Outputs, 0, p.Terms}, alpha, x, p.Beta, y)
		p.unstage(y)
	}
	return exact
}

// stage returns X times a power of two, and Y, as the kernels can take them. It
// puts the copies that this needs in room.
func (p *Product[F, T]) stage(room []T, power F) (x, y Vector[T], exact bool) {
	x, y, exact = p.X, p.Y, true
	if p.copiesX(power) {
		x, exact, room = dense(room), gather(room[:p.Terms], power, p.X), room[p.Terms:]
	}
	if p.copiesY() {
		if y = dense(room); p.Beta != 0 {
			denseCopy(room[:p.Outputs], p.Y)
		}
	}
	return x, y, exact
}

func (p *Product[F, T]) copiesX(power F) bool { return power != 1 || !p.Transposed && p.X.inc != 1 }
func (p *Product[F, T]) copiesY() bool        { return p.Transposed && p.Y.inc != 1 }

func (p *Product[F, T]) unstage(y Vector[T]) {
	if p.copiesY() {
		copyBack(p.Y, y.slice(p.Outputs))
	}
}

// rowsFrom returns the address of a stored element, and the bytes between rows.
func (p *Product[F, T]) rowsFrom(row, col int) (unsafe.Pointer, int) {
	if p.Halves != nil {
		return addressOf(&p.Halves[row*p.Stride+col]), 2 * p.Stride
	}
	return addressOf(&p.A[row*p.Stride+col]), p.Stride * int(unsafe.Sizeof(p.Alpha))
}

// sum sets y to alpha times a block times x, plus beta*y. x and y start with the block.
func (p *Product[F, T]) sum(b block, alpha T, x Vector[T], beta T, y Vector[T]) {
	switch {
	case isComplex[F, T]() && p.Transposed:
		p.complexColumnSums(b, alpha, x, beta, y)
		return
	case isComplex[F, T]():
		p.complexRowSums(b, alpha, x, beta, y)
		return
	}
	k := kernels[F]()
	rowSums, columnSums := k.RowSums, k.ColumnSums
	if p.Halves != nil {
		rowSums, columnSums = k.HalfRowSums, k.HalfColumnSums
	}
	realAlpha, _ := partsOf[F](alpha)
	realBeta, _ := partsOf[F](beta)
	var job abi.Vectors
	if job.Alpha = bitsOf(realAlpha); realBeta != 0 { // -0 must not read Y either
		job.Beta = bitsOf(realBeta)
	}
	if p.Transposed {
		p.downColumns(columnSums, b, job.Alpha, job.Beta, nil, x, y)
		return
	}
	job.A, job.Row = p.rowsFrom(b.firstOutput, b.firstTerm)
	job.M, job.X, job.Width, job.U, job.Step = b.outputs, x.address(), b.terms*sizeOf[T](), y.address(), y.step()
	run(rowSums, &job)
}

// downColumns runs a kernel for the sums of columns on a few rows at a time.
func (p *Product[F, T]) downColumns(kernel func(*abi.Vectors), b block, alpha, beta uint64, multipliers *[2]abi.Multiplier, x, y Vector[T]) {
	var job abi.Vectors
	job.Alpha, job.Beta, job.V = alpha, beta, addressOf(multipliers)
	job.X, job.Width, job.Step = y.address(), b.outputs*sizeOf[T](), x.step()
	depth := b.terms
	if depth > leastDepth {
		depth = depthFor(p.Terms, p.Outputs*sizeOf[T]())
	}
	for first := 0; first < b.terms; first += depth {
		job.A, job.Row = p.rowsFrom(b.firstTerm+first, b.firstOutput)
		job.M, job.U = min(depth, b.terms-first), x.from(first).address()
		run(kernel, &job)
		job.Beta = bitsOf[F](1)
	}
}

// leastDepth rows are few enough for the hardware to prefetch each. mostDepth is for a matrix in cache.
const leastDepth, mostDepth = 8, 64

// depthFor returns how many rows the sums of columns take at a time. The kernel goes down
// a strip of them before it moves right, which suits a matrix in cache, and narrow ones.
func depthFor(rows, rowBytes int) int {
	const inCache, blockBytes = 1 << 19, 16 << 10
	if int64(rows)*int64(rowBytes) <= inCache {
		return mostDepth
	}
	return min(max(blockBytes/rowBytes, leastDepth), mostDepth)
}

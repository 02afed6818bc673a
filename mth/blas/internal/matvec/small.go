package matvec

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// Each layer of calls costs as much as the arithmetic of a small real operation. These functions
// take their operands in registers, and go straight to the kernel. They need vectors without
// gaps, and return false unless one call suffices and alpha can stay as it is.

// smallOrder is the most rows and columns that they take.
const smallOrder = mostDepth

// staysWhole reports whether a real alpha needs no split.
func staysWhole[F Float](alpha F) bool { return alpha*alpha >= 1 && alpha*alpha <= 4 }

// SmallProduct is [Product.Run] for an A with so many stored rows and columns.
func SmallProduct[F Float](transposed bool, rows, cols int, alpha F, a *F, stride int, x *F, beta F, y *F) bool {
	size, k := int(unsafe.Sizeof(alpha)), kernels[F]()
	kernel := k.RowSums
	if transposed {
		kernel, x, y = k.ColumnSums, y, x
	}
	if kernel == nil || max(rows, cols) > smallOrder || !staysWhole(alpha) {
		return false
	}
	var job abi.Vectors
	job.A, job.Row, job.M, job.Width = unsafe.Pointer(a), stride*size, rows, cols*size
	job.X, job.U, job.Step, job.Alpha = unsafe.Pointer(x), unsafe.Pointer(y), size, bitsOf(alpha)
	if beta != 0 {
		job.Beta = bitsOf(beta)
	}
	kernel(abi.Hide(&job))
	return true
}

// SmallOuter is [Outer.Run].
func SmallOuter[F Float](region Region, withMirror bool, rows, cols int, alpha F, x, y, a *F, stride int) bool {
	size, k := int(unsafe.Sizeof(alpha)), kernels[F]()
	kernel := k.AddOuter
	if withMirror {
		kernel = k.AddOuters
	}
	if kernel == nil || max(rows, cols) > smallOrder || !staysWhole(alpha) {
		return false
	}
	var job abi.Vectors
	job.A, job.Row, job.M, job.Width, job.Alpha = unsafe.Pointer(a), stride*size, rows, cols*size, bitsOf(alpha)
	job.U, job.X, job.V, job.Y, job.Step = unsafe.Pointer(x), unsafe.Pointer(y), unsafe.Pointer(y), unsafe.Pointer(x), size
	if job.Shift, job.Growth = region.slopes(size); region == Lower {
		job.Width = size
	}
	kernel(abi.Hide(&job))
	return true
}

// SmallTriangle is [Triangle.Apply].
func SmallTriangle[F Float](solves, transposed, upper, unit bool, order int, a *F, stride int, x *F) bool {
	kernel := triangleKernel(kernels[F](), solves, transposed, upper)
	if kernel == nil || order > smallOrder {
		return false
	}
	var job abi.Vectors
	job.A, job.Row, job.M, job.X, job.Beta = unsafe.Pointer(a), stride*int(unsafe.Sizeof(*a)), order, unsafe.Pointer(x), flagOf(unit)
	kernel(abi.Hide(&job))
	return true
}

// SmallSymmetric is [Triangle.SymmetricTimes].
func SmallSymmetric[F Float](upper bool, order int, alpha F, a *F, stride int, x *F, beta F, y *F) bool {
	kernel := symmetricKernel(kernels[F](), upper)
	if kernel == nil || order > smallOrder || !staysWhole(alpha) {
		return false
	}
	if beta != 1 {
		applyBeta(beta, unsafe.Slice(y, order))
	}
	var job abi.Vectors
	job.A, job.Row, job.M = unsafe.Pointer(a), stride*int(unsafe.Sizeof(alpha)), order
	job.X, job.Y, job.Alpha = unsafe.Pointer(x), unsafe.Pointer(y), bitsOf(alpha)
	kernel(abi.Hide(&job))
	return true
}

package blas

import (
	"math"
	"unsafe"

	"github.com/mthintrin/mthintrin/mth/blas/internal/gemm"
)

// element is the type T of a routine's matrices. The driver knows only F, the
// type of T's parts.
type element interface {
	float32 | float64 | complex64 | complex128
}

// kindOf returns the flag for T's matrices: Complex or none.
func kindOf[F gemm.Float, T element]() gemm.Form {
	if unsafe.Sizeof(T(0)) > unsafe.Sizeof(F(0)) {
		return gemm.Complex
	}
	return 0
}

// view sets m to the parts of a.
func view[F gemm.Float, T element](m *gemm.Matrix[F], a []T, ld int, form gemm.Form) {
	parts := int(unsafe.Sizeof(T(0)) / unsafe.Sizeof(F(0)))
	m.Data = unsafe.Slice((*F)(unsafe.Pointer(unsafe.SliceData(a))), len(a)*parts)
	m.Stride, m.Form = ld*parts, form
}

func scalar[F gemm.Float, T element](x T) gemm.Scalar[F] {
	if unsafe.Sizeof(x) > unsafe.Sizeof(F(0)) {
		return *(*gemm.Scalar[F])(unsafe.Pointer(&x))
	}
	return gemm.Scalar[F]{Re: *(*F)(unsafe.Pointer(&x))}
}

// elementOf is the reverse of scalar.
func elementOf[T element, F gemm.Float](x gemm.Scalar[F]) T { return *(*T)(unsafe.Pointer(&x)) }

func realPart[F gemm.Float, T element](x *T) *F { return (*F)(unsafe.Pointer(x)) }

func conjugate[F gemm.Float, T element](x T) T {
	parts := scalar[F](x)
	parts.Im = -parts.Im
	return elementOf[T](parts)
}

// sizeOf returns the sum of the absolute values of x's parts.
func sizeOf[F gemm.Float, T element](x T) float64 {
	parts := scalar[F](x)
	return math.Abs(float64(parts.Re)) + math.Abs(float64(parts.Im))
}

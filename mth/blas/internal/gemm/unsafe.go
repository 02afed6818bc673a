package gemm

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/mth/blas/internal/tile"
)

func sizeOf[F Float]() int { return int(unsafe.Sizeof(F(0))) }

// elementOf returns x as a real or complex number with parts of its type.
func elementOf[T any, F Float](x Scalar[F]) T { return *(*T)(unsafe.Pointer(&x)) }

// pairsOf views interleaved parts as complex numbers.
func pairsOf[F Float](parts []F) []Scalar[F] {
	return unsafe.Slice((*Scalar[F])(unsafe.Pointer(unsafe.SliceData(parts))), len(parts)/2)
}

// asFloat64 views a matrix of complex64 elements as one of float64.
func asFloat64[F Float](m tile.Matrix[F]) tile.Matrix[float64] {
	data := unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(m.Data))), len(m.Data)/2)
	return tile.Matrix[float64]{Data: data, Row: m.Row / 2}
}

// unchecked is a slice without its bounds, for the loops over tiny matrices: bounds
// checks, and the registers that they take, double the length of those.
type unchecked[F Float] struct{ first *F }

func uncheck[F Float](s []F) unchecked[F] { return unchecked[F]{unsafe.SliceData(s)} }

func (u unchecked[F]) at(i int) *F {
	return (*F)(unsafe.Add(unsafe.Pointer(u.first), i*int(unsafe.Sizeof(*u.first))))
}

// pair returns the complex element whose real part is at i.
func (u unchecked[F]) pair(i int) *Scalar[F] {
	return (*Scalar[F])(unsafe.Add(unsafe.Pointer(u.first), i*int(unsafe.Sizeof(*u.first))))
}

func (u unchecked[F]) from(i int) unchecked[F] { return unchecked[F]{u.at(i)} }

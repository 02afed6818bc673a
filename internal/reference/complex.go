package reference

import "github.com/mthintrin/mthintrin/tables"

// ComplexInput is the arguments of a complex function, which uses those it needs.
type ComplexInput struct {
	Z, W complex128
	N    int64
}

// ComplexFunc is a complex algorithm of any signature, with its result widened.
type ComplexFunc func(ComplexInput) complex128

type complexAlgorithm = versions[ComplexInput, complex128]

// OfComplex is Of for a complex function.
func OfComplex(cell tables.Cell) ComplexFunc { return complexAlgorithms[cell.Algorithm].at(cell.Level) }

type complexNumber interface{ complex64 | complex128 }

func fromUnaryComplex[T complexNumber](f func(T) T) ComplexFunc {
	return func(in ComplexInput) complex128 { return complex128(f(T(in.Z))) }
}

func fromTorealComplex[T complexNumber, F float](f func(T) F) ComplexFunc {
	return func(in ComplexInput) complex128 { return complex(float64(f(T(in.Z))), 0) }
}

func fromBinaryComplex[T complexNumber](f func(T, T) T) ComplexFunc {
	return func(in ComplexInput) complex128 { return complex128(f(T(in.Z), T(in.W))) }
}

func fromPower32Complex[T complexNumber](f func(T, int32) T) ComplexFunc {
	return func(in ComplexInput) complex128 { return complex128(f(T(in.Z), int32(in.N))) }
}

func fromPower64Complex[T complexNumber](f func(T, int64) T) ComplexFunc {
	return func(in ComplexInput) complex128 { return complex128(f(T(in.Z), in.N)) }
}

package reference

import "github.com/mthintrin/mthintrin/accuracy/ulp"

// A complex algorithm takes the parts of its arguments from an Input, in order,
// and returns those of its result.

type complexNumber interface{ complex64 | complex128 }

func argument[T complexNumber](in ulp.Input, i int) T { return T(complex(in.X[2*i], in.X[2*i+1])) }

func parts[T complexNumber](z T) [2]float64 {
	return [2]float64{real(complex128(z)), imag(complex128(z))}
}

func fromUnaryComplex[T complexNumber](f func(T) T) Func {
	return func(in ulp.Input) [2]float64 { return parts(f(argument[T](in, 0))) }
}

func fromTorealComplex[T complexNumber, F float](f func(T) F) Func {
	return func(in ulp.Input) [2]float64 { return [2]float64{float64(f(argument[T](in, 0)))} }
}

func fromBinaryComplex[T complexNumber](f func(T, T) T) Func {
	return func(in ulp.Input) [2]float64 { return parts(f(argument[T](in, 0), argument[T](in, 1))) }
}

func fromPower32Complex[T complexNumber](f func(T, int32) T) Func {
	return func(in ulp.Input) [2]float64 { return parts(f(argument[T](in, 0), int32(in.N))) }
}

func fromPower64Complex[T complexNumber](f func(T, int64) T) Func {
	return func(in ulp.Input) [2]float64 { return parts(f(argument[T](in, 0), in.N)) }
}

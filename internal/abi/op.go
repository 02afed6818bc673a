package abi

import "unsafe"

// Float is the type of an element.
type Float interface{ ~float32 | ~float64 }

// Integer is the type of an exponent.
type Integer interface{ ~int | ~int32 | ~int64 }

// Complex is the type of a complex element.
type Complex interface{ ~complex64 | ~complex128 }

// Number is the type of any operand.
type Number interface {
	Float | Complex | Integer | ~int8 | ~int16 | ~uint8 | ~uint16 | ~uint32
}

// Narrow reports whether T has 32 bits. It is constant in each instantiation,
// so the linker drops the kernels of the other type.
func Narrow[T Number]() bool { return unsafe.Sizeof(T(0)) == 4 }

// NarrowComplex is Narrow for the parts of T.
func NarrowComplex[T Complex]() bool { return unsafe.Sizeof(T(0)) == 8 }

// Kernel is an algorithm built for a level. At level generic it has only Lane.
type Kernel[Lane, Scalar any] struct {
	// Lane is the algorithm in portable Go, which also finishes rare lanes.
	Lane   Lane
	Loop   func(*Job)
	Scalar Scalar
}

// OpID numbers a function on one element type.
type OpID uint16

// Op is the kernels of a function on one type. Each Op is a variable of its
// own, so that the linker keeps only those that a program uses.
type Op[Lane, Scalar any] struct {
	ID OpID
	// Cycles says that the generator has checked the kernels for an operand
	// whose Wrap cycles through a block.
	Cycles  bool
	Kernels []Kernel[Lane, Scalar]
}

// The Op of each signature. A scalar form's last result says that the lane is
// rare, and the others void.
type (
	Unary[X, R Number]         = Op[func(X) R, func(X) (R, bool)]
	Pair[X, R, S Number]       = Op[func(X) (R, S), func(X) (R, S, bool)]
	Binary[X, Y, R Number]     = Op[func(X, Y) R, func(X, Y) (R, bool)]
	Ternary[X, Y, Z, R Number] = Op[func(X, Y, Z) R, func(X, Y, Z) (R, bool)]
)

// The Kernels of each signature's Op.
type (
	UnaryKernels[X, R Number]         = []Kernel[func(X) R, func(X) (R, bool)]
	PairKernels[X, R, S Number]       = []Kernel[func(X) (R, S), func(X) (R, S, bool)]
	BinaryKernels[X, Y, R Number]     = []Kernel[func(X, Y) R, func(X, Y) (R, bool)]
	TernaryKernels[X, Y, Z, R Number] = []Kernel[func(X, Y, Z) R, func(X, Y, Z) (R, bool)]
)

// Tiles is the Op of a function whose kernels work on matrices.
type Tiles struct {
	ID      OpID
	Kernels []TileKernels
}

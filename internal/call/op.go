// Package call checks the arguments of a public call and runs the kernel that
// is bound to it.
//
// Throughout, X, Y and Z are the types of a kernel's arguments, R and S those of
// its results, and E one that is both. D, T, U and V are the caller's types, of
// the same sizes.
package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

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

// Kernel is an algorithm built for a level. At level generic it has only Lane.
type Kernel[Lane, Scalar any] struct {
	// Lane is the algorithm in portable Go, which also finishes rare lanes.
	Lane   Lane
	Loop   func(*abi.Job)
	Scalar Scalar
}

// Op is the kernels of a function on one type. Each Op is a variable of its
// own, so that the linker keeps only those that a program uses.
type Op[Lane, Scalar any] struct {
	ID      bind.Op
	Kernels []Kernel[Lane, Scalar]
}

// ready returns the kernel that serves a call, or nil if the call must go
// through bind.Kernel to be counted or refused. Unlike that, it is inlined.
func (f *Op[Lane, Scalar]) ready(shape isa.Shape, mode isa.Mode) *Kernel[Lane, Scalar] {
	if i := int(bind.Bound[f.ID][shape][mode]); i < len(f.Kernels) {
		return &f.Kernels[i]
	}
	return nil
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

// Site is a public call: its name for panics, and which cell serves it.
type Site struct {
	Name  string
	Mode  isa.Mode
	Shape isa.Shape
}

// To returns the site of a call on slices.
func To(name string, mode isa.Mode) Site { return Site{name, mode, bind.Widest} }

// Where returns the site of a masked call on slices.
func Where(name string, mode isa.Mode) Site { return Site{name, mode, bind.Widest.Masked()} }

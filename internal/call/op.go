// Package call checks the arguments of a public call and runs the kernel that
// is bound to it.
//
// Throughout, E and I are a kernel's own types, and T and U the caller's types
// of the same size.
package call

import (
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/bind"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Float is the type of an element.
type Float interface{ ~float32 | ~float64 }

// Integer is the type of an exponent.
type Integer interface{ ~int | ~int32 | ~int64 }

// Number is the type of a second argument.
type Number interface{ Float | Integer }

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

// The Op of each signature. A scalar form's last result says that the lane is
// rare, and the others void.
type (
	Unary[E Float]            = Op[func(E) E, func(E) (E, bool)]
	Pair[E Float]             = Op[func(E) (E, E), func(E) (E, E, bool)]
	Binary[E Float, I Number] = Op[func(E, I) E, func(E, I) (E, bool)]
	Ternary[E Float]          = Op[func(E, E, E) E, func(E, E, E) (E, bool)]
)

// The Kernels of each signature's Op.
type (
	UnaryKernels[E Float]            = []Kernel[func(E) E, func(E) (E, bool)]
	PairKernels[E Float]             = []Kernel[func(E) (E, E), func(E) (E, E, bool)]
	BinaryKernels[E Float, I Number] = []Kernel[func(E, I) E, func(E, I) (E, bool)]
	TernaryKernels[E Float]          = []Kernel[func(E, E, E) E, func(E, E, E) (E, bool)]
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

package mpfr

import (
	"fmt"
	"math"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

const realLimbs = 3

// Real is a number of 192 bits, for formulas that MPFR has no one function for.
// Each operation rounds toward zero, and panics if Available reports an error.
type Real struct {
	number
	mantissa []uint64
}

// Available returns nil if the library can be loaded.
func Available() error {
	_, err := New("exp")
	return err
}

var functions sync.Map // of *Function, by name

// call returns a function of x and the others, with as many bits as x has.
func (x Real) call(name string, others ...number) Real {
	if f := definitions[name].formula; f != nil {
		y, _ := f(x)
		return y
	}
	function, known := functions.Load(name)
	if !known {
		f, err := New(name)
		if err != nil {
			panic(fmt.Sprint("mpfr: ", err))
		}
		function, _ = functions.LoadOrStore(name, f)
	}
	y := x.like(math.NaN())
	numbers := append([]number{y.number, x.number}, others...)
	function.(*Function).apply(0, numbers)
	return Real{numbers[0], y.mantissa}
}

// RealOf returns x. An infinity becomes 2^5000 with its sign, at which a formula
// has reached its limit as far as any float can tell.
func RealOf(x float64) Real {
	if math.IsInf(x, 0) {
		return RealOf(math.Copysign(1, x)).scale(5000)
	}
	return realOf(x, realLimbs)
}

func realOf(x float64, limbs int) Real {
	mantissa := make([]uint64, limbs)
	n := numberOf(x, &mantissa[limbs-1])
	n.precision, n.limbs = 64*int64(limbs), &mantissa[0]
	return Real{n, mantissa}
}

// like returns y with as many bits as x has.
func (x Real) like(y float64) Real { return realOf(y, len(x.mantissa)) }

// regular reports whether x is finite and not zero.
func (x Real) regular() bool { return x.exponent > exponentInf }

// scale returns x * 2^n.
func (x Real) scale(n int64) Real {
	if x.regular() {
		x.exponent += n
	}
	return x
}

func (x Real) neg() Real {
	x.sign = -x.sign
	return x
}

func (x Real) abs() Real {
	x.sign = 1
	return x
}

// float returns the nearest float64.
func (x Real) float() float64 { return x.Truth(isa.Float64).Nearest }

// Apply returns f(x), for one of NamesTaking(1).
func (x Real) Apply(f string) Real { return x.call(f) }

// With returns f(x, y), for one of NamesTaking(2).
func (x Real) With(f string, y Real) Real { return x.call(f, y.number) }

// Add returns x + y.
func (x Real) Add(y Real) Real { return x.With("add", y) }

// Sub returns x - y.
func (x Real) Sub(y Real) Real { return x.With("sub", y) }

// Mul returns x * y.
func (x Real) Mul(y Real) Real { return x.With("mul", y) }

// Div returns x / y.
func (x Real) Div(y Real) Real { return x.With("div", y) }

// Truth returns x as seen from an element type. Only its first 128 bits count.
func (x Real) Truth(elem isa.Elem) ulp.Truth {
	return x.truth(elem, [truthLimbs]uint64(x.mantissa[len(x.mantissa)-truthLimbs:]), false)
}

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
	mantissa *[realLimbs]uint64
}

// Available returns nil if the library can be loaded.
func Available() error {
	_, err := New("exp")
	return err
}

var functions sync.Map // of *Function, by name

func compute(name string, arguments ...number) Real {
	function, known := functions.Load(name)
	if !known {
		f, err := New(name)
		if err != nil {
			panic(fmt.Sprint("mpfr: ", err))
		}
		function, _ = functions.LoadOrStore(name, f)
	}
	mantissa := new([realLimbs]uint64)
	numbers := append([]number{{precision: 64 * realLimbs, sign: 1, exponent: exponentNaN, limbs: &mantissa[0]}}, arguments...)
	function.(*Function).apply(0, numbers)
	return Real{numbers[0], mantissa}
}

// RealOf returns x. An infinity becomes 2^5000 with its sign, at which a formula
// has reached its limit as far as any float can tell.
func RealOf(x float64) Real {
	if math.IsInf(x, 0) {
		r := RealOf(math.Copysign(1, x))
		r.exponent += 5000
		return r
	}
	mantissa := new([realLimbs]uint64)
	n := numberOf(x, &mantissa[realLimbs-1])
	n.precision, n.limbs = 64*realLimbs, &mantissa[0]
	return Real{n, mantissa}
}

// Apply returns f(x), for one of NamesTaking(1).
func (x Real) Apply(f string) Real { return compute(f, x.number) }

// With returns f(x, y), for one of NamesTaking(2).
func (x Real) With(f string, y Real) Real { return compute(f, x.number, y.number) }

// Add returns x + y.
func (x Real) Add(y Real) Real { return x.With("add", y) }

// Sub returns x - y.
func (x Real) Sub(y Real) Real { return x.With("sub", y) }

// Mul returns x * y.
func (x Real) Mul(y Real) Real { return x.With("mul", y) }

// Div returns x / y.
func (x Real) Div(y Real) Real { return x.With("div", y) }

// Truth returns x as seen from an element type. Its last 64 bits do not count.
func (x Real) Truth(elem isa.Elem) ulp.Truth {
	return x.truth(elem, [truthLimbs]uint64(x.mantissa[realLimbs-truthLimbs:]), false)
}

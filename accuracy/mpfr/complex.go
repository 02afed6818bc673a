package mpfr

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ErrMissingMPC is the cause of every failure to load MPC. It counts as ErrMissing.
var ErrMissingMPC error = missingMPC{}

type missingMPC struct{}

func (missingMPC) Unwrap() error { return ErrMissing }

func (missingMPC) Error() string {
	return "MPC is needed for complex functions: install libmpc3 (Debian, Ubuntu) or libmpc (Fedora, Homebrew)"
}

// ComplexNames lists the functions that NewComplex knows, by their names in the tables.
func ComplexNames() []string {
	return strings.Fields("abs acos acosh asin asinh atan atanh cos cosh div exp log mul phase pow powi powk sin sinh sqrt tan tanh")
}

// ComplexShape returns what a complex function reads of an Input, two floats for each complex argument.
func ComplexShape(name string, elem isa.Elem) ulp.Shape {
	shape := ulp.Shape{Elem: elem, Floats: 2, Complex: true, ExponentBits: map[string]int{"powi": 32, "powk": 64}[name]}
	if name == "pow" || name == "div" || name == "mul" {
		shape.Floats = 4
	}
	return shape
}

// HasRealResult reports whether a complex function has.
func HasRealResult(name string) bool { return name == "abs" || name == "phase" }

var complexSymbols = sync.OnceValues(func() (map[string]uintptr, error) {
	handle, err := openLibrary("libmpc", "3")
	addresses := map[string]uintptr{}
	for _, name := range strings.Fields("abs acos acosh arg asin asinh atan atanh cos cosh div exp log mul sin sinh sqrt tan tanh") {
		if err == nil {
			addresses[name], err = findSymbol(handle, "mpc_"+name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%v)", ErrMissingMPC, err)
	}
	return addresses, nil
})

// complexNumber has the layout of mpc_t.
type complexNumber [2]number

func complexOf(re, im float64) complexNumber {
	limbs := new([2]uint64)
	return complexNumber{numberOf(re, &limbs[0]), numberOf(im, &limbs[1])}
}

// Complex evaluates one complex function. It is safe for concurrent use.
type Complex struct {
	name    string
	symbols map[string]uintptr
}

// NewComplex returns the complex function of this name.
func NewComplex(name string) (*Complex, error) {
	if !slices.Contains(ComplexNames(), name) {
		return nil, fmt.Errorf("unknown complex function %q", name)
	}
	symbols, err := complexSymbols()
	if err != nil {
		return nil, err
	}
	return &Complex{name, symbols}, nil
}

// result is a complex number rounded toward zero.
type result struct {
	value   complexNumber
	limbs   *[2][truthLimbs]uint64
	inexact [2]bool
}

// call applies an MPC function. A real result lands in the real part.
func (f *Complex) call(symbol string, arguments ...complexNumber) result {
	r := result{limbs: new([2][truthLimbs]uint64)}
	for i := range r.value {
		r.value[i] = number{precision: 64 * truthLimbs, sign: 1, exponent: exponentZero, limbs: &r.limbs[i][0]}
	}
	numbers, rounding := append([]complexNumber{r.value}, arguments...), int64(toZero|toZero<<4)
	realResult := symbol == "abs" || symbol == "arg"
	if realResult {
		rounding = toZero
	}
	ternary := invoke(f.symbols[symbol], numbers, rounding)
	r.value, r.inexact = numbers[0], [2]bool{ternary&3 != 0, ternary>>2 != 0}
	if realResult {
		r.inexact = [2]bool{ternary != 0}
	}
	return r
}

func (r result) truth(elem isa.Elem, rule ulp.Rule) ulp.ComplexTruth {
	part := func(i int) (p ulp.Part) {
		n := r.value[i]
		if p.Truth = n.truth(elem, r.limbs[i], r.inexact[i]); math.IsInf(p.Nearest, 0) && n.exponent != exponentInf {
			largest := int64(ulp.FormatOf(elem).MaxExp)
			p.Scale, n.exponent = int(n.exponent-largest), largest
			p.Truth = n.truth(elem, r.limbs[i], r.inexact[i])
		}
		return p
	}
	return ulp.ComplexTruth{Rule: rule, Re: part(0), Im: part(1)}
}

// Truth returns the function's result as seen from an element type: by the rules
// of package annexg where they fix it, and from MPC elsewhere.
func (f *Complex) Truth(elem isa.Elem, in ulp.Input) ulp.ComplexTruth {
	if truth, fixed := annexG(f.name, elem, in); fixed {
		return truth
	}
	x, y := in.X[0], in.X[1]
	switch f.name {
	case "pow":
		return f.power(elem, complexOf(x, y), complexOf(in.X[2], in.X[3]))
	case "powi", "powk":
		return f.power(elem, complexOf(x, y), complexNumber{integerOf(in.N), integerOf(0)})
	case "div", "mul":
		return f.call(f.name, complexOf(x, y), complexOf(in.X[2], in.X[3])).truth(elem, ulp.Jointly)
	case "phase":
		return f.call("arg", complexOf(x, y)).truth(elem, ulp.ByPart)
	}
	return f.tamed(x, y).truth(elem, ulp.ByPart)
}

// power works out exp(w log z) while |w log z| is under 2^64. mpc_pow rounds the
// smaller part correctly too, and can take minutes over that.
func (f *Complex) power(elem isa.Elem, z, w complexNumber) ulp.ComplexTruth {
	const promised = 0x1p64
	logarithm := f.intermediate("log", z)
	exponent := f.call("mul", w, logarithm).truth(isa.Float64, ulp.Jointly).Nearest()
	if !(cmplx.Abs(exponent) < promised) {
		return ulp.Exactly(elem, ulp.Unspecified, math.NaN(), math.NaN())
	}
	product := f.intermediate("mul", w, logarithm)
	if math.Abs(real(exponent)) > saturated {
		product[0] = numberOf(math.Copysign(saturated, real(exponent)), new(uint64))
	}
	return f.call("exp", product).truth(elem, ulp.Jointly)
}

// intermediate applies an MPC function with 64 more bits than a truth has, which
// the integer part of w log z may use up.
func (f *Complex) intermediate(symbol string, arguments ...complexNumber) (value complexNumber) {
	limbs := new([2][truthLimbs + 1]uint64)
	for i := range value {
		value[i] = number{precision: 64 * int64(len(limbs[i])), sign: 1, exponent: exponentZero, limbs: &limbs[i][0]}
	}
	numbers := append([]complexNumber{value}, arguments...)
	invoke(f.symbols[symbol], numbers, toZero|toZero<<4)
	return numbers[0]
}

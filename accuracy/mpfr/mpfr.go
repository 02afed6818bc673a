// Package mpfr computes true values with the MPFR and MPC libraries, loaded at run time.
package mpfr

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"sync"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ErrMissing is the cause of every failure to load MPFR.
var ErrMissing = errors.New("MPFR 4.2 or later is needed: install libmpfr6 (Debian, Ubuntu) or mpfr (Fedora, Homebrew)")

var library = sync.OnceValues(func() (uintptr, error) { return openLibrary("libmpfr", "6") })

// definition is the MPFR functions that give each result of one of ours, or the
// formula for one that MPFR lacks.
type definition struct {
	symbols  []string
	formula  formula
	floats   int
	exponent bool
}

var definitions map[string]definition

// The formulas look functions up by name, so the map cannot be a plain initial value.
func init() {
	all := map[string]definition{"sincos": {symbols: []string{"sin", "cos"}, floats: 1}, "fma": {symbols: []string{"fma"}, floats: 3}}
	for _, name := range []string{
		"sin", "cos", "tan", "sinpi", "cospi", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh",
		"exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "sqrt", "cbrt", "erf", "erfc", "abs", "neg",
		"tanpi", "asinpi", "acospi", "atanpi", "exp2m1", "exp10m1", "log2p1", "log10p1",
	} {
		all[name] = definition{symbols: []string{name}, floats: 1}
	}
	for name, symbol := range map[string]string{"rsqrt": "rec_sqrt", "aint": "rint_trunc", "ceil": "rint_ceil", "floor": "rint_floor", "roundeven": "rint_roundeven"} {
		all[name] = definition{symbols: []string{symbol}, floats: 1}
	}
	for _, name := range []string{"atan2", "atan2pi", "pow", "hypot", "remainder", "copysign", "div", "add", "sub", "mul", "min", "max"} {
		all[name] = definition{symbols: []string{name}, floats: 2}
	}
	all["gamma"] = definition{symbols: []string{"gamma"}, floats: 1}
	all["lgamma"] = definition{symbols: []string{"lgamma"}, floats: 1}
	for name, f := range map[string]formula{"erfcinv": erfcinv, "erfcx": erfcx, "erfinv": erfinv, "normcdf": normCDF, "norminv": normInv} {
		all[name] = definition{formula: f, floats: 1}
	}
	all["mod"] = definition{symbols: []string{"fmod"}, floats: 2}
	all["round"] = definition{symbols: []string{"rint_round"}, floats: 1}
	all["sincospi"] = definition{symbols: []string{"sinpi", "cospi"}, floats: 1}
	for _, name := range []string{"powi", "powk", "powi1", "powk1"} {
		all[name] = definition{symbols: []string{"pow_si"}, floats: 1, exponent: true}
	}
	definitions = all
}

// Names lists the functions that New knows, by their names in the tables.
func Names() []string { return slices.Sorted(maps.Keys(definitions)) }

// NamesTaking lists those of Names that have one result and just this many
// arguments, all floats.
func NamesTaking(floats int) []string {
	return slices.DeleteFunc(Names(), func(name string) bool {
		d := definitions[name]
		return d.floats != floats || d.exponent || len(d.symbols) > 1
	})
}

// Function evaluates one function. It is not safe for concurrent use.
type Function struct {
	definition
	name      string
	addresses []uintptr
	numbers   []number // the result, then the arguments
	limbs     [truthLimbs]uint64
	mantissas [3]uint64
}

// New returns the function of this name.
func New(name string) (*Function, error) {
	d, known := definitions[name]
	if !known {
		return nil, fmt.Errorf("unknown function %q", name)
	}
	handle, err := library()
	if err != nil {
		return nil, fmt.Errorf("%w (%v)", ErrMissing, err)
	}
	f := &Function{definition: d, name: name, numbers: make([]number, 1+d.floats)}
	for _, symbol := range d.symbols {
		address, err := findSymbol(handle, "mpfr_"+symbol)
		if err != nil {
			return nil, fmt.Errorf("%w (%v)", ErrMissing, err)
		}
		f.addresses = append(f.addresses, address)
	}
	return f, nil
}

// Arguments returns the number of float arguments, and whether an integer
// exponent follows them.
func (f *Function) Arguments() (floats int, exponent bool) { return f.floats, f.exponent }

// Results returns the number of results.
func (f *Function) Results() int { return max(len(f.symbols), 1) }

// toZero is MPFR_RNDZ.
const toZero = 1

// evaluate rounds a result toward zero into limbs, and reports whether that was inexact.
func (f *Function) evaluate(result int, in ulp.Input, limbs []uint64) (inexact bool) {
	if f.formula != nil {
		return f.compose(in.X[0], limbs)
	}
	f.numbers[0] = number{precision: 64 * int64(len(limbs)), sign: 1, exponent: exponentNaN, limbs: &limbs[0]}
	for i := range f.floats {
		f.numbers[1+i] = numberOf(in.X[i], &f.mantissas[i])
	}
	if f.exponent {
		return invoke(f.addresses[result], f.numbers, in.N, toZero) != 0
	}
	inexact = f.apply(result, f.numbers)
	f.followIEEE(in)
	return inexact
}

// apply sets numbers[0] to a result of the others, rounded toward zero, and reports
// whether that was inexact. It is safe for concurrent use.
func (f *Function) apply(result int, numbers []number) (inexact bool) {
	if f.name != "lgamma" {
		return invoke(f.addresses[result], numbers, toZero) != 0
	}
	// MPFR stores the sign of Γ through its second argument. A spare number is room enough.
	withSign := []number{numbers[0], {}, numbers[1]}
	inexact = invoke(f.addresses[result], withSign, toZero) != 0
	numbers[0] = withSign[0]
	return inexact
}

// compose evaluates a formula with a limb to spare, and cuts that off.
func (f *Function) compose(x float64, limbs []uint64) (inexact bool) {
	y, exact := f.formula(realOf(x, len(limbs)+1))
	copy(limbs, y.mantissa[1:])
	f.numbers[0] = number{precision: 64 * int64(len(limbs)), sign: y.sign, exponent: y.exponent, limbs: &limbs[0]}
	return !exact
}

// followIEEE covers the places where MPFR's rules differ from ours.
func (f *Function) followIEEE(in ulp.Input) {
	switch result := &f.numbers[0]; f.name {
	case "rsqrt": // MPFR gives +Inf for -0
		if in.X[0] == 0 {
			result.sign = f.numbers[1].sign
		}
	case "min", "max": // Go's built-ins keep NaN
		if f.numbers[1].exponent == exponentNaN || f.numbers[2].exponent == exponentNaN {
			result.exponent = exponentNaN
		}
	}
}

// Truth returns one result of the function as seen from an element type.
func (f *Function) Truth(result int, elem isa.Elem, in ulp.Input) ulp.Truth {
	inexact := f.evaluate(result, in, f.limbs[:])
	return f.numbers[0].truth(elem, f.limbs, inexact)
}

// Big returns one result to 384 bits, or nil if it is NaN.
func (f *Function) Big(result int, in ulp.Input) *big.Float { return f.BigTo(384, result, in) }

// BigTo is Big with this many bits, which is a multiple of 64.
func (f *Function) BigTo(bits, result int, in ulp.Input) *big.Float {
	limbs := make([]uint64, bits/64)
	f.evaluate(result, in, limbs)
	return f.numbers[0].big(limbs)
}

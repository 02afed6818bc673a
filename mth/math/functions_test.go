package math_test

import (
	gomath "math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/mth/math"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// function gives every signature one shape. An integer argument comes from y.
type function func(x, y float64) float64

func unary(f func(float64) float64) function {
	return func(x, _ float64) float64 { return f(x) }
}

func first[T any](f func(float64) (float64, T)) function {
	return func(x, _ float64) float64 { result, _ := f(x); return result }
}

func second[T int | float64](f func(float64) (float64, T)) function {
	return func(x, _ float64) float64 { _, result := f(x); return float64(result) }
}

// integerOf picks an integer from -limit to limit by the bits of y.
func integerOf(y float64, limit int) int {
	bits := gomath.Float64bits(y)
	return int((bits^bits>>48)%uint64(2*limit+1)) - limit
}

func ofOrder(f func(int, float64) float64) function {
	return func(x, y float64) float64 { return f(integerOf(y, 12), x) }
}

func scaling(f func(float64, int) float64) function {
	return func(x, y float64) float64 { return f(x, integerOf(y, 1100)) }
}

func ofExponent(f func(int) float64) function {
	return func(_, y float64) float64 { return f(integerOf(y, 330)) }
}

func cancelling(fma func(x, y, z float64) float64) function {
	return func(x, y float64) float64 { return fma(x, y, -float64(x*y)) }
}

func narrow(f func(x, y float32) float32) function {
	return func(x, y float64) float64 {
		result := f(float32(x), float32(y))
		if result != result { // widening a NaN is up to the CPU
			return gomath.Float64frombits(0x7ff8<<48 | uint64(gomath.Float32bits(result)^0x7fc00001))
		}
		return float64(result)
	}
}

// functions holds all that compute a number. Ours must have the special cases of theirs, and all
// the bits of model, where those are not nil.
var functions = []struct {
	name                string
	ours, theirs, model function
}{
	{"Acos", unary(math.Acos), unary(gomath.Acos), unary(precise.Acos[float64])},
	{"Acosh", unary(math.Acosh), unary(gomath.Acosh), unary(precise.Acosh[float64])},
	{"Asin", unary(math.Asin), unary(gomath.Asin), unary(precise.Asin[float64])},
	{"Asinh", unary(math.Asinh), unary(gomath.Asinh), unary(precise.Asinh[float64])},
	{"Atan", unary(math.Atan), unary(gomath.Atan), unary(precise.Atan[float64])},
	{"Atanh", unary(math.Atanh), unary(gomath.Atanh), unary(precise.Atanh[float64])},
	{"Cbrt", unary(math.Cbrt), unary(gomath.Cbrt), unary(precise.Cbrt[float64])},
	{"Cos", unary(math.Cos), unary(gomath.Cos), unary(precise.Cos[float64])},
	{"Cosh", unary(math.Cosh), unary(gomath.Cosh), unary(precise.Cosh[float64])},
	{"Erf", unary(math.Erf), unary(gomath.Erf), unary(precise.Erf[float64])},
	{"Erfc", unary(math.Erfc), unary(gomath.Erfc), unary(precise.Erfc[float64])},
	{"Erfcinv", unary(math.Erfcinv), unary(gomath.Erfcinv), unary(precise.Erfcinv[float64])},
	{"Erfinv", unary(math.Erfinv), unary(gomath.Erfinv), unary(precise.Erfinv[float64])},
	{"Exp", unary(math.Exp), unary(gomath.Exp), unary(precise.Exp[float64])},
	{"Exp2", unary(math.Exp2), unary(gomath.Exp2), unary(precise.Exp2[float64])},
	{"Expm1", unary(math.Expm1), unary(gomath.Expm1), unary(precise.Expm1[float64])},
	{"Gamma", unary(math.Gamma), unary(gomath.Gamma), unary(precise.Gamma[float64])},
	{"Log", unary(math.Log), unary(gomath.Log), unary(precise.Log[float64])},
	{"Log10", unary(math.Log10), unary(gomath.Log10), unary(precise.Log10[float64])},
	{"Log1p", unary(math.Log1p), unary(gomath.Log1p), unary(precise.Log1p[float64])},
	{"Log2", unary(math.Log2), unary(gomath.Log2), unary(precise.Log2[float64])},
	{"Sin", unary(math.Sin), unary(gomath.Sin), unary(precise.Sin[float64])},
	{"Sinh", unary(math.Sinh), unary(gomath.Sinh), unary(precise.Sinh[float64])},
	{"Sqrt", unary(math.Sqrt), unary(gomath.Sqrt), unary(precise.Sqrt[float64])},
	{"Tan", unary(math.Tan), unary(gomath.Tan), unary(precise.Tan[float64])},
	{"Tanh", unary(math.Tanh), unary(gomath.Tanh), unary(precise.Tanh[float64])},
	{"Atan2", math.Atan2, gomath.Atan2, precise.Atan2[float64]},
	{"Hypot", math.Hypot, gomath.Hypot, precise.Hypot[float64]},
	{"Pow", math.Pow, gomath.Pow, precise.Pow[float64]},
	{"Sincos/sin", first(math.Sincos), first(gomath.Sincos), unary(precise.Sin[float64])},
	{"Sincos/cos", second(math.Sincos), second(gomath.Sincos), unary(precise.Cos[float64])},
	{"Lgamma", first(math.Lgamma), first(gomath.Lgamma), unary(lgammaAsInGo)},
	{"Pow10", ofExponent(math.Pow10), nil, ofExponent(parsedPowerOfTen)},
	{"Ceil", unary(math.Ceil), nil, unary(gomath.Ceil)},
	{"Floor", unary(math.Floor), nil, unary(gomath.Floor)},
	{"Logb", unary(math.Logb), nil, unary(gomath.Logb)},
	{"Round", unary(math.Round), nil, unary(gomath.Round)},
	{"RoundToEven", unary(math.RoundToEven), nil, unary(gomath.RoundToEven)},
	{"Trunc", unary(math.Trunc), nil, unary(gomath.Trunc)},
	{"Dim", math.Dim, nil, gomath.Dim},
	{"Max", math.Max, nil, gomath.Max},
	{"Min", math.Min, nil, gomath.Min},
	{"Mod", math.Mod, nil, gomath.Mod},
	{"Nextafter", math.Nextafter, nil, gomath.Nextafter},
	{"Remainder", math.Remainder, nil, gomath.Remainder},
	{"FMA", cancelling(math.FMA), nil, cancelling(gomath.FMA)},
	{"Ldexp", scaling(math.Ldexp), nil, scaling(gomath.Ldexp)},
	{"Nextafter32", narrow(math.Nextafter32), nil, narrow(gomath.Nextafter32)},
	{"Frexp/frac", first(math.Frexp), nil, first(gomath.Frexp)},
	{"Frexp/exp", second(math.Frexp), nil, second(gomath.Frexp)},
	{"Modf/integer", first(math.Modf), nil, first(gomath.Modf)},
	{"Modf/fractional", second(math.Modf), nil, second(gomath.Modf)},
	{"Lgamma/sign", second(math.Lgamma), nil, second(gomath.Lgamma)},
	{"J0", unary(math.J0), unary(gomath.J0), nil},
	{"J1", unary(math.J1), unary(gomath.J1), nil},
	{"Y0", unary(math.Y0), unary(gomath.Y0), nil},
	{"Y1", unary(math.Y1), unary(gomath.Y1), nil},
	{"Jn", ofOrder(math.Jn), ofOrder(gomath.Jn), nil},
	{"Yn", ofOrder(math.Yn), ofOrder(gomath.Yn), nil},
}

func lgammaAsInGo(x float64) float64 {
	if gomath.IsInf(x, -1) {
		return x
	}
	return precise.Lgamma(x)
}

// parsedPowerOfTen relies on strconv, which rounds correctly. Its only error comes with +Inf.
func parsedPowerOfTen(n int) float64 {
	power, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
	return power
}

// specialPairs holds every pair of the values at which special cases are documented.
var specialPairs = func() (pairs [][2]float64) {
	values := []float64{gomath.NaN(), gomath.Float64frombits(0xfff8<<48 | 5)}
	for _, x := range []float64{0, 0.5, 1, 2, 3, gomath.Inf(1)} {
		values = append(values, x, -x)
	}
	for _, x := range values {
		for _, y := range values {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	return pairs
}()

// randomPairs holds numbers of moderate and of any size. They are made of integers, so that they
// are the same on every target.
var randomPairs = func() (pairs [][2]float64) {
	source := rand.NewPCG(1, 1)
	number := func(exponents uint64) float64 {
		const signAndFraction, bias = 1<<63 | (1<<52 - 1), 1023
		return gomath.Float64frombits(source.Uint64()&signAndFraction | (bias-exponents/2+source.Uint64()%exponents)<<52)
	}
	for range 250 {
		for _, exponents := range []uint64{4, 20, 128, 2047} {
			pairs = append(pairs, [2]float64{number(exponents), number(exponents)})
		}
	}
	return pairs
}()

var allPairs = slices.Concat(specialPairs, randomPairs)

func TestResultsHaveTheBitsOfTheirModels(t *testing.T) {
	for _, f := range functions {
		if f.model == nil {
			continue
		}
		for _, p := range allPairs {
			if got, want := f.ours(p[0], p[1]), f.model(p[0], p[1]); !ulp.Same(got, want) {
				t.Errorf("%s%x = %x, want %x", f.name, p, got, want)
			}
		}
	}
}

func TestSpecialCasesAreThoseOfGo(t *testing.T) {
	isSpecial := func(x float64) bool { return x == 0 || gomath.IsNaN(x) || gomath.IsInf(x, 0) }
	for _, f := range functions {
		if f.theirs == nil {
			continue
		}
		for _, p := range specialPairs {
			got, want := f.ours(p[0], p[1]), f.theirs(p[0], p[1])
			if (isSpecial(got) || isSpecial(want)) && !ulp.Same(got, want) {
				t.Errorf("%s%v = %v, and Go's is %v", f.name, p, got, want)
			}
		}
	}
}

func TestEveryNaNHasTheSameBits(t *testing.T) {
	const want = 0x7ff8000000000001
	for _, f := range functions {
		for _, p := range allPairs {
			if got := f.ours(p[0], p[1]); got != got && gomath.Float64bits(got) != want {
				t.Errorf("%s%x is the NaN %#x", f.name, p, gomath.Float64bits(got))
			}
		}
	}
}

func TestLdexpAtTheEndsOfInt(t *testing.T) {
	if up, down := math.Ldexp(2, math.MaxInt), math.Ldexp(0.25, math.MinInt); !math.IsInf(up, 1) || down != 0 {
		t.Errorf("got %v and %v, want +Inf and 0", up, down)
	}
}

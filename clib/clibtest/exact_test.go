package clibtest

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// exactInputs returns arguments whose result is a float, and nil for other functions.
func exactInputs(_ *testing.T, s subject) (inputs []ulp.Input) {
	format := ulp.FormatOf(s.elem)
	firstInexact := math.Ldexp(1, format.Precision) // among the integers
	add := func(x, y float64) { inputs = append(inputs, s.input(x, y, 0)) }
	// powers calls f for each power of an integer that is a float.
	powers := func(base float64, f func(n, power float64)) {
		oddPart := base / float64(int(base)&-int(base))
		for n, power, odd := 0.0, 1.0, 1.0; odd < firstInexact && power < 0x1p100; n, power, odd = n+1, power*base, odd*oddPart {
			f(n, power)
		}
	}
	binades := func(f func(exponent, power float64)) {
		for exponent := format.MinExp; exponent <= -format.MinExp; exponent++ {
			f(float64(exponent), math.Ldexp(1, exponent))
		}
	}
	switch s.Name {
	case "exp2":
		binades(func(exponent, _ float64) { add(exponent, 0) })
	case "log2":
		binades(func(_, power float64) { add(power, 0) })
	case "exp10":
		powers(10, func(n, _ float64) { add(n, 0) })
	case "log10":
		powers(10, func(_, power float64) { add(power, 0) })
	case "cbrt":
		for root := -255.0; root <= 255; root++ {
			add(root*root*root, 0)
			add(root*root*root/512, 0)
		}
	case "pow":
		binades(func(exponent, power float64) {
			add(2, exponent)
			add(0.25, exponent/2)
			add(power, -1)
		})
		for base := 2.0; base < 300; base++ {
			powers(base, func(n, _ float64) {
				add(base, n)
				add(-base/2, n)
				add(base*base, n/2)
			})
		}
	}
	return inputs
}

// On such arguments, precise mode's result is the exact one.
func TestExactResultsOfLibmvecAndSVML(t *testing.T) {
	begin(t)
	caller, precise := compileCaller(t, linkShared()...), isa.Precise
	wanted := func(c call) bool { return c.replacesAnother() && callableOn(bestLevel())(c) }
	for _, level := range nativeLevels() {
		runJobs(t, []string{caller}, job{level, wanted, exactInputs, true, &precise})
	}
}

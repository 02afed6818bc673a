package mth_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// symmetry is what negating the first argument does to a result.
type symmetry int

const (
	asymmetric symmetry = iota
	even
	odd
)

// property is what holds for one result of a function, at every input.
type property struct {
	symmetry symmetry
	// lo and hi are the range. An irrational end is rounded outward, as a
	// correctly rounded or faithful result may be.
	lo, hi float64
}

var properties = func() map[string][]property {
	inf := math.Inf(1)
	halfPi, pi := math.Nextafter(math.Pi/2, inf), math.Nextafter(math.Pi, inf)
	all := map[string][]property{
		"sin": {{odd, -1, 1}}, "cos": {{even, -1, 1}}, "sincos": {{odd, -1, 1}, {even, -1, 1}},
		"sinpi": {{odd, -1, 1}}, "cospi": {{even, -1, 1}}, "sincospi": {{odd, -1, 1}, {even, -1, 1}},
		"asinpi": {{odd, -0.5, 0.5}}, "acospi": {{asymmetric, 0, 1}}, "atanpi": {{odd, -0.5, 0.5}}, "atan2pi": {{odd, -1, 1}},
		"exp2m1": {{asymmetric, -1, inf}}, "exp10m1": {{asymmetric, -1, inf}},
		"asin": {{odd, -halfPi, halfPi}}, "acos": {{asymmetric, 0, pi}}, "atan": {{odd, -halfPi, halfPi}}, "atan2": {{odd, -pi, pi}},
		"cosh": {{even, 1, inf}}, "tanh": {{odd, -1, 1}}, "expm1": {{asymmetric, -1, inf}},
		"erf": {{odd, -1, 1}}, "erfc": {{asymmetric, 0, 2}}, "hypot": {{even, 0, inf}},
		"erfinv": {{odd, -inf, inf}}, "erfcx": {{asymmetric, 0, inf}}, "normcdf": {{asymmetric, 0, 1}},
	}
	for _, name := range []string{"tan", "tanpi", "sinh", "asinh", "atanh", "cbrt", "aint", "round", "roundeven", "div", "mod", "remainder"} {
		all[name] = []property{{odd, -inf, inf}}
	}
	for _, name := range []string{"exp", "exp2", "exp10", "acosh", "sqrt"} {
		all[name] = []property{{asymmetric, 0, inf}}
	}
	return all
}()

// propertyInputs returns seeded inputs from the whole domain, and the committed
// ones, which lie on the algorithms' thresholds.
func propertyInputs(t *testing.T, s measure.Subject) (inputs []ulp.Input) {
	const count, seed = 20_000, 1
	for in, err := range measure.Domain(count, seed)(s) {
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, in)
	}
	cases, err := vectors.Load(s.Function, s.Elem)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	return inputs
}

func inEachTypeAndMode(t *testing.T, f *tables.Function, check func(*testing.T, measure.Subject, isa.Mode, []ulp.Input)) {
	for elem := range isa.NumReals {
		inputs := propertyInputs(t, catalogue.Ours(f, elem, isa.Fast))
		for mode := range isa.NumModes {
			t.Run(f.Name+"/"+elem.String()+"/"+mode.String(), func(t *testing.T) { check(t, catalogue.Ours(f, elem, mode), mode, inputs) })
		}
	}
}

func TestResultsKeepSymmetry(t *testing.T) {
	for _, f := range catalogue.Elementary() {
		if properties[f.Name] == nil || properties[f.Name][0].symmetry == asymmetric {
			continue
		}
		inEachTypeAndMode(t, f, func(t *testing.T, s measure.Subject, _ isa.Mode, inputs []ulp.Input) {
			mirrored := slices.Clone(inputs)
			for i := range mirrored {
				mirrored[i].X[0] = -mirrored[i].X[0]
			}
			plain, got := s.Eval(inputs), s.Eval(mirrored)
			for result, p := range properties[f.Name] {
				for i, want := range plain[result] {
					if p.symmetry == odd {
						want = -want
					}
					if !ulp.Same(got[result][i], want) {
						t.Fatalf("%v gives %x, but its mirror image %x", s.Fields(inputs[i]), plain[result][i], got[result][i])
					}
				}
			}
		})
	}
}

func TestResultsStayInRange(t *testing.T) {
	for _, f := range catalogue.Elementary() {
		if properties[f.Name] == nil {
			continue
		}
		inEachTypeAndMode(t, f, func(t *testing.T, s measure.Subject, _ isa.Mode, inputs []ulp.Input) {
			for result, values := range s.Eval(inputs) {
				p := properties[f.Name][result]
				// Rounding to float32 takes pi and its half outward too.
				lo, hi := ulp.Round(s.Elem, p.lo), ulp.Round(s.Elem, p.hi)
				if i := slices.IndexFunc(values, func(y float64) bool { return y < lo || y > hi }); i >= 0 {
					t.Errorf("%v gives %x, outside %x to %x", s.Fields(inputs[i]), values[i], lo, hi)
				}
			}
		})
	}
}

func TestSincosIsSinAndCos(t *testing.T) {
	checkPairIsItsParts(t, "sincos", "sin", "cos")
	checkPairIsItsParts(t, "sincospi", "sinpi", "cospi")
}

func checkPairIsItsParts(t *testing.T, pair, first, second string) {
	functions, err := catalogue.FindAll([]string{pair, first, second}, catalogue.Elementary())
	if err != nil {
		t.Fatal(err)
	}
	inEachTypeAndMode(t, functions[0], func(t *testing.T, s measure.Subject, mode isa.Mode, inputs []ulp.Input) {
		for result, values := range s.Eval(inputs) {
			alone := functions[1+result]
			for i, want := range catalogue.Ours(alone, s.Elem, mode).Eval(inputs)[0] {
				if !ulp.Same(values[i], want) {
					t.Fatalf("%v gives %x, but %s gives %x", s.Fields(inputs[i]), values[i], alone.GoName, want)
				}
			}
		}
	})
}

package verify

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// RealFunc is the type of an algorithm of one argument and up to two parameters.
type RealFunc interface {
	func(float32) float32 | func(_, _ float32) float32 | func(_, _, _ float32) float32 |
		func(float64) float64 | func(_, _ float64) float64 | func(_, _, _ float64) float64
}

// Sampling returns how many random inputs a test of formulas gets, and their
// source. It needs MPFR, as Oracle does.
func Sampling(t *testing.T) (count int, random *rand.Rand) {
	t.Helper()
	requireOracle(t, mpfr.Available())
	return *samples / 10, rand.New(rand.NewPCG(*seed, 3))
}

// Formula checks an algorithm and its fused copy against a formula of several
// MPFR operations. An infinite argument must give the limit; parameters stay finite.
func Formula[F RealFunc](t *testing.T, plain, fused F, maxULP float64, spec Spec, formula func(x, a, b mpfr.Real) mpfr.Real) {
	t.Helper()
	count, random := Sampling(t)
	signature, elem := reflect.TypeOf(plain), isa.Float64
	if signature.In(0).Kind() == reflect.Float32 {
		elem = isa.Float32
	}
	f := &tables.Function{Signature: []tables.Signature{tables.Unary, tables.Binary, tables.Ternary}[signature.NumIn()-1]}
	inputs := slices.Concat(grid(f, elem, spec.Edges, 8), spec.Inputs)
	regions := append(slices.Clone(spec.Regions), RandomBits(f, elem))
	for i := range count {
		inputs = append(inputs, rounded(elem, regions[i%len(regions)](random)))
	}
	inputs = slices.DeleteFunc(inputs, func(in ulp.Input) bool { return !finite(in.X[1]) || !finite(in.X[2]) })

	var worst [2]float64
	var worstInput [2]ulp.Input
	for _, in := range inputs {
		truth := formula(mpfr.RealOf(in.X[0]), mpfr.RealOf(in.X[1]), mpfr.RealOf(in.X[2])).Truth(elem)
		arguments := make([]reflect.Value, signature.NumIn())
		for i := range arguments {
			arguments[i] = reflect.ValueOf(in.X[i]).Convert(signature.In(i))
		}
		for i, form := range []F{plain, fused} {
			if err := truth.Error(reflect.ValueOf(form).Call(arguments)[0].Float()); err > worst[i] {
				worst[i], worstInput[i] = err, in
			}
		}
	}
	for i, form := range []string{"plain", "fused"} {
		report := t.Logf
		if worst[i] > maxULP {
			report = t.Errorf
		}
		report("%s %s: %.3f ULP at %x, of %d inputs; the bound is %g", elem, form, worst[i], worstInput[i].X[:signature.NumIn()], len(inputs), maxULP)
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

package impl_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// nnBound returns the bound that a function's table promises.
func nnBound(t *testing.T, name string) float64 {
	t.Helper()
	functions, err := nnFunctions()
	i := slices.IndexFunc(functions, func(f *tables.Function) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("no table declares %s (%v)", name, err)
	}
	return functions[i].Promise(isa.Fast).MaxULP
}

var nnFunctions = sync.OnceValues(func() ([]*tables.Function, error) { return tables.Builtin(tables.NN) })

var nnZero, nnOne, nnTwo = mpfr.RealOf(0), mpfr.RealOf(1), mpfr.RealOf(2)

// nnSpec covers an activation whose left tail turns subnormal at -subnormal and
// is cut off at -limit, and which saturates on the right.
func nnSpec(subnormal, limit, saturated float64) verify.Spec {
	return verify.Spec{
		Edges: []float64{subnormal, limit, saturated},
		Regions: []verify.Region{
			verify.Over(verify.Uniform(-limit, 0)),
			verify.Over(verify.Uniform(-limit, -subnormal)),
			verify.Over(verify.Uniform(-saturated, saturated)),
			verify.Over(verify.Uniform(-4, 1)),
			verify.Over(verify.LogUniform(0x1p-60, 4).Signed()),
		},
	}
}

func nnLogistic(x mpfr.Real) mpfr.Real { return nnOne.Div(nnOne.Add(x.Apply("neg").Apply("exp"))) }

func TestSigmoid(t *testing.T) {
	formula := func(x, _, _ mpfr.Real) mpfr.Real { return nnLogistic(x) }
	verify.Formula(t, impl.Sigmoid32, fused.Sigmoid32, nnBound(t, "sigmoid"), nnSpec(87, 110, 40), formula)
	verify.Formula(t, impl.Sigmoid64, fused.Sigmoid64, nnBound(t, "sigmoid"), nnSpec(708, 753, 40), formula)
}

func TestSiLU(t *testing.T) {
	formula := func(x, _, _ mpfr.Real) mpfr.Real { return x.Mul(nnLogistic(x)) }
	verify.Formula(t, impl.SiLU32, fused.SiLU32, nnBound(t, "silu"), nnSpec(91, 110, 40), formula)
	verify.Formula(t, impl.SiLU64, fused.SiLU64, nnBound(t, "silu"), nnSpec(714, 753, 40), formula)
}

func TestGELU(t *testing.T) {
	formula := func(x, _, _ mpfr.Real) mpfr.Real {
		return x.Mul(x.Div(nnTwo.Apply("sqrt")).Apply("neg").Apply("erfc")).Div(nnTwo)
	}
	verify.Formula(t, impl.GELU32, fused.GELU32, nnBound(t, "gelu"), nnSpec(13, 14.5, 9), formula)
	verify.Formula(t, impl.GELU64, fused.GELU64, nnBound(t, "gelu"), nnSpec(37.5, 38.75, 9), formula)
}

func TestGELUTanh(t *testing.T) {
	// (1 + tanh(u))/2 is the logistic function of 2u, in which nothing cancels.
	formula := func(x, _, _ mpfr.Real) mpfr.Real {
		cubic := x.Mul(x).Mul(x).Mul(mpfr.RealOf(44715)).Div(mpfr.RealOf(1e6))
		u := nnOne.Div(nnOne.Apply("asin")).Apply("sqrt").Mul(x.Add(cubic))
		return x.Mul(nnLogistic(u.Add(u)))
	}
	verify.Formula(t, impl.GELUTanh32, fused.GELUTanh32, nnBound(t, "gelutanh"), nnSpec(10, 11, 7.25), formula)
	verify.Formula(t, impl.GELUTanh64, fused.GELUTanh64, nnBound(t, "gelutanh"), nnSpec(21.1, 21.59375, 7.25), formula)
}

func TestSoftplus(t *testing.T) {
	// In this form e^x cannot overflow MPFR's own range.
	formula := func(x, _, _ mpfr.Real) mpfr.Real {
		return x.With("max", nnZero).Add(x.Apply("abs").Apply("neg").Apply("exp").Apply("log1p"))
	}
	verify.Formula(t, impl.Softplus32, fused.Softplus32, nnBound(t, "softplus"), nnSpec(87, 110, 40), formula)
	verify.Formula(t, impl.Softplus64, fused.Softplus64, nnBound(t, "softplus"), nnSpec(708, 753, 40), formula)
}

func TestHardswish(t *testing.T) {
	three, six := mpfr.RealOf(3), mpfr.RealOf(6)
	formula := func(x, _, _ mpfr.Real) mpfr.Real {
		return x.Mul(x.Add(three).With("max", nnZero).With("min", six)).Div(six)
	}
	spec := verify.Spec{Edges: []float64{3}, Regions: []verify.Region{
		verify.Over(verify.Uniform(-3, 3)),
		verify.Over(verify.LogUniform(0x1p-52, 1).Plus(-3)),
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed()),
	}}
	verify.Formula(t, impl.Hardswish32, fused.Hardswish32, nnBound(t, "hardswish"), spec, formula)
	verify.Formula(t, impl.Hardswish64, fused.Hardswish64, nnBound(t, "hardswish"), spec, formula)
}

func TestELU(t *testing.T) {
	formula := func(x, alpha, _ mpfr.Real) mpfr.Real {
		if x.Truth(isa.Float64).Nearest >= 0 {
			return x
		}
		return alpha.Mul(x.Apply("expm1"))
	}
	alpha := verify.Uniform(1, 2).Signed()
	spec := verify.Spec{Edges: []float64{40, math.Ln2 / 2}, Regions: []verify.Region{
		verify.Over(verify.Uniform(-41, 1), alpha),
		verify.Over(verify.Uniform(-1.1, 0), alpha),
		verify.Over(verify.LogUniform(0x1p-60, 1).Signed(), alpha),
	}}
	verify.Formula(t, impl.ELU32, fused.ELU32, nnBound(t, "elu"), spec, formula)
	verify.Formula(t, impl.ELU64, fused.ELU64, nnBound(t, "elu"), spec, formula)
}

func TestScaledTanh(t *testing.T) {
	formula := func(x, a, b mpfr.Real) mpfr.Real { return a.Mul(b.Mul(x).Apply("tanh")) }
	spec := func(smallest, largest float64) verify.Spec {
		ordinary, tiny := verify.Uniform(1, 2).Signed(), verify.LogUniform(smallest, math.Sqrt(smallest)*0x1p20).Signed()
		return verify.Spec{Regions: []verify.Region{
			verify.Over(verify.Uniform(-20, 20), ordinary, ordinary),
			verify.Over(verify.Uniform(-1, 1), ordinary, ordinary),
			verify.Over(verify.LogUniform(0x1p-30, 1), ordinary, ordinary),
			verify.Over(tiny, verify.LogUniform(1, largest), tiny),
		}}
	}
	verify.Formula(t, impl.ScaledTanh32, fused.ScaledTanh32, nnBound(t, "scaledtanh"), spec(0x1p-149, math.MaxFloat32), formula)
	verify.Formula(t, impl.ScaledTanh64, fused.ScaledTanh64, nnBound(t, "scaledtanh"), spec(0x1p-1074, math.MaxFloat64), formula)
}

package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/fused"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/internal/verify"
)

func TestRsqrt(t *testing.T) {
	spec := func(least, limit, greatest float64) verify.Spec {
		return verify.Spec{
			Edges:  []float64{0.25, 4, 1 / limit, limit},
			Inputs: []ulp.Input{verify.At(0x1.7431c6p1)}, // the hardest float32 to round
			Regions: []verify.Region{
				verify.Over(verify.Uniform(1, 4)), verify.Over(verify.Uniform(1.9, 2)), // where fast errs most
				verify.Over(verify.LogUniform(least, 4/limit)), verify.Over(verify.LogUniform(limit/4, greatest)),
			},
		}
	}
	verify.Function(t, "rsqrt",
		spec(math.SmallestNonzeroFloat32, 0x1p126, math.MaxFloat32),
		spec(math.SmallestNonzeroFloat64, 0x1p990, math.MaxFloat64))
}

func TestRsqrtStages(t *testing.T) {
	near := verify.Over(verify.Uniform(1, 4))
	verify.Stage(t, "rsqrt", isa.Float32, []verify.Region{near}, func(in ulp.Input) verify.Estimate {
		y := impl.RsqrtStage32(float32(in.X[0]))
		return verify.Estimate{Hi: y, Bound: y * impl.RsqrtStage32Error}
	})
	form := func(stage func(float64) (hi, lo float64)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Bound: hi * impl.RsqrtStage64Error}
		}
	}
	regions := []verify.Region{near, verify.Over(verify.LogUniform(0x1p-990, 0x1p990))}
	verify.Stage(t, "rsqrt", isa.Float64, regions, form(impl.RsqrtStage64), form(fused.RsqrtStage64))
}

// For x from 1 to 4 the result is from 0.5 to 1, where a float64 ULP is 2^-53.
func TestRsqrtPrecise32NeedsNoLastStage(t *testing.T) {
	oracle := verify.Oracle(t, "rsqrt")
	const midpoint, reach = 1 << 28, impl.RsqrtStage32Error * 0x1p53
	for bits := math.Float32bits(1); bits < math.Float32bits(4); bits++ {
		x := math.Float32frombits(bits)
		dropped := math.Float64bits(impl.RsqrtStage32(x)) % (2 * midpoint)
		if math.Abs(float64(dropped)-midpoint) > reach {
			continue
		}
		if got, want := impl.RsqrtPrecise32(x), oracle.Truth(0, isa.Float32, verify.At(float64(x))).Nearest; float64(got) != want {
			t.Errorf("RsqrtPrecise32(%x) = %x, want %x", x, got, want)
		}
	}
}

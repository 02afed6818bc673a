package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
)

var sinpiRegions = []verify.Region{
	verify.Over(verify.Uniform(-4, 4)),
	verify.Over(verify.LogUniform(0x1p-60, 0x1p51).Signed()),
	trigNear(0.5, 4, verify.Uniform(0.23, 0.27)), // the ends of the fast interval
	trigNear(0.5, 4, verify.Uniform(0.159, 0.168).Signed()),
	trigNear(0.5, 4, verify.Uniform(0.0018, 0.0022).Signed()), // the table's first step, where its terms cancel
	trigNear(0.5, 1000, verify.LogUniform(0x1p-60, 0.25).Signed()),
}

func sinpiSpec(elem isa.Elem, precision int, tiny float64, worst ...float64) verify.Spec {
	integers := math.Ldexp(1, precision-1) // from here on, every float is one
	normal := math.Ldexp(1, ulp.FormatOf(elem).MinExp)
	return verify.Spec{
		Edges: []float64{normal / math.Pi, tiny, 1.0 / 512, 0.25, 0.75, 1.5, 2.5, integers / 2, integers, 2 * integers},
		Regions: append([]verify.Region{
			verify.Over(verify.Uniform(-normal, normal)),
			verify.Over(verify.LogUniform(normal, 4*tiny).Signed()),
		}, sinpiRegions...),
		Inputs: trigInputs(worst...),
	}
}

var (
	sinpiSpec32 = sinpiSpec(isa.Float32, 24, 0x1p-100, 0x1.4938acp-4, 0x1.6abe82p-3, 0x1.45f148p-127, 0x1.2e806ep-7, 0x1.ff25e2p-2, 0x1.b43dfep-11)
	sinpiSpec64 = sinpiSpec(isa.Float64, 53, 0x1p-900, 0x1.f506c8526c524p-3, 0x1.a0be592f12befp+1, 0x1.41692f5f05948p-1023)
)

func TestSinpi(t *testing.T) { verify.Function(t, "sinpi", sinpiSpec32, sinpiSpec64) }
func TestCospi(t *testing.T) { verify.Function(t, "cospi", sinpiSpec32, sinpiSpec64) }

func TestSincospi(t *testing.T) { verify.Function(t, "sincospi", sinpiSpec32, sinpiSpec64) }

func TestSinpiRelaxedPeaksAtOne(t *testing.T) {
	for x := float32(0.49); x <= 0.5; x = math.Nextafter32(x, 1) {
		if sin := fused.SinpiRelaxed32(x); sin > 1 {
			t.Fatalf("SinpiRelaxed32(%x) = %x", x, sin)
		}
	}
	if sin, cos := fused.SinpiRelaxed32(0.5), fused.CospiRelaxed32(0); sin != 1 || cos != 1 {
		t.Errorf("the relaxed sin(π/2) is %x and cos(0) %x", sin, cos)
	}
}

func TestSinpiStages(t *testing.T) {
	const accuracy = impl.SinStage32Accuracy
	verify.Stage(t, "sinpi", isa.Float32, sinpiSpec32.Regions, trigForm32(impl.SinpiStage32, accuracy), trigForm32(fused.SinpiStage32, accuracy))
	verify.Stage(t, "cospi", isa.Float32, sinpiSpec32.Regions, trigForm32(impl.CospiStage32, accuracy), trigForm32(fused.CospiStage32, accuracy))
	for quarters, name := range []string{"sinpi", "cospi"} {
		var forms []func(ulp.Input) verify.Estimate
		for _, ofSize := range trigForms64(impl.SinpiStage64, fused.SinpiStage64, quarters) {
			forms = append(forms, func(in ulp.Input) verify.Estimate {
				e := ofSize(in)
				if name == "sinpi" && in.X[0] < 0 {
					e.Hi, e.Lo = -e.Hi, -e.Lo
				}
				return e
			})
		}
		verify.Stage(t, name, isa.Float64, sinpiRegions, forms...)
		verify.LastStage(t, name, 247, sinpiSpec64.Regions, func(in ulp.Input) wide.Float { return impl.SinpiLastStage(in.X[0], uint32(quarters)) })
	}
}

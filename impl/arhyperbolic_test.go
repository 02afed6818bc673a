package impl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// The regions are positive and not tiny, as the float64 stages ask. Results from
// 0.34 to 0.5 are the least accurate.

func asinhRegions(largest float64) []verify.Region {
	return append(arhLargeRegions(largest),
		verify.Over(verify.Uniform(0.1, 2)),
		verify.Over(verify.Uniform(0.3, 0.55)),
		verify.Over(verify.Uniform(0.001, 0.02)),
		verify.Over(verify.LogUniform(0x1p-27, 1)))
}

func acoshRegions(epsilon, largest float64) []verify.Region {
	return append(arhLargeRegions(largest),
		verify.Over(verify.Uniform(1, 3)),
		verify.Over(verify.Uniform(1.01, 1.14)),
		verify.Over(verify.Uniform(1, 1.0002)),
		verify.Over(verify.LogUniform(epsilon, 1).Plus(1)))
}

func arhLargeRegions(largest float64) []verify.Region {
	return []verify.Region{verify.Over(verify.LogUniform(1, 0x1p64)), verify.Over(verify.LogUniform(1, largest))}
}

func atanhRegions(epsilon float64) []verify.Region {
	return []verify.Region{
		verify.Over(verify.Uniform(0.01, 0.99)),
		verify.Over(verify.Uniform(0.1, 0.26)),
		verify.Over(verify.Uniform(0.001, 0.01)),
		verify.Over(verify.LogUniform(0x1p-27, 0.5)),
		verify.Over(func(r *rand.Rand) float64 { return 1 - verify.LogUniform(epsilon, 0.5)(r) }),
	}
}

// arhSpec adds negative and tiny arguments, and the edges that the three share:
// where x^2 is lost beside 1, where 1 is lost beside x^2 or x, and where x^2 or 2x overflows.
func arhSpec(regions []verify.Region, edges ...float64) verify.Spec {
	return verify.Spec{
		Edges:   append(edges, 0x1p-27, 0x1p-12, 0x1p12, 0x1p24, 0x1p26*math.Sqrt2, 0x1p53, 0x1p60, 0x1p64, 0x1p127, 0x1p512, 0x1p1023),
		Regions: append(slices.Clone(regions), verify.Over(verify.LogUniform(0x1p-40, 4).Signed())),
	}
}

var asinhRegions32, asinhRegions64 = asinhRegions(math.MaxFloat32), asinhRegions(math.MaxFloat64)

func TestAsinh(t *testing.T) {
	spec32 := logWithWorst(arhSpec(asinhRegions32, math.Sqrt2/4), 0x1.ec5a5p-2, 0x1.6ca08cp-2)
	verify.Function(t, "asinh", spec32, arhSpec(asinhRegions64, math.Sqrt2/4))
}

func TestAsinhStages(t *testing.T) {
	checkLogStage32(t, "asinh", asinhRegions32, impl.AsinhStage32, fused.AsinhStage32, fused.AsinhStage32AVX512)
	checkLogStage64(t, "asinh", asinhRegions64, impl.AsinhStage64, fused.AsinhStage64)
	checkLogLastStage(t, "asinh", 215, asinhRegions64, impl.AsinhLastStage)
}

var acoshRegions32, acoshRegions64 = acoshRegions(0x1p-23, math.MaxFloat32), acoshRegions(0x1p-52, math.MaxFloat64)

func TestAcosh(t *testing.T) {
	spec32 := logWithWorst(arhSpec(acoshRegions32, 0.75*math.Sqrt2, math.Sqrt2), 0x1.1aa1aep0, 0x1.007f32p0)
	verify.Function(t, "acosh", spec32, arhSpec(acoshRegions64, 0.75*math.Sqrt2, math.Sqrt2))
}

func TestAcoshStages(t *testing.T) {
	checkLogStage32(t, "acosh", acoshRegions32, impl.AcoshStage32, fused.AcoshStage32, fused.AcoshStage32AVX512)
	checkLogStage64(t, "acosh", acoshRegions64, impl.AcoshStage64, fused.AcoshStage64)
	checkLogLastStage(t, "acosh", 215, acoshRegions64, impl.AcoshLastStage)
}

var atanhRegions32, atanhRegions64 = atanhRegions(0x1p-24), atanhRegions(0x1p-53)

func TestAtanh(t *testing.T) {
	spec32 := logWithWorst(arhSpec(atanhRegions32, 3-2*math.Sqrt2), 0x1.c99aap-3, 0x1.61167cp-3)
	verify.Function(t, "atanh", spec32, arhSpec(atanhRegions64, 3-2*math.Sqrt2))
}

func TestAtanhStages(t *testing.T) {
	checkLogStage32(t, "atanh", atanhRegions32, impl.AtanhStage32, fused.AtanhStage32, fused.AtanhStage32AVX512)
	checkLogStage64(t, "atanh", atanhRegions64, impl.AtanhStage64, fused.AtanhStage64)
	checkLogLastStage(t, "atanh", 215, atanhRegions64, impl.AtanhLastStage)
}

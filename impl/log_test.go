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

// logSpec serves the three bases.
func logSpec(epsilon, smallestNormal, largest float64) verify.Spec {
	return verify.Spec{
		Edges: []float64{
			smallestNormal * math.Sqrt2, smallestNormal * 2 * (1 - 75.5/256), 0x1p-126, 1 - 75.5/256, math.Sqrt2 / 2,
			1 - 0x1p-5, 1 - 0x1p-6, 1 - 0x3p-9, 1 + 0x1p-8, 1 + 0x1p-5, 1 + 0x1p-4, math.Sqrt2, largest / math.Sqrt2,
		},
		Regions: []verify.Region{
			verify.Over(verify.Uniform(0.35, 2.9)),
			verify.Over(verify.Uniform(0.55, 0.8)), // here and below, two roundings add up
			verify.Over(verify.Uniform(1.25, 1.8)),
			verify.Over(verify.Uniform(0.87, 1.13)),
			verify.Over(verify.Uniform(0.98, 1.02)),
			verify.Over(verify.LogUniform(epsilon, 0.25).Signed().Plus(1)),
			verify.Over(verify.LogUniform(smallestNormal*epsilon, 4*smallestNormal)),
			verify.Over(verify.LogUniform(smallestNormal, largest)),
		},
	}
}

var logSpec32, logSpec64 = logSpec(0x1p-23, 0x1p-126, math.MaxFloat32), logSpec(0x1p-52, 0x1p-1022, math.MaxFloat64)

// logWithWorst adds the worst inputs that a scan of the least accurate float32 binades found.
func logWithWorst(spec verify.Spec, worst ...float64) verify.Spec {
	for _, x := range worst {
		spec.Inputs = append(spec.Inputs, verify.At(x))
	}
	return spec
}

func TestLog(t *testing.T) {
	verify.Function(t, "log", logWithWorst(logSpec32, 0x1.486302p-1, 0x1.44d41ep-1, 0x1.10007ap0, 0x1.2204c2p0), logSpec64)
}

func checkLogStage32(t *testing.T, name string, regions []verify.Region, stages ...func(float32) float64) {
	t.Helper()
	stagesKeepAccuracy(t, name, impl.LogStage32Accuracy, regions, stages...)
}

func checkLogStage64(t *testing.T, name string, regions []verify.Region, plain, withFMA func(float64) (hi, lo float64, unusual bool)) {
	t.Helper()
	claim := func(stage func(float64) (hi, lo float64, unusual bool)) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			hi, lo, _ := stage(in.X[0])
			return verify.Estimate{Hi: hi, Lo: lo, Bound: math.Abs(hi) * impl.LogStage64Error}
		}
	}
	verify.Stage(t, name, isa.Float64, regions, claim(plain), claim(withFMA))
}

func checkLogLastStage(t *testing.T, name string, bits int, regions []verify.Region, stage func(float64) wide.Float) {
	t.Helper()
	verify.LastStage(t, name, bits, regions, func(in ulp.Input) wide.Float { return stage(in.X[0]) })
}

func TestLogStages(t *testing.T) {
	checkLogStage32(t, "log", logSpec32.Regions, impl.LogStage32, fused.LogStage32, fused.LogStage32AVX512)
	checkLogStage64(t, "log", logSpec64.Regions, impl.LogStage64, fused.LogStage64)
}

// logSpecWithPowers adds inputs whose logarithms are exact.
func logSpecWithPowers(spec verify.Spec, base float64, first, last, step int) verify.Spec {
	for n := first; n <= last; n += step {
		spec.Inputs = append(spec.Inputs, verify.At(math.Pow(base, float64(n))))
	}
	return spec
}

func TestLog2(t *testing.T) {
	spec32 := logWithWorst(logSpec32, 0x1.68353ep-1, 0x1.67ec62p0)
	verify.Function(t, "log2", logSpecWithPowers(spec32, 2, -149, 127, 12), logSpecWithPowers(logSpec64, 2, -1074, 1023, 233))
}

func TestLog10(t *testing.T) {
	spec32 := logWithWorst(logSpec32, 0x1.83c436p0, 0x1.4edd12p-1)
	verify.Function(t, "log10", logSpecWithPowers(spec32, 10, 0, 10, 1), logSpecWithPowers(logSpec64, 10, 0, 22, 1))
}

func TestLog2Stages(t *testing.T) {
	checkLogStage32(t, "log2", logSpec32.Regions, impl.Log2Stage32, fused.Log2Stage32, fused.Log2Stage32AVX512)
	checkLogStage64(t, "log2", logSpec64.Regions, impl.Log2Stage64, fused.Log2Stage64)
	checkLogLastStage(t, "log2", 245, logSpec64.Regions, impl.Log2LastStage)
}

func TestLog10Stages(t *testing.T) {
	checkLogStage32(t, "log10", logSpec32.Regions, impl.Log10Stage32, fused.Log10Stage32, fused.Log10Stage32AVX512)
	checkLogStage64(t, "log10", logSpec64.Regions, impl.Log10Stage64, fused.Log10Stage64)
	checkLogLastStage(t, "log10", 245, logSpec64.Regions, impl.Log10LastStage)
}

// logForms are the algorithms of one base, with or without FMA.
type logForms struct {
	fast32, precise32 func(float32) float32
	fast64, precise64 func(float64) float64
	stage32           func(float32) float64
	stage64           func(float64) (hi, lo float64, unusual bool)
}

// checkExact also wants the first stages so near the result, which is a float,
// that they leave no doubt.
func (f logForms) checkExact(t *testing.T, x, want float64) {
	t.Helper()
	if hi, lo, _ := f.stage64(x); f.fast64(x) != want || f.precise64(x) != want || !(math.Abs(hi-want+lo) <= math.Abs(want)*0x1p-60) {
		t.Errorf("float64 %g: fast %x, precise %x, stage %x + %x, want %g", x, f.fast64(x), f.precise64(x), hi, lo, want)
	}
	x32 := float32(x)
	if float64(x32) != x {
		return
	}
	if y := f.stage32(x32); f.fast32(x32) != float32(want) || f.precise32(x32) != float32(want) || !(math.Abs(y-want) <= math.Abs(want)*0x1p-40) {
		t.Errorf("float32 %g: fast %x, precise %x, stage %x, want %g", x, f.fast32(x32), f.precise32(x32), y, want)
	}
}

func TestLog2OfEveryPowerIsExact(t *testing.T) {
	for _, forms := range []logForms{
		{impl.Log2Fast32, impl.Log2Precise32, impl.Log2Fast64, impl.Log2Precise64, impl.Log2Stage32, impl.Log2Stage64},
		{fused.Log2Fast32, fused.Log2Precise32, fused.Log2Fast64, fused.Log2Precise64, fused.Log2Stage32, fused.Log2Stage64},
	} {
		for n := -1074; n <= 1023; n++ {
			forms.checkExact(t, math.Ldexp(1, n), float64(n))
		}
	}
}

func TestLog10OfEveryPowerIsExact(t *testing.T) {
	for _, forms := range []logForms{
		{impl.Log10Fast32, impl.Log10Precise32, impl.Log10Fast64, impl.Log10Precise64, impl.Log10Stage32, impl.Log10Stage64},
		{fused.Log10Fast32, fused.Log10Precise32, fused.Log10Fast64, fused.Log10Precise64, fused.Log10Stage32, fused.Log10Stage64},
	} {
		for n := range 23 {
			forms.checkExact(t, math.Pow10(n), float64(n))
		}
	}
}

func log1pSpec(epsilon, largest float64) verify.Spec {
	return verify.Spec{
		Edges: []float64{
			epsilon / 4, epsilon / 2, epsilon, 0x1p-9, 0x1p-8, 1 - math.Sqrt2/2, 75.5 / 256, math.Sqrt2 - 1,
			1 / epsilon, 2 / epsilon, 4 / epsilon, 0x1p60, largest / 2, largest / math.Sqrt2,
		},
		Regions: []verify.Region{
			verify.Over(verify.Uniform(-1, 2)),
			verify.Over(verify.Uniform(-0.45, -0.2)),
			verify.Over(verify.Uniform(0.25, 0.8)),
			verify.Over(verify.Uniform(-0.02, 0.02)),
			verify.Over(verify.LogUniform(epsilon*epsilon, 0.5).Signed()),
			verify.Over(verify.LogUniform(epsilon, 0.5).Plus(-1)),
			verify.Over(verify.LogUniform(1, 0x1p70)),
			verify.Over(verify.LogUniform(1, largest)),
		},
	}
}

var log1pSpec32, log1pSpec64 = log1pSpec(0x1p-23, math.MaxFloat32), log1pSpec(0x1p-52, math.MaxFloat64)

func TestLog1p(t *testing.T) {
	verify.Function(t, "log1p", logWithWorst(log1pSpec32, -0x1.713f22p-2, 0x1.a84a36p-2), log1pSpec64)
}

func TestLog1pStages(t *testing.T) {
	checkLogStage32(t, "log1p", log1pSpec32.Regions, impl.Log1pStage32, fused.Log1pStage32, fused.Log1pStage32AVX512)
	checkLogStage64(t, "log1p", log1pSpec64.Regions, impl.Log1pStage64, fused.Log1pStage64)
}

package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/fused"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/internal/verify"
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

func TestLog(t *testing.T) {
	spec32 := logSpec32
	spec32.Inputs = []ulp.Input{verify.At(0x1.486302p-1), verify.At(0x1.44d41ep-1), verify.At(0x1.10007ap0), verify.At(0x1.2204c2p0)}
	verify.Function(t, "log", spec32, logSpec64)
}

func checkLogStage32(t *testing.T, name string, regions []verify.Region, plain, withFMA func(float32) float64) {
	t.Helper()
	claim := func(stage func(float32) float64) func(ulp.Input) verify.Estimate {
		return func(in ulp.Input) verify.Estimate {
			y := stage(float32(in.X[0]))
			return verify.Estimate{Hi: y, Bound: math.Ldexp(math.Abs(y), -impl.LogStage32Accuracy)}
		}
	}
	verify.Stage(t, name, isa.Float32, regions, claim(plain), claim(withFMA))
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
	checkLogStage32(t, "log", logSpec32.Regions, impl.LogStage32, fused.LogStage32)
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
	verify.Function(t, "log2", logSpecWithPowers(logSpec32, 2, -149, 127, 12), logSpecWithPowers(logSpec64, 2, -1074, 1023, 233))
}

func TestLog10(t *testing.T) {
	verify.Function(t, "log10", logSpecWithPowers(logSpec32, 10, 0, 10, 1), logSpecWithPowers(logSpec64, 10, 0, 22, 1))
}

func TestLog2Stages(t *testing.T) {
	checkLogStage32(t, "log2", logSpec32.Regions, impl.Log2Stage32, fused.Log2Stage32)
	checkLogStage64(t, "log2", logSpec64.Regions, impl.Log2Stage64, fused.Log2Stage64)
	checkLogLastStage(t, "log2", 245, logSpec64.Regions, impl.Log2LastStage)
}

func TestLog10Stages(t *testing.T) {
	checkLogStage32(t, "log10", logSpec32.Regions, impl.Log10Stage32, fused.Log10Stage32)
	checkLogStage64(t, "log10", logSpec64.Regions, impl.Log10Stage64, fused.Log10Stage64)
	checkLogLastStage(t, "log10", 245, logSpec64.Regions, impl.Log10LastStage)
}

// An exact result is a float, so a first stage that is this close to it leaves no doubt.
func TestLogExactResultsEndInTheFirstStage(t *testing.T) {
	check := func(x float64, want int, single func(float32) float64, double func(float64) (hi, lo float64, unusual bool)) {
		n := float64(want)
		if hi, lo, _ := double(x); !(math.Abs(hi-n+lo) <= math.Abs(n)*0x1p-60) {
			t.Errorf("the float64 stage gives %x + %x for %g, want %d", hi, lo, x, want)
		}
		if y := single(float32(x)); float64(float32(x)) == x && !(math.Abs(y-n) <= math.Abs(n)*0x1p-40) {
			t.Errorf("the float32 stage gives %x for %g, want %d", y, x, want)
		}
	}
	for n := -1074; n <= 1023; n++ {
		check(math.Ldexp(1, n), n, impl.Log2Stage32, impl.Log2Stage64)
		check(math.Ldexp(1, n), n, fused.Log2Stage32, fused.Log2Stage64)
	}
	for n := range 23 {
		check(math.Pow10(n), n, impl.Log10Stage32, impl.Log10Stage64)
		check(math.Pow10(n), n, fused.Log10Stage32, fused.Log10Stage64)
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

func TestLog1p(t *testing.T) { verify.Function(t, "log1p", log1pSpec32, log1pSpec64) }

func TestLog1pStages(t *testing.T) {
	checkLogStage32(t, "log1p", log1pSpec32.Regions, impl.Log1pStage32, fused.Log1pStage32)
	checkLogStage64(t, "log1p", log1pSpec64.Regions, impl.Log1pStage64, fused.Log1pStage64)
}

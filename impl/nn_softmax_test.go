package impl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// These tests run whole rows, and so only at the active level.

func TestSoftmax(t *testing.T) {
	nnCheckSoftmax(t, nn.SoftmaxTo[float32], nnSoftmax, isa.Float32, 105, 120)
	nnCheckSoftmax(t, nn.SoftmaxTo[float64], nnSoftmax, isa.Float64, 750, 1015)
}

func TestLogSoftmax(t *testing.T) {
	nnCheckSoftmax(t, nn.LogSoftmaxTo[float32], nnLogSoftmax, isa.Float32, 105, 120)
	nnCheckSoftmax(t, nn.LogSoftmaxTo[float64], nnLogSoftmax, isa.Float64, 750, 1015)
}

func TestLogSumExp(t *testing.T) {
	nnCheckLogSumExp[float32](t, isa.Float32, 110)
	nnCheckLogSumExp[float64](t, isa.Float64, 755)
}

// nnRow returns entries that spread over up to reach, some of them masked.
func nnRow(random *rand.Rand, reach float64) []float64 {
	row := make([]float64, int(verify.LogUniform(1, []float64{8, 200, 200, 3000}[random.IntN(4)])(random)))
	spread := []float64{1, 8, 30, reach}[random.IntN(4)]
	top := []float64{0, spread / 2, -spread, 1000}[random.IntN(4)]
	for i := range row {
		if row[i] = top - float64(spread*random.Float64()); random.IntN(16) == 0 {
			row[i] = math.Inf(-1)
		}
	}
	if random.IntN(4) == 0 {
		// Equal terms round alike, and those near the sum's last bit lose most.
		below := []float64{16, 36, float64(spread * random.Float64())}[random.IntN(3)] + random.Float64()
		row = slices.Repeat([]float64{top - below}, len(row))
	}
	row[random.IntN(len(row))] = top
	return row
}

// nnTerms returns exp(scale*x - peak) for the entries that are not masked, and the peak.
func nnTerms[T nn.Float](x []T, scale T) (terms []mpfr.Real, peak mpfr.Real) {
	peak = mpfr.RealOf(math.Inf(-1))
	for _, x := range x {
		z := mpfr.RealOf(math.Inf(-1))
		if !math.IsInf(float64(x), -1) {
			z = mpfr.RealOf(float64(x)).Mul(mpfr.RealOf(float64(scale)))
		}
		terms, peak = append(terms, z), peak.With("max", z)
	}
	for i, z := range terms {
		terms[i] = z.Sub(peak).Apply("exp")
	}
	return terms, peak
}

func nnSum(terms []mpfr.Real) mpfr.Real {
	sum := nnZero
	for _, term := range terms {
		sum = sum.Add(term)
	}
	return sum
}

func nnSoftmax(terms []mpfr.Real) (results []mpfr.Real) {
	sum := nnSum(terms)
	for _, term := range terms {
		results = append(results, term.Div(sum))
	}
	return results
}

// nnLogSoftmax sums without the peak's term, beside which the others could vanish.
func nnLogSoftmax(terms []mpfr.Real) (results []mpfr.Real) {
	peak := slices.IndexFunc(terms, func(term mpfr.Real) bool { return term.Sub(nnOne).Truth(isa.Float64).Nearest == 0 })
	excess := nnSum(terms[:peak]).Add(nnSum(terms[peak+1:])).Apply("log1p")
	for _, term := range terms {
		results = append(results, term.Apply("log").Sub(excess))
	}
	return results
}

func nnCheckSoftmax[T nn.Float](t *testing.T, to func(dst, x []T, cols int, scale T), truths func(terms []mpfr.Real) []mpfr.Real, elem isa.Elem, reach float64, extreme int) {
	count, random := verify.Sampling(t)
	worst, tried, bound := 0.0, 0, nnBound(t, "softmaxterm")
	for tried < 10*count {
		scale := T(math.Ldexp(verify.Uniform(1, 2).Signed()(random), []int{0, 0, -3, extreme, 4 - extreme}[random.IntN(5)]))
		var x []T
		for _, z := range nnRow(random, reach) {
			if !math.IsInf(z, -1) {
				z = max(min(z/float64(scale), ulp.Next(elem, math.Inf(1), 0)), ulp.Next(elem, math.Inf(-1), 0))
			}
			x = append(x, T(z))
		}
		got := make([]T, len(x))
		to(got, x, len(x), scale)
		terms, _ := nnTerms(x, scale)
		for i, truth := range truths(terms) {
			err := truth.Truth(elem).Error(float64(got[i]))
			if worst = max(worst, err); err > bound {
				t.Fatalf("%s: entry %d of %x at scale %x is %x: %g ULP off", elem, i, x, scale, got[i], err)
			}
		}
		tried += len(x)
	}
	t.Logf("%s: %.3f ULP, of %d entries", elem, worst, tried)
}

func nnCheckLogSumExp[T nn.Float](t *testing.T, elem isa.Elem, reach float64) {
	count, random := verify.Sampling(t)
	worst, rows, bound := 0.0, 0, nnBound(t, "logsumexp")
	for tried := 0; tried < 10*count; rows++ {
		var x []T
		for _, z := range nnRow(random, reach) {
			x = append(x, T(z))
		}
		var got [1]T
		nn.LogSumExpTo(got[:], x, len(x))
		terms, peak := nnTerms(x, 1)
		terms[slices.Index(x, slices.Max(x))] = nnZero
		excess := nnSum(terms).Apply("log1p")
		truth := peak.Add(excess)
		// Where a negative peak cancels the logarithm, the ULP is the logarithm's.
		err := truth.Truth(elem).Error(float64(got[0]))
		if slices.Max(x) < 0 && excess.Truth(elem).Nearest > math.Abs(truth.Truth(elem).Nearest) {
			size := excess.Truth(elem).Nearest
			err = math.Abs(truth.Sub(mpfr.RealOf(float64(got[0]))).Truth(isa.Float64).Nearest) / (ulp.Next(elem, size, math.Inf(1)) - size)
		}
		if worst = max(worst, err); !(err <= bound) {
			t.Fatalf("%s: %x gives %x: %g ULP off", elem, x, got[0], err)
		}
		tried += len(x)
	}
	t.Logf("%s: %.3f ULP, of %d rows", elem, worst, rows)
}

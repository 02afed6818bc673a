package nn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// The tests of impl compare LogSoftmax with MPFR.

func referenceLogSoftmax[T op.Float](row []T, scale T) (results []T) {
	addRest := algorithm[func(a, b T) T](impl.LogSumExpRest32, fused.LogSumExpRest32, impl.LogSumExpRest64, fused.LogSumExpRest64)
	finish := algorithm[func(peak, sum, rest T) T](impl.LogSumExp32, fused.LogSumExp32, impl.LogSumExp64, fused.LogSumExp64)
	terms, peak := referenceTerms(row, scale)
	sum := referenceSum(terms)
	for i := range terms {
		terms[i] = addRest(terms[i], 0)
	}
	logarithm := finish(0, sum, referenceSum(terms))
	for _, x := range row {
		results = append(results, T((x-peak)*scale)-logarithm)
	}
	return results
}

func TestLogSoftmaxEqualsItsReference(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for _, shape := range [][2]int{{1, 1}, {65, 1}, {3, 2}, {130, 3}, {30, 17}, {40, 64}, {2, 65}, {2, 1024}, {1, 2700}} {
		checkLogSoftmax[float32](t, random, shape[0], shape[1])
		checkLogSoftmax[float64](t, random, shape[0], shape[1])
	}
}

func checkLogSoftmax[T op.Float](t *testing.T, random *rand.Rand, rows, cols int) {
	const scale = 0.3
	x, dst := guard.Slice[T](regions[0], rows*cols, true), guard.Slice[T](regions[1], rows*cols, true)
	var want []T
	for row := range slices.Chunk(x, cols) {
		for i := range row {
			row[i] = T(30 * random.NormFloat64())
		}
		row[random.IntN(cols)] = T([]float64{0, -inf}[random.IntN(2)])
		want = append(want, referenceLogSoftmax(row, scale)...)
	}
	nn.LogSoftmaxTo(dst, x, cols, scale)
	nn.LogSoftmaxTo(x, x, cols, scale)
	if !slices.EqualFunc(dst, want, same) || !slices.EqualFunc(x, want, same) {
		t.Fatalf("%d x %d: got %x, and in place %x, want %x", rows, cols, dst, x, want)
	}
}

func TestLogSoftmaxOfSpecialRows(t *testing.T) {
	type row = [2]float64
	const largest = math.MaxFloat32
	for _, c := range []struct {
		x     row
		scale float32
		want  row
	}{
		{row{0x1.0f1402p+4, 0}, 1, row{-0x1.78b56ep-25, -0x1.0f1402p+4}},
		{row{largest, -largest}, 0.25, row{0, -largest / 2}},
		{row{largest, -largest}, -1, row{-inf, 0}},
		{row{-inf, 5}, -1, row{-inf, 0}},
		{row{-inf, 5}, 0, row{-inf, 0}},
		{row{inf, 5}, 1, row{0, -inf}},
		{row{inf, inf}, 1, row{-math.Ln2, -math.Ln2}},
		{row{-inf, -inf}, 1, row{nan, nan}},
		{row{nan, 1}, 1, row{nan, nan}},
		{row{inf, nan}, 1, row{nan, nan}},
	} {
		for _, rows := range []int{1, 20} {
			x := slices.Repeat([]float32{float32(c.x[0]), float32(c.x[1])}, rows)
			nn.LogSoftmaxTo(x, x, 2, c.scale)
			if want := slices.Repeat([]float32{float32(c.want[0]), float32(c.want[1])}, rows); !slices.EqualFunc(x, want, same) {
				t.Errorf("%d rows of %x at scale %v give %x, want %x", rows, c.x, c.scale, x[:2], c.want)
			}
		}
	}
	refused(t, []string{"nn.LogSoftmaxTo", "whole number"}, func(m []float32) { nn.LogSoftmaxTo(m, m, 7, -1) })
}

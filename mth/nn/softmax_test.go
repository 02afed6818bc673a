package nn_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/nn"
)

// referenceTerms returns a row's terms, from the scalar algorithm, and its peak.
func referenceTerms[T op.Float](row []T, scale T) (terms []T, peak T) {
	term := algorithm[func(x, peak, scale T) T](impl.SoftmaxTerm32, fused.SoftmaxTerm32, impl.SoftmaxTerm64, fused.SoftmaxTerm64)
	peak = max(slices.Max(row), -math.MaxFloat32)
	for _, x := range row {
		terms = append(terms, term(x, peak, scale))
	}
	return terms, peak
}

// referenceSum adds in the order of the kernels.
func referenceSum[T op.Float](terms []T) T {
	total := new(big.Float).SetPrec(2200)
	for piece := range slices.Chunk(terms, 1024) {
		var s [1024]T
		copy(s[:], piece)
		for i := range 256 {
			s[i] = (s[i] + s[i+512]) + (s[i+256] + s[i+768])
		}
		for i := 64; i < 256; i++ {
			s[i%64] += s[i]
		}
		for half := 32; half > 0; half /= 2 {
			for i := range half {
				s[i] += s[i+half]
			}
		}
		if s[0] != s[0] {
			return s[0]
		}
		total.Add(total, big.NewFloat(float64(s[0])))
	}
	sum, _ := total.Float64()
	return T(sum)
}

func referenceRow[T op.Float](row []T, scale T) (softmax []T, logSumExp T) {
	rescale := algorithm[func(x, factor T) T](impl.SoftmaxRescale32, fused.SoftmaxRescale32, impl.SoftmaxRescale64, fused.SoftmaxRescale64)
	addRest := algorithm[func(a, b T) T](impl.LogSumExpRest32, fused.LogSumExpRest32, impl.LogSumExpRest64, fused.LogSumExpRest64)
	finish := algorithm[func(peak, sum, rest T) T](impl.LogSumExp32, fused.LogSumExp32, impl.LogSumExp64, fused.LogSumExp64)
	terms, peak := referenceTerms(row, 1)
	sum := referenceSum(terms)
	for i := range terms {
		terms[i] = addRest(terms[i], 0)
	}
	logSumExp = finish(peak, sum, referenceSum(terms))

	if scale < 0 {
		row, scale = slices.Clone(row), -scale
		for i := range row {
			row[i] = rescale(row[i], -1)
		}
	}
	softmax, _ = referenceTerms(row, scale)
	sum = referenceSum(softmax)
	for i := range softmax {
		softmax[i] /= sum
	}
	return softmax, logSumExp
}

func TestRowsEqualTheirReference(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	shapes := [][2]int{{1, 1}, {65, 1}, {3, 2}, {130, 2}, {64, 3}, {30, 17}, {40, 64}, {2, 64}, {2, 65}, {1, 257}, {2, 1024}, {1, 2700}}
	for cols := 1; cols < testkit.Effort(140, 0); cols++ {
		shapes = append(shapes, [2]int{2, cols}, [2]int{40 + random.IntN(100), cols})
	}
	for _, shape := range shapes {
		checkRows[float32](t, random, shape[0], shape[1])
		checkRows[float64](t, random, shape[0], shape[1])
	}
}

func checkRows[T op.Float](t *testing.T, random *rand.Rand, rows, cols int) {
	all := make([]T, rows*cols)
	for row := range slices.Chunk(all, cols) {
		spread := []float64{1, 10, 300}[random.IntN(3)]
		for i := range row {
			row[i] = T(spread * random.NormFloat64())
		}
		row[random.IntN(cols)] = T([]float64{0, 0, -inf, -inf, -inf, inf, nan}[random.IntN(7)])
	}
	scale := []T{1, 0.3, -1.7}[random.IntN(3)]
	var wantSoftmax, wantSums []T
	for row := range slices.Chunk(all, cols) {
		softmax, sum := referenceRow(row, scale)
		wantSoftmax, wantSums = append(wantSoftmax, softmax...), append(wantSums, sum)
	}
	for _, atEnd := range []bool{false, true} {
		x := guard.Slice[T](regions[1], len(all), atEnd)
		copy(x, all)
		expect := func(form string, got, want []T) {
			for i := range want {
				if !same(got[i], want[i]) {
					t.Fatalf("%s of %d x %d %T at scale %v: element %d is %x, want %x", form, rows, cols, scale, scale, i, got[i], want[i])
				}
			}
		}
		sums, dst := guard.Slice[T](regions[0], rows, atEnd), guard.Slice[T](regions[0], len(all), atEnd)
		nn.LogSumExpTo(sums, x, cols)
		expect("LogSumExp", sums, wantSums)
		nn.SoftmaxTo(dst, x, cols, scale)
		expect("Softmax", dst, wantSoftmax)
		nn.SoftmaxTo(x, x, cols, scale)
		expect("Softmax in place", x, wantSoftmax)
	}
}

// TestLongRowDoesNotDrift adds 2^28 equal terms, whose roundings all go one way.
// They come from zeros that are never written, and so take no memory.
func TestLongRowDoesNotDrift(t *testing.T) {
	if testing.Short() || abi.RaceEnabled || math.MaxInt == math.MaxInt32 {
		t.Skip("the row needs a gigabyte of addresses")
	}
	const cols, piece = 1 << 28, 1024
	row, got := make([]float32, cols), make([]float32, 1)
	row[0] = 0.7
	nn.LogSumExpTo(got, row, cols)

	terms, peak := referenceTerms(row[:2*piece], 1)
	sum := float32(float64(referenceSum(terms[:piece])) + (cols/piece-1)*float64(referenceSum(terms[piece:])))
	finish := algorithm[func(peak, sum, rest float32) float32](impl.LogSumExp32, fused.LogSumExp32, impl.LogSumExp64, fused.LogSumExp64)
	if want := finish(peak, sum, sum); got[0] != want {
		t.Errorf("LogSumExp is %x, want %x", got[0], want)
	}
}

func TestSpecialRows(t *testing.T) {
	specialRows[float32](t, math.MaxFloat32, math.SmallestNonzeroFloat32)
	specialRows[float64](t, math.MaxFloat64, math.SmallestNonzeroFloat64)
}

func specialRows[T op.Float](t *testing.T, largest, smallest float64) {
	type row = [3]float64
	undefined := row{nan, nan, nan}
	for _, c := range []struct {
		x         row
		scale     float64
		softmax   row
		logSumExp float64
	}{
		{row{-inf, 5, -inf}, 1, row{0, 1, 0}, 5},
		{row{-inf, 5, -inf}, -1, row{0, 1, 0}, 5},
		{row{-inf, inf, -7}, 0, row{0, 0.5, 0.5}, inf},
		{row{-inf, -inf, -inf}, 1, undefined, -inf},
		{row{inf, 5, inf}, 1, row{0.5, 0, 0.5}, inf},
		{row{inf, 5, -inf}, -1, row{0, 1, 0}, inf},
		{row{inf, nan, -inf}, 1, undefined, nan},
		{row{nan, 1, 2}, 0, undefined, nan},
		{row{-inf, -inf, 1}, nan, undefined, 1},
		{row{largest, -largest, largest}, largest, row{0.5, 0, 0.5}, largest},
		{row{-largest, -inf, -largest}, smallest, row{0.5, 0, 0.5}, -largest},
		{row{-inf, smallest, -1e4}, inf, row{0, 1, 0}, smallest},
		{row{-inf, smallest, -1e4}, -inf, row{0, 0, 1}, smallest},
	} {
		for _, rows := range []int{1, 20} {
			x, sums := slices.Repeat([]T{T(c.x[0]), T(c.x[1]), T(c.x[2])}, rows), make([]T, rows)
			nn.LogSumExpTo(sums, x, 3)
			nn.SoftmaxTo(x, x, 3, T(c.scale))
			for i := range x {
				if !same(x[i], T(c.softmax[i%3])) || !same(sums[i/3], T(c.logSumExp)) {
					t.Errorf("%d rows of %T %v at scale %v give %v and %v, want %v and %v", rows, x, c.x, c.scale, x[:3], sums[0], c.softmax, c.logSumExp)
					break
				}
			}
		}
	}
}

func TestBadRowsPanic(t *testing.T) {
	const softmax, logSumExp = "nn.SoftmaxTo", "nn.LogSumExpTo"
	refused(t, []string{softmax, "not positive", "cols 0"}, func(m []float32) { nn.SoftmaxTo(m, m, 0, 1) })
	refused(t, []string{softmax, "whole number", "lengths 40, 40; cols 7"}, func(m []float32) { nn.SoftmaxTo(m, m, 7, -1) })
	refused(t, []string{softmax, "needs 20"}, func(m []float64) { nn.SoftmaxTo(m[:10], m[20:], 10, 1) })
	refused(t, []string{softmax, "overlaps"}, func(m []float64) { nn.SoftmaxTo(m[:20], m[10:30], 10, 1) })
	refused(t, []string{logSumExp, "not positive"}, func(m []float32) { nn.LogSumExpTo(m[:0], nil, -1) })
	refused(t, []string{logSumExp, "needs 2"}, func(m []float32) { nn.LogSumExpTo(m[:20], m[20:], 10) })
	refused(t, []string{logSumExp, "overlaps"}, func(m []float64) { nn.LogSumExpTo(m[:4], m, 10) })
	for _, cols := range []int{0, 3, math.MaxInt} {
		nn.SoftmaxTo[float32](nil, nil, cols, 1)
		nn.LogSumExpTo[float64](nil, nil, cols)
	}
}

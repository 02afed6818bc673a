package nn_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/nn"
)

const rmsNormBound, layerNormBound = 16, 40

// format is the bits of a type's precision, and the exponents of its least and largest powers of two.
type format struct{ precision, least, most int }

func (f format) ulp(x float64) float64 {
	return math.Ldexp(1, max(math.Ilogb(max(math.Abs(x), math.SmallestNonzeroFloat64))-f.precision+1, f.least))
}

func wide[T op.Float](x T) *big.Float { return big.NewFloat(float64(x)).SetPrec(320) }

func rounded(x *big.Float) float64 {
	nearest, _ := x.Float64()
	return nearest
}

// normalized returns a row's true z and their root mean square, or nil for 0/0.
func normalized[T op.Float](row []T, epsilon T, centers bool) (z []*big.Float, rms float64) {
	mean, square, n := wide(0.0), wide(0.0), wide(float64(len(row)))
	if centers {
		for _, x := range row {
			mean.Add(mean, wide(x))
		}
		mean.Quo(mean, n)
	}
	for _, x := range row {
		deviation := new(big.Float).Sub(wide(x), mean)
		z = append(z, deviation)
		square.Add(square, new(big.Float).Mul(deviation, deviation))
	}
	divisor := new(big.Float).Add(square.Quo(square, n), wide(epsilon))
	if divisor.Sign() == 0 {
		return nil, 0
	}
	divisor.Sqrt(divisor)
	for _, z := range z {
		z.Quo(z, divisor)
	}
	return z, rounded(square.Quo(square.Sqrt(square), divisor))
}

// fillHardRow gives the row any size, and a mean of any multiple of its spread.
func fillHardRow[T op.Float](random *rand.Rand, f format, row []T) {
	exponent := []int{0, 0, f.most - 4, f.least + 4, f.least + random.IntN(f.most-f.least-4)}[random.IntN(5)]
	mean := []float64{0, 1 + random.Float64()}[random.IntN(2)]
	spread := []float64{1, 1e-6, math.Ldexp(1, -random.IntN(f.precision+3))}[random.IntN(3)]
	draw := []func() float64{
		random.NormFloat64,
		func() float64 { return math.Ldexp(1, -random.IntN(2*f.most)) },
		func() float64 { return 0 }, // all but the outlier are equal, so their roundings go one way
	}[random.IntN(3)]
	for i := range row {
		row[i] = T(math.Ldexp(mean+spread*draw(), exponent))
	}
	row[random.IntN(len(row))] = T(math.Ldexp(mean+spread, exponent))
}

func TestNormsKeepTheirBounds(t *testing.T) {
	for _, centers := range []bool{false, true} {
		checkNorm[float32](t, format{24, -149, 127}, centers)
		checkNorm[float64](t, format{53, -1074, 1023}, centers)
	}
}

func checkNorm[T op.Float](t *testing.T, f format, centers bool) {
	name, bound, run := "RMSNorm", float64(rmsNormBound), func(dst, x, gain, _ []T, epsilon T) { nn.RMSNormTo(dst, x, gain, epsilon) }
	if centers {
		name, bound, run = "LayerNorm", layerNormBound, nn.LayerNormTo[T]
	}
	random, worst, entries := rand.New(rand.NewPCG(7, 7)), 0.0, 0
	for round := range testkit.Effort(600, 30) {
		cols := 1 + random.IntN([]int{4, 40, 40, 300}[round%4])
		if round%200 == 199 {
			cols = 17000
		}
		x, dst := guard.Slice[T](regions[0], cols, round%2 == 0), guard.Slice[T](regions[1], cols, round%2 == 0)
		gain, bias := make([]T, cols), make([]T, cols)
		fillHardRow(random, f, x)
		for i := range gain {
			if gain[i] = T(random.NormFloat64()); centers && round%3 == 0 {
				bias[i] = T(random.NormFloat64())
			}
		}
		epsilon := T([]float64{0, 0, 1e-5, math.Ldexp(1, f.least+random.IntN(f.most-f.least))}[random.IntN(4)])
		run(dst, x, gain, bias, epsilon)
		z, rms := normalized(x, epsilon, centers)
		for i, z := range z {
			g, product := math.Abs(float64(gain[i])), new(big.Float).Mul(z, wide(gain[i]))
			want := new(big.Float).Add(product, wide(bias[i]))
			ulp := max(f.ulp(rounded(want)), g*f.ulp(0))
			if centers {
				ulp = max(ulp, f.ulp(rounded(product)), f.ulp(g*rms))
			}
			err := math.Abs(rounded(want.Quo(want.Sub(want, wide(dst[i])), wide(ulp))))
			if worst = max(worst, err); err > bound {
				t.Fatalf("%s: entry %d of %x with epsilon %x and gain %x is %x: %g ULP off", name, i, x, epsilon, gain[i], dst[i], err)
			}
		}
		entries += len(z)
		twice := slices.Repeat(x, 2)
		if run(twice, twice, gain, bias, epsilon); !slices.EqualFunc(twice, slices.Repeat(dst, 2), same) {
			t.Fatalf("%s of %x differs in place, or in a second row", name, x)
		}
	}
	t.Logf("%s of %T: %.2f ULP, of %d entries", name, T(0), worst, entries)
}

func TestNormsOfSpecialRows(t *testing.T) {
	type row = []float64
	const largest = math.MaxFloat64
	gain, undefined := row{2, 3}, row{nan, nan}
	for _, c := range []struct {
		x          row
		epsilon    float64
		rms, layer row
	}{
		{row{0, 0}, 1e-5, row{0, 0}, row{0, 0}},
		{row{0, 0}, 0, undefined, undefined},
		{row{4, 4}, 0, gain, undefined},
		{row{0x1p1000, 0x1p1000}, 1e-300, gain, row{0, 0}},
		{row{0x1p1023, -0x1p1023}, largest, row{2, -3}, row{2, -3}},
		{row{0x1p-1074, -0x1p-1074}, 0, row{2, -3}, row{2, -3}},
		{row{inf, 1}, 1, undefined, undefined},
		{row{1, -inf}, 0, undefined, undefined},
		{row{1, nan}, 1, undefined, undefined},
	} {
		rms, layer := make(row, 2), make(row, 2)
		nn.RMSNormTo(rms, c.x, gain, c.epsilon)
		nn.LayerNormTo(layer, c.x, gain, nil, c.epsilon)
		if !slices.EqualFunc(rms, c.rms, same) || !slices.EqualFunc(layer, c.layer, same) {
			t.Errorf("%v with epsilon %v gives %v and %v, want %v and %v", c.x, c.epsilon, rms, layer, c.rms, c.layer)
		}
	}
}

func TestBadNormsPanic(t *testing.T) {
	const rms, layer = "nn.RMSNormTo", "nn.LayerNormTo"
	refused(t, []string{rms, "gain is empty"}, func(m []float32) { nn.RMSNormTo(m, m, nil, 0) })
	refused(t, []string{rms, "whole number"}, func(m []float32) { nn.RMSNormTo(m[:10], m[:10], m[37:], 0) })
	refused(t, []string{rms, "overlaps gain"}, func(m []float64) { nn.RMSNormTo(m[:10], m[10:20], m[:10], 0) })
	refused(t, []string{rms, "overlaps another"}, func(m []float64) { nn.RMSNormTo(m[:10], m[5:15], m[30:], 0) })
	refused(t, []string{layer, "lengths 10, 5"}, func(m []float32) { nn.LayerNormTo(m[:10], m[:10], m[30:], m[35:], 0) })
	refused(t, []string{layer, "or bias"}, func(m []float32) { nn.LayerNormTo(m[:10], m[:10], m[30:], m[9:19], 0) })
	for _, epsilon := range []float64{-1, inf, nan} {
		refused(t, []string{layer, "epsilon"}, func(m []float64) { nn.LayerNormTo(m[:10], m[:10], m[30:], nil, epsilon) })
	}
	nn.LayerNormTo[float32](nil, nil, nil, nil, 0)
}

func TestRowFunctionsDoNotAllocate(t *testing.T) {
	if count := testing.AllocsPerRun(2, func() {
		var x, gain [100]float32
		nn.RMSNormTo(x[:], x[:], gain[:], 1)
		nn.LayerNormTo(x[:], x[:], gain[:], gain[:], 1)
		nn.LogSoftmaxTo(x[:], x[:], 2, 1)
		nn.LogSoftmaxTo(x[:], x[:], len(x), 1)
	}); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

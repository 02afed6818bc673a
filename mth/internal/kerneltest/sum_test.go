package kerneltest

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/internal/sums"
)

const (
	sumChunk  = 16384
	sumMaxULP = 16
)

func sameFloat[T measure.Float](a, b T) bool { return ulp.Same(float64(a), float64(b)) }

func isFinite[T measure.Float](x T) bool { return x-x == 0 }

// floatFormat gives the bits of a significand, and the exponents of the least and beyond the greatest number.
type floatFormat struct{ precision, least, beyond int }

func formatOf[T measure.Float]() floatFormat {
	if abi.Narrow[T]() {
		return floatFormat{24, -149, 128}
	}
	return floatFormat{53, -1074, 1024}
}

// trueSum is the exact sum of some products.
type trueSum[T measure.Float] struct {
	nearest     T
	value, size *big.Float // size is the sum of their absolute values
}

func exactFloat() *big.Float { return new(big.Float).SetPrec(4400) }

func trueDot[T measure.Float](x, y []T) trueSum[T] {
	s, term := trueSum[T]{value: exactFloat(), size: exactFloat()}, exactFloat()
	if len(x) > 0 {
		s.value.Neg(s.value) // -0 is the identity of addition
	}
	var special float64
	for i := range x {
		if x, y := float64(x[i]), float64(y[i]); isFinite(x) && isFinite(y) {
			s.value.Add(s.value, term.Mul(big.NewFloat(x), big.NewFloat(y)))
			s.size.Add(s.size, term.Abs(term))
		} else {
			special += x * y
		}
	}
	wide, _ := s.value.Float64()
	narrow, _ := s.value.Float32()
	switch {
	case special != 0:
		s.nearest, s.value = T(special), nil
	case abi.Narrow[T]():
		s.nearest = T(narrow)
	default:
		s.nearest = T(wide)
	}
	return s
}

// allows reports whether a result keeps the promise of the precise or of the fast mode.
func (s trueSum[T]) allows(got T, isPrecise bool) bool {
	if isPrecise || s.value == nil || !isFinite(got) {
		return sameFloat(got, s.nearest)
	}
	format := formatOf[T]()
	bound := exactFloat().SetMantExp(big.NewFloat(sumMaxULP), max(s.size.MantExp(nil)-format.precision, format.least))
	err := exactFloat().Sub(s.value, big.NewFloat(float64(got)))
	return err.Abs(err).Cmp(bound) <= 0 && (s.size.Sign() != 0 || got == 0)
}

// orderedDot adds in the order of the fast kernels, which is the same at every
// level. A sum is a dot product with ones and a boost of 1.
func orderedDot[T measure.Float](x, y []T, boost T) T {
	var total sums.Running
	for from := 0; from < len(x); from += sumChunk {
		to := min(from+sumChunk, len(x))
		total.Add(orderedChunk(x[from:to], y[from:to], boost))
	}
	return T(total.Value() / float64(boost))
}

func orderedChunk[T measure.Float](x, y []T, boost T) float64 {
	lanes := abi.FoldLanes[T]()
	rows, ofLane := len(x)/lanes, make([]T, lanes)
	for lane := range lanes {
		term := func(row int) T { return T(x[row*lanes+lane] * boost * y[row*lanes+lane]) }
		four := func(row int) T { return (term(row) + term(row+1)) + (term(row+2) + term(row+3)) }
		var hi, lo T
		for row := range rows % 8 {
			hi += term(row)
		}
		for row := rows % 8; row < rows; row += 8 {
			eight := four(row) + four(row+4)
			next := hi + eight
			added := next - hi
			hi, lo = next, lo+((hi-(next-added))+(eight-added))
		}
		ofLane[lane] = hi + lo
	}
	for half := lanes / 2; half > 0; half /= 2 {
		for lane := range half {
			ofLane[lane] += ofLane[half+lane]
		}
	}
	var rest float64
	for i := rows * lanes; i < len(x); i++ {
		rest += float64(float64(x[i]) * float64(boost) * float64(y[i]))
	}
	return rest + float64(ofLane[0])
}

// checkSums checks Sum(x), Dot(x, y) and a stream of x, in each mode.
func checkSums[T measure.Float](t *testing.T, x, y []T) {
	t.Helper()
	ones, boost := slices.Repeat([]T{1}, len(x)), T(0x1p64)
	if abi.Narrow[T]() {
		boost = 0x1p48
	}
	sum, dot := trueDot(x, ones), trueDot(x, y)
	orderedSum, orderedProducts := orderedDot(x, ones, 1), orderedDot(x, y, boost)
	for mode, r := range reductionsOf[T]() {
		isPrecise := mode == "precise"
		check := func(name string, got T, truth trueSum[T], ordered T) {
			t.Helper()
			if !truth.allows(got, isPrecise) {
				t.Fatalf("%s.%s of %d %T is %x, and the nearest is %x", mode, name, len(x), got, got, truth.nearest)
			}
			if !isPrecise && isFinite(ordered) && !sameFloat(got, ordered) {
				t.Fatalf("%s.%s of %d %T is %x, and the fixed order gives %x", mode, name, len(x), got, got, ordered)
			}
		}
		check("Sum", r.sum(x), sum, orderedSum)
		check("Dot", r.dot(x, y), dot, orderedProducts)
	}
	for _, mode := range []isa.Mode{isa.Fast, isa.Precise} {
		for _, cut := range []int{1 + len(x)/5, 1 + len(x)} {
			if got := sumInPieces(mode, x, cut); !sum.allows(got, mode == isa.Precise) {
				t.Fatalf("a %s stream of %d %T, %d at a time, is %x, and the nearest is %x", mode, len(x), got, cut, got, sum.nearest)
			}
		}
	}
}

func sumInPieces[T measure.Float](mode isa.Mode, x []T, cut int) T {
	s := sums.NewStream[T](mode)
	for ; len(x) > cut; x = x[cut:] {
		s.Add(x[:cut])
	}
	s.Add(x)
	return s.Total()
}

func TestSumsDoNotDrift(t *testing.T) {
	doNotDrift[float32](t)
	doNotDrift[float64](t)
}

// doNotDrift adds equal terms, whose roundings all go one way. Their number is a
// power of two, so the true sum is a float.
func doNotDrift[T measure.Float](t *testing.T) {
	n := testkit.Effort(1<<20, 1<<15)
	x, ones := slices.Repeat([]T{0.1}, n), slices.Repeat([]T{1}, n)
	want := big.NewFloat(float64(x[0] * T(n)))
	truth := trueSum[T]{x[0] * T(n), want, want}
	for mode, r := range reductionsOf[T]() {
		if sum, dot := r.sum(x), r.dot(ones, x); !truth.allows(sum, mode == "precise") || !truth.allows(dot, mode == "precise") {
			t.Errorf("%s.Sum and Dot of %T are %v and %v, want %v", mode, sum, sum, dot, truth.nearest)
		}
	}
	if got := sumInPieces(isa.Fast, x, 3); !truth.allows(got, false) {
		t.Errorf("a stream of %T is %v, want %v", got, got, truth.nearest)
	}
}

// The public call has a short way for whole rows, which must not show.
func TestDotHasTheBitsOfTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, scale := range []float64{1, 0x1p-70, 0x1p50, 0x1p64, math.Copysign(0, -1)} {
		for n := 0; n <= 160; n += 8 {
			x, y := make([]float32, n), make([]float32, n)
			for i := range x {
				x[i], y[i] = float32(scale*random.Float64()), float32(math.Abs(scale)*random.NormFloat64())
			}
			if got, want := mth.Dot(x, y), sums.Dot(isa.Fast, x, y, "Dot"); !identical(got, want) {
				t.Fatalf("%d products near %g give %x, want %x", n, scale, got, want)
			}
		}
	}
}

func TestOnlyTheTotalOverflows(t *testing.T) {
	onlyTheTotalOverflows[float32](t, 3e38)
	onlyTheTotalOverflows[float64](t, 1e308)
}

func onlyTheTotalOverflows[T measure.Float](t *testing.T, huge T) {
	for _, pairs := range testkit.Effort([]int{2, 100, sumChunk/2 + 1}, []int{2, 100}) {
		alternating := slices.Repeat([]T{huge, -huge}, pairs)
		sorted := slices.Sorted(slices.Values(alternating))
		checkSums(t, alternating, sorted)
		checkSums(t, append(sorted, huge), append(alternating, 0.5))
		checkSums(t, sorted[:pairs], sorted[:pairs])
	}
}

func TestHardSums(t *testing.T) {
	hardSums[float32](t)
	hardSums[float64](t)
}

// hardSums hides a tie, or nearly one, among terms that cancel. Their sizes reach
// from near the tie's own to both ends of the range, so each stage gets to decide some.
func hardSums[T measure.Float](t *testing.T) {
	random, format := rand.New(rand.NewPCG(3, 4)), formatOf[T]()
	for range testkit.Effort(1500, 30) {
		centre := []int{0, 0, format.least + format.precision, format.least / 2, format.beyond - 1, format.beyond / 2}[random.IntN(6)]
		spread := []int{1, format.precision, 3 * format.precision, 2 * format.beyond}[random.IntN(4)]
		scaled := func(fraction float64, exponent int) T {
			return T(math.Ldexp(math.Copysign(fraction, random.NormFloat64()), min(exponent, format.beyond-1)))
		}
		x := []T{scaled(1+0.99*random.Float64(), centre), scaled(1, centre-format.precision), scaled(float64(random.IntN(2)), centre-format.precision-random.IntN(4*spread))}
		y := slices.Repeat([]T{scaled(1, random.IntN(2)*centre)}, len(x))
		for range random.IntN([]int{1, 6, 150}[random.IntN(3)]) {
			a, b := scaled(random.Float64(), centre+random.IntN(2*spread)-spread), scaled(random.Float64(), random.IntN(2)*centre)
			x, y = append(x, a, -a), append(y, b, b)
		}
		random.Shuffle(len(x), func(i, j int) { x[i], x[j], y[i], y[j] = x[j], x[i], y[j], y[i] })
		checkSums(t, x, y)
		checkSums(t, x[1:], y[1:])
	}
}

func TestProductsThatUnderflowStillCount(t *testing.T) {
	narrow, wide := slices.Repeat([]float32{0x1.3p-77}, 300), slices.Repeat([]float64{0x1.3p-539}, 300)
	checkSums(t, narrow, narrow)
	checkSums(t, wide, wide)
}

func TestStreamsAllocateNothing(t *testing.T) {
	var total float32
	allocations := testing.AllocsPerRun(3, func() {
		x := [100]float32{3, 99: -1}
		total = sumInPieces(isa.Fast, x[:], 70) + sumInPieces(isa.Precise, x[:], 70)
	})
	if allocations != 0 || total != 4 {
		t.Errorf("%v allocations and a total of %v, want 0 and 4", allocations, total)
	}
}

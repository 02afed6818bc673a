package impl

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/impl/wide"
)

// hypot(x, y) = √(a² + b²), where a is the larger and b the smaller of |x| and |y|. If a
// square could overflow or underflow, both are scaled by a power of two, and the root is
// scaled back. The root halves the relative error of the sum, so the fast algorithms
// need only a sum that is rounded little more than once.

const (
	// From 1/hypotLimit to hypotLimit a square neither overflows nor loses the
	// bits of its rounding error.
	hypotLimit32, hypotLimit64 = 0x1p50, 0x1p400
	// hypotScale, or its reciprocal, brings any other number into that range.
	hypotScale32, hypotScale64 = 0x1p100, 0x1p700
	hypotShift64               = 700 // log2(hypotScale64)
)

// HypotFast32 is the faithful √(x² + y²).
// Worst known input: 0x1.949f6p-127, 0x1.775a6p-130, which errs by 0.8769 ULP.
func HypotFast32(x, y float32) float32 { return hypotFast(x, y, hypotLimit32, hypotScale32) }

// HypotFast64 is the faithful √(x² + y²).
// Worst known input: 0x1.410fbb11ad612p-03, 0x1.62d9b60f6c994p-02, which errs by 0.8578 ULP.
func HypotFast64(x, y float64) float64 { return hypotFast(x, y, hypotLimit64, hypotScale64) }

// HypotRelaxed32 is √(x² + y²) within 1.3 ULP.
// Worst known input: 0x1.a29be6p+01, 0x1.874adcp+04, which errs by 1.1191 ULP.
func HypotRelaxed32(x, y float32) float32 { return hypotRelaxed(x, y, hypotLimit32, hypotScale32) }

// HypotRelaxed64 is √(x² + y²) within 1.3 ULP.
// Worst known input: -0x1.719bb12464ce1p-08, -0x1.8a9e358585653p-03, which errs by 1.1238 ULP.
func HypotRelaxed64(x, y float64) float64 { return hypotRelaxed(x, y, hypotLimit64, hypotScale64) }

// hypotFast rounds a subnormal result twice. That keeps it faithful, since every
// subnormal is among the numbers that the first rounding can give.
func hypotFast[T op.Float](x, y, limit, scale T) T {
	a, b := hypotSorted(x, y)
	in, out := T(1), T(1)
	if op.Unlikely(!withinFactor(a, limit)) {
		if hypotInfinite(x, y) {
			return op.Inf[T]()
		}
		if op.Exotic(a > 0) {
			in, out = towardOne(a, scale)
		}
	}
	return T(op.Sqrt(hypotSquare(T(a*in), T(b*in))) * out)
}

// hypotSquare returns a² + b² for a >= b >= 0. Where b is above a/2, it computes that as
// 2ab + (a-b)². Either way, the term that is rounded first is at most a fifth of
// the sum. The root is then off by less than 0.40 ULP before its own rounding,
// or 0.48 without FMA, where the plain sum would cost up to 0.53.
func hypotSquare[T op.Float](a, b T) T {
	factor, rest := op.Max(a, b+b), op.Min(b, a-b)
	if op.Fused() {
		return op.FMA(a, factor, T(rest*rest))
	}
	product, err := op.TwoProd(a, factor)
	return product + op.MulAdd(rest, rest, err)
}

// hypotRelaxed takes the root of the plain sum of the squares.
func hypotRelaxed[T op.Float](x, y, limit, scale T) T {
	square := op.MulAdd(x, x, T(y*y))
	if op.Unlikely(!withinFactor(square, T(limit*limit))) {
		if hypotInfinite(x, y) {
			return op.Inf[T]()
		}
		if op.Exotic(op.Abs(x)+op.Abs(y) > 0) {
			return hypotFast(x, y, limit, scale) // which cannot overflow early
		}
	}
	return op.Sqrt(square)
}

// HypotPrecise32 is the correctly rounded √(x² + y²). The squares of x, y and
// of every midpoint are exact in float64, and rounding is monotonic, so root can
// reach a midpoint but never cross one. For a subnormal result it cannot reach
// one either: in units of the last bit, that is the root of an integer.
// Worst known input: 0x1.1c84c4p+44, 0x1.75ce2p+46, which errs by 0.5000 ULP.
func HypotPrecise32(x, y float32) float32 {
	a, b := float64(x), float64(y)
	root := op.Sqrt(op.MulAdd(a, a, float64(b*b)))
	if op.Unlikely(root != root) && hypotInfinite(x, y) {
		return op.Inf[float32]()
	}
	rounded, doubtful := roundNormal32(root, 53)
	if doubtful {
		return hypotWide(a, b).Float32()
	}
	return rounded
}

// HypotStage64Error bounds the relative error of HypotStage64. In units of
// 2^-106, the three sums of low parts cost 0.5, 1 and 2, the division 2, and
// the second-order term of the root 2. round64 asks for 2 more.
const HypotStage64Error = 0x1p-102

// HypotStage64 is the first stage of HypotPrecise64, for a >= b >= 0 and a
// within a factor hypotLimit64 of 1.
func HypotStage64(a, b float64) (hi, lo float64) {
	large, largeErr := op.TwoProd(a, a)
	small, smallErr := op.TwoProd(b, b)
	sum, sumErr := op.FastTwoSum(large, small)
	return doubleSqrt(sum, sumErr+(largeErr+smallErr))
}

// HypotPrecise64 is the correctly rounded √(x² + y²).
// Worst known input: 0x1.f4031486264edp-705, 0x1.d3eebd6dc1a3p-706, which errs by 0.5000 ULP.
func HypotPrecise64(x, y float64) float64 {
	a, b := hypotSorted(x, y)
	in, exponent := 1.0, 0.0
	extreme := op.Unlikely(!withinFactor(a, hypotLimit64))
	if extreme {
		if hypotInfinite(x, y) {
			return op.Inf[float64]()
		}
		if !op.Exotic(a > 0) {
			return a + b // zero or NaN
		}
		in, _ = towardOne(a, hypotScale64)
		exponent = op.CopySign(hypotShift64, a-1)
	}
	hi, lo := HypotStage64(float64(a*in), float64(b*in))
	bound := float64(hi * HypotStage64Error)
	rounded, doubtful := round64(hi, lo, bound)
	if extreme {
		// hi is near enough to 1: scaled by half the exponent, it stays normal.
		rounded, doubtful = roundScaled64(hi, lo, bound, exponent)
	}
	if doubtful {
		return hypotWide(x, y).Float64()
	}
	return rounded
}

// hypotWide returns a root that is exact if it is a float or a midpoint. Any
// other is at least 2^-165 of itself from a midpoint, since the squares then
// differ by the last bit of one of them.
//
//mth:lanewise
func hypotWide(x, y float64) wide.Float {
	a, b := wide.From(x), wide.From(y)
	root := a.Mul(a).Add(b.Mul(b)).Sqrt()
	// An exact root may have come out a little too small. Raising it slightly and
	// dropping its last word removes that error.
	root = root.Add(root.Scale(-200))
	root.Mantissa.W0 = 0
	return root
}

// hypotSorted returns the larger and the smaller magnitude. A NaN becomes one of them.
func hypotSorted[T op.Float](x, y T) (a, b T) {
	return op.Max(op.Abs(x), op.Abs(y)), op.Min(op.Abs(y), op.Abs(x))
}

func hypotInfinite[T op.Float](x, y T) bool {
	return op.Abs(x) == op.Inf[T]() || op.Abs(y) == op.Inf[T]()
}

// withinFactor reports whether x is from 1/limit to limit. One comparison is enough,
// because the bits of positive floats are in order, and anything smaller wraps around.
func withinFactor[T op.Float](x, limit T) bool {
	if op.Single(x) {
		least := math.Float32bits(float32(1 / limit))
		return math.Float32bits(float32(x))-least <= math.Float32bits(float32(limit))-least
	}
	least := math.Float64bits(float64(1 / limit))
	return math.Float64bits(float64(x))-least <= math.Float64bits(float64(limit))-least
}

// towardOne returns the one of scale and 1/scale that moves x toward 1, then the other.
func towardOne[T op.Float](x, scale T) (in, out T) {
	if x < 1 {
		return scale, 1 / scale
	}
	return 1 / scale, scale
}
